"""Flexible batteries as a design has them: the hardware, its price, and the software that it waits for."""

from decimal import Decimal
from typing import NamedTuple

from shipyard.rules.design import Design, Program, Service
from shipyard.rules.digits import counted
from shipyard.rules.ledger import Advice, Entries, Section, line, percent
from shipyard.rules.weapons import Weapon, turret_weapon

BUILT_IN_PERCENT = 10
RETROFIT_PERCENT = 20

# House values.
STATION_TONS = Decimal("0.5")
STATION_PRICE = Decimal("0.1")


class Software(NamedTuple):
    name: str
    price: int
    computer: int
    """The Computer skill that it takes to write."""
    other_skill: str
    other_level: int
    throw: int


PROGRAMS = {
    Program.TARGET: Software("Target", 1, 2, "Navigation", 2, 10),
    Program.LAUNCH: Software("Launch", 2, 1, "Gunnery", 2, 11),
    Program.GUNNER_INTERACT: Software("Gunner Interact", 1, 2, "Gunnery", 2, 11),
    Program.ANTI_MISSILE: Software("Anti-Missile", 1, 3, "Gunnery", 3, 10),
}


def turret_weapons(design: Design) -> tuple[Weapon, ...]:
    """Each type of weapon in the ship's turrets."""
    return tuple(dict.fromkeys(weapon for run in design.turrets for weapon in run.weapons))


def weapons_price(design: Design, weapons: tuple[Weapon, ...]) -> Decimal:
    """Of all the turret weapons of these types."""
    prices = (
        run.count * turret_weapon(weapon, design.tech_level).price
        for run in design.turrets
        for weapon in run.weapons
        if weapon in weapons
    )
    return sum(prices, Decimal(0))


def programs_needed(weapons: tuple[Weapon, ...]) -> tuple[Program, ...]:
    if Weapon.MISSILE in weapons or Weapon.SAND in weapons:
        return Program.TARGET, Program.LAUNCH
    return (Program.TARGET,) if weapons else ()


def wired(design: Design) -> tuple[Weapon, ...]:
    """The weapons that have the hardware."""
    control = design.fire_control
    if not design.options.flexible_batteries:
        return ()
    everything = design.service is not Service.CIVILIAN or control.built_in
    return tuple(weapon for weapon in turret_weapons(design) if everything or weapon in control.retrofitted)


def programs_missing(design: Design, weapons: tuple[Weapon, ...]) -> tuple[Program, ...]:
    if design.service is not Service.CIVILIAN:
        return ()
    return tuple(program for program in programs_needed(weapons) if program not in design.fire_control.software)


def flexible_weapons(design: Design) -> tuple[Weapon, ...]:
    """The weapons that can be regrouped in battle."""
    return tuple(weapon for weapon in wired(design) if not programs_missing(design, (weapon,)))


def _civilian_entries(design: Design) -> Entries:
    control = design.fire_control
    if weapons := wired(design):
        how, share = ("built in", BUILT_IN_PERCENT) if control.built_in else ("retrofitted", RETROFIT_PERCENT)
        yield line(Section.WEAPONS, f"Flexible batteries, {how}", 0, percent(share, weapons_price(design, weapons)))
    for program, software in PROGRAMS.items():
        if program in control.software:
            yield line(Section.WEAPONS, f"Flexible {software.name} program", 0, software.price)
    for weapon in weapons:
        if missing := programs_missing(design, (weapon,)):
            names = " and ".join(PROGRAMS[program].name for program in missing)
            yield Advice("fire_control.software", f"The {weapon.plural} cannot regroup without a flexible {names}.")


def entries(design: Design) -> Entries:
    if design.service is Service.CIVILIAN and design.options.flexible_batteries:
        yield from _civilian_entries(design)
    if stations := design.fire_control.stations:
        name = counted(stations, "fire-control station")
        yield line(Section.WEAPONS, name, stations * STATION_TONS, stations * STATION_PRICE)
