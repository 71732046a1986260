"""Every figure that is ours and not the article's. The Damage Table is in `damage_table`."""

from bisect import bisect_left, bisect_right
from decimal import Decimal

from shipyard.rules.vessels.vessel import Quality

ROUND_LIMIT = 40

ASSET = {Quality.GREEN: 9, Quality.TRAINED: 11, Quality.LINE: 13, Quality.CRACK: 15}
MORALE = {Quality.GREEN: 10, Quality.TRAINED: 13, Quality.LINE: 15, Quality.CRACK: 17}
BOAT_TONNES = 200
"""Anything lighter checks morale at every hit that gets through."""

# Short range for spotting, in metres.
EYE = {"clear": 3_000, "haze": 1_000, "night": 250}
PERISCOPE = 1_000
EARLY_RADAR, RADAR, LAST_EARLY_RADAR = 5_000, 15_000, 6
PASSIVE_SONAR, ACTIVE_SONAR = 500, 1_000

PERISCOPE_DEPTH = 10
DIVE = 100
"""The metres by which a submarine can change its depth in a turn."""
SONAR_LAYER = 100
"""Sonar tells in which layer of this thickness a deep boat is, and no more."""

END_ON = 30
"""Degrees either side of the keel within which a torpedo comes from ahead or astern."""
TOW_REACH = 500
"""For passing a line, or stores."""
TOW_LENGTH = 200
GENTLE_COLLISION, GENTLE_GROUNDING = 100, 1_000
"""What the gentle option divides hits by."""


def turning_limit(tonnes: Decimal) -> int:
    return 180 if tonnes < 1_000 else 90 if tonnes < 10_000 else 45


def speed_change(top: int) -> int:
    return -(-top // 3)


def size_modifier(displacement: Decimal) -> int:
    return (-2, -1, 0, 2, 4, 6)[bisect_right((1, 10, 100, 1_000, 10_000), displacement)]


def speed_modifier(speed: int) -> int:
    return (2, 0, -2, -4, -6)[bisect_left((0, 40, 100, 300), speed)]


def gun_penetration(penetration: int, band: int) -> int:
    """A quarter comes off at long range and half at extreme, and what comes off is rounded down."""
    return penetration - penetration * (0, 0, 1, 2)[band] // 4
