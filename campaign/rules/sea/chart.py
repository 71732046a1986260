"""The sea: hexes of 20 km, numbered by column and row as a star map's are, and the ways through it."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta

from campaign.rules.sea.stores import AMMUNITION, FUEL, RATIONS, Ware
from campaign.rules.sectors.places import column_and_row, place
from campaign.rules.sides import Amount, Name
from shipyard.rules.record import Record
from tabletop.rules.hexes import Hex, disc

KM_TO_A_HEX = 20
LARGEST = 99
"""Columns or rows."""
MOST_PORTS = 200


class Depth(IntEnum):
    LAND = 0
    SHOAL = 1
    SEA = 2


SIGNS = {"#": Depth.LAND, ":": Depth.SHOAL, ".": Depth.SEA}
_STEPS = tuple((step.q, step.r) for step in disc(1)[1:])


def number_of(at: Hex) -> str:
    return "{:02}{:02}".format(*column_and_row(at))


class Port(Record, frozen=True, kw_only=True):
    """Its hex is deep water, whatever is painted there."""

    name: Name
    hex: Annotated[str, Meta(pattern=r"\A[0-9]{4}\Z")]
    sells: Annotated[tuple[Ware, ...], Meta(max_length=4)] = (FUEL, AMMUNITION, RATIONS)
    dock: bool = True
    income: Amount = 0
    """Paid each turn to its holder, unless it is blockaded."""

    @property
    def at(self) -> Hex:
        return place(int(self.hex[:2]), int(self.hex[2:]))


class SeaChart(Record, frozen=True, kw_only=True, dict=True, cache_hash=True):
    rows: Annotated[str, Meta(max_length=4 * LARGEST * LARGEST)]
    """A line for each row, and in it a sign for each hex: `.` is sea, `:` shoal and `#` land. Spaces are ignored."""
    ports: Annotated[tuple[Port, ...], Meta(max_length=MOST_PORTS)] = ()

    def __post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise ValueError(fault)

    def _faults(self) -> Iterator[str]:
        lines = self._lines
        if not (1 <= len(lines) <= LARGEST and len(lines[0]) <= LARGEST):
            yield f"A sea has from 1 to {LARGEST} rows and columns"
        for row, line in enumerate(lines, 1):
            if stray := next((sign for sign in line if sign not in SIGNS), None):
                yield f"Row {row} has “{stray}”, and a hex is `.` for sea, `:` for shoal or `#` for land"
            if len(line) != len(lines[0]):
                yield f"Row {row} has {len(line)} hexes, and row 1 has {len(lines[0])}"
        for port in self.ports:
            if not (1 <= int(port.hex[:2]) <= len(lines[0]) and 1 <= int(port.hex[2:]) <= len(lines)):
                yield f"{port.name} is at {port.hex}, which is off the map"
        for what, keys in (("named", [p.name.casefold() for p in self.ports]), ("at", [p.hex for p in self.ports])):
            yield from (f"Two ports are {what} {key}" for key, count in Counter(keys).items() if count > 1)

    @cached_property
    def _lines(self) -> list[str]:
        return [signs for line in self.rows.splitlines() if (signs := "".join(line.split()))]

    @cached_property
    def harbours(self) -> dict[Hex, Port]:
        return {port.at: port for port in self.ports}

    @cached_property
    def depths(self) -> dict[Hex, Depth]:
        painted = {
            place(column, row): SIGNS[sign]
            for row, line in enumerate(self._lines, 1)
            for column, sign in enumerate(line, 1)
        }
        return painted | dict.fromkeys(self.harbours, Depth.SEA)

    def __contains__(self, at: Hex) -> bool:
        return at in self.depths

    def label(self, at: Hex) -> str:
        return self.harbours[at].name if at in self.harbours else f"hex {number_of(at)}"

    def find(self, words: str) -> Hex:
        """By a port's name or a hex's number. Raises ValueError with the cause."""
        wanted = " ".join(words.split()).casefold()
        if port := next((port for port in self.ports if port.name.casefold() == wanted), None):
            return port.at
        number = wanted.removeprefix("hex ")
        if len(number) == 4 and number.isdecimal() and (at := place(int(number[:2]), int(number[2:]))) in self:
            return at
        raise ValueError(f"The map has no port or hex called “{words[:80]}”.")

    def distance(self, start: Hex, to: Hex, needs: Depth) -> int | None:
        """By the shortest way for a fleet that needs that depth. None if there is no way."""
        if not (first := self.way(start, to, needs, most=1)):
            return None if first is None else 0
        return 1 + _distances(self, to, needs)[first[0].q, first[0].r]

    def way(self, start: Hex, to: Hex, needs: Depth, most: int = LARGEST**2) -> list[Hex] | None:
        """The hexes to enter, or the first so many. Of equally short ways it is the one that keeps nearest its mark."""
        if start == to:
            return []
        if to not in self or self.depths[to] < needs:
            return None
        away, (q, r), way = _distances(self, to, needs), (start.q, start.r), list[Hex]()
        while (q, r) != (to.q, to.r) and len(way) < max(1, most):
            ahead = [(q + dq, r + dr) for dq, dr in _STEPS if (q + dq, r + dr) in away]
            if not ahead:
                return None
            q, r = min(ahead, key=lambda at: (away[at], _square(at[0] - to.q, at[1] - to.r)))
            way.append(Hex(q, r))
        return way[:most]


def _square(q: int, r: int) -> int:
    """Of a length as the crow flies."""
    return q * q + q * r + r * r


@lru_cache(maxsize=16)
def _water(chart: SeaChart, needs: Depth) -> frozenset[tuple[int, int]]:
    return frozenset((at.q, at.r) for at, depth in chart.depths.items() if depth >= needs)


@lru_cache(maxsize=64)
def _distances(chart: SeaChart, to: Hex, needs: Depth) -> dict[tuple[int, int], int]:
    unseen, edge, away = set(_water(chart, needs)), {(to.q, to.r)}, dict[tuple[int, int], int]()
    distance = 0
    while edge:
        away |= dict.fromkeys(edge, distance)
        unseen -= edge
        edge, distance = {(q + dq, r + dr) for q, r in edge for dq, dr in _STEPS} & unseen, distance + 1
    return away
