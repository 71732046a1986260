"""What a starship has aboard, and loading and unloading it."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from campaign.rules.stars import house
from campaign.rules.stars.goods import CARGO, CREW, DEADFALL, FUEL, LOADS, TON
from campaign.rules.stars.ships import Class, Starship
from shipyard.rules.ammunition import full_racks
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.profile import Load
from shipyard.rules.stores import BULK, HOLD, Stores, stocked

PLENTY = 10**15


@lru_cache(maxsize=1024)
def full_load(kind: Class) -> dict[str, int]:
    """What a ship of the class sets out with. It has no cargo."""
    profile, loads = kind.profile, Counter[Load]()
    for store in stocked(profile):
        loads.update(store)
    for load, count in full_racks(profile).values():
        loads[load] += count
    ammunition = {load.value: loads[load] for load in Load}
    stocks = {FUEL: kind.tankage + kind.drop_tanks, **ammunition, DEADFALL: profile.deadfall, CREW: profile.aboard}
    return {good: amount for good, amount in stocks.items() if amount}


def _inner_room(kind: Class, ship: Starship) -> int:
    return 0 if Wreckage.FUEL_TANKS in ship.condition.wreckage else kind.tankage


def tank_room(kind: Class, ship: Starship) -> int:
    return _inner_room(kind, ship) + (0 if ship.tanks is None else kind.drop_tanks)


def fuel(kind: Class, ship: Starship) -> int:
    return max(0, _inner_room(kind, ship) - ship.condition.fuel_lost) + (ship.tanks or 0)


def holdings(kind: Class, ship: Starship) -> dict[str, int]:
    condition, stocks = ship.condition, dict(full_load(kind))
    stocks[FUEL] = fuel(kind, ship)
    stocks[CREW] -= condition.wounded
    stocks[DEADFALL] = kind.profile.deadfall - condition.dropped
    stocks[CARGO] = ship.cargo
    for weapon, mounts in condition.fired.items():
        full = full_racks(kind.profile)
        for number, count in mounts.items():
            stocks[full[weapon, number][0].value] -= count
    for store in condition.drawn.values():
        for load, count in store.items():
            stocks[load.value] = stocks.get(load.value, 0) - count
    return {good: amount for good, amount in stocks.items() if amount}


def shortages(kind: Class, ship: Starship) -> dict[str, int]:
    stocks = holdings(kind, ship)
    full = full_load(kind) | {FUEL: tank_room(kind, ship)}
    return {good: short for good, amount in full.items() if (short := amount - stocks.get(good, 0)) > 0}


def hold_room(kind: Class, condition: Condition, cargo: int) -> int:
    """In thousandths of a ton. Freight and ammunition share the hold."""
    built = sum(BULK[load] * count for load, count in stocked(kind.profile)[HOLD].items())
    return max(TON * kind.profile.cargo, built) - Stores(kind.profile, condition).bulk(HOLD) - TON * cargo


def stowed(kind: Class, ship: Starship, good: str, amount: int, *, unrefined: bool = False) -> Starship:
    """With as much of that amount as fits; or, if it is negative, without as much as there is."""
    condition, profile = ship.condition, kind.profile
    if good == FUEL:
        return _fuelled(kind, ship, amount, unrefined)
    if good == CARGO:
        room = min(profile.cargo - ship.cargo, hold_room(kind, condition, ship.cargo) // TON)
        return replace(ship, cargo=max(0, ship.cargo + min(amount, max(0, room))))
    if good == CREW:
        return replace(ship, condition=replace(condition, wounded=_less(condition.wounded, amount, profile.aboard)))
    if good == DEADFALL:
        return replace(ship, condition=replace(condition, dropped=_less(condition.dropped, amount, profile.deadfall)))
    if amount > 0:
        return replace(ship, condition=_loaded(kind, ship, LOADS[good], amount))
    return replace(ship, condition=_unloaded(kind, condition, LOADS[good], -amount))


def room_for(kind: Class, ship: Starship, good: str) -> int:
    return holdings(kind, stowed(kind, ship, good, PLENTY)).get(good, 0) - holdings(kind, ship).get(good, 0)


def _less(lacking: int, amount: int, full: int) -> int:
    return max(0, min(full, lacking - amount))


def _fuelled(kind: Class, ship: Starship, amount: int, unrefined: bool) -> Starship:
    """Drop tanks are the last to be filled and the first to be drawn on."""
    before, room, tainted = fuel(kind, ship), _inner_room(kind, ship), ship.unrefined
    aboard, was_inside = max(0, min(tank_room(kind, ship), before + amount)), before - (ship.tanks or 0)
    inside = min(room, was_inside + aboard - before) if aboard > before else min(was_inside, aboard)
    if aboard > before:
        flushed = 100 * (aboard - before) >= house.FLUSHING_PERCENT * aboard
        tainted = not kind.purifies and (unrefined or (tainted and not flushed))
    condition = replace(ship.condition, fuel_lost=room - inside) if room else ship.condition
    return replace(ship, condition=condition, tanks=None if ship.tanks is None else aboard - inside, unrefined=tainted)


def _loaded(kind: Class, ship: Starship, load: Load, amount: int) -> Condition:
    """Launchers first, then the stores that are short of this load, then any room in magazines and the hold."""
    full, fired = full_racks(kind.profile), {weapon: dict(mounts) for weapon, mounts in ship.condition.fired.items()}
    for weapon, mounts in fired.items():
        for number, short in mounts.items():
            if full[weapon, number][0] is load:
                mounts[number] -= min(short, amount)
                amount -= min(short, amount)
    stores, drawn = Stores(kind.profile, ship.condition), ship.condition.drawn
    places = [*range(1, len(kind.profile.magazines) + 1), HOLD]
    short_of = [(store, drawn[store].get(load, 0)) for store in places if store in drawn]
    for store, most in (*short_of, *((store, amount) for store in places)):
        if amount and most > 0:
            room = stores.room(store, load)
            if store == HOLD:
                room = min(room, hold_room(kind, stores.condition, ship.cargo) // BULK[load])
            count = max(0, min(amount, most, room))
            stores.add(store, load, count)
            amount -= count
    left = {weapon: {number: n for number, n in mounts.items() if n} for weapon, mounts in fired.items()}
    return replace(stores.condition, fired={weapon: mounts for weapon, mounts in left.items() if mounts})


def _unloaded(kind: Class, condition: Condition, load: Load, amount: int) -> Condition:
    """The hold and supply magazines first, and the launchers last."""
    stores, magazines = Stores(kind.profile, condition), kind.profile.magazines
    places = [HOLD, *sorted(range(1, len(magazines) + 1), key=lambda store: bool(magazines[store - 1].mounts))]
    amount -= stores.take(places, [load], amount)
    fired = {weapon: dict(mounts) for weapon, mounts in condition.fired.items()}
    for (weapon, number), (held, full) in full_racks(kind.profile).items() if amount else ():
        short = fired.get(weapon, {}).get(number, 0)
        if held is load and (count := min(amount, full - short)):
            fired.setdefault(weapon, {})[number] = short + count
            amount -= count
    return replace(stores.condition, fired=fired)


def tidied(kind: Class, ship: Starship) -> Starship:
    """With each HE missile and canister put back where a full load has it, to leave the nuclear cradles free."""
    for good, load in LOADS.items():
        if any(store.get(load, 0) < 0 for store in ship.condition.drawn.values()):
            stores = Stores(kind.profile, ship.condition)
            surplus = {store: -n for store, drawn in ship.condition.drawn.items() if (n := drawn.get(load, 0)) < 0}
            for store, count in surplus.items():
                stores.add(store, load, -count)
            moved = stowed(kind, replace(ship, condition=stores.condition), good, sum(surplus.values()))
            ship = moved if holdings(kind, moved) == holdings(kind, ship) else ship
    return ship


def emptied(kind: Class, ship: Starship) -> Starship:
    for good in holdings(kind, ship):
        ship = stowed(kind, ship, good, -PLENTY)
    return ship


def fires(kind: Class, good: str) -> bool:
    ready = {Load.NUCLEAR: Load.MISSILE, Load.LARGE_NUCLEAR: Load.LARGE}.get(LOADS[good], LOADS[good])
    return any(load is ready for load, _ in full_racks(kind.profile).values())


def spare(kind: Class, ship: Starship, good: str) -> int:
    """What a ship carries for others: in supply magazines, beyond its own full load, or for launchers that it lacks."""
    aboard, stores = holdings(kind, ship).get(good, 0), Stores(kind.profile, ship.condition)
    if not aboard or not fires(kind, good):
        return aboard
    supply = [store for store, each in enumerate(kind.profile.magazines, start=1) if not each.mounts]
    return max(sum(stores.count(store, LOADS[good]) for store in supply), aboard - full_load(kind).get(good, 0))


def fault_in(kind: Class, condition: Condition, cargo: int = 0) -> str | None:
    """Why a condition that someone has written cannot be this class's, to follow the ship's name."""
    profile, full = kind.profile, full_racks(kind.profile)
    limits = {
        "hull_lost": 2 * kind.hull_points,
        "fuel_lost": kind.tankage,
        "wounded": profile.aboard,
        "dropped": profile.deadfall,
        "woken": profile.frozen_watches,
    }
    for name, most in limits.items():
        if not 0 <= getattr(condition, name) <= most:
            return f"cannot have `{name}` outside 0 to {most:,}"
    for system, lost in condition.lowered.items():
        if not 0 <= lost <= getattr(profile, system):
            return f"has not that much {system.label} to lose"
    for weapon, mounts in condition.fired.items():
        for number, count in mounts.items():
            if (weapon, number) not in full or not 0 <= count <= full[weapon, number][1]:
                return f"cannot be {count:,} short in the {weapon.plural} of mount {number}"
    if not all(0 <= nth < len(profile.spares) for nth in condition.spares_used):
        return "has no such backup system"
    count = len(profile.magazines)
    if not all(0 <= store <= count for store in condition.drawn) or not all(0 < n <= count for n in condition.stopped):
        return f"has only {count} magazines"
    stores = Stores(profile, condition)
    if any(stores.count(store, load) < 0 for store in condition.drawn for load in Load):
        return "cannot have drawn more from a store than it held"
    built, lost_by = armament(profile, Condition()).built, Counter[tuple[str, int]]()
    for loss in condition.weapon_losses:
        for number, lost in loss.losses or ((0, 0),):
            lost_by[loss.weapon, number] += lost
            if lost < 1 or lost_by[loss.weapon, number] > built.get(loss.weapon, {}).get(number, 0):
                return f"has not that many {loss.weapon.plural} in mount {number}"
    if cargo and (cargo > profile.cargo or hold_room(kind, condition, cargo) < 0):
        return f"has no room for {cargo:,} tons of cargo"
    return None
