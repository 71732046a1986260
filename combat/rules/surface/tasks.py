"""Tasks, and the many-sided dice that the article uses, made from the table's six-sided ones."""

from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.surface import house
from shipyard.rules.vessels.vessel import Quality
from tabletop.rules.dice import Dice, Roll

_THROWS = 6**3
BEST_ROLL, BEST_SHOT = 19, 16
"""Anything higher always fails a task, or always misses."""


class Face(Struct, frozen=True, gc=False):
    value: int
    sides: int
    roll: Roll


def throw(dice: Dice, sides: int, actor: str, purpose: str) -> Face:
    """Three dice are read as a number in base six. The few numbers that would favour low faces are thrown again."""
    while True:
        roll = dice.roll(3, actor, purpose)
        first, second, third = roll.dice
        number = 36 * first + 6 * second + third - 43
        if number < _THROWS - _THROWS % sides:
            return Face(number % sides + 1, sides, roll)


class Difficulty(IntEnum):
    """Short range is Average, and each further band is a level harder."""

    EASY = -1
    AVERAGE = 0
    DIFFICULT = 1
    FORMIDABLE = 2
    IMPOSSIBLE = 3


def odds_of(modifiers: dict[str, int], best: int = BEST_ROLL, worst: int = 1) -> Odds:
    """A D20 at or under the sum. `needs` is the very number that decides the roll, so the odds shown are the odds."""
    needs = max(worst, min(best, sum(modifiers.values())))
    return Odds(needs / 20, needs, {name: value for name, value in modifiers.items() if value})


@lru_cache(maxsize=4096)
def task(quality: Quality, level: int = Difficulty.AVERAGE, best: int = BEST_ROLL, **modifiers: int) -> Odds:
    skill = house.ASSET[quality] * 4 >> (level + 1)
    return odds_of({f"{Difficulty(level).name.lower()} task": skill, **modifiers}, best)


def morale(quality: Quality, **modifiers: int) -> Odds:
    """It is no task, so neither a 1 nor a 20 is special."""
    return odds_of({"morale": house.MORALE[quality], **modifiers}, best=20, worst=0)
