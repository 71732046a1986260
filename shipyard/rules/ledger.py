"""What each part of a design adds to its sheet: lines of tons and money, and remarks."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from shipyard.rules.design import Design
from shipyard.rules.digits import tidy

Amount = Decimal | int


class Section(StrEnum):
    HULL = "hull"
    DRIVES = "drives"
    FUEL = "fuel"
    CONTROLS = "controls"
    WEAPONS = "weapons"
    SCREENS = "screens"
    CRAFT = "craft"
    QUARTERS = "quarters"
    FITTINGS = "fittings"
    CARGO = "cargo"


class Line(Struct, frozen=True):
    section: Section
    name: str
    tons: Decimal
    price: Decimal
    energy: Decimal
    hardpoints: int


def line(
    section: Section, name: str, tons: Amount = 0, price: Amount = 0, energy: Amount = 0, hardpoints: int = 0
) -> Line:
    return Line(section, name, tidy(tons), tidy(price), tidy(energy), hardpoints)


class Remark(Struct, frozen=True):
    field: str
    """The choice that it is about, as a path into the design, such as `turrets.0`."""
    text: str


class Problem(Remark, frozen=True):
    """A broken rule."""


class Advice(Remark, frozen=True):
    """Legal, but worth a second thought."""


Entries = Iterator[Line | Problem | Advice]


def percent(share: Amount, of: Amount) -> Decimal:
    return tidy(Decimal(share) * of / 100)


def total(amounts: Iterable[Amount]) -> Decimal:
    return tidy(sum(amounts))


def whole(amount: Amount, each: Amount) -> int:
    """How many it takes at so much each, counting a part as one."""
    full, part = divmod(amount, each)
    return int(full) + bool(part)


def needs_tech(design: Design, field: str, thing: str, tech_level: int) -> Iterator[Problem]:
    if design.tech_level < tech_level:
        yield Problem(field, f"{thing} needs TL{tech_level}, and the ship is TL{design.tech_level}.")
