"""What a finished battle came to, in terms that every ruleset shares. The proving ground and campaigns read it.

Each ruleset has a function `aftermath(setup, state, records)`, given the last state and every record of the battle.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import Outcome

C = TypeVar("C", covariant=True)

MISSILES, SAND = "missiles", "sand"
"""Keys of `spent`. A ruleset adds its own, such as "torpedoes"."""


class End(StrEnum):
    IN_ACTION = "in_action"
    WITHDRAWN = "withdrawn"
    """It broke off or left the field, without a jump."""
    JUMPED = "jumped"
    DISABLED = "disabled"
    SURRENDERED = "surrendered"
    CAPTURED = "captured"
    DESTROYED = "destroyed"
    """Or sunk."""


LOST = (End.DISABLED, End.SURRENDERED, End.CAPTURED, End.DESTROYED)


class Combatant(Struct, Generic[C], frozen=True, kw_only=True):
    """One ship, craft or vessel. A craft that is aboard shares the fate of its carrier."""

    name: str
    """As the setup has it."""
    side: str
    """The side on which it began."""
    class_name: str
    fate: End
    captor: str | None = None
    """The side that took it."""
    condition: C
    """For a starship, a `shipyard.rules.condition.Condition`."""
    spent: dict[str, int] = {}
    """Ammunition used in this battle, by its plural in lower case. Nothing is listed at zero."""
    killed_by: str | None = None
    """For a fate in `LOST`, a few lower-case words that name no ship: "meson guns", "boarding", "flooding"."""


class Aftermath(Struct, Generic[C], frozen=True, kw_only=True):
    outcome: Outcome
    rounds: int
    combatants: tuple[Combatant[C], ...]


Reckoning = Callable[[Any, Any, Sequence[Record[Event]]], Aftermath[Any]]
"""A ruleset's `aftermath`."""
