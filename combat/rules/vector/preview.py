"""What a half-written order would give. An illegal order shows as much as can be worked out."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.vector import damage_control
from combat.rules.vector.choices import Choices, choices
from combat.rules.vector.flight_choices import Course, course
from combat.rules.vector.gunnery_preview import BatteryPreview, Gunnery, defences, gunnery, launches
from combat.rules.vector.orders import DetectionOrder, RepairOrder, Sensor
from combat.rules.vector.phases import DUTIES
from combat.rules.vector.sensors import sensor_check, with_sensors
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.view import View
from tabletop.rules.ruleset import Orders


class Team(Struct, frozen=True):
    engineers: int
    odds: Odds


class Preview(Struct, frozen=True, kw_only=True):
    choices: Choices
    """For every phase in the draft, those given ahead included."""
    detection: dict[str, dict[Sensor, Odds]]
    """Each sensor's skill, before the target's size, range and signature."""
    maneuver: dict[str, Course]
    fire: dict[str, Gunnery]
    point_defence: dict[str, list[BatteryPreview]]
    launch: dict[str, list[BatteryPreview]]
    repair: dict[str, dict[str, Team]]


def preview(view: View, draft: Orders) -> Preview:
    def each(phase: Phase, declared: bool = False) -> Iterator[tuple[Ship, Any]]:
        # Point defence and launches follow from the declaration, so they show only once it is made.
        if phase in draft and (view.phase is phase or not declared):
            duty = DUTIES[phase]
            for ship in duty.ships(view).values():
                given = draft[phase].get(ship.id)
                yield ship, duty.default(view, ship) if given is None else given

    return Preview(
        choices=choices(view, draft),
        detection={ship.id: _sensors(ship, order) for ship, order in each(Phase.DETECTION)},
        maneuver={ship.id: course(view, ship, plot) for ship, plot in each(Phase.MANEUVER)},
        fire={ship.id: gunnery(view, ship, order) for ship, order in each(Phase.FIRE)},
        point_defence={ship.id: defences(view, ship) for ship, _ in each(Phase.POINT_DEFENCE, declared=True)},
        launch={ship.id: launches(view, ship, order) for ship, order in each(Phase.LAUNCH, declared=True)},
        repair={ship.id: _teams(view, ship, order) for ship, order in each(Phase.REPAIR)},
    )


def _sensors(ship: Ship, order: DetectionOrder) -> dict[Sensor, Odds]:
    ship = with_sensors(ship, order)
    return {sensor: sensor_check(ship, sensor).odds for sensor in ship.sensors}


def _teams(view: View, ship: Ship, order: RepairOrder) -> dict[str, Team]:
    if damage_control.faults(view, ship, order):
        return {}
    tasks, teams = damage_control.tasks(ship), damage_control.teams(ship, order)
    ship = damage_control.at_work(ship, teams)
    return {job: Team(size, damage_control.repair_check(ship, job, tasks[job]).odds) for job, size in teams.items()}
