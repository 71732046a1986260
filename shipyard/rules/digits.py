"""How Traveller writes numbers."""

from collections.abc import Sequence
from decimal import Decimal

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def digit(number: int) -> str:
    """One character for a number. Z stands for 33 and for anything above."""
    return DIGITS[min(number, len(DIGITS) - 1)]


def tidy(amount: Decimal | int) -> Decimal:
    """The same amount, without the trailing zeros that sums leave."""
    return Decimal(f"{Decimal(amount).normalize():f}")


def figure(amount: Decimal | int) -> str:
    """Every digit that counts and no other, as in 1,250.5."""
    return f"{Decimal(amount).normalize():,f}"


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def times(count: int, name: str) -> str:
    return name if count == 1 else f"{count:,} × {name}"


def chance(throws: int) -> str:
    """Of so many of the 36 throws of two dice."""
    return f"{throws / 36:.0%}"


def listed(items: Sequence[str]) -> str:
    """As in "A, B and C"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
