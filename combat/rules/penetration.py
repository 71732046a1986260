"""High Guard's defences: what the firer must throw on two dice to get a hit past each."""

from shipyard.rules.weapons import ENERGY_WEAPONS, TOP_FACTOR, Weapon

# By configuration, for meson guns of factor 1 to 9 and A to T.
# fmt: off
MESON_AGAINST_CONFIGURATION = {
    1: (12, 12, 12, 11, 11, 11, 10, 10, 10,  8,  8,  8,  7,  7, 7, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3),
    2: (11, 11, 10, 10, 10,  9,  9,  9,  8,  7,  7,  6,  6,  6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1),
    3: (10,  9,  9,  9,  8,  8,  8,  7,  7,  6,  5,  5,  5,  4, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0),
    4: ( 7,  7,  6,  6,  6,  5,  5,  5,  4,  3,  3,  2,  2,  2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
    5: ( 6,  5,  5,  5,  4,  4,  4,  3,  3,  2,  1,  1,  1,  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
    6: ( 8,  8,  8,  7,  7,  7,  6,  6,  6,  5,  5,  5,  4,  4, 4, 3, 3, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0),
    7: (15, 15, 14, 14, 14, 13, 13, 13, 12, 11, 11, 10, 10, 10, 9, 9, 9, 8, 8, 8, 7, 7, 7, 6, 6, 6, 5),
    8: ( 4,  4,  4,  3,  3,  3,  2,  2,  2,  0,  0,  0,  0,  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
    9: (14, 13, 13, 13, 12, 12, 12, 11, 11, 10,  9,  9,  9,  8, 8, 8, 7, 7, 7, 6, 6, 6, 5, 5, 5, 4, 4),
}
# fmt: on


_AT_LEAST = [sum(6 - abs(7 - total) for total in range(max(2, needs), 13)) / 36 for needs in range(14)]


def two_dice(needs: int) -> float:
    """The chance of throwing that or more."""
    return _AT_LEAST[max(0, min(13, needs))]


def past_sand(weapon: Weapon, factor: int, sand: int) -> int:
    return max(0, (5 if weapon is Weapon.MISSILE else 6) + sand - factor)


def sand_bonus(weapon: Weapon) -> int:
    return 2 if weapon in ENERGY_WEAPONS else 0


def past_repulsor(factor: int, repulsor: int) -> int:
    return 15 + repulsor - factor


def past_damper(factor: int, damper: int) -> int:
    return 10 + damper - factor


def missile_to_hit(factor: int) -> int:
    """The missile attack table."""
    return 6 - (min(factor, TOP_FACTOR) - 1) // 2


def past_meson_screen(factor: int, screen: int) -> int:
    if factor > TOP_FACTOR:
        return (28 + screen - factor) // 2
    return 16 - factor // 2 + (screen - 1) // 2


def past_configuration(factor: int, configuration: int) -> int:
    row = MESON_AGAINST_CONFIGURATION[configuration]
    return row[min(factor, len(row)) - 1]
