"""Stores changes, many games to a transaction."""

from collections.abc import Sequence

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from tabletop import hooks
from tabletop.batches import Batches, placeholders, values_of
from tabletop.rows import insert_subgames
from tabletop.tables import Change


class Writer(Batches[Change, bool]):
    """Answers True once a change is on disk, and False if someone else has changed the game or is changing it.

    Only one change of a game may be in hand at a time.
    """

    def __init__(self) -> None:
        super().__init__("writer", store)


def store(changes: Sequence[Change]) -> list[bool]:
    """Compare and set, for any number of games in four statements and those of the hooks."""
    with transaction.atomic(), connection.cursor() as cursor:
        revisions = _lock(cursor, [change.table.fixture.id for change in changes])
        current = [revisions.get(change.table.fixture.id) == change.table.revision - 1 for change in changes]
        if accepted := [change for change, is_current in zip(changes, current, strict=True) if is_current]:
            _update_games(cursor, accepted)
            _write_sheets(cursor, accepted)
            _append_entries(cursor, accepted)
            for change in accepted:
                insert_subgames(change)
            hooks.arrived(change.table for change in accepted if change.packed_step and not change.table.position.part)
            hooks.called(accepted)
    return current


def _lock(cursor: CursorWrapper, game_ids: list[str]) -> dict[str, int]:
    # SQLite's transaction already holds the only lock there is. Elsewhere a game that is locked is
    # passed over, so that batches neither deadlock nor wait on one game.
    lock = "FOR NO KEY UPDATE SKIP LOCKED" if connection.features.has_select_for_update else ""
    cursor.execute(f"SELECT id, revision FROM tabletop_game WHERE id IN {placeholders(len(game_ids))} {lock}", game_ids)
    return dict(cursor.fetchall())


def _update_games(cursor: CursorWrapper, changes: list[Change]) -> None:
    standings = [{"id": change.table.fixture.id, **change.table.standing()} for change in changes]
    new = {name: f"new.column{number}" for number, name in enumerate(standings[0], 1)}
    for standing in standings:
        standing["deadline"] = connection.ops.adapt_datetimefield_value(standing["deadline"])
    if connection.vendor == "postgresql":  # It takes a column of nulls for text.
        new["deadline"] += "::timestamptz"
    assignments = ", ".join(f"{name} = {value}" for name, value in new.items() if name != "id")
    values, parameters = values_of([tuple(standing.values()) for standing in standings])
    cursor.execute(
        f"UPDATE tabletop_game SET {assignments}, updated = CASE step WHEN {new['step']} THEN updated ELSE %s END "
        f"FROM ({values}) AS new WHERE id = {new['id']}",
        [connection.ops.adapt_datetimefield_value(timezone.now()), *parameters],
    )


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


def _append_entries(cursor: CursorWrapper, changes: list[Change]) -> None:
    if entries := [change.entry() for change in changes if change.packed_step]:
        values, parameters = values_of([tuple(entry.values()) for entry in entries])
        cursor.execute(f"INSERT INTO tabletop_entry ({', '.join(entries[0])}) {values}", parameters)
