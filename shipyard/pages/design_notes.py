"""What the designer says beside each field, and which fields it puts away."""

from collections.abc import Iterator

from shipyard.pages.editing import Note
from shipyard.rules import armament, magazines
from shipyard.rules.comparison import batteries_in_words
from shipyard.rules.design import Bays, Design, Part, Service
from shipyard.rules.digits import chance, counted, figure
from shipyard.rules.flexible import turret_weapons
from shipyard.rules.grouping import default_grouping
from shipyard.rules.ledger import Line
from shipyard.rules.sheet import Sheet
from shipyard.rules.weapons import BAY_WEAPONS, TURRET_WEAPONS

# The designer has a row of the default grouping for every turret weapon, in this order.
BATTERY_ROWS = {weapon: f"fire_control.batteries.{index}" for index, weapon in enumerate(TURRET_WEAPONS)}
_BY_NAME = {f"fire_control.batteries.{weapon}": f"{row}.turrets" for weapon, row in BATTERY_ROWS.items()}


def _facts(design: Design, sheet: Sheet) -> Iterator[tuple[str, str]]:
    if design.spinal:
        line = next(entry for entry in armament.entries(design) if isinstance(entry, Line))
        cost = f"{figure(line.tons)} tons, {line.hardpoints} hardpoints, {figure(line.energy)} EP"
        yield "spinal", f"{cost}, MCr{figure(line.price)}."
    for index, bays in enumerate(design.bays):
        if bays.weapon:
            row = BAY_WEAPONS[bays.weapon, bays.tons]
            has = f"draws {row.energy} EP"
            if launchers := magazines.launchers_in(design, bays):
                has = f"has {counted(launchers, 'launcher')} and {magazines.ready_shots(design, bays)} ready rounds"
            yield f"bays.{index}", f"Each is factor {row.factor(design.tech_level)}, and {has}."
    for path, run in magazines.runs(design):
        if loaders := magazines.loaders(design, run):
            yield path, f"{counted(loaders, 'loader')}."
    for built in sheet.ordnance.magazines:
        size = f"{counted(built.count, 'magazine')} of {figure(built.tons)} tons and MCr{figure(built.price)}"
        bombards = ", enough to bombard a world" if built.bombards else ""
        risk = chance(magazines.vaporized_throws(built.armor))
        yield built.field, f"{size}{bombards}. At this armour, critical hit 11 vaporizes the ship {risk} of the time."
    for weapon, grouped in default_grouping(design).items():
        columns = " and ".join(batteries_in_words(each) for each in sheet.sums.batteries if each.weapon is weapon)
        size = counted(grouped.turrets, "turret")
        yield f"{BATTERY_ROWS[weapon]}.turrets", f"{weapon.plural.capitalize()}: {columns} ({size} to a battery)."
    if tanks := sheet.with_tanks:
        drives = f"jump-{tanks.jump}, {tanks.maneuver} G, plant-{tanks.power_plant} and agility {tanks.agility}"
        yield "fuel.drop_tanks", f"With the tanks on: {drives}. They cost MCr{figure(sheet.bill.drop_tanks)}."
    if sheet.ordnance.cargo_tons:
        yield "ammunition", f"These take {figure(sheet.ordnance.cargo_tons)} tons."
    if sheet.launch_rate:
        yield "craft", f"The ship launches or recovers {sheet.launch_rate:,} craft a round."


def notes_on(design: Design, sheet: Sheet) -> list[Note]:
    return [
        *(Note(_BY_NAME.get(each.field, each.field), each.text, "problem") for each in sheet.problems),
        *(Note(each.field, each.text, "advice") for each in sheet.advice),
        *(Note(path, text, "fact") for path, text in _facts(design, sheet)),
    ]


def idle_fields(design: Design) -> Iterator[str]:
    """The paths of inputs that mean nothing for this design."""
    fitted, control = turret_weapons(design), design.fire_control
    for weapon, row in BATTERY_ROWS.items():
        if weapon not in fitted:
            yield from (f"{row}.turrets", f"fire_control.retrofitted.{weapon}")
    if not fitted:
        yield "fire_control.batteries"
    if design.service is not Service.CIVILIAN or not design.options.flexible_batteries:
        yield "civilian"
    if design.service is not Service.CIVILIAN:
        yield "quarters.double_occupancy"
    if control.built_in or not fitted:
        yield "fire_control.retrofitted"
    if not design.spinal:
        yield "spinal.code"
    if not design.jump and design.fuel.parsecs is None:
        yield "fuel.parsecs"
    if not design.small_craft and design.quarters.couches is None:
        yield "quarters.couches"
    for path, run in magazines.runs(design):
        if not (magazines.launchers_in(design, run) or run.magazine or run.loaders):
            yield from (f"{path}.loaders", f"{path}.magazine.rounds")
        if not run.magazine:
            yield from (f"{path}.magazine.nuclear", f"{path}.magazine.armor")
        if not run.magazine or not (design.options.sand_in_magazines or run.magazine.sand):
            yield f"{path}.magazine.sand"
        if isinstance(run, Bays) and run.weapon:
            yield f"{path}.holds"
    for index, supply in enumerate(design.supply_magazines):
        if not (design.options.sand_in_magazines or supply.sand):
            yield f"supply_magazines.{index}.sand"
    for index, backup in enumerate(design.backups):
        if backup.part is not Part.COMPUTER:
            yield f"backups.{index}.computer"
        if backup.part in (Part.COMPUTER, Part.BRIDGE):
            yield f"backups.{index}.rating"
