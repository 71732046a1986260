"""The sea campaign as a host: from a meeting to a surface action, and from its end to a result."""

from collections.abc import Iterator, Sequence
from math import ceil, cos, radians, sin, sqrt
from typing import Any

from campaign.rules.battles.hosting import Warring, battle_names, called, calls, fates, planned
from campaign.rules.sea import house
from campaign.rules.sea.meetings import Seagoer, SeaMeeting, SeaResult, VesselAfter
from combat.rules.surface.chart import Chart
from combat.rules.surface.geometry import Point
from combat.rules.surface.house import PERISCOPE_DEPTH
from combat.rules.surface.options import Options, Visibility
from combat.rules.surface.orders import Gear
from combat.rules.surface.report import aftermath
from combat.rules.surface.setup import Setup, ShipPlan, water_needed
from shipyard.rules.vessels.vessel import Kind
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan
from tabletop.rules.subgames import Plan

__all__ = ["calls", "plan", "result"]


def _stations(count: int, centre: Point, course: int, front: int) -> Iterator[Point]:
    """A square of vessels, whose front rank is so far short of the centre."""
    abreast, east, north = ceil(sqrt(count)), sin(radians(course)), cos(radians(course))
    for nth in range(count):
        rank, file = divmod(nth, abreast)
        behind, aside = front + rank * house.STATION, (file - (abreast - 1) / 2) * house.STATION
        yield Point(round(centre.x - east * behind + north * aside), round(centre.y - north * behind - east * aside))


def _is_ambush(ships: Sequence[Seagoer], chart: Chart) -> bool:
    deep = chart.depth == house.SEA_DEPTH
    return deep and all(ship.sheet.kind is Kind.SUBMARINE and ship.sheet.depth >= PERISCOPE_DEPTH for ship in ships)


def surface_setup(meeting: SeaMeeting) -> Setup:
    """The sides head for each other across open water. One that has only submarines lies in wait, submerged."""
    shallowest = max(house.SHOAL_DEPTH, *(water_needed(ship.sheet, 0) for ship in meeting.ships))
    chart, names = Chart(depth=shallowest if meeting.shoal else house.SEA_DEPTH), battle_names(meeting, meeting.ships)
    sides = meeting.side_of
    camps = [[ship for ship in meeting.ships if sides[ship.seat] == side] for side in meeting.sides]
    apart = house.NIGHT_RANGE if meeting.night else house.DAY_RANGE
    apart = house.AMBUSH_RANGE if any(_is_ambush(camp, chart) for camp in camps) else apart
    plans = []
    for nth, camp in enumerate(camps):
        course, hidden = (90 + 360 * nth // len(camps)) % 360, _is_ambush(camp, chart)
        plans += [
            ShipPlan(
                name=names[ship.id],
                seat=ship.seat,
                sheet=ship.sheet,
                at=at,
                course=course,
                speed=ship.sheet.speed if ship.sheet.kind.flies else min(each.sheet.speed for each in camp),
                height=-PERISCOPE_DEPTH if hidden else house.FLYING_HEIGHT * ship.sheet.kind.flies,
                gear=Gear(periscope=hidden),
                condition=ship.condition,
                known=not hidden,
            )
            for ship, at in zip(camp, _stations(len(camp), chart.centre, course, apart // 2), strict=True)
        ]
    options = Options(large_scale=True, visibility=Visibility.NIGHT if meeting.night else Visibility.CLEAR)
    seats = tuple(SeatPlan(seat, side) for seat, side in sides.items())
    return Setup(seats=seats, ships=tuple(plans), chart=chart, options=options)


def plan(setup: Any, state: Warring[SeaMeeting], call: str) -> Plan:
    meeting = called(state, call)
    return planned(meeting, surface_setup(meeting))


def result(setup: Any, state: Warring[SeaMeeting], call: str, played: Match, last: Any) -> SeaResult:
    meeting, after = called(state, call), aftermath(played.setup, last, ())
    ships = tuple(
        VesselAfter(id=ship.id, fate=fate, captor=captor, condition=condition)
        for ship, fate, captor, condition in fates(meeting, meeting.ships, after)
    )
    return SeaResult(meeting=meeting.id, winner=after.outcome.winner, reason=after.outcome.reason, ships=ships)
