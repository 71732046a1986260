"""How long news takes when it travels only by ship."""

from campaign.rules.sectors.worlds import World
from campaign.rules.stars.setup import Charter
from tabletop.rules.hexes import Hex, disc

MOST_REMEMBERED = 32


def _has_fuel(world: World) -> bool:
    return world.starport in "ABCD" or world.has_gas_giant or world.has_water


def _weeks_from(charter: Charter, start: Hex) -> dict[Hex, int]:
    """To the start itself, and to each world with fuel."""
    waiting = {(at.q, at.r): at for at, world in charter.star_map.worlds.items() if _has_fuel(world) and at != start}
    steps = [(step.q, step.r) for step in disc(charter.options.courier_jump)]
    weeks, frontier, week = {start: 0}, [start], 0
    while frontier:
        week += 1
        frontier = [found for at in frontier for q, r in steps if (found := waiting.pop((at.q + q, at.r + r), None))]
        weeks |= dict.fromkeys(frontier, week)
    return weeks


def lag(charter: Charter, headquarters: Hex, at: Hex) -> int:
    """The fewest jumps of a courier that stops only where there is fuel. House: with no such way, a week a parsec."""
    if (weeks := charter.lags.get(headquarters)) is None:
        if len(charter.lags) >= MOST_REMEMBERED:
            charter.lags.clear()
        weeks = charter.lags[headquarters] = _weeks_from(charter, headquarters)
    if at in weeks:
        return weeks[at]
    stops = (weeks.get(at + step) for step in disc(charter.options.courier_jump))
    return min((stop + 1 for stop in stops if stop is not None), default=at.distance(headquarters))
