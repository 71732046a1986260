"""The worlds of sides whose file gives them by allegiance or by number."""

from collections.abc import Collection, Sequence
from typing import Any

from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sectors.worlds import World
from campaign.scenarios.parts import fault
from campaign.scenarios.scenario import SideEntry
from tabletop.rules.hexes import Hex

CAPITALS_APART = 8
"""Parsecs: a month or two of jumps, whatever the size of the map."""


def _rank(world: World) -> tuple[bool, int, str]:
    """The fittest capital is the least: one with a shipyard, then the most populous."""
    return world.starport > "B", -world.people, world.starport


def _capital(free: Collection[World], rivals: Sequence[Hex]) -> Hex:
    def fitness(world: World) -> tuple[Any, ...]:
        apart = min((world.at.distance(rival) for rival in rivals), default=CAPITALS_APART)
        return world.starport > "B", abs(apart - CAPITALS_APART) // 3, _rank(world)

    return min(free, key=fitness).at


def homelands(chart: StarMap, sides: Sequence[SideEntry[Any]], named: Sequence[Sequence[Hex]]) -> list[list[Hex]]:
    """For each side, its capital first. The sides that ask for a number of worlds pick by turns."""
    held = [list(each) for each in named]
    taken = {at for each in named for at in each}
    free = {at: world for at, world in chart.worlds.items() if at not in taken}
    for nth, side in enumerate(sides):
        loyal = [world for world in free.values() if world.allegiance.startswith(side.allegiances)]
        if side.allegiances and not loyal:
            codes = ", ".join(sorted({world.allegiance for world in free.values()} - {""})[:20]) or "none"
            raise fault(("sides", nth, "allegiances"), f"No free world has that allegiance; there are {codes}")
        held[nth] += (free.pop(world.at).at for world in sorted(loyal, key=_rank))
    wanted = {nth: len(held[nth]) + side.worlds for nth, side in enumerate(sides) if side.worlds}
    if (asked := sum(side.worlds for side in sides)) > len(free):
        raise fault(("sides",), f"The sides ask for {asked:,} worlds, and the map has {len(free):,} that are free")
    for nth in wanted:
        if not held[nth]:
            held[nth].append(free.pop(_capital(free.values(), [each[0] for each in held if each])).at)
    nearest = {nth: iter(sorted(free, key=held[nth][0].distance)) for nth in wanted}
    while short := [nth for nth in wanted if len(held[nth]) < wanted[nth]]:
        for nth in short:
            held[nth].append(free.pop(next(at for at in nearest[nth] if at in free)).at)
    return held
