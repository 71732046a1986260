"""The ammunition for many missile batteries at once, as a fleet battle needs it.

Launchers that are full, and fed as fast as they fire, are full again by the next round. Their missiles are taken
straight from the stores, which comes to the same and spares the count by mount.
"""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from shipyard.rules import ammunition
from shipyard.rules.batteries import Armament, Battery, Column, armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Profile
from shipyard.rules.stores import stocked
from shipyard.rules.weapons import Weapon

Feed = tuple[int, Load, Load, int, int, int]
"""A store, its HE and nuclear loads, how many of each it sets out with, and the launchers that draw on it."""
_MISSILE = Weapon.MISSILE
_NOTHING: dict[Load, int] = {}


@lru_cache(maxsize=4096)
def _feeds_of(column: Column, stopped: tuple[int, ...], mounts: tuple[int, ...]) -> list[Feed] | None:
    arms = Armament.of(column)
    racks = [ammunition.racks(arms, _MISSILE)[number] for number in mounts]
    if not all((rack.magazine or rack.loaders) and rack.magazine not in stopped for rack in racks):
        return None
    tubes = Counter[tuple[int, tuple[Load, ...]]]()
    for rack in racks:
        tubes[rack.magazine, rack.loads] += rack.tubes
    full = stocked(arms.profile)
    return [
        (store, plain, nuclear, full[store].get(plain, 0), full[store].get(nuclear, 0), count)
        for (store, (plain, nuclear)), count in tubes.items()
    ]


def _feeds(profile: Profile, condition: Condition, mounts: tuple[int, ...]) -> list[Feed] | None:
    """None unless every one of the mounts is full and keeps up."""
    if _MISSILE in condition.fired and not condition.fired[_MISSILE].keys().isdisjoint(mounts):
        return None
    return _feeds_of(armament(profile, condition).columns[_MISSILE], condition.stopped, mounts)


@lru_cache(maxsize=1024)
def _stocks_nuclear(profile: Profile) -> bool:
    return any(store.get(load) for store in stocked(profile) for load in ammunition.NUCLEAR)


def without_nuclear(profile: Profile, condition: Condition, mounts: tuple[int, ...]) -> set[int]:
    """Those for which the stores have no round of nuclear missiles, once the mounts before them have had theirs."""
    if not condition.shipped and not _stocks_nuclear(profile):
        return set(mounts)
    drawn = condition.drawn
    if feeds := _feeds(profile, condition, mounts):
        enough = [full - drawn.get(store, _NOTHING).get(load, 0) >= tubes for store, _, load, _, full, tubes in feeds]
        if all(enough):
            return set()
    racks, full_stores = ammunition.racks(armament(profile, condition), _MISSILE), stocked(profile)
    lacking: set[int] = set()
    taken: dict[tuple[int | None, Load], int] = {}
    for number in mounts:
        rack = racks[number]
        store, load = rack.source(condition), rack.loads[1]
        wanted = taken.get((store, load), 0) + rack.tubes
        if store is not None and wanted <= full_stores[store].get(load, 0) - drawn.get(store, _NOTHING).get(load, 0):
            taken[store, load] = wanted
        else:
            lacking.add(number)
    return lacking


def has_nuclear(profile: Profile, condition: Condition) -> bool:
    """Whether a working launcher could fire one. Those behind a dead battery do not count."""
    racks = ammunition.racks(armament(profile, condition), _MISSILE)
    working = tuple([number for number, rack in racks.items() if rack.tubes])
    return bool(working) and len(without_nuclear(profile, condition, working)) < len(working)


def most_rounds(profile: Profile, condition: Condition, mounts: tuple[int, ...], wanted: int) -> int:
    """Of high-intensity fire, up to those wanted. 1 if there are too few for any."""
    for rounds in (rounds for rounds in reversed(ammunition.INTENSE_ROUNDS) if rounds <= wanted):
        if _from_stores(profile, condition, mounts, rounds, nuclear=False) or ammunition.within_reach(
            profile, condition, mounts, rounds
        ):
            return rounds
    return 1


def after_salvo(
    profile: Profile, condition: Condition, mounts: tuple[int, ...], rounds: int, *, nuclear: bool
) -> Condition:
    if fed := _from_stores(profile, condition, mounts, rounds, nuclear=nuclear):
        return fed
    if nuclear:
        condition = ammunition.armed_with_nuclear(profile, condition, mounts) or condition
    return ammunition.after_firing(profile, condition, Battery(_MISSILE, mounts), rounds)


def _from_stores(
    profile: Profile, condition: Condition, mounts: tuple[int, ...], rounds: int, *, nuclear: bool
) -> Condition | None:
    """One round of a nuclear salvo is nuclear. The rest is HE while that lasts."""
    if not (feeds := _feeds(profile, condition, mounts)):
        return None
    drawn = dict(condition.drawn)
    for store, plain, atomic, full_plain, full_atomic, tubes in feeds:
        drawn[store] = short = dict(drawn.get(store, _NOTHING))
        plain_left = full_plain - short.get(plain, 0)
        as_plain = min(plain_left, (rounds - nuclear) * tubes)
        if as_plain:
            short[plain] = full_plain - plain_left + as_plain
        if as_atomic := rounds * tubes - as_plain:
            short[atomic] = short.get(atomic, 0) + as_atomic
            if short[atomic] > full_atomic:
                return None
    return replace(condition, drawn=drawn)
