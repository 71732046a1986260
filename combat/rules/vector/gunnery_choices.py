"""The guns' options and odds, and what a draft of their orders would give."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.checks import Odds
from combat.rules.vector import direct_fire, house, launch
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import by_default, declare, spelled_out, still_ready
from combat.rules.vector.gunnery_orders import FireOrder, LaunchOrder, Preset
from combat.rules.vector.point_defence import BEAMS, defence_checks
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import FAIR_GAME, Declared, Ship
from combat.rules.vector.targets import DEFENSIVE, flight_time, why_not_target
from combat.rules.vector.view import View
from shipyard.rules import ammunition
from shipyard.rules.batteries import Battery, grouping_faults, why_fixed
from shipyard.rules.manning import FIRE_CONTROL
from shipyard.rules.profile import MountKind
from shipyard.rules.weapons import Weapon


class Shot(Struct, frozen=True, omit_defaults=True):
    """One battery against one contact."""

    why_not: str | None = None
    odds: Odds | None = None
    """Of a beam."""
    arrives: int | None = None
    """The round in which a salvo would, if the target kept its vector."""


class WeaponChoices(Struct, frozen=True):
    weapon: Weapon
    why_fixed: str | None
    targets: dict[str, Shot] | None
    """For its first default battery. None if it only defends."""


class FireChoices(Struct, frozen=True):
    weapons: list[WeaponChoices]
    presets: dict[Preset, str | None]
    """Each with the reason why it is not allowed, if it is not."""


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


def shots(view: View, ship: Ship, battery: Declared, phase: Phase) -> dict[str, Shot] | None:
    """A battery against each contact that may be attacked. There are odds only once the phase has come."""
    if battery.weapon in DEFENSIVE:
        return None
    later = view.phase is not phase
    return {c.id: _shot(view, ship, battery, c, later) for c in view.contacts.values() if c.fate in FAIR_GAME}


def _shot(view: View, ship: Ship, battery: Declared, target: Contact, later: bool) -> Shot:
    why_not = why_not_target(ship, battery.weapon, target, later=later)
    if why_not or later:
        return Shot(why_not)
    if battery.why_idle:
        return Shot(f"The battery {battery.why_idle}.")
    if battery.weapon is Weapon.MISSILE:
        rounds = flight_time(ship, target)
        return Shot(arrives=rounds and view.round + rounds)
    return Shot(odds=direct_fire.attack_check(ship, battery.factor, target).odds)


def fire_choices(view: View, ship: Ship) -> FireChoices:
    first: dict[Weapon, Declared] = {}
    for battery in by_default(ship):
        first.setdefault(battery.weapon, battery)
    weapons = [
        WeaponChoices(
            weapon,
            why_fixed(ship.profile, ship.condition, weapon),
            shots(view, ship, first[weapon], Phase.FIRE) if weapon in first else None,
        )
        for weapon in ship.arms.built
    ]
    return FireChoices(weapons, {grouping: direct_fire.why_not_preset(ship, grouping) for grouping in Preset})


def threats(view: View) -> dict[str, list[str]]:
    counters = {ship.id: ship.counter for ship in view.ships.values() if ship.fate in FAIR_GAME}
    found = {}
    for salvo in view.salvos:
        if salvo.side != view.side and not salvo.attacking:
            coasting = salvo.at + salvo.vector
            found[salvo.id] = [ship for ship, at in counters.items() if coasting.distance(at) <= house.SALVO_THRUST]
    return found


def gunnery(view: View, ship: Ship, order: FireOrder) -> Gunnery:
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


def launches(view: View, ship: Ship, order: LaunchOrder) -> list[BatteryPreview]:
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


def defences(view: View, ship: Ship) -> list[BatteryPreview]:
    return _batteries(view, ship, Phase.POINT_DEFENCE, [(b, None) for _, b in still_ready(ship, *BEAMS, *DEFENSIVE)])
