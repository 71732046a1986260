"""Figures as a sheet shows them."""

from decimal import Decimal
from typing import Any

from django import template

from shipyard.rules import comparison, digits
from shipyard.rules.design import Program
from shipyard.rules.figures import usp_groups
from shipyard.rules.flexible import PROGRAMS
from shipyard.rules.hull import CONFIGURATIONS
from shipyard.rules.ledger import Section, total
from shipyard.rules.sheet import Sheet, sheet_of
from shipyard.rules.vessels.terms import spoken

_LABELS = {"hull": "Armour", "controls": "Bridge, computer", "free": "Left over"}

register = template.Library()

register.filter("figure", digits.figure)
register.filter("chance", digits.chance)
register.filter("in_words", comparison.batteries_in_words)
register.filter("sheet", sheet_of)
register.filter("spoken", spoken)
register.filter("usp_groups", usp_groups)


@register.filter
def brief(amount: Decimal) -> str:
    """To fit a tight corner."""
    return digits.figure(round(amount, 2 if abs(amount) < 1_000 else 0))


@register.filter
def program_names(programs: tuple[Program, ...]) -> str:
    return ", ".join(PROGRAMS[program].name for program in programs)


@register.inclusion_tag("shipyard/tonnage.html")
def tonnage(sheet: Sheet) -> dict[str, Any]:
    """A bar of where the tons go. An overfull design runs past a mark at the hull's size."""
    shares = {section.value: total(line.tons for line in sheet.lines if line.section is section) for section in Section}
    shares["free"] = sheet.tons.left
    labels = _LABELS | ({"hull": "Rock, armour"} if CONFIGURATIONS[sheet.sums.configuration].rock else {})
    width = max(sheet.tons.used, sheet.tons.limit)
    parts, start = [], Decimal(0)
    for name, tons in shares.items():
        if tons > 0:
            place = {"x": f"{100 * start / width:.2f}", "width": f"{100 * tons / width:.2f}"}
            parts.append({"name": name, "label": labels.get(name, name.capitalize()), "tons": tons, **place})
            start += tons
    return {"parts": parts, "limit": f"{100 * sheet.tons.limit / width:.2f}" if sheet.tons.left < 0 else None}
