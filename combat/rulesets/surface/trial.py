"""Flotillas that meet on even terms in open water."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.muster import Flotilla
from combat.rules.surface.chart import Chart
from combat.rules.surface.geometry import Point
from combat.rules.surface.opening import new_craft
from combat.rules.surface.options import Options
from combat.rules.surface.setup import Setup, ShipPlan
from combat.rulesets.surface.scenario import SurfaceScenario, SurfaceSeat, VesselEntry
from shipyard.rules.vessels.vessel import Kind
from tabletop.rules.dice import Dice
from tabletop.rules.ruleset import SeatPlan

ABREAST, SPACING = 10, 300
TURNS_APART, LEAST_GAP, MOST_GAP = 3, 1_500, 20_000
FLYING_HEIGHT = 300


def trial(flotillas: Sequence[Flotilla]) -> Setup:
    """Two seats start head on, in sight, about three turns' run apart. A seat's later classes lie astern."""
    seats = {each.seat: [like for like in flotillas if like.seat == each.seat] for each in flotillas}
    closing = Options().move(sum(classes[0].vessel.speed for classes in seats.values()))
    gap, chart = max(LEAST_GAP, min(MOST_GAP, TURNS_APART * closing)), Chart(width=100_000, height=100_000)
    ships: list[ShipPlan] = []
    for classes, course in zip(seats.values(), (90, 270), strict=True):
        back, plans = gap // 2, list[ShipPlan]()
        for each in classes:
            plans += _formed(each, chart.centre, back, course)
            back += SPACING * -(-each.count // ABREAST)
        ships += _numbered(plans)
    return Setup(seats=tuple(SeatPlan(seat, seat) for seat in seats), ships=tuple(ships), chart=chart)


def meeting(flotillas: Sequence[Flotilla]) -> SurfaceScenario:
    """The same, as a scenario that holds its own sheets. The second seat is offered to the computer."""
    setup = trial(flotillas)
    keys = {sheet: f"class-{nth}" for nth, sheet in enumerate(dict.fromkeys(each.vessel for each in flotillas), 1)}

    def entry(plan: ShipPlan) -> VesselEntry:
        craft = new_craft(plan, "", 0, Dice(b"", ""))
        placed = {key: getattr(craft, key) for key in ("name", "at", "course", "speed", "height")}
        return VesselEntry(vessel=keys[plan.sheet], known=True, **placed)

    seats = tuple(
        SurfaceSeat(name=seat.name, computer=nth > 0, ships=tuple(entry(p) for p in setup.ships if p.seat == seat.name))
        for nth, seat in enumerate(setup.seats)
    )
    leaders = (next(each.vessel.name[:25] for each in flotillas if each.seat == seat.name) for seat in seats)
    sheets = {key: sheet for sheet, key in keys.items()}
    return SurfaceScenario(
        ruleset="surface", title=" against ".join(leaders), chart=setup.chart, seats=seats, vessels=sheets
    )


def _numbered(plans: Sequence[ShipPlan]) -> Iterator[ShipPlan]:
    alike, seen = Counter(plan.name for plan in plans), Counter[str]()
    for plan in plans:
        seen[plan.name] += 1
        yield replace(plan, name=f"{plan.name} {seen[plan.name]}") if alike[plan.name] > 1 else plan


def _formed(flotilla: Flotilla, centre: Point, back: int, course: int) -> Iterator[ShipPlan]:
    sheet, width = flotilla.vessel, min(ABREAST, flotilla.count) - 1
    for nth in range(flotilla.count):
        rank, file = divmod(nth, ABREAST)
        yield ShipPlan(
            name=sheet.name[:55],
            seat=flotilla.seat,
            sheet=sheet,
            at=centre.along(course, -back - rank * SPACING).along(0, (2 * file - width) * SPACING // 2),
            course=course,
            speed=sheet.speed // 2,
            height=FLYING_HEIGHT if sheet.kind.flies else -10 * (sheet.kind is Kind.SUBMARINE and sheet.depth >= 10),
            known=True,
        )
