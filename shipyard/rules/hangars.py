"""Carried craft, their hangars and their launch tubes."""

from decimal import Decimal

from shipyard.rules.design import BayUse, Craft, Design
from shipyard.rules.digits import counted, figure, times
from shipyard.rules.hull import DISPERSED
from shipyard.rules.ledger import Advice, Entries, Problem, Section, line, percent

HANGAR_PRICE = Decimal("0.002")
TUBE_SIZE = 25
TUBE_RATE = 40


def empty_bay_tons(design: Design, use: BayUse) -> int:
    return sum(run.count * run.tons for run in design.bays if not run.weapon and run.holds is use)


def _hangar_percent(design: Design, craft: Craft) -> int:
    if craft.vehicle or design.tons <= 1_000 or design.configuration == DISPERSED:
        return 100
    return 130 if craft.tons < 100 else 110


def craft_count(design: Design) -> int:
    return sum(craft.count for craft in design.craft if not craft.vehicle)


def craft_price(design: Design) -> Decimal:
    return sum((craft.count * craft.price for craft in design.craft), Decimal(0))


def launch_rate(design: Design) -> int:
    """Craft launched or recovered in a round."""
    if design.configuration == DISPERSED:
        return craft_count(design)
    tubes = sum(tubes.count for tubes in design.launch_tubes)
    return min(craft_count(design), max(1, design.tons // 10_000) + TUBE_RATE * tubes)


def entries(design: Design) -> Entries:
    for craft in design.craft:
        name = times(craft.count, craft.name)
        if craft.in_bays:
            yield line(Section.CRAFT, f"{name}, in bays")
        else:
            tons = percent(_hangar_percent(design, craft), craft.tons * craft.count)
            yield line(Section.CRAFT, f"Berth for {name}", tons, 0 if craft.vehicle else tons * HANGAR_PRICE)
    stowed = sum(2 * craft.tons * craft.count for craft in design.craft if craft.in_bays)
    if (short := stowed - empty_bay_tons(design, BayUse.CRAFT)) > 0:
        yield Problem("craft", f"Craft in bays take twice their tons: {figure(short)} tons more of bays for craft.")
    for index, tubes in enumerate(design.launch_tubes):
        tons = TUBE_SIZE * tubes.craft_tons * tubes.count
        name = f"{counted(tubes.count, 'launch tube')} for {figure(tubes.craft_tons)}-ton craft"
        yield line(Section.CRAFT, name, tons, tons * HANGAR_PRICE)
        if not any(craft.tons <= tubes.craft_tons and not craft.vehicle for craft in design.craft):
            yield Advice(f"launch_tubes.{index}", "No craft aboard fits this tube.")
