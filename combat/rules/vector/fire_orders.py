"""A ship's fire order: what silence means, what is wrong with one, and the ship as it opens fire."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat.rules import globes
from combat.rules.laying import NO_GUNNER
from combat.rules.vector import fire_plan, squadrons
from combat.rules.vector.contacts import Contact
from combat.rules.vector.crewed_fire import own_turrets
from combat.rules.vector.declaration import declare, preset, spelled_out, targets
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder, Preset
from combat.rules.vector.missile_targets import why_not_aim
from combat.rules.vector.orders import BEST
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.standing import Guard
from combat.rules.vector.targets import NO_SUCH_CONTACT
from combat.rules.vector.view import View
from shipyard.rules.batteries import Battery, grouping_faults, why_fixed
from shipyard.rules.manning import man
from shipyard.rules.weapons import DEFENSIVE, Weapon


def default(view: View, ship: Ship) -> FireOrder:
    """The standing orders. Their priority and their thrift with missiles are part of what the best target means."""
    guarding = ship.doctrine.guard is not Guard.NONE and fire_plan.danger(view, ship)
    if not (ship.doctrine.regroup or guarding) or own_turrets(view, ship):
        return FireOrder()
    order = fire_plan.planned(view, ship, view.best_target(ship), BEST)
    return FireOrder() if faults(view, ship, order) else order


def carried(view: View, ship: Ship) -> FireOrder:
    """Last round's order, to start this round's from, unless the standing orders say how to group and what to hold."""
    if own_turrets(view, ship) or ship.doctrine.regroup or ship.doctrine.guard is not Guard.NONE:
        return default(view, ship)
    order = replace(ship.last_fire, globe=None, doctrine=None)
    if not (ship.turrets and order.batteries):
        return order
    # What the players in turrets chose was theirs, and not the chief's.
    theirs = [b for b in order.batteries if min(b.turrets) in ship.turrets and b.weapon not in DEFENSIVE and not b.sand]
    return replace(order, batteries=tuple(replace(b, target=BEST) if b in theirs else b for b in order.batteries))


def faults(view: View, ship: Ship, order: FireOrder) -> list[str]:
    if turrets := own_turrets(view, ship):
        return _why_none_can(view, ship, order.target, turrets)
    if order.globe and order.globe not in globes.settings(ship.profile, ship.condition):
        return [f"It has no black globe that can be on for {order.globe}0% of the time."]
    ship = prepared(ship, order)
    batteries = spelled_out(ship, order, view.contacts, later=view.phase is not Phase.FIRE)
    if order.batteries is None:
        wrong = _why_none_can(view, ship, order.target)
    elif not (
        wrong := grouping_faults(ship.profile, ship.condition, [Battery(b.weapon, b.turrets) for b in batteries])
    ):
        wrong = _aim_faults(view, ship, batteries)
    # The default grouping is always allowed; whatever it leaves without a gunner stays idle.
    if not wrong and (order.batteries is not None or order.grouping is not Preset.DEFAULT):
        wrong = _unmanned(
            ship, [Battery(b.weapon, b.turrets) for b in batteries], targets(ship, batteries, view.contacts)
        )
    return list(dict.fromkeys(wrong))


def _aim_faults(view: View, ship: Ship, batteries: Sequence[BatteryOrder]) -> list[str]:
    # Only for a site does it matter which launchers they are.
    aims = {(b.weapon, b.target, b.target in view.contacts or b.turrets): b for b in batteries if b.target}
    wrong = [why for b in aims.values() if (why := _why_not(view, ship, b.weapon, b.turrets, b.target))]
    for battery in (battery for battery in batteries if battery.sand):
        if not ship.options.racks_fire_sand:
            wrong.append("Missile racks do not fire sand in this battle.")
        elif battery.weapon is not Weapon.MISSILE or battery.target or not ship.arms.is_turret(battery.turrets[0]):
            wrong.append("Only missile turrets with no target can be loaded with sand.")
    return wrong


def _unmanned(ship: Ship, batteries: Sequence[Battery], aims: Sequence[str | None]) -> list[str]:
    posts = man(ship.arms, batteries, aims)
    return [
        f"The battery of {battery.weapon.plural} in {ship.arms.name(battery.turrets)} {NO_GUNNER}."
        for index, battery in enumerate(batteries)
        if index not in posts
    ]


def why_not_preset(ship: Ship, grouping: Preset) -> str | None:
    if grouping is Preset.DEFAULT:
        return None
    fixed = [why_fixed(ship.profile, ship.condition, weapon) for weapon in ship.arms.built]
    if fixed and all(fixed):
        return fixed[0]
    batteries = preset(ship, grouping)
    return next(iter(_unmanned(ship, batteries, [None] * len(batteries))), None)


def _why_not(view: View, ship: Ship, weapon: Weapon, turrets: Sequence[int], target: str | None) -> str | None:
    if target is None or (target == BEST and weapon not in DEFENSIVE):
        return None
    return why_not_aim(view, ship, weapon, turrets, target, later=view.phase is not Phase.FIRE)


def _why_none_can(view: View, ship: Ship, target: str | None, among: Sequence[int] = ()) -> list[str]:
    """One target for many weapons stands if any of them can attack it."""
    if target in (None, BEST):
        return []
    reasons: dict[str, None] = {}
    for weapon, sizes in ship.arms.left.items():
        mounts = [n for n, left in sizes.items() if left and weapon not in DEFENSIVE and (not among or n in among)]
        for number in mounts if weapon is Weapon.MISSILE else mounts[:1]:
            if not (why := _why_not(view, ship, weapon, [number], target)):
                return []
            reasons[why] = None
    if target in view.contacts:
        return list(reasons)
    return [why for why in reasons if why != NO_SUCH_CONTACT] or [NO_SUCH_CONTACT]


def retargeted(view: View, ship: Ship, order: FireOrder) -> FireOrder:
    """The same grouping less any turrets it has lost, with the best target in place of any that cannot be attacked."""
    if own_turrets(view, ship):
        return FireOrder()
    order = replace(order, globe=order.globe and ship.with_globe(order.globe).globe)
    if order.batteries is None:
        return replace(order, target=BEST) if _why_none_can(view, ship, order.target) else order
    batteries = []
    for battery in order.batteries:
        left = ship.arms.left.get(battery.weapon, {})
        if turrets := tuple(number for number in battery.turrets if left.get(number)):
            target = BEST if _why_not(view, ship, battery.weapon, turrets, battery.target) else battery.target
            batteries.append(replace(battery, turrets=turrets, target=target))
    return replace(order, target=BEST, batteries=tuple(batteries))


def prepared(ship: Ship, order: FireOrder) -> Ship:
    """With the order's standing orders and globe in force."""
    if order.doctrine:
        ship = replace(ship, doctrine=order.doctrine)
    return ship.with_globe(ship.globe if order.globe is None else order.globe)


def declared(ships: Mapping[str, Ship], ship: Ship, order: FireOrder, contacts: Mapping[str, Contact]) -> Ship:
    """The ship as it opens fire. Previews and the phase itself both start from this."""
    ship = prepared(ship, order)
    batteries = squadrons.in_formation(ships, ship, declare(ship, order, contacts))
    return replace(ship, batteries=batteries, last_fire=order)
