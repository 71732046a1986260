"""The way round shoals and out of bays, which the helmsman follows when he cannot steer straight for his mark."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

from combat.rules.surface.chart import Chart, Shoal
from combat.rules.surface.geometry import Point, swing

BERTHS = (400, 100)
"""The metres by which he clears a headland: the first that is in deep water."""
IN_COMPANY = 3_000
"""The metres within which a vessel takes another's route."""
MOST_LEGS = 1_500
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


class Waters:
    """The chart as vessels of one draft find it. What is worked out for one serves the rest of its fleet."""

    def __init__(self, chart: Chart, water: int) -> None:
        self._shoals = shoals = [shoal for shoal in chart.shoals if shoal.depth < water]
        self._headlands = cache(lambda nth: list(_headlands(chart, shoals[nth], water)))
        self._in_the_way = cache(lambda a, b: [nth for nth, shoal in enumerate(shoals) if shoal.crossing(a, b)])
        self._found: dict[Point, list[tuple[Point, Route]]] = {}

    def route(self, start: Point, goal: Point) -> Route:
        """Empty if there is none. A vessel goes the way of one that lies close by and is bound for the same place."""
        found = self._found.setdefault(goal, [])
        for other, way in found:
            if start.distance(other) <= IN_COMPANY and not self._in_the_way(start, way[0] if way else other):
                return way
        way = () if any(shoal.holds(goal) for shoal in self._shoals) else self._shortest(start, goal)
        found.append((start, way))
        return way

    def _shortest(self, start: Point, goal: Point) -> Route:
        """By A*, over the headlands of only those shoals that turn out to be in the way."""
        reached, rounded, tried = {start}, set[tuple[Point, int]](), 0
        legs: list[tuple[int, int, Route]] = [(0, 0, (start, goal))]

        def consider(way: Route, sailed: int, mark: Point) -> None:
            heappush(legs, (sailed + way[-1].distance(mark) + mark.distance(goal), sailed, (*way, mark)))

        while legs and tried < MOST_LEGS:
            _, sailed, way = heappop(legs)
            here, mark = way[-2:]
            if mark in reached:
                continue
            tried += 1
            if not (in_the_way := self._in_the_way(here, mark)):
                if mark == goal:
                    return way[1:]
                reached.add(mark)
                consider(way, sailed + here.distance(mark), goal)
            for nth in (nth for nth in in_the_way if (here, nth) not in rounded):
                rounded.add((here, nth))
                for place in self._headlands(nth):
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
