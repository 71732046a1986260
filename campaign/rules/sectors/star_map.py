"""Sectors, and the map that they make side by side."""

from collections import Counter
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign.rules.sectors import places
from campaign.rules.sectors.worlds import MOST_NAME, World
from tabletop.rules.hexes import Hex

MOST_SECTORS = 36
FARTHEST_SECTOR = 200
MOST_LANES = 5_000

Name = Annotated[str, Meta(max_length=MOST_NAME)]
Coordinate = Annotated[int, Meta(ge=-FARTHEST_SECTOR, le=FARTHEST_SECTOR)]


class Sector(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A whole sector, or the subsectors of it that a file gave."""

    name: Name
    worlds: Annotated[tuple[World, ...], Meta(min_length=1)]
    x: Coordinate = 0
    """Sectors to trailing, which is to the right."""
    y: Coordinate = 0
    """Sectors to rimward, which is down."""
    subsectors: dict[Annotated[str, Meta(pattern=r"\A[A-P]\Z")], Name] = {}
    """The names of those that have one, by letter."""
    lanes: Annotated[tuple[tuple[Hex, Hex], ...], Meta(max_length=MOST_LANES)] = ()
    """Express boat and trade routes. They are drawn, and no rule reads them."""

    def __post_init__(self) -> None:
        for world in self.worlds:
            if places.sector_of(world.at) != (self.x, self.y):
                raise ValueError(f"{world.name or 'A world'} lies outside the sector at ({self.x}, {self.y})")

    @property
    def span(self) -> set[tuple[int, int]]:
        """The least block of subsectors that holds its worlds, each counted across and down on the whole map."""
        across, down = zip(*{_subsector(world.at) for world in self.worlds}, strict=True)
        return {(x, y) for x in range(min(across), max(across) + 1) for y in range(min(down), max(down) + 1)}

    def placed(self, x: int, y: int) -> "Sector":
        """The same sector elsewhere on the map."""
        return self._shifted(places.numbered("0101", x, y) - places.numbered("0101", self.x, self.y), x, y)

    def lettered(self, letter: str) -> "Sector":
        """A list that is numbered from 0101 to 0810, as that subsector of its sector."""
        shift = places.place(*places.corner_of(letter)) - places.place(*places.corner_of("A"))
        return replace(self._shifted(shift, self.x, self.y), subsectors={letter: self.subsectors.get("A", self.name)})

    def _shifted(self, shift: Hex, x: int, y: int) -> "Sector":
        worlds = tuple(replace(world, at=world.at + shift) for world in self.worlds)
        lanes = tuple((one + shift, other + shift) for one, other in self.lanes)
        return Sector(self.name, worlds, x, y, self.subsectors, lanes)


class StarMap(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """Two entries may share a sector's place, as its subsectors do, so long as no hex has two worlds."""

    sectors: tuple[Sector, ...]

    def __post_init__(self) -> None:
        if not 1 <= len({(sector.x, sector.y) for sector in self.sectors}) <= MOST_SECTORS:
            raise ValueError(f"A map has from 1 to {MOST_SECTORS} sectors")
        for sector in self.sectors:
            for world in sector.worlds:
                if self.worlds[world.at] is not world:
                    raise ValueError(f"Two worlds are in hex {world.number} of the sector at ({sector.x}, {sector.y})")

    @cached_property
    def worlds(self) -> dict[Hex, World]:
        return {world.at: world for sector in self.sectors for world in sector.worlds}

    @cached_property
    def names(self) -> dict[tuple[int, int], str]:
        """Of the sectors, by their place."""
        return {(sector.x, sector.y): sector.name for sector in reversed(self.sectors)}

    @cached_property
    def charted(self) -> frozenset[tuple[int, int]]:
        """Each subsector that the map covers, counted across and down."""
        return frozenset(subsector for sector in self.sectors for subsector in sector.span)

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(world.name for world in self.worlds.values())

    def __contains__(self, at: Hex) -> bool:
        """Whether the hex is on the map, with a world or without."""
        return _subsector(at) in self.charted

    def world(self, at: Hex) -> World | None:
        return self.worlds.get(at)

    def address(self, at: Hex) -> str:
        """The hex's number, after its sector's name if the map has several sectors or the hex is in none."""
        x, y = where = places.sector_of(at)
        if len(self.names) == 1 and where in self.names:
            return places.number_of(at)
        return f"{self.names.get(where) or f'Sector ({x}, {y})'} {places.number_of(at)}"

    def label(self, at: Hex) -> str:
        """Words for a hex that fit no other: “Tarsk”, “Tarsk (0304)” if there are two, or “deep space (0305)”."""
        world = self.worlds.get(at)
        if world and world.name and self._namesakes[world.name] == 1:
            return world.name
        return f"{(world.name or 'an unnamed world') if world else 'deep space'} ({self.address(at)})"

    def find(self, words: str) -> Hex:
        """The hex that a person means by a world's name, a label or an address. Raises ValueError with the cause."""
        wanted = " ".join(words.split()).casefold()
        found = [at for at, world in self.worlds.items() if wanted and world.name.casefold() == wanted]
        if not found and (number := wanted.rstrip(")")[-4:]).isdecimal():
            everywhere = [at for where in self.names if (at := places.numbered(number, *where)) in self]
            found = [at for at in everywhere if wanted in (self.address(at).casefold(), self.label(at).casefold())]
            found = found or (everywhere if wanted == number else [])
        if len(found) > 1:
            raise ValueError(f"“{words[:80]}” could be {' or '.join(self.address(at) for at in found[:6])}.")
        if not found:
            raise ValueError(f"The map has no world or hex called “{words[:80]}”.")
        return found[0]


def _subsector(at: Hex) -> tuple[int, int]:
    column, row = places.column_and_row(at)
    return (column - 1) // places.SUBSECTOR_COLUMNS, (row - 1) // places.SUBSECTOR_ROWS
