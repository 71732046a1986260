"""Making a civilian ship's batteries flexible at a yard."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from shipyard.rules.design import ROWS, Design, Program, Service
from shipyard.rules.flexible import (
    PROGRAMS,
    RETROFIT_PERCENT,
    programs_missing,
    turret_weapons,
    weapons_price,
    wired,
)
from shipyard.rules.ledger import percent, total
from shipyard.rules.record import Record
from shipyard.rules.weapons import Weapon

YARD_DAYS = 14
WARY_LAW_LEVEL = 10


class NoRetrofit(ValueError):
    """The message says why it cannot be done."""


class YardOrder(Record, frozen=True, kw_only=True):
    weapons: Annotated[tuple[Weapon, ...], ROWS]
    programs: Annotated[tuple[Program, ...], ROWS] = ()
    """Any wanted beyond those that the weapons need."""
    starport: Literal["A", "B", "C", "D", "E", "X"] = "A"
    law_level: Annotated[int, Meta(ge=0, le=33)] = 0
    overruled: bool = False
    """The referee lets the yard do it, whatever the port and the law."""


class Quote(Struct, frozen=True, kw_only=True):
    weapons: tuple[Weapon, ...]
    programs: tuple[Program, ...]
    work: Decimal
    software: Decimal
    price: Decimal
    days: int
    """At most. They can be shared with the annual maintenance."""
    refusal: str | None
    warning: str | None
    design: Design | None
    """The ship afterwards, unless the yard refuses."""


def still_fixed(design: Design) -> tuple[Weapon, ...]:
    return tuple(weapon for weapon in turret_weapons(design) if weapon not in wired(design))


def why_not(design: Design) -> str | None:
    """Why this ship has no use for a retrofit."""
    if not turret_weapons(design):
        return "The ship has no turret weapons. Bays and spinal mounts are always one battery each."
    if not design.options.flexible_batteries:
        return "The design's options turn flexible batteries off."
    if design.service is not Service.CIVILIAN:
        return f"A {design.service} ship has flexible batteries already, at no cost."
    if not still_fixed(design):
        return "All of the ship's turrets are flexible already."
    return None


def chosen_weapons(design: Design, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    if reason := why_not(design):
        raise NoRetrofit(reason)
    if not weapons:
        raise NoRetrofit("Choose at least one type of weapon.")
    for weapon in weapons:
        if weapon not in still_fixed(design):
            raise NoRetrofit(f"The ship has no {weapon.plural} in fixed batteries.")
    return tuple(dict.fromkeys(weapons))


def new_programs(design: Design, weapons: tuple[Weapon, ...], wanted: tuple[Program, ...]) -> tuple[Program, ...]:
    wanted += programs_missing(design, weapons)
    return tuple(p for p in PROGRAMS if p in wanted and p not in design.fire_control.software)


def retrofitted(design: Design, weapons: tuple[Weapon, ...], programs: tuple[Program, ...]) -> Design:
    control = design.fire_control
    return replace(
        design,
        fire_control=replace(
            control,
            retrofitted=tuple(dict.fromkeys(control.retrofitted + weapons)),
            software=tuple(dict.fromkeys(control.software + programs)),
        ),
    )


def quote(design: Design, order: YardOrder) -> Quote:
    weapons = chosen_weapons(design, order.weapons)
    programs = new_programs(design, weapons, order.programs)
    work = percent(RETROFIT_PERCENT, weapons_price(design, weapons))
    software = total(PROGRAMS[program].price for program in programs)
    refusal = warning = None
    if not order.overruled:
        if order.starport not in ("A", "B"):
            refusal = f"A class {order.starport} starport cannot do the work. It takes class A or B."
        elif order.law_level >= WARY_LAW_LEVEL:
            warning = "At law level A or more the yard may refuse. The referee decides."
    return Quote(
        weapons=weapons,
        programs=programs,
        work=work,
        software=software,
        price=total((work, software)),
        days=YARD_DAYS,
        refusal=refusal,
        warning=warning,
        design=None if refusal else retrofitted(design, weapons, programs),
    )
