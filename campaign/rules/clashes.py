"""Which fleets must fight, and who takes part in their meeting."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from campaign.rules import meetings, queues
from campaign.rules.events import Met
from campaign.rules.forces import AnyFleet, Stance, unused
from campaign.rules.state import Clash
from campaign.rules.turn import AnyTurn
from combat.rules.setups import MOST_SEATS
from tabletop.rules.hexes import Hex

Room = Callable[[Sequence[AnyFleet]], int]
"""How many sides the battle between some fleets can have."""


def hunts(turn: AnyTurn, hunter: AnyFleet, quarry: AnyFleet) -> bool:
    finds = hunter.stance is Stance.PATROL or Stance.EVADE not in (hunter.stance, quarry.stance)
    return finds and turn.is_armed(hunter)


def engage(turn: AnyTurn, one: AnyFleet, other: AnyFleet) -> bool:
    return turn.hostile(one.side, other.side) and (hunts(turn, one, other) or hunts(turn, other, one))


def camps(turn: AnyTurn, fleets: Sequence[AnyFleet]) -> dict[str, str]:
    """By side, the first of its friends that are there, after whom their side in the battle is named."""
    sides = list(dict.fromkeys(fleet.side for fleet in fleets))
    return {side: next(other for other in sides if not turn.hostile(side, other)) for side in sides}


def find(turn: AnyTurn, room: Room, only: Hex | None = None) -> list[Clash]:
    """Open a clash wherever there is cause. Every fleet there that is not lying low takes part.

    Where the battle has no room for all sides the strongest fight first, and another follows for those who waited.
    """
    opened = []
    for at, present in sorted(turn.by_hex().items(), key=lambda item: item[0]):
        if only not in (None, at) or turn.is_contested(at):
            continue
        earlier = [each.clash for each in turn.fought if (each.clash.at, each.clash.turn) == (at, turn.now)]
        near = [fleet for fleet in present if fleet.aloof != turn.now]
        pairs = [
            (one, other)
            for one, other in combinations(near, 2)
            if engage(turn, one, other) and not any({one.side, other.side} <= each.camps.keys() for each in earlier)
        ]
        if pairs:
            engaged = {(fleet.side, fleet.name) for pair in pairs for fleet in pair}
            fleets = [f for f in near if f.stance is not Stance.EVADE or (f.side, f.name) in engaged]
            opened.append(_open(turn, at, _strongest(turn, fleets, room(fleets)), len(earlier)))
    turn.clashes += tuple(opened)
    return opened


def _strongest(turn: AnyTurn, fleets: Sequence[AnyFleet], most: int) -> list[AnyFleet]:
    camp, tons = camps(turn, fleets), Counter[str]()
    for fleet in fleets:
        tons[camp[fleet.side]] += sum(turn.silhouette(fleet.side, ship).tons for ship in turn.active(fleet))
    chosen = dict(tons.most_common(most))
    return [fleet for fleet in fleets if camp[fleet.side] in chosen]


def _open(turn: AnyTurn, at: Hex, fleets: Sequence[AnyFleet], nth: int) -> Clash:
    ships: dict[str, tuple[str, str]] = {}
    for fleet in fleets:
        for ship in turn.active(fleet):
            ships[unused(f"{fleet.side}: {ship.name}", ships)] = fleet.side, ship.name
    token = turn.dice.token(f"meeting {at.q} {at.r} {nth}")
    clash = Clash(id=token, turn=turn.now, at=at, camps=camps(turn, fleets), ships=ships)
    turn.tell_each(clash.camps, at, Met(clash.id, tuple(clash.camps)))
    for fleet in fleets:
        queues.interrupt(turn, fleet, "It has been brought to battle.")
    return clash


def entrants(turn: AnyTurn, clash: Clash) -> Iterator[tuple[str, AnyFleet, Any]]:
    """Each ship's id in the meeting, its fleet, and the ship."""
    fleets = {(f.side, name): f for side in clash.camps for f in turn.forces[side].fleets.values() for name in f.ships}
    for id, (side, name) in clash.ships.items():
        if (side, name) in fleets:
            yield id, fleets[side, name], turn.forces[side].ships[name]


def seating(turn: AnyTurn, clash: Clash) -> dict[str, str]:
    """By ship's id. A fleet with no commander is dealt out among its side's seats, first to those with no post."""
    seats, dealt, ships = {}, Counter[str](), list(entrants(turn, clash))
    posted = {seat for _, _, ship in ships for seat in ship.posts.values()}
    for id, fleet, ship in ships:
        all_seats = turn.sides[fleet.side].seats
        free = [seat for seat in all_seats if seat not in posted] or all_seats
        seats[id] = fleet.commander or (all_seats[0] if ship.posts else free[dealt[fleet.side] % len(free)])
        dealt[fleet.side] += not (fleet.commander or ship.posts)
    if len(set(seats.values())) > MOST_SEATS:  # Each side's ships are then all its first seat's.
        return {id: turn.sides[side].seats[0] for id, (side, _) in clash.ships.items()}
    return seats


def side_of(turn: AnyTurn, seat: str) -> str:
    return next(side.name for side in turn.sides.values() if seat in side.seats)


def forces(turn: AnyTurn, clash: Clash, seats: Sequence[str]) -> tuple[meetings.Force, ...]:
    return tuple(
        meetings.Force(seat=seat, side=clash.camps[side_of(turn, seat)], delegated=seat in turn.delegated)
        for seat in dict.fromkeys(seats)
    )
