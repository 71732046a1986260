"""High Guard's damage tables. A low throw is bad for the target."""

from enum import StrEnum

from combat.rules.checks import named
from shipyard.rules.weapons import TOP_FACTOR, Weapon


class Table(StrEnum):
    SURFACE = "surface"
    RADIATION = "radiation"
    INTERIOR = "interior"
    CRITICAL = "critical"


class Effect(StrEnum):
    NONE = "No effect"
    CRITICAL = "Critical"
    INTERIOR = "Interior explosion"
    MANEUVER = "Maneuver"
    JUMP = "Jump"
    PLANT = "Power plant"
    COMPUTER = "Computer"
    SCREENS = "Screens"
    WEAPON = "Weapon"
    FUEL = "Fuel"
    CREW = "Crew"
    SHATTERED = "Fuel tanks shattered"
    VAPORIZED = "Ship vaporized"
    BRIDGE_DESTROYED = "Bridge destroyed"
    COMPUTER_DESTROYED = "Computer destroyed"
    MANEUVER_DISABLED = "Maneuver drive disabled"
    SCREEN_DISABLED = "One screen disabled"
    JUMP_DISABLED = "Jump drive disabled"
    HANGARS_DESTROYED = "Hangars destroyed"
    PLANT_DISABLED = "Power plant disabled"
    FIRE_CONTROL_OUT = "Spinal mount or fire control out"
    SLEEPERS_DEAD = "Frozen watch or troops dead"


E = Effect
# fmt: off
_ROWS = {
    #    Surface            Radiation          Interior           Critical
    2:  ((E.CRITICAL, 0),   (E.CRITICAL, 0),   (E.CRITICAL, 0),   (E.VAPORIZED, 0)),
    3:  ((E.INTERIOR, 0),   (E.CREW, 1),       (E.CRITICAL, 0),   (E.BRIDGE_DESTROYED, 0)),
    4:  ((E.INTERIOR, 0),   (E.COMPUTER, 4),   (E.CRITICAL, 0),   (E.COMPUTER_DESTROYED, 0)),
    5:  ((E.INTERIOR, 0),   (E.CREW, 1),       (E.SHATTERED, 0),  (E.MANEUVER_DISABLED, 0)),
    6:  ((E.MANEUVER, 2),   (E.COMPUTER, 3),   (E.COMPUTER, 2),   (E.SCREEN_DISABLED, 0)),
    7:  ((E.FUEL, 3),       (E.CREW, 1),       (E.SCREENS, 3),    (E.JUMP_DISABLED, 0)),
    8:  ((E.WEAPON, 3),     (E.COMPUTER, 2),   (E.JUMP, 2),       (E.HANGARS_DESTROYED, 0)),
    9:  ((E.MANEUVER, 1),   (E.COMPUTER, 2),   (E.PLANT, 2),      (E.PLANT_DISABLED, 0)),
    10: ((E.FUEL, 2),       (E.WEAPON, 4),     (E.CREW, 1),       (E.CREW, 1)),
    11: ((E.WEAPON, 2),     (E.COMPUTER, 2),   (E.COMPUTER, 1),   (E.FIRE_CONTROL_OUT, 0)),
    12: ((E.MANEUVER, 1),   (E.WEAPON, 3),     (E.SCREENS, 2),    (E.SLEEPERS_DEAD, 0)),
    13: ((E.FUEL, 1),       (E.COMPUTER, 1),   (E.JUMP, 1)),
    14: ((E.WEAPON, 1),     (E.WEAPON, 2),     (E.PLANT, 1)),
    15: ((E.WEAPON, 1),     (E.COMPUTER, 1),   (E.COMPUTER, 1)),
    16: ((E.FUEL, 1),       (E.WEAPON, 2),     (E.SCREENS, 1)),
    17: ((E.WEAPON, 1),     (E.WEAPON, 1),     (E.JUMP, 1)),
    18: ((E.WEAPON, 1),     (E.WEAPON, 1),     (E.PLANT, 1)),
    19: ((E.FUEL, 1),       (E.WEAPON, 1),     (E.SCREENS, 1)),
    20: ((E.WEAPON, 1),     (E.WEAPON, 1),     (E.JUMP, 1)),
    21: ((E.WEAPON, 1),     (E.WEAPON, 1),     (E.PLANT, 1)),
}
# fmt: on
_COLUMNS = {table: column for column, table in enumerate(Table)}
LAST_ROW = max(_ROWS)
NUCLEAR_ON_SURFACE = -6


def look_up(table: Table, total: int) -> tuple[Effect, int]:
    return _ROWS[max(2, total)][_COLUMNS[table]] if total <= LAST_ROW else (Effect.NONE, 0)


def tables_for(weapon: Weapon, *, nuclear: bool = False) -> tuple[Table, ...]:
    if weapon is Weapon.MESON:
        return (Table.RADIATION, Table.INTERIOR)
    return (Table.SURFACE, Table.RADIATION) if nuclear or weapon is Weapon.PARTICLE else (Table.SURFACE,)


def armor_against(weapon: Weapon, armor: int) -> int:
    return 0 if weapon is Weapon.MESON else armor


def damage_modifiers(weapon: Weapon, factor: int, armor: int) -> dict[str, int]:
    return named(
        armour=armor_against(weapon, armor),
        not_spinal=6 if factor <= TOP_FACTOR else 0,
        pulse_laser=-2 if weapon is Weapon.PULSE_LASER else 0,
    )


def extra_rolls(weapon: Weapon, factor: int, armor: int) -> int:
    """What a spinal mount rolls on each of its tables beyond the first."""
    return max(0, factor - TOP_FACTOR - armor_against(weapon, armor))


def size_criticals(weapon: Weapon, factor: int, size_code: int, armor: int) -> int:
    return max(0, factor - size_code - armor_against(weapon, armor) // 2)
