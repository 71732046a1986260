"""What follows from a vessel's sheet alone. The printed sheet, the battle and the campaign all read it here."""

from decimal import Decimal
from math import ceil

from shipyard.rules.vessels.vessel import Kind, Mount, Vessel, Weapon, WeaponType

FLOTATION_ROWS = 3
METRES_A_LIFTER_ROW = 10
SHIELD_ARMOR = 5
LAST_EARLY_TECH_LEVEL = 3

RATION_KG = 25
RATION_CREDITS = 10
STOWED_RATION_KG = 100


def flotation_row(vessel: Vessel) -> int:
    """The boxes in each of a watercraft's three rows."""
    return ceil(vessel.tonnes / 10)


def floods_double(vessel: Vessel) -> bool:
    return not vessel.kind.flies and vessel.tech_level <= LAST_EARLY_TECH_LEVEL


def lifter_rows(vessel: Vessel) -> int:
    return max(1, vessel.ceiling // METRES_A_LIFTER_ROW)


def lifter_row(vessel: Vessel) -> int:
    """The boxes in each of a flyer's rows."""
    return ceil(vessel.displacement)


def outright_loss(vessel: Vessel) -> float:
    """The chance that D20 is above its displacement, so that a hit which penetrates destroys it."""
    return max(0, 20 - int(vessel.displacement)) / 20


def fire_limit(vessel: Vessel) -> int:
    """The level of fire at which it blows up."""
    return ceil(vessel.tonnes / 10)


def morale_step(vessel: Vessel) -> int:
    """The casualties for each point off its morale."""
    return ceil(vessel.tonnes / 100)


def breaking_point(vessel: Vessel) -> int:
    """The casualties at which it breaks off."""
    return ceil(vessel.crew / 2)


def mount_armor(vessel: Vessel, weapon: Weapon) -> int:
    if weapon.mount is Mount.OPEN:
        return SHIELD_ARMOR if weapon.shield else 0
    armor: int = getattr(vessel.armor, weapon.mount)
    return armor


def range_bands(weapon: Weapon) -> tuple[int, ...]:
    """The metres at which short, medium, long and extreme range end."""
    return (weapon.range,) if weapon.type.is_guided else tuple(weapon.range * times for times in (1, 2, 4, 8))


def full_penetration(weapon: Weapon) -> int:
    """With a torpedo's concussion added. A depth bomb attacks with twice its concussion."""
    if weapon.type is WeaponType.DEPTH_BOMB:
        return 2 * weapon.concussion
    return weapon.penetration + weapon.concussion * weapon.type.is_torpedo


def gunners(vessel: Vessel) -> int:
    return sum(weapon.count * weapon.crew for weapon in vessel.weapons)


def is_long_endurance_flyer(vessel: Vessel) -> bool:
    return vessel.kind.flies and vessel.kind is not Kind.AIRCRAFT


def _rations_a_head(vessel: Vessel) -> int:
    """Two where the vessel must carry its water too."""
    return 2 if is_long_endurance_flyer(vessel) or (not vessel.kind.flies and vessel.tech_level <= 4) else 1


def weekly_rations_kg(vessel: Vessel, people: int) -> int:
    return people * RATION_KG * _rations_a_head(vessel)


def weekly_rations_credits(vessel: Vessel, people: int) -> int:
    return people * RATION_CREDITS * _rations_a_head(vessel)


def stowed_rations_kg(vessel: Vessel) -> int:
    """What its quarters hold without taking cargo space."""
    return (vessel.crew + vessel.passengers) * STOWED_RATION_KG


def ammunition_tonnes(vessel: Vessel) -> Decimal:
    return Decimal(sum(weapon.count * weapon.ammunition * weapon.shot_kg for weapon in vessel.weapons)) / 1000


def port_loading(vessel: Vessel) -> Decimal:
    """Tonnes a battle turn."""
    return vessel.displacement / 5
