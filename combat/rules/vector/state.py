"""The whole truth of a vector battle at one moment."""

from msgspec import Struct

from combat.rules.jump import Voyage
from combat.rules.vector.contacts import Track
from combat.rules.vector.options import Options
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.worlds import World
from tabletop.rules.ruleset import Outcome


class State(Struct, frozen=True, kw_only=True):
    round: int
    phase: Phase
    ships: dict[str, Ship]
    """In the order of their opaque ids, as salvos are, so that the order of events tells and decides nothing."""
    salvos: dict[str, Salvo]
    tracks: dict[str, dict[str, Track]]
    """By side, the enemy ships that it knows of."""
    worlds: tuple[World, ...] = ()
    flaws: tuple[str, ...] = ()
    """The ships with a fatal flaw that has not struck yet."""
    voyages: dict[str, Voyage] = {}
    """How each jump out turns out."""
    wave: int = 0
    playing: tuple[str, ...]
    outcome: Outcome | None = None

    @property
    def options(self) -> Options:
        """As they now are, since a referee can change them. Every ship carries the same."""
        return next(iter(self.ships.values())).options
