"""Database work for many games at once: whatever arrives while one batch is in flight forms the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django.db import connection, transaction

from tabletop.statements import MOST_ROWS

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
            batch, self._waiting = self._waiting[:MOST_ROWS], self._waiting[MOST_ROWS:]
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
