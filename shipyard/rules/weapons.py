"""High Guard's weapons, and the factors that turrets and bays give them."""

from bisect import bisect_right
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple


class Weapon(StrEnum):
    MISSILE = "missile"
    BEAM_LASER = "beam_laser"
    PULSE_LASER = "pulse_laser"
    PLASMA = "plasma"
    FUSION = "fusion"
    SAND = "sand"
    PARTICLE = "particle"
    MESON = "meson"
    REPULSOR = "repulsor"

    @property
    def plural(self) -> str:
        return _PLURALS[self]

    @property
    def singular(self) -> str:
        return self.plural.removesuffix("s")


LASERS = (Weapon.BEAM_LASER, Weapon.PULSE_LASER)
ENERGY_WEAPONS = (Weapon.PLASMA, Weapon.FUSION)
BEAMS = (*LASERS, *ENERGY_WEAPONS)
"""They can fire at missiles, and sand can stop them."""
DEFENSIVE = (Weapon.SAND, Weapon.REPULSOR)

COLUMN = {kind: kinds[0] for kinds in (LASERS, ENERGY_WEAPONS) for kind in kinds[1:]}
"""A USP has one column for all lasers and one for all energy weapons. The first of each stands for it."""

_PLURALS = {
    Weapon.MISSILE: "missiles",
    Weapon.BEAM_LASER: "beam lasers",
    Weapon.PULSE_LASER: "pulse lasers",
    Weapon.PLASMA: "plasma guns",
    Weapon.FUSION: "fusion guns",
    Weapon.SAND: "sandcasters",
    Weapon.PARTICLE: "particle accelerators",
    Weapon.MESON: "meson guns",
    Weapon.REPULSOR: "repulsors",
}

# Weapons needed for factor 1, 2, 3... A single fusion gun is already factor 4.
TURRET_STEPS = {
    Weapon.MISSILE: (1, 3, 6, 12, 18, 30),
    Weapon.BEAM_LASER: (1, 2, 3, 6, 10, 15, 21, 30),
    Weapon.PULSE_LASER: (1, 3, 6, 10, 21, 30),
    Weapon.PLASMA: (1, 4, 10, 16, 20),
    Weapon.FUSION: (1, 1, 1, 1, 4, 10, 16, 20),
    Weapon.SAND: (1, 3, 6, 8, 10, 20, 30),
    Weapon.PARTICLE: (1, 2, 4, 6, 8, 10),
}

# Each of these tech levels that a ship has reached adds one to the factor.
TURRET_BONUS_FROM = {
    Weapon.MISSILE: (13, 21),
    Weapon.BEAM_LASER: (13,),
    Weapon.PULSE_LASER: (13,),
    Weapon.PLASMA: (11, 12),
    Weapon.FUSION: (14,),
    Weapon.SAND: (8, 10),
    Weapon.PARTICLE: (15,),
}

# Energy points for each weapon.
TURRET_ENERGY = {
    Weapon.MISSILE: 0,
    Weapon.BEAM_LASER: 1,
    Weapon.PULSE_LASER: 1,
    Weapon.PLASMA: 1,
    Weapon.FUSION: 2,
    Weapon.SAND: 0,
    Weapon.PARTICLE: 5,
}

TOP_FACTOR = 9
"""No turret battery or bay passes this. Higher factors are spinal mounts."""

# The missile column carried on to factors 7, 8 and 9. It sizes bays and, as an option, large groups of turrets.
LONG_MISSILE_STEPS = (*TURRET_STEPS[Weapon.MISSILE], 42, 57, 72)


def turret_factor(weapon: Weapon, count: int, tech_level: int, *, long_missile_groups: bool = False) -> int:
    if count < 1:
        return 0
    steps = LONG_MISSILE_STEPS if long_missile_groups and weapon is Weapon.MISSILE else TURRET_STEPS[weapon]
    return min(TOP_FACTOR, bisect_right(steps, count) + bisect_right(TURRET_BONUS_FROM[weapon], tech_level))


class TurretWeapon(NamedTuple):
    tech_level: int
    price: Decimal
    """MCr for each weapon."""
    tons: int
    """For the turret, however many weapons it holds."""
    most: int
    """Weapons to a turret."""


TURRET_WEAPONS = {
    Weapon.MISSILE: TurretWeapon(7, Decimal("0.75"), 1, 3),
    Weapon.BEAM_LASER: TurretWeapon(9, Decimal(1), 1, 3),
    Weapon.PULSE_LASER: TurretWeapon(7, Decimal("0.5"), 1, 3),
    Weapon.PLASMA: TurretWeapon(10, Decimal("1.5"), 2, 2),
    Weapon.FUSION: TurretWeapon(12, Decimal(2), 2, 2),
    Weapon.SAND: TurretWeapon(7, Decimal("0.25"), 1, 3),
    Weapon.PARTICLE: TurretWeapon(15, Decimal(3), 3, 1),
}
BARBETTE = TurretWeapon(14, Decimal(4), 5, 1)


def turret_weapon(weapon: Weapon, tech_level: int) -> TurretWeapon:
    """Until a particle accelerator fits in a turret, it comes as a barbette."""
    row = TURRET_WEAPONS[weapon]
    return BARBETTE if weapon is Weapon.PARTICLE and tech_level < row.tech_level else row


class BayWeapon(NamedTuple):
    factors: tuple[int, ...]
    """At TL7, 8, 9... 15."""
    energy: int
    price: int

    @property
    def tech_level(self) -> int:
        return 7 + self.factors.count(0)

    def factor(self, tech_level: int) -> int:
        """A bay fitted before its time works as the earliest one does."""
        return self.factors[min(max(tech_level, self.tech_level), 15) - 7]


BAY_WEAPONS = {
    (Weapon.MESON, 100): BayWeapon((0, 0, 0, 0, 0, 0, 3, 5, 9), 200, 70),
    (Weapon.PARTICLE, 100): BayWeapon((0, 6, 6, 7, 7, 8, 8, 9, 9), 60, 35),
    (Weapon.REPULSOR, 100): BayWeapon((0, 0, 0, 2, 4, 6, 7, 8, 9), 10, 10),
    (Weapon.MISSILE, 100): BayWeapon((7, 7, 7, 8, 8, 9, 9, 9, 9), 0, 20),
    (Weapon.MESON, 50): BayWeapon((0, 0, 0, 0, 0, 0, 0, 0, 4), 100, 50),
    (Weapon.PARTICLE, 50): BayWeapon((0, 0, 0, 3, 3, 4, 4, 5, 5), 30, 20),
    (Weapon.REPULSOR, 50): BayWeapon((0, 0, 0, 0, 0, 0, 0, 3, 5), 5, 6),
    (Weapon.MISSILE, 50): BayWeapon((0, 0, 0, 7, 7, 8, 8, 9, 9), 0, 12),
    (Weapon.PLASMA, 50): BayWeapon((0, 0, 0, 4, 5, 6, 6, 6, 6), 10, 5),
    (Weapon.FUSION, 50): BayWeapon((0, 0, 0, 0, 0, 7, 8, 9, 9), 20, 8),
}


class SpinalWeapon(NamedTuple):
    tons: int
    tech_level: int
    price: int
    energy: int


SPINAL_WEAPONS = {
    Weapon.PARTICLE: {
        "A": SpinalWeapon(5500, 8, 3500, 500),
        "B": SpinalWeapon(5000, 9, 3000, 500),
        "C": SpinalWeapon(4500, 10, 2400, 500),
        "D": SpinalWeapon(4000, 11, 1500, 600),
        "E": SpinalWeapon(3500, 12, 1200, 600),
        "F": SpinalWeapon(3000, 13, 1200, 600),
        "G": SpinalWeapon(2500, 14, 800, 700),
        "H": SpinalWeapon(2500, 15, 500, 700),
        "J": SpinalWeapon(5000, 10, 3000, 800),
        "K": SpinalWeapon(4500, 11, 2000, 800),
        "L": SpinalWeapon(4000, 12, 1600, 800),
        "M": SpinalWeapon(3500, 13, 1200, 900),
        "N": SpinalWeapon(3000, 14, 1000, 900),
        "P": SpinalWeapon(2500, 15, 800, 900),
        "Q": SpinalWeapon(4500, 12, 2000, 1000),
        "R": SpinalWeapon(4000, 13, 1500, 1000),
        "S": SpinalWeapon(3500, 14, 1200, 1000),
        "T": SpinalWeapon(3000, 15, 1000, 1000),
    },
    Weapon.MESON: {
        "A": SpinalWeapon(5000, 11, 10000, 500),
        "B": SpinalWeapon(8000, 11, 12000, 600),
        "C": SpinalWeapon(2000, 12, 3000, 600),
        "D": SpinalWeapon(5000, 12, 5000, 700),
        "E": SpinalWeapon(1000, 13, 800, 700),
        "F": SpinalWeapon(2000, 13, 1000, 800),
        "G": SpinalWeapon(1000, 14, 400, 800),
        "H": SpinalWeapon(2000, 14, 600, 900),
        "J": SpinalWeapon(1000, 15, 400, 900),
        "K": SpinalWeapon(8000, 12, 10000, 1000),
        "L": SpinalWeapon(5000, 13, 3000, 1000),
        "M": SpinalWeapon(4000, 14, 800, 1000),
        "N": SpinalWeapon(2000, 15, 600, 1000),
        "P": SpinalWeapon(8000, 13, 5000, 1100),
        "Q": SpinalWeapon(7000, 14, 1000, 1100),
        "R": SpinalWeapon(5000, 15, 800, 1100),
        "S": SpinalWeapon(8000, 14, 2000, 1200),
        "T": SpinalWeapon(7000, 15, 1000, 1200),
    },
}
