"""A vessel's damage between battles: in words, in dock, and on the way into a battle and out of it."""

from collections import Counter
from decimal import Decimal
from math import ceil

from msgspec.structs import replace

from campaign.rules.sea import house, stores
from campaign.rules.sea.events import Docked
from campaign.rules.sea.orders import Dock
from campaign.rules.sea.stores import AMMUNITION, FUEL, Hull, Restowing, kilograms
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.turn import Hindrance
from combat.rules.surface.condition import Condition, boxes, condition_faults
from shipyard.rules.digits import counted
from shipyard.rules.vessels.vessel import TONNE, ZERO, Vessel

REPAIR = "repair"
_LOST = {"masts_lost": "mast", "pumps_lost": "pump", "radios_lost": "radio", "vision_aids_lost": "vision aid"}


def all_boxes(sheet: Vessel) -> int:
    rows, row = boxes(sheet)
    return rows * row


def notes(sheet: Vessel, was: Condition) -> tuple[str, ...]:
    whole, what = all_boxes(sheet), "lift" if sheet.kind.flies else "flotation"
    found = [f"{what} {whole - was.flotation:,} of {whole:,}"] * bool(was.flotation)
    found += ["engine wrecked"] * was.engine
    found += [f"{counted(getattr(was, field), noun)} lost" for field, noun in _LOST.items() if getattr(was, field)]
    found += [f"{count} × {sheet.weapons[nth].name} lost" for nth, count in was.mounts_lost.items() if count]
    return (*found, *(f"{sensor.replace('_', ' ')} lost" for sensor in was.sensors_lost))


def mended(hull: Hull) -> Hull:
    whole = replace(
        hull.condition, **dict.fromkeys(_LOST, 0), flotation=0, engine=False, mounts_lost={}, sensors_lost=()
    )
    return replace(hull, condition=whole)


def turns_in_dock(sheet: Vessel, was: Condition) -> int:
    if not notes(sheet, was):
        return 0
    hull = ceil(Decimal(house.FLOTATION_TURNS * was.flotation) / all_boxes(sheet))
    return house.DOCK_TURNS + hull + house.ENGINE_TURNS * bool(was.engine or was.masts_lost)


def dock(watch: Watch, fleet: SeaFleet, task: Dock) -> None:
    """It is paid for when it is done."""
    jobs = [(sheet, hull, n) for sheet, hull in watch.crewed(fleet) if (n := turns_in_dock(sheet, hull.condition))]
    if not jobs:
        return
    port = watch.port(fleet.side, fleet.at)
    if not port or not port.dock:
        raise Hindrance(f"There is no open dry dock at {watch.label(fleet.at)}.")
    price = sum(ceil(house.DOCK_PRICE * sheet.tonnes * turns) for sheet, _, turns in jobs)
    watch.afford(fleet.side, price)
    watch.spend(fleet, max(turns for _, _, turns in jobs))
    for _, hull, _ in jobs:
        watch.put(fleet, mended(hull), REPAIR)
    watch.credit(fleet.side, -price, REPAIR, fleet.name, fleet.at)
    watch.tell(fleet.side, fleet.at, Docked(tuple(hull.name for _, hull, _ in jobs), price))


def for_battle(sheet: Vessel, hull: Hull) -> Condition:
    """A battle knows bunkers and hold by what they lack."""
    lacks = stores.shortage(sheet, hull, FUEL), stores.hold_room(sheet, hull)
    return replace(hull.condition, fuel_spent=Decimal(lacks[0]) / TONNE, cargo_lost=Decimal(lacks[1]) / TONNE)


def as_reported(sheet: Vessel, hull: Hull) -> Condition:
    """As if it had not made up its bunkers and magazines from its hold after its last battle."""
    now, moved = for_battle(sheet, hull), hull.restowed
    shots = Counter(now.ammunition_spent) + Counter(moved.ammunition_spent)
    most = [weapon.count * weapon.ammunition for weapon in sheet.weapons]
    return replace(
        now,
        fuel_spent=max(ZERO, min(sheet.fuel, now.fuel_spent + moved.fuel_spent)),
        cargo_lost=max(ZERO, min(sheet.cargo, now.cargo_lost + moved.cargo_lost)),
        ammunition_spent={nth: min(count, most[nth]) for nth, count in shots.items()},
    )


def after_battle(sheet: Vessel, hull: Hull, now: Condition) -> Hull:
    """House: a vessel that lasts out a battle masters its fires and leaks, and rigs a rudder. Raises Hindrance."""
    flotation = min(now.flotation, all_boxes(sheet) - 1)
    calm = replace(now, flotation=flotation, casualties=min(now.casualties, sheet.crew - 1), flooding=0, fire=0)
    if fault := next(condition_faults(sheet, calm), None):
        raise Hindrance(f"{hull.name}: {fault}.")
    more, hold = _beyond(now, as_reported(sheet, hull)), stores.freight(sheet, hull)
    spent, loose = dict(hull.condition.ammunition_spent), 0
    for nth, count in more.ammunition_spent.items():
        weapon, short = sheet.weapons[nth], spent.get(nth, 0) + count
        spent[nth] = max(0, min(weapon.count * weapon.ammunition, short))
        loose += (spent[nth] - short) * weapon.shot_kg
    condition = replace(calm, fuel_spent=ZERO, cargo_lost=ZERO, rudder=False, ammunition_spent=spent)
    after, laden = replace(hull, condition=condition), sum(hold.values())
    wrecked = max(0, min(laden, kilograms(more.cargo_lost)))
    for good, amount in hold.items():  # Each good in the hold loses its share.
        after = stores.with_store(after, good, after.stores[good] - amount * wrecked // laden)
    after = stores.stowed(sheet, stores.stowed(sheet, after, FUEL, -kilograms(more.fuel_spent)), AMMUNITION, loose)
    return replace(after, restowed=_beyond(now, for_battle(sheet, after)))


def _beyond(one: Condition, other: Condition) -> Restowing:
    shots = Counter(one.ammunition_spent)
    shots.subtract(other.ammunition_spent)
    return Restowing(
        one.fuel_spent - other.fuel_spent,
        one.cargo_lost - other.cargo_lost,
        {nth: count for nth, count in sorted(shots.items()) if count},
    )
