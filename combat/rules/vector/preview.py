"""What a half-written order would give. An illegal order shows as much as can be worked out."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.vector import damage_control, detection, maneuver
from combat.rules.vector.choices import Choices, choices
from combat.rules.vector.gunnery_choices import BatteryPreview, Gunnery, defences, gunnery, launches
from combat.rules.vector.orders import DetectionOrder, Plot, RepairOrder, Sensor
from combat.rules.vector.phases import DUTIES
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.view import View
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import Orders

ROUNDS_SHOWN = 3


class Course(Struct, frozen=True):
    thrust: int
    speed: int
    track: list[Hex]
    """Where the ship will be this round and, if it then coasts, in the next few."""
    mark: str | None
    """The contact that its intent follows."""
    ranges: dict[str, list[int]]
    """To each contact along the track, if the contact coasts."""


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
        maneuver={ship.id: _course(view, ship, plot) for ship, plot in each(Phase.MANEUVER)},
        fire={ship.id: gunnery(view, ship, order) for ship, order in each(Phase.FIRE)},
        point_defence={ship.id: defences(view, ship) for ship, _ in each(Phase.POINT_DEFENCE, declared=True)},
        launch={ship.id: launches(view, ship, order) for ship, order in each(Phase.LAUNCH, declared=True)},
        repair={ship.id: _teams(view, ship, order) for ship, order in each(Phase.REPAIR)},
    )


def _sensors(ship: Ship, order: DetectionOrder) -> dict[Sensor, Odds]:
    ship = detection.with_sensors(ship, order)
    return {sensor: detection.sensor_check(ship, sensor).odds for sensor in ship.sensors}


def _course(view: View, ship: Ship, plot: Plot) -> Course:
    if maneuver.faults(view, ship, plot):
        plot = Plot()
    mark = maneuver.mark(ship, plot, view.contacts)
    burn = maneuver.burn(ship, plot, mark)
    vector = ship.vector + burn
    rounds = range(1, ROUNDS_SHOWN + 1)
    ranges = {
        contact.id: [(ship.at + vector * n).distance(contact.at + contact.vector * n) for n in rounds]
        for contact in view.contacts.values()
        if not contact.fate
    }
    return Course(burn.length, vector.length, [ship.at + vector * n for n in rounds], mark.id if mark else None, ranges)


def _teams(view: View, ship: Ship, order: RepairOrder) -> dict[str, Team]:
    if damage_control.faults(view, ship, order):
        return {}
    tasks = damage_control.tasks(ship)
    return {
        job: Team(size, damage_control.repair_check(ship, tasks[job]).odds)
        for job, size in damage_control.teams(ship, order).items()
    }
