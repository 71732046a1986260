"""From a file's bytes to ships, and what an import reports of each. It needs no Django."""

from decimal import Decimal

from msgspec import Struct

from shipyard.rules.exchange.formats import Disagreement, disagreements, read_ships
from shipyard.rules.exchange.own_files import OPENING
from shipyard.rules.exchange.reading import Imported, Reading, Unreadable
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon
from shipyard.text_files import text_of
from tabletop.reading import NO_NULLS, holds_null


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


def read_file(data: bytes) -> Reading:
    text = text_of(data)
    if OPENING.match(text) and holds_null(text.encode(errors="replace")):
        raise Unreadable(None, NO_NULLS)
    return read_ships(text)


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
