"""Sums that an architect would otherwise do by trial and error."""

from decimal import ROUND_FLOOR

from msgspec.structs import replace

from shipyard.rules.design import ZERO, Design
from shipyard.rules.digits import figure, tidy
from shipyard.rules.hull import most_armor
from shipyard.rules.ledger import Section, total, whole
from shipyard.rules.record import CREDIT
from shipyard.rules.sheet import sheet_of

MOST_PLANT = 99


class NoShortCut(ValueError):
    """The message says why it cannot be done."""


def plant_for_agility(design: Design, agility: int) -> Design:
    """With the smallest plant that runs the drives, powers everything and leaves this agility."""
    if agility > design.maneuver:
        raise NoShortCut(f"Agility cannot pass the maneuver number, which is {design.maneuver}.")
    plant = max(design.jump, design.maneuver, whole(sheet_of(design).energy.used * 100, design.tons) + agility)
    if plant > MOST_PLANT:
        raise NoShortCut(f"That would take a power plant-{plant}, and the limit is {MOST_PLANT}.")
    return replace(design, power_plant=plant)


def _check_room(design: Design) -> None:
    if (left := sheet_of(design).tons.left) < 0:
        raise NoShortCut(f"There is nothing left to fill: the design is {figure(-left)} tons too big.")


def fill_with_cargo(design: Design) -> Design:
    _check_room(emptied := replace(design, cargo=ZERO))
    sheet = sheet_of(emptied)
    hold = total((sheet.tons.left, *(line.tons for line in sheet.lines if line.section is Section.CARGO)))
    return replace(design, cargo=tidy(hold.quantize(CREDIT, ROUND_FLOOR)))


def fill_with_armor(design: Design) -> Design:
    """With the most armour that fits beside the cargo set aside."""
    if not most_armor(design):
        raise NoShortCut("A dispersed structure cannot be armoured.")
    _check_room(replace(design, armor=0))
    tries = (replace(design, armor=armor) for armor in range(most_armor(design), -1, -1))
    return next(armored for armored in tries if sheet_of(armored).tons.left >= 0)


FILLS = {"cargo": fill_with_cargo, "armor": fill_with_armor}
