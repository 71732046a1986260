"""Which small craft start aboard which ships."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from shipyard.rules.design import Design

SMALLEST_SHIP = 100


def berths(ships: Mapping[str, Design]) -> dict[str, str]:
    """By craft, its carrier. A berth takes one craft of its own tons or less, and each takes the smallest it can."""
    free: Counter[tuple[Decimal, str]] = Counter()
    for name, design in ships.items():
        for berth in design.craft if design.tons >= SMALLEST_SHIP else ():
            free[berth.tons, name] += 0 if berth.vehicle else berth.count
    aboard = {}
    for name, design in sorted(ships.items(), key=lambda ship: -ship[1].tons):
        fits = [berth for berth, left in free.items() if left and design.tons <= berth[0]]
        if fits and design.tons < SMALLEST_SHIP:
            berth_taken = min(fits, key=lambda berth: berth[0])
            free[berth_taken] -= 1
            aboard[name] = berth_taken[1]
    return aboard
