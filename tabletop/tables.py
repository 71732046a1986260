"""A game in memory, exactly as it was stored at one revision. Tables never change, so threads share them freely."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.utils.functional import cached_property  # Python 3.11's has one lock for all games.
from msgspec import Raw, Struct, structs

from tabletop.conduct import UNTIMED, Conduct
from tabletop.rules.codec import Codec, Logged
from tabletop.rules.dice import key_hash
from tabletop.rules.events import Event
from tabletop.rules.match import Match
from tabletop.rules.ruleset import REFEREE, SPECTATORS
from tabletop.rules.subgames import subgame_id, subgame_key

FIRST_STEP = 1


def encoded(value: Any) -> Raw:
    return Raw(msgspec.json.encode(value))


def numbered(events: list[dict[str, Any]], step: int) -> list[dict[str, Any]]:
    for n, event in enumerate(events, 1):
        event["step"], event["n"] = step, n
    return events


class HostGame(Struct, frozen=True):
    """The game of which another is a part."""

    id: str
    url: str
    title: str
    sealed: bool
    """It goes on, and until it ends the other's fog stays and its dice key is secret."""


class Fixture:
    """What stays the same all through a game. A subgame is read afresh when its seal is broken."""

    def __init__(
        self, id: str, title: str, codec: Codec, setup: Any, key: bytes, size: int, host: HostGame | None = None
    ) -> None:
        self.host = host
        self.sealed = bool(host and host.sealed)
        self.id = id
        self.title = title
        self.codec = codec
        self.match = Match(codec.ruleset, setup, key)
        self.hosts = hasattr(codec.ruleset, "calls")
        self.dice_hash = key_hash(key)
        self.size = size
        self.slow_jobs: set[str] = set()
        """The kinds of work that took long when this process last did them for this game."""


class Position:
    """The game at one step."""

    def __init__(self, fixture: Fixture, step: int, logged: Logged[Any, Event], size: int, part: int = 0) -> None:
        match = fixture.match
        self.match = match.rekeyed(logged.key) if logged.key else match
        self.step = step
        self.part = part
        self.logged = logged
        self.size = size
        self.status = match.status(logged.state)
        self.finished = self.status.outcome is not None
        self.lifted = self.finished and not fixture.sealed
        self.subgames = {
            subgame_id(fixture.id, subgame_key(self.match.key, step, call.id)): call
            for call in match.calls(logged.state)
        }
        """By their ids, those whose results it lacks."""
        self._sights: dict[str, Sight] = {}

    def sight(self, seat: str) -> "Sight":
        if seat not in self._sights:
            self._sights[seat] = Sight(self, seat, lifted=self.lifted)
        return self._sights[seat]

    def forget_json(self) -> None:
        """It is made again if it is asked for."""
        for sight in list(self._sights.values()):
            vars(sight).pop("as_json", None)


class Sight:
    """All that one seat may know of a position. Whatever is sent to a player about play comes from here."""

    def __init__(self, position: Position, seat: str, *, lifted: bool) -> None:
        self._match = match = position.match
        self._step = position.step
        self._status = position.status
        self._records = position.logged.records
        self._viewer = match.viewer(seat, lifted=lifted)
        self.view = match.view(position.logged.state, self._viewer)
        self.covers = match.covered(position.status) if seat in position.status.playing else []

    def events(self) -> list[dict[str, Any]]:
        if self._viewer.seat == SPECTATORS and not self._viewer.lifted:
            return numbered(self._match.told_to_all(self._records, self._status, self.view), self._step)
        return numbered(self._match.told(self._records, self._viewer, self.view), self._step)

    @cached_property
    def as_json(self) -> dict[str, Raw]:
        ruleset = self._match.ruleset
        return {
            "view": encoded(self.view),
            "choices": encoded(ruleset.choices(self.view, self.covers)),
            "events": encoded(self.events()),
            "default_orders": encoded({phase: ruleset.default_order(self.view, phase) for phase in self.covers}),
        }

    @cached_property
    def suggested_orders(self) -> Raw:
        return encoded({phase: self._match.ruleset.suggest(self.view, phase) for phase in self.covers})


class Sheet(Struct, frozen=True, gc=False):
    """What a seat has written for a step, as JSON."""

    orders: bytes | None = None
    draft: bytes | None = None


BLANK = Sheet()


class Roster(Struct, frozen=True):
    number: int
    computer: frozenset[str]
    joined: frozenset[str] = frozenset()
    credentials: frozenset[int] = frozenset()
    rematch: str | None = None
    refereed: bool = False


class Table(Struct, frozen=True, dict=True):
    fixture: Fixture
    revision: int
    roster: Roster
    position: Position
    sheets: Mapping[str, Sheet]
    conduct: Conduct = UNTIMED
    deadline: datetime | None = None

    def sheet(self, seat: str) -> Sheet:
        return self.sheets.get(seat, BLANK)

    def crew_sheets(self, seat: str) -> dict[str, Sheet]:
        return {mate: self.sheet(mate) for mate in self.fixture.match.crewmates.get(seat, ())}

    @cached_property
    def computer(self) -> frozenset[str]:
        """The seats that the computer plays just now."""
        return self.roster.computer.union(self.conduct.absent)

    @property
    def people(self) -> list[str]:
        """The seats in play that it does not."""
        playing, computer = () if self.position.finished else self.position.status.playing, self.computer
        return [seat for seat in playing if seat not in computer]

    @cached_property
    def waiting_on(self) -> list[str]:
        """To everyone else, a seat that is busy in a subgame looks like one that has not committed."""
        busy = {seat for call in self.position.subgames.values() for seat in call.seats}
        return [seat for seat in self.people if self.sheet(seat).orders is None or seat in busy]

    @property
    def awaited(self) -> list[str]:
        """Those seats or, once they have all committed to a step that is held, the referee."""
        return self.waiting_on or ([REFEREE] if self.conduct.held and not self.position.finished else [])

    @property
    def due(self) -> bool:
        return not (self.position.finished or self.conduct.held or self.waiting_on or self.position.subgames)

    @property
    def size(self) -> int:
        """Compressed bytes: a rough measure of both its memory and the work that it takes."""
        return self.fixture.size + self.position.size

    def standing(self) -> dict[str, Any]:
        """The columns of the game's row that follow from the rest."""
        position = self.position
        return {
            "revision": self.revision,
            "step": position.step,
            "part": position.part,
            "round": position.status.round,
            "phase": position.status.phase,
            "finished": position.finished,
            "waiting_on": msgspec.json.encode(self.awaited).decode(),
            "due": self.due,
            "awaiting": " ".join(position.subgames),
            "conduct": msgspec.json.encode(self.conduct).decode(),
            "deadline": self.deadline,
        }


class Change(Struct, frozen=True):
    """A game's next revision, and the rows that will store it."""

    table: Table
    sheets: Mapping[str, Sheet]
    packed_step: bytes | None = None
    subgames: tuple["NewSubgame", ...] = ()
    called: tuple[str, ...] = ()
    """The seats that another's doing has made awaited within the step."""

    def entry(self) -> dict[str, Any]:
        position, ruleset = self.table.position, self.table.fixture.codec.ruleset
        return {
            "game_id": self.table.fixture.id,
            "step": position.step,
            "part": position.part,
            "round": position.status.round,
            "phase": position.status.phase,
            "rules_version": ruleset.VERSION,
            "format": ruleset.FORMAT,
            "packed": self.packed_step,
        }


class NewSubgame(Struct, frozen=True):
    call: str
    kind: str
    opened: Change


def with_sheets(table: Table, sheets: Mapping[str, Sheet]) -> Change:
    return Change(structs.replace(table, revision=table.revision + 1, sheets={**table.sheets, **sheets}), sheets)
