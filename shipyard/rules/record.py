"""The base of everything that a user writes down: unchangeable, bounded, and strict about its keys."""

import re
from decimal import Decimal

from msgspec import Struct

MOST_AMOUNT = 100_000_000
CREDIT = Decimal("0.000001")

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        # msgspec bounds integers and lengths, but not decimals.
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if type(value) is Decimal:
                if not (value.is_finite() and 0 <= value <= MOST_AMOUNT and value == value.quantize(CREDIT)):
                    raise ValueError(f"`{name}` must be from 0 to {MOST_AMOUNT:,}, with at most six decimals")
            elif type(value) is str and _CONTROL.search(value):
                raise ValueError(f"`{name}` may not hold control characters")
