"""The geometry of intents. `gap` runs from the mover to its mark, and `drift` is the mark's vector less the mover's."""

from itertools import count

from tabletop.rules.hexes import Hex


def can_intercept(gap: Hex, drift: Hex, thrust: int, rounds: int) -> bool:
    """A burn now moves the ship in every later round too, so n rounds of thrust cover n(n+1)/2 times it."""
    return (gap + drift * rounds).length <= thrust * rounds * (rounds + 1) // 2


def rounds_to_intercept(gap: Hex, drift: Hex, thrust: int) -> int:
    return next(n for n in count(1) if can_intercept(gap, drift, thrust, n))


def intercept(gap: Hex, drift: Hex, thrust: int) -> Hex:
    """Reach the mark's hex as soon as can be, at whatever speed."""
    rounds = rounds_to_intercept(gap, drift, thrust)
    miss = gap + drift * rounds
    return miss.stretched(min(thrust, -(-miss.length // rounds)))


def hold_range(gap: Hex, drift: Hex, thrust: int, distance: int) -> Hex:
    """Make for that distance from the mark, no faster than leaves room to stop there."""
    way = gap - _bearing(gap, drift).stretched(distance)
    # Speed v and the braking after it cover v + (v - thrust) + (v - 2 thrust)... hexes.
    rounds = next(n for n in count(1) if thrust * n * (n + 1) // 2 >= way.length)
    speed = (way.length + thrust * rounds * (rounds - 1) // 2) // rounds
    return (drift + way.stretched(speed)).capped(thrust)


def flee(gap: Hex, drift: Hex, thrust: int) -> Hex:
    return _bearing(gap + drift, gap).stretched(thrust) * -1


def _bearing(first: Hex, second: Hex) -> Hex:
    """The first of these that points anywhere. Between ships that share a hex and a vector, any way will do."""
    return first if first.length else second if second.length else Hex(1, 0)
