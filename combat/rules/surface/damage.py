"""A hit: from penetration, by way of the Severity Chart and the Damage Table, to its results."""

from decimal import Decimal

from msgspec import Struct

from combat.rules.surface import events as e
from combat.rules.surface import house, results
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Fate
from combat.rules.surface.damage_table import Plate, Result, Row
from shipyard.rules.vessels.figures import mount_armor
from shipyard.rules.vessels.vessel import Armor

UNDER_WATER = Row(20, Result.WATERLINE, Plate.BELT)


class Blow(Struct, frozen=True, kw_only=True):
    penetration: int
    cause: str
    """What the report blames, such as "gunfire"."""
    plunging: bool = False
    """From long or extreme range, or from a flyer: the deck stands in for the hull."""
    under_water: bool = False
    """House: its first result is always the waterline."""
    small_arms: bool = False
    crushing: bool = False
    """It follows a collision, and its penetration is all excess."""


def thinnest(armor: Armor, *, plunging: bool) -> int:
    return min(armor.belt, armor.deck if plunging else armor.hull, armor.superstructure)


def strike(action: Action, id: str, blow: Blow) -> None:
    """House: the armour of the first result decides whether the hit gets through, and how badly."""
    if action.ships[id].fate:
        return
    row, mount, excess = _locate(action, id, blow, UNDER_WATER if blow.under_water else None)
    if excess <= 0 or _destroyed_outright(action, id, blow):
        return
    grade = 1 if excess <= 3 else 2 if excess <= 6 else 3
    face = action.throw(10, id, "severity") if grade == 3 else None
    count = face.value if face else grade
    action.tell(e.Severity(id, count, grade == 3), action.witnesses(id), face)
    if action.ships[id].sheet.tonnes < house.BOAT_TONNES:
        action.shocks.append((id, -grade))
    results.apply(action, id, row.result, excess, mount, blow.cause, small_arms=blow.small_arms)
    roll_results(action, id, blow, count - 1 + (row.result is Result.WATERLINE))


def roll_results(action: Action, id: str, blow: Blow, count: int) -> None:
    """Each checks its own armour, and a waterline hit that gets through rolls one more."""
    while count and not action.ships[id].fate:
        row, mount, excess = _locate(action, id, blow, None)
        if excess > 0:
            results.apply(action, id, row.result, excess, mount, blow.cause, small_arms=blow.small_arms)
        count -= not (excess > 0 and row.result is Result.WATERLINE)


def _destroyed_outright(action: Action, id: str, blow: Blow) -> bool:
    tons = action.ships[id].sheet.displacement
    if tons >= Decimal(20):
        return False
    face = action.throw(20, id, "destruction")
    action.tell(e.Risked(id, e.Hazard.DESTRUCTION, face.value > tons), action.witnesses(id), face)
    if face.value > tons:
        action.finish(id, Fate.DESTROYED, blow.cause)
    return face.value > tons


def _locate(action: Action, id: str, blow: Blow, row: Row | None) -> tuple[Row, int | None, int]:
    """The row of the table, the weapon that it falls on if any, and the excess penetration."""
    craft, sides, face = action.ships[id], action.witnesses(id), None
    if not row:
        face = action.throw(20, id, "location")
        row = next(each for each in action.options.damage_table if face.value <= each.up_to)
    plate, mount = row.armor.value, None
    if row.result is Result.GUN:
        mounts = [nth for nth, battery in enumerate(craft.figures.batteries) for _ in range(battery.mounts)]
        mount = results.one_of(action, id, mounts, "mount")
    if row.armor is Plate.HULL_OR_SUPERSTRUCTURE and not blow.crushing:
        place = action.throw(6, id, "plate")
        plate = "hull" if place.value <= 3 else "superstructure"
        action.tell(e.Chosen(id, plate), sides, place)
    elif row.armor is Plate.MOUNT:
        plate = "hull" if mount is None else craft.sheet.weapons[mount].mount.value
    if plate == "hull" and blow.plunging:
        plate = "deck"
    if blow.crushing:
        armor = None
    elif plate == "open":
        armor = mount_armor(craft.sheet, craft.sheet.weapons[mount or 0])
    else:
        armor = getattr(craft.sheet.armor, plate)
    excess = blow.penetration - (armor or 0)
    action.tell(e.Struck(id, row.result, plate, armor, max(0, excess)), sides, face)
    return row, mount, excess
