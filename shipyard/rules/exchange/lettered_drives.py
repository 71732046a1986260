"""Book 2's standard drives, whose letters some USPs print in place of a number."""

from decimal import Decimal
from typing import Literal

from shipyard.rules.design import Fitting
from shipyard.rules.digits import DIGITS

LETTERS = DIGITS[10:]
# The tons that a drive gives a rating of 1. Book 2's table is this divided by the hull.
POTENTIAL = dict(zip(LETTERS, (*range(200, 4_001, 200), 5_000, 6_000, 8_000, 12_000), strict=True))

Drive = Literal["jump", "maneuver", "power_plant"]
# The name; tons of drive A; and the tons and MCr that each letter adds.
_SIZES: dict[Drive, tuple[str, int, int, int]] = {
    "jump": ("Jump drive", 10, 5, 10),
    "maneuver": ("Maneuver drive", 1, 2, 4),
    "power_plant": ("Power plant", 4, 3, 8),
}


def rating(letter: str, tons: int) -> int:
    return min(6, POTENTIAL[letter] // tons)


def lettered(drive: Drive, letter: str) -> Fitting:
    name, least, tons, price = _SIZES[drive]
    steps = LETTERS.index(letter)
    return Fitting(
        name=f"{name} {letter} (Book 2)",
        tons=Decimal(least + tons * steps),
        price=Decimal(price * (steps + 1)),
        replaces=drive,
    )
