"""Keeps slow work off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, thread_time
from typing import TypeVar

from django.db import close_old_connections

from tabletop.tables import Table

T = TypeVar("T")

logger = logging.getLogger(__name__)

BIG_GAME_BYTES = 12_000
SLOW_JOB_SECONDS = 0.025

# Not asgiref's thread for synchronous code: there is one of those, and a slow call in it stalls every socket.
_readers = ThreadPoolExecutor(4, "reader")
_thinkers = ThreadPoolExecutor(8, "rules")  # Some may only be waiting for the annex.
_workers = ThreadPoolExecutor(4, "chores")


async def query(job: Callable[[], T], pool: ThreadPoolExecutor = _readers) -> T:
    def run() -> T:
        try:
            return job()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(pool, run)


async def chore(job: Callable[[], None]) -> None:
    """Work that no game waits for."""
    try:
        await query(job, _workers)
    except Exception as error:
        logger.error("The sweep's job %s failed: %r", job.__name__, error)


def is_big(table: Table) -> bool:
    return table.position.size > BIG_GAME_BYTES


def is_quick(table: Table, name: str) -> bool:
    """However small a host is, its step may have to wait while the annex opens a huge subgame."""
    return not (name in table.fixture.slow_jobs or is_big(table) or (table.fixture.hosts and name == "resolve"))


async def think(table: Table, name: str, job: Callable[[], T]) -> T:
    """Runs rules. A small game's run on the loop, where they cost least, unless they were slow last time."""
    slow_jobs = table.fixture.slow_jobs

    def run(clock: Callable[[], float]) -> T:
        began = clock()
        try:
            return job()
        finally:
            if clock() - began > SLOW_JOB_SECONDS:
                slow_jobs.add(name)
            else:
                slow_jobs.discard(name)

    if is_quick(table, name):
        return run(perf_counter)  # The better clock costs a system call. A job that was only unlucky soon comes back.
    return await asyncio.get_running_loop().run_in_executor(_thinkers, run, thread_time)
