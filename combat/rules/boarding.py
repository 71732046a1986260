"""What each side adds to its die in a boarding action."""

from combat.rules.checks import named
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.profile import Profile

ROUNDS_TO_BOARD = 2


def strength(profile: Profile, condition: Condition, troops: int) -> dict[str, int]:
    """Ruling: a ship's troops are marines."""
    marines = 0 if Wreckage.TROOPS in condition.wreckage else troops
    crew = max(0, profile.aboard - profile.troops - condition.wounded)
    return named(troops=marines // 5, crew=crew // 50)
