"""Queries that run all the time. Building them with the ORM would cost more than running them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import DateTimeField, Model

from tabletop.models import Credential, Game, Seat
from tabletop.statements import chunked, placeholders

M = TypeVar("M", bound=Model)

# Times are left to be read on first use, since only the ORM gives SQLite's their zone.
_COLUMNS: dict[type[Model], list[str]] = {
    model: [field.attname for field in model._meta.fields if not isinstance(field, DateTimeField)]
    for model in (Credential, Seat, Game)
}
_CREDENTIALS = f"""
    SELECT {", ".join(f"{model._meta.db_table}.{name}" for model, names in _COLUMNS.items() for name in names)}
    FROM tabletop_credential
    JOIN tabletop_seat ON tabletop_seat.id = seat_id
    JOIN tabletop_game ON tabletop_game.id = game_id
    WHERE digest = %s AND game_id = %s
"""
_OUTDATE = "UPDATE tabletop_game SET revision = revision + 1, roster = roster + 1"


def credentials_with(digest: str, game_id: str) -> Iterator[Credential]:
    """Each has `seat.game` loaded."""
    with connection.cursor() as cursor:
        cursor.execute(_CREDENTIALS, [digest, game_id])
        rows = cursor.fetchall()
    for values in map(iter, rows):
        credential = _take(Credential, values)
        credential.seat = _take(Seat, values)
        credential.seat.game = _take(Game, values)
        yield credential


def note_first_use(credential: Credential) -> bool:
    """Its seat now counts as taken. False if the credential has gone meanwhile."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tabletop_credential SET used = TRUE WHERE id = %s", [credential.pk])
        if is_there := cursor.rowcount > 0:
            cursor.execute("UPDATE tabletop_seat SET joined = TRUE WHERE id = %s", [credential.seat_id])
    return bool(is_there)


def outdate_seats(game_id: str) -> list[str]:
    """Locks a game and then its subgames, and has their seats read afresh. Gives the subgames that still go on."""
    with connection.cursor() as cursor:
        cursor.execute(f"{_OUTDATE} WHERE id = %s", [game_id])
        cursor.execute(f"{_OUTDATE} WHERE host_id = %s RETURNING id, finished", [game_id])
        return [id for id, finished in cursor.fetchall() if not finished]


def revisions_of(game_ids: Sequence[str]) -> dict[str, int]:
    revisions: dict[str, int] = {}
    with connection.cursor() as cursor:
        for some in chunked(game_ids):
            cursor.execute(f"SELECT id, revision FROM tabletop_game WHERE id IN {placeholders(len(some))}", some)
            revisions.update(cursor.fetchall())
    return revisions


def _take(model: type[M], values: Iterator[Any]) -> M:
    names = _COLUMNS[model]
    return model.from_db(connection.alias, names, list(islice(values, len(names))))
