"""The Damage Table. The results and their armour are the article's; the spread of the D20 is a house value."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from shipyard.rules.record import Record

MOST_WATERLINE_FACES = 10
"""Each waterline result rolls again, so a table of little else would never stop."""


class Result(StrEnum):
    WATERLINE = "waterline"
    """A flyer's lifter."""
    CARGO = "cargo"
    CREW = "crew"
    FIRE = "fire"
    RUDDER = "rudder"
    ENGINE = "engine"
    FUEL = "fuel"
    AMMUNITION = "ammunition"
    PUMPS = "pumps"
    GUN = "gun"
    RADIO = "radio"
    SIGHT = "sight"


class Plate(StrEnum):
    BELT = "belt"
    HULL = "hull"
    SUPERSTRUCTURE = "superstructure"
    HULL_OR_SUPERSTRUCTURE = "hull_or_superstructure"
    MOUNT = "mount"
    """Whatever covers the weapon that is hit."""


class Row(Record, frozen=True):
    up_to: Annotated[int, Meta(ge=1, le=20)]
    result: Result
    armor: Plate


DAMAGE_TABLE = (
    Row(4, Result.WATERLINE, Plate.BELT),
    Row(6, Result.CARGO, Plate.HULL),
    Row(9, Result.CREW, Plate.HULL_OR_SUPERSTRUCTURE),
    Row(11, Result.FIRE, Plate.HULL),
    Row(12, Result.RUDDER, Plate.BELT),
    Row(13, Result.ENGINE, Plate.BELT),
    Row(14, Result.FUEL, Plate.HULL),
    Row(15, Result.AMMUNITION, Plate.HULL),
    Row(16, Result.PUMPS, Plate.HULL),
    Row(18, Result.GUN, Plate.MOUNT),
    Row(19, Result.RADIO, Plate.SUPERSTRUCTURE),
    Row(20, Result.SIGHT, Plate.SUPERSTRUCTURE),
)


def check_table(rows: tuple[Row, ...]) -> None:
    tops = [row.up_to for row in rows]
    if tops != sorted(set(tops)) or tops[-1:] != [20]:
        raise ValueError("In `damage_table`, `up_to` must rise from row to row and end at 20")
    faces = (row.up_to - last for last, row in zip([0, *tops], rows, strict=False) if row.result is Result.WATERLINE)
    if sum(faces) > MOST_WATERLINE_FACES:
        raise ValueError(f"In `damage_table`, at most {MOST_WATERLINE_FACES} faces may be waterline hits")
