"""The quickest way for a fleet to a far hex, with its fuel stops."""

from collections.abc import Callable, Container
from functools import cache
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct

from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sectors.worlds import World, Zone
from tabletop.rules.hexes import Hex, disc

# Between routes that take equally long, the one with the least of these wins.
_UNEASE = {Zone.GREEN: 0, Zone.AMBER: 1, Zone.RED: 4}
_UNEASE_OF_DEEP_SPACE = 2

Refuelling = Callable[[World], int | None]
"""The weeks that the fleet loses by filling its tanks at a world: 0 if it jumps that same week, None if it cannot."""


class Tanks(Struct, frozen=True):
    """Fuel in any one whole unit: parsecs, tons or less."""

    aboard: int
    full: int
    per_parsec: int = 1
    per_week: int = 0
    """What the power plant burns in a week of jump."""


class Leg(Struct, frozen=True):
    to: Hex
    parsecs: int
    refuel: bool
    """The fleet fills its tanks before this jump."""
    arrives: int
    """Weeks from now, with all refuelling so far."""


class _Stop(Struct, gc=False):
    """What the search has learnt of a hex."""

    at: Hex
    parsecs_left: int
    unease: int
    weeks_to_refuel: int | None
    least_fuel: int
    """An arrival with less is stranded, or no better off than one that has gone on from here already."""
    offered: tuple[int, int, int] = (10**9, 0, 0)
    """The weeks, unease and fuel of the soonest arrival in the queue."""


class _Arrival(Struct, gc=False):
    stop: _Stop
    weeks: int
    fuel: int
    before: "_Arrival | None" = None
    """At the same stop if this is the same fleet with its tanks filled."""


@cache
def _rings(jump: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    return tuple(tuple((step.q, step.r) for step in disc(jump) if step.length == n) for n in range(1, jump + 1))


def plan_route(
    star_map: StarMap,
    start: Hex,
    goal: Hex,
    jump: int,
    tanks: Tanks,
    refuelling: Refuelling,
    avoid: Container[Hex] = frozenset(),
) -> list[Leg] | None:
    """The jumps that arrive soonest, or None if there is no way. It stops at no hex to `avoid` short of the goal.

    Empty hexes serve as stops if the tanks allow. Tanks are filled wherever that costs no time.
    """
    if jump < 1:
        return [] if start == goal else None

    def survey(at: Hex) -> _Stop | None:
        world = star_map.worlds.get(at)
        if at == goal:
            return _Stop(at, 0, 0, None, 0)
        if at != start and (at in avoid or not (world or at in star_map)):
            return None
        weeks = refuelling(world) if world else None
        unease = _UNEASE[world.zone] if world else _UNEASE_OF_DEEP_SPACE
        return _Stop(at, at.distance(goal), unease, weeks, tanks.per_parsec + tanks.per_week if weeks is None else 0)

    # A*, in weeks. A hex is gone on from again only by a later arrival that has more fuel.
    queue: list[tuple[int, int, int, int, _Arrival]] = []
    order = count()

    def offer(arrival: _Arrival, unease: int) -> None:
        left = arrival.stop.parsecs_left
        heappush(queue, (arrival.weeks - left // -jump, unease, left, next(order), arrival))

    first = survey(start)
    assert first
    stops: dict[tuple[int, int], _Stop | None] = {(start.q, start.r): first}
    offer(_Arrival(first, 0, tanks.aboard), 0)
    while queue:
        _, unease, left, _, arrival = heappop(queue)
        here, fuel = arrival.stop, arrival.fuel
        if not left:
            return _legs(arrival)
        if fuel < here.least_fuel:
            continue
        here.least_fuel = fuel + 1
        if here.weeks_to_refuel is not None and fuel < tanks.full:
            offer(_Arrival(here, arrival.weeks + here.weeks_to_refuel, tanks.full, arrival), unease)
            if not here.weeks_to_refuel:
                continue
        q, r, weeks = here.at.q, here.at.r, arrival.weeks + 1
        fuel -= tanks.per_week
        for ring in _rings(jump):
            fuel -= tanks.per_parsec
            if fuel < 0:
                break
            for across, down in ring:
                key = q + across, r + down
                try:
                    there = stops[key]
                except KeyError:
                    there = stops[key] = survey(Hex(*key))
                if there is None or fuel < there.least_fuel:
                    continue
                offered, best = (weeks, unease + there.unease, -fuel), there.offered
                if offered < best:
                    there.offered = offered
                elif fuel <= -best[2] or there.weeks_to_refuel == 0:
                    continue
                offer(_Arrival(there, weeks, fuel, arrival), offered[1])
    return None


def _legs(last: _Arrival) -> list[Leg]:
    legs = []
    while before := last.before:
        if before.stop is not last.stop:
            filled = before.before is not None and before.before.stop is before.stop
            legs.append(Leg(last.stop.at, last.stop.at.distance(before.stop.at), filled, last.weeks))
        last = before
    return legs[::-1]
