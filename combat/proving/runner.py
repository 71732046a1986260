"""Gives this server process's workers the trials that are waiting.

The database is the queue. A process takes a trial by a lease, and stores its tally only while the lease is still its
own. So no battle is counted twice, and if the process dies another carries on from the last tally stored.
"""

import logging
import secrets
from datetime import timedelta
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.db.models import QuerySet
from django.utils import timezone

from combat.models import Trial
from combat.proving.tally import unpack_tally
from combat.proving.worker import Batch, Task, Worker
from tabletop.rules.codec import pack

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
BATCH_SECONDS = 0.15
STORE_SECONDS = 0.5
TURN_SECONDS = 2
"""After so long, a trial makes way for any other that is waiting."""
IDLE_SECONDS = 60
MOST_SECONDS = 600
"""Of processor time, for one trial."""
LOST_WORKER_SECONDS = 60
"""Charged when a worker is killed, so that a trial that runs the machine out of memory is not tried for ever."""

OUT_OF_TIME = f"It used its {MOST_SECONDS // 60} minutes of the server's time. `traveller simulate` has no such limit."
RULES_CHANGED = "The server's rules have been updated since it began. Run a new trial."
CRASHED = "A battle could not be played. The server's log has the reason."


def _waiting() -> QuerySet[Trial]:
    """The one that has waited longest comes first."""
    return Trial.objects.filter(state=Trial.State.RUNNING, free_at__lte=timezone.now()).order_by("free_at")


def _claim() -> Trial | None:
    for id in _waiting().values_list("id", flat=True)[:5]:
        lease = secrets.token_hex(8)
        if _waiting().filter(id=id).update(lease=lease, free_at=timezone.now() + LEASE):
            return Trial.objects.filter(id=id, lease=lease).first()
    return None


class Pool:
    def __init__(self) -> None:
        self.answers: SimpleQueue[tuple[Worker, Batch | None]] = SimpleQueue()
        self.workers = [Worker(self.answers) for _ in range(settings.PROVING_WORKERS)]

    def close(self) -> None:
        for worker in self.workers:
            worker.kill()


class Turn:
    """One spell of work on a leased trial."""

    def __init__(self, trial: Trial, pool: Pool) -> None:
        self._trial, self._pool = trial, pool
        self._tally, self._seconds = unpack_tally(bytes(trial.tally)), trial.seconds
        self._next = self._tally.games
        self._early: dict[int, Batch] = {}
        """Those that came back before an earlier one."""
        self.busy: set[Worker] = set()

    def play(self) -> None:
        began = stored = monotonic()
        making_way = False
        while self._tally.games < self._trial.games:
            if not making_way:
                self._hand_out()
            if not self.busy:
                self._store(free_at=timezone.now())
                return
            lost = self._take_in()
            if lost and lost.failed:
                self._store(state=Trial.State.STOPPED, note=CRASHED)
                return
            if self._seconds > MOST_SECONDS and self._tally.games < self._trial.games:
                self._store(state=Trial.State.STOPPED, note=OUT_OF_TIME)
                return
            if lost:
                self._store(free_at=timezone.now())
                return
            if monotonic() - stored > STORE_SECONDS and self._tally.games < self._trial.games:
                making_way = making_way or (monotonic() - began > TURN_SECONDS and _waiting().exists())
                if not self._store(free_at=timezone.now() + LEASE):
                    return
                stored = monotonic()
        self._store(state=Trial.State.FINISHED)

    def _hand_out(self) -> None:
        trial, played = self._trial, self._tally.games
        size = max(1, int(BATCH_SECONDS * played / self._seconds)) if self._seconds else 1
        for worker in self._pool.workers:
            if worker not in self.busy and (count := min(size, trial.games - self._next)):
                worker.give(Task(trial.ruleset, bytes(trial.setup), trial.seed, self._next, count))
                self.busy.add(worker)
                self._next += count

    def _take_in(self) -> Worker | None:
        """Gives any worker that has been lost."""
        try:
            worker, batch = self._pool.answers.get(timeout=STORE_SECONDS)
        except Empty:
            return None
        if batch is None:
            self.busy.add(worker)
            self._seconds += LOST_WORKER_SECONDS
            return worker
        self.busy.remove(worker)
        self._early[batch.first] = batch
        while batch := self._early.pop(self._tally.games, None):
            self._tally.extend(unpack_tally(batch.tally))
            self._seconds += batch.seconds
        return None

    def _store(self, **columns: Any) -> bool:
        """False if the trial has been cancelled, deleted or taken over."""
        mine = Trial.objects.filter(id=self._trial.id, lease=self._trial.lease, state=Trial.State.RUNNING)
        try:
            return bool(
                mine.update(played=self._tally.games, tally=pack(self._tally), seconds=self._seconds, **columns)
            )
        finally:
            close_old_connections()


class Runner:
    def __init__(self) -> None:
        self._woken, self._starting = Event(), Lock()
        self._pool: Pool | None = None

    def wake(self) -> None:
        """Called when a trial is made, and by every sweep, which finds those of a process that has died."""
        if settings.PROVING_WORKERS and self._starting.acquire(blocking=False):
            Thread(target=self._run, name="proving", daemon=True).start()
        self._woken.set()

    def _run(self) -> None:
        worked = monotonic()
        while self._woken.wait():
            self._woken.clear()
            try:
                while trial := _claim():
                    self._take_turn(trial)
                    worked = monotonic()
            except Exception as error:
                logger.error("The proving ground will try again after: %r", error)
                self._dismiss()
            finally:
                close_old_connections()
            if monotonic() - worked > IDLE_SECONDS:
                self._dismiss()

    def _take_turn(self, trial: Trial) -> None:
        if not trial.rules_hold:
            Trial.objects.filter(id=trial.id).update(state=Trial.State.STOPPED, note=RULES_CHANGED)
            return
        if self._pool and not self._pool.answers.empty():  # An idle worker has died.
            self._dismiss()
        self._pool = self._pool or Pool()
        turn = Turn(trial, self._pool)
        turn.play()
        if turn.busy:
            self._dismiss()

    def _dismiss(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None


runner = Runner()
