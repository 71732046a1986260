"""What damage and firing have done to a ship, and what it can still do."""

from enum import StrEnum

from msgspec import Struct

from shipyard.rules.profile import Load, Profile
from shipyard.rules.weapons import Weapon


class System(StrEnum):
    """The parts of a ship that have a number for damage to lower. The values name fields of a profile."""

    MANEUVER = "maneuver"
    JUMP = "jump"
    POWER_PLANT = "power_plant"
    COMPUTER = "computer"
    MESON_SCREEN = "meson_screen"
    NUCLEAR_DAMPER = "nuclear_damper"
    BLACK_GLOBE = "black_globe"
    ARMOR = "armor"

    @property
    def label(self) -> str:
        return {"maneuver": "maneuver drive", "jump": "jump drive", "armor": "armour"}.get(self, self.replace("_", " "))


SCREENS = (System.MESON_SCREEN, System.NUCLEAR_DAMPER, System.BLACK_GLOBE)


class Wreckage(StrEnum):
    """Critical results that no number records."""

    VAPORIZED = "vaporized"
    BRIDGE = "bridge"
    BACKUP_BRIDGE = "backup_bridge"
    COMPUTER = "computer"
    FIRE_CONTROL = "fire_control"
    FUEL_TANKS = "fuel_tanks"
    HANGARS = "hangars"
    FROZEN_WATCH = "frozen_watch"
    TROOPS = "troops"
    FATAL_FLAW = "fatal_flaw"
    """The batteries keep their default grouping until a yard mends it."""


class WeaponLoss(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What one Weapon hit took."""

    weapon: Weapon
    losses: tuple[tuple[int, int], ...]
    """Pairs of a mount's number and the weapons it lost, or the points of factor if it is no turret."""
    critical: bool = False


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The difference between a ship as built and as it is. A new ship's is empty."""

    hull_lost: int = 0
    fuel_lost: int = 0
    """In thousandths of a ton."""
    wounded: int = 0
    lowered: dict[System, int] = {}
    disabled: tuple[System, ...] = ()
    """Put out by a critical hit."""
    wreckage: tuple[Wreckage, ...] = ()
    weapon_losses: tuple[WeaponLoss, ...] = ()
    fired: dict[Weapon, dict[int, int]] = {}
    """By mount, the missiles or canisters that it is short of."""
    drawn: dict[int, dict[Load, int]] = {}
    """By store, what it is short of. The hold is store 0, and the magazines follow."""
    shipped: dict[Weapon, int] = {}
    """Missiles and canisters given to other ships, less those taken from them."""
    stopped: tuple[int, ...] = ()
    """Magazines that went out with their batteries."""
    woken: int = 0
    """Frozen watches that have been used up."""
    spares_used: tuple[int, ...] = ()
    """By place among the profile's spares, those that have taken over."""
    dropped: int = 0
    """Tons of deadfall ordnance."""


def rating(profile: Profile, condition: Condition, system: System) -> int:
    """A system's own number, whatever has become of the others."""
    if system in condition.disabled:
        return 0
    built: int = getattr(profile, system)
    return max(0, built - condition.lowered.get(system, 0))


def tankage(profile: Profile) -> int:
    return int(profile.fuel * 1000)


def is_dry(profile: Profile, condition: Condition) -> bool:
    return 0 < condition.fuel_lost >= tankage(profile) or Wreckage.FUEL_TANKS in condition.wreckage


def has_bridge(profile: Profile, condition: Condition) -> bool:
    last = Wreckage.BACKUP_BRIDGE if profile.backup_bridge else Wreckage.BRIDGE
    return last not in condition.wreckage


def computer_model(profile: Profile, condition: Condition) -> int:
    if Wreckage.COMPUTER in condition.wreckage:
        return 0
    model = rating(profile, condition, System.COMPUTER)
    return model if has_bridge(profile, condition) else model // 2


def plant_lost(profile: Profile, condition: Condition) -> int:
    return profile.power_plant - rating(profile, condition, System.POWER_PLANT)


def acceleration(profile: Profile, condition: Condition) -> int:
    if not has_bridge(profile, condition):
        return 0
    drive = rating(profile, condition, System.MANEUVER)
    # A ship that was built with too small a plant keeps its printed figure until the plant is hit.
    return min(drive, rating(profile, condition, System.POWER_PLANT)) if plant_lost(profile, condition) else drive


def agility(profile: Profile, condition: Condition) -> int:
    # One power plant number and one point of agility are both a hundredth of the tonnage in energy points.
    return max(0, min(acceleration(profile, condition), profile.spare_agility - plant_lost(profile, condition)))


def weapon_energy(profile: Profile, condition: Condition) -> int | None:
    """The energy points left for weapons, or None while the plant is whole and powers them all."""
    lost = plant_lost(profile, condition)
    if not lost:
        return None
    return 0 if lost == profile.power_plant else max(0, (100 * profile.weapon_energy - profile.tons * lost) // 100)
