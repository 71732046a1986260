"""Skill checks: three dice at or under the effective skill."""

from functools import cache
from itertools import product

from msgspec import Struct

from tabletop.rules.dice import Dice, Roll

_TOTALS = [sum(dice) for dice in product(range(1, 7), repeat=3)]
WAYS = {total: _TOTALS.count(total) for total in range(3, 19)}
"""Of the 216 throws, how many give each total."""


def named(**modifiers: int) -> dict[str, int]:
    """Those that are not zero."""
    return {name: value for name, value in modifiers.items() if value}


def succeeds(total: int, needs: int) -> bool:
    return total <= 4 or total <= min(needs, 16)


@cache
def chance(needs: int) -> float:
    return sum(ways for total, ways in WAYS.items() if succeeds(total, needs)) / 216


@cache
def margin(total: int, needs: int) -> int:
    """Never negative on a success and always negative on a failure, even where the dice overrule the skill."""
    return max(0, needs - total) if succeeds(total, needs) else min(-1, needs - total)


class Result(Struct, frozen=True, gc=False):
    roll: Roll
    needs: int
    modifiers: dict[str, int]
    margin: int

    @property
    def success(self) -> bool:
        return self.margin >= 0

    @property
    def critical(self) -> bool:
        total = self.roll.total
        if self.success:
            return total <= max(4, min(6, self.needs - 10))
        return total == 18 or (total == 17 and self.needs <= 15) or total - self.needs >= 10


class Odds(Struct, frozen=True):
    """A check as a player sees it beforehand."""

    chance: float
    needs: int
    modifiers: dict[str, int]


class Luck(Struct):
    """A side's checks in combat, for the report."""

    checks: int = 0
    passed: int = 0
    expected: float = 0.0


class Check:
    """A skill and its modifiers by name. The odds on screen and the roll both come from here."""

    __slots__ = ("modifiers", "needs")

    def __init__(self, skill: int, **modifiers: int) -> None:
        self.modifiers = {"skill": skill} | {name: value for name, value in modifiers.items() if value}
        self.needs = skill + sum(modifiers.values())

    @property
    def odds(self) -> Odds:
        return Odds(round(chance(self.needs), 4), self.needs, self.modifiers)

    def roll(self, dice: Dice, actor: str, purpose: str) -> Result:
        roll = dice.roll(3, actor, purpose)
        return Result(roll, self.needs, self.modifiers, margin(roll.total, self.needs))
