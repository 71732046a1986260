"""From a fire order to the batteries in force: their factors, gunners and targets."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from combat.rules.globes import FULLY_ON
from combat.rules.laying import Allowance, Declared
from combat.rules.vector.contacts import Contact
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder, Preset
from combat.rules.vector.orders import BEST
from combat.rules.vector.ships import Ship
from combat.rules.vector.targets import aimed_at, best_target, why_not_target
from shipyard.rules import ammunition, reloading
from shipyard.rules.batteries import Battery, why_fixed
from shipyard.rules.manning import FIRE_CONTROL, man
from shipyard.rules.weapons import DEFENSIVE, Weapon


def _allowance(ship: Ship) -> Allowance:
    canisters = ammunition.loose_sand(ship.profile, ship.condition) if ship.options.racks_fire_sand else 0
    return Allowance(ship.profile, ship.condition, shut_in=ship.globe == FULLY_ON, canisters=canisters)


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


def spelled_out(
    ship: Ship, order: FireOrder, contacts: Mapping[str, Contact], *, later: bool = False
) -> Sequence[BatteryOrder]:
    """An order's batteries. Of a preset's, those that cannot attack its target have none."""
    if order.batteries is not None:
        return order.batteries
    aims: dict[Weapon, str | None] = {}
    for weapon in ship.arms.built:
        if order.target is None or order.target == BEST:
            aims[weapon] = None if weapon in DEFENSIVE else order.target
        elif weapon is Weapon.MISSILE and order.target not in contacts:
            aims[weapon] = order.target
        else:
            aims[weapon] = (
                None if why_not_target(ship, weapon, contacts.get(order.target), later=later) else order.target
            )
    return [
        BatteryOrder(weapon=b.weapon, turrets=b.turrets, target=aims[b.weapon]) for b in preset(ship, order.grouping)
    ]


def targets(ship: Ship, orders: Sequence[BatteryOrder], contacts: Mapping[str, Contact]) -> list[str | None]:
    wanted = {(order.weapon, order.target) for order in orders}
    best = best_target(ship, contacts) if any(target == BEST for _, target in wanted) else None
    aims = {aim: aimed_at(ship, *aim, best) for aim in wanted}
    return [aims[order.weapon, order.target] for order in orders]


def declare(ship: Ship, order: FireOrder, contacts: Mapping[str, Contact]) -> tuple[Declared, ...]:
    """The order's batteries must be legal groupings. Any that cannot act says why."""
    orders = spelled_out(ship, order, contacts)
    aimed = targets(ship, orders, contacts)
    batteries = [Battery(o.weapon, o.turrets) for o in orders]
    posts = man(ship.arms, batteries, aimed)
    allowance = _allowance(ship)
    return tuple(
        allowance.lay(
            Declared(
                weapon=b.weapon,
                turrets=b.turrets,
                post=posts.get(index),
                target=aimed[index],
                sand=orders[index].sand,
                regrouped=lacks_software(ship, b),
            )
        )
        for index, b in enumerate(batteries)
    )


def lacks_software(ship: Ship, battery: Battery) -> bool:
    """Whether it is regrouped, on a ship without the flexible version of some lesser fire program."""
    return not (ship.profile.gunner_interact and ship.profile.anti_missile) and is_regrouped(ship, battery)


def is_regrouped(ship: Ship, battery: Battery) -> bool:
    return Battery(battery.weapon, tuple(sorted(battery.turrets))) not in ship.arms.default


def still_ready(ship: Ship, *weapons: Weapon) -> list[tuple[int, Declared]]:
    """The unspent batteries of those weapons, by place in the declaration, as damage has now left them."""
    if not any(b.weapon in weapons and not b.spent for b in ship.batteries):
        return []
    allowance = _allowance(ship)
    # Other weapons matter only while they compete for power.
    laid = [(i, allowance.lay(b)) for i, b in enumerate(ship.batteries) if b.weapon in weapons or allowance.rationed]
    return [(index, b) for index, b in laid if b.weapon in weapons and b.factor and not b.spent]


def by_default(ship: Ship) -> Iterator[Declared]:
    """The default batteries as they would be laid if every one had a gunner."""
    allowance = _allowance(ship)
    return (allowance.lay(Declared(weapon=b.weapon, turrets=b.turrets, post=FIRE_CONTROL)) for b in ship.arms.default)


def marked_spent(ship: Ship, used: Mapping[int, Declared]) -> Ship:
    batteries = (replace(used[i], spent=True) if i in used else b for i, b in enumerate(ship.batteries))
    return replace(ship, batteries=tuple(batteries))


def after_use(ship: Ship, used: Mapping[int, Declared]) -> Ship:
    """The ship once some of its batteries, given by place in the declaration, have fired."""
    if not used:
        return ship
    ship, condition = marked_spent(ship, used), ship.condition
    if not ship.options.count_ammunition:
        return ship
    for weapon in ammunition.COUNTED:
        if turrets := tuple(n for b in used.values() if b.weapon is weapon and not b.sand for n in b.ready):
            condition = ammunition.after_firing(ship.profile, condition, Battery(weapon, turrets))
    if canisters := sum(battery.weapons for battery in used.values() if battery.sand):
        condition = ammunition.after_casting_from_racks(ship.profile, condition, canisters)
    return ship if condition is ship.condition else ship.in_condition(condition)


def is_armed(ship: Ship) -> bool:
    """Whether it has a weapon that could attack, now or after reloading."""
    return ship.profile.deadfall > ship.condition.dropped or any(
        battery.factor or (battery.why_idle == Allowance.EMPTY and _can_reload(ship, battery))
        for battery in by_default(replace(ship, globe=0) if ship.globe else ship)
        if battery.weapon not in DEFENSIVE
    )


def _can_reload(ship: Ship, battery: Declared) -> bool:
    return any(reloading.can_reload(ship.profile, ship.condition, n) for n in battery.turrets)
