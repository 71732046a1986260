"""The computer captain. It sees only its seat's view and rolls no dice."""

from combat.rules.vector import house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import is_armed
from combat.rules.vector.orders import DetectionOrder, Intent, Plot, Sensor
from combat.rules.vector.ships import Ship
from combat.rules.vector.targets import best_target
from combat.rules.vector.view import View
from tabletop.rules.hexes import ORIGIN, Hex

GUN_RANGE, MISSILE_RANGE = 3, 6
AMBUSH_RANGE, CLOSING_SPEED = 10, 2
ROUNDS_AFTER_GHOST = 3
ROUNDS_TO_A_LEG = 8
SEARCH_RING = tuple(Hex(q, r) * 35 for q, r in ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)))


def scan(view: View, ship: Ship) -> DetectionOrder:
    if ship.rounds_unarmed >= house.ROUNDS_BEFORE_SURRENDER:
        return DetectionOrder(surrender=True)
    target = _quarry(view, ship)
    if _lurking(ship, target):
        return DetectionOrder(sensors=ship.sensors)
    # One sensor with the operator's whole attention sees farthest, and two keep a lock better.
    return DetectionOrder() if target and target.lost is None else DetectionOrder(sensors=(Sensor.AESA,))


def plot(view: View, ship: Ship) -> Plot:
    target = _quarry(view, ship)
    if target is None:
        return Plot(intent=Intent.GO_TO, to=_search_point(view, ship))
    if not is_armed(ship):
        return Plot(intent=Intent.FLEE)
    if _lurking(ship, target):
        return Plot()
    has_beams = any(count for weapon, count in ship.arms.counts.items() if weapon in house.BEAM_REACH)
    return Plot(intent=Intent.HOLD_RANGE, range=GUN_RANGE if has_beams else MISSILE_RANGE)


def _quarry(view: View, ship: Ship) -> Contact | None:
    """The best target, unless it is a ghost that has gone stale."""
    target = best_target(ship, view.contacts)
    return None if target and target.lost is not None and view.round - target.lost > ROUNDS_AFTER_GHOST else target


def _lurking(ship: Ship, target: Contact | None) -> bool:
    """A ship that is running silent stays so while it coasts unharmed toward a distant enemy."""
    if Sensor.AESA in ship.sensors or ship.condition.hull_lost or target is None:
        return False
    return AMBUSH_RANGE < ship.counter.distance(target.counter) <= ship.at.distance(target.at) - CLOSING_SPEED


def _search_point(view: View, ship: Ship) -> Hex:
    """The centre of the map at first, and then the corners of a wide ring about it, each ship starting at its own."""
    leg = view.round // ROUNDS_TO_A_LEG
    return SEARCH_RING[(leg + 2 * ship.place) % len(SEARCH_RING)] if leg else ORIGIN
