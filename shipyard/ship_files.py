"""From a file's bytes to ships, and what an import reports of each. It needs no Django."""

import logging
from decimal import Decimal

from bs4.dammit import UnicodeDammit
from msgspec import Struct

from shipyard.rules.exchange.formats import Disagreement, disagreements, read_ships
from shipyard.rules.exchange.reading import Imported, Reading, Unreadable
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon

MOST_BYTES = 2_000_000
TOO_LARGE = f"The text is over the limit of {MOST_BYTES // 10**6} MB."

_UNMARKED = ("utf-8", "windows-1252")
_MARKED = ("utf-16le", "utf-16be", "utf-32le", "utf-32be")
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of the files that `text_of` refuses.


class BatteryReport(Struct, frozen=True):
    weapon: Weapon
    factor: int
    count: int
    bearing: int | None


class ShipReport(Struct, frozen=True, kw_only=True):
    name: str
    usp: str
    tons: int
    tech_level: int
    jump: int
    maneuver: int
    power_plant: int
    armor: int
    agility: int
    cost_mcr: float
    crew: int
    fuel: float
    cargo: float
    energy: float
    batteries: list[BatteryReport]
    count: int
    """How many of the class the text lists."""
    problems: list[str]
    """The design rules that it breaks, by our sums."""
    assumed: tuple[str, ...]
    differences: list[Disagreement]


def text_of(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Unreadable(None, TOO_LARGE)
    if data.startswith(_DOCUMENTS):
        raise Unreadable(1, "This is a formatted document. Save it as plain text, or paste the ships from it.")
    # The byte order mark decides, or else the first encoding that fits. What the library has to guess at is refused.
    read = UnicodeDammit(data, user_encodings=_UNMARKED)
    text, encoding = read.unicode_markup or "", read.original_encoding
    if text and (encoding not in _UNMARKED + _MARKED or read.contains_replacement_characters or "\0" in text):
        raise Unreadable(1, "This is not a text file that can be read. Save it as UTF-8, or paste the ships from it.")
    return text


def read_file(data: bytes) -> Reading:
    return read_ships(text_of(data))


def _number(amount: Decimal) -> float:
    return int(amount) if amount % 1 == 0 else float(amount)


def report(imported: Imported) -> ShipReport:
    design, sheet = imported.design, sheet_of(imported.design)
    ship = sheet.figures
    return ShipReport(
        name=design.name,
        usp=sheet.usp,
        tons=design.tons,
        tech_level=design.tech_level,
        jump=ship.jump,
        maneuver=ship.maneuver,
        power_plant=ship.power_plant,
        armor=ship.armor,
        agility=ship.agility,
        cost_mcr=_number(ship.price),
        crew=ship.crew,
        fuel=_number(ship.fuel),
        cargo=_number(ship.cargo),
        energy=_number(ship.energy),
        batteries=[BatteryReport(each.weapon, each.factor, each.count, each.bearing) for each in ship.batteries],
        count=imported.count,
        problems=[problem.text for problem in sheet.problems],
        assumed=imported.assumed,
        differences=disagreements(design),
    )
