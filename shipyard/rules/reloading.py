"""Refilling a ship's launchers and magazines from its own stores."""

from collections.abc import Collection
from itertools import product

from msgspec.structs import replace

from shipyard.rules.ammunition import LOADS, Rack, held, launchers, loads_for, racks, sand_stores
from shipyard.rules.batteries import Armament, armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Profile
from shipyard.rules.stores import AS_CARGO, BULK, BY_HATCH, HOLD, Stores, warheads
from shipyard.rules.weapons import Weapon


def can_reload(profile: Profile, condition: Condition, number: int) -> bool:
    """Whether the stores could give an empty launcher another shot."""
    arms, stores = armament(profile, condition), Stores(profile, condition)
    loads = loads_for(arms, Weapon.MISSILE, number)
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
    for loaded, number, weapon, mount in sorted(emptiest):
        (_, _, room, turret, loads, _, loaders), source = mount, mount.source(condition)
        manual = not (loaders or source or number in by_hand)
        if manual and (number in busy or len(by_hand) >= gunners or not turret):
            continue
        sand = loads is LOADS[Weapon.SAND]
        if (feed := (None if sand else source, loads)) not in feeds:
            sources = sand_stores(stores) if sand else [] if source is None else [source]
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
