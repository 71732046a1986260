"""A huge game's position, which the server keeps packed. It has the annex play it, show it and check orders for it.

What is rarely wanted, such as an act or the history, still unpacks it here.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import msgspec
from cachetools import LRUCache
from django.utils.functional import cached_property
from msgspec import Raw

from tabletop import annex
from tabletop.positions import FIRST_STEP, Bearings, Fixture, Position, Sight, covered_by, encoded
from tabletop.rules.codec import Logged
from tabletop.rules.deeds import Deed
from tabletop.rules.events import Event
from tabletop.rules.ruleset import Orders, Problem

T = TypeVar("T")

HUGE_GAME_BYTES = 60_000
HUGE_SETUP_BYTES = 150_000
"""Uncompressed, since a fleet of sister ships packs down to nothing and is no less work for that."""


class _Parcel(NamedTuple):
    step: int
    part: int
    format: int
    packed: bytes


def housed(position: Position) -> Position:
    """As the server should hold it."""
    return HugePosition(position) if position.size > HUGE_GAME_BYTES else position


def first_position(fixture: Fixture, computer: Collection[str]) -> Position:
    if len(msgspec.msgpack.encode(fixture.match.setup)) <= HUGE_SETUP_BYTES:
        return housed(Position.first(fixture, computer))
    return housed(Position(fixture, FIRST_STEP, 0, *annex.ask(fixture, partial(_start, list(computer)))))


def stored_position(fixture: Fixture, step: int, part: int, format: int, packed: bytes) -> Position:
    if len(fixture.packed) + len(packed) <= HUGE_GAME_BYTES:
        return Position.read(fixture, step, part, format, packed)
    bearings = annex.ask(fixture, partial(_unpack, _Parcel(step, part, format, packed), attrgetter("bearings")))
    return HugePosition(Position(fixture, step, part, packed, bearings))


class HugePosition(Position):
    def __init__(self, local: Position) -> None:
        super().__init__(local.fixture, local.step, local.part, local.packed, local.bearings)
        self._local = local

    @cached_property
    def logged(self) -> Logged[Any, Event]:
        return self._local.logged

    def _look(self, seat: str) -> Sight:
        return _HugeSight(self._local, seat)

    def played(
        self, commits: dict[str, bytes], computer: Collection[str], deeds: Sequence[Deed]
    ) -> tuple[Position, Mapping[str, Orders]]:
        packed, bearings, ahead = _ask(self, partial(_play, commits, computer, deeds))
        return Position(self.fixture, self.step + 1, 0, packed, bearings), ahead


class _HugeSight(Sight):
    def __init__(self, position: Position, seat: str) -> None:
        self._position = position
        self._seat = seat
        self.covers = covered_by(position, seat)

    @cached_property
    def view(self) -> Any:
        return self._position.sight(self._seat).view

    def events(self) -> list[dict[str, Any]]:
        return self._position.sight(self._seat).events()

    @cached_property
    def as_json(self) -> dict[str, Raw]:
        return _ask(self._position, partial(_show, self._seat))

    @cached_property
    def suggested_orders(self) -> Raw:
        return _ask(self._position, partial(_suggest, self._seat))

    def check(self, orders: Orders) -> list[Problem]:
        return self._judged(Sight.check, orders)

    def preview(self, orders: Orders, focus: str | None) -> tuple[Raw, list[Problem]]:
        return self._judged(partial(Sight.preview, focus=focus), orders)

    def summary(self, orders: Orders) -> list[str]:
        return self._judged(Sight.summary, orders)

    def _judged(self, job: Callable[[Sight, Orders], T], orders: Orders) -> T:
        return _ask(self._position, partial(_judge, self._seat, job, msgspec.json.encode(orders)))


def _ask(position: Position, job: Callable[[Position], T]) -> T:
    parcel = _Parcel(position.step, position.part, position.match.ruleset.FORMAT, position.packed)
    return annex.ask(position.fixture, partial(_unpack, parcel, job))


# In the annex

_latest: LRUCache[Fixture, Position] = LRUCache(annex.GAMES_KEPT)


def _unpack(parcel: _Parcel, job: Callable[[Position], T], fixture: Fixture) -> T:
    known = _latest.get(fixture)
    if not known or (known.step, known.part, known.packed) != (parcel.step, parcel.part, parcel.packed):
        known = _latest[fixture] = Position.read(fixture, *parcel)
    return job(known)


def _start(computer: Collection[str], fixture: Fixture) -> tuple[bytes, Bearings]:
    first = _latest[fixture] = Position.first(fixture, computer)
    return first.packed, first.bearings


def _play(
    commits: dict[str, bytes], computer: Collection[str], deeds: Sequence[Deed], position: Position
) -> tuple[bytes, Bearings, dict[str, Orders]]:
    after, ahead = position.played(commits, computer, deeds)
    _latest[after.fixture] = after
    written = {seat: {phase: encoded(order) for phase, order in orders.items()} for seat, orders in ahead.items()}
    return after.packed, after.bearings, written


def _show(seat: str, position: Position) -> dict[str, Raw]:
    return position.sight(seat).as_json


def _suggest(seat: str, position: Position) -> Raw:
    return position.sight(seat).suggested_orders


def _judge(seat: str, job: Callable[[Sight, Orders], T], orders: bytes, position: Position) -> T:
    return job(position.sight(seat), position.fixture.codec.read_orders(orders))
