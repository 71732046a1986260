"""Jump: whether a ship may, the three checks, and what comes of failing them."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from msgspec import Struct

from combat.rules.checks import Check, Result
from shipyard.rules.condition import Condition, System, computer_model, has_bridge, is_dry, rating, tankage
from shipyard.rules.crew import Skill
from shipyard.rules.profile import Profile
from tabletop.rules.dice import Dice, Roll

SKILLS = (Skill.PILOT, Skill.ASTROGATION, Skill.MECHANIC_JUMP)
HOURS = 168
LIMIT = 100
"""In diameters of any body over a mile across."""
BANDS = (LIMIT, 50, 10)
UNHURRIED = 4
UNREFINED = -2
MISSED_BADLY = -5
POOR_MARGIN = 2
"""House: a running jump whose Astrogation passes by less comes out badly off."""


class Mishap(StrEnum):
    NO_JUMP = "no_jump"
    MISEXIT = "misexit"
    """Days out from the world."""
    STARTING_SYSTEM = "starting_system"
    """A misexit in the system that it left."""
    FAILED = "failed"
    """A week, and then back at the start."""
    MISDIRECTED = "misdirected"


class Disaster(StrEnum):
    INTERIOR = "interior"
    CRITICAL = "critical"
    LOST = "lost"


class Attempt(Struct, frozen=True, kw_only=True):
    parsecs: int
    diameters: float
    """From the body that is nearest by that measure."""
    unrefined: bool = False
    unhurried: bool = False
    overhauled: bool = True
    always_roll: bool = False
    crosses_a_limit: bool = False
    """The course passes through another body's 100-diameter sphere."""

    @property
    def modifiers(self) -> dict[str, int]:
        near = -4 * sum(self.diameters < band for band in BANDS)
        fuel = UNREFINED if self.unrefined else 0
        return {"near_a_world": near, "unrefined_fuel": fuel, "unhurried": UNHURRIED if self.unhurried else 0}

    @property
    def is_routine(self) -> bool:
        """Ruling: such a jump needs no checks."""
        safe = self.diameters >= LIMIT and self.overhauled and not self.unrefined
        return safe and self.unhurried and not self.always_roll


class Voyage(Struct, frozen=True, kw_only=True):
    """How a jump turns out. Unless there is no jump, the owner learns of it only on coming out."""

    hours: int
    mishap: Mishap | None = None
    days_out: int = 0
    parsecs_astray: int = 0
    direction: int = 0
    """Of a misdirected jump, from 1 to 6."""
    disaster: Disaster | None = None
    on_course: bool = True
    """A running jump comes out inbound."""
    parsecs: int = 1
    """Those for which a battle has taken the fuel."""


def fuel_needed(profile: Profile, parsecs: int) -> int:
    """In thousandths of a ton: a tenth of the ship for each parsec, and a micro-jump counts as one."""
    return 100 * profile.tons * max(1, parsecs)


def why_not(profile: Profile, condition: Condition, parsecs: int) -> str | None:
    drive = min(rating(profile, condition, System.JUMP), rating(profile, condition, System.POWER_PLANT))
    if profile.small_craft or not profile.jump:
        return "It is not a starship."
    if not drive:
        return "Its jump drive is not working."
    if not has_bridge(profile, condition) or (profile.computer and not computer_model(profile, condition)):
        return "It cannot jump without its bridge and computer."
    if parsecs > drive:
        return f"Its drive can make jump-{drive} at most."
    needed = fuel_needed(profile, parsecs)
    left = 0 if is_dry(profile, condition) else tankage(profile) - condition.fuel_lost
    if left < needed:
        return f"That jump needs {needed / 1000:,g} tons of fuel, and it has {left / 1000:,g}."
    return None


def checks(attempt: Attempt, check: Callable[..., Check]) -> dict[Skill, Check]:
    """`check` gives the crew's check for a skill and modifiers."""
    return {} if attempt.is_routine else {skill: check(skill, **attempt.modifiers) for skill in SKILLS}


def voyage(attempt: Attempt, results: Mapping[Skill, Result], dice: Dice, ship: str) -> tuple[Voyage, dict[str, Roll]]:
    """The outcome of the checks, with each further roll by its purpose. A fleet passes in one Astrogation result."""
    rolls: dict[str, Roll] = {}

    def throw(purpose: str, count: int = 1) -> int:
        rolls[purpose] = dice.roll(count, ship, f"jump_{purpose}")
        return rolls[purpose].total

    failed = {skill: result for skill, result in results.items() if not result.success}
    disastrous = any(result.critical for result in failed.values())
    mishap = None
    if Skill.PILOT in failed and attempt.diameters >= LIMIT and not disastrous:
        mishap = Mishap.NO_JUMP
    elif Skill.MECHANIC_JUMP in failed or Skill.PILOT in failed or (failed and attempt.diameters < LIMIT):
        mishap = (Mishap.NO_JUMP, Mishap.FAILED, Mishap.MISDIRECTED)[(throw("misjump") - 1) // 2]
    elif failed:
        mishap = Mishap.STARTING_SYSTEM if failed[Skill.ASTROGATION].margin <= MISSED_BADLY else Mishap.MISEXIT
    elif attempt.crosses_a_limit and throw("limit") < 6:
        mishap = Mishap.STARTING_SYSTEM

    astray = mishap is Mishap.MISDIRECTED
    astrogation = results.get(Skill.ASTROGATION)
    outcome = Voyage(
        # Two dice spread the week from 10% short to 10% long.
        hours=0 if mishap is Mishap.NO_JUMP else round(HOURS * (1 + (throw("duration", 2) - 7) / 50)),
        mishap=mishap,
        days_out=throw("days_out") if mishap is Mishap.MISEXIT else 0,
        parsecs_astray=throw("distance") * throw("distance_again") if astray else 0,
        direction=throw("direction") if astray else 0,
        disaster=_disaster(throw("disaster")) if disastrous else None,
        on_course=mishap is Mishap.NO_JUMP or astrogation is None or astrogation.margin >= POOR_MARGIN,
    )
    return outcome, rolls


def _disaster(die: int) -> Disaster:
    return Disaster.INTERIOR if die <= 3 else Disaster.CRITICAL if die <= 5 else Disaster.LOST
