"""The whole truth of a campaign at one moment, less what its theatre adds."""

from typing import Generic

from msgspec import Struct

from campaign.rules.forces import D, Force, S, T
from campaign.rules.intelligence import Intelligence, Post
from campaign.rules.ledger import Line
from campaign.rules.meetings import Fate
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import Outcome

ORDERS = "orders"
"""The one phase."""


class Clash(Struct, frozen=True, kw_only=True):
    """The campaign's own record of a meeting, which has the same id."""

    id: str
    turn: int
    at: Hex
    camps: dict[str, str]
    """By side, its side in the battle, which allies share."""
    ships: dict[str, tuple[str, str]]
    """By its id in the meeting, each ship's side and name."""


class Veteran(Struct, Generic[S], frozen=True, kw_only=True):
    """A ship as it came out of a battle."""

    side: str
    fleet: str
    ship: S
    fate: Fate
    owner: str | None
    """The side that has it now, under the name `called`."""
    called: str
    victor: str | None = None
    """The side whose tally it counts toward."""


class Fought(Struct, Generic[S], frozen=True, kw_only=True):
    """A battle that is recent enough for the referee to correct."""

    clash: Clash
    winner: str | None
    veterans: dict[str, Veteran[S]]


class State(Struct, Generic[S, T, D], frozen=True, kw_only=True):
    turn: int
    """The last that was played. Orders are being written for the next."""
    forces: dict[str, Force[S, T, D]]
    intelligence: dict[str, Intelligence]
    posts: dict[str, Post[S, T, D]] = {}
    """Empty unless news travels only by ship."""
    taken: dict[Hex, str | None] = {}
    """Each place that has changed hands, with its holder."""
    clashes: tuple[Clash, ...] = ()
    """Those whose battles are being fought."""
    fought: tuple[Fought[S], ...] = ()
    streaks: tuple[int, ...] = ()
    """For each goal, the turns running that it has been met."""
    delegated: tuple[str, ...] = ()
    """The seats that leave their battles to the computer captains."""
    opening: dict[str, tuple[Line, ...]] = {}
    """By side, the ledger's first lines, until they have been told."""
    playing: tuple[str, ...]
    """The sides still in the war."""
    outcome: Outcome | None = None
