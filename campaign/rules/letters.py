"""How the seats' orders reach their fleets. Unless news travels only by ship, that is at once."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from campaign.rules import organisation
from campaign.rules.events import Miscarried
from campaign.rules.intelligence import Letter, Sent
from campaign.rules.orders import FleetOrder, Form, Orders
from campaign.rules.turn import AnyTurn
from tabletop.rules.hexes import Hex

Given = TypeVar("Given", bound=Orders[Any])


def take(turn: AnyTurn, given: Mapping[str, Given]) -> list[tuple[str, Given]]:
    """Send out the parts that every theatre has. The orders are by seat, and what counts is returned by side.

    A side's earlier seats come last, so that their word is the one that stands.
    """
    taken = []
    for side in turn.playing:
        orders = {seat: given[seat] for seat in reversed(turn.sides[side].seats) if seat in given}
        attended = any(not order.deputy for order in orders.values())
        for seat, order in orders.items():
            order = _for_its_own_fleets(turn, side, seat, order) if order.deputy and attended else order
            _send(turn, side, seat, order.form, order.fleets)
            if order.delegate is not None:
                others = tuple(each for each in turn.delegated if each != seat)
                turn.delegated = (*others, seat) if order.delegate else others
            taken.append((side, order))
    _deliver(turn)
    return taken


def _for_its_own_fleets(turn: AnyTurn, side: str, seat: str, order: Given) -> Given:
    own = [fleet for fleet in turn.forces[side].fleets.values() if fleet.commander == seat]
    ships = {name for fleet in own for name in fleet.ships}
    form = tuple(each for each in order.form if ships.issuperset(each.ships))
    names = {fleet.name for fleet in own} | ({each.fleet for each in form} - turn.forces[side].fleets.keys())
    return type(order)(form=form, fleets={name: each for name, each in order.fleets.items() if name in names})


def _send(turn: AnyTurn, side: str, seat: str, forms: Sequence[Form], fleets: Mapping[str, FleetOrder[Any]]) -> None:
    """A seat's orders set out. An order to a fleet that is being formed goes with the order that forms it."""
    if side not in turn.posts:
        _hand_over(turn, side, Letter(sent=turn.now, seat=seat, ships=(), form=tuple(forms), fleets=dict(fleets)))
        return
    # A theatre's own subclass would be read back from the log as the base.
    post, unsent = turn.posts[side], {name: FleetOrder[Any](**asdict(order)) for name, order in fleets.items()}
    known = post.picture.fleets
    letters: list[tuple[str, Letter[Any]]] = []
    for nth, each in enumerate(forms):
        last = each.fleet in unsent and all(later.fleet != each.fleet for later in forms[nth + 1 :])
        enclosed = {each.fleet: unsent.pop(each.fleet)} if last else {}
        letters.append((each.fleet, Letter(sent=turn.now, seat=seat, ships=each.ships, form=(each,), fleets=enclosed)))
    for name, order in unsent.items():
        if name in known:
            letters.append((name, Letter(sent=turn.now, seat=seat, ships=known[name].ships, fleets={name: order})))
    where = {ship: fleet.at for fleet in known.values() for ship in fleet.ships}
    letters = [(to, letter) for to, letter in letters if letter.ships[0] in where]
    notes = (Sent(to, turn.now, turn.now + turn.lag(side, where[letter.ships[0]])) for to, letter in letters)
    outbound = (*post.outbound, *(letter for _, letter in letters))
    turn.posts[side] = replace(post, sent=(*post.sent, *notes), outbound=outbound)


def _deliver(turn: AnyTurn) -> None:
    """House: a letter finds its ships once it has had the time to get to wherever they now are."""
    for side, post in turn.posts.items():
        under_way = []
        for letter in post.outbound:
            alive = next((ship for ship in letter.ships if ship in turn.forces[side].ships), None)
            if fleet := turn.fleet_of(side, alive) if alive else None:
                if turn.now - letter.sent >= turn.lag(side, fleet.at):
                    _hand_over(turn, side, letter, fleet.at)
                else:
                    under_way.append(letter)
        turn.posts[side] = replace(post, outbound=tuple(under_way))


def _hand_over(turn: AnyTurn, side: str, letter: Letter[Any], at: Hex | None = None) -> None:
    for _, reason in organisation.obey(turn, side, letter.seat, letter.form, letter.fleets):
        turn.tell(side, at, Miscarried(reason))
