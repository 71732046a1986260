"""Every number that vector battles need and neither the article nor High Guard gives."""

from bisect import bisect_left
from functools import cache
from math import log10

from shipyard.rules.hull import hull_points
from shipyard.rules.weapons import Weapon

# The greatest range in hexes for a modifier of -2, -3, -4, -5, -6 and -7. Each further tenfold costs six more.
_RANGE_STEPS = (2, 3, 5, 7, 10, 15)

AESA_SCAN, PESA_SCAN, RADSCANNER_SCAN = 6, 3, 2
OTHER_SENSOR_HOLDS = 4
KEEPING_CONTACT = 6
PESA_AGAINST_HEAT = 2
RADSCANNER_AGAINST_EMISSION = 6
RUNNING_SILENT = -4
LEAST_SENSOR_SKILL = 3
MARGIN_TO_CLASSIFY, MARGIN_TO_IDENTIFY = 3, 5

BEAM_REACH = {
    Weapon.PLASMA: 3,
    Weapon.FUSION: 3,
    Weapon.BEAM_LASER: 20,
    Weapon.PULSE_LASER: 20,
    Weapon.PARTICLE: 40,
    Weapon.MESON: 40,
}
SPINAL_FACTOR = 12
SPINAL_DAMAGE = 2
SPINAL_HITS = 1
FACTORS_TO_AN_EXTRA_ROLL = 3
EXTRA_ROLL_MODIFIER = 6
NUCLEAR_DAMAGE = 2
LEAST_DAMAGE_FACTOR = 2
GOOD_RANGE = 10
SKILL_WITHOUT_INTERACT = 11
COMPUTER_EDGE = 3

POINT_DEFENCE_BONUS = 4
MISSILE_SIZE = -6
POINT_DEFENCE_SHOTS = 3
LATER_SHOT = -2

SALVO_THRUST = 6
SALVO_ROUNDS = 3

# Heights above a world's surface, in hexes.
BOMBARDMENT_REACH, DEADFALL_REACH = 6, 3

REPAIRING_DISABLED = -4
POINTS_FOR_STEP, POINTS_FOR_CRITICAL = 5, 15
RUSHED_WORK = 3
ROLLS_FOR_TEAM = 4

LEAST_COLLISION_SPEED = 0.25
CARGO_TONS_A_ROUND = 5
JUMP_FLASH = 6
ROUNDS_FOR_UNHURRIED_JUMP = 3

OUT_OF_REACH = 60
ROUND_LIMIT = 60
ROUNDS_BEFORE_SURRENDER = 3


@cache
def range_modifier(distance: int) -> int:
    if distance < 2:
        return 2 - 2 * distance
    scale = 1
    tenfolds = 0
    while distance > _RANGE_STEPS[-1] * scale:
        scale *= 10
        tenfolds += 1
    return -2 - 6 * tenfolds - bisect_left([step * scale for step in _RANGE_STEPS], distance)


@cache
def size_modifier(tons: int) -> int:
    return round(2 * log10(tons / 100))


full_hull = hull_points  # It is printed on a ship's sheet too, so the shipyard holds it.
