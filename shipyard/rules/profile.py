"""The figures that a ship fights with, whether worked out from a design or read from a printed block."""

from bisect import bisect_right
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from shipyard.rules.weapons import Weapon

# The tonnage at which size code 1, 2, 3... begins.
SIZE_STEPS = (
    *range(100, 1_000, 100),
    *range(1_000, 10_000, 1_000),
    *(10_000, 20_000, 30_000, 40_000, 50_000, 75_000),
    *(100_000, 200_000, 300_000, 400_000, 500_000, 700_000, 900_000, 1_000_000),
)

SMALLEST_SHIP = 100
"""In tons. Anything less is a small craft."""
TURRET_SHOTS = 3
ENERGY_TO_A_TON = 36
"""Of capacitors."""


def size_code(tons: int) -> int:
    return bisect_right(SIZE_STEPS, tons)


class MountKind(StrEnum):
    TURRET = "turret"
    BAY = "bay"
    SPINAL = "spinal"


class Mounts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A run of like turrets or bays, or the spinal mount."""

    kind: MountKind = MountKind.TURRET
    count: int = 1
    weapons: tuple[Weapon, ...]
    """One entry for each weapon in a turret. A bay or spinal mount has a single entry."""
    factor: int = 0
    """Of a bay or spinal mount. A turret's comes from its battery."""
    energy: int = 0
    """Drawn by one bay or by the spinal mount."""
    launchers: int = 0
    """In one missile bay."""
    shots: int = TURRET_SHOTS
    """What each launcher or sandcaster holds ready."""
    loaders: bool = False


class Load(StrEnum):
    """What a store can hold. Large missiles are for bays, where the design's options make theirs larger."""

    MISSILE = "missile"
    NUCLEAR = "nuclear"
    LARGE = "large"
    LARGE_NUCLEAR = "large_nuclear"
    SAND = "sand"


class Magazine(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One magazine, with its full stock."""

    mounts: tuple[int, ...] = ()
    """Those that it feeds, however they are grouped. A supply magazine has none."""
    large: bool = False
    high_explosive: int = 0
    nuclear: int = 0
    sand: int = 0
    armor: int = 0
    bombards: bool = False
    """It has room for enough rounds."""


class Grouping(Struct, frozen=True):
    """How the default grouping gathers one type of turret weapon."""

    weapon: Weapon
    turrets: int
    """Turrets to a battery, taken in order."""


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    name: str
    """The name of the class."""
    tons: int
    tech_level: int
    configuration: int
    jump: int = 0
    maneuver: int = 0
    power_plant: int = 0
    computer: int = 0
    """The model that counts in combat."""
    fibre_optic: bool = False
    backup_bridge: bool = False
    armor: int = 0
    meson_screen: int = 0
    nuclear_damper: int = 0
    black_globe: int = 0
    fuel: Decimal = Decimal(0)
    """Tons of tankage."""
    weapon_energy: int = 0
    """Energy points left for weapons once the computer and screens have theirs."""
    spare_agility: int = 0
    """Agility before the maneuver drive caps it."""
    mounts: tuple[Mounts, ...] = ()
    grouping: tuple[Grouping, ...] = ()
    """A weapon that is not listed makes one battery."""
    flexible: tuple[Weapon, ...] = ()
    """The turret weapons that may be regrouped."""
    bearing: int = 100
    """The percentage of each type of weapon that can fire in a round."""
    turret_gunners: int = 0
    fire_control: int = 0
    """Gunners at fire-control stations."""
    engineers: int = 0
    aboard: int = 1
    """The whole crew."""
    troops: int = 0
    """How many of those aboard."""
    frozen_watches: int = 0
    spares: tuple[tuple[str, int], ...] = ()
    """Backup drives, plants, computers and screens, each as the field that it stands in for and a rating."""
    cargo: int = 0
    """Whole tons of hold."""
    launch_rate: int = 1
    """Craft launched or recovered in a round."""
    missiles: int = 0
    """HE turret missiles in the hold, as the next four are."""
    nuclear: int = 0
    large: int = 0
    large_nuclear: int = 0
    sand: int = 0
    large_bays: bool = False
    """Its bays fire large missiles."""
    magazines: tuple[Magazine, ...] = ()
    deadfall: int = 0
    """Tons of ordnance for dropping on worlds."""
    capacitors: int = 0
    """The energy points that it can store beyond those of its jump drive."""
    gunner_interact: bool = True
    """It has the flexible version of that program, as of the next."""
    anti_missile: bool = True
    long_missile_groups: bool = False
    """The referee's option: missile batteries go on to 42, 57 and 72 launchers."""

    @property
    def small_craft(self) -> bool:
        return self.tons < SMALLEST_SHIP


@lru_cache(maxsize=1024)
def numbered_mounts(profile: Profile) -> dict[int, Mounts]:
    """Every turret, bay and spinal mount under its own number, counted from 1."""
    return dict(enumerate((run for run in profile.mounts for _ in range(run.count)), start=1))
