"""Reads tables from the database, and keeps the latest used, so that only what has changed is read again."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db import connection
from django.db.models import Exists, OuterRef

from tabletop.batches import Batches
from tabletop.conduct import read_conduct
from tabletop.huge import stored_position
from tabletop.models import Credential, Entry, Game, GameSetup
from tabletop.positions import Fixture, HostGame, Position
from tabletop.rules.codec import codec_for
from tabletop.rules.ruleset import REFEREE
from tabletop.statements import placeholders, values_of
from tabletop.tables import Roster, Sheet, Table

# In compressed bytes. A game in memory, with its views, takes some fifty times as much.
CACHE_SIZE = 3_000_000
SMALLEST_SHARE = CACHE_SIZE // 2000

_cache: LRUCache[str, Table] = LRUCache(
    CACHE_SIZE, lambda table: min(max(table.position.size, SMALLEST_SHARE), CACHE_SIZE)
)
_lock = Lock()

# Run for every commit that another process stores. Building it with the ORM would cost more than running it.
# The entry is left out if nothing but sheets and conduct can have changed.
_LATEST = """
    SELECT game.id, entry.format, entry.packed,
        game.revision, game.roster, game.rematch_id, game.step, game.part, game.conduct, game.deadline,
        game.sealed, sheet.seat, sheet.orders, sheet.draft
    FROM ({}) AS known JOIN tabletop_game game ON game.id = known.column1
    LEFT JOIN tabletop_commit sheet ON sheet.game_id = game.id AND sheet.step = game.step
    LEFT JOIN tabletop_entry entry ON entry.game_id = game.id AND entry.step = game.step AND entry.part = game.part
        AND (game.step != known.column2 OR game.part != known.column3 OR game.roster != known.column4)
"""
# Run whenever someone joins. A row is a seat, or else a key.
_ROSTER = f"""
    SELECT name, computer, joined, NULL FROM tabletop_seat WHERE game_id = %s
    UNION ALL SELECT NULL, NULL, NULL, held.id FROM tabletop_credential held
    JOIN tabletop_seat seat ON seat.id = seat_id WHERE game_id = %s AND kind IN {placeholders(len(Credential.KEYS))}
"""


def remember(table: Table) -> None:
    with _lock:
        _cache[table.fixture.id] = table


def remembered(game_id: str) -> Table | None:
    """It was stored once, but may be out of date."""
    with _lock:
        return _cache.get(game_id)


def table_of(game: Game) -> Table:
    """The table as of that row, or later."""
    known = remembered(game.pk)
    return known if known and known.revision == game.revision else fetch_table(game.pk, known)


def fetch_table(game_id: str, known: Table | None = None) -> Table:
    return fetch_tables([(game_id, known)])[0]


def fetch_tables(wanted: Sequence[tuple[str, Table | None]]) -> list[Table]:
    """The latest table of each game. One query for them all, and more for one that is unknown or has changed seats.

    Seats are read afterwards, with no lock, and so may be newer than the revision. That is safe: no
    write made from such a table is accepted, and the next reader finds a higher revision.
    """
    values, parameters = values_of(
        [
            (id, known.position.step, known.position.part, known.roster.number) if known else (id, 0, 0, 0)
            for id, known in wanted
        ]
    )
    rows: dict[str, list[list[Any]]] = {id: [] for id, _ in wanted}
    entry_of = {}
    with connection.cursor() as cursor:
        cursor.execute(_LATEST.format(values), parameters)
        for id, format, packed, *row in cursor.fetchall():
            entry_of[id] = format, packed
            rows[id].append(row)
    return [_updated(id, known, rows[id], entry_of.get(id)) for id, known in wanted]


reader = Batches("reader", fetch_tables)


def _updated(game_id: str, known: Table | None, rows: list[list[Any]], entry: Any) -> Table:
    if not rows:
        raise Game.DoesNotExist(game_id)
    revision, roster, rematch, step, part, conduct, deadline, sealed = rows[0][:8]
    known = known or remembered(game_id)
    if known and known.revision == revision:
        return known
    if known and known.fixture.sealed != sealed:
        known = None
    fixture = known.fixture if known else _fixture(game_id)
    table = Table(
        fixture,
        revision,
        known.roster if known and known.roster.number == roster else _roster(fixture, roster, rematch),
        known.position
        if known and (known.position.step, known.position.part) == (step, part)
        else stored_position(fixture, step, part, entry[0], bytes(entry[1])),
        {seat: Sheet(orders, draft) for *_, seat, orders, draft in rows if seat is not None},
        read_conduct(conduct),
        deadline and deadline.replace(tzinfo=deadline.tzinfo or UTC),
    )
    remember(table)
    return table


def entries(game_id: str, first: int, last: int) -> Iterable[tuple[int, int, int, bytes]]:
    """The step, part, format and bytes of each step's last part."""
    later = Entry.objects.filter(game_id=game_id, step=OuterRef("step"), part__gt=OuterRef("part"))
    found = Entry.objects.filter(~Exists(later), game_id=game_id, step__range=(first, last)).order_by("step")
    rows = found.values_list("step", "part", "format", "packed")
    return [(step, part, format, bytes(packed)) for step, part, format, packed in rows]


def positions(fixture: Fixture, first: int, last: int) -> Iterator[Position]:
    for step, part, format, packed in entries(fixture.id, first, last):
        yield Position.read(fixture, step, part, format, packed)


def orders_at(fixture: Fixture, step: int, seat: str) -> bytes | None:
    """The orders that a seat played at a step that is over."""
    for *_, format, packed in entries(fixture.id, step + 1, step + 1):
        return fixture.codec.unpack_events(packed, format).orders.get(seat)
    return None


def _fixture(game_id: str) -> Fixture:
    stored = GameSetup.objects.select_related("game__host").get(pk=game_id)
    game, within = stored.game, stored.game.host
    host = HostGame(within.pk, within.get_absolute_url(), within.title, game.sealed) if within else None
    return Fixture(
        game_id,
        game.title,
        codec_for(stored.ruleset),
        bytes(stored.packed),
        stored.format,
        bytes(stored.dice_key),
        host,
    )


def _roster(fixture: Fixture, number: int, rematch: str | None) -> Roster:
    """A subgame has no credentials of its own. Its host's open it."""
    with connection.cursor() as cursor:
        cursor.execute(_ROSTER, [fixture.id, (fixture.host or fixture).id, *Credential.KEYS])
        rows = cursor.fetchall()
    return Roster(
        number,
        computer=frozenset(name for name, computer, _, _ in rows if computer),
        joined=frozenset(name for name, _, joined, _ in rows if joined),
        credentials=frozenset(key for *_, key in rows if key is not None),
        rematch=rematch,
        refereed=any(name == REFEREE for name, *_ in rows),
    )
