"""A vessel's damage between battles: in words, in dock, and on the way into a battle and out of it."""

from decimal import Decimal
from math import ceil

from msgspec.structs import replace

from campaign.rules.sea import house, stores
from campaign.rules.sea.events import Docked
from campaign.rules.sea.orders import Dock
from campaign.rules.sea.stores import AMMUNITION, FUEL, TONNE, Hull, kilograms
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.turn import Hindrance
from combat.rules.surface.condition import Condition, boxes, condition_faults
from shipyard.rules.digits import counted
from shipyard.rules.vessels.vessel import ZERO, Vessel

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


def after_battle(sheet: Vessel, hull: Hull, now: Condition) -> Hull:
    """House: a vessel that lasts out a battle masters its fires and leaks, and rigs a rudder. Raises Hindrance."""
    before, flotation = for_battle(sheet, hull), min(now.flotation, all_boxes(sheet) - 1)
    calm = replace(now, flotation=flotation, casualties=min(now.casualties, sheet.crew - 1), flooding=0, fire=0)
    if fault := next(condition_faults(sheet, calm), None):
        raise Hindrance(f"{hull.name}: {fault}.")
    hold, after = (
        stores.freight(sheet, hull),
        replace(hull, condition=replace(calm, fuel_spent=ZERO, cargo_lost=ZERO, rudder=False)),
    )
    laden = sum(hold.values())
    wrecked = max(0, min(laden, kilograms(now.cargo_lost - before.cargo_lost)))
    for good, amount in hold.items():  # Each good in the hold loses its share.
        after = stores.with_store(after, good, after.stores[good] - amount * wrecked // laden)
    after = stores.stowed(sheet, after, FUEL, -kilograms(now.fuel_spent - before.fuel_spent))
    return stores.stowed(sheet, after, AMMUNITION, 0)
