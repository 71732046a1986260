"""Database work for many games at once: whatever arrives while one batch is in flight forms the next."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, Generic, TypeVar

from django.db import connection, transaction
from django.db.models import Model

LARGEST_BATCH = 200

Item = TypeVar("Item")
Result = TypeVar("Result")

Job = Callable[[Sequence[Item]], Sequence[Result]]


class Batches(Generic[Item, Result]):
    """Has a thread of its own, which keeps its connection."""

    def __init__(self, name: str, job: Job[Item, Result]) -> None:
        self._job = job
        self._thread = ThreadPoolExecutor(1, name)
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        self._task = self._task or asyncio.create_task(self._drain())
        return done

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            results = await loop.run_in_executor(self._thread, self._fates, [item for item, _ in batch])
            for (_, done), result in zip(batch, results, strict=True):
                if done.cancelled():
                    continue
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)
        self._task = None

    def _fates(self, items: Sequence[Item]) -> Sequence[Result | Exception]:
        """An item that fails does not take the others with it."""
        try:
            return self._job(items)
        except Exception:
            try:
                connection.close()
                with transaction.atomic():
                    pass
            except Exception as error:
                return [error] * len(items)
        return [self._alone(item) for item in items]

    def _alone(self, item: Item) -> Result | Exception:
        try:
            return self._job([item])[0]
        except Exception as error:
            return error


def chunked(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[first : first + LARGEST_BATCH] for first in range(0, len(items), LARGEST_BATCH)]


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """As `bulk_create`, without the cost of making models. Every row names the same columns, and none has a default."""
    if rows:
        values, parameters = values_of([tuple(row.values()) for row in rows])
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {model._meta.db_table} ({', '.join(rows[0])}) {values}", parameters)


def values_of(rows: Sequence[tuple[Any, ...]]) -> tuple[str, list[Any]]:
    """A VALUES clause and its parameters. Both databases call its columns column1, column2 and so on."""
    return "VALUES " + ", ".join([placeholders(len(rows[0]))] * len(rows)), list(chain.from_iterable(rows))


def placeholders(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
