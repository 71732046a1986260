"""The water: its edges, its coasts and its shoals."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from combat.rules.surface.geometry import Point
from shipyard.rules.record import Record

Name = Annotated[str, Meta(min_length=1, max_length=60, pattern=r"\S")]
Extent = Annotated[int, Meta(ge=1_000, le=1_000_000)]
Box = tuple[int, int, int, int]
"""West, south, east and north."""
Edge = tuple[int, int, int, int]
"""Where it begins, and how far east and north it goes."""

STRETCH = 8
"""The edges in a piece of an outline."""


def _box_of(points: Sequence[Point]) -> Box:
    xs, ys = [point.x for point in points], [point.y for point in points]
    return min(xs), min(ys), max(xs), max(ys)


def _passes_by(box: Box, x: int, y: int, run_x: int, run_y: int) -> bool:
    """The whole box lies to one side of a line, however far that is drawn out."""
    west, south, east, north = box
    if run_x < 0:
        south, north = north, south
    if run_y < 0:
        west, east = east, west
    return run_x * (south - y) > run_y * (east - x) or run_x * (north - y) < run_y * (west - x)


class Shoal(Record, frozen=True, kw_only=True, dict=True):
    """Shallow water, or land. Where two overlap, the shallower counts."""

    name: Annotated[str, Meta(max_length=60)] = ""
    depth: Annotated[int, Meta(ge=0, le=11_000)] = 0
    """Metres of water. Land has none."""
    outline: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]

    @cached_property
    def _box(self) -> Box:
        return _box_of(self.outline)

    @cached_property
    def _stretches(self) -> list[tuple[Box, list[Edge]]]:
        """The outline in pieces, so that a line is tried only against the edges that it comes near."""
        ring = (*self.outline, self.outline[0])
        pieces = (ring[nth : nth + STRETCH + 1] for nth in range(0, len(self.outline), STRETCH))
        return [(_box_of(piece), [(a.x, a.y, b.x - a.x, b.y - a.y) for a, b in pairwise(piece)]) for piece in pieces]

    def holds(self, at: Point) -> bool:
        west, south, east, north = self._box
        if not (west <= at.x <= east and south <= at.y <= north):
            return False
        edges = (edge for (_, low, _, high), edges in self._stretches if low <= at.y <= high for edge in edges)
        crossed = ((y > at.y) != (y + dy > at.y) and at.x < x + dx * (at.y - y) / dy for x, y, dx, dy in edges)
        return sum(crossed) % 2 == 1

    def crossing(self, start: Point, end: Point) -> float | None:
        """The share of a line that lies before it first meets the outline."""
        west, south, east, north = self._box
        x0, y0, x1, y1 = start.x, start.y, end.x, end.y
        if (x0 < west > x1) or (x0 > east < x1) or (y0 < south > y1) or (y0 > north < y1):
            return None
        run_x, run_y, first = x1 - x0, y1 - y0, None
        if _passes_by(self._box, x0, y0, run_x, run_y):
            return None
        for box, edges in self._stretches:
            west, south, east, north = box
            if (x0 < west > x1) or (x0 > east < x1) or (y0 < south > y1) or (y0 > north < y1):
                continue
            for x, y, dx, dy in () if _passes_by(box, x0, y0, run_x, run_y) else edges:
                if across := run_x * dy - run_y * dx:
                    share = ((x - x0) * dy - (y - y0) * dx) / across
                    if 0 < share <= (first or 1) and 0 <= ((x - x0) * run_y - (y - y0) * run_x) / across <= 1:
                        first = share
        return first


class Chart(Record, frozen=True, kw_only=True, omit_defaults=False):
    """A vessel that crosses an edge has left the action."""

    width: Extent = 60_000
    height: Extent = 60_000
    depth: Annotated[int, Meta(ge=1, le=11_000)] = 300
    """Of open water."""
    shoals: Annotated[tuple[Shoal, ...], Meta(max_length=60)] = ()

    @property
    def centre(self) -> Point:
        return Point(self.width // 2, self.height // 2)

    def holds(self, at: Point) -> bool:
        return 0 <= at.x <= self.width and 0 <= at.y <= self.height

    def sounding(self, at: Point) -> int:
        return min([self.depth, *(shoal.depth for shoal in self.shoals if shoal.holds(at))])

    def is_land(self, at: Point) -> bool:
        return any(not shoal.depth and shoal.holds(at) for shoal in self.shoals)

    def strikes(self, start: Point, end: Point, water: int) -> float | None:
        """The share of a run that a vessel which needs so much water makes before it touches bottom."""
        first = None
        for shoal in self.shoals:
            if shoal.depth < water and (share := shoal.crossing(start, end)) and share <= (first or 1):
                first = share
        return first

    def land_between(self, one: Point, other: Point) -> bool:
        """Ruling: land does not hide what stands on it, such as a fort."""
        return any(
            not shoal.depth and shoal.crossing(one, other) and not shoal.holds(one) and not shoal.holds(other)
            for shoal in self.shoals
        )
