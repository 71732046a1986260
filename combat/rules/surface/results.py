"""The twelve results of the Damage Table. One for something that the vessel lacks does nothing."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

from combat.rules.surface import events as e
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft, Fate, has_engine
from combat.rules.surface.damage_table import Result
from combat.rules.surface.events import Harm, Hazard
from shipyard.rules.vessels.figures import floods_double
from shipyard.rules.vessels.vessel import Kind, Mount, Sensor

T = TypeVar("T")

RADIO, VISION_AID = "radio", "vision aid"


def apply(
    action: Action, id: str, result: Result, excess: int, mount: int | None, cause: str, *, small_arms: bool
) -> None:
    craft = action.ships[id]
    was, now = craft.condition, craft.figures
    match result:
        case Result.WATERLINE if craft.sheet.kind.flies:
            mark(action, id, excess, cause)
        case Result.WATERLINE if not action.setup.chart.is_land(craft.at):
            leak = excess << floods_double(craft.sheet)
            _harm(action, id, Harm.FLOODING, leak, flooding=was.flooding + leak)
        case Result.CARGO if now.passengers and _risk(action, id, Hazard.PASSENGERS, 50):
            lost = min(excess, now.passengers)
            _harm(action, id, Harm.PASSENGERS, lost, passengers_lost=was.passengers_lost + lost)
        case Result.CARGO if now.cargo:
            tonnes = min(Decimal(excess), now.cargo)
            _harm(action, id, Harm.CARGO, max(1, int(tonnes)), cargo_lost=was.cargo_lost + tonnes)
        case Result.CREW:
            casualties(action, id, excess, cause)
        case Result.FIRE:
            ignite(action, id, excess)
        case Result.RUDDER if craft.sheet.speed:
            _harm(action, id, Harm.RUDDER, 1, rudder=True)
        case Result.ENGINE if craft.sheet.speed:
            _engine(action, craft, excess, cause)
        case Result.FUEL if now.fuel:
            share = min(100, excess)
            lost_fuel = now.fuel if share == 100 else round(now.fuel * share / 100, 3)
            _harm(action, id, Harm.FUEL, share, fuel_spent=was.fuel_spent + min(now.fuel, lost_fuel))
            if _risk(action, id, Hazard.IGNITION, share):
                ignite(action, id, share)
            _fall_without_power(action, id, cause)
        case Result.AMMUNITION if any(battery.ammunition for battery in now.batteries):
            _ammunition(action, craft, min(100, excess))
        case Result.PUMPS if lost := min(excess, craft.sheet.pumps - was.pumps_lost):
            _harm(action, id, Harm.PUMPS, lost, pumps_lost=was.pumps_lost + lost)
        case Result.GUN if mount is not None:
            _gun(action, craft, mount, excess, cause, small_arms)
        case Result.RADIO:
            _fitting(action, craft, RADIO, craft.sheet.radios - was.radios_lost)
        case Result.SIGHT:
            _fitting(action, craft, VISION_AID, craft.sheet.vision_aids - was.vision_aids_lost)


def _harm(action: Action, id: str, harm: Harm, amount: int, what: str = "", **changes: object) -> Craft:
    action.tell(e.Damaged(id, harm, amount, what), action.witnesses(id))
    return action.suffer(id, **changes)


def _risk(action: Action, id: str, hazard: Hazard, percent: int) -> bool:
    face = action.throw(100, id, hazard)
    happened = face.value <= percent
    action.tell(e.Risked(id, hazard, happened, needs=percent), action.witnesses(id), face)
    return happened


def one_of(action: Action, id: str, things: Sequence[T], what: str) -> T | None:
    if len(set(things)) < 2:
        return things[0] if things else None
    face = action.throw(len(things), id, what)
    action.tell(e.Chosen(id, what), action.witnesses(id), face)
    return things[face.value - 1]


def mark(action: Action, id: str, hits: int, cause: str) -> None:
    """Marks boxes off once. A flyer comes down to its new ceiling at once."""
    craft = action.ships[id]
    flies, marked = craft.sheet.kind.flies, craft.condition.flotation + min(hits, craft.boxes_left)
    craft = _harm(action, id, Harm.LIFTER if flies else Harm.FLOTATION, hits, flotation=marked)
    if not craft.boxes_left:
        action.finish(id, Fate.CRASHED if flies else Fate.SUNK, cause)
    elif flies and craft.height > craft.figures.ceiling:
        action.change(id, height=craft.figures.ceiling)


def ignite(action: Action, id: str, level: int) -> None:
    if action.ships[id].fate:
        return
    craft = _harm(action, id, Harm.FIRE, level, fire=action.ships[id].condition.fire + level)
    if craft.sheet.hydrogen or craft.condition.fire >= craft.figures.fire_limit:
        action.finish(id, Fate.DESTROYED, "fire")


def casualties(
    action: Action, id: str, count: int, cause: str, harm: Harm = Harm.CREW, what: str = "", **also: object
) -> None:
    craft = action.ships[id]
    if craft.fate:
        return
    count = min(count, craft.figures.crew)
    if not _harm(action, id, harm, count, what, casualties=craft.condition.casualties + count, **also).figures.crew:
        action.finish(id, Fate.CRASHED if craft.sheet.kind is Kind.AIRCRAFT else Fate.ABANDONED, cause)


def open_gunners(craft: Craft) -> dict[int, int]:
    manned = enumerate(zip(craft.sheet.weapons, craft.figures.batteries, strict=True))
    return {nth: battery.gunners for nth, (gun, battery) in manned if gun.mount is Mount.OPEN and battery.gunners}


def sweep_decks(action: Action, id: str, count: int, cause: str, *, gunners_only: bool = False) -> None:
    """Casualties among those in the open: the deck hands first, and then the gun crews. Any more are wasted."""
    craft = action.ships[id]
    was, gunners = craft.condition, dict(craft.condition.gunners_lost)
    total = hands = 0 if gunners_only else min(count, craft.sheet.exposed - was.exposed_lost)
    for nth, serving in open_gunners(craft).items():
        if hit := min(serving, count - total):
            gunners[nth] = gunners.get(nth, 0) + hit
            total += hit
    if total:
        casualties(action, id, total, cause, exposed_lost=was.exposed_lost + hands, gunners_lost=gunners)


def _engine(action: Action, craft: Craft, excess: int, cause: str) -> None:
    id, sheet, was = craft.id, craft.sheet, craft.condition
    if sheet.kind.sails:
        if was.masts_lost < sheet.masts:
            _harm(action, id, Harm.MAST, 1, masts_lost=was.masts_lost + 1)
    elif not has_engine(sheet):
        if lost := min(excess, sheet.rowers - was.rowers_lost):
            casualties(action, id, lost, cause, Harm.ROWERS, rowers_lost=was.rowers_lost + lost)
    elif not was.engine:
        _harm(action, id, Harm.ENGINE, 1, engine=True)
        _fall_without_power(action, id, cause)


def _fall_without_power(action: Action, id: str, cause: str) -> None:
    craft = action.ships[id]
    if craft.sheet.kind is Kind.AIRCRAFT and not craft.figures.powered:
        action.finish(id, Fate.CRASHED, cause, all_saved=True)


def _ammunition(action: Action, craft: Craft, share: int) -> None:
    spent = dict(craft.condition.ammunition_spent)
    for nth, battery in enumerate(craft.figures.batteries):
        if lost := (battery.ammunition * share + 50) // 100:
            spent[nth] = spent.get(nth, 0) + lost
    _harm(action, craft.id, Harm.AMMUNITION, share, ammunition_spent=spent)
    if _risk(action, craft.id, Hazard.EXPLOSION, share):
        action.finish(craft.id, Fate.DESTROYED, "exploding ammunition")


def _gun(action: Action, craft: Craft, nth: int, excess: int, cause: str, small_arms: bool) -> None:
    weapon, battery, was = craft.sheet.weapons[nth], craft.figures.batteries[nth], craft.condition
    crew = min(weapon.crew, battery.gunners)
    if small_arms:
        if weapon.mount is Mount.OPEN and not weapon.shield and (crew := min(crew, excess)):
            gunners = {**was.gunners_lost, nth: was.gunners_lost.get(nth, 0) + crew}
            casualties(action, craft.id, crew, cause, Harm.GUNNERS, weapon.name, gunners_lost=gunners)
        return
    gunners = {**was.gunners_lost, nth: was.gunners_lost.get(nth, 0) + crew}
    mounts = {**was.mounts_lost, nth: was.mounts_lost.get(nth, 0) + 1}
    # Ruling: a mount takes its share of the ammunition with it.
    spent = {**was.ammunition_spent, nth: was.ammunition_spent.get(nth, 0) + battery.ammunition // battery.mounts}
    changes = {"gunners_lost": gunners, "mounts_lost": mounts, "ammunition_spent": spent}
    casualties(action, craft.id, crew, cause, Harm.GUN, weapon.name, **changes)


def _fitting(action: Action, craft: Craft, other: str, others: int) -> None:
    """One set is lost, picked at random among its sensors and its radios or vision aids."""
    was = craft.condition
    sensors = [
        sensor for sensor in Sensor for _ in range(craft.sheet.sensors.count(sensor) - was.sensors_lost.count(sensor))
    ]
    lost = one_of(action, craft.id, [*sensors, *[other] * others], "fitting")
    if isinstance(lost, Sensor):
        _harm(action, craft.id, Harm.FITTING, 1, lost.replace("_", " "), sensors_lost=(*was.sensors_lost, lost))
    elif lost == RADIO:
        _harm(action, craft.id, Harm.FITTING, 1, RADIO, radios_lost=was.radios_lost + 1)
    elif lost:
        _harm(action, craft.id, Harm.FITTING, 1, VISION_AID, vision_aids_lost=was.vision_aids_lost + 1)
