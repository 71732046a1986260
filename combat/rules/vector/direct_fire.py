"""Phase 4: direct fire. Batteries are declared, and every attack is rolled before any damage counts."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.checks import Result
from combat.rules.laying import FLAW_STRIKES, Declared
from combat.rules.vector import house, squadrons
from combat.rules.vector.attacks import attack_check, dodge_check, hits_for
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import after_use, is_regrouped
from combat.rules.vector.fight import Fight
from combat.rules.vector.fire_orders import declared
from combat.rules.vector.gunnery_events import Attack, Dodge, Flaw, GlobeSet, Grouped
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder
from combat.rules.vector.hits import Victim, Volley
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Ship
from shipyard.rules.condition import Wreckage
from shipyard.rules.weapons import TOP_FACTOR, Weapon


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
