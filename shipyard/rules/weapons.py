"""High Guard's weapons, and the factors that turrets and bays give them."""

from bisect import bisect_right
from enum import StrEnum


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


def turret_factor(weapon: Weapon, count: int, tech_level: int) -> int:
    if count < 1:
        return 0
    bonus = bisect_right(TURRET_BONUS_FROM[weapon], tech_level)
    return min(TOP_FACTOR, bisect_right(TURRET_STEPS[weapon], count) + bonus)
