"""What a vessel has suffered and spent. A scenario or a campaign brings one, and a battle hands one back."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from shipyard.rules.record import Record
from shipyard.rules.vessels import figures
from shipyard.rules.vessels.vessel import MOST_ROWS, MOST_SENSORS, ZERO, Sensor, Vessel

Count = Annotated[int, Meta(ge=0, le=10**12)]
ByWeapon = Annotated[dict[int, Count], Meta(max_length=MOST_ROWS)]
"""By a weapon's place on the sheet, from 0."""


class Condition(Record, frozen=True, kw_only=True):
    """Each figure counts down from the sheet, so an empty condition is a new vessel with full stores."""

    flotation: Count = 0
    """Waterline or lifter boxes marked off."""
    flooding: Count = 0
    """Boxes a turn, before pumps and hands."""
    fire: Count = 0
    rudder: bool = False
    engine: bool = False
    masts_lost: Count = 0
    pumps_lost: Count = 0
    mounts_lost: ByWeapon = {}
    sensors_lost: Annotated[tuple[Sensor, ...], Meta(max_length=MOST_SENSORS)] = ()
    radios_lost: Count = 0
    vision_aids_lost: Count = 0

    casualties: Count = 0
    """All among the crew, the next three figures included."""
    rowers_lost: Count = 0
    exposed_lost: Count = 0
    gunners_lost: ByWeapon = {}
    passengers_lost: Count = 0
    """Or never taken aboard."""

    cargo_lost: Decimal = ZERO
    """Tonnes destroyed or never loaded."""
    fuel_spent: Decimal = ZERO
    """Tonnes."""
    ammunition_spent: ByWeapon = {}
    """Shots fired or destroyed, over all the mounts of a weapon."""
    mines_spent: Count = 0
    drogues_spent: Count = 0
    balloons_spent: Count = 0
    spikes_spent: Count = 0
    liquid_fire_spent: Count = 0


def boxes(sheet: Vessel) -> tuple[int, int]:
    """Its rows of flotation or lift, and the boxes in each."""
    if sheet.kind.flies:
        return figures.lifter_rows(sheet), figures.lifter_row(sheet)
    return figures.FLOTATION_ROWS, figures.flotation_row(sheet)


def condition_faults(sheet: Vessel, was: Condition) -> Iterator[str]:
    """Whatever it has lost that it never had, or could not have lost and still be there."""
    rows, row = boxes(sheet)
    devices = sheet.devices
    most: dict[str, int | Decimal] = {
        "flotation": rows * row - 1,
        "masts_lost": sheet.masts,
        "pumps_lost": sheet.pumps,
        "radios_lost": sheet.radios,
        "vision_aids_lost": sheet.vision_aids,
        "casualties": sheet.crew - 1,
        "rowers_lost": sheet.rowers,
        "exposed_lost": sheet.exposed,
        "passengers_lost": sheet.passengers,
        "cargo_lost": sheet.cargo,
        "fuel_spent": sheet.fuel,
        "mines_spent": devices.tether_mines.count if devices.tether_mines else 0,
        "drogues_spent": devices.drogue_torpedoes.count if devices.drogue_torpedoes else 0,
        "balloons_spent": devices.barrage_balloons,
        "spikes_spent": devices.spike_droppers,
        "liquid_fire_spent": devices.liquid_fire,
    }
    yield from (f"`{name}` can be at most {limit:,}" for name, limit in most.items() if getattr(was, name) > limit)
    for name, each in (("mounts_lost", None), ("gunners_lost", "crew"), ("ammunition_spent", "ammunition")):
        for nth, lost in getattr(was, name).items():
            if not 0 <= nth < len(sheet.weapons):
                yield f"`{name}` names weapon {nth}, which it does not have"
            elif lost > (limit := sheet.weapons[nth].count * (getattr(sheet.weapons[nth], each) if each else 1)):
                yield f"`{name}` can be at most {limit:,} for weapon {nth}"
    for sensor in Sensor:
        if was.sensors_lost.count(sensor) > sheet.sensors.count(sensor):
            yield f"`sensors_lost` names a {sensor} that it does not have"
    if was.flooding and sheet.kind.flies:
        yield "a flyer cannot be `flooding`"
