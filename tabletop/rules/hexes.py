"""An unbounded hex grid in axial coordinates. A hex is also a vector from the origin."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

Axis = Annotated[int, Meta(ge=-(10**9), le=10**9)]
"""Far beyond any flight. It keeps absurd numbers out of what is read."""


class Hex(Struct, frozen=True, array_like=True, order=True, gc=False, forbid_unknown_fields=True):
    q: Axis
    r: Axis

    def __add__(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def __sub__(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def __mul__(self, times: int) -> "Hex":
        return Hex(self.q * times, self.r * times)

    @property
    def length(self) -> int:
        return (abs(self.q) + abs(self.r) + abs(self.q + self.r)) // 2

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def stretched(self, length: int) -> "Hex":
        """The vector of that length which points most nearly the same way."""
        whole = self.length
        if not whole:
            return self
        # The longest of the three cube axes scales exactly, so only one other needs rounding.
        q, r = (round(axis * length / whole) for axis in (self.q, self.r))
        if abs(self.q + self.r) == whole:
            r = (self.q + self.r) * length // whole - q
        return Hex(q, r)

    def capped(self, length: int) -> "Hex":
        return self if self.length <= length else self.stretched(length)


ORIGIN = Hex(0, 0)


@cache
def disc(radius: int) -> tuple[Hex, ...]:
    """Every vector no longer than the radius, shortest first."""
    span = range(-radius, radius + 1)
    return tuple(sorted((Hex(q, r) for q in span for r in span if abs(q + r) <= radius), key=lambda h: h.length))
