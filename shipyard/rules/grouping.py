"""The default grouping: the batteries that a ship has when nobody declares others."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from shipyard.rules.design import Batteries, Design
from shipyard.rules.digits import DIGITS
from shipyard.rules.flexible import turret_weapons, wired
from shipyard.rules.hull import batteries_bearing
from shipyard.rules.ledger import Entries, Problem
from shipyard.rules.weapons import BAY_WEAPONS, Weapon, turret_factor

MOST_TO_A_BATTERY = 10


class Grouped(Struct, frozen=True):
    """The default batteries of one type of turret weapon."""

    turrets: int
    """To a battery."""
    factors: dict[int, int]
    """How many batteries there are of each factor."""

    @property
    def count(self) -> int:
        return sum(self.factors.values())


def _grouped(weapon: Weapon, in_each_turret: list[int], turrets: int, tech_level: int) -> Grouped:
    sizes = Counter(sum(in_each_turret[first : first + turrets]) for first in range(0, len(in_each_turret), turrets))
    factors: Counter[int] = Counter()
    for size, count in sizes.items():
        factors[turret_factor(weapon, size, tech_level)] += count
    return Grouped(turrets, dict(sorted(factors.items(), reverse=True)))


def _must_stand_alone(design: Design, weapon: Weapon) -> bool:
    """Without flexible batteries, what is in a mixed turret is a battery by itself."""
    mixed = any(weapon in run.weapons and len(set(run.weapons)) > 1 for run in design.turrets)
    return mixed and weapon not in wired(design)


def _group(design: Design, weapon: Weapon) -> Grouped:
    in_each_turret: list[int] = []
    for run in design.turrets:
        if weapon in run.weapons:
            in_each_turret += [run.weapons.count(weapon)] * run.count
    for chosen in design.fire_control.batteries:
        if chosen.weapon is weapon:
            return _grouped(weapon, in_each_turret, min(chosen.turrets, len(in_each_turret)), design.tech_level)
    most = 1 if _must_stand_alone(design, weapon) else min(MOST_TO_A_BATTERY, len(in_each_turret))
    tries = (_grouped(weapon, in_each_turret, turrets, design.tech_level) for turrets in range(most, 0, -1))
    alike = next((grouped for grouped in tries if len(grouped.factors) == 1), None)
    return alike or _grouped(weapon, in_each_turret, most, design.tech_level)


@lru_cache(maxsize=256)
def default_grouping(design: Design) -> dict[Weapon, Grouped]:
    return {weapon: _group(design, weapon) for weapon in turret_weapons(design)}


def batteries(design: Design) -> tuple[Batteries, ...]:
    """Turrets, bays and the spinal mount, gathered by weapon and factor."""
    counts: Counter[tuple[Weapon, int]] = Counter()
    if design.spinal:
        counts[design.spinal.weapon, DIGITS.index(design.spinal.code)] += 1
    for run in design.bays:
        if run.weapon:
            counts[run.weapon, BAY_WEAPONS[run.weapon, run.tons].factor(design.tech_level)] += run.count
    for weapon, grouped in default_grouping(design).items():
        for factor, count in grouped.factors.items():
            counts[weapon, factor] += count
    return tuple(
        Batteries(weapon=weapon, factor=factor, count=count, bearing=batteries_bearing(count, design.tons))
        for (weapon, factor), count in counts.items()
    )


def entries(design: Design) -> Entries:
    for weapon, grouped in default_grouping(design).items():
        field = f"fire_control.batteries.{weapon}"
        if grouped.turrets > MOST_TO_A_BATTERY:
            yield Problem(field, f"A default battery has at most {MOST_TO_A_BATTERY} turrets, not {grouped.turrets}.")
        if grouped.turrets > 1 and _must_stand_alone(design, weapon):
            yield Problem(field, f"Only flexible batteries can join the {weapon.plural} of mixed turrets.")
        if len(grouped.factors) > 1:
            factors = " and ".join(map(str, grouped.factors))
            yield Problem(field, f"Default batteries of {weapon.plural} must share one factor. These have {factors}.")
