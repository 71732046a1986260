"""Laying down new ships."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.forces import MOST_SHIPS, Fleet, unused
from campaign.rules.stars import ports, stowage, yards
from campaign.rules.stars.orders import Build
from campaign.rules.stars.refits import why_illegal
from campaign.rules.stars.shapes import BuildQuote
from campaign.rules.stars.ships import YEAR, Class, Job, Starship, Work, class_of, credits
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import WorkBegun
from campaign.rules.turn import Hindrance
from shipyard.rules.crew import Crew
from shipyard.rules.ledger import whole
from tabletop.rules.hexes import Hex

# The extra work in a week, as percentages.
SISTER_SHIP, DOUBLE_YARD, CEILING = 40, 40, 100


class Contract(Struct, frozen=True):
    price: int
    weekly: int
    weeks: int


def contract(kind: Class, order: Build, *, first: bool) -> Contract:
    """The first of a class pays the architect, and waits for the plans."""
    bill = kind.sheet.bill
    price = credits(bill.first_ship if first else bill.later_ship)
    pace = 100 + min(CEILING, SISTER_SHIP * (not first) + DOUBLE_YARD * order.double_yard + order.extra_percent)
    weeks = whole(100 * bill.weeks, pace) + (bill.plans_weeks if first else 0)
    return Contract(price, whole(price * (100 + order.extra_percent), 100 * bill.weeks), weeks)


def contracts(week: Week, side: str, order: Build, room: int | None = None) -> list[Contract]:
    """One for each hull, or else a `Hindrance`. `room` is the yard's free tons, if they are known already."""
    force = week.forces[side]
    if order.design not in force.designs:
        raise Hindrance(f"You have no design called {order.design}.")
    if week.holder(order.at) != side and all(fleet.at != order.at for fleet in force.fleets.values()):
        raise Hindrance("You can build only at a world that you hold, or where you have ships.")
    kind, world = class_of(force.designs[order.design]), ports.port(week, side, order.at, ports.YARDS)
    if world.starport not in kind.sheet.bill.starports:
        raise Hindrance("Only a class A starport builds a ship with a jump drive.")
    if reason := why_illegal(kind) or yards.why_too_much(world, kind):
        raise Hindrance(reason)
    room = yards.free_tons(week, side, order.at) if room is None else room
    if (tons := order.count * kind.design.tons * (1 + order.double_yard)) > room:
        raise Hindrance(f"It needs {tons:,} tons of yard, and {max(0, room):,} are free.")
    if len(force.ships) + order.count > MOST_SHIPS:
        raise Hindrance(f"A side has {MOST_SHIPS:,} ships at most.")
    first = all(ship.design != order.design for ship in force.ships.values())
    terms = [contract(kind, order, first=first and not nth) for nth in range(order.count)]
    try:
        week.afford(side, sum(each.weekly for each in terms))
    except Hindrance as hindrance:
        raise Hindrance(f"The first week's payment is too much. {hindrance}") from None
    return terms


def quote(week: Week, side: str, order: Build, room: int | None = None) -> BuildQuote:
    try:
        terms = contracts(week, side, order, room)
    except Hindrance as hindrance:
        return BuildQuote(order=order, why_not=str(hindrance))
    price, weekly = sum(each.price for each in terms), sum(each.weekly for each in terms)
    return BuildQuote(order=order, price=price, weekly=weekly, weeks=max(each.weeks for each in terms))


def berth(week: Week, side: str, at: Hex, title: str) -> StarFleet:
    """The idle fleet of that title in the hex, or a new one with no ships yet."""
    fleets = week.forces[side].fleets
    here = (f for f in fleets.values() if f.name.startswith(title[:60]) and f.at == at and not (f.tasks or f.bound_for))
    return next(here, None) or Fleet(side=side, name=unused(title, fleets), at=at, ships=())


def fitted_out(week: Week, side: str, name: str, design: str, crew: Crew) -> Starship:
    """With all its stores, and its drop tanks full."""
    ship = Starship(name=name, design=design, crew=crew, overhaul_due=week.now + YEAR)
    return replace(ship, tanks=week.kind(side, ship).drop_tanks or None)


def launch(week: Week, fleet: StarFleet, ship: Starship, reason: str) -> str:
    """Put a new ship on the books, under a name that is free. It has no secret of any that had the name before."""
    ship = replace(ship, name=unused(ship.name, week.forces[fleet.side].ships))
    week.hide(fleet.side, ship.name, flawed=False, voyage=None, job=None)
    return week.put(fleet, ship, reason).name


def lay_down(week: Week, side: str, order: Build) -> None:
    terms, names = contracts(week, side, order), []
    kind = class_of(week.forces[side].designs[order.design])
    fleet = berth(week, side, order.at, f"Yard at {week.label(order.at)}")
    hull = stowage.emptied(kind, Starship(name=order.name or kind.design.name, design=order.design, active=False))
    for each in terms:
        work = Work(
            job=Job.BUILDING, weeks=each.weeks, owed=each.price, weekly=each.weekly, berths=1 + order.double_yard
        )
        names.append(launch(week, fleet, replace(hull, works=(work,)), Job.BUILDING))
    price, weeks = sum(each.price for each in terms), max(each.weeks for each in terms)
    week.tell(side, order.at, WorkBegun(tuple(names), Job.BUILDING, price, weeks))
