"""Counting missiles and sand: the ready shots in each launcher, and what firing takes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from shipyard.rules.batteries import Armament, Battery, Column, armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Profile
from shipyard.rules.stores import HOLD, Stores, stocked, stored, warheads
from shipyard.rules.weapons import Weapon

COUNTED = (Weapon.MISSILE, Weapon.SAND)
NUCLEAR = (Load.NUCLEAR, Load.LARGE_NUCLEAR)
LOADS = {Weapon.MISSILE: (Load.MISSILE, Load.LARGE, *NUCLEAR), Weapon.SAND: (Load.SAND,)}

# The battery rounds that high-intensity fire spends for a bonus of 1, 2, 3 and 4.
INTENSE_ROUNDS = (3, 9, 18, 36)


def intense_bonus(rounds: int) -> int:
    return sum(rounds >= step for step in INTENSE_ROUNDS)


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


class Rack(NamedTuple):
    """A mount's launchers or sandcasters."""

    tubes: int
    """Those that work."""
    full: int
    """The shots that it sets out with."""
    room: int
    """The shots to which it is reloaded."""
    turret: bool
    loads: tuple[Load, ...]
    magazine: int
    loaders: bool

    def source(self, condition: Condition) -> int | None:
        """The store that its missiles come from. When its magazine stops, only loaders can reach the hold."""
        return self.magazine if self.magazine not in condition.stopped else HOLD if self.loaders else None


def racks(arms: Armament, weapon: Weapon) -> dict[int, Rack]:
    return _racks(arms.columns[weapon]) if weapon in arms.columns else {}


@lru_cache(maxsize=2048)
def _racks(column: Column) -> dict[int, Rack]:
    arms, weapon = Armament.of(column), column.weapon
    return {
        number: Rack(
            tubes := launchers(arms, weapon, number),
            full,
            tubes * arms.mounts[number].shots,
            arms.is_turret(number),
            loads_for(arms, weapon, number),
            arms.magazines.get(number, HOLD),
            arms.mounts[number].loaders,
        )
        for number, full in _full_loads(arms.profile, weapon).items()
    }


def short_mounts(arms: Armament, condition: Condition, weapon: Weapon) -> tuple[tuple[int, int], ...]:
    """Those that cannot fill every launcher, each with the shots that it is short of."""
    rack = racks(arms, weapon)
    return tuple([pair for pair in condition.fired[weapon].items() if (r := rack[pair[0]]).full - pair[1] < r.tubes])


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
    return stored(profile, condition, LOADS[weapon])


def expended(condition: Condition, weapon: Weapon) -> int:
    drawn = sum(store.get(load, 0) for store in condition.drawn.values() for load in LOADS[weapon])
    return drawn + sum(condition.fired.get(weapon, {}).values()) - condition.shipped.get(weapon, 0)


def aboard(profile: Profile, condition: Condition, weapon: Weapon) -> int:
    """All that the mounts and the stores hold."""
    ready = sum(_full_loads(profile, weapon).values()) - sum(condition.fired.get(weapon, {}).values())
    return ready + in_store(profile, condition, weapon)


def loads_for(arms: Armament, weapon: Weapon, number: int) -> tuple[Load, ...]:
    """What fits a mount, HE first."""
    return LOADS[weapon] if weapon is Weapon.SAND else warheads(arms.profile.large_bays and not arms.is_turret(number))


@lru_cache(maxsize=1024)
def full_racks(profile: Profile) -> dict[tuple[Weapon, int], tuple[Load, int]]:
    """By weapon and mount, what its ready shots are and how many it holds when full."""
    arms = armament(profile, Condition())
    return {
        (weapon, number): (loads_for(arms, weapon, number)[0], count)
        for weapon in COUNTED
        for number, count in _full_loads(profile, weapon).items()
    }


def sand_stores(stores: Stores) -> list[int]:
    return [HOLD, *(store for store in stores.magazines if stocked(stores.profile)[store][Load.SAND])]


def after_firing(profile: Profile, condition: Condition, battery: Battery, rounds: int = 1) -> Condition:
    """More rounds than one must be `within_reach`."""
    arms, weapon = armament(profile, condition), battery.weapon
    fired = dict(condition.fired.get(weapon, {}))
    stores, rack = Stores(profile, condition), racks(arms, weapon)
    for number in battery.turrets:
        tubes, full, _, turret, loads, _, _ = rack[number]
        loaded = full - (spent := fired.get(number, 0))
        count = rounds * (tubes if loaded >= tubes else loaded * turret)
        if rounds > 1 and count > loaded:
            stores.take([rack[number].source(condition) or HOLD], loads, count - loaded)
            count = loaded
        fired[number] = spent + count
    return replace(stores.condition if rounds > 1 else condition, fired=condition.fired | {weapon: fired})


def within_reach(profile: Profile, condition: Condition, turrets: Sequence[int], rounds: int) -> bool:
    """Whether launchers can fire that many rounds at once, from their racks and whatever keeps up with them."""
    arms, stores = armament(profile, condition), Stores(profile, condition)
    for number in turrets:
        shot = next_shot(arms, condition, Weapon.MISSILE, number)
        short = max(0, rounds * shot - held(profile, condition, Weapon.MISSILE, number))
        rack = racks(arms, Weapon.MISSILE)[number]
        source = rack.source(condition) or HOLD
        if stores.take([source] if source or rack.loaders else [], rack.loads, short) < short:
            return False
    return True


def armed_with_nuclear(profile: Profile, condition: Condition, turrets: Sequence[int]) -> Condition | None:
    """Ruling: ready missiles are HE, and each is changed for a nuclear one from its store just before it is fired.

    None if there are too few.
    """
    arms, stores = armament(profile, condition), Stores(profile, condition)
    for number in turrets:
        rack = racks(arms, Weapon.MISSILE)[number]
        source, count = rack.source(condition), next_shot(arms, condition, Weapon.MISSILE, number)
        high_explosive, nuclear = rack.loads
        if source is None or stores.take([source], [nuclear], count) < count:
            return None
        stores.add(source, high_explosive, count)
    return stores.condition


def loose_sand(profile: Profile, condition: Condition) -> int:
    """The canisters in stores that can be got at."""
    stores = Stores(profile, condition)
    return sum(stores.count(store, Load.SAND) for store in sand_stores(stores))


def after_casting_from_racks(profile: Profile, condition: Condition, canisters: int) -> Condition:
    stores = Stores(profile, condition)
    stores.take(sand_stores(stores), [Load.SAND], canisters)
    return stores.condition
