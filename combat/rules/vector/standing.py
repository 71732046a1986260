"""Standing orders: what a ship does when it is told nothing. The computer captain works through these too."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct


class Stance(StrEnum):
    COAST = "coast"
    ENGAGE = "engage"
    """Close on the best target, and keep the range."""
    ESCORT = "escort"
    """Keep station on the side's first ship."""
    FLEE = "flee"


class Helm(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The pilot's."""

    stance: Stance = Stance.COAST
    range: Annotated[int, Meta(ge=0, le=100)] = 3
    flee_at: Annotated[int, Meta(ge=0, le=100)] = 0
    """Flee once the hull is below this percentage."""


class Priority(StrEnum):
    EASIEST = "easiest"
    NEAREST = "nearest"
    WEAKEST = "weakest"
    LARGEST = "largest"


class Guard(StrEnum):
    """Which beams are held back when missiles or a rammer have arrived."""

    NONE = "none"
    ENOUGH = "enough"
    """Those that are worth more in defence than in attack."""
    ALL = "all"


class Spend(StrEnum):
    """When missiles are launched."""

    NEVER = "never"
    SURE = "sure"
    """When they would arrive with a burn to spare."""
    IN_REACH = "in_reach"


class Doctrine(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The gunnery chief's."""

    priority: Priority = Priority.EASIEST
    guard: Guard = Guard.NONE
    missiles: Spend = Spend.IN_REACH
    regroup: bool = False
    """Regroup to suit the target, instead of keeping the default grouping."""
