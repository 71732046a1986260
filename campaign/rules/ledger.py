"""The books. Each change in what a side has is a line, so the lines add up to what it has now."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from shipyard.rules.digits import figure
from tabletop.rules.hexes import Hex

CREDITS, HULLS = "credits", "hulls"
TREASURY, DEPOT = "Treasury", "Depot"

OPENING, TRANSFER, BATTLE, PRIZE, CAPTURE, REFEREE = "opening", "transfer", "battle", "prize", "capture", "referee"
"""Reasons that any theatre has."""


class Line(Struct, frozen=True, array_like=True, gc=False):
    turn: int
    at: Hex | None
    holder: str
    """A ship's name, `TREASURY` or `DEPOT`."""
    good: str
    change: int
    reason: str
    note: str = ""


class Measure(Struct, frozen=True):
    """How to show amounts of a good, which are always whole numbers."""

    label: str
    unit: str = ""
    per_unit: int = 1
    """Fuel, for one, is counted in kilograms and shown in tons."""

    def words(self, amount: int) -> str:
        number = figure(Decimal(amount) / self.per_unit)
        return f"{number} {self.unit} of {self.label}" if self.unit else f"{number} {self.label}"


def money(credits: int) -> str:
    sign, credits = "−" * (credits < 0), abs(credits)
    return f"{sign}Cr{credits:,}" if credits < 1_000_000 else f"{sign}MCr{figure(round(Decimal(credits) / 10**6, 3))}"


def at_a_price(credits: int) -> str:
    """To end a sentence about something that may have been free."""
    return f" for {money(credits)}" if credits else ""


def balances(lines: Iterable[Line]) -> dict[str, int]:
    """By good. None is listed at zero."""
    totals: Counter[str] = Counter()
    for line in lines:
        totals[line.good] += line.change
    return {good: total for good, total in totals.items() if total}
