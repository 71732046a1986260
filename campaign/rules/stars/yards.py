"""Putting ships into a yard: repairs, overhauls, laying up and bringing back."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.sectors.worlds import World
from campaign.rules.stars import damage_bills, house, ports
from campaign.rules.stars.damage_bills import Bill
from campaign.rules.stars.orders import LayUp, Overhaul, Recommission, Repair
from campaign.rules.stars.setup import Upkeep
from campaign.rules.stars.ships import YEAR, Class, Job, Starship, Work
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import JOBS, LaidUp, WorkBegun
from campaign.rules.turn import Delayed, Hindrance
from shipyard.rules.condition import System
from shipyard.rules.ledger import whole
from tabletop.rules.hexes import Hex

OVERHAUL_WEEKS = 2
OVERHAUL_SHARE = 1_000
QUARTER = 13
RECOMMISSIONING_SHARE = 10


class Booking(Struct, frozen=True):
    ship: str
    work: Work
    price: int


def free_tons(week: Week, side: str, at: Hex) -> int:
    """Each side has the use of the whole yard, so that a full one betrays nobody."""
    fleets = [fleet for fleet in week.forces[side].fleets.values() if fleet.at == at and fleet.bound_for is None]
    docked = (ship for fleet in fleets for ship in week.ships(fleet) if ship.in_yard)
    used = sum(week.kind(side, ship).design.tons * max(work.berths for work in ship.works) for ship in docked)
    return ports.yard_capacity(week.chart.worlds[at]) - used


def why_too_much(world: World, kind: Class) -> str | None:
    design = kind.design
    if design.tech_level > world.tech_level:
        return f"The {design.name} class is TL{design.tech_level}, and this world is TL{world.tech_level}."
    if world.starport in ports.YARDS and design.tons > ports.yard_capacity(world):
        return f"The {design.name} class is too large for a yard of {ports.yard_capacity(world):,} tons."
    return None


def book(week: Week, fleet: StarFleet, bookings: Sequence[Booking]) -> None:
    """All of a ship's jobs run together. Ships that find the yard full wait their turn, and so does the queue."""
    side, ships = fleet.side, week.forces[fleet.side].ships
    week.afford(side, sum(each.price for each in bookings))
    limited = week.starport(fleet.at) in ports.YARDS
    room, begun = free_tons(week, side, fleet.at) if limited else 0, dict[Job, list[Booking]]()
    for each in bookings:
        ship = ships[each.ship]
        tons = week.kind(side, ship).design.tons if limited and not ship.in_yard else 0
        if tons <= max(0, room):
            room -= tons
            week.put(fleet, replace(ship, works=(*ship.works, each.work)), each.work.job)
            week.credit(side, -each.price, each.work.job, ship.name, fleet.at)
            begun.setdefault(each.work.job, []).append(each)
    for job, group in begun.items():
        names, weeks = tuple(each.ship for each in group), max(each.work.weeks or 0 for each in group)
        week.tell(side, fleet.at, WorkBegun(names, job, sum(each.price for each in group), weeks))
    if sum(map(len, begun.values())) < len(bookings):
        raise Delayed


def _has(ship: Starship, job: Job) -> bool:
    return any(work.job is job for work in ship.works)


def _weeks(bills: Sequence[Bill]) -> int:
    critical = [bill for bill in bills if bill.critical]
    least, most = house.CRITICAL_REPAIR_WEEKS if critical else house.ORDINARY_REPAIR_WEEKS
    return min(most, least + len(critical or bills) - 1)


def _repairs(starport: str, ship: Starship, bills: Sequence[Bill]) -> Booking:
    """Away from class A, a jump drive takes twice the money and the time."""
    dear = [bill for bill in bills if bill.id == System.JUMP and starport != "A"]
    weeks = max(_weeks(bills), 2 * _weeks(dear) if dear else 0)
    work = Work(job=Job.REPAIR, weeks=weeks, mends=tuple(bill.id for bill in bills))
    return Booking(ship.name, work, sum(bill.price for bill in (*bills, *dear)))


def _overhaul(week: Week, kind: Class, ship: Starship) -> Booking:
    price = kind.price // OVERHAUL_SHARE if week.options.upkeep is Upkeep.RUNNING_COSTS else 0
    return Booking(ship.name, Work(job=Job.OVERHAUL, weeks=OVERHAUL_WEEKS), price)


def wants_overhaul(week: Week, kind: Class, ship: Starship) -> bool:
    return kind.is_starship and ship.overhaul_due - week.now <= house.OVERHAUL_NOTICE and not _has(ship, Job.OVERHAUL)


def repair(week: Week, fleet: StarFleet, task: Repair) -> None:
    """It fails only if there is work to do and none of it can be done here."""
    ships = week.chosen(fleet, task.ships)
    damaged = [
        (k, s, b) for k, s in ships if not _has(s, Job.REPAIR) and (b := list(damage_bills.bills(k, s.condition)))
    ]
    due = [(kind, ship) for kind, ship in ships if wants_overhaul(week, kind, ship)]
    if not damaged and not due:
        return
    world = ports.port(week, fleet.side, fleet.at, ports.REPAIRS if damaged else ports.YARDS)
    has_yard, bookings, refusal = world.starport in ports.YARDS, [], None
    for kind, ship, bills in damaged:
        mendable = [bill for bill in bills if has_yard or not bill.critical]
        if reason := why_too_much(world, kind) or (not mendable and "Critical damage needs a class A or B starport."):
            refusal = f"{ship.name} cannot be repaired here. {reason}"
        else:
            bookings.append(_repairs(world.starport, ship, mendable))
    fitting = [(kind, ship) for kind, ship in due if kind.design.tons <= ports.yard_capacity(world)]
    bookings += [_overhaul(week, kind, ship) for kind, ship in fitting]
    if refusal and not bookings and not any(ship.in_yard for _, ship in ships):
        raise Hindrance(refusal)
    book(week, fleet, bookings)


def overhaul(week: Week, fleet: StarFleet, task: Overhaul) -> None:
    """A ship that had one in the last quarter is passed over, so a fleet too large for the yard goes through once."""
    world = ports.port(week, fleet.side, fleet.at, ports.YARDS)
    stale = week.now + YEAR - QUARTER
    ships = [(k, s) for k, s in week.chosen(fleet, task.ships) if k.is_starship and not _has(s, Job.OVERHAUL)]
    if large := next((ship for kind, ship in ships if kind.design.tons > ports.yard_capacity(world)), None):
        raise Hindrance(f"{large.name} is too large for a yard of {ports.yard_capacity(world):,} tons.")
    book(week, fleet, [_overhaul(week, kind, ship) for kind, ship in ships if ship.overhaul_due <= stale])


def lay_up(week: Week, fleet: StarFleet, task: LayUp) -> None:
    ports.port(week, fleet.side, fleet.at, ports.REPAIRS)
    ships = [ship for _, ship in week.chosen(fleet, task.ships)]
    if busy := next((ship for ship in ships if ship.works), None):
        raise Hindrance(f"{busy.name} cannot be laid up until its {JOBS[busy.works[0].job]} is done.")
    for ship in ships:
        week.put(fleet, replace(ship, active=False), "laid up")
    if ships:
        week.tell(fleet.side, fleet.at, LaidUp(tuple(ship.name for ship in ships)))


def recommission(week: Week, fleet: StarFleet, task: Recommission) -> None:
    """A tenth of the ship's price, and of its time to build."""
    world = ports.port(week, fleet.side, fleet.at, ports.REPAIRS)
    bookings = []
    for ship in week.ships(fleet):
        if not ship.active and not ship.works and (not task.ships or ship.name in task.ships):
            kind = week.kind(fleet.side, ship)
            if world.starport in ports.YARDS and kind.design.tons > ports.yard_capacity(world):
                raise Hindrance(f"{ship.name} is too large for a yard of {ports.yard_capacity(world):,} tons.")
            work = Work(job=Job.RECOMMISSIONING, weeks=whole(week.weeks_to_build(kind), RECOMMISSIONING_SHARE))
            bookings.append(Booking(ship.name, work, kind.price // RECOMMISSIONING_SHARE))
    book(week, fleet, bookings)
