"""Counting missiles and sand: the ready shots in each launcher, and reloading them from the stores."""

from collections.abc import Collection

from msgspec.structs import replace

from shipyard.rules.batteries import Armament, Battery, armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon

COUNTED = (Weapon.MISSILE, Weapon.SAND)


def launchers(arms: Armament, weapon: Weapon, number: int) -> int:
    left = arms.left[weapon][number]
    return left if arms.is_turret(number) or not left else arms.mounts[number].launchers


def ready_shots(arms: Armament, condition: Condition, weapon: Weapon, number: int) -> int:
    fired = condition.fired.get(weapon)
    return arms.mounts[number].shots - (fired.get(number, 0) if fired else 0)


def in_store(profile: Profile, condition: Condition, weapon: Weapon) -> int:
    return (profile.missiles if weapon is Weapon.MISSILE else profile.sand) - condition.drawn.get(weapon, 0)


def aboard(profile: Profile, condition: Condition, weapon: Weapon) -> int:
    """All that working launchers hold, and the stores."""
    arms = armament(profile, condition)
    held = (launchers(arms, weapon, n) * ready_shots(arms, condition, weapon, n) for n in arms.left.get(weapon, ()))
    return sum(held) + in_store(profile, condition, weapon)


def after_firing(condition: Condition, battery: Battery) -> Condition:
    fired = dict(condition.fired.get(battery.weapon, {}))
    for number in battery.turrets:
        fired[number] = fired.get(number, 0) + 1
    return replace(condition, fired=condition.fired | {battery.weapon: fired})


def after_reloading(profile: Profile, condition: Condition, gunners: int, busy: Collection[int]) -> Condition:
    """Refill the mounts that loaders or a magazine feed, and one idle turret for each gunner who did not fire."""
    arms = armament(profile, condition)
    short = [
        (-shots, number, weapon)
        for weapon, fired in condition.fired.items()
        for number, shots in fired.items()
        if arms.left[weapon][number]
    ]
    fired = {weapon: dict(mounts) for weapon, mounts in condition.fired.items()}
    drawn = dict(condition.drawn)
    stores = {weapon: in_store(profile, condition, weapon) for weapon in fired}
    by_hand: set[int] = set()
    for _, number, weapon in sorted(short):
        tubes = launchers(arms, weapon, number)
        shots = min(fired[weapon][number], stores[weapon] // tubes)
        if not shots:
            continue
        if not arms.mounts[number].fed and number not in by_hand:
            if number in busy or len(by_hand) >= gunners or not arms.is_turret(number):
                continue
            by_hand.add(number)
        stores[weapon] -= shots * tubes
        drawn[weapon] = drawn.get(weapon, 0) + shots * tubes
        fired[weapon][number] -= shots
        if not fired[weapon][number]:
            del fired[weapon][number]
    return replace(condition, fired={weapon: mounts for weapon, mounts in fired.items() if mounts}, drawn=drawn)
