"""A game at one step, and what each seat sees of it. Nothing here needs Django to be set up."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from django.utils.functional import cached_property  # Python 3.11's has one lock for all games.
from msgspec import Raw, Struct
from msgspec.structs import replace

from tabletop.rules.codec import Codec, Logged, pack
from tabletop.rules.deeds import Deed, perform
from tabletop.rules.dice import key_hash
from tabletop.rules.events import Event
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SPECTATORS, Call, Orders, Problem, Status, Viewer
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
        self, id: str, title: str, codec: Codec, setup: bytes, format: int, key: bytes, host: HostGame | None = None
    ) -> None:
        self.host = host
        self.sealed = bool(host and host.sealed)
        self.id = id
        self.title = title
        self.codec = codec
        self.packed = setup
        self.match = Match(codec.ruleset, codec.unpack_setup(setup, format), key)
        self.hosts = hasattr(codec.ruleset, "calls")
        self.dice_hash = key_hash(key)
        self.slow_jobs: set[str] = set()
        """The kinds of work that took long when this process last did them for this game."""

    @classmethod
    def new(cls, id: str, title: str, codec: Codec, setup: Any, key: bytes, host: HostGame | None = None) -> "Fixture":
        return cls(id, title, codec, pack(setup), codec.ruleset.FORMAT, key, host)


class Bearings(Struct, frozen=True):
    """All that the turn machine itself needs to know of a state."""

    key: bytes
    status: Status
    calls: Sequence[Call]


class Position:
    """The game at one step."""

    def __init__(self, fixture: Fixture, step: int, part: int, packed: bytes, bearings: Bearings) -> None:
        self.fixture = fixture
        self.step = step
        self.part = part
        self.packed = packed
        self.bearings = bearings
        self.match = fixture.match.rekeyed(bearings.key) if bearings.key else fixture.match
        self.status = bearings.status
        self.finished = self.status.outcome is not None
        self.lifted = self.finished and not fixture.sealed
        self.subgames = {
            subgame_id(fixture.id, subgame_key(self.match.key, step, call.id)): call for call in bearings.calls
        }
        """By their ids, those whose results it lacks."""
        self._sights: dict[str, Sight] = {}
        self.told: dict[Viewer, Raw] = {}
        """The events as JSON, under a viewer who stands for all that are told them alike."""

    @staticmethod
    def of(
        fixture: Fixture, step: int, logged: Logged[Any, Event], part: int = 0, packed: bytes | None = None
    ) -> "Position":
        bearings = Bearings(logged.key, fixture.match.status(logged.state), fixture.match.calls(logged.state))
        position = Position(fixture, step, part, pack(logged) if packed is None else packed, bearings)
        position.logged = logged
        return position

    @staticmethod
    def first(fixture: Fixture, computer: Collection[str]) -> "Position":
        step = fixture.match.start(computer)
        return Position.of(fixture, FIRST_STEP, Logged(step.state, step.records, {}, sorted(computer)))

    @staticmethod
    def read(fixture: Fixture, step: int, part: int, format: int, packed: bytes) -> "Position":
        return Position.of(fixture, step, fixture.codec.unpack_step(packed, format), part, packed)

    @cached_property
    def logged(self) -> Logged[Any, Event]:
        return self.fixture.codec.unpack_step(self.packed, self.match.ruleset.FORMAT)

    @property
    def size(self) -> int:
        """Compressed bytes, the setup's included: a rough measure of both its memory and the work that it takes."""
        return len(self.fixture.packed) + len(self.packed)

    def sight(self, seat: str) -> "Sight":
        return self._sights.get(seat) or self._sights.setdefault(seat, self._look(seat))

    def _look(self, seat: str) -> "Sight":
        return Sight(self, seat, lifted=self.lifted)

    def forget_json(self) -> None:
        """It is made again if it is asked for."""
        self.told.clear()
        for sight in list(self._sights.values()):
            vars(sight).pop("as_json", None)

    def pack_away(self) -> None:
        """It is unpacked again if it is asked for."""
        self._sights, self.told = {}, {}
        vars(self).pop("logged", None)

    def played(
        self, commits: dict[str, bytes], computer: Collection[str], deeds: Sequence[Deed]
    ) -> tuple["Position", Mapping[str, Orders]]:
        """The next step with the deeds done at it, and by seat the orders for phases that have not come yet."""
        orders = {seat: self.fixture.codec.read_orders(commit) for seat, commit in commits.items()}
        step = self.match.advance(self.logged.state, orders, computer)
        logged = Logged(step.state, step.records, commits, sorted(computer), key=self.logged.key)
        for deed in deeds:
            logged = with_deed(self.match, self.step + 1, logged, deed)
        return Position.of(self.fixture, self.step + 1, logged), step.ahead


def with_deed(match: Match, step: int, logged: Logged[Any, Event], deed: Deed) -> Logged[Any, Event]:
    state, records = perform(match, logged.state, deed, step, logged.deeds)
    return replace(logged, state=state, records=logged.records + records, deeds=[*logged.deeds, deed])


def covered_by(position: Position, seat: str) -> list[str]:
    return position.match.covered(position.status) if seat in position.status.playing else []


class Sight:
    """All that one seat may know of a position. Whatever is sent to a player about play comes from here."""

    def __init__(self, position: Position, seat: str, *, lifted: bool) -> None:
        self._match = match = position.match
        self._step = position.step
        self._status = position.status
        self._records = position.logged.records
        self._told = position.told
        self._viewer = match.viewer(seat, lifted=lifted)
        self.view = match.view(position.logged.state, self._viewer)
        self.covers = covered_by(position, seat)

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
            "events": self._events_as_json(),
            "default_orders": encoded({phase: ruleset.default_order(self.view, phase) for phase in self.covers}),
        }

    def _events_as_json(self) -> Raw:
        viewer = self._viewer
        if viewer.side and getattr(self._match.ruleset, "ALLIES_HEAR_ALIKE", False):
            viewer = replace(viewer, seat="")
        return self._told.get(viewer) or self._told.setdefault(viewer, encoded(self.events()))

    @cached_property
    def suggested_orders(self) -> Raw:
        return encoded({phase: self._match.ruleset.suggest(self.view, phase) for phase in self.covers})

    def check(self, orders: Orders) -> list[Problem]:
        return self._match.check(self.view, orders)

    def preview(self, orders: Orders, focus: str | None) -> tuple[Raw, list[Problem]]:
        match, view = self._match, self.view
        if focus is not None and hasattr(match.ruleset, "focused"):
            view = match.ruleset.focused(view, focus)
        return encoded(match.ruleset.preview(view, match.by_phase(orders))), match.check(view, orders)

    def summary(self, orders: Orders) -> list[str]:
        given = self._match.by_phase(orders)
        return self._match.ruleset.summary(self.view, given) if given else []
