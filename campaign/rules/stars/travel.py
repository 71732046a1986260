"""The tasks that move a fleet: one jump, or a route with its fuel stops."""

from msgspec.structs import replace

from campaign.rules.forces import Waypoint
from campaign.rules.sectors.routes import Leg, plan_route
from campaign.rules.sectors.worlds import World
from campaign.rules.stars import departures, refuelling
from campaign.rules.stars.drives import Drives, drives_of
from campaign.rules.stars.orders import Jump, Travel
from campaign.rules.stars.refuelling import Bunkers
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Delayed, Hindrance


def _leave_the_yard(week: Week, fleet: StarFleet) -> None:
    if any(ship.in_yard and not ship.is_unfinished for ship in week.ships(fleet)):
        raise Delayed


def jump(week: Week, fleet: StarFleet, task: Jump) -> None:
    """It is finished by coming out."""
    _leave_the_yard(week, fleet)
    if not week.closing:
        departures.depart(week, fleet, task.to, running=task.running, dropping=task.drop_tanks)
    raise Delayed


def route(week: Week, fleet: StarFleet, drives: Drives, bunkers: Bunkers, task: Travel) -> list[Leg]:
    """Planned on what the side has heard, but for the hex that the fleet is in."""
    if task.to not in week.chart:
        raise Hindrance(f"{week.chart.address(task.to)} is off the map.")
    choosy = not task.unrefined and not (bunkers.purifies and bunkers.gas_giant.clean and bunkers.ocean.clean)
    for clean in (True, False) if choosy else (False,):

        def weeks(world: World, clean: bool = clean) -> int | None:
            supplies = bunkers.usable(world.at, afar=world.at != fleet.at)
            return min((each.weeks for each in supplies if each.clean or not clean), default=None)

        if legs := plan_route(week.chart, fleet.at, task.to, drives.jump, drives.tanks, weeks, set(task.avoid)):
            return legs
    raise Hindrance(f"There is no route to {week.label(task.to)} at jump-{drives.jump} with fuel along the way.")


def travel(week: Week, fleet: StarFleet, task: Travel) -> None:
    if fleet.at == task.to:
        return
    _leave_the_yard(week, fleet)
    if week.closing and not (fleet.course and fleet.course[0].refuel):
        raise Delayed
    drives, bunkers = drives_of(week, fleet), Bunkers(week, fleet)
    if drives.why_not:
        raise Hindrance(drives.why_not)
    supplies = bunkers.usable(fleet.at)
    if not fleet.course or not _holds_good(fleet, drives, can_refuel=bool(supplies)):
        legs = route(week, fleet, drives, bunkers, task)
        fleet = week.amend(fleet, course=tuple(Waypoint(leg.to, leg.refuel) for leg in legs))
    leg = fleet.course[0]
    if leg.refuel:
        if bunkers.wanted:
            best = min(supplies, key=refuelling.quickest if task.unrefined else refuelling.cleanest)
            refuelling.fill(week, fleet, bunkers, best)
        fleet = week.amend(fleet, spent=0, course=(replace(leg, refuel=False), *fleet.course[1:]))
    if not week.closing:
        departures.depart(week, fleet, leg.to, running=task.running)
    raise Delayed


def _holds_good(fleet: StarFleet, drives: Drives, *, can_refuel: bool) -> bool:
    """Whether the next leg of a route that was planned some weeks ago can still be flown."""
    leg, tanks = fleet.course[0], drives.tanks
    parsecs = fleet.at.distance(leg.to)
    fuelled = can_refuel if leg.refuel else tanks.aboard >= parsecs * tanks.per_parsec + tanks.per_week
    return fuelled and parsecs <= drives.jump
