"""The text of a sector or subsector file, in any of the three formats."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct

from campaign.rules.sectors import layouts, places
from campaign.rules.sectors.codes import BadLine, world_of
from campaign.rules.sectors.star_map import FARTHEST_SECTOR, MOST_LANES, Sector
from campaign.rules.sectors.worlds import MOST_NAME, World
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.exchange.typography import one_line
from tabletop.rules.hexes import Hex

MOST_LINES = 10_000
LONGEST_LINE = 600

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\ufeff\u200b\x1a")
)
_LINE_END = re.compile(r"\r*\n|\r")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*)"')
_NAME = re.compile(r"# *Name: *(.+)")
_COORDINATES = re.compile(r'# *"?(-?[0-9]{1,3})"? *[,;\t] *"?(-?[0-9]{1,3})"?')
_SUBSECTOR = re.compile(r"[#@] *(?:Subsector +|SUB-SECTOR +)?([A-P]): *(.+)")
_LANE = re.compile(r"(?<!\S)\w+:([0-9]{4})(?!\S)")
_LEGACY_LANE = re.compile(r"\$ *([0-9]{4}) +([0-9]{4})(?: +0){0,4}")

Line = tuple[int, str]


class Skipped(Struct, frozen=True):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class SectorReading(Struct, frozen=True):
    sector: Sector
    located: bool
    """The file says where its sector lies. If not, it is at (0, 0)."""
    skipped: list[Skipped]
    """The lines that should have been worlds, and are left out."""


def read_sector(text: str, name: str = "") -> SectorReading:
    """Keeps every line that can be read, and raises Unreadable if there is none. `name` serves if the file has none."""
    lines = _lines(text)
    notes = [line for _, each in lines if (line := _bare(each).strip())[:1] in ("#", "$", "@")]
    layout, rows = _layout([(number, line) for number, line in lines if line.strip(' \t,;"')[:1] not in "#$@"])
    worlds: dict[Hex, tuple[int, World]] = {}
    skipped, lanes = [], [found.groups() for note in notes if (found := _LEGACY_LANE.fullmatch(note))]
    for number, line in rows:
        try:
            if len(line) > LONGEST_LINE:
                raise BadLine(f"It is longer than {LONGEST_LINE} characters.")
            world = world_of(fields := layout(line))
            if world.at in worlds:
                raise BadLine(f"Hex {world.number} already has a world, on line {worlds[world.at][0]}.")
            worlds[world.at] = number, world
            lanes += ((world.number, other) for other in _LANE.findall(fields.routes))
        except BadLine as error:
            skipped.append(Skipped(number, str(error)))
    if not worlds:
        if skipped:
            raise Unreadable(skipped[0].line, f"No world could be read. {skipped[0].cause}")
        raise Unreadable(1, "There are no worlds here. Each needs a line with its hex and UWP, as in 0304 B564755-9.")
    sector = Sector(
        one_line(next((found[1] for note in notes if (found := _NAME.match(note))), name), MOST_NAME),
        tuple(worlds[at][1] for at in sorted(worlds)),
        subsectors={found[1]: one_line(found[2], MOST_NAME) for note in notes if (found := _SUBSECTOR.match(note))},
        lanes=tuple(sorted({ends for ends in _ends(lanes) if all(end in worlds for end in ends)}))[:MOST_LANES],
    )
    for note in notes:
        if (found := _COORDINATES.fullmatch(note)) and all(abs(int(n)) <= FARTHEST_SECTOR for n in found.groups()):
            return SectorReading(sector.placed(int(found[1]), int(found[2])), True, skipped)
    return SectorReading(sector, False, skipped)


def _lines(text: str) -> list[Line]:
    lines = _LINE_END.split(unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES))
    if len(lines) > MOST_LINES:
        raise Unreadable(MOST_LINES + 1, f"A file holds one sector, in {MOST_LINES:,} lines at most.")
    return [(number, line.rstrip(" ")[: LONGEST_LINE + 1]) for number, line in enumerate(lines, 1)]


def _bare(line: str) -> str:
    """A line that a spreadsheet held in one cell, without the quotes and the empty cells that it gained."""
    line = line.rstrip("\t,; ")
    while line.endswith((',""', ';""', '\t""')):
        line = line[:-3]
    return found[1].replace('""', '"') if (found := _ONE_CELL.fullmatch(line)) else line


def _layout(rows: list[Line]) -> tuple[layouts.Layout, list[Line]]:
    """The format, and the lines that ought to be worlds. Titles and keys may come first, and a header again later."""
    bare = [(number, _bare(line)) for number, line in rows]
    for index, ((_, header), (_, rule)) in enumerate(pairwise([*bare, (0, "")])):
        if "uwp" not in header.casefold():
            continue
        if layout := layouts.columned(header, rule):
            return layout, [row for row in bare[index + 2 :] if row[1] not in (header, rule)]
        if layout := layouts.separated(rows[index][1]):
            return layout, [row for row in rows[index + 1 :] if _bare(row[1]) != header]
    likely = [index for index, (_, line) in enumerate(bare) if layouts.resembles_a_world(line)]
    return layouts.legacy, bare[likely[0] : likely[-1] + 1] if likely else []


def _ends(lanes: list[tuple[str, ...]]) -> Iterator[tuple[Hex, Hex]]:
    for lane in lanes:
        with suppress(ValueError):
            one, other = sorted(map(places.numbered, lane))
            yield one, other
