"""A ship in two halves: what both sides know of it, and what is known only aboard."""

from msgspec import Struct

from combat.rules.aftermath import End
from combat.rules.line.banks import fully_loaded
from combat.rules.line.orders import Station
from shipyard.rules import condition as rules
from shipyard.rules.condition import Condition, System, Wreckage, rating
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import DEFENSIVE, TOP_FACTOR, Weapon

MAIN = 0
"""The number of the main battle. Each chase has another."""
FIRST_POWERED_COMPUTER = 3
"""Smaller models draw no energy."""

_JUMP, _PLANT, _ARMOR = System.JUMP, System.POWER_PLANT, System.ARMOR
_SCREEN, _DAMPER, _GLOBE = System.MESON_SCREEN, System.NUCLEAR_DAMPER, System.BLACK_GLOBE


class Figures(Struct, frozen=True, kw_only=True, cache_hash=True, gc=False):
    """What a ship's damage comes to. The firer rolls it, so both sides know it."""

    strength: int
    """House: the percentage of its firepower that is left, which is 0 only if it cannot fire."""
    fights: bool
    """It can fire offensively, given missiles."""
    crewed: bool
    computer: int
    agility: int
    emergency_agility: int
    maneuver: int
    jump: int
    power_plant: int
    armor: int
    meson_screen: int
    nuclear_damper: int
    black_globe: int
    fuel: int
    """A percentage."""
    batteries: tuple[tuple[Weapon, int, int], ...]
    """In the default grouping: the weapon, the factor and how many can fire."""
    wreckage: tuple[Wreckage, ...]


class ShipClass(Struct, frozen=True, kw_only=True):
    name: str
    tons: int
    size: int
    tech_level: int
    configuration: int
    fibre_optic: bool
    batteries: int
    weight: int
    """House: what a whole ship counts for in a fleet, which is the square root of its tons times its firepower."""
    built: Figures


class Squadron(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    seat: str


class Ship(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    name: str
    side: str
    squadron: str
    design: str
    """The id of its class."""
    figures: Figures
    station: Station
    chase: int = MAIN
    fate: End | None = None
    """None while it is present."""
    carrier: str | None = None
    globe: int = 0
    charge: int = 0
    """The power plant numbers put by for a jump."""
    boarding: str | None = None
    """The ship on which its troops have been fighting for a round."""


class Skills(Struct, frozen=True, gc=False):
    tactics: int = 0
    pilot: int = 0


class Interior(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    condition: Condition
    skills: Skills
    """High Guard's levels."""
    hits: dict[str, tuple[int, ...]] = {}
    """By system, or "crew", the size of each hit, since a repair undoes a whole one."""
    empty: bool = False
    """It has launchers, and no missile that they could fire."""
    stored: int = 0
    """The energy points in its capacitors."""
    fired_intensely: bool = False
    waking: bool = False
    favour: int = 0
    """The referee's modifier to its throws to hit."""
    killed_by: str | None = None
    spent_before: tuple[int, ...] = ()
    """The missiles and the sand that it was short of when it arrived."""


def crew_of(profile: Profile) -> int:
    return max(1, profile.aboard - profile.troops)


def skill_bonus(level: int) -> int:
    return max(0, (level - 1) // 2)


def with_pilot(agility: int, skills: Skills) -> int:
    return agility and agility + skill_bonus(skills.pilot)


def firepower(batteries: tuple[tuple[Weapon, int, int], ...], computer: int) -> int:
    """House: a spinal mount counts fourfold."""
    guns = [n * f * f * (4 if f > TOP_FACTOR else 1) for weapon, f, n in batteries if weapon not in DEFENSIVE]
    return (computer + 1) * sum(guns)


def figures(profile: Profile, condition: Condition, skills: Skills, built: Figures | None = None) -> Figures:
    """`built` are those of its class, and are left out only to make them."""
    tanks = rules.tankage(profile)
    dry = rules.is_dry(profile, condition)
    crewed = 2 * condition.wounded <= crew_of(profile)
    working = crewed and not dry and Wreckage.VAPORIZED not in condition.wreckage
    batteries = fully_loaded(profile, condition).counts if working else ()
    computer, plant = rules.computer_model(profile, condition), rating(profile, condition, _PLANT)
    powered = plant > 0 and not dry
    if not powered and profile.computer >= FIRST_POWERED_COMPUTER:
        computer = 0
    maneuver = 0 if dry else rules.acceleration(profile, condition)
    left = firepower(batteries, computer)
    whole = firepower(built.batteries, built.computer) if built else left
    return Figures(
        strength=min(100, -(-100 * left // whole)) if whole else 100 * working,
        fights=left > 0,
        crewed=crewed,
        computer=computer and computer + skill_bonus(skills.tactics),
        agility=with_pilot(maneuver and rules.agility(profile, condition), skills),
        emergency_agility=with_pilot(min(maneuver, plant), skills),
        maneuver=maneuver,
        jump=rating(profile, condition, _JUMP),
        power_plant=plant,
        armor=rating(profile, condition, _ARMOR),
        meson_screen=powered * rating(profile, condition, _SCREEN),
        nuclear_damper=powered * rating(profile, condition, _DAMPER),
        black_globe=0 if dry else rating(profile, condition, _GLOBE),
        fuel=0 if dry else 100 - 100 * condition.fuel_lost // (tanks or 1),
        batteries=batteries,
        wreckage=tuple([part for part in condition.wreckage if part is not Wreckage.FATAL_FLAW]),
    )
