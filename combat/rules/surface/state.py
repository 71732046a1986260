"""The whole truth of a surface action at one moment."""

from msgspec import Struct

from combat.rules.surface.contacts import Contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.options import Options
from combat.rules.surface.setup import Phase
from tabletop.rules.ruleset import Outcome

Tracks = dict[str, Contact | None]
"""The enemies that a side has ever spotted: None while it holds one, and else the last that it saw of it."""


def holds(tracks: Tracks, id: str) -> bool:
    return id in tracks and tracks[id] is None


class State(Struct, frozen=True, kw_only=True):
    round: int
    phase: Phase
    ships: dict[str, Craft]
    """In the order of their opaque ids, so that the order of events tells and decides nothing."""
    tracks: dict[str, Tracks]
    options: Options
    """As they now are, since a referee can change them."""
    shocks: tuple[tuple[str, int], ...] = ()
    """The morale checks that small craft owe for this turn's hits, each with its modifier."""
    playing: tuple[str, ...]
    outcome: Outcome | None = None
