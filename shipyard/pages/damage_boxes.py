"""The boxes that a player at a table crosses off as a ship is hit."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from shipyard.rules.design import Design
from shipyard.rules.digits import counted, digit, figure
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.hull import hull_points
from shipyard.rules.ledger import whole
from shipyard.rules.profile import MountKind, numbered_mounts
from shipyard.rules.sheet import sheet_of

MOST_BOXES = 40
BOX_SIZES = [step * 10**power for power in range(16) for step in (1, 2, 5)]
CRITICALS = ("Bridge", "Computer", "Fire control", "Fuel tanks", "Hangars")


class Track(NamedTuple):
    name: str
    boxes: list[str]
    note: str = ""


def _falling(name: str, number: int) -> Track:
    return Track(name, [digit(step) if step < 34 else str(step) for step in range(number, 0, -1)])


def tally(name: str, count: int, note: str = "", most: int = MOST_BOXES) -> Track:
    each = next(size for size in BOX_SIZES if size * most >= count)
    notes = (note, f"{each:,} to a box" if each > 1 else "")
    return Track(name, [""] * whole(count, each), "; ".join(filter(None, notes)))


def _tracks(design: Design) -> Iterator[Track]:
    sheet, profile = sheet_of(design), profile_of(design)
    ship, ordnance = sheet.figures, sheet.ordnance
    hull = hull_points(design.tons)
    yield tally("Hull", hull, f"{hull:,} points in a vector battle")
    yield _falling("Jump", ship.jump)
    yield _falling("Maneuver", ship.maneuver)
    yield _falling("Power plant", ship.power_plant)
    yield _falling("Computer", profile.computer)
    yield _falling("Armour", ship.armor)
    yield _falling("Meson screen", ship.meson_screen)
    yield _falling("Nuclear damper", ship.nuclear_damper)
    yield _falling("Black globe", ship.black_globe)
    for column in ship.batteries:
        name = column.weapon.plural.capitalize()
        if column.count == 1:
            yield _falling(name, column.factor)._replace(note="factor")
        else:
            yield tally(name, column.count, f"{column.count:,} batteries of factor {digit(column.factor)}")
    if sheet.flexible and sum(run.count for run in profile.mounts) <= MOST_BOXES:
        turrets = [str(number) for number, run in numbered_mounts(profile).items() if run.kind is MountKind.TURRET]
        yield Track("Turrets", turrets)
    if ship.fuel:
        yield Track("Fuel", [""] * 10, f"{figure(round(ship.fuel / Decimal(10), 3))} tons to a box")
    yield tally("Crew", ship.crew, f"{ship.crew:,} in all", most=20)
    yield tally("Turret missiles", ordnance.turret_missiles.total, counted(ordnance.turret_missiles.total, "missile"))
    yield tally("Bay missiles", ordnance.bay_missiles.total, counted(ordnance.bay_missiles.total, "missile"))
    yield tally("Sand", ordnance.sand.total, counted(ordnance.sand.total, "canister"))
    yield Track("Knocked out", list(CRITICALS))


def damage_boxes(design: Design) -> list[Track]:
    return [track for track in _tracks(design) if track.boxes]
