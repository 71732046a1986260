"""Counting missiles and sand: the ready shots in each launcher, and reloading them from the stores."""

from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from shipyard.rules.batteries import Armament, Battery, armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon

COUNTED = (Weapon.MISSILE, Weapon.SAND)


def launchers(arms: Armament, weapon: Weapon, number: int) -> int:
    """Those of a mount that still work."""
    left = arms.left[weapon][number]
    return left if arms.is_turret(number) or not left else max(1, arms.mounts[number].launchers)


@lru_cache(maxsize=1024)
def _full_loads(profile: Profile, weapon: Weapon) -> dict[int, int]:
    arms = armament(profile, Condition())
    return {
        number: launchers(arms, weapon, number) * arms.mounts[number].shots for number in arms.built.get(weapon, ())
    }


def held(profile: Profile, condition: Condition, weapon: Weapon, number: int) -> int:
    """Ruling: ready shots belong to the mount, so losing a launcher or mending one does not change the count."""
    fired = condition.fired.get(weapon)
    return _full_loads(profile, weapon)[number] - (fired.get(number, 0) if fired else 0)


def next_shot(arms: Armament, condition: Condition, weapon: Weapon, number: int) -> int:
    """What a mount would let fly: one for each working launcher that it can fill. A bay fires all or none."""
    tubes, loaded = launchers(arms, weapon, number), held(arms.profile, condition, weapon, number)
    return tubes if loaded >= tubes else loaded if arms.is_turret(number) else 0


def ready_shots(arms: Armament, condition: Condition, weapon: Weapon, number: int) -> int:
    """How many times a mount can fire before it must be reloaded."""
    tubes = launchers(arms, weapon, number)
    if not tubes:
        return 0
    shots, over = divmod(held(arms.profile, condition, weapon, number), tubes)
    return shots + bool(over and arms.is_turret(number))


def in_store(profile: Profile, condition: Condition, weapon: Weapon) -> int:
    return (profile.missiles if weapon is Weapon.MISSILE else profile.sand) - condition.drawn.get(weapon, 0)


def expended(condition: Condition, weapon: Weapon) -> int:
    return condition.drawn.get(weapon, 0) + sum(condition.fired.get(weapon, {}).values())


def aboard(profile: Profile, condition: Condition, weapon: Weapon) -> int:
    """All that the mounts and the stores hold."""
    stores = profile.missiles if weapon is Weapon.MISSILE else profile.sand
    return sum(_full_loads(profile, weapon).values()) + stores - expended(condition, weapon)


def after_firing(profile: Profile, condition: Condition, battery: Battery) -> Condition:
    arms, weapon = armament(profile, condition), battery.weapon
    fired = dict(condition.fired.get(weapon, {}))
    for number in battery.turrets:
        fired[number] = fired.get(number, 0) + next_shot(arms, condition, weapon, number)
    return replace(condition, fired=condition.fired | {weapon: fired})


def can_reload(profile: Profile, condition: Condition, weapon: Weapon, number: int) -> bool:
    """Whether the stores could give an empty mount another shot."""
    arms, stores = armament(profile, condition), in_store(profile, condition, weapon)
    if arms.is_turret(number):
        return stores > 0
    return arms.mounts[number].fed and stores + held(profile, condition, weapon, number) >= launchers(
        arms, weapon, number
    )


def after_reloading(profile: Profile, condition: Condition, gunners: int, busy: Collection[int]) -> Condition:
    """Refill the mounts that loaders or a magazine feed, and one idle turret for each gunner who did not fire."""
    arms = armament(profile, condition)
    emptiest = sorted(
        (held(profile, condition, weapon, number), number, weapon)
        for weapon, fired in condition.fired.items()
        for number in fired
    )
    fired = {weapon: dict(mounts) for weapon, mounts in condition.fired.items()}
    drawn = dict(condition.drawn)
    stores = {weapon: in_store(profile, condition, weapon) for weapon in fired}
    by_hand: set[int] = set()
    for loaded, number, weapon in emptiest:
        mount = arms.mounts[number]
        count = min(launchers(arms, weapon, number) * mount.shots - loaded, stores[weapon])
        if count <= 0:
            continue
        if not mount.fed and number not in by_hand:
            if number in busy or len(by_hand) >= gunners or not arms.is_turret(number):
                continue
            by_hand.add(number)
        stores[weapon] -= count
        drawn[weapon] = drawn.get(weapon, 0) + count
        fired[weapon][number] -= count
        if not fired[weapon][number]:
            del fired[weapon][number]
    return replace(condition, fired={weapon: mounts for weapon, mounts in fired.items() if mounts}, drawn=drawn)
