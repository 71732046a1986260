"""Flotillas that meet on even terms in open water."""

from collections.abc import Iterator, Sequence

from combat.muster import Flotilla
from combat.rules.surface.chart import Chart
from combat.rules.surface.geometry import Point
from combat.rules.surface.options import Options
from combat.rules.surface.setup import Setup, ShipPlan
from shipyard.rules.vessels.vessel import Kind
from tabletop.rules.ruleset import SeatPlan

ABREAST, SPACING = 10, 300
TURNS_APART, LEAST_GAP, MOST_GAP = 3, 1_500, 20_000
FLYING_HEIGHT = 300


def trial(flotillas: Sequence[Flotilla]) -> Setup:
    """They start head on, in sight of each other, about three turns' run apart."""
    closing = Options().move(sum(each.vessel.speed for each in flotillas))
    gap, chart = max(LEAST_GAP, min(MOST_GAP, TURNS_APART * closing)), Chart(width=100_000, height=100_000)
    fronts = zip(flotillas, (90, 270), strict=True)
    return Setup(
        seats=tuple(SeatPlan(each.seat, each.seat) for each in flotillas),
        ships=tuple(plan for each, course in fronts for plan in _formed(each, chart.centre, gap // 2, course)),
        chart=chart,
    )


def _formed(flotilla: Flotilla, centre: Point, back: int, course: int) -> Iterator[ShipPlan]:
    sheet, width = flotilla.vessel, min(ABREAST, flotilla.count) - 1
    for nth in range(flotilla.count):
        rank, file = divmod(nth, ABREAST)
        yield ShipPlan(
            name=f"{sheet.name} {nth + 1}" if flotilla.count > 1 else sheet.name,
            seat=flotilla.seat,
            sheet=sheet,
            at=centre.along(course, -back - rank * SPACING).along(0, (2 * file - width) * SPACING // 2),
            course=course,
            speed=sheet.speed // 2,
            height=FLYING_HEIGHT if sheet.kind.flies else -10 * (sheet.kind is Kind.SUBMARINE and sheet.depth >= 10),
            known=True,
        )
