"""Stores changes in batches: whatever arrives while one transaction is in flight forms the next."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from tabletop import hooks
from tabletop.rows import insert_subgames
from tabletop.tables import Change

LARGEST_BATCH = 200


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    def write(self, change: Change) -> asyncio.Future[bool]:
        """True once the change is on disk. False if someone else has changed the game, or is changing it.

        Only one change of a game may be in hand at a time.
        """
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        self._task = self._task or asyncio.create_task(self._drain())
        return stored

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            results = await loop.run_in_executor(self._thread, store_each, [change for change, _ in batch])
            for (_, stored), result in zip(batch, results, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(result, Exception):
                    stored.set_exception(result)
                else:
                    stored.set_result(result)
        self._task = None


def store_each(changes: Sequence[Change]) -> Sequence[bool | Exception]:
    """The fate of each change. One that the database rejects does not take the others with it."""
    try:
        return store(changes)
    except Exception:
        try:
            connection.close()
            with transaction.atomic():
                pass
        except Exception as error:
            return [error] * len(changes)
    return [_store_alone(change) for change in changes]


def _store_alone(change: Change) -> bool | Exception:
    try:
        return store([change])[0]
    except Exception as error:
        return error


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
    cursor.execute(f"SELECT id, revision FROM tabletop_game WHERE id IN {_row(len(game_ids))} {lock}", game_ids)
    return dict(cursor.fetchall())


def _update_games(cursor: CursorWrapper, changes: list[Change]) -> None:
    standings = [{"id": change.table.fixture.id, **change.table.standing()} for change in changes]
    new = {name: f"new.column{number}" for number, name in enumerate(standings[0], 1)}
    for standing in standings:
        standing["deadline"] = connection.ops.adapt_datetimefield_value(standing["deadline"])
    if connection.vendor == "postgresql":  # It takes a column of nulls for text.
        new["deadline"] += "::timestamptz"
    assignments = ", ".join(f"{name} = {value}" for name, value in new.items() if name != "id")
    values, parameters = _values([tuple(standing.values()) for standing in standings])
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
        values, parameters = _values(rows)
        cursor.execute(
            f"INSERT INTO tabletop_commit (game_id, step, seat, orders, draft) {values} "
            "ON CONFLICT (game_id, step, seat) DO UPDATE SET orders = excluded.orders, draft = excluded.draft",
            parameters,
        )


def _append_entries(cursor: CursorWrapper, changes: list[Change]) -> None:
    if entries := [change.entry() for change in changes if change.packed_step]:
        values, parameters = _values([tuple(entry.values()) for entry in entries])
        cursor.execute(f"INSERT INTO tabletop_entry ({', '.join(entries[0])}) {values}", parameters)


def _values(rows: Sequence[tuple[Any, ...]]) -> tuple[str, list[Any]]:
    return "VALUES " + ", ".join([_row(len(rows[0]))] * len(rows)), list(chain.from_iterable(rows))


def _row(width: int) -> str:
    return f"({', '.join(['%s'] * width)})"
