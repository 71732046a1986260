"""How a turn's news, ledger lines and sightings reach each side.

Unless news travels only by ship, all of it is there at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from campaign.rules import watching
from campaign.rules.events import Accounts, Alarm, Delivered, Met, News
from campaign.rules.forces import AnyForce, Force
from campaign.rules.intelligence import Dispatch, Item, Look, Post
from campaign.rules.ledger import CREDITS, HULLS, Line, balances
from campaign.rules.state import ORDERS
from campaign.rules.turn import AnyTurn
from tabletop.rules.events import Record
from tabletop.rules.hexes import Hex

AnyDispatch = Dispatch[Any, Any, Any]


def headquarters(turn: AnyTurn, side: str) -> Hex | None:
    return turn.sides[side].capital or next((fleet.at for fleet in turn.forces[side].fleets.values()), None)


def begin(turn: AnyTurn, *, by_ship: bool) -> None:
    """The last thing done at the start, when each side knows all its own force and what that can see."""
    opening = {side: tuple(turn.lines.pop(side, ())) for side in turn.sides}
    publish(turn)
    turn.opening = opening
    if by_ship:
        turn.posts = {side: Post(picture=force.copied()) for side, force in turn.forces.items()}


def publish(turn: AnyTurn) -> None:
    """The last thing done in any turn or edit."""
    by_hex = turn.by_hex()
    for side in turn.sides:
        looks, lines = watching.looks(turn, side, by_hex), tuple(turn.lines.pop(side, ()))
        if side in turn.posts:
            _by_ship(turn, side, looks, lines)
        else:
            watching.learn(turn, side, ((turn.now, at, look) for at, look in looks.items()))
            if lines:
                turn.tell(side, None, Accounts(lines))


def _by_ship(turn: AnyTurn, side: str, looks: Mapping[Hex, Look], lines: tuple[Line, ...]) -> None:
    post = turn.posts[side]
    mail = {(each.turn, each.at): each for each in post.inbound}
    for each in _dispatches(turn, side, looks, lines):
        earlier = mail.get((each.turn, each.at)) or replace(each, items=(), lines=())
        mail[each.turn, each.at] = replace(each, items=earlier.items + each.items, lines=earlier.lines + each.lines)
    dispatches = [mail[key] for key in sorted(mail)]
    come = [each for each in dispatches if each.due <= turn.now]
    watching.learn(turn, side, ((each.turn, each.at, each.look) for each in come if each.look))
    heard: list[News] = [
        (Alarm if item.startling else Delivered)(each.turn, item.kind, item.text, side=side, at=each.at)
        for each in come
        for item in each.items
    ]
    booked = (*(line for line in lines if line.at is None), *(line for each in come for line in each.lines))
    if lines:
        turn.confide(side, None, Accounts(lines))
    if booked:
        heard.append(Accounts(booked, side=side))
    turn.records += (Record(event, max(1, turn.now), ORDERS, (side,), echo=True) for event in heard)

    picture, dated = post.picture.copied(), dict(post.dated)
    picture.credits += balances(booked).get(CREDITS, 0)
    picture.stipend = turn.forces[side].stipend
    for each in come:
        _absorb(picture, dated, each)
    turn.posts[side] = Post(
        picture=picture,
        dated=dated,
        sent=tuple(note for note in post.sent if 2 * note.expected - note.sent > turn.now),
        inbound=tuple(each for each in dispatches if each.due > turn.now),
        outbound=post.outbound,
    )


def _dispatches(turn: AnyTurn, side: str, looks: Mapping[Hex, Look], lines: Sequence[Line]) -> Iterator[AnyDispatch]:
    force, known = turn.forces[side], turn.posts[side].picture
    items, booked = _held_back(turn, side), dict[Hex, list[Line]]()
    for line in lines:
        if line.at:
            booked.setdefault(line.at, []).append(line)
    for at in sorted({*looks, *items, *booked, *(fleet.at for fleet in force.fleets.values())}):
        fleets = {name: fleet for name, fleet in force.fleets.items() if fleet.at == at}
        ships = {name: force.ships[name] for fleet in fleets.values() for name in fleet.ships}
        designs = {
            ship.design: force.designs[ship.design] for ship in ships.values() if ship.design not in known.designs
        }
        depots = {at: force.depots[at]} if at in force.depots else {}
        yield Dispatch(
            turn=turn.now,
            due=turn.now + turn.lag(side, at),
            at=at,
            force=Force(ships=ships, fleets=fleets, designs=designs, depots=depots, tally=_tally(turn, side, at)),
            look=looks.get(at),
            items=tuple(items.get(at, ())),
            lines=tuple(booked.get(at, ())),
        )


def _tally(turn: AnyTurn, side: str, at: Hex) -> int:
    """The score is brought up to date by word from a battlefield."""
    return turn.forces[side].tally if any(battle.clash.at == at for battle in turn.fought) else 0


def _held_back(turn: AnyTurn, side: str) -> dict[Hex, list[Item]]:
    """Take the side's far news out of its sight. A call to battle cannot wait, since someone must play it."""
    items: dict[Hex, list[Item]] = {}
    for nth, record in enumerate(turn.records):
        event = record.event
        if record.seen_by != (side,) or not isinstance(event, News) or isinstance(event, Met):
            continue
        if event.at and turn.lag(side, event.at):
            kind = str(event.__struct_config__.tag)
            items.setdefault(event.at, []).append(Item(kind, event.words(turn.label(event.at)), event.startling))
            turn.records[nth] = replace(record, seen_by=())
    return items


def _absorb(picture: AnyForce, dated: dict[str, int], report: AnyDispatch) -> None:
    lost = [line.holder for line in report.lines if line.good == HULLS and line.change < 0]
    fresh = {name for name in (*lost, *report.force.ships) if dated.get(name, 0) <= report.turn}
    dated |= dict.fromkeys(sorted(fresh), report.turn)
    for name, fleet in list(picture.fleets.items()):
        if not fresh.isdisjoint(fleet.ships):
            picture.fleets[name] = replace(fleet, ships=tuple(ship for ship in fleet.ships if ship not in fresh))
    for name, fleet in report.force.fleets.items():
        if ships := tuple(ship for ship in fleet.ships if ship in fresh):
            # Ships that were last heard of in this fleet stay listed in it until there is word of them.
            missing = picture.fleets[name].ships if name in picture.fleets else ()
            picture.fleets[name] = replace(fleet, ships=ships + missing)
    picture.fleets = {name: fleet for name, fleet in picture.fleets.items() if fleet.ships}
    for name in fresh.intersection(lost):
        picture.ships.pop(name, None)
    picture.ships |= {name: ship for name, ship in report.force.ships.items() if name in fresh}
    picture.designs |= report.force.designs
    picture.depots = {at: stock for at, stock in picture.depots.items() if at != report.at} | report.force.depots
    picture.tally = max(picture.tally, report.force.tally)
