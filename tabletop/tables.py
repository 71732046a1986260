"""A game in memory, exactly as it was stored at one revision. Tables never change, so threads share them freely."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Raw, Struct, structs

from tabletop.rules.codec import Codec, Logged, pack
from tabletop.rules.dice import key_hash
from tabletop.rules.events import Event
from tabletop.rules.match import Match, Step

FIRST_STEP = 1


def encoded(value: Any) -> Raw:
    return Raw(msgspec.json.encode(value))


class Fixture:
    """What stays the same all through a game."""

    def __init__(self, id: str, title: str, codec: Codec, setup: Any, key: bytes, size: int) -> None:
        self.id = id
        self.title = title
        self.codec = codec
        self.match = Match(codec.ruleset, setup, key)
        self.dice_hash = key_hash(key)
        self.size = size
        self.slow_jobs: set[str] = set()
        """The kinds of work that took long when this process last did them for this game."""


class Position:
    """The game at one step."""

    def __init__(self, match: Match, step: int, logged: Logged[Any, Event], size: int) -> None:
        self.match = match
        self.step = step
        self.logged = logged
        self.size = size
        self.status = match.status(logged.state)
        self.finished = self.status.outcome is not None
        self._sights: dict[str, Sight] = {}

    def sight(self, seat: str) -> "Sight":
        if seat not in self._sights:
            self._sights[seat] = Sight(self, seat, lifted=self.finished)
        return self._sights[seat]


class Sight:
    """All that one seat may know of a position. Whatever is sent to a player about play comes from here."""

    def __init__(self, position: Position, seat: str, *, lifted: bool) -> None:
        self._match = match = position.match
        self._step = position.step
        self._records = position.logged.records
        self._viewer = match.viewer(seat, lifted=lifted)
        self.view = match.view(position.logged.state, self._viewer)
        self.covers = match.covered(position.status) if seat in position.status.playing else []

    def events(self) -> list[dict[str, Any]]:
        events = self._match.told(self._records, self._viewer, self.view)
        for n, event in enumerate(events, 1):
            event["step"], event["n"] = self._step, n
        return events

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


class Table(Struct, frozen=True):
    fixture: Fixture
    revision: int
    roster: Roster
    position: Position
    sheets: Mapping[str, Sheet]

    def sheet(self, seat: str) -> Sheet:
        return self.sheets.get(seat, BLANK)

    def crew_sheets(self, seat: str) -> dict[str, Sheet]:
        return {mate: self.sheet(mate) for mate in self.fixture.match.crewmates.get(seat, ())}

    @property
    def waiting_on(self) -> list[str]:
        playing = () if self.position.finished else self.position.status.playing
        return [seat for seat in playing if seat not in self.roster.computer and self.sheet(seat).orders is None]

    @property
    def due(self) -> bool:
        return not self.position.finished and not self.waiting_on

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
            "round": position.status.round,
            "phase": position.status.phase,
            "finished": position.finished,
            "waiting_on": msgspec.json.encode(self.waiting_on).decode(),
            "due": self.due,
        }


class Change(Struct, frozen=True):
    """A game's next revision, and the rows that will store it."""

    table: Table
    sheets: Mapping[str, Sheet]
    packed_step: bytes | None = None

    def entry(self) -> dict[str, Any]:
        position, ruleset = self.table.position, self.table.fixture.codec.ruleset
        return {
            "game_id": self.table.fixture.id,
            "step": position.step,
            "round": position.status.round,
            "phase": position.status.phase,
            "rules_version": ruleset.VERSION,
            "format": ruleset.FORMAT,
            "packed": self.packed_step,
        }


def opening(fixture: Fixture, computer: Collection[str]) -> Change:
    roster = Roster(1, frozenset(computer))
    return _arrival(fixture, 1, roster, FIRST_STEP, fixture.match.start(computer), {})


def with_sheets(table: Table, sheets: Mapping[str, Sheet]) -> Change:
    return Change(structs.replace(table, revision=table.revision + 1, sheets={**table.sheets, **sheets}), sheets)


def resolution(table: Table) -> Change:
    fixture, position = table.fixture, table.position
    commits = {seat: commit for seat in fixture.match.sides if (commit := table.sheet(seat).orders)}
    orders = {seat: fixture.codec.read_orders(commit) for seat, commit in commits.items()}
    step = fixture.match.advance(position.logged.state, orders, table.roster.computer)
    return _arrival(fixture, table.revision + 1, table.roster, position.step + 1, step, commits)


def _arrival(
    fixture: Fixture, revision: int, roster: Roster, number: int, step: Step, commits: dict[str, bytes]
) -> Change:
    logged = Logged(step.state, step.records, commits, sorted(roster.computer))
    packed = pack(logged)
    position = Position(fixture.match, number, logged, len(packed))
    sheets = {}
    for seat, ahead in step.ahead.items():
        written = msgspec.json.encode(ahead)
        sheets[seat] = Sheet(orders=written) if position.status.phase in ahead else Sheet(draft=written)
    return Change(Table(fixture, revision, roster, position, sheets), sheets, packed)
