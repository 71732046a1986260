"""Staterooms, cabins, couches and low berths."""

from decimal import Decimal

from shipyard.rules.complement import Complement, passengers
from shipyard.rules.controls import BRIDGE_COUCHES
from shipyard.rules.design import Design, Service
from shipyard.rules.digits import figure
from shipyard.rules.ledger import Amount, Entries, Problem, Section, line, needs_tech, whole

LOW_BERTH_TECH = 9

# Tons and MCr.
FURNISHINGS = {
    "Staterooms": (Decimal(4), Decimal("0.5")),
    "Cabins": (Decimal(2), Decimal("0.05")),
    "Couches": (Decimal("0.5"), Decimal("0.025")),
    "Low berths": (Decimal("0.5"), Decimal("0.05")),
    "Emergency low berths": (Decimal(1), Decimal("0.1")),
}


def _staterooms_needed(design: Design, complement: Complement) -> Decimal:
    if design.small_craft:
        return Decimal(0)
    aboard = complement.crew + complement.troops
    sharing = design.service is not Service.CIVILIAN or design.quarters.double_occupancy
    return passengers(design) + aboard - Decimal(aboard - complement.heads if sharing else 0) / 2


def _couches_needed(design: Design, complement: Complement) -> int:
    aboard = complement.crew + complement.troops + passengers(design)
    return max(0, aboard - BRIDGE_COUCHES * design.bridge) if design.small_craft else 0


def _low_berths_needed(design: Design, complement: Complement) -> int:
    return design.quarters.low_passengers + design.quarters.frozen_watches * whole(complement.crew, 2)


def low_berths(design: Design, complement: Complement) -> int:
    chosen = design.quarters.low_berths
    return _low_berths_needed(design, complement) if chosen is None else chosen


def entries(design: Design, complement: Complement) -> Entries:
    quarters = design.quarters
    needs: dict[str, tuple[Amount | None, Amount]] = {
        "Staterooms": (quarters.staterooms, _staterooms_needed(design, complement)),
        "Cabins": (quarters.cabins, 0),
        "Couches": (quarters.couches, _couches_needed(design, complement)),
        "Low berths": (quarters.low_berths, _low_berths_needed(design, complement)),
        "Emergency low berths": (quarters.emergency_low_berths, 0),
    }
    for name, (chosen, needed) in needs.items():
        field, count = f"quarters.{name.lower().replace(' ', '_')}", needed if chosen is None else chosen
        if count:
            tons, price = FURNISHINGS[name]
            yield line(Section.QUARTERS, f"{name}, {figure(count)}", tons * count, price * count)
            if field.endswith("low_berths"):
                yield from needs_tech(design, field, "A low berth", LOW_BERTH_TECH)
        if count < needed:
            yield Problem(field, f"Those aboard need {figure(needed)}, which is {figure(needed - count)} more.")
