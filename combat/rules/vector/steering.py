"""The geometry of intents. `gap` runs from the mover to its mark, and `drift` is the mark's vector less the mover's."""

from math import isqrt

from tabletop.rules.hexes import Hex


def can_intercept(gap: Hex, drift: Hex, thrust: int, rounds: int) -> bool:
    """A burn now moves the ship in every later round too, so n rounds of thrust cover n(n+1)/2 times it."""
    return (gap + drift * rounds).length <= thrust * rounds * (rounds + 1) // 2


def rounds_to_intercept(gap: Hex, drift: Hex, thrust: int) -> int:
    rounds = 1
    while (short := (gap + drift * rounds).length - thrust * rounds * (rounds + 1) // 2) > 0:
        # It cannot be sooner than if the mark now came straight on.
        rounds += _rounds_to_cover(short, drift.length + thrust * rounds, thrust)
    return rounds


def _rounds_to_cover(distance: int, speed: int, thrust: int) -> int:
    """The least n, from 1, for which speed * n + thrust * n(n+1)/2 reaches the distance."""
    slope = 2 * speed + thrust
    rounds = (isqrt(slope**2 + 8 * thrust * distance) - slope) // (2 * thrust)
    return max(1, rounds + (speed * rounds + thrust * rounds * (rounds + 1) // 2 < distance))


def intercept(gap: Hex, drift: Hex, thrust: int) -> Hex:
    """Reach the mark's hex as soon as can be, at whatever speed."""
    rounds = rounds_to_intercept(gap, drift, thrust)
    miss = gap + drift * rounds
    return miss.stretched(min(thrust, -(-miss.length // rounds)))


def hold_range(gap: Hex, drift: Hex, thrust: int, distance: int) -> Hex:
    """Make for that distance from the mark, no faster than leaves room to stop there."""
    way = gap - _bearing(gap, drift).stretched(distance)
    # Speed v and the braking after it cover v + (v - thrust) + (v - 2 thrust)... hexes.
    rounds = _rounds_to_cover(way.length, 0, thrust)
    speed = (way.length + thrust * rounds * (rounds - 1) // 2) // rounds
    return (drift + way.stretched(speed)).capped(thrust)


def flee(gap: Hex, drift: Hex, thrust: int) -> Hex:
    return _bearing(gap + drift, gap).stretched(thrust) * -1


def _bearing(first: Hex, second: Hex) -> Hex:
    """The first of these that points anywhere. Between ships that share a hex and a vector, any way will do."""
    return first if first.length else second if second.length else Hex(1, 0)
