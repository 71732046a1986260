"""What a starship in a scenario has suffered and spent before the battle."""

from collections import Counter
from collections.abc import Iterator
from reprlib import repr as abridged
from typing import Any

import msgspec

from shipyard.rules.condition import Condition, tankage
from shipyard.rules.profile import MountKind, Profile, numbered_mounts
from shipyard.rules.stores import stocked
from shipyard.rules.weapons import Weapon

MOST_DAMAGE = 10**9


class Damage(Condition, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a ship has suffered and spent before the battle."""


def _numbers(value: Any) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)


def damage_faults(damage: Damage, profile: Profile) -> Iterator[tuple[str, str]]:
    """Each is a key of the damage, and the cause."""
    for key, value in msgspec.to_builtins(damage).items():
        if not all(0 <= number <= MOST_DAMAGE for number in _numbers(value)):
            yield key, f"Damage is counted from 0 to {MOST_DAMAGE:,}"
    for key, most in {
        "fuel_lost": tankage(profile),
        "wounded": profile.aboard,
        "dropped": profile.deadfall,
        "woken": profile.frozen_watches,
    }.items():
        if getattr(damage, key) > most:
            yield key, f"For this ship it is at most {most:,}"
    for system, steps in damage.lowered.items():
        if steps > getattr(profile, system):
            yield "lowered", f"Its {system.label} is only {getattr(profile, system)}"
    if not all(hit.losses and all(count for _, count in hit.losses) for hit in damage.weapon_losses):
        yield "weapon_losses", "Each hit must take something from a mount"
    mounts = numbered_mounts(profile)
    struck = [(hit.weapon, number) for hit in damage.weapon_losses for number, _ in hit.losses]
    spent = [(weapon, number) for weapon, by_mount in damage.fired.items() for number in by_mount]
    for key, named in ("weapon_losses", struck), ("fired", spent):
        for weapon, number in named:
            if number not in mounts or weapon not in mounts[number].weapons:
                yield key, f"It has no {weapon.replace('_', ' ')} in mount {abridged(number)}"
                return
    full = stocked(profile)
    for store, drawn in damage.drawn.items():
        if store not in range(len(full)) or any(count > full[store].get(load, 0) for load, count in drawn.items()):
            yield "drawn", f"Store {abridged(store)} does not hold so much"
    if not set(damage.stopped) <= set(range(1, len(full))):
        yield "stopped", f"It has {len(full) - 1} magazines"
    if not set(damage.spares_used) <= set(range(len(profile.spares))):
        yield "spares_used", f"It has {len(profile.spares)} spares, which are counted from 0"
    lost = Counter[tuple[Weapon, int]]()
    for hit in damage.weapon_losses:
        for number, count in hit.losses:
            lost[hit.weapon, number] += count
    for (weapon, number), count in lost.items():
        mount = mounts[number]
        if count > (mount.weapons.count(weapon) if mount.kind is MountKind.TURRET else mount.factor):
            yield "weapon_losses", f"Mount {number} cannot lose so much"
    for weapon, number in spent:
        mount = mounts[number]
        if damage.fired[weapon][number] > mount.shots * (mount.launchers or mount.weapons.count(weapon)):
            yield "fired", f"Mount {number} does not hold so much"
