"""The way round shoals and out of bays, which the helmsman follows when he cannot steer straight for his mark."""

from collections.abc import Iterator
from heapq import heappop, heappush

from combat.rules.surface.chart import Chart, Shoal
from combat.rules.surface.geometry import Point, swing

BERTHS = (400, 100)
"""The metres by which he clears a headland: the first that is in deep water."""
MOST_LEGS = 400
"""He gives up after trying so many, so that a tangled chart cannot hold up a turn."""

Route = tuple[Point, ...]
"""The marks to steer for in turn, of which the last is the goal."""


def _headlands(chart: Chart, shoal: Shoal, water: int) -> Iterator[Point]:
    """A place off each corner. That of a corner which points inward falls on the shoal, and is passed over."""
    outline = shoal.outline
    for nth, corner in enumerate(outline):
        behind, ahead = corner.bearing(outline[nth - 1]), corner.bearing(outline[(nth + 1) % len(outline)])
        outward = (behind + swing(behind, ahead) // 2 + 180) % 360
        places = (corner.along(outward, berth) for berth in BERTHS)
        if place := next((at for at in places if chart.holds(at) and chart.sounding(at) >= water), None):
            yield place


def afloat(chart: Chart, mark: Point, water: int) -> Point:
    """The mark or, if it is on a shoal, the nearest place off a headland."""
    shoals = (shoal for shoal in chart.shoals if shoal.depth < water and shoal.holds(mark))
    return min((at for shoal in shoals for at in _headlands(chart, shoal, water)), key=mark.distance, default=mark)


def route(chart: Chart, start: Point, goal: Point, water: int) -> Route:
    """The shortest way, by A* over the headlands of only those shoals that turn out to be in it. Empty if none."""
    shoals = [shoal for shoal in chart.shoals if shoal.depth < water]
    if any(shoal.holds(goal) for shoal in shoals):
        return ()
    headlands: dict[int, list[Point]] = {}
    reached, rounded = {start}, set[tuple[Point, int]]()
    legs: list[tuple[int, int, Route]] = [(0, 0, (start, goal))]

    def consider(way: Route, sailed: int, mark: Point) -> None:
        heappush(legs, (sailed + way[-1].distance(mark) + mark.distance(goal), sailed, (*way, mark)))

    tried = 0
    while legs and tried < MOST_LEGS:
        _, sailed, way = heappop(legs)
        here, mark = way[-2:]
        if mark in reached:
            continue
        tried += 1
        in_the_way = [nth for nth, shoal in enumerate(shoals) if shoal.crossing(here, mark)]
        if not in_the_way:
            if mark == goal:
                return way[1:]
            reached.add(mark)
            consider(way, sailed + here.distance(mark), goal)
        for nth in (nth for nth in in_the_way if (here, nth) not in rounded):
            rounded.add((here, nth))
            if nth not in headlands:
                headlands[nth] = list(_headlands(chart, shoals[nth], water))
            for place in headlands[nth]:
                consider(way[:-1], sailed, place)
    return ()


def still_to_go(chart: Chart, way: Route, at: Point, water: int) -> int:
    """The metres from a place to the goal, by the last mark that can be steered for from there."""
    beyond = 0
    for mark, earlier in zip(way[::-1], way[-2::-1], strict=False):
        if not chart.strikes(at, mark, water):
            return at.distance(mark) + beyond
        beyond += earlier.distance(mark)
    # Off the route altogether is worse than anywhere on it.
    return at.distance(way[0]) + beyond + (chart.width + chart.height) * bool(chart.strikes(at, way[0], water))
