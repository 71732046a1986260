"""What a vessel holds. Goods are counted in kilograms.

Of each good it has a store of its own: bunkers, magazines, and the rations that its quarters stow. Whatever it has
beyond that is in its hold, where rations take a cubic metre to the tonne, as all freight does.
"""

from decimal import Decimal
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.forces import Ship
from campaign.rules.ledger import Measure
from combat.rules.surface.condition import Condition
from shipyard.rules.vessels import figures
from shipyard.rules.vessels.vessel import TONNE, ZERO, Vessel

FUEL: Final = "fuel"
AMMUNITION: Final = "ammunition"
RATIONS: Final = "rations"
CARGO: Final = "cargo"
CREW: Final = "crew"
Ware = Literal["fuel", "ammunition", "rations", "cargo"]
WARES: tuple[Ware, ...] = (FUEL, AMMUNITION, RATIONS, CARGO)

MEASURES: dict[str, Measure] = {**{good: Measure(good, "tonnes", TONNE) for good in WARES}, CREW: Measure("crew")}

_DEVICES = ("mines_spent", "drogues_spent", "balloons_spent", "spikes_spent", "liquid_fire_spent")


class Restowing(Struct, frozen=True, omit_defaults=True):
    """How far a battle's result differed from what a vessel lacked once it had drawn on its hold."""

    fuel_spent: Decimal = ZERO
    cargo_lost: Decimal = ZERO
    ammunition_spent: dict[int, int] = {}


class Hull(Ship, frozen=True, kw_only=True, omit_defaults=True):
    condition: Condition = Condition()
    """Its fuel and cargo are not here but in `stores`."""
    stores: dict[str, int] = {}
    """All its fuel, rations and cargo, and the ammunition that is not in its magazines."""
    hungry: int = 0
    """Turns running without full rations."""
    restowed: Restowing = Restowing()
    """After its last battle, so that a correction is charged only for the difference."""


def kilograms(tonnes: Decimal) -> int:
    return int(tonnes * TONNE)


def full_load(sheet: Vessel) -> dict[str, int]:
    """What its own stores take."""
    full = {
        FUEL: kilograms(sheet.fuel),
        AMMUNITION: kilograms(figures.ammunition_tonnes(sheet)),
        RATIONS: figures.stowed_rations_kg(sheet),
        CREW: sheet.crew,
    }
    return {good: amount for good, amount in full.items() if amount}


def fitted_out(sheet: Vessel, name: str, design: str) -> Hull:
    full = full_load(sheet)
    return Hull(name=name, design=design, stores={good: full[good] for good in (FUEL, RATIONS) if good in full})


def people(sheet: Vessel, hull: Hull) -> int:
    return sheet.crew - hull.condition.casualties + sheet.passengers - hull.condition.passengers_lost


def _in_magazines(sheet: Vessel, condition: Condition) -> int:
    spent = condition.ammunition_spent
    return sum((w.count * w.ammunition - spent.get(nth, 0)) * w.shot_kg for nth, w in enumerate(sheet.weapons))


def holdings(sheet: Vessel, hull: Hull) -> dict[str, int]:
    ammunition = hull.stores.get(AMMUNITION, 0) + _in_magazines(sheet, hull.condition)
    held = hull.stores | {AMMUNITION: ammunition, CREW: sheet.crew - hull.condition.casualties}
    return {good: held[good] for good in MEASURES if held.get(good)}


def freight(sheet: Vessel, hull: Hull) -> dict[str, int]:
    """What is in its hold."""
    own = {FUEL: kilograms(sheet.fuel), RATIONS: figures.stowed_rations_kg(sheet)}
    return {good: amount - own.get(good, 0) for good, amount in hull.stores.items() if amount > own.get(good, 0)}


def hold_room(sheet: Vessel, hull: Hull) -> int:
    return max(0, kilograms(sheet.cargo) - sum(freight(sheet, hull).values()))


def shortage(sheet: Vessel, hull: Hull, good: str) -> int:
    return max(0, full_load(sheet).get(good, 0) - holdings(sheet, hull).get(good, 0))


def with_store(hull: Hull, good: str, amount: int) -> Hull:
    stores = hull.stores | {good: amount}
    return replace(hull, stores={each: stores[each] for each in WARES if stores.get(each)})


def stowed(sheet: Vessel, hull: Hull, good: str, amount: int) -> Hull:
    """With as much of that amount as fits; or, if it is negative, without as much as there is."""
    if good == CREW:
        return _manned(sheet, hull, amount)
    if good == AMMUNITION:
        return _armed(sheet, hull, amount)
    had = hull.stores.get(good, 0)
    return with_store(hull, good, max(0, had + min(amount, shortage(sheet, hull, good) + hold_room(sheet, hull))))


def _armed(sheet: Vessel, hull: Hull, amount: int) -> Hull:
    """Magazines take and give whole shots, in the order of the sheet. The odd weight is in the hold."""
    in_hold, spent = hull.stores.get(AMMUNITION, 0), dict(hull.condition.ammunition_spent)
    loose = in_hold + amount
    for nth, weapon in ((nth, weapon) for nth, weapon in enumerate(sheet.weapons) if weapon.shot_kg):
        short = spent.get(nth, 0)
        shots = max(short - weapon.count * weapon.ammunition, min(short, loose // weapon.shot_kg))
        if (shots > 0) == (amount >= 0):
            spent[nth], loose = short - shots, loose - shots * weapon.shot_kg
    loose = max(0, loose) if amount < 0 else min(loose, in_hold + hold_room(sheet, hull))
    condition = replace(hull.condition, ammunition_spent={nth: count for nth, count in sorted(spent.items()) if count})
    return with_store(replace(hull, condition=condition), AMMUNITION, loose)


def _manned(sheet: Vessel, hull: Hull, amount: int) -> Hull:
    """The last hand never leaves. Guns and oars are manned again once the crew is whole."""
    casualties = max(0, min(sheet.crew - 1, hull.condition.casualties - amount))
    condition = replace(hull.condition, casualties=casualties)
    return replace(
        hull, condition=condition if casualties else replace(condition, rowers_lost=0, exposed_lost=0, gunners_lost={})
    )


def with_sundries(sheet: Vessel, hull: Hull) -> Hull:
    """With all the devices and shots to which its sheet gives no weight."""
    spent = {nth: count for nth, count in hull.condition.ammunition_spent.items() if sheet.weapons[nth].shot_kg}
    return replace(hull, condition=replace(hull.condition, **dict.fromkeys(_DEVICES, 0), ammunition_spent=spent))


def in_words(stocks: dict[str, int]) -> list[str]:
    return [MEASURES[good].words(amount) for good, amount in stocks.items() if amount]
