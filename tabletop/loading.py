"""Reads tables from the database, and keeps the latest used, so that only what has changed is read again."""

from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache

from tabletop.models import Commit, Credential, Entry, Game, GameSetup, Seat
from tabletop.rules.codec import codec_for
from tabletop.tables import Fixture, Position, Roster, Sheet, Table

# In compressed bytes. A game in memory, with its views, takes some fifty times as much.
CACHE_SIZE = 4_000_000
SMALLEST_SHARE = CACHE_SIZE // 2000

_cache: LRUCache[str, Table] = LRUCache(CACHE_SIZE, lambda table: min(max(table.size, SMALLEST_SHARE), CACHE_SIZE))
_lock = Lock()


def remember(table: Table) -> None:
    with _lock:
        _cache[table.fixture.id] = table


def remembered(game_id: str) -> Table | None:
    """It was stored once, but may be out of date."""
    with _lock:
        return _cache.get(game_id)


def fetch_table(game_id: str, known: Table | None = None) -> Table:
    return table_of(Game.objects.get(pk=game_id), known)


def table_of(game: Game, known: Table | None = None) -> Table:
    """The table as of that row.

    The other rows are read after it, with no lock, and so may be newer. That is safe: no write
    made from such a table is accepted, and the next reader finds a higher revision.
    """
    known = known or remembered(game.pk)
    if known and known.revision == game.revision:
        return known
    fixture = known.fixture if known else _fixture(game)
    same_roster = known and known.roster.number == game.roster
    same_step = known and known.position.step == game.step
    table = Table(
        fixture,
        game.revision,
        known.roster if known and same_roster else _roster(game),
        known.position if known and same_step else next(positions(fixture, game.step, game.step)),
        sheets_at(game.pk, game.step),
    )
    remember(table)
    return table


def positions(fixture: Fixture, first: int, last: int) -> Iterator[Position]:
    entries = Entry.objects.filter(game_id=fixture.id, step__range=(first, last)).order_by("step")
    for step, format, packed in entries.values_list("step", "format", "packed"):
        yield Position(fixture.match, step, fixture.codec.unpack_step(bytes(packed), format), len(packed))


def sheets_at(game_id: str, step: int) -> dict[str, Sheet]:
    rows = Commit.objects.filter(game_id=game_id, step=step).values_list("seat", "orders", "draft")
    return {seat: Sheet(*(bytes(part) if part else None for part in parts)) for seat, *parts in rows}


def _fixture(game: Game) -> Fixture:
    stored = GameSetup.objects.get(game=game)
    codec = codec_for(stored.ruleset)
    setup = codec.unpack_setup(bytes(stored.packed), stored.format)
    return Fixture(game.pk, game.title, codec, setup, bytes(stored.dice_key), len(stored.packed))


def _roster(game: Game) -> Roster:
    seats = list(Seat.objects.filter(game=game))
    keys = Credential.objects.filter(seat__game=game, kind__in=Credential.KEYS)
    return Roster(
        game.roster,
        computer=frozenset(seat.name for seat in seats if seat.computer),
        joined=frozenset(seat.name for seat in seats if seat.joined),
        credentials=frozenset(keys.values_list("pk", flat=True)),
        rematch=game.rematch_id,
    )
