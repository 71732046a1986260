"""From a fire order to the batteries in force: their factors, gunners and targets."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat.rules.vector.contacts import Contact
from combat.rules.vector.orders import BatteryOrder, FireOrder, Preset
from combat.rules.vector.ships import Declared, Ship
from combat.rules.vector.targets import DEFENSIVE, aimed_at, best_target
from shipyard.rules import ammunition
from shipyard.rules.batteries import Armament, Battery, why_fixed
from shipyard.rules.condition import Wreckage, weapon_energy
from shipyard.rules.manning import man
from shipyard.rules.profile import MountKind
from shipyard.rules.weapons import TURRET_ENERGY, Weapon, turret_factor

NO_GUNNER = "has no gunner"


def regrouped(ship: Ship, weapon: Weapon, turrets: int | None) -> list[Battery]:
    """One type of weapon in batteries of so many turrets, if it may be regrouped."""
    if why_fixed(ship.profile, ship.condition, weapon):
        return [battery for battery in ship.arms.default if battery.weapon is weapon]
    return ship.arms.split(weapon, turrets)


def preset(ship: Ship, grouping: Preset) -> Sequence[Battery]:
    if grouping is Preset.DEFAULT:
        return ship.arms.default
    turrets = 1 if grouping is Preset.SINGLY else None
    return [battery for weapon in ship.arms.built for battery in regrouped(ship, weapon, turrets)]


def spelled_out(ship: Ship, order: FireOrder) -> Sequence[BatteryOrder]:
    if order.batteries is not None:
        return order.batteries
    return [
        BatteryOrder(weapon=b.weapon, turrets=b.turrets, target=None if b.weapon in DEFENSIVE else order.target)
        for b in preset(ship, order.grouping)
    ]


def targets(ship: Ship, orders: Sequence[BatteryOrder], contacts: Mapping[str, Contact]) -> list[str | None]:
    best = best_target(ship, contacts)
    aims = {aim: aimed_at(ship, *aim, best) for aim in {(order.weapon, order.target) for order in orders}}
    return [aims[order.weapon, order.target] for order in orders]


def declare(ship: Ship, order: FireOrder, contacts: Mapping[str, Contact]) -> tuple[Declared, ...]:
    """The order's batteries must be legal groupings. Any that cannot act says why."""
    orders = spelled_out(ship, order)
    aimed = targets(ship, orders, contacts)
    batteries = [Battery(o.weapon, o.turrets) for o in orders]
    posts = man(ship.arms, batteries, aimed).posts
    allowance = Allowance(ship)
    return tuple(
        allowance.lay(Declared(weapon=b.weapon, turrets=b.turrets, post=posts.get(index), target=aimed[index]))
        for index, b in enumerate(batteries)
    )


def still_ready(ship: Ship, *weapons: Weapon) -> list[tuple[int, Declared]]:
    """The unspent batteries of those weapons, by place in the declaration, as damage has now left them."""
    allowance = Allowance(ship)
    laid = ((index, allowance.lay(battery)) for index, battery in enumerate(ship.batteries))
    return [(index, b) for index, b in laid if b.weapon in weapons and b.factor and not b.spent]


def after_use(ship: Ship, used: Mapping[int, Declared]) -> Ship:
    """The ship once some of its batteries, given by place in the declaration, have fired."""
    condition = ship.condition
    for weapon in ammunition.COUNTED:
        if turrets := tuple(n for battery in used.values() if battery.weapon is weapon for n in battery.ready):
            condition = ammunition.after_firing(condition, Battery(weapon, turrets))
    batteries = tuple(replace(used[i], spent=True) if i in used else b for i, b in enumerate(ship.batteries))
    ship = replace(ship, batteries=batteries)
    return ship if condition is ship.condition else ship.in_condition(condition)


def is_armed(ship: Ship) -> bool:
    """Whether it has a weapon that could attack, now or after reloading."""
    allowance = Allowance(ship)
    for battery in ship.arms.default:
        if battery.weapon not in DEFENSIVE:
            laid = allowance.lay(Declared(weapon=battery.weapon, turrets=battery.turrets, post=0))
            if laid.factor or (laid.why_idle == Allowance.EMPTY and _can_reload(ship, battery)):
                return True
    return False


def _can_reload(ship: Ship, battery: Battery) -> bool:
    arms, stores = ship.arms, ammunition.in_store(ship.profile, ship.condition, battery.weapon)
    return any(
        ammunition.launchers(arms, battery.weapon, n) <= stores and (arms.is_turret(n) or arms.mounts[n].fed)
        for n in battery.turrets
    )


class Allowance:
    """The power and the share of weapons that bear, handed out to batteries in the order of their declaration."""

    EMPTY = "is empty"

    def __init__(self, ship: Ship) -> None:
        self._ship = ship
        self._arms: Armament = ship.arms
        self._energy = weapon_energy(ship.profile, ship.condition)
        share = ship.profile.bearing
        self._bearing = {weapon: max(1, (count * share + 50) // 100) for weapon, count in self._arms.counts.items()}

    def lay(self, battery: Declared) -> Declared:
        arms, weapon, condition = self._arms, battery.weapon, self._ship.condition
        mount = arms.mounts[battery.turrets[0]]
        ready = tuple(n for n in battery.turrets if arms.left[weapon][n])
        if not ready:
            return _idle(battery, "is destroyed")
        if battery.post is None:
            return _idle(battery, NO_GUNNER)
        if Wreckage.FIRE_CONTROL in condition.wreckage and mount.kind is not MountKind.SPINAL:
            return _idle(battery, "has no fire control")
        if weapon in ammunition.COUNTED:
            ready = tuple(n for n in ready if ammunition.ready_shots(arms, condition, weapon, n))
            if not ready:
                return _idle(battery, self.EMPTY)

        in_turrets = mount.kind is MountKind.TURRET
        size = arms.size(Battery(weapon, ready))
        count = min(size if in_turrets else 1, self._bearing[weapon])
        if not count:
            return _idle(battery, "does not bear")
        draw = TURRET_ENERGY[weapon] if in_turrets else mount.energy
        if self._energy is not None and draw:
            count = min(count, self._energy // draw)
            if not count:
                return _idle(battery, "has no power")
            self._energy -= count * draw
        self._bearing[weapon] -= count

        if not in_turrets:
            return replace(battery, ready=ready, weapons=mount.launchers or 1, factor=size, why_idle=None)
        if count < size and weapon in ammunition.COUNTED:
            ready, count = self._whole_turrets(weapon, ready, count)
        factor = turret_factor(weapon, count, arms.profile.tech_level)
        return replace(battery, ready=ready, weapons=count, factor=factor, why_idle=None)

    def _whole_turrets(self, weapon: Weapon, turrets: tuple[int, ...], count: int) -> tuple[tuple[int, ...], int]:
        """Shots are counted by turret, so a share that ends within one takes all of it."""
        launchers = taken = 0
        while launchers < count:
            launchers += self._arms.left[weapon][turrets[taken]]
            taken += 1
        return turrets[:taken], launchers


def _idle(battery: Declared, why: str) -> Declared:
    return replace(battery, ready=(), weapons=0, factor=0, why_idle=why)
