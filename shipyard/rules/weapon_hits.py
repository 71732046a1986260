"""What a Weapon result takes from the batteries in force."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from shipyard.rules.batteries import Armament, Battery, Column, armament, built_batteries
from shipyard.rules.condition import Condition, WeaponLoss
from shipyard.rules.profile import MountKind, Profile
from shipyard.rules.weapons import Weapon


def weapon_hit(
    profile: Profile, condition: Condition, grouping: Sequence[Battery], amount: int, priority: Sequence[Weapon] = ()
) -> WeaponLoss | None:
    """What a Weapon-n result takes from the grouping in force, by the firer's priority and then by size."""
    return hit_among(armament(profile, condition).columns, grouping, amount, priority)


def hit_among(
    columns: Mapping[Weapon, Column], grouping: Sequence[Battery], amount: int, priority: Sequence[Weapon]
) -> WeaponLoss | None:
    declared: dict[Weapon, list[Battery]] = {}
    for battery in grouping:
        declared.setdefault(battery.weapon, []).append(battery)
    worst: tuple[tuple[int, ...], WeaponLoss] | None = None
    for weapon, column in columns.items():
        if worst and column.hits > worst[0][0]:
            continue
        if found := _hit_on(column, tuple(declared[weapon]) if weapon in declared else (), amount):
            # High Guard spreads the hits: no type takes another while one has had fewer.
            order = (column.hits, priority.index(weapon) if weapon in priority else len(priority), *found[0])
            if worst is None or order < worst[0]:
                worst = order, found[1]
    return worst[1] if worst else None


@lru_cache(maxsize=8192)
def _hit_on(column: Column, grouping: Sequence[Battery], amount: int) -> tuple[tuple[int, int], WeaponLoss] | None:
    """The loss to the largest battery of one type, after a key that sorts the largest first."""
    arms, weapon = Armament.of(column), column.weapon
    declared = {number for battery in grouping for number in battery.turrets}
    # Ruling: weapons left out of the declaration stand in their default batteries, so that they are not immune.
    usual = (battery.turrets for battery in built_batteries(column.profile) if battery.weapon is weapon)
    idle = [Battery(weapon, tuple(n for n in turrets if n not in declared)) for turrets in usual]
    if not (batteries := arms.surviving([*grouping, *idle])):
        return None
    battery = max(batteries, key=lambda b: (arms.factor(b), arms.size(b)))
    key = (-arms.factor(battery), -arms.size(battery))
    if len(batteries) > 1:
        return key, WeaponLoss(weapon, tuple((number, column.left[number]) for number in battery.turrets))
    if amount > 1 and weapon is Weapon.MISSILE and all(arms.mounts[n].loaders for n in battery.turrets):
        amount -= 1
    return key, WeaponLoss(weapon, _fewest_to_lower(arms, battery, amount))


def _fewest_to_lower(arms: Armament, battery: Battery, amount: int) -> tuple[tuple[int, int], ...]:
    size, left = arms.size(battery), arms.left[battery.weapon]
    if arms.kind(battery) is not MountKind.TURRET:
        return ((battery.turrets[0], min(size, amount)),)
    wanted = max(0, arms.factor(battery) - amount)
    keep = 0
    while arms.turret_factor(battery.weapon, keep + 1) <= wanted:
        keep += 1
    owed = size - keep
    losses = []
    spared = []
    for number in sorted(battery.turrets, key=lambda n: (left[n], n), reverse=True):
        if left[number] <= owed:
            losses.append((number, left[number]))
            owed -= left[number]
        else:
            spared.append(number)
    if owed:
        losses.append((spared[0], owed))
    return tuple(sorted(losses))
