"""Plays a huge game's steps in other processes.

A thread is not enough for rules that run for seconds. The event loop and the writer would wait for the interpreter's
lock after every system call, and so every small game would crawl. Nothing here imports Django.
"""

import os
import signal
from collections.abc import Collection, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from importlib import import_module
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

import msgspec

from tabletop.garbage import collect_seldom
from tabletop.rules.codec import Codec, Logged, pack
from tabletop.rules.match import Match, Step
from tabletop.rules.ruleset import Orders

HUGE_GAME_BYTES = 60_000
MOST_PROCESSES = 4
NICENESS = 5


def advance(match: Match, state: Any, orders: Mapping[str, Orders], computer: Collection[str]) -> Step:
    """As `Match.advance`. The calling thread waits."""
    ruleset: Any = match.ruleset
    given = _packed(Step(state, [], dict(orders)))
    try:
        job = _pool().submit(_play, ruleset.__name__, pack(match.setup), match.key, given, list(computer))
        return _unpacked(_codec(ruleset.__name__), job.result())
    except BrokenExecutor:  # A process was killed. The room will try again, with new ones.
        _pool.cache_clear()
        raise


def _play(module: str, setup: bytes, key: bytes, given: bytes, computer: list[str]) -> bytes:
    codec = _codec(module)
    match, before = Match(codec.ruleset, codec.unpack_setup(setup, codec.ruleset.FORMAT), key), _unpacked(codec, given)
    return _packed(match.advance(before.state, before.ahead, computer))


def _packed(step: Step) -> bytes:
    orders = {seat: msgspec.json.encode(given) for seat, given in step.ahead.items()}
    return pack(Logged(step.state, step.records, orders, []))


def _unpacked(codec: Codec, packed: bytes) -> Step:
    logged = codec.unpack_step(packed, codec.ruleset.FORMAT)
    return Step(logged.state, logged.records, {seat: codec.read_orders(given) for seat, given in logged.orders.items()})


@cache
def _codec(module: str) -> Codec:
    ruleset: Any = import_module(module)
    return Codec(ruleset)


@cache
def _pool() -> ProcessPoolExecutor:
    """Its processes start only as they are needed."""
    return ProcessPoolExecutor(MOST_PROCESSES, get_context("spawn"), _settle_in)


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
