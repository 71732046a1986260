"""One map from several files."""

from collections.abc import Iterator, Sequence
from itertools import count

from campaign.rules.sectors import places
from campaign.rules.sectors.reader import SectorReading
from campaign.rules.sectors.star_map import MOST_SECTORS, Sector, StarMap

SECTORS_ACROSS = 4
MOST_FILES = 100


def joined(readings: Sequence[SectorReading]) -> StarMap:
    """A file that says where it lies goes there. Each other takes the first room that it fits, in reading order.

    Raises ValueError with the cause if the files do not make a map.
    """
    if not 1 <= len(readings) <= MOST_FILES:
        raise ValueError(f"A map is made of 1 to {MOST_FILES} files, in up to {MOST_SECTORS} sectors")
    sectors = [reading.sector for reading in readings if reading.located]
    left, top = (min((getattr(sector, axis) for sector in sectors), default=0) for axis in "xy")
    taken = {subsector for sector in sectors for subsector in sector.span}
    for reading in readings:
        if not reading.located:
            sectors.append(next(room for room in _rooms(reading.sector, left, top) if taken.isdisjoint(room.span)))
            taken |= sectors[-1].span
    return StarMap(tuple(sectors))


def _rooms(sector: Sector, left: int, top: int) -> Iterator[Sector]:
    for index in count():
        down, across = divmod(index, SECTORS_ACROSS)
        there = sector.placed(left + across, top + down)
        yield there
        if sector.span == {(0, 0)}:
            yield from map(there.lettered, places.LETTERS[1:])
