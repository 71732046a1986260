"""Phase 4: direct fire. Batteries are declared, and every attack is rolled before any damage counts."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat.rules import globes
from combat.rules.checks import Result
from combat.rules.laying import FLAW_STRIKES, NO_GUNNER, Declared
from combat.rules.vector import fire_plan, house, squadrons
from combat.rules.vector.attacks import attack_check, dodge_check, hits_for
from combat.rules.vector.contacts import Contact
from combat.rules.vector.crewed_fire import own_turrets
from combat.rules.vector.declaration import after_use, declare, is_regrouped, preset, spelled_out, targets
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Attack, Dodge, Flaw, GlobeSet, Grouped
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder, Preset
from combat.rules.vector.hits import Victim, Volley
from combat.rules.vector.missile_targets import why_not_aim
from combat.rules.vector.orders import BEST
from combat.rules.vector.setup import Detail, Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.standing import Guard
from combat.rules.vector.targets import NO_SUCH_CONTACT, best_target
from combat.rules.vector.view import View
from shipyard.rules.batteries import Battery, grouping_faults, why_fixed
from shipyard.rules.condition import Wreckage
from shipyard.rules.manning import man
from shipyard.rules.weapons import DEFENSIVE, TOP_FACTOR, Weapon


def default(view: View, ship: Ship) -> FireOrder:
    """The standing orders. Their priority and their thrift with missiles are part of what the best target means."""
    guarding = ship.doctrine.guard is not Guard.NONE and fire_plan.danger(view, ship)
    if not (ship.doctrine.regroup or guarding) or own_turrets(view, ship):
        return FireOrder()
    order = fire_plan.planned(view, ship, best_target(ship, view.contacts), BEST)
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


def resolve(fight: Fight, orders: Mapping[str, FireOrder]) -> None:
    contacts = {side: fight.contacts(side) for side in fight.tracks}
    idle = (ship for ship in fight.ships.values() if ship.id not in orders and (ship.batteries or ship.globe))
    fight.ships |= {ship.id: replace(ship, batteries=(), globe=0) for ship in idle}
    for ship_id, order in orders.items():
        _declare(fight, fight.ships[ship_id].drained(), order, contacts[fight.ships[ship_id].side])

    shots: list[tuple[Ship, Declared, Contact]] = []
    for ship in [fight.ships[ship_id] for ship_id in orders]:
        firing = {i: b for i, b in enumerate(ship.batteries) if b.target and b.factor and b.weapon in house.BEAM_REACH}
        joined = squadrons.joined(fight.before.ships, ship, firing)
        shots += [(ship, battery, contacts[ship.side][battery.target or ""]) for battery in joined.values()]
        fight.put(after_use(fight.ships[ship.id], firing))
        squadrons.spend(fight, ship, joined)

    # The heaviest attacks come first, so that they are the ones that meet the sand.
    victims: dict[str, Victim] = {}
    for ship, battery, target in sorted(shots, key=lambda shot: (-shot[1].factor, shot[0].id)):
        if volley := _attack(fight, ship, battery, target):
            if target.id not in victims:
                victims[target.id] = Victim(fight, fight.ships[target.id])
            victims[target.id].take(volley)
    for victim in victims.values():
        fight.put(victim.afterwards())


def _declare(fight: Fight, before: Ship, order: FireOrder, contacts: Mapping[str, Contact]) -> None:
    ship = declared(fight.before.ships, before, order, contacts)
    if ship.id in fight.flaws and any(is_regrouped(ship, b.battery) for b in ship.batteries):
        roll = fight.dice.roll(1, ship.id, "flaw")
        strikes = roll.total >= FLAW_STRIKES
        fight.tell(Flaw(ship.id, strikes), (ship.side,) if strikes else (), roll)
        if strikes:
            fight.flaws = tuple(flawed for flawed in fight.flaws if flawed != ship.id)
            ship = declared(fight.before.ships, *_locked(ship, order), contacts)
    fight.put(ship)
    informed = fight.watchers(ship, Detail.IDENTIFIED)
    if ship.globe != before.globe:
        fight.tell(GlobeSet(ship.id, ship.globe), informed)
    if grouping := tuple((Weapon.SAND if b.sand else b.weapon, b.factor) for b in ship.batteries if b.factor):
        fight.tell(Grouped(ship.id, grouping), informed)


def _locked(ship: Ship, order: FireOrder) -> tuple[Ship, FireOrder]:
    """Thrown back on its default batteries. Ruling: each keeps the target that its first turret had."""
    aims = {(battery.weapon, number): battery.target for battery in ship.batteries for number in battery.turrets}
    batteries = tuple(
        BatteryOrder(weapon=b.weapon, turrets=b.turrets, target=aims.get((b.weapon, b.turrets[0])))
        for b in ship.arms.default
    )
    flawed = replace(ship.condition, wreckage=(*ship.condition.wreckage, Wreckage.FATAL_FLAW))
    return ship.in_condition(flawed), replace(order, batteries=batteries)


def _attack(fight: Fight, ship: Ship, battery: Declared, contact: Contact) -> Volley | None:
    target = fight.ships[contact.id]
    result = attack_check(ship, battery, contact).roll(fight.dice, ship.id, "attack")
    hits = hits_for(result.margin)
    if battery.factor > TOP_FACTOR:
        hits = min(hits, house.SPINAL_HITS)
    _tell_of_attack(fight, ship, target, Attack(ship.id, target.id, battery.weapon, battery.factor, hits), result)
    if hits and target.can_evade:
        dodge = dodge_check(target).roll(fight.dice, target.id, f"dodge:{ship.id}")
        avoided = min(hits, 1 + dodge.margin) if dodge.success else 0
        fight.show(Dodge(target.id, avoided), dodge, [target], fight.watchers(target))
        hits -= avoided
    return Volley.of_beams(ship, battery, hits, result) if hits else None


def _tell_of_attack(fight: Fight, ship: Ship, target: Ship, attack: Attack, result: Result) -> None:
    see_firer, see_target = fight.watchers(ship), fight.watchers(target)
    see_both = [side for side in see_target if side in see_firer]
    # The roll gives away the target's computer too, which a third side may not know.
    blind = [side for side in see_both if side != target.side and not fight.tracks[side][target.id].shows_computer]
    fight.show(attack, result, [ship], [side for side in see_both if side not in blind])
    fight.echo(attack, blind)
    if len(see_both) < len(see_target):
        fight.echo(replace(attack, ship=None), [side for side in see_target if side not in see_firer])
