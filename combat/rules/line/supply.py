"""Step 9: reloading, and resupply in the reserve."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from combat.rules.line.events import Resupplied
from combat.rules.line.fight import Fight
from combat.rules.line.orders import Station
from combat.rules.line.ships import Ship
from shipyard.rules import ammunition, reloading
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Load, Magazine, Profile
from shipyard.rules.resupply import transferred
from shipyard.rules.stores import HOLD
from shipyard.rules.weapons import Weapon


@lru_cache(maxsize=1024)
def is_tender(profile: Profile) -> bool:
    """It carries missiles for others: it has supply magazines, or missiles in its hold and no launcher."""
    launches = any(Weapon.MISSILE in run.weapons for run in profile.mounts)
    supplies = any(not magazine.mounts for magazine in profile.magazines)
    return supplies or (not launches and ammunition.in_store(profile, Condition(), Weapon.MISSILE) > 0)


@lru_cache(maxsize=1024)
def full_stock(profile: Profile, weapon: Weapon) -> int:
    return ammunition.aboard(profile, Condition(), weapon)


@lru_cache(maxsize=1024)
def _restocks(profile: Profile) -> bool:
    """Whether its magazines may be filled from elsewhere in the ship."""
    in_hold = profile.missiles or profile.nuclear or profile.large or profile.large_nuclear
    return any(magazine.mounts for magazine in profile.magazines) and bool(in_hold or is_tender(profile))


def reload(fight: Fight, ships: Iterable[Ship]) -> None:
    for ship in ships:
        inside = fight.interiors[ship.id]
        profile, condition = fight.now.profiles[ship.design], inside.condition
        # A magazine whose battery is dead, and which has been mended, passes its missiles on.
        passes_on = profile.magazines and condition.weapon_losses and ship.station is Station.RESERVE
        restocks = condition.drawn and (passes_on or condition.shipped or _restocks(profile))
        if (condition.fired or restocks) and ship.figures.batteries:
            arms = armament(profile, condition)
            used = [b for like in fight.used.get(ship.id, ()) for b in like if arms.is_turret(b.turrets[0])]
            busy = {number for battery in used for number in battery.ready}
            idle = max(0, profile.turret_gunners - len(used))
            fight.restock(ship.id, reloading.after_reloading(profile, condition, idle, busy))
        if condition.fired or inside.empty:
            fight.count_stock(ship)


def resupply(fight: Fight, resting: Sequence[Ship], bases: Sequence[str]) -> None:
    """House: a tender serves one ship a round, the emptiest first. A carrier or a base serves all."""
    now = fight.now
    for craft in (ship for ship in resting if ship.station is Station.ABOARD and now.hull(ship)[1].fired):
        _transfer(fight, fight.ships[craft.carrier or ""], craft)
    reserve = [ship for ship in resting if ship.station is Station.RESERVE and ship.figures.crewed]
    for side in now.sides:
        if side in bases:
            for ship in (ship for ship in reserve if ship.side == side):
                _transfer(fight, None, ship)
            continue
        tenders = [ship for ship in reserve if ship.side == side and is_tender(now.profiles[ship.design])]
        if not tenders:
            continue
        takers = [s for s in reserve if s.side == side and s.figures.fights and not is_tender(now.profiles[s.design])]
        waiting = sorted((pair for ship in takers if (pair := (_wanted(fight, ship), ship))[0] != (0, 0)), key=_most)
        for tender in tenders:
            served = next((pair for pair in waiting if _transfer(fight, tender, pair[1])), None)
            if served:
                waiting.remove(served)


def _most(pair: tuple[tuple[int, int], Ship]) -> int:
    return -pair[0][0]


def _wanted(fight: Fight, ship: Ship) -> tuple[int, int]:
    profile, condition = fight.now.hull(ship)
    missiles, sand = (full_stock(profile, w) - ammunition.aboard(profile, condition, w) for w in ammunition.COUNTED)
    return max(0, missiles), max(0, sand)


def _depot(profile: Profile, condition: Condition) -> Profile:
    """What a base has ready for a ship: the very warheads that its magazines, its hold and its launchers lack."""
    by_hatch, as_cargo = Counter[Load](), Counter[Load]()
    for store, drawn in condition.drawn.items():
        (as_cargo if store == HOLD else by_hatch).update(drawn)
    for weapon, mounts in condition.fired.items():
        for number, short in mounts.items():
            as_cargo[ammunition.full_racks(profile)[weapon, number][0]] += short
    by_hatch, as_cargo = +by_hatch, +as_cargo
    small = Magazine(high_explosive=by_hatch[Load.MISSILE], nuclear=by_hatch[Load.NUCLEAR], sand=by_hatch[Load.SAND])
    large = Magazine(large=True, high_explosive=by_hatch[Load.LARGE], nuclear=by_hatch[Load.LARGE_NUCLEAR])
    hold = dict(
        zip(("missiles", "nuclear", "large", "large_nuclear", "sand"), map(as_cargo.__getitem__, Load), strict=True)
    )
    return replace(profile, magazines=(small, large), **hold)


def _transfer(fight: Fight, giver: Ship | None, taker: Ship) -> bool:
    """With no giver, from a base."""
    if not any(wanted := _wanted(fight, taker)):
        return False
    source = fight.now.hull(giver) if giver else (_depot(*fight.now.hull(taker)), Condition())
    stock = [ammunition.in_store(*source, weapon) for weapon in ammunition.COUNTED]
    missiles, sand = map(min, wanted, stock)
    if not missiles and not sand:
        return False
    given, taken, missiles, sand = transferred(source, fight.now.hull(taker), missiles, sand)
    if missiles or sand:
        if giver:
            fight.restock(giver.id, given)
        fight.restock(taker.id, taken)
        fight.tell(Resupplied(giver.id if giver else None, taker.id, missiles, sand), sides=(taker.side,))
    return bool(missiles or sand)
