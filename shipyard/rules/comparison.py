"""Two designs, figure by figure."""

from msgspec import Struct

from shipyard.rules.design import Batteries, Design
from shipyard.rules.digits import counted, digit, figure
from shipyard.rules.hull import CONFIGURATIONS
from shipyard.rules.ledger import Amount, Section, total
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon

NOTHING = "—"


class Difference(Struct, frozen=True):
    name: str
    first: str
    second: str
    change: str
    """From the first to the second, where both are numbers and they differ."""


def batteries_in_words(column: Batteries) -> str:
    words = f"{counted(column.count, 'battery', 'batteries')} of factor {digit(column.factor)}"
    return words if column.bearing in (None, column.count) else f"{words}, {column.bearing:,} bearing"


def _facts(design: Design) -> dict[str, Amount | str]:
    sheet = sheet_of(design)
    ship, ordnance = sheet.figures, sheet.ordnance
    facts: dict[str, Amount | str] = {
        "Tech level": design.tech_level,
        "Tons": design.tons,
        "Hull": CONFIGURATIONS[ship.configuration].name,
        "Price, MCr": ship.price,
        "Weeks to build": sheet.bill.weeks,
        "Jump": ship.jump,
        "Maneuver": ship.maneuver,
        "Agility": ship.agility,
        "Power plant": ship.power_plant,
        "Energy points": ship.energy,
        "Computer": ship.computer.label,
        "Armour": ship.armor,
        "Meson screen": ship.meson_screen,
        "Nuclear damper": ship.nuclear_damper,
        "Black globe": ship.black_globe,
    }
    for weapon in Weapon:
        columns = [batteries_in_words(column) for column in ship.batteries if column.weapon is weapon]
        facts[weapon.plural.capitalize()] = "; ".join(columns)
    facts |= {
        "Missiles aboard": ordnance.turret_missiles.total + ordnance.bay_missiles.total,
        "Sand canisters": ordnance.sand.total,
        "Craft and vehicles": sum(craft.count for craft in design.craft),
        "Crew": ship.crew,
        "Troops": ship.troops,
        "Passengers": ship.passengers,
        "Fuel, tons": ship.fuel,
        "Cargo, tons": ship.cargo,
    }
    for section in (Section.DRIVES, Section.WEAPONS, Section.QUARTERS):
        facts[f"{section.capitalize()}, tons"] = total(line.tons for line in sheet.lines if line.section is section)
    return facts | {"Broken rules": len(sheet.problems)}


def _difference(name: str, first: Amount | str, second: Amount | str) -> Difference:
    if isinstance(first, str) or isinstance(second, str):
        return Difference(name, str(first) or NOTHING, str(second) or NOTHING, "")
    change = "" if first == second else f"+{figure(second - first)}".replace("+-", "−")
    return Difference(name, figure(first), figure(second), change)


def compare(first: Design, second: Design) -> list[Difference]:
    """Every figure that either ship has."""
    ours, theirs = _facts(first), _facts(second)
    return [_difference(name, ours[name], theirs[name]) for name in ours if ours[name] or theirs[name]]
