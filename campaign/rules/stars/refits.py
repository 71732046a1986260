"""Changing a ship to another design of the same hull."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from campaign.rules.stars import damage_bills, ports, yards
from campaign.rules.stars.orders import Refit
from campaign.rules.stars.ships import Class, Job, Starship, Work, class_of, credits
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Hindrance
from shipyard.rules.design import Design
from shipyard.rules.drives import DRIVES, drive_tons
from shipyard.rules.ledger import Section, whole
from shipyard.rules.weapons import SPINAL_WEAPONS

MINOR_PERCENT, MAJOR_PERCENT = 110, 150
MINOR_SHARE, MAJOR_SHARE = 10, 4
"""The time to build is divided by these."""
TRADE_IN_PERCENT = 25

_HOW_MANY = re.compile(r"^[\d,]+ × |, [\d,.]+$")


def _bays(design: Design) -> Counter[int]:
    return Counter(run.tons for run in design.bays for _ in range(run.count))


def _spinal_tons(design: Design) -> int:
    return SPINAL_WEAPONS[design.spinal.weapon][design.spinal.code].tons if design.spinal else 0


def obstacles(old: Design, new: Design) -> Iterator[str]:
    if (old.tons, old.configuration, old.armor) != (new.tons, new.configuration, new.armor):
        yield "A refit cannot change the hull's size, shape or armour."
    if _bays(old) != _bays(new):
        yield "A refit cannot change the number or size of bays."
    if any(drive_tons(new, part) > drive_tons(old, part) for part in DRIVES):
        yield "A refit cannot make a drive or the power plant larger."
    if _spinal_tons(new) > _spinal_tons(old):
        yield "A refit cannot make the spinal mount larger."


def is_worth_offering(old: Design, new: Design) -> bool:
    """A change of fire control alone is a retrofit."""
    rest = replace(new, fire_control=old.fire_control, options=old.options)
    return old.tons == new.tons and rest != old and not any(obstacles(old, new))


def _parts(kind: Class) -> dict[tuple[Section, str], Decimal]:
    parts: dict[tuple[Section, str], Decimal] = {}
    for line in kind.sheet.lines:
        key = line.section, _HOW_MANY.sub("", line.name)
        parts[key] = parts.get(key, Decimal(0)) + line.price
    return parts


def terms(old: Class, new: Class, weeks_to_build: int) -> tuple[int, int]:
    """The price and the weeks. A turret or computer that comes out is traded in."""
    before, after = _parts(old), _parts(new)
    price, major = Decimal(0), False
    for section, name in before | after:
        change = after.get((section, name), 0) - before.get((section, name), 0)
        if change > 0:
            major |= section is Section.DRIVES
            price += change * (MAJOR_PERCENT if section is Section.DRIVES else MINOR_PERCENT)
        elif "turret" in name or "computer" in name:
            price += change * TRADE_IN_PERCENT
    return max(0, credits(price / 100)), whole(weeks_to_build, MAJOR_SHARE if major else MINOR_SHARE)


def why_illegal(kind: Class) -> str | None:
    """A ship that was printed with its figures is built as printed."""
    if kind.sheet.problems and not kind.design.printed:
        return f"The {kind.design.name} class breaks the design rules. {kind.sheet.problems[0].text}"
    return None


def is_changing(ship: Starship) -> bool:
    return any(work.design for work in ship.works)


def refit(week: Week, fleet: StarFleet, task: Refit) -> None:
    designs = week.forces[fleet.side].designs
    if task.design not in designs:
        raise Hindrance(f"You have no design called {task.design}.")
    new, world = class_of(designs[task.design]), ports.port(week, fleet.side, fleet.at, ports.YARDS)
    if reason := why_illegal(new) or yards.why_too_much(world, new):
        raise Hindrance(reason)
    bookings, refusal = [], None
    for old, ship in week.chosen(fleet, task.ships):
        if ship.design == task.design or any(work.design == task.design for work in ship.works):
            continue
        reason = next(obstacles(old.design, new.design), None)
        if old.profile.jump != new.profile.jump and world.starport != "A":
            reason = reason or "Only a class A starport changes a jump drive."
        if is_changing(ship) or any(damage_bills.bills(old, ship.condition)):
            reason = reason or "Its repairs and other changes must be finished first."
        if reason:
            refusal = f"{ship.name} cannot be refitted. {reason}"
        else:
            price, weeks = terms(old, new, week.weeks_to_build(old))
            bookings.append(yards.Booking(ship.name, Work(job=Job.REFIT, weeks=weeks, design=task.design), price))
    if refusal and (task.ships or not bookings):
        raise Hindrance(refusal)
    yards.book(week, fleet, bookings)
