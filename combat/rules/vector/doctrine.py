"""The computer captain's gunnery: standing orders of its own, turned on whatever its side's goals make the target."""

from msgspec.structs import replace

from combat.rules import globes
from combat.rules.laying import Declared
from combat.rules.vector import bombardment, fire_orders, fire_plan, house, launch_orders
from combat.rules.vector.contacts import Contact
from combat.rules.vector.crewed_fire import own_turrets
from combat.rules.vector.goals import Objective
from combat.rules.vector.gunnery_orders import INCOMING, SITE, Aim, BatteryOrder, FireOrder, LaunchOrder
from combat.rules.vector.hits import hull_multiplier
from combat.rules.vector.orders import BEST
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.standing import Doctrine, Guard, Spend
from combat.rules.vector.targets import best_target, can_be_boarded, flight_time
from combat.rules.vector.view import View
from shipyard.rules.ammunition import INTENSE_ROUNDS
from shipyard.rules.batteries import Battery
from shipyard.rules.weapons import DEFENSIVE, Weapon

CAPTAINS = Doctrine(guard=Guard.ENOUGH, missiles=Spend.SURE, regroup=True)
"""For a ship that has been given none."""
ROUNDS_IN_RESERVE = 12
GLOBE_HEADROOM = 1_000
"""The free capacity below which it will not risk the globe."""
HEAVY_BLOW = 12
"""Pips on the damage dice of one attack that goes well."""


def fire(view: View, ship: Ship) -> FireOrder:
    if own_turrets(view, ship):
        return FireOrder()
    following = replace(ship, doctrine=CAPTAINS) if ship.doctrine == Doctrine() else ship
    target = _quarry(view, ship)
    # Ahead of the phase the best target is left open, unless a goal might rule it out.
    aim = BEST if view.phase is not Phase.FIRE and not view.goals else target.id if target else None
    order = fire_plan.planned(view, following, target, aim)
    if target and _is_prize(view, target):
        order = _sparing(ship, order, target)
    order = replace(order, priority=tuple(house.BEAM_REACH), globe=_globe(view, ship, target))
    return FireOrder(target=None if view.goals else BEST) if fire_orders.faults(view, ship, order) else order


def _named(view: View, objective: Objective) -> set[str]:
    return {name for goal, _ in view.goals if goal.objective is objective for name in goal.ships}


def _is_prize(view: View, contact: Contact) -> bool:
    """Until a ship is identified, it may be the one that must be taken."""
    prizes = _named(view, Objective.CAPTURE)
    return contact.name in prizes if contact.identified else bool(prizes)


def _is_beaten(view: View, contact: Contact) -> bool:
    return contact.fate is not None or (can_be_boarded(contact) and _is_prize(view, contact))


def _quarry(view: View, ship: Ship) -> Contact | None:
    if not view.goals:
        return view.best_target(ship)
    fair = {contact.id: contact for contact in view.contacts.values() if not _is_beaten(view, contact)}
    marked = _named(view, Objective.DEFEAT)
    near = {
        contact.id: contact
        for contact in fair.values()
        if contact.name in marked and ship.has_lock(contact.id) and ship.at.distance(contact.at) <= house.GOOD_RANGE
    }
    return best_target(ship, near) or best_target(ship, fair)


def _sparing(ship: Ship, order: FireOrder, target: Contact) -> FireOrder:
    """Only as many batteries as could hardly destroy it, and no bay or spinal mount, for they cause criticals."""
    full = house.full_hull(target.classified.tons if target.classified else round(100 * 10 ** (target.size / 2 - 0.25)))
    allowed = full + full * (target.identified.hull_percent if target.identified else 0) // 100
    batteries: list[BatteryOrder] = []
    for each in order.batteries or ():
        if each.target and each.weapon not in DEFENSIVE:
            # The first to fire is allowed the risk of a second hit, or a battered prize might never be stopped.
            pips = HEAVY_BLOW if any(other.target for other in batteries) else HEAVY_BLOW // 2
            blow = pips * hull_multiplier(ship.arms.factor(Battery(each.weapon, each.turrets)))
            fires = blow < allowed and ship.arms.is_turret(each.turrets[0])
            allowed -= blow * fires
            batteries.append(each if fires else replace(each, target=None))
        else:
            batteries.append(each)
    return replace(order, batteries=tuple(batteries))


def _losing(ship: Ship) -> bool:
    return 2 * ship.figures.hull < ship.figures.full_hull


def _globe(view: View, ship: Ship, target: Contact | None) -> int | None:
    """Flicker hinders both sides' beams alike, so it is for missiles, or for when it is getting the worst of it."""
    if not ship.profile.black_globe:
        return None
    wanted = fire_plan.danger(view, ship) or _losing(ship) or (target and not ship.has_lock(target.id))
    safe = globes.capacity(ship.profile) - ship.stored >= max(GLOBE_HEADROOM, ship.stored)
    return max(globes.settings(ship.profile, ship.condition)[:-1], default=0) if wanted and safe else 0


def launch(view: View, ship: Ship) -> LaunchOrder:
    """Bombard the site that it must, send idle missiles at salvos that threaten it, and make the rest count."""
    sites = [SITE + goal.site for goal, _ in view.goals if goal.objective is Objective.BOMBARD and goal.site]
    deadfall = next((site for site in sites if not bombardment.why_not_drop(view.worlds, ship, site)), None)
    if not ship.arms.counts.get(Weapon.MISSILE):
        return LaunchOrder(deadfall=deadfall)
    if view.phase is not Phase.LAUNCH:
        ship = fire_orders.declared(view.ships, ship, fire(view, ship), view.contacts)
    batteries = list(launch_orders.aimed(view, ship, LaunchOrder()).values())
    engaged = launch_orders.engaged_gunners(ship)
    threats = 0 if all(battery.target for battery in batteries) else _threats(view, ship)
    changes, at_ships = [], []
    for battery in batteries:
        site = next((s for s in sites if not bombardment.why_not_bombard(view.worlds, ship, battery.turrets, s)), None)
        aim = site or (INCOMING if threats and not battery.target else None)
        if aim and not launch_orders.overtaxes(engaged, battery, aim):
            changes.append(Aim(turret=battery.turrets[0], target=aim))
            threats -= bool(threats and not site)
        elif battery.target in view.contacts and _is_beaten(view, view.contacts[battery.target]):
            changes.append(Aim(turret=battery.turrets[0], target=None))
        elif battery.target in view.contacts:
            at_ships.append(battery)
    order = LaunchOrder(changes=tuple(changes), deadfall=deadfall)
    return _heavier(view, ship, order, at_ships) if at_ships else order


def _threats(view: View, ship: Ship) -> int:
    """The enemy salvos that could reach it next round."""
    flying, counter = (s for s in view.salvos if s.side != ship.side and not s.attacking), {ship.id: ship.counter}
    return sum(bool(salvo.within_reach(counter)) for salvo in flying)


def _heavier(view: View, ship: Ship, order: LaunchOrder, batteries: list[Declared]) -> LaunchOrder:
    """Nuclear and high-intensity fire are kept for a ship of some size that need not be taken whole."""
    target = view.contacts[batteries[0].target or ""]
    if _is_prize(view, target) or target.size < house.size_modifier(ship.profile.tons) - 2:
        return order
    order = replace(order, nuclear=ship.figures.nuclear > 0)
    if order.changes or ship.fired_intensely or flight_time(ship, target) != 1:
        return order
    spare = ship.figures.missiles // sum(b.weapons for b in batteries) - (0 if _losing(ship) else ROUNDS_IN_RESERVE)
    return replace(order, intense=next((rounds for rounds in reversed(INTENSE_ROUNDS) if rounds <= spare), 0))
