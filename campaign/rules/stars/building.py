"""Laying down new ships."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.forces import MOST_SHIPS, Fleet, unused
from campaign.rules.stars import ports, stowage, yards
from campaign.rules.stars.accounts import MORTGAGE_SHARE
from campaign.rules.stars.orders import Build, Payment
from campaign.rules.stars.refits import why_illegal
from campaign.rules.stars.setup import Upkeep
from campaign.rules.stars.shapes import BuildQuote
from campaign.rules.stars.ships import YEAR, Class, Job, Starship, Work, class_of, credits
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import WorkBegun
from campaign.rules.turn import Hindrance
from shipyard.rules.crew import Crew
from shipyard.rules.design import Service
from shipyard.rules.ledger import whole
from tabletop.rules.hexes import Hex

# The extra work in a week, as percentages.
SISTER_SHIP, DOUBLE_YARD, CEILING = 40, 40, 100
DOWN_PERCENT, MORTGAGE_MONTHS = 20, 480


class Contract(Struct, frozen=True):
    price: int
    weekly: int
    weeks: int
    monthly: int = 0


def hull_price(kind: Class, *, first: bool) -> int:
    """Without craft or drop tanks. The first of a class pays the architect."""
    bill = kind.sheet.bill
    return credits((bill.first_ship if first else bill.later_ship) - bill.craft - bill.drop_tanks)


def contract(kind: Class, order: Build, listed_weeks: int, *, first: bool) -> Contract:
    """The first of a class waits for the plans. Ruling: a bank lends on the list price, and not for the plans."""
    bill, price = kind.sheet.bill, hull_price(kind, first=first)
    pace = 100 + min(CEILING, SISTER_SHIP * (not first) + DOUBLE_YARD * order.double_yard + order.extra_percent)
    weeks = whole(100 * listed_weeks, pace) + (bill.plans_weeks if first else 0)
    if order.pay is Payment.MORTGAGE:
        down = kind.price * DOWN_PERCENT // 100 + credits(bill.architect) * first
        return Contract(down, down, weeks, kind.price // MORTGAGE_SHARE)
    return Contract(price, whole(price * (100 + order.extra_percent), 100 * listed_weeks), weeks)


def ordered_class(week: Week, side: str, order: Build) -> Class:
    """Or a `Hindrance`, however the ships are to be paid for."""
    force = week.forces[side]
    if order.design not in force.designs:
        raise Hindrance(f"You have no design called {order.design}.")
    if week.holder(order.at) != side and all(fleet.at != order.at for fleet in force.fleets.values()):
        raise Hindrance("You can build only at a world that you hold, or where you have ships.")
    if len(force.ships) + order.count > MOST_SHIPS:
        raise Hindrance(f"A side has {MOST_SHIPS:,} ships at most.")
    if reason := why_illegal(kind := class_of(force.designs[order.design])):
        raise Hindrance(reason)
    return kind


def is_first(week: Week, side: str, order: Build) -> bool:
    return all(ship.design != order.design for ship in week.forces[side].ships.values())


def _why_no_mortgage(week: Week, kind: Class, order: Build) -> str | None:
    if week.options.upkeep is not Upkeep.RUNNING_COSTS:
        return "A navy pays from its budget. Mortgages are for campaigns in which ships pay running costs."
    if kind.design.service is Service.MILITARY:
        return "No bank lends on a warship."
    return "The bank pays the yard at the usual rate, and no faster." if order.extra_percent else None


def contracts(week: Week, side: str, order: Build, room: int | None = None) -> list[Contract]:
    """One for each hull, or else a `Hindrance`. `room` is the yard's free tons, if they are known already."""
    kind, world = ordered_class(week, side, order), ports.port(week, side, order.at, ports.YARDS)
    if order.pay is Payment.MORTGAGE and (reason := _why_no_mortgage(week, kind, order)):
        raise Hindrance(reason)
    if world.starport not in kind.sheet.bill.starports:
        raise Hindrance("Only a class A starport builds a ship with a jump drive.")
    if reason := yards.why_too_much(world, kind):
        raise Hindrance(reason)
    room = yards.free_tons(week, side, order.at) if room is None else room
    if (tons := order.count * kind.design.tons * (1 + order.double_yard)) > room:
        raise Hindrance(f"It needs {tons:,} tons of yard, and {max(0, room):,} are free.")
    first, weeks = is_first(week, side, order), week.weeks_to_build(kind)
    terms = [contract(kind, order, weeks, first=first and not nth) for nth in range(order.count)]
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
    sums = {name: sum(getattr(each, name) for each in terms) for name in ("price", "weekly", "monthly")}
    return BuildQuote(order=order, why_not=None, weeks=max(each.weeks for each in terms), **sums)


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
            job=Job.BUILDING,
            weeks=each.weeks,
            owed=each.price,
            weekly=each.weekly,
            berths=1 + order.double_yard,
            mortgaged=order.pay is Payment.MORTGAGE,
        )
        names.append(launch(week, fleet, replace(hull, works=(work,)), Job.BUILDING))
    price, weeks = sum(each.price for each in terms), max(each.weeks for each in terms)
    week.tell(side, order.at, WorkBegun(tuple(names), Job.BUILDING, price, weeks))
