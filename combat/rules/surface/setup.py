"""What is fixed when a surface action is made."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.setups import Flaw, idle_seats, insist, seat_flaws, side_flaws
from combat.rules.surface import house
from combat.rules.surface.chart import Chart
from combat.rules.surface.condition import Condition, condition_faults
from combat.rules.surface.geometry import Course, Point
from combat.rules.surface.goals import Goal, Objective
from combat.rules.surface.options import Options
from combat.rules.surface.orders import Gear, Height
from combat.rules.surface.standing import Doctrine, Helm
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import Kind, Speed, Vessel
from tabletop.rules.ruleset import SeatPlan

MOST_SHIPS = 300


class Phase(StrEnum):
    PLOT = "plot"
    """Then movement and spotting."""
    FIRE = "fire"
    """Then damage control and morale."""


class Stops(StrEnum):
    TWO = "two"
    ONE = "one"
    """Fire, with the next turn's plot."""


class ShipPlan(Struct, frozen=True, kw_only=True):
    name: str
    seat: str
    sheet: Vessel
    at: Point
    course: Course = 0
    speed: Speed = 0
    """Cut down to what it can make."""
    height: Height = 0
    """A flyer is put no lower than 10 m, and no higher than its ceiling."""
    condition: Condition = Condition()
    gear: Gear = Gear()
    """Here `tow` is a vessel's name. Gear that it lacks is left stowed."""
    known: bool = False
    """The other sides begin with it spotted."""
    helm: Helm = Helm()
    doctrine: Doctrine = Doctrine()


class Lesson(Record, frozen=True, kw_only=True):
    """A word from the scenario's author, shown to a side all through one turn."""

    side: str | None = None
    round: Annotated[int, Meta(ge=1, le=500)] = 1
    text: Annotated[str, Meta(min_length=1, max_length=2_000)]


class Setup(Struct, frozen=True, kw_only=True):
    seats: tuple[SeatPlan, ...]
    ships: tuple[ShipPlan, ...]
    chart: Chart = Chart()
    goals: tuple[Goal, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    options: Options = Options()
    stops: Stops = Stops.TWO
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT

    def __post_init__(self) -> None:
        sides = {seat.name: seat.side for seat in self.seats}
        idle = idle_seats(self.seats, {ship.seat for ship in self.ships}, "vessel")
        insist(seat_flaws(self.seats, self.ships, "vessel"), idle, self._flaws(sides))

    def _flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        if len(self.ships) > MOST_SHIPS:
            yield ("seats",), f"A surface action has at most {MOST_SHIPS} vessels"
            return
        named = {(sides[ship.seat], ship.name) for ship in self.ships}
        for nth, ship in enumerate(self.ships):
            if fault := berth_fault(self.chart, ship.sheet, ship.at, ship.height):
                yield ("ships", nth, "at"), f"{ship.name} {fault}"
            for fault in condition_faults(ship.sheet, ship.condition):
                yield ("ships", nth, "damage"), f"{ship.name}: {fault}"
            if (tow := ship.gear.tow) and (tow == ship.name or (sides[ship.seat], tow) not in named):
                yield ("ships", nth, "gear"), f"{ship.name} tows {tow}, which is no other vessel of its side"
        yield from side_flaws(sides, ((("lessons", n, "side"), lesson.side) for n, lesson in enumerate(self.lessons)))
        for nth, goal in enumerate(self.goals):
            yield from ((("goals", nth, key), fault) for key, fault in self._goal_faults(goal, named))

    def _goal_faults(self, goal: Goal, named: set[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        if not any(side == goal.side for side, _ in named):
            yield "side", f"{goal.side} is not a side"
        if goal.needed > len(set(goal.ships)):
            yield "ships", f"A goal of {goal.side} names fewer vessels than it needs"
        whose = "an enemy" if goal.objective is Objective.DEFEAT else "its own"
        found = {name for side, name in named if goal.names(side, name)}
        for name in goal.ships:
            if name not in found:
                yield "ships", f"A goal of {goal.side} names {name}, which is no vessel of {whose}"
        if goal.objective is Objective.REACH and not self.chart.holds(goal.at):
            yield "at", f"A goal of {goal.side} is off the chart"


def water_needed(sheet: Vessel, height: int) -> int:
    """Metres. Even a raft needs some, and a flyer or a fort needs none."""
    return 0 if sheet.kind.flies or not sheet.speed else max(1, ceil(sheet.draft)) - height


def berth_fault(chart: Chart, sheet: Vessel, at: Point, height: int) -> str | None:
    """Why a vessel cannot be put there."""
    if not chart.holds(at):
        return f"is off the chart, which is {chart.width:,} m by {chart.height:,} m"
    if height > 0 and not sheet.kind.flies:
        return "cannot fly"
    if height < -(sheet.depth if sheet.kind is Kind.SUBMARINE else 0):
        return f"cannot dive to {-height:,} m"
    if (needs := water_needed(sheet, height)) > (water := chart.sounding(at)):
        return f"needs {needs} m of water, and is {f'in {water} m' if water else 'on land'}"
    return None
