"""The processes in which huge games' rules run. Each game keeps to one, which so has its latest position unpacked.

A thread is not enough for rules that run for seconds. The event loop and the writer would wait for the interpreter's
lock after every system call, and so every small game would crawl.
"""

import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, lru_cache
from importlib import import_module
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from tabletop.garbage import collect_seldom
from tabletop.positions import Fixture, HostGame
from tabletop.rules.codec import Codec

T = TypeVar("T")

PROCESSES = 4
NICENESS = 5
GAMES_KEPT = 3


class Label(NamedTuple):
    """A fixture, as it travels."""

    module: str
    id: str
    setup: bytes
    key: bytes
    host: HostGame | None


# In the server

_pools: dict[int, ProcessPoolExecutor] = {}
_lock = Lock()


def ask(fixture: Fixture, job: Callable[[Fixture], T]) -> T:
    """What the job makes of the game. The job and its result must pickle. The calling thread waits."""
    ruleset: Any = fixture.codec.ruleset
    label = Label(ruleset.__name__, fixture.id, fixture.packed, fixture.match.key, fixture.host)
    number = crc32(fixture.id.encode()) % PROCESSES
    try:
        return _pool(number).submit(_answer, label, job).result()
    except BrokenExecutor:  # The process was killed. No job has side effects, so a new one can do it again.
        _pools.pop(number, None)
        return _pool(number).submit(_answer, label, job).result()


def _pool(number: int) -> ProcessPoolExecutor:
    with _lock:
        if number not in _pools:
            _pools[number] = ProcessPoolExecutor(1, get_context("spawn"), _settle_in)
        return _pools[number]


# In the annex


def _answer(label: Label, job: Callable[[Fixture], T]) -> T:
    return job(_fixture(label))


@lru_cache(GAMES_KEPT)
def _fixture(label: Label) -> Fixture:
    codec = _codec(label.module)
    return Fixture(label.id, "", codec, label.setup, codec.ruleset.FORMAT, label.key, label.host)


@cache
def _codec(module: str) -> Codec:
    ruleset: Any = import_module(module)
    return Codec(ruleset)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C at the terminal is for the server.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    collect_seldom()
    Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
