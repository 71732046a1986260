"""The whole truth of a vector battle at one moment."""

from msgspec import Struct

from combat.rules.vector.contacts import Track
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import Outcome


class Salvo(Struct, frozen=True, kw_only=True):
    id: str
    side: str
    launcher: str
    target: str
    missiles: int
    factor: int
    """At launch."""
    from_turrets: bool
    at: Hex
    vector: Hex
    rounds_left: int
    attacking: bool = False
    """It has reached its target's hex, and strikes in this round's collision phase."""


class State(Struct, frozen=True, kw_only=True):
    round: int
    phase: Phase
    ships: dict[str, Ship]
    """In the order of their opaque ids, as salvos are, so that the order of events tells and decides nothing."""
    salvos: dict[str, Salvo]
    tracks: dict[str, dict[str, Track]]
    """By side, the enemy ships that it knows of."""
    playing: tuple[str, ...]
    outcome: Outcome | None = None
