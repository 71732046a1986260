"""From files' bytes to a star map. It needs no Django."""

from pathlib import PurePath

from msgspec import Struct

from campaign.rules.sectors.reader import SectorReading, read_sector
from campaign.rules.sectors.worlds import World, Zone
from shipyard.text_files import text_of


class WorldReport(Struct, frozen=True):
    hex: str
    name: str
    uwp: str
    gas_giants: int | None
    belts: int
    people: int
    bases: str
    zone: Zone
    allegiance: str
    remarks: str
    stars: str


def read_file(data: bytes, file_name: str = "") -> SectorReading:
    """Raises Unreadable. `campaign.rules.sectors.joining.joined` makes one map of several readings."""
    return read_sector(text_of(data, "worlds"), name_from(file_name))


def name_from(file_name: str) -> str:
    """For a sector whose file does not name it."""
    stem = PurePath(file_name).stem.replace("_", " ").replace("-", " ").strip("<> ")
    return stem.title() if stem.islower() else stem or "Unnamed sector"


def report(world: World) -> WorldReport:
    return WorldReport(world.number, *(getattr(world, field) for field in WorldReport.__struct_fields__[1:]))
