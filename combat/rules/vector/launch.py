"""Phase 6: launch. Missile batteries send off their salvos, and then idle gunners reload."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector import house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import after_use, still_ready
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Launched, Reloaded
from combat.rules.vector.gunnery_orders import LaunchOrder
from combat.rules.vector.orders import BEST
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import FAIR_GAME, Declared, Ship
from combat.rules.vector.targets import aimed_at, best_target, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.ammunition import after_reloading
from shipyard.rules.manning import FIRE_CONTROL
from shipyard.rules.weapons import Weapon

SECOND_TARGET = "A gunner has one target a round, and that launch would give one a second."


def default(view: View, ship: Ship) -> LaunchOrder:
    return LaunchOrder()


def faults(view: View, ship: Ship, order: LaunchOrder) -> list[str]:
    later = view.phase is not Phase.LAUNCH
    wrong = []
    for aim in order.changes:
        if aim.turret not in ship.arms.built.get(Weapon.MISSILE, ()):
            wrong.append(f"There are no missiles in turret {aim.turret}.")
        elif aim.target and aim.target != BEST:
            wrong.append(why_not_target(ship, Weapon.MISSILE, view.contacts.get(aim.target), later=later) or "")
    if order.changes and not any(wrong) and not later:
        engaged = engaged_gunners(ship)
        if any(overtaxes(engaged, battery, battery.target) for battery in aimed(ship, order, view.contacts).values()):
            wrong.append(SECOND_TARGET)
    return [fault for fault in dict.fromkeys(wrong) if fault]


def engaged_gunners(ship: Ship) -> dict[int | None, str]:
    """By turret, the target at which its gunner has already fired."""
    return {b.post: b.target for b in ship.batteries if b.spent and b.target and b.post != FIRE_CONTROL}


def overtaxes(engaged: Mapping[int | None, str], battery: Declared, target: str | None) -> bool:
    return target is not None and engaged.get(battery.post, target) != target


def aimed(ship: Ship, order: LaunchOrder, contacts: Mapping[str, Contact]) -> dict[int, Declared]:
    """The missile batteries that can launch, by place in the declaration, each with the target it now has."""
    changes = {aim.turret: aim.target for aim in order.changes}
    best = best_target(ship, contacts) if BEST in changes.values() else None
    named = {*changes.values(), ship.last_fire.target, *(battery.target for battery in ship.last_fire.batteries or ())}
    batteries = {}
    for index, battery in still_ready(ship, Weapon.MISSILE):
        wanted = next((changes[turret] for turret in battery.turrets if turret in changes), battery.target)
        target = aimed_at(ship, Weapon.MISSILE, wanted, best)
        # Missiles are not wasted on a ship that has been disabled since, unless it was chosen by name.
        if target and contacts[target].fate not in (FAIR_GAME if target in named else (None,)):
            target = None
        batteries[index] = replace(battery, target=target or None)
    return batteries


def resolve(fight: Fight, orders: Mapping[str, LaunchOrder]) -> None:
    contacts = {side: fight.contacts(side) for side in fight.tracks}
    for ship_id, order in orders.items():
        ship = fight.ships[ship_id]
        launching = {i: battery for i, battery in aimed(ship, order, contacts[ship.side]).items() if battery.target}
        for index, battery in launching.items():
            _launch(fight, ship, index, battery)
        fight.put(_reloaded(fight, after_use(ship, launching)))


def _launch(fight: Fight, ship: Ship, index: int, battery: Declared) -> None:
    assert battery.target
    salvo = Salvo(
        id=fight.dice.token(f"{ship.id}/{index}"),
        side=ship.side,
        launcher=ship.id,
        target=battery.target,
        missiles=battery.weapons,
        factor=battery.factor,
        from_turrets=ship.arms.is_turret(battery.turrets[0]),
        at=ship.at,
        vector=ship.vector,
        rounds_left=house.SALVO_ROUNDS,
    )
    fight.salvos[salvo.id] = salvo
    event = Launched(ship.id, salvo.id, salvo.missiles, salvo.target)
    fight.tell(event, (ship.side,))
    fight.echo(replace(event, target=None), [side for side in fight.watchers(ship) if side != ship.side])


def _reloaded(fight: Fight, ship: Ship) -> Ship:
    if not ship.condition.fired:
        return ship
    spent = [battery for battery in ship.batteries if battery.spent]
    at_work = {b.post for b in spent if b.post and ship.arms.is_turret(b.post)}
    busy = {turret for battery in spent for turret in battery.ready} | at_work
    condition = after_reloading(ship.profile, ship.condition, ship.profile.turret_gunners - len(at_work), busy)
    for weapon, fired in ship.condition.fired.items():
        if count := sum(fired.values()) - sum(condition.fired.get(weapon, {}).values()):
            fight.tell(Reloaded(ship.id, weapon, count), (ship.side,))
    # Reloading moves shots about within the ship, and changes none of its figures.
    return replace(ship, condition=condition)
