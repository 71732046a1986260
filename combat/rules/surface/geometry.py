"""Places in whole metres and courses in whole degrees.

Results must be the same on every machine. Arithmetic and square roots are, but trigonometry is not to the last bit,
so it is used only to fill two tables of rounded figures.
"""

from bisect import bisect
from math import isqrt, radians, sin, sqrt, tan
from typing import Annotated

from msgspec import Meta, Struct

FARTHEST = 2_000_000

Metres = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
Course = Annotated[int, Meta(ge=0, le=359, description="Degrees clockwise from north.")]

_SINES = tuple(round(sin(radians(degree)), 6) for degree in range(450))
_HALF_DEGREES = tuple(round(tan(radians(degree + 0.5)), 6) for degree in range(90))


class Point(Struct, frozen=True, array_like=True, order=True, gc=False):
    """Metres east and north of the chart's south-west corner."""

    x: Metres
    y: Metres

    def distance(self, other: "Point") -> int:
        east, north = other.x - self.x, other.y - self.y
        return isqrt(east * east + north * north)

    def bearing(self, other: "Point") -> int:
        east, north = other.x - self.x, other.y - self.y
        angle = bisect(_HALF_DEGREES, abs(east / north)) if north else 90 * bool(east)
        if north < 0:
            angle = 180 - angle
        return -angle % 360 if east < 0 else angle

    def along(self, course: int, metres: int) -> "Point":
        return Point(self.x + round(metres * _SINES[course]), self.y + round(metres * _SINES[course + 90]))

    def part_way(self, other: "Point", share: float) -> "Point":
        return Point(self.x + round((other.x - self.x) * share), self.y + round((other.y - self.y) * share))


def swing(course: int, to: int) -> int:
    """The shorter turn between two courses. To starboard is positive."""
    return (to - course + 180) % 360 - 180


def slant(level: int, rise: int) -> int:
    return isqrt(level * level + rise * rise)


class Run(Struct, frozen=True, gc=False):
    """One vessel's move: straight, level, and at an even speed all through the turn."""

    start: Point
    end: Point
    height: int

    def at(self, moment: float) -> Point:
        """Moments go from 0 to 1."""
        return self.start.part_way(self.end, moment)


class Approach(Struct, frozen=True, gc=False):
    moment: float
    """When the two first come within the reach that was asked about."""
    nearest: int
    net_move: int
    """The metres that each makes in a turn, as seen from the other."""


def approach(one: Run, other: Run, reach: int, since: float = 0.0) -> Approach | None:
    """How two runs meet, seen from above, if they come within `reach` from a moment on."""
    x, y = other.start.x - one.start.x, other.start.y - one.start.y
    dx, dy = other.end.x - one.end.x - x, other.end.y - one.end.y - y
    pace, closing, gap = dx * dx + dy * dy, -(x * dx + y * dy), x * x + y * y
    closest = min(1.0, max(since, closing / pace)) if pace else since
    east, north = x + dx * closest, y + dy * closest
    nearest = sqrt(east * east + north * north)
    if nearest > reach:
        return None
    entry = (closing - sqrt(max(0, closing * closing - pace * (gap - reach * reach)))) / pace if pace else since
    return Approach(max(since, entry), round(nearest), isqrt(pace))


def intercept(start: Point, metres: int, quarry: Run) -> Point | None:
    """The end of a run of that length which meets the quarry at the first moment that it can, if there is one."""
    x, y = quarry.start.x - start.x, quarry.start.y - start.y
    dx, dy = quarry.end.x - quarry.start.x, quarry.end.y - quarry.start.y
    gap, closing = x * x + y * y, -(x * dx + y * dy)
    square = closing * closing + gap * (metres * metres - dx * dx - dy * dy)
    if not gap or square < 0 or (rate := (closing + sqrt(square)) / gap) < 1:
        return None
    return Point(start.x + round(x * rate) + dx, start.y + round(y * rate) + dy)
