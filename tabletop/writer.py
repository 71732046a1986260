"""Stores changes, many games to a transaction."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from tabletop import hooks
from tabletop.batches import Batches
from tabletop.models import Entry
from tabletop.rows import insert_subgames
from tabletop.statements import insert, placeholders, values_of
from tabletop.tables import Change


class Writer(Batches[Change, bool]):
    """Answers True once a change is on disk, and False if someone else has changed the game or is changing it.

    Only one change of a game may be in hand at a time.
    """

    def __init__(self) -> None:
        super().__init__("writer", store)


def store(changes: Sequence[Change]) -> list[bool]:
    """Compare and set, for any number of games in three statements and those of the hooks."""
    with transaction.atomic(), connection.cursor() as cursor:
        updated = _update_games(cursor, changes)
        if accepted := [change for change in changes if change.table.fixture.id in updated]:
            _write_sheets(cursor, accepted)
            insert(Entry, [change.entry() for change in accepted if change.logs])
            for change in accepted:
                insert_subgames(change)
            hooks.arrived(change.table for change in accepted if change.logs and not change.table.position.part)
            hooks.called(accepted)
    return [change.table.fixture.id in updated for change in changes]


def _update_games(cursor: CursorWrapper, changes: Sequence[Change]) -> set[str]:
    """Gives the ids of those that were still at the revision before."""
    adapt = cursor.db.ops.adapt_datetimefield_value
    standings = [{"id": change.table.fixture.id, **change.table.standing()} for change in changes]
    rows = [tuple((each | {"deadline": adapt(each["deadline"])}).values()) for each in standings]
    statement = _update(cursor.db.vendor, tuple(standings[0]), len(rows))
    cursor.execute(statement, [*chain.from_iterable(rows), adapt(timezone.now())])
    return {id for (id,) in cursor.fetchall()}


@cache
def _update(vendor: str, columns: tuple[str, ...], games: int) -> str:
    new, free = {name: f"new.column{number}" for number, name in enumerate(columns, 1)}, ""
    if vendor == "postgresql":
        new["deadline"] += "::timestamptz"  # It takes a column of nulls for text.
        # A game that is locked is passed over, so that batches neither deadlock nor wait on one game.
        # SQLite's transaction already holds the only lock there is.
        wanted = "SELECT id FROM tabletop_game WHERE id IN (SELECT column1 FROM new)"
        free = f"AND id IN ({wanted} FOR NO KEY UPDATE SKIP LOCKED)"
    return f"""
        WITH new AS (VALUES {", ".join([placeholders(len(columns))] * games)})
        UPDATE tabletop_game SET {", ".join(f"{name} = {value}" for name, value in new.items() if name != "id")},
            updated = CASE step WHEN {new["step"]} THEN updated ELSE %s END
        FROM new WHERE id = {new["id"]} AND revision = {new["revision"]} - 1 {free}
        RETURNING id
    """


def _write_sheets(cursor: CursorWrapper, changes: list[Change]) -> None:
    rows = [
        (change.table.fixture.id, change.table.position.step, seat, sheet.orders, sheet.draft)
        for change in changes
        for seat, sheet in change.sheets.items()
    ]
    if rows:
        values, parameters = values_of(rows)
        cursor.execute(
            f"INSERT INTO tabletop_commit (game_id, step, seat, orders, draft) {values} "
            "ON CONFLICT (game_id, step, seat) DO UPDATE SET orders = excluded.orders, draft = excluded.draft",
            parameters,
        )
