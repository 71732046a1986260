"""Phase 6: launch. From the worst Tactics result to the best, ships send off salvos and craft. Then they reload,
dock, board and jump.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.laying import Declared, part_of_bay
from combat.rules.vector import boarding, bombardment, craft, docking, house, jumping, squadrons
from combat.rules.vector.attacks import gunner_check
from combat.rules.vector.declaration import marked_spent
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Expended, Guided, Launched, Reloaded
from combat.rules.vector.gunnery_orders import INCOMING, SITE, Aim, Guide, LaunchOrder
from combat.rules.vector.launch_orders import Loading, aimed, change_for, loaded
from combat.rules.vector.launch_orders import faults as faults
from combat.rules.vector.missile_targets import Sky, incoming
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.ships import GUIDING, Ship
from combat.rules.vector.view import View
from shipyard.rules.crew import Skill
from shipyard.rules.reloading import after_reloading


def default(view: View, ship: Ship) -> LaunchOrder:
    return LaunchOrder()


def resolve(fight: Fight, orders: Mapping[str, LaunchOrder]) -> None:
    skies = {side: Sky(fight, side, fight.contacts(side)) for side in fight.tracks}
    fight.ships |= {ship.id: replace(ship, guiding=0) for ship in fight.ships.values() if ship.guiding}
    for ship in sorted(fight.before.ships.values(), key=lambda ship: (ship.tactics, ship.id)):
        if ship.id in orders:
            _take_turn(fight, skies[ship.side], fight.ships[ship.id], orders[ship.id])
        if not ship.fate:
            craft.launch(fight, ship.id)
    for ship_id in orders:
        fight.put(_reloaded(fight, fight.ships[ship_id]))
    docking.resolve(fight)
    boarding.resolve(fight)
    jumping.depart(fight)


def _take_turn(fight: Fight, sky: Sky, ship: Ship, order: LaunchOrder) -> None:
    batteries = aimed(sky, ship, order)
    if any(battery.target == INCOMING for battery in batteries.values()) and not incoming(fight, ship):
        batteries = {index: battery for index, battery in batteries.items() if battery.target != INCOMING}
    own = {index: battery for index, battery in batteries.items() if battery.target}
    guides = list(order.guide)
    if own:
        joined = squadrons.joined(fight.before.ships, ship, own)
        loadings, condition = loaded(sky, ship, order, joined)
        ship = marked_spent(ship, own).in_condition(condition)
        if any(loading.bonus for loading in loadings.values()):
            ship = replace(ship, fired_intensely=True)
        changes = {aim.turret: aim for aim in order.changes}
        for index, battery in joined.items():
            guides += _fire(fight, ship, index, battery, loadings[index], change_for(changes, battery))
        squadrons.spend(fight, ship, joined)
    if order.deadfall:
        ship = bombardment.drop(fight, ship, order.deadfall)
    if guides:
        ship = replace(ship, guiding=len(guides))
    for nth, guide in enumerate(guides):
        _guide(fight, ship, nth, guide)
    fight.put(ship)


def _fire(fight: Fight, ship: Ship, index: int, battery: Declared, loading: Loading, aim: Aim | None) -> list[Guide]:
    """One battery, as one salvo or a bay's several. Gives the courses of those that are to be flown by hand."""
    assert battery.target
    targets = (battery.target, *(aim.others if aim else ()))[: battery.weapons]
    guides = []
    for part, target in enumerate(targets):
        missiles, factor = part_of_bay(battery, part, len(targets))
        mark = incoming(fight, ship) if target == INCOMING else target
        if mark is None or mark.startswith(SITE):
            fight.tell(Expended(ship.id, missiles * loading.rounds), (ship.side,))
            if mark:
                bombardment.bombard(fight, ship, mark, factor, loading.bonus)
            continue
        salvo = Salvo(
            id=fight.dice.token(f"{ship.id}/{index}" + f".{part}" * bool(part)),
            side=ship.side,
            launcher=ship.id,
            target=mark,
            missiles=missiles,
            launched=missiles,
            factor=factor,
            from_turrets=ship.arms.is_turret(battery.turrets[0]),
            nuclear=loading.nuclear,
            bonus=loading.bonus,
            gunner=gunner_check(ship, battery).modifiers,
            at=ship.at,
            vector=ship.vector,
            fall=ship.fall,
            rounds_left=house.SALVO_ROUNDS,
        )
        _launch(fight, ship, salvo, loading)
        if aim and aim.to:
            guides.append(Guide(salvo=salvo.id, to=aim.to))
    return guides


def _launch(fight: Fight, ship: Ship, salvo: Salvo, loading: Loading) -> None:
    fight.salvos[salvo.id] = salvo
    at_a_salvo = salvo.target not in fight.ships
    event = Launched(
        ship.id, salvo.id, salvo.missiles * loading.rounds, salvo.target, salvo.nuclear, salvo.bonus, at_a_salvo
    )
    fight.tell(event, (ship.side,))
    vague = replace(event, target=None, nuclear=False, counter=False)
    fight.echo(vague, [side for side in fight.watchers(ship) if side != ship.side])


def _guide(fight: Fight, ship: Ship, nth: int, guide: Guide) -> None:
    salvo = fight.salvos[guide.salvo]
    gunner = ship.check(Skill.GUNNER_MISSILE, GUIDING + nth).modifiers
    fight.salvos[salvo.id] = replace(salvo, plot=guide.to, target=guide.target or salvo.target, gunner=gunner)
    fight.tell(Guided(ship.id, salvo.missiles), (ship.side,))


def _reloaded(fight: Fight, ship: Ship) -> Ship:
    if not ship.condition.fired and not ship.condition.drawn:
        return ship
    spent = [battery for battery in ship.batteries if battery.spent]
    at_work = {b.post for b in spent if b.post and ship.arms.is_turret(b.post)}
    busy = {turret for battery in spent for turret in battery.ready} | at_work
    condition = after_reloading(ship.profile, ship.condition, ship.profile.turret_gunners - len(at_work), busy)
    for weapon, fired in ship.condition.fired.items():
        if count := sum(fired.values()) - sum(condition.fired.get(weapon, {}).values()):
            fight.tell(Reloaded(ship.id, weapon, count), (ship.side,))
    # Nuclear missiles count as HE once they are in a launcher. No other figure changes.
    return ship.in_condition(condition) if ship.figures.nuclear else replace(ship, condition=condition)
