"""High Guard's attack tables. One function gives the odds on screen, the doctrine's choice and the throws."""

from functools import lru_cache

from msgspec import Struct

from combat.rules import damage_tables, penetration
from combat.rules.checks import named
from combat.rules.damage_tables import Effect, Table
from combat.rules.globes import ARMOR_TO_A_TENTH, FULLY_ON
from combat.rules.line.orders import Range
from combat.rules.line.ships import Figures, ShipClass
from combat.rules.penetration import two_dice
from shipyard.rules.weapons import BEAMS, ENERGY_WEAPONS, TOP_FACTOR, Weapon

# For factors 1 to 9, and then the spinal mounts A to T.
# fmt: off
_BEAM_TO_HIT     = (8, 7, 7, 6, 6, 5, 5, 4, 4)
_PARTICLE_TO_HIT = (9, 8, 7, 7, 6, 6, 5, 5, 4,  3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 0, 0, 0)
_MESON_TO_HIT    = (9, 9, 8, 7, 7, 7, 6, 6, 6,  5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4)
# fmt: on
_RANGE_MODIFIERS = {
    (Weapon.MISSILE, Range.SHORT): -1,
    (Weapon.BEAM_LASER, Range.LONG): -1,
    (Weapon.PULSE_LASER, Range.LONG): -1,
    (Weapon.MESON, Range.SHORT): 2,
}
# The size codes 1, B, L and Q each begin a band, counted up from -2.
_SIZE_BANDS = (1, 11, 20, 24)

# House: how much of a ship each result is reckoned to take. These steer a doctrine's fire and change no throw.
_WORTH = {
    Effect.CREW: 0.9,
    Effect.SHATTERED: 1.0,
    Effect.CRITICAL: 0.45,
    Effect.INTERIOR: 0.3,
    Effect.COMPUTER: 0.08,
    Effect.PLANT: 0.08,
    Effect.MANEUVER: 0.04,
    Effect.SCREENS: 0.02,
    Effect.FUEL: 0.01,
    Effect.JUMP: 0.005,
}


class Shot(Struct, frozen=True, cache_hash=True, gc=False):
    """All that makes batteries alike."""

    weapon: Weapon
    factor: int
    computer: int
    nuclear: bool = False
    bonus: int = 0
    """For high-intensity fire."""
    blast: int = 0
    """What that takes off the damage roll."""
    globe: int = 0
    favour: int = 0


class Target(Struct, frozen=True, cache_hash=True, gc=False):
    size: int
    configuration: int
    computer: int
    agility: int
    armor: int = 0
    meson_screen: int = 0
    nuclear_damper: int = 0
    globe: int = 0
    fibre_optic: bool = False
    batteries: int = 1


class Throw(Struct, frozen=True, gc=False):
    """Two dice and the modifiers must come to `needs` or more."""

    name: str
    needs: int
    modifiers: dict[str, int]
    least: int
    """On the dice alone."""


class Odds(Struct, frozen=True, gc=False):
    to_hit: Throw
    screens: tuple[Throw, ...]
    """The passive defences, in order."""
    tables: tuple[tuple[Table, dict[str, int], int], ...]
    """Those on which a hit could do anything, each with its modifiers and their sum."""
    rolls: int
    """On each table, for each hit."""
    criticals: int
    chance: float
    """To hit and pass the passive defences."""
    effect: float
    """The share of the ship that one battery is reckoned to take, if no battery defends."""


def target_of(design: ShipClass, now: Figures, agility: int, globe: int) -> Target:
    return Target(
        design.size,
        design.configuration,
        now.computer,
        agility,
        now.armor,
        now.meson_screen,
        now.nuclear_damper,
        globe,
        design.fibre_optic,
        design.batteries,
    )


def base_to_hit(weapon: Weapon, factor: int) -> int:
    if weapon is Weapon.MISSILE:
        return penetration.missile_to_hit(factor)
    row = {Weapon.PARTICLE: _PARTICLE_TO_HIT, Weapon.MESON: _MESON_TO_HIT}.get(weapon, _BEAM_TO_HIT)
    return row[min(factor, len(row)) - 1]


def size_modifier(size: int) -> int:
    return sum(size >= first for first in _SIZE_BANDS) - 2


def throw(name: str, needs: int, **modifiers: int) -> Throw:
    return Throw(name, max(0, needs), named(**modifiers), max(0, needs) - sum(modifiers.values()))


@lru_cache(maxsize=32_768)
def odds(shot: Shot, target: Target, range: Range) -> Odds | None:
    """None if the weapon cannot attack at that range."""
    weapon, factor, edge = shot.weapon, shot.factor, shot.computer - target.computer
    if weapon in ENERGY_WEAPONS and range is Range.LONG:
        return None
    if target.globe == FULLY_ON:
        heavy = shot.nuclear or factor > TOP_FACTOR
        return Odds(throw("hit", 0), (), (), 0, 0, 1.0, factor / (500 if heavy else 25_000))
    to_hit = throw(
        "hit",
        base_to_hit(weapon, factor),
        computer=edge,
        agility=-target.agility,
        size=size_modifier(target.size),
        range=_RANGE_MODIFIERS.get((weapon, range), 0),
        high_intensity=shot.bonus,
        referee=shot.favour,
    )
    screens = tuple(
        throw(name, needs, computer=edge, high_intensity=shot.bonus) for name, needs in _passive(shot, target)
    )
    chance = two_dice(to_hit.least)
    for screen in screens:
        chance *= two_dice(screen.least)
    flicker = ARMOR_TO_A_TENTH * (shot.globe + target.globe)
    tables, rolls, criticals, worth = _damage(
        weapon,
        factor,
        shot.nuclear,
        shot.blast,
        flicker,
        target.armor,
        target.size,
        target.fibre_optic,
        target.batteries,
    )
    return Odds(to_hit, screens, tables, rolls, criticals, chance, chance * worth)


def _passive(shot: Shot, target: Target) -> list[tuple[str, int]]:
    if shot.weapon is Weapon.MESON:
        screen = [("meson screen", penetration.past_meson_screen(shot.factor, target.meson_screen))]
        shape = ("configuration", penetration.past_configuration(shot.factor, target.configuration))
        return [*screen, shape] if target.meson_screen else [shape]
    damper = shot.nuclear and target.nuclear_damper
    return [("nuclear damper", penetration.past_damper(shot.factor, damper))] if damper else []


@lru_cache(maxsize=8192)
def _damage(
    weapon: Weapon, factor: int, nuclear: bool, blast: int, flicker: int, armor: int, size: int, fibre: bool, guns: int
) -> tuple[tuple[tuple[Table, dict[str, int], int], ...], int, int, float]:
    common = damage_tables.damage_modifiers(weapon, factor, armor) | named(black_globe=flicker, high_intensity=-blast)
    tables = []
    for table in damage_tables.tables_for(weapon, nuclear=nuclear):
        on_surface = nuclear and table is Table.SURFACE
        modifiers = common | named(nuclear=damage_tables.NUCLEAR_ON_SURFACE * on_surface)
        if (total := sum(modifiers.values())) + 2 <= damage_tables.LAST_ROW:
            tables.append((table, modifiers, total))
    rolls = 1 + max(0, damage_tables.extra_rolls(weapon, factor, armor) - flicker)
    criticals = max(0, damage_tables.size_criticals(weapon, factor, size, armor) - flicker // 2)
    worth = criticals * _WORTH[Effect.CRITICAL] + rolls * sum(_worth(t, total, fibre, guns) for t, _, total in tables)
    return tuple(tables), rolls, criticals, min(1.0, worth)


@lru_cache(maxsize=4096)
def _worth(table: Table, modifier: int, fibre_optic: bool, batteries: int) -> float:
    worth = _WORTH | {Effect.WEAPON: 1 / (batteries + 3)}
    if fibre_optic and table is Table.RADIATION:
        del worth[Effect.COMPUTER]
    results = ((6 - abs(7 - total), damage_tables.look_up(table, total + modifier)[0]) for total in range(2, 13))
    return sum(ways * worth.get(effect, 0) for ways, effect in results) / 36


@lru_cache(maxsize=8192)
def past_battery(shot: Shot, computer: int, weapon: Weapon, factor: int) -> Throw | None:
    """What a hit needs to pass one defending battery. None if that battery could not stop it."""
    missile, name = shot.weapon is Weapon.MISSILE, f"{weapon.plural}, factor {factor}"
    modifiers = {"computer": shot.computer - computer, "high_intensity": shot.bonus}
    if missile and weapon is Weapon.REPULSOR:
        needed = throw(name, penetration.past_repulsor(shot.factor, factor), **modifiers)
    elif missile or (weapon is Weapon.SAND and shot.weapon in BEAMS):
        needs = penetration.past_sand(shot.weapon, shot.factor, factor)
        needed = throw(name, needs, **modifiers, energy_weapon=penetration.sand_bonus(shot.weapon))
    else:
        return None
    return needed if needed.least > 2 else None
