"""The bridge and the computer."""

from bisect import bisect_right
from decimal import Decimal

from shipyard.rules.computers import COMPUTERS, LEAST_MODEL_FROM, Computer
from shipyard.rules.design import Design
from shipyard.rules.drives import longest_jump
from shipyard.rules.ledger import Advice, Entries, Line, Problem, Section, line, needs_tech, percent

BRIDGE_COUCHES = 2
"""These come with a small craft's bridge."""


def bridge(design: Design) -> Line:
    if design.small_craft:
        tons = max(Decimal(4), percent(20, design.tons))
        return line(Section.CONTROLS, "Bridge", tons, tons * Decimal("0.025"))
    return line(Section.CONTROLS, "Bridge", max(Decimal(20), percent(2, design.tons)), design.tons * Decimal("0.005"))


def computer(model: Computer) -> Line:
    row = COMPUTERS[model]
    return line(Section.CONTROLS, f"{model.label} computer", row.tons, row.price, row.energy)


def combat_model(design: Design, fitted: Computer) -> int:
    return max(0, fitted.model - (design.small_craft and not design.bridge))


def _small_craft_remarks(design: Design) -> Entries:
    if design.computer is Computer.NONE:
        if not design.bridge:
            yield Problem("bridge", "A small craft needs a bridge or a computer.")
        if any(run.weapons for run in design.turrets):
            yield Problem("computer", "An armed craft needs a computer.")
    elif not design.bridge:
        model = combat_model(design, design.computer)
        yield Advice("bridge", f"With no bridge the computer counts as Model/{model} in combat.")
    if design.computer.bis or design.computer.fibre_optic:
        yield Problem("computer", "Small craft take no bis or fib models.")


def _ship_remarks(design: Design) -> Entries:
    if not design.bridge:
        yield Problem("bridge", "A ship of 100 tons or more needs a bridge.")
    if design.computer.model < (least := bisect_right(LEAST_MODEL_FROM, design.tons)):
        yield Problem("computer", f"A hull of {design.tons:,} tons needs Model/{least} or better.")
    if design.computer.most_jump < (jump := longest_jump(design)):
        yield Problem("computer", f"Jump-{jump} needs Model/{jump} or better.")


def entries(design: Design) -> Entries:
    if design.bridge:
        yield bridge(design)
    if design.computer is not Computer.NONE:
        yield computer(design.computer)
        yield from needs_tech(design, "computer", design.computer.label, COMPUTERS[design.computer].tech_level)
    yield from _small_craft_remarks(design) if design.small_craft else _ship_remarks(design)
