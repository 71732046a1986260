"""A surface scenario as its author writes it, and the battle that it sets up."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from combat.rules.setups import MOST_SEATS
from combat.rules.surface import house
from combat.rules.surface.chart import Chart
from combat.rules.surface.condition import Condition
from combat.rules.surface.gear import gear_faults
from combat.rules.surface.geometry import Course, Point
from combat.rules.surface.goals import Goal
from combat.rules.surface.opening import new_craft
from combat.rules.surface.options import Options
from combat.rules.surface.orders import Gear, Height
from combat.rules.surface.setup import MOST_SHIPS, Lesson, Setup, ShipPlan, Stops
from combat.rules.surface.standing import Doctrine, Helm
from combat.rulesets.scenario import Fault, Name, Path, Scenario, Seat
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import Quality, Speed, Vessel
from shipyard.stock import stock_vessels
from tabletop.rules.dice import Dice

MOST_SHEETS = 100


class VesselEntry(Record, frozen=True, kw_only=True):
    name: Name
    vessel: Name
    """A key of the scenario's `vessels`, a stock vessel, or the name of one in its author's shipyard."""
    at: Point
    course: Course = 0
    speed: Speed = 0
    height: Height = 0
    crew: Quality | None = None
    """Left out, the quality on its sheet."""
    damage: Condition = Condition()
    gear: Gear = Gear()
    known: bool = False
    helm: Helm = Helm()
    doctrine: Doctrine = Doctrine()


class SurfaceSeat(Seat, frozen=True, kw_only=True):
    ships: Annotated[tuple[VesselEntry, ...], Meta(max_length=MOST_SHIPS)] = ()


class SurfaceScenario(Scenario, frozen=True, kw_only=True):
    ruleset: Literal["surface"]
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT
    stops: Stops = Stops.TWO
    options: Options = Options()
    chart: Chart = Chart()
    seats: Annotated[tuple[SurfaceSeat, ...], Meta(max_length=MOST_SEATS)]
    goals: Annotated[tuple[Goal, ...], Meta(max_length=30)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=100)] = ()
    vessels: Annotated[dict[Name, Vessel], Meta(max_length=MOST_SHEETS)] = {}

    def ships(self) -> Iterator[tuple[Path, SurfaceSeat, VesselEntry]]:
        for row, seat in enumerate(self.seats):
            for nth, ship in enumerate(seat.ships):
                yield ("seats", row, "ships", nth), seat, ship

    def ship_paths(self) -> list[Path]:
        return [path for path, _, _ in self.ships()]

    def sheets(self) -> dict[str, Vessel]:
        return stock_vessels() | self.vessels

    def supplied(self, own: Iterable[Vessel]) -> Self:
        sheets = self.sheets()
        strays = [ship.vessel for _, _, ship in self.ships() if ship.vessel not in sheets]
        named = {vessel.name.casefold(): vessel for vessel in own} if strays else {}
        vessels = self.vessels | {key: named[key.casefold()] for key in strays if key.casefold() in named}
        return replace(self, vessels=vessels)

    def plan(self, seat: SurfaceSeat, ship: VesselEntry) -> ShipPlan:
        given: dict[str, Any] = asdict(ship)
        sheet, quality = self.sheets()[given.pop("vessel")], given.pop("crew")
        sheet = replace(sheet, quality=quality) if quality else sheet
        return ShipPlan(seat=seat.name, sheet=sheet, condition=given.pop("damage"), **given)

    def setup(self) -> Setup:
        return Setup(
            seats=tuple(seat.plan for seat in self.seats),
            ships=tuple(self.plan(seat, ship) for _, seat, ship in self.ships()),
            chart=self.chart,
            goals=self.goals,
            lessons=self.lessons,
            options=self.options,
            stops=self.stops,
            round_limit=self.round_limit,
        )


def faults(scenario: SurfaceScenario) -> Iterator[Fault]:
    sheets = scenario.sheets()
    if strays := [(path, ship.vessel) for path, _, ship in scenario.ships() if ship.vessel not in sheets]:
        yield from (
            Fault((*path, "vessel"), f"There is no vessel “{key}”; there are {', '.join(sheets)}, and yours by name")
            for path, key in strays
        )
        return
    if len(scenario.vessels) > MOST_SHEETS:
        yield Fault(("vessels",), f"A scenario holds at most {MOST_SHEETS} sheets")
    for path, plan in zip(scenario.ship_paths(), scenario.setup().ships, strict=True):
        yield from (Fault((*path, key), f"{plan.name} {cause}") for key, cause in _start_faults(plan))


def _start_faults(plan: ShipPlan) -> Iterator[tuple[str, str]]:
    """What the rules would quietly put right is more likely a slip of the author's."""
    craft = new_craft(plan, "", 0, Dice(b"", ""))
    for fault in gear_faults({}, craft, replace(plan.gear, tow=None)):
        yield "gear", fault.removeprefix("It ").removesuffix(".")
    if craft.speed != plan.speed:
        yield "speed", f"can make at most {craft.speed} km/h as it is"
    if craft.height != plan.height:
        yield "height", f"must fly at a height from 10 to {craft.figures.ceiling:,} m"
