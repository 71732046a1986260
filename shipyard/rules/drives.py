"""Jump drives, maneuver drives and power plants, with the energy and agility that they give."""

from bisect import bisect_right
from decimal import Decimal

from shipyard.rules.design import Design, Fitting, Part
from shipyard.rules.ledger import Advice, Amount, Entries, Line, Problem, Section, line, needs_tech, percent

# For numbers 1 to 6.
MANEUVER_PERCENT = (2, 5, 8, 11, 14, 17)
MANEUVER_PRICE = tuple(map(Decimal, ("1.5", "0.7", "0.5", "0.5", "0.5", "0.5")))
MANEUVER_TECH = (7, 7, 8, 8, 8, 9)
JUMP_PERCENT = (2, 3, 4, 5, 6, 7)
JUMP_TECH = (9, 11, 12, 13, 14, 15)

JUMP_PRICE = 4
PLANT_PRICE = 3
SMALLEST = Decimal(1)

DRIVES = (Part.JUMP, Part.MANEUVER, Part.POWER_PLANT)


def plant_percent(tech_level: int) -> int:
    """Of the hull, for each number."""
    return 4 - bisect_right((9, 13, 15), tech_level)


def drive(design: Design, part: Part, number: int) -> Line:
    price: Amount
    match part:
        case Part.JUMP:
            name, share, price = f"Jump-{number} drive", JUMP_PERCENT[number - 1], JUMP_PRICE
        case Part.MANEUVER:
            name, share, price = f"Maneuver-{number} drive", MANEUVER_PERCENT[number - 1], MANEUVER_PRICE[number - 1]
        case _:
            name, share, price = f"Power plant-{number}", plant_percent(design.tech_level) * number, PLANT_PRICE
    tons = max(SMALLEST, percent(share, design.tons))
    return line(Section.DRIVES, name, tons, tons * price)


def drive_tech(part: Part, number: int) -> int:
    if part is Part.POWER_PLANT:
        return 0
    return (JUMP_TECH if part is Part.JUMP else MANEUVER_TECH)[number - 1]


def _high_guard_tons(design: Design, part: Part) -> Decimal:
    number = getattr(design, part)
    return drive(design, part, number).tons if number else Decimal(0)


def _stand_ins(design: Design, part: Part) -> list[Fitting]:
    return [fitting for fitting in design.fittings if fitting.replaces == part]


def drive_tons(design: Design, part: Part) -> Decimal:
    if fittings := _stand_ins(design, part):
        return sum((fitting.count * fitting.tons for fitting in fittings), Decimal(0))
    return _high_guard_tons(design, part)


def numbers_at(design: Design, tons: Decimal) -> tuple[int, int, int]:
    """What the jump drive, maneuver drive and plant are worth when they have to move so many tons."""
    jump, maneuver, plant = (_high_guard_tons(design, part) * 100 for part in DRIVES)
    return (
        min(design.jump, sum(share * tons <= jump for share in JUMP_PERCENT)),
        min(design.maneuver, sum(share * tons <= maneuver for share in MANEUVER_PERCENT)),
        min(design.power_plant, int(plant // (plant_percent(design.tech_level) * tons))),
    )


def jump_limit(design: Design) -> int:
    """Ruling: a drive may pass the tech level to carry drop tanks, and then jumps only as far as that allows."""
    allowed = bisect_right(JUMP_TECH, design.tech_level)
    if 0 < allowed < design.jump and numbers_at(design, design.tons + design.fuel.drop_tanks)[0] <= allowed:
        return allowed
    return len(JUMP_TECH)


def longest_jump(design: Design) -> int:
    return min(design.jump, jump_limit(design))


def energy_points(tons: int, power_plant: int) -> Decimal:
    return percent(power_plant, tons)


def spare_agility(spare_energy: Decimal, tons: Amount) -> int:
    """Before the maneuver drive caps it."""
    return max(0, int(spare_energy * 100 // tons))


def entries(design: Design) -> Entries:
    for part in DRIVES:
        if (number := getattr(design, part)) and not _stand_ins(design, part):
            yield (fitted := drive(design, part, number))
            used = longest_jump(design) if part is Part.JUMP else number
            yield from needs_tech(design, part, f"A {fitted.name.lower()}", drive_tech(part, used))
    if (longest := longest_jump(design)) < design.jump:
        text = f"The drive is sized for the drop tanks. Even without them, TL{design.tech_level} allows jump-{longest}."
        yield Advice("jump", text)
    if design.jump and design.small_craft:
        yield Problem("jump", f"A jump drive needs a hull of 100 tons, {100 - design.tons} more than this.")
    if design.power_plant < (least := max(design.jump, design.maneuver)):
        yield Problem("power_plant", f"The plant must match the larger drive: {least}, not {design.power_plant}.")
    if not design.maneuver:
        yield Advice("maneuver", "With no maneuver drive the ship can only drift.")
