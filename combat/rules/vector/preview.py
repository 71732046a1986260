"""What a half-written order would give. An illegal order shows as much as can be worked out."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.checks import Odds
from combat.rules.vector import damage_control, detection, launch, maneuver
from combat.rules.vector.choices import Choices, Shot, choices, shots
from combat.rules.vector.declaration import declare, spelled_out, still_ready
from combat.rules.vector.orders import DetectionOrder, FireOrder, LaunchOrder, Plot, RepairOrder, Sensor
from combat.rules.vector.phases import DUTIES
from combat.rules.vector.point_defence import BEAMS, defence_checks
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Declared, Ship
from combat.rules.vector.targets import DEFENSIVE
from combat.rules.vector.view import View
from shipyard.rules import ammunition
from shipyard.rules.batteries import Battery, grouping_faults
from shipyard.rules.manning import FIRE_CONTROL
from shipyard.rules.profile import MountKind
from shipyard.rules.weapons import Weapon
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


class BatteryPreview(Struct, frozen=True, kw_only=True):
    weapon: Weapon
    turrets: tuple[int, ...]
    weapons: int
    factor: int
    gunner: str | None
    why_idle: str | None
    ordered_at: str | None
    """The target as the order gives it, which may be "best"."""
    target: str | None
    shots: dict[str, Shot] | None
    """Against each contact. None if it only defends."""
    point_defence: list[Odds]
    ready_shots: int | None


class MountPreview(Struct, frozen=True, array_like=True):
    number: int
    kind: MountKind
    left: int
    built: int


class Gunnery(Struct, frozen=True):
    batteries: list[BatteryPreview]
    gunners_at_work: int
    gunners: int
    mounts: dict[Weapon, list[MountPreview]]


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
        fire={ship.id: _gunnery(view, ship, order) for ship, order in each(Phase.FIRE)},
        point_defence={
            ship.id: _batteries(
                view, ship, Phase.POINT_DEFENCE, [(b, None) for _, b in still_ready(ship, *BEAMS, *DEFENSIVE)]
            )
            for ship, _ in each(Phase.POINT_DEFENCE, declared=True)
        },
        launch={ship.id: _launches(view, ship, order) for ship, order in each(Phase.LAUNCH, declared=True)},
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


def _gunnery(view: View, ship: Ship, order: FireOrder) -> Gunnery:
    arms = ship.arms
    orders = spelled_out(ship, order, view.contacts, later=view.phase is not Phase.FIRE)
    if grouping_faults(ship.profile, ship.condition, [Battery(o.weapon, o.turrets) for o in orders]):
        orders = ()
    declared = declare(ship, replace(order, batteries=tuple(orders)), view.contacts)
    posts = [b.post for b in declared if b.post is not None and arms.is_turret(b.turrets[0])]
    return Gunnery(
        _batteries(view, ship, Phase.FIRE, zip(declared, (given.target for given in orders), strict=True)),
        len(set(posts) - {FIRE_CONTROL}) + posts.count(FIRE_CONTROL),
        ship.profile.turret_gunners + ship.profile.fire_control,
        {
            weapon: [MountPreview(n, arms.mounts[n].kind, arms.left[weapon][n], size) for n, size in sizes.items()]
            for weapon, sizes in arms.built.items()
        },
    )


def _batteries(
    view: View, ship: Ship, phase: Phase, batteries: Iterable[tuple[Declared, str | None]]
) -> list[BatteryPreview]:
    # A large ship has many batteries and few kinds.
    alike: dict[tuple[Weapon, int, str | None], dict[str, Shot] | None] = {}
    previews = []
    for battery, ordered_at in batteries:
        kind = battery.weapon, battery.factor, battery.why_idle
        if kind not in alike:
            alike[kind] = shots(view, ship, battery, phase)
        previews.append(_battery(ship, battery, ordered_at, alike[kind]))
    return previews


def _battery(ship: Ship, battery: Declared, ordered_at: str | None, against: dict[str, Shot] | None) -> BatteryPreview:
    arms, weapon = ship.arms, battery.weapon
    ready = (ammunition.ready_shots(arms, ship.condition, weapon, n) for n in battery.ready)
    return BatteryPreview(
        weapon=weapon,
        turrets=battery.turrets,
        weapons=battery.weapons,
        factor=battery.factor,
        gunner=None if battery.post is None else arms.name([battery.post]) if battery.post else "fire control",
        why_idle=battery.why_idle,
        ordered_at=ordered_at,
        target=battery.target,
        shots=against,
        point_defence=[check.odds for check in defence_checks(ship, battery.factor, battery.weapons)]
        if weapon in BEAMS
        else [],
        ready_shots=min(ready, default=0) if weapon in ammunition.COUNTED else None,
    )


def _launches(view: View, ship: Ship, order: LaunchOrder) -> list[BatteryPreview]:
    if launch.faults(view, ship, order):
        order = LaunchOrder()
    batteries = launch.aimed(ship, order, view.contacts).values()
    previews = _batteries(view, ship, Phase.LAUNCH, [(battery, battery.target) for battery in batteries])
    engaged, barred = launch.engaged_gunners(ship), Shot(launch.SECOND_TARGET)
    return [
        replace(
            shown, shots={t: barred if launch.overtaxes(engaged, b, t) else s for t, s in (shown.shots or {}).items()}
        )
        for b, shown in zip(batteries, previews, strict=True)
    ]


def _teams(view: View, ship: Ship, order: RepairOrder) -> dict[str, Team]:
    if damage_control.faults(view, ship, order):
        return {}
    tasks = damage_control.tasks(ship)
    return {
        job: Team(size, damage_control.repair_check(ship, tasks[job]).odds)
        for job, size in damage_control.teams(ship, order).items()
    }
