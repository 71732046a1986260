"""Worlds on the map: their pull, what they hide, and what runs into them."""

from collections.abc import Collection, Iterable
from math import dist, hypot, sqrt
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from combat.rules.jump import BANDS
from combat.rules.sites import Name, Site
from tabletop.rules.hexes import ORIGIN, Hex

MILES_TO_A_HEX = 10_000
_SAMPLES = tuple((nth + 0.5) / 16 for nth in range(16))
"""The places along a path at which gravity is measured."""
_ROW = sqrt(3) / 2


class Rings(Struct, frozen=True):
    """A world as the map draws it, in hexes."""

    radius: float
    limits: dict[int, float]
    """By diameters, the distances within which a jump is harder."""


class World(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    at: Hex
    diameter: Annotated[int, Meta(ge=1, le=1_000_000)]
    """In miles."""
    gravity: Annotated[int, Meta(ge=0, le=30_000)]
    """At the surface, in thousandths of a G."""
    atmosphere: bool = False
    gas_giant: bool = False
    sites: Annotated[tuple[Site, ...], Meta(max_length=12)] = ()

    @property
    def radius(self) -> float:
        return self.diameter / 2 / MILES_TO_A_HEX

    @property
    def rings(self) -> Rings:
        return Rings(self.radius, {band: 2 * band * self.radius for band in BANDS})

    def diameters_to(self, at: Hex) -> float:
        return hypot(*flat(at - self.at)) / (2 * self.radius)

    def holds(self, at: Hex) -> bool:
        return hypot(*flat(at - self.at)) < self.radius

    def met(self, start: Hex, end: Hex) -> float | None:
        """How far along a straight path it comes nearest the centre, if that is within the world."""
        (x, y), (dx, dy) = flat(start - self.at), flat(end - start)
        along = max(0.0, min(1.0, -(x * dx + y * dy) / (dx * dx + dy * dy))) if dx or dy else 0.0
        return along if hypot(x + along * dx, y + along * dy) < self.radius else None


def flat(at: Hex) -> tuple[float, float]:
    """In hexes across and down the page."""
    return at.q + at.r / 2, at.r * _ROW


def nearest_hex(x: float, y: float) -> Hex:
    r = y / _ROW
    corner = Hex(int((x - r / 2) // 1), int(r // 1))
    around = (corner, corner + Hex(1, 0), corner + Hex(0, 1), corner + Hex(1, 1))
    return min(around, key=lambda at: dist(flat(at), (x, y)))


def in_the_way(worlds: Iterable[World], start: Hex, end: Hex) -> World | None:
    """The first world that a move runs into. One that it starts on and climbs away from does not count."""
    met = [(along, nth, world) for nth, world in enumerate(worlds) if (along := world.met(start, end))]
    return min(met)[2] if met else None


def out_of_sight(worlds: Collection[World], eye: Hex, places: Collection[Hex]) -> set[Hex]:
    """The places that a world hides. Ruling: a ship on a world's surface is not hidden by that world."""
    behind: set[Hex] = set()
    lines = [(place, place.q - eye.q, place.r - eye.r) for place in places]
    for world in worlds:
        if not world.holds(eye):
            (q, r), width = astuple(world.at - eye), (world.diameter / MILES_TO_A_HEX) ** 2
            # Nearly every line of sight passes wide, which its cross product with the line to the centre shows cheaply.
            near = [at for at, dq, dr in lines if 2 * (q * dr - r * dq) ** 2 <= width * (dq * dq + dq * dr + dr * dr)]
            behind.update([at for at in near if world.met(eye, at) is not None and not world.holds(at)])
    return behind


def hidden(worlds: Collection[World], one: Hex, other: Hex) -> bool:
    return bool(out_of_sight(worlds, one, [other]))


def pull(worlds: Iterable[World], start: Hex, end: Hex) -> Hex:
    """House: surface gravity times (radius over distance) squared, averaged along the path. In thousandths of a G."""
    east = south = 0.0
    dx, dy = flat(end - start)
    for world in worlds:
        (x, y), radius = flat(world.at - start), world.radius
        share = world.gravity * radius**2 / len(_SAMPLES)
        for along in _SAMPLES:
            to_x, to_y = x - along * dx, y - along * dy
            distance = hypot(to_x, to_y)
            # Inside a world the pull falls away again, to nothing at the centre.
            strength = share / (distance if distance > radius else radius) ** 3
            east, south = east + strength * to_x, south + strength * to_y
    return nearest_hex(east, south)


def fallen(worlds: tuple[World, ...], at: Hex, vector: Hex, fall: Hex) -> tuple[Hex, Hex]:
    """The vector after a move from `at`, and the thousandths of pull that have not yet made a hex."""
    if not worlds:
        return vector, fall
    fall += pull(worlds, at, at + vector)
    whole = fall.stretched(fall.length // 1000) if fall.length >= 1000 else ORIGIN
    return vector + whole, fall - whole * 1000
