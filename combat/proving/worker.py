"""A process that plays batches of battles for a server. It ends when its server does, however that comes about."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, process_time
from typing import Any

import msgspec
from msgspec import Struct

from combat import simulator
from combat.proving.tally import Tally, unpack_tally
from combat.rulesets import RULEBOOKS, register_rulesets
from tabletop.garbage import collect_seldom
from tabletop.rules.codec import codec_for, pack

NICENESS = 10


class Task(Struct, frozen=True):
    ruleset: str
    setup: bytes
    """Packed. Empty if it is that of the worker's last task."""
    seed: int
    first: int
    count: int


class Batch(Struct, frozen=True):
    first: int
    tally: bytes
    seconds: float
    """Of processor time."""


class Worker:
    """The server's end. Each answer goes on the queue, and None if the process ends."""

    def __init__(self, answers: "SimpleQueue[tuple[Worker, Batch | None]]") -> None:
        self._setup = b""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, max(NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
        Thread(target=self._listen, args=[answers], name="proving-listener", daemon=True).start()

    def _listen(self, answers: "SimpleQueue[tuple[Worker, Batch | None]]") -> None:
        with suppress(OSError, msgspec.DecodeError), self._process as process:
            for line in process.stdout or ():
                answers.put((self, msgspec.json.decode(line, type=Batch)))
        answers.put((self, None))

    def give(self, task: Task) -> None:
        known, self._setup = task.setup == self._setup, task.setup
        assert self._process.stdin
        with suppress(OSError, ValueError):  # It has ended, and the listener says so.
            self._process.stdin.write(_line(msgspec.structs.replace(task, setup=b"") if known else task))
            self._process.stdin.flush()

    @property
    def failed(self) -> bool:
        """It ended by a fault of its own, and was not killed."""
        return self._process.wait() > 0

    def kill(self) -> None:
        self._process.kill()


def play_briefly(ruleset: str, setup: Any, seed: int, games: int, seconds: float) -> Tally:
    """As many of the games as a worker of their own finishes in that time."""
    answers: SimpleQueue[tuple[Worker, Batch | None]] = SimpleQueue()
    worker, deadline = Worker(answers), monotonic() + seconds
    tally, packed = simulator.blank_tally(ruleset, setup), pack(setup)
    try:
        for game in range(games):
            worker.give(Task(ruleset, packed, seed, game, 1))
            if not (batch := answers.get(timeout=max(0, deadline - monotonic()))[1]):
                break
            tally.extend(unpack_tally(batch.tally))
    except Empty:
        pass
    finally:
        worker.kill()
    return tally


def _line(message: Struct) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def _read_tasks(tasks: "SimpleQueue[Task]") -> None:
    """In a thread, so that the end of the server is noticed in the middle of a long battle."""
    for line in open(sys.stdin.fileno(), "rb"):  # noqa: SIM115 - a wait on sys.stdin itself would abort the exit
        tasks.put(msgspec.json.decode(line, type=Task))
    os._exit(0)


def main() -> None:
    register_rulesets()
    collect_seldom()
    tasks: SimpleQueue[Task] = SimpleQueue()
    Thread(target=_read_tasks, args=[tasks], daemon=True).start()
    while task := tasks.get():
        began = process_time()
        if task.setup:
            setup = codec_for(task.ruleset).unpack_setup(task.setup, RULEBOOKS[task.ruleset].rules.FORMAT)
        tally = simulator.play_batch(task.ruleset, setup, task.seed, range(task.first, task.first + task.count))
        sys.stdout.buffer.write(_line(Batch(task.first, pack(tally), process_time() - began)))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C at the terminal is for the server.
    main()
