"""Black globes: what they turn aside, and the capacitors that must hold it."""

from msgspec.structs import replace

from combat.rules.vector.ships import FULLY_ON, Ship
from shipyard.rules.condition import System, rating
from shipyard.rules.profile import ENERGY_TO_A_TON, MountKind
from shipyard.rules.weapons import TOP_FACTOR, Weapon

ARMOR_TO_A_TENTH = 2
NUCLEAR_ENERGY, MISSILE_ENERGY = 100, 2


def settings(ship: Ship) -> list[int]:
    """A globe flickers for up to a tenth of the time for each factor, or stays fully on."""
    factor = rating(ship.profile, ship.condition, System.BLACK_GLOBE)
    return [*range(factor + 1), FULLY_ON] if factor else [0]


def set_to(ship: Ship, tenths: int) -> Ship:
    """As near to that as its generator now allows."""
    tenths = tenths and max(setting for setting in settings(ship) if setting <= tenths)
    return ship if tenths == ship.globe else replace(ship, globe=tenths)


def capacity(ship: Ship) -> int:
    """A jump drive has half a percent of the ship in capacitors for each of its numbers."""
    return ship.profile.capacitors + ENERGY_TO_A_TON * ship.profile.tons * ship.profile.jump // 200


def drained(ship: Ship) -> Ship:
    """Each round the capacitors shed as much as the plant makes, for the time that the globe is off."""
    if not ship.stored:
        return ship
    output = ship.profile.tons * rating(ship.profile, ship.condition, System.POWER_PLANT)
    return replace(ship, stored=max(0, ship.stored - output * (FULLY_ON - ship.globe) // (100 * FULLY_ON)))


def absorbed(ship: Ship, firer: Ship, weapon: Weapon, factor: int, *, nuclear: bool) -> int:
    """The energy points that one hit leaves in the capacitors, rounded up."""
    if weapon is Weapon.MISSILE:
        energy = factor * (NUCLEAR_ENERGY if nuclear else MISSILE_ENERGY)
    elif factor > TOP_FACTOR:
        energy = max((run.energy for run in firer.profile.mounts if run.kind is MountKind.SPINAL), default=factor)
    else:
        energy = factor
    return -(-energy * ship.globe // FULLY_ON)
