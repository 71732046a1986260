"""Phase 4: direct fire. Batteries are declared, and every attack is rolled before any damage counts."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat.rules.checks import Check, Result
from combat.rules.vector import house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import NO_GUNNER, after_use, declare, preset, spelled_out, targets
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Attack, Dodge, Grouped
from combat.rules.vector.gunnery_orders import FireOrder, Preset
from combat.rules.vector.hits import Victim, Volley, computer_edge
from combat.rules.vector.orders import BEST
from combat.rules.vector.setup import Detail, Phase
from combat.rules.vector.ships import Declared, Ship
from combat.rules.vector.targets import DEFENSIVE, NO_SUCH_CONTACT, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.batteries import Battery, grouping_faults, why_fixed
from shipyard.rules.crew import Skill
from shipyard.rules.manning import man
from shipyard.rules.weapons import TOP_FACTOR, Weapon


def default(view: View, ship: Ship) -> FireOrder:
    return FireOrder()


def faults(view: View, ship: Ship, order: FireOrder) -> list[str]:
    if order.target not in (None, BEST) and order.target not in view.contacts:
        return [NO_SUCH_CONTACT]
    batteries = spelled_out(ship, order, view.contacts, later=view.phase is not Phase.FIRE)
    if order.batteries is None:
        wrong = _why_none_can(view, ship, order.target)
    elif not (
        wrong := grouping_faults(ship.profile, ship.condition, [Battery(b.weapon, b.turrets) for b in batteries])
    ):
        aims = dict.fromkeys((battery.weapon, battery.target) for battery in batteries)
        wrong = [why for weapon, target in aims if (why := _why_not(view, ship, weapon, target))]
    # The default grouping is always allowed; whatever it leaves without a gunner stays idle.
    if not wrong and (order.batteries is not None or order.grouping is not Preset.DEFAULT):
        wrong = _unmanned(
            ship, [Battery(b.weapon, b.turrets) for b in batteries], targets(ship, batteries, view.contacts)
        )
    return list(dict.fromkeys(wrong))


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


def _why_not(view: View, ship: Ship, weapon: Weapon, target: str | None) -> str | None:
    if target is None or (target == BEST and weapon not in DEFENSIVE):
        return None
    return why_not_target(ship, weapon, view.contacts.get(target), later=view.phase is not Phase.FIRE)


def _why_none_can(view: View, ship: Ship, target: str | None) -> list[str]:
    """A preset's target stands if any of the ship's weapons can attack it."""
    weapons = [weapon for weapon, count in ship.arms.counts.items() if count and weapon not in DEFENSIVE]
    reasons = [why for weapon in weapons if (why := _why_not(view, ship, weapon, target))]
    return reasons if len(reasons) == len(weapons) else []


def retargeted(view: View, ship: Ship, order: FireOrder) -> FireOrder:
    """The same grouping less any turrets it has lost, with the best target in place of any that cannot be attacked."""
    if order.batteries is None:
        return replace(order, target=BEST) if _why_none_can(view, ship, order.target) else order
    batteries = []
    for battery in order.batteries:
        left = ship.arms.left.get(battery.weapon, {})
        if turrets := tuple(number for number in battery.turrets if left.get(number)):
            target = BEST if _why_not(view, ship, battery.weapon, battery.target) else battery.target
            batteries.append(replace(battery, turrets=turrets, target=target))
    return replace(order, target=BEST, batteries=tuple(batteries))


def attack_check(ship: Ship, factor: int, target: Contact) -> Check:
    assert target.computer is not None, "a lock shows the computer"
    return ship.check(
        Skill.GUNNER_LASER,
        factor=(house.SPINAL_FACTOR if factor > TOP_FACTOR else factor) // 2,
        size=target.size,
        range=house.range_modifier(ship.at.distance(target.at)),
        computer=computer_edge(ship.figures.computer, target.computer),
    )


def dodge_check(ship: Ship) -> Check:
    pilot = dict(ship.check(Skill.PILOT).modifiers)
    return Check(pilot.pop("skill") // 2, agility=ship.figures.agility, **pilot)


def hits_for(margin: int) -> int:
    return max(1, margin // 2) if margin >= 0 else 0


def resolve(fight: Fight, orders: Mapping[str, FireOrder]) -> None:
    contacts = {side: fight.contacts(side) for side in fight.tracks}
    fight.ships |= {ship.id: replace(ship, batteries=()) for ship in fight.ships.values() if ship.id not in orders}
    for ship_id, order in orders.items():
        ship = fight.ships[ship_id]
        ship = replace(ship, batteries=declare(ship, order, contacts[ship.side]), last_fire=order)
        fight.put(ship)
        if grouping := tuple((battery.weapon, battery.factor) for battery in ship.batteries if battery.factor):
            fight.tell(Grouped(ship.id, grouping), fight.watchers(ship, Detail.IDENTIFIED))

    shots: list[tuple[Ship, Declared, Contact]] = []
    for ship in [fight.ships[ship_id] for ship_id in orders]:
        firing = {i: b for i, b in enumerate(ship.batteries) if b.target and b.factor and b.weapon in house.BEAM_REACH}
        shots += [(ship, battery, contacts[ship.side][battery.target or ""]) for battery in firing.values()]
        fight.put(after_use(ship, firing))

    # The heaviest attacks come first, so that they are the ones that meet the sand.
    victims: dict[str, Victim] = {}
    for ship, battery, target in sorted(shots, key=lambda shot: (-shot[1].factor, shot[0].id)):
        if volley := _attack(fight, ship, battery, target):
            if target.id not in victims:
                victims[target.id] = Victim(fight, fight.ships[target.id])
            victims[target.id].take(volley)
    for victim in victims.values():
        fight.put(victim.afterwards())


def _attack(fight: Fight, ship: Ship, battery: Declared, contact: Contact) -> Volley | None:
    target = fight.ships[contact.id]
    result = attack_check(ship, battery.factor, contact).roll(fight.dice, ship.id, "attack")
    hits = hits_for(result.margin)
    _tell_of_attack(fight, ship, target, Attack(ship.id, target.id, battery.weapon, battery.factor, hits), result)
    if hits and target.can_evade:
        dodge = dodge_check(target).roll(fight.dice, target.id, f"dodge:{ship.id}")
        avoided = min(hits, 1 + dodge.margin) if dodge.success else 0
        fight.show(Dodge(target.id, avoided), dodge, [target], fight.watchers(target))
        hits -= avoided
    if not hits:
        return None
    return Volley(
        firer=ship,
        weapon=battery.weapon,
        factor=battery.factor,
        hits=hits,
        from_turrets=ship.arms.is_turret(battery.turrets[0]),
        critical=result.critical,
    )


def _tell_of_attack(fight: Fight, ship: Ship, target: Ship, attack: Attack, result: Result) -> None:
    see_firer, see_target = fight.watchers(ship), fight.watchers(target)
    see_both = [side for side in see_target if side in see_firer]
    # The roll gives away the target's computer too, which a third side may not know.
    blind = [side for side in see_both if side != target.side and not fight.tracks[side][target.id].shows_computer]
    fight.show(attack, result, [ship], [side for side in see_both if side not in blind])
    fight.echo(attack, blind)
    if len(see_both) < len(see_target):
        fight.echo(replace(attack, ship=None), [side for side in see_target if side not in see_firer])
