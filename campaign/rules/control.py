"""Places changing hands, with the depots and idle hulls that are in them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from campaign.rules.events import ChangedHands, Seized, listed
from campaign.rules.forces import AnyFleet, Fleet, Stance, unused
from campaign.rules.ledger import CAPTURE
from campaign.rules.turn import AnyTurn
from tabletop.rules.hexes import Hex

PRIZES = "Prizes of"
"""How the name of a fleet of prizes begins."""


def masters(turn: AnyTurn, present: Sequence[AnyFleet]) -> list[AnyFleet]:
    """The armed fleets that have a hex to themselves and their friends, if any do."""
    armed = [f for f in present if f.stance is not Stance.EVADE and f.aloof != turn.now and turn.is_armed(f)]
    return [] if any(turn.hostile(armed[0].side, fleet.side) for fleet in armed) else armed


def blockaded(turn: AnyTurn) -> list[Hex]:
    """The places whose holders are cut off from them."""
    held = ((at, masters(turn, present)) for at, present in turn.by_hex().items())
    return [at for at, fleets in held if fleets and turn.hostile(fleets[0].side, turn.holder(at))]


def change_hands(turn: AnyTurn, only: Hex | None = None) -> None:
    """House: a place that nobody holds yields only to a fleet that stays there, idle, for a whole turn."""
    for at, present in turn.by_hex().items():
        if only not in (None, at) or turn.is_contested(at):
            continue
        fleets, holder = masters(turn, present), turn.holder(at)
        claimants = [
            fleet
            for fleet in fleets
            if fleet.stance is not Stance.BLOCKADE
            and turn.sides[fleet.side].conquers
            and (turn.hostile(fleet.side, holder) or not (holder or fleet.tasks or fleet.arrived == turn.now))
        ]
        if claimants and turn.can_be_held(at) and not turn.resists(at):
            hand_over(turn, at, claimants[0].side)
        if fleets and not turn.hostile(fleets[0].side, turn.holder(at)):
            _seize(turn, at, fleets[0].side)


def hand_over(turn: AnyTurn, at: Hex, side: str | None) -> None:
    was, turn.taken[at] = turn.holder(at), side
    turn.tell_each((side, was), at, ChangedHands(side, was))


def _seize(turn: AnyTurn, at: Hex, captor: str) -> None:
    for side, force in turn.forces.items():
        if not turn.hostile(captor, side):
            continue
        if stock := force.depots.get(at):
            turn.store(side, at, {good: -amount for good, amount in stock.items()}, CAPTURE, captor)
            turn.store(captor, at, stock, CAPTURE, side)
            turn.tell_each((captor, side), at, Seized("a depot", side, captor))
        here = [fleet for fleet in force.fleets.values() if fleet.at == at and fleet.bound_for is None]
        if idle := [(fleet, ship.name) for fleet in here for ship in turn.ships(fleet) if not ship.active]:
            for fleet, name in idle:
                take_prize(turn, side, turn.strike(fleet, name, CAPTURE, captor), captor, at, CAPTURE)
            turn.tell_each((captor, side), at, Seized(listed([name for _, name in idle]), side, captor))


def take_prize(turn: AnyTurn, side: str, ship: Any, captor: str, at: Hex, reason: str) -> str:
    """Put a ship that has left one side's books on another's, in a fleet of prizes. Returns its new name."""
    force, title = turn.forces[captor], f"{PRIZES} {turn.label(at)}"
    fleet = force.fleets.get(title)
    if not fleet or fleet.at != at or fleet.bound_for is not None:
        fleet = Fleet(side=captor, name=unused(title, force.fleets), at=at, ships=(), stance=Stance.EVADE)
    class_name = turn.silhouette(side, ship).class_name
    design = turn.enrol(captor, class_name, turn.forces[side].designs[ship.design])
    name = f"{ship.name} (ex {side})" if ship.name in force.ships else ship.name
    prize = replace(turn.as_prize(ship), name=unused(name, force.ships), design=design, posts={})
    turn.put(fleet, prize, reason, side)
    turn.changed_owner(side, ship.name, captor, prize.name)
    return str(prize.name)
