"""Passing missiles and sand from one ship to another."""

from collections import Counter
from itertools import product

from msgspec.structs import replace

from shipyard.rules.ammunition import COUNTED, LOADS, loads_for
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Profile
from shipyard.rules.stores import AS_CARGO, BULK, BY_HATCH, HOLD, Stores, warheads
from shipyard.rules.weapons import Weapon


def _usable(profile: Profile) -> set[Load]:
    """The sizes that a ship fires or has a magazine for. A ship with neither takes any as freight."""
    arms = armament(profile, Condition())
    loads = {load for number in arms.built.get(Weapon.MISSILE, ()) for load in loads_for(arms, Weapon.MISSILE, number)}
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
            if loads_for(arms, weapon, number)[0] is load:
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
