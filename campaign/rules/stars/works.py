"""A week's work in the yards and aboard ship."""

from msgspec.structs import replace

from campaign.rules.stars import building, damage_bills, stowage
from campaign.rules.stars.goods import CREW, FUEL
from campaign.rules.stars.ships import MONTH, YEAR, Job, Starship, Work
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import Launched, Mended, WorkDone
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Skill


def advance(week: Week, fleet: StarFleet) -> None:
    done: dict[Job, list[str]] = {}
    for ship in week.ships(fleet):
        for job in _work_on(week, fleet, ship) if ship.works else ():
            done.setdefault(job, []).append(ship.name)
        if ship.crew.people and ship.active and not ship.in_yard:
            _tinker(week, fleet, ship.name)
    for job, names in done.items():
        if job is not Job.CREW_RETROFIT:
            week.tell(fleet.side, fleet.at, (Launched if job is Job.BUILDING else WorkDone)(tuple(names), job))
    if names := done.get(Job.BUILDING, []):
        _leave_the_slips(week, fleet, names)


def _work_on(week: Week, fleet: StarFleet, ship: Starship) -> list[Job]:
    left, done = [], []
    for work in ship.works:
        if rest := _progressed(week, fleet, ship, work):
            left.append(rest)
        else:
            done.append(work)
    ship = replace(ship, works=tuple(left))
    for work in done:
        ship = _finished(week, fleet, ship, work)
    week.put(fleet, ship, done[0].job if done else "")
    return [work.job for work in done]


def _progressed(week: Week, fleet: StarFleet, ship: Starship, work: Work) -> Work | None:
    """None once it is done. A hull stands still in a week that cannot be paid for."""
    if work.weeks is None:
        job = week.secret(fleet.side, ship.name).job
        return None if job and job.done <= week.now else work
    due = work.owed if work.weeks <= 1 else min(work.owed, work.weekly)
    paid = min(due, max(0, week.forces[fleet.side].credits))
    week.credit(fleet.side, -paid, work.job, ship.name, fleet.at)
    rest = replace(work, owed=work.owed - paid, weeks=work.weeks - (paid == due))
    return rest if rest.weeks else None


def _finished(week: Week, fleet: StarFleet, ship: Starship, work: Work) -> Starship:
    side, kind = fleet.side, week.kind(fleet.side, ship)
    match work.job:
        case Job.REPAIR:
            return replace(ship, condition=damage_bills.mended(kind, ship.condition, work.mends))
        case Job.OVERHAUL:
            return replace(ship, overhaul_due=week.now + YEAR)
        case Job.BUILDING | Job.RECOMMISSIONING:
            ship = replace(ship, active=True, overhaul_due=week.now + YEAR)
            if work.mortgaged:
                ship = replace(ship, mortgaged_until=week.now + building.MORTGAGE_MONTHS * MONTH - 1)
            for good in (FUEL, CREW) if work.job is Job.BUILDING else ():
                ship = stowage.stowed(kind, ship, good, stowage.PLENTY)
            return ship
        case Job.CREW_RETROFIT if job := week.secret(side, ship.name).job:
            week.hide(side, ship.name, job=None, flawed=job.flawed or week.secret(side, ship.name).flawed)
            week.tell(side, fleet.at, WorkDone((ship.name,), work.job, job.throws))
    changed = replace(ship, design=work.design or ship.design)
    if work.job is not Job.REFIT:
        return changed
    # The mounts and magazines are new, so the stores are landed and as much put back as fits.
    new = week.kind(side, changed)
    tanks = ship.tanks if new.drop_tanks == kind.drop_tanks else None
    changed = stowage.emptied(new, replace(changed, condition=Condition(), cargo=0, tanks=tanks))
    for good, amount in (stowage.holdings(kind, ship) | {CREW: stowage.PLENTY}).items():
        changed = stowage.stowed(new, changed, good, amount, unrefined=ship.unrefined)
    return changed


def _leave_the_slips(week: Week, yard: StarFleet, names: list[str]) -> None:
    """New ships gather in a fleet that is free to sail, unless their own fleet has orders or other ships in service."""
    yard = week.forces[yard.side].fleets[yard.name]
    if not yard.tasks and len(week.active(yard)) == len(names):
        fleet = building.berth(week, yard.side, yard.at, f"New ships at {week.label(yard.at)}")
        if fleet.name != yard.name:
            week.amend(yard, ships=tuple(name for name in yard.ships if name not in names))
            week.amend(fleet, ships=(*fleet.ships, *names))


def _tinker(week: Week, fleet: StarFleet, name: str) -> None:
    ship = week.forces[fleet.side].ships[name]
    if any(person.level(Skill.MACHINIST) for person in ship.crew.people):
        condition, what = damage_bills.after_a_weeks_work(week.kind(fleet.side, ship), ship.condition)
        if what:
            week.put(fleet, replace(ship, condition=condition), Job.REPAIR)
            week.tell(fleet.side, fleet.at, Mended(name, (what,)))
