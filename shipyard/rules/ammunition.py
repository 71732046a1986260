"""Counting missiles and sand: the ready shots in each launcher, reloading them, and passing them between ships."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from shipyard.rules.batteries import Armament, Battery, Column, armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Profile
from shipyard.rules.stores import AS_CARGO, BULK, BY_HATCH, HOLD, Stores, stocked, stored, warheads
from shipyard.rules.weapons import Weapon

COUNTED = (Weapon.MISSILE, Weapon.SAND)
NUCLEAR = (Load.NUCLEAR, Load.LARGE_NUCLEAR)
LOADS = {Weapon.MISSILE: (Load.MISSILE, Load.LARGE, *NUCLEAR), Weapon.SAND: (Load.SAND,)}
_SAND = LOADS[Weapon.SAND]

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
            _loads(arms, weapon, number),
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


def _loads(arms: Armament, weapon: Weapon, number: int) -> tuple[Load, ...]:
    """What fits a mount, HE first."""
    return LOADS[weapon] if weapon is Weapon.SAND else warheads(arms.profile.large_bays and not arms.is_turret(number))


@lru_cache(maxsize=1024)
def full_racks(profile: Profile) -> dict[tuple[Weapon, int], tuple[Load, int]]:
    """By weapon and mount, what its ready shots are and how many it holds when full."""
    arms = armament(profile, Condition())
    return {
        (weapon, number): (_loads(arms, weapon, number)[0], count)
        for weapon in COUNTED
        for number, count in _full_loads(profile, weapon).items()
    }


def _source(arms: Armament, condition: Condition, number: int) -> int | None:
    """The store that a mount's missiles come from. When its magazine stops, only loaders can reach the hold."""
    magazine = arms.magazines.get(number, HOLD)
    if magazine not in condition.stopped:
        return magazine
    return HOLD if arms.mounts[number].loaders else None


def _keeps_up(arms: Armament, condition: Condition, number: int) -> bool:
    return arms.mounts[number].loaders or bool(_source(arms, condition, number))


def _sand_stores(stores: Stores) -> list[int]:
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
            stores.take([_source(arms, condition, number) or HOLD], loads, count - loaded)
            count = loaded
        fired[number] = spent + count
    return replace(stores.condition if rounds > 1 else condition, fired=condition.fired | {weapon: fired})


def within_reach(profile: Profile, condition: Condition, turrets: Sequence[int], rounds: int) -> bool:
    """Whether launchers can fire that many rounds at once, from their racks and whatever keeps up with them."""
    arms, stores = armament(profile, condition), Stores(profile, condition)
    for number in turrets:
        shot = next_shot(arms, condition, Weapon.MISSILE, number)
        short = max(0, rounds * shot - held(profile, condition, Weapon.MISSILE, number))
        sources = [_source(arms, condition, number) or HOLD] if _keeps_up(arms, condition, number) else []
        if stores.take(sources, _loads(arms, Weapon.MISSILE, number), short) < short:
            return False
    return True


def armed_with_nuclear(profile: Profile, condition: Condition, turrets: Sequence[int]) -> Condition | None:
    """Ruling: ready missiles are HE, and each is changed for a nuclear one from its store just before it is fired.

    None if there are too few.
    """
    arms, stores = armament(profile, condition), Stores(profile, condition)
    for number in turrets:
        source, count = _source(arms, condition, number), next_shot(arms, condition, Weapon.MISSILE, number)
        high_explosive, nuclear = _loads(arms, Weapon.MISSILE, number)
        if source is None or stores.take([source], [nuclear], count) < count:
            return None
        stores.add(source, high_explosive, count)
    return stores.condition


def loose_sand(profile: Profile, condition: Condition) -> int:
    """The canisters in stores that can be got at."""
    stores = Stores(profile, condition)
    return sum(stores.count(store, Load.SAND) for store in _sand_stores(stores))


def after_casting_from_racks(profile: Profile, condition: Condition, canisters: int) -> Condition:
    stores = Stores(profile, condition)
    stores.take(_sand_stores(stores), [Load.SAND], canisters)
    return stores.condition


def can_reload(profile: Profile, condition: Condition, number: int) -> bool:
    """Whether the stores could give an empty launcher another shot."""
    arms, stores = armament(profile, condition), Stores(profile, condition)
    loads = _loads(arms, Weapon.MISSILE, number)
    stock = sum(stores.count(store, *loads) for store in {HOLD, arms.magazines.get(number, HOLD)})
    if arms.is_turret(number):
        return stock > 0
    stock += held(profile, condition, Weapon.MISSILE, number)
    return (arms.mounts[number].loaders or number in arms.magazines) and stock >= launchers(
        arms, Weapon.MISSILE, number
    )


def after_reloading(profile: Profile, condition: Condition, gunners: int, busy: Collection[int]) -> Condition:
    """Refill the mounts that loaders or a magazine feed, and one idle turret for each gunner who did not fire."""
    arms, stores = armament(profile, condition), Stores(profile, condition)
    fired = {weapon: dict(mounts) for weapon, mounts in condition.fired.items()}
    emptiest: list[tuple[int, int, Weapon, Rack]] = []
    for weapon, mounts in fired.items():
        rack = racks(arms, weapon)
        emptiest += [(rack[number].full - spent, number, weapon, rack[number]) for number, spent in mounts.items()]
    by_hand: set[int] = set()
    # By feed, what it holds and what is taken from it. Sand has one feed, and missiles one for each store and size.
    feeds: dict[tuple[int | None, tuple[Load, ...]], tuple[list[int], int]] = {}
    taken: dict[tuple[int | None, tuple[Load, ...]], int] = {}
    for loaded, number, weapon, (_, _, room, turret, loads, magazine, loaders) in sorted(emptiest):
        source = magazine if magazine not in condition.stopped else HOLD if loaders else None
        manual = not (loaders or source or number in by_hand)
        if manual and (number in busy or len(by_hand) >= gunners or not turret):
            continue
        sand = loads is _SAND
        if (feed := (None if sand else source, loads)) not in feeds:
            sources = _sand_stores(stores) if sand else [] if source is None else [source]
            feeds[feed], taken[feed] = (sources, sum([stores.count(store, *loads) for store in sources])), 0
        if (count := min(room - loaded, feeds[feed][1] - taken[feed])) > 0:
            taken[feed] += count
            fired[weapon][number] -= count
            if manual:
                by_hand.add(number)
    for feed, count in taken.items():
        stores.take(feeds[feed][0], feed[1], count)
    _restock(arms, stores)
    left = {
        weapon: {number: spent for number, spent in mounts.items() if spent > 0} for weapon, mounts in fired.items()
    }
    return replace(stores.condition, fired={weapon: mounts for weapon, mounts in left.items() if mounts})


def _restock(arms: Armament, stores: Stores) -> None:
    """Magazines that feed launchers are filled from the hold, and by hatch from those that feed none."""
    rack, magazines = racks(arms, Weapon.MISSILE), arms.profile.magazines
    feeding = {store: sum([rack[n].tubes for n in magazines[store - 1].mounts]) for store in stores.magazines}
    spare = [store for store, tubes in feeding.items() if not tubes]
    if not spare and not stores.count(HOLD, *LOADS[Weapon.MISSILE]):
        return
    by_hatch, as_cargo = BY_HATCH, AS_CARGO
    for store, tubes in feeding.items():
        magazine = arms.profile.magazines[store - 1]
        by_loaders = tubes if tubes and arms.mounts[magazine.mounts[0]].loaders else 0
        for load in warheads(magazine.large) if tubes else ():
            bulk = BULK[load]
            by_loaders -= stores.pass_to(stores, [(HOLD, store)], load, by_loaders)
            by_hatch -= bulk * stores.pass_to(stores, product(spare, [store]), load, by_hatch // bulk)
            as_cargo -= bulk * stores.pass_to(stores, [(HOLD, store)], load, as_cargo // bulk)


def _usable(profile: Profile) -> set[Load]:
    """The sizes that a ship fires or has a magazine for. A ship with neither takes any as freight."""
    arms = armament(profile, Condition())
    loads = {load for number in arms.built.get(Weapon.MISSILE, ()) for load in _loads(arms, Weapon.MISSILE, number)}
    loads.update(load for magazine in profile.magazines for load in warheads(magazine.large))
    return loads | {Load.SAND} if loads else set(Load)


def transferred(
    giver: tuple[Profile, Condition], taker: tuple[Profile, Condition], missiles: int, sand: int
) -> tuple[Condition, Condition, int, int]:
    """One round of resupply from the giver's stores: both conditions, and the missiles and sand that were moved.

    Magazines pass to magazines by hatch. Anything else goes as cargo, to launchers, magazines and the hold in turn.
    """
    source, destination, arms = Stores(*giver), Stores(*taker), armament(*taker)
    fired = {weapon: Counter(mounts) for weapon, mounts in taker[1].fired.items()}
    wanted, moved = {Weapon.MISSILE: missiles, Weapon.SAND: sand}, Counter[Weapon]()
    cargo = [(weapon, load) for weapon, loads in LOADS.items() for load in loads if load in _usable(taker[0])]
    by_hatch = BY_HATCH
    for weapon, load in cargo:
        most = min(wanted[weapon] - moved[weapon], by_hatch // BULK[load])
        count = source.pass_to(destination, product(source.magazines, destination.magazines), load, most)
        moved[weapon] += count
        by_hatch -= count * BULK[load]
    as_cargo, anywhere = min(AS_CARGO, by_hatch), [HOLD, *source.magazines]
    for weapon, load in cargo:
        most, count = min(wanted[weapon] - moved[weapon], as_cargo // BULK[load]), 0
        for number, short in list(fired.get(weapon, {}).items()):
            if _loads(arms, weapon, number)[0] is load:
                taken = source.take(anywhere, [load], min(short, most - count))
                fired[weapon][number] -= taken
                count += taken
        count += source.pass_to(destination, product(anywhere, [*destination.magazines, HOLD]), load, most - count)
        moved[weapon] += count
        as_cargo -= count * BULK[load]
    loaded = replace(destination.condition, fired={w: dict(+mounts) for w, mounts in fired.items() if +mounts})
    return _shipped(source.condition, moved, 1), _shipped(loaded, moved, -1), moved[Weapon.MISSILE], moved[Weapon.SAND]


def _shipped(condition: Condition, moved: Counter[Weapon], sign: int) -> Condition:
    totals = {weapon: condition.shipped.get(weapon, 0) + sign * moved[weapon] for weapon in COUNTED}
    return replace(condition, shipped={weapon: total for weapon, total in totals.items() if total})
