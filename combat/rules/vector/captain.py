"""The computer captain's piloting and sensors. It sees only its seat's view and rolls no dice."""

from msgspec.structs import replace

from combat.rules import jump
from combat.rules.vector import craft, helm, house, jumping
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import is_armed
from combat.rules.vector.fire_plan import gun_range
from combat.rules.vector.goals import OWN_SHIPS, Goal, Objective
from combat.rules.vector.orders import BEST, DetectionOrder, Intent, JumpOrder, Plot, Sensor
from combat.rules.vector.ships import FAIR_GAME, Fate, Ship
from combat.rules.vector.standing import Helm, Stance
from combat.rules.vector.targets import best_target, can_be_boarded
from combat.rules.vector.view import View
from combat.rules.vector.worlds import hidden
from tabletop.rules.hexes import ORIGIN, Hex

MISSILE_RANGE, CARRIER_RANGE = 6, 18
AMBUSH_RANGE, CLOSING_SPEED = 10, 2
ROUNDS_AFTER_GHOST = 3
ROUNDS_TO_A_LEG, ROUNDS_TO_A_CORNER = 8, 3
SEARCH_RADIUS, SEARCH_HEIGHT = 35, 3
CORNERS = tuple(Hex(q, r) for q, r in ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)))
DANGER_RANGE = 15
DESPERATE_HULL = 35
"""The percentage below which it jumps from wherever it is."""


def scan(view: View, ship: Ship) -> DetectionOrder:
    errand = _errand(view, ship)
    if ship.rounds_unarmed >= house.ROUNDS_BEFORE_SURRENDER and not _still_of_use(view, ship, errand):
        return DetectionOrder(surrender=True)
    target = _quarry(view, ship)
    if _lurking(view, ship, target, errand):
        return DetectionOrder(sensors=ship.sensors)
    # One sensor with the operator's whole attention sees farthest, and two keep a lock better.
    return DetectionOrder() if target and target.lost is None else DetectionOrder(sensors=(Sensor.AESA,))


def plot(view: View, ship: Ship) -> Plot:
    target = _quarry(view, ship)
    errand = _errand(view, ship)
    course = _run_errand(view, ship, errand, target) if errand else _press(view, ship) or _fight(view, ship, target)
    waiting = tuple(each.id for each in craft.aboard(view, ship) if target and is_armed(each))
    return replace(course, launch=waiting[: ship.profile.launch_rate])


def _errand(view: View, ship: Ship) -> Goal | None:
    """The goal that names this ship."""
    return next((goal for goal, _ in view.goals if goal.objective in OWN_SHIPS and ship.name in goal.ships), None)


def _still_of_use(view: View, ship: Ship, errand: Goal | None) -> bool:
    if errand:
        return errand.objective is Objective.SURVIVE or ship.thousandths > 0
    return bool(_craft_of(view, ship) or _prize(view))


def _craft_of(view: View, ship: Ship) -> list[Ship]:
    return [other for other in view.ships.values() if other.carrier == ship.id and other.fate in (None, Fate.ABOARD)]


def _run_errand(view: View, ship: Ship, goal: Goal, target: Contact | None) -> Plot:
    if goal.objective is Objective.REACH:
        return Plot(intent=Intent.GO_TO, to=goal.at)
    if goal.objective is Objective.SURVIVE:
        if _lurking(view, ship, target, goal):
            return Plot(intent=Intent.ORBIT, range=0) if _falling(view, ship) else Plot()
        return helm.plot(view, ship, Helm(stance=Stance.FLEE))
    nearest = min(view.worlds, key=lambda world: world.diameters_to(ship.at), default=None)
    course = Plot(intent=Intent.FLEE, target=nearest.name if nearest else BEST)
    return replace(course, jump=_jump(view, ship))


def _jump(view: View, ship: Ship) -> JumpOrder | None:
    """An unhurried jump, begun so as to be ready at the limit. A ship that is nearly lost goes at once."""
    order = JumpOrder(unhurried=True)
    rounds = jumping.rounds_to_go(ship, order)
    reach = ship.vector * rounds + ship.vector.stretched(ship.reach * (rounds + 1) * (rounds + 2) // 2)
    if 100 * ship.figures.hull < DESPERATE_HULL * ship.figures.full_hull and rounds:
        order = JumpOrder()
    elif not ship.astrogating and jumping.diameters(view.worlds, ship.counter + reach) < jump.LIMIT:
        return None
    return None if jumping.why_not(ship, order) else order


def _falling(view: View, ship: Ship) -> bool:
    return not ship.landed and any(world.met(ship.at, ship.at + ship.vector * 3) for world in view.worlds)


def _prize(view: View) -> Contact | None:
    """A ship that the side must capture, once it can neither get away nor shoot."""
    wanted = {name for goal, _ in view.goals if goal.objective is Objective.CAPTURE for name in goal.ships}
    return next((c for c in view.contacts.values() if c.name in wanted and can_be_boarded(c)), None)


def _press(view: View, ship: Ship) -> Plot | None:
    """Board the prize, or stand over the site that is to be bombarded."""
    prize = _prize(view)
    boarders = max((each for each in view.ships.values() if not each.fate), key=lambda each: each.fit_troops)
    if prize and ship is boarders:
        return Plot(intent=Intent.DOCK, target=prize.id, board=True)
    site = next((goal.site for goal, _ in view.goals if goal.objective is Objective.BOMBARD), None)
    if site and (ship.profile.deadfall or any(magazine.bombards for magazine in ship.profile.magazines)):
        return helm.plot(view, ship, Helm(stance=Stance.ENGAGE, range=1), site)
    return None


def _fight(view: View, ship: Ship, target: Contact | None) -> Plot:
    ward = next((each for each in view.ships.values() if not each.fate and _errand(view, each)), None)
    if ward and not (target and target.at.distance(ward.at) <= DANGER_RANGE):
        return helm.plot(view, ship, Helm(stance=Stance.ESCORT, range=1), ward.id)
    if target is None or (target.lost and hidden(view.worlds, ship.counter, target.counter)):
        return Plot(intent=Intent.GO_TO, to=_search_point(view, ship))
    if not is_armed(ship):
        return helm.plot(view, ship, Helm(stance=Stance.FLEE))
    if _lurking(view, ship, target, None) and not _falling(view, ship):
        return Plot()
    standing = Helm(stance=Stance.ENGAGE, range=_fighting_range(view, ship))
    return helm.plot(view, ship, standing, target.id if _wanted(view) else BEST)


def _fighting_range(view: View, ship: Ship) -> int:
    """A carrier stands off while it has fighters. They close right in, as a lone pilot is too busy to aim well."""
    if any(map(is_armed, _craft_of(view, ship))):
        return CARRIER_RANGE
    if not any(count for weapon, count in ship.arms.counts.items() if weapon in house.BEAM_REACH):
        return MISSILE_RANGE
    return gun_range(ship) if ship.profile.aboard > 1 else 0


def _wanted(view: View) -> dict[str, Contact]:
    names = {name for goal, _ in view.goals if goal.objective not in OWN_SHIPS for name in goal.ships}
    return {c.id: c for c in view.contacts.values() if c.name in names and c.fate in FAIR_GAME} if names else {}


def _quarry(view: View, ship: Ship) -> Contact | None:
    """The best of the ships that the goals name, or else of all, unless it is a ghost that has gone stale."""
    target = best_target(ship, _wanted(view)) or view.best_target(ship)
    return None if target and target.lost is not None and view.round - target.lost > ROUNDS_AFTER_GHOST else target


def _lurking(view: View, ship: Ship, target: Contact | None, errand: Goal | None) -> bool:
    """An unharmed ship keeps running silent while its hiding place holds, or it coasts toward a distant enemy."""
    if Sensor.AESA in ship.sensors or ship.condition.hull_lost:
        return False
    if errand and errand.objective is Objective.SURVIVE:
        near = target and target.counter.distance(ship.counter) <= DANGER_RANGE
        return not (target and near) or hidden(view.worlds, target.counter, ship.counter)
    if target is None:
        return False
    return AMBUSH_RANGE < ship.counter.distance(target.counter) <= ship.at.distance(target.at) - CLOSING_SPEED


def _search_point(view: View, ship: Ship) -> Hex:
    """The centre of the map at first, and then the corners of a wide ring about it, each ship starting at its own.

    Where there is a world to hide behind, every other spell is spent circling the nearest, from opposite sides.
    """
    leg = view.round // ROUNDS_TO_A_LEG
    if view.worlds and leg % 4 < 2:
        world = min(view.worlds, key=lambda world: ship.at.distance(world.at))
        corner = CORNERS[(view.round // ROUNDS_TO_A_CORNER + 3 * ship.place) % len(CORNERS)]
        return world.at + corner * (2 * int(world.radius) + SEARCH_HEIGHT)
    return CORNERS[(leg + 2 * ship.place) % len(CORNERS)] * SEARCH_RADIUS if leg else ORIGIN
