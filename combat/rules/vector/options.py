"""The referee's settings for one battle."""

from typing import Annotated

from msgspec import Meta

from combat.rules.variants import Variants


class Options(Variants, frozen=True, kw_only=True):
    waves: Annotated[int, Meta(ge=1, le=6)] = 1
    """Above 1, true turn order: maneuver takes this many stops, and later ships see the earlier counters."""
    always_roll_jump: bool = False
