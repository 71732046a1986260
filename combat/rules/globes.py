"""Black globes: what they turn aside, and the capacitors that must hold it. A setting is in tenths of the time."""

from shipyard.rules.condition import Condition, System, rating
from shipyard.rules.profile import ENERGY_TO_A_TON, MountKind, Profile
from shipyard.rules.weapons import TOP_FACTOR, Weapon

FULLY_ON = 10
ARMOR_TO_A_TENTH = 2
NUCLEAR_ENERGY, MISSILE_ENERGY = 100, 2


def settings(profile: Profile, condition: Condition) -> list[int]:
    """A globe flickers for up to a tenth of the time for each factor, or stays fully on."""
    factor = rating(profile, condition, System.BLACK_GLOBE)
    return [*range(factor + 1), FULLY_ON] if factor else [0]


def nearest_setting(profile: Profile, condition: Condition, tenths: int) -> int:
    """As near to that as the generator now allows."""
    return tenths and max(setting for setting in settings(profile, condition) if setting <= tenths)


def capacity(profile: Profile) -> int:
    """A jump drive has half a percent of the ship in capacitors for each of its numbers."""
    return profile.capacitors + ENERGY_TO_A_TON * profile.tons * profile.jump // 200


def drain(profile: Profile, condition: Condition, tenths: int) -> int:
    """Each round the capacitors shed as much as the plant makes, for the time that the globe is off."""
    return profile.tons * rating(profile, condition, System.POWER_PLANT) * (FULLY_ON - tenths) // (100 * FULLY_ON)


def absorbed(tenths: int, firer: Profile, weapon: Weapon, factor: int, *, nuclear: bool) -> int:
    """The energy points that one hit leaves in the capacitors, rounded up."""
    if weapon is Weapon.MISSILE:
        energy = factor * (NUCLEAR_ENERGY if nuclear else MISSILE_ENERGY)
    elif factor > TOP_FACTOR:
        energy = max((run.energy for run in firer.mounts if run.kind is MountKind.SPINAL), default=factor)
    else:
        energy = factor
    return -(-energy * tenths // FULLY_ON)
