"""Tanks, scoops, purifiers and drop tanks."""

from decimal import ROUND_CEILING, Decimal

from shipyard.rules.design import Design
from shipyard.rules.digits import counted, figure
from shipyard.rules.drives import energy_points
from shipyard.rules.hull import CONFIGURATIONS, Streamlining
from shipyard.rules.ledger import Entries, Line, Problem, Section, line, needs_tech, percent, total

FOUR_WEEKS = 28
KILOGRAM = Decimal("0.001")
SCOOP_PRICE = Decimal("0.001")

# Tons and kCr for each 1,000 tons of fuel, by tech level.
PURIFIERS = {
    8: (50, 200),
    9: (45, 190),
    10: (40, 180),
    11: (35, 170),
    12: (30, 160),
    13: (25, 150),
    14: (20, 140),
    15: (15, 150),
}
SMALLEST_PURIFIER = Decimal("0.2")


def jump_fuel(tons: int, parsecs: int) -> Decimal:
    return percent(10 * parsecs, tons)


def _jump_tanks(design: Design) -> Decimal:
    if design.fuel.parsecs is None:
        return max(Decimal(0), jump_fuel(design.tons, design.jump) - design.fuel.drop_tanks)
    return jump_fuel(design.tons, design.fuel.parsecs)


def _plant_tanks(design: Design) -> Decimal:
    """A ton for each energy point lasts four weeks. Odd days are rounded up to the kilogram."""
    tons = energy_points(design.tons, design.power_plant) * design.fuel.days / FOUR_WEEKS
    tons = tons.quantize(KILOGRAM, ROUND_CEILING)
    return max(tons, 1 - design.fuel.extra) if design.small_craft and design.power_plant else tons


def tankage(design: Design) -> Decimal:
    """Inside the hull."""
    return total((_jump_tanks(design), _plant_tanks(design), design.fuel.extra))


def drop_tank_price(tons: Decimal) -> Decimal:
    return Decimal("0.01") + tons / 1_000 if tons else Decimal(0)


def _purifier(design: Design) -> Line:
    tons, kcr = PURIFIERS[min(max(design.tech_level, 8), 15)]
    scale = max(SMALLEST_PURIFIER, tankage(design) / (10_000 if design.options.small_purifiers else 1_000))
    return line(Section.FUEL, "Fuel purifier", tons * scale, kcr * scale / 1_000)


def entries(design: Design) -> Entries:
    fuel = design.fuel
    if tons := _jump_tanks(design):
        yield line(Section.FUEL, "Jump fuel", tons)
    if tons := _plant_tanks(design):
        yield line(Section.FUEL, f"Plant fuel for {counted(fuel.days, 'day')}", tons)
    if fuel.extra:
        yield line(Section.FUEL, "Extra fuel", fuel.extra)
    if fuel.scoops:
        yield line(Section.FUEL, "Fuel scoops", 0, 0 if design.small_craft else SCOOP_PRICE * design.tons)
        if (shape := CONFIGURATIONS[design.configuration]).streamlining is Streamlining.NONE:
            yield Problem("fuel.scoops", f"A {shape.name.lower()} cannot skim, so it takes no scoops.")
    if fuel.purifier:
        yield _purifier(design)
        yield from needs_tech(design, "fuel.purifier", "A purifier", min(PURIFIERS))
    if not design.small_craft:
        plant = energy_points(design.tons, design.power_plant)
        if (short := plant - tankage(design)) > 0:
            yield Problem("fuel.days", f"The plant needs fuel for four weeks: {figure(short)} tons more.")
        elif (short := plant + jump_fuel(design.tons, design.jump) - tankage(design) - fuel.drop_tanks) > 0:
            field = "fuel.days" if fuel.days < FOUR_WEEKS else "fuel.parsecs"
            yield Problem(field, f"One full jump and four weeks of power need {figure(short)} tons more fuel.")
