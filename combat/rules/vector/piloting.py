"""From a plot to a burn. A pilot who is given an intent keeps clear of worlds; one who is given a hex obeys."""

from math import atan2, cos, hypot, sin, sqrt

from combat.rules.vector import steering
from combat.rules.vector.marks import Mark
from combat.rules.vector.orders import Intent, Plot
from combat.rules.vector.ships import Ship
from combat.rules.vector.worlds import World, fallen, flat, in_the_way, nearest_hex
from shipyard.rules.hull import CONFIGURATIONS, Streamlining
from tabletop.rules.hexes import ORIGIN, Hex, disc

LANDING_SPEED = 1
ROUNDS_OF_FORESIGHT = 4


def why_not_land(ship: Ship, world: World) -> str | None:
    if world.gas_giant:
        return f"{world.name} is a gas giant, with nothing to land on."
    if world.atmosphere and CONFIGURATIONS[ship.profile.configuration].streamlining is not Streamlining.FULL:
        return f"Only a streamlined hull can land through the air of {world.name}."
    return None if ship.thousandths else "It cannot land without its drive."


def lands(ship: Ship, world: World, vector: Hex) -> bool:
    return vector.length <= LANDING_SPEED and not why_not_land(ship, world)


def burn(ship: Ship, plot: Plot, mark: Mark | None, worlds: tuple[World, ...]) -> Hex:
    thrust = ship.reach
    if not thrust:
        return ORIGIN
    if plot.intent is None:
        return plot.to - ship.counter if plot.to else ORIGIN
    if mark and mark.world and plot.intent is Intent.LAND:
        if ship.landed == mark.world.name:
            return ORIGIN
        for change in disc(thrust):
            vector = ship.vector + change
            if lands(ship, mark.world, vector) and in_the_way(worlds, ship.at, ship.at + vector) is mark.world:
                return change
    wanted = _wanted(ship, plot, mark, thrust)
    if (mark and mark.world and plot.intent is Intent.RAM) or (ship.landed and wanted == ORIGIN):
        return wanted
    return _keeping_clear(ship, wanted, worlds)


def _wanted(ship: Ship, plot: Plot, mark: Mark | None, thrust: int) -> Hex:
    if plot.intent is Intent.STOP:
        return (ship.vector * -1).capped(thrust)
    if plot.to:
        return steering.hold_range(plot.to - ship.at, ship.vector * -1, thrust, 0)
    if mark is None:
        return ORIGIN
    gap, drift = mark.at - ship.at, mark.vector - ship.vector
    clearance = _clearance(mark.world) if mark.world else 0
    match plot.intent:
        case Intent.INTERCEPT | Intent.RAM:
            return steering.intercept(gap, drift, thrust)
        case Intent.HOLD_RANGE:
            return steering.hold_range(gap, drift, thrust, max(clearance, plot.range))
        case Intent.DOCK | Intent.LAND:
            return steering.hold_range(gap, drift, thrust, clearance)
        case Intent.FLEE:
            return steering.flee(gap, drift, thrust)
        case Intent.ORBIT if mark.world:
            return _orbit(ship, mark.world, max(clearance, plot.range), thrust)
    return drift.capped(thrust)


def _clearance(world: World) -> int:
    return int(world.radius) + 1


def _orbit(ship: Ship, world: World, distance: int, thrust: int) -> Hex:
    """Make for the circle, and then go round it at orbital speed, or a hex a round if that is slower."""
    x, y = flat(ship.at - world.at)
    if abs(hypot(x, y) - distance) > 2:
        return steering.hold_range(world.at - ship.at, ship.vector * -1, thrust, distance)
    speed = max(1.0, sqrt(world.gravity / 1000 * world.radius**2 / distance))
    dx, dy = flat(ship.vector)
    angle = atan2(y, x) + speed / distance * (-1 if x * dy < y * dx else 1)
    return (world.at + nearest_hex(distance * cos(angle), distance * sin(angle)) - ship.counter).capped(thrust)


def _keeping_clear(ship: Ship, wanted: Hex, worlds: tuple[World, ...]) -> Hex:
    """The burn nearest the wanted one after which the ship can still miss every world."""
    horizon = (ship.vector.length + ship.reach + 2) * (ROUNDS_OF_FORESIGHT + 1)
    if not any(ship.at.distance(world.at) < world.radius + horizon for world in worlds):
        return wanted
    options = sorted(disc(ship.reach), key=wanted.distance)
    return next((change for change in options if _can_miss(ship, ship.vector + change, worlds)), wanted)


def _can_miss(ship: Ship, vector: Hex, worlds: tuple[World, ...]) -> bool:
    if in_the_way(worlds, ship.at, ship.at + vector):
        return False
    onward = fallen(worlds, ship.at, vector, ship.fall)
    thrust = ship.thousandths // 1000
    for escape in disc(1):
        at, (speed, fall) = ship.at + vector, onward
        for _ in range(ROUNDS_OF_FORESIGHT):
            speed += escape * thrust
            if in_the_way(worlds, at, at + speed):
                break
            at, (speed, fall) = at + speed, fallen(worlds, at, speed, fall)
        else:
            return True
    return False
