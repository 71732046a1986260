"""The contract between the turn machine and a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record

Orders = dict[str, Any]
"""One seat's orders: a map from phase to an order of that phase's type. A phase means its next occurrence."""

COAST = "coast"
"""Beside the phases in a seat's orders: true if it agrees to play on until something happens."""
BY_REFEREE = "by_referee"
"""Beside the phases too. The server sets it on orders that the referee has written for a seat."""

# Those at the table who hold no piece. No setup may give a seat one of these names.
REFEREE = "The referee"
SPECTATORS = "Spectators"


class SeatPlan(Struct, frozen=True):
    name: str
    side: str


class Viewer(Struct, frozen=True):
    seat: str
    side: str
    lifted: bool = False
    """The fog is lifted, as it is for everyone once the game has ended."""


class Outcome(Struct, frozen=True):
    winner: str | None
    """A side, or none for a draw."""
    reason: str


class Status(Struct, frozen=True):
    """The public facts of a game."""

    round: int
    phase: str
    playing: tuple[str, ...]
    outcome: Outcome | None = None


class Problem(Struct, frozen=True):
    """Something wrong with an order, in a player's words."""

    message: str
    phase: str | None = None
    subject: str | None = None
    """The id of the piece that was given the order."""


class OwnEdit(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    """The base of an edit that a player may make too, for their own seat."""

    seat: str


class Call(Struct, frozen=True):
    """A subgame that a game is waiting for. `tabletop.rules.subgames` says how a ruleset asks for one."""

    id: str
    """Never used twice within a step. A subgame is known by it alone, so a changed plan needs a new one."""
    seats: tuple[str, ...]
    """The host's seats that play in it."""


class IllegalEdit(ValueError):
    """Says, in the referee's words, why an edit cannot be made."""


Setup = TypeVar("Setup")
State = TypeVar("State")
View = TypeVar("View")


class Ruleset(Protocol[Setup, State, View]):
    """Pure functions over msgspec structs. None changes its arguments.

    All that a player is sent is made by functions that are handed a view and not the state, and so cannot leak.

    A ruleset may also have `prelude(setup, state)`, which gives the first state again with its events;
    `EVENTS_STAND_ALONE`, if a later view describes an event as well as its own; `ALLIES_HEAR_ALIKE`, if all seats of
    a side have the same words for an event, which are then made once; and those of `subgames.Host`.
    """

    NAME: str
    VERSION: int
    """Raised whenever the same orders and dice could give another result."""
    FORMAT: int
    """Raised whenever a stored setup, state, order or event would no longer decode."""
    PHASES: Mapping[str, Any]
    """Each phase in the order of the round, with the type of its order, or None if it takes none."""
    SETUP: type[Setup]
    STATE: type[State]
    VIEW: type[View]
    CHOICES: type[Struct]
    PREVIEW: type[Struct]
    REPORT: type[Struct]
    EVENTS: tuple[type[Event], ...]
    EDITS: tuple[type[Struct], ...]
    """What a referee can do to the state, each with a tag."""

    def seats(self, setup: Setup, /) -> Sequence[SeatPlan]: ...

    def stops(self, setup: Setup, /) -> Sequence[str]:
        """The phases before which players are awaited."""

    def crewmates(self, setup: Setup, seat: str, /) -> Sequence[str]:
        """The other seats that share a piece with this one. They see each other's drafts."""

    def start(self, setup: Setup, dice: Dice, /) -> State: ...

    def status(self, setup: Setup, state: State, /) -> Status: ...

    def view(self, setup: Setup, state: State, viewer: Viewer, /) -> View: ...

    def spectate(self, setup: Setup, state: State, /) -> View:
        """What every side in play knows."""

    def choices(self, view: View, phases: Sequence[str], /) -> Struct:
        """The legal options for those phases, with their odds."""

    def preview(self, view: View, draft: Orders, /) -> Struct:
        """What a draft would give. The draft is well formed but may be illegal.

        A ruleset whose previews grow large may also have `focused(view, subject)`, which gives a view that asks for
        one piece in full and the rest in brief.
        """

    def summary(self, view: View, orders: Orders, /) -> list[str]:
        """A seat's draft in words, for its crewmates. It too may be illegal."""

    def check(self, view: View, phase: str, order: Any, /) -> list[Problem]: ...

    def default_order(self, view: View, phase: str, /) -> Any:
        """What silence means."""

    def suggest(self, view: View, phase: str, /) -> Any:
        """What the computer would order. A ruleset may add `deputise`, the same for a seat that the computer plays."""

    def settle(self, view: View, phase: str, order: Any, /) -> tuple[Any, list[Problem]]:
        """The order as it can be carried out now that its phase has come, and what had to give way."""

    def resolve(
        self, setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice, /
    ) -> tuple[State, list[Record[Event]]]:
        """Play one phase, given a legal order from each seat in play if the phase takes any."""

    def edit(self, setup: Setup, state: State, edit: Any, dice: Dice, /) -> tuple[State, list[Record[Event]]]:
        """Make a referee's edit, or raise IllegalEdit. It neither changes the phase nor ends the game."""

    def concede(self, setup: Setup, state: State, side: str, dice: Dice, /) -> tuple[State, list[Record[Event]]]:
        """Take a side out of a game that two others go on with."""

    def end(self, state: State, outcome: Outcome, /) -> State: ...

    def describe(self, event: Any, view: View, /) -> str:
        """An event in words, using the names that the viewer knows."""

    def report(self, view: View, records: Sequence[Record[Event]], /) -> Struct:
        """The summing-up of a finished game, from its last view and all that happened."""


AnyRuleset = Ruleset[Any, Any, Any]

RULESETS: dict[str, AnyRuleset] = {}


def register(ruleset: AnyRuleset) -> None:
    RULESETS[ruleset.NAME] = ruleset
