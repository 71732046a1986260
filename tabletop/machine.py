"""The turn machine of this process: its rooms, and the tasks that repair what a crash or a lost hint leaves."""

import asyncio
import logging
from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial
from itertools import cycle
from typing import Any

from django.conf import settings
from django.utils import timezone

from tabletop import hooks
from tabletop.deadlines import overdue
from tabletop.garbage import collect_by_the_clock
from tabletop.hints import Hints
from tabletop.loading import orders_at
from tabletop.lookups import revisions_of
from tabletop.messages import Heartbeat
from tabletop.models import Game
from tabletop.moves import Move, StepOver
from tabletop.refusals import Unavailable
from tabletop.rooms import CANNOT_STORE, Room
from tabletop.rulings import Petition
from tabletop.steward import Steward
from tabletop.tables import Change
from tabletop.threads import chore, query
from tabletop.visits import note_visit, store_visits
from tabletop.watchers import Watcher, frame
from tabletop.writer import Writer

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 8
HEARTBEAT_TURNS = 64
LONGEST_WAIT_SECONDS = 30


class Machine:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._rooms: dict[str, Room] = {}
        self._chores: dict[Callable[[], None], asyncio.Task[None]] = {}

    # On the event loop

    def start(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._writer = Writer()
            self._hints = Hints(self._heard, self._deliver)
            self._steward = Steward(self.room)
            jobs = (self._hints.listen(), self._sweep(), self._beat(), self._steward.run(), collect_by_the_clock())
            self._tasks = [asyncio.create_task(job) for job in jobs]

    def room(self, game_id: str) -> Room:
        if game_id not in self._rooms:
            self._rooms[game_id] = Room(game_id, self._writer, self._stored, self._rooms.pop)
        return self._rooms[game_id]

    async def play(self, move: Move | Petition, origin: Watcher | None = None) -> None:
        """Returns once the move is on disk, or raises a Refusal. Every order and act comes here."""
        note_visit(move.hand.game, move.hand.holder)
        try:
            await self.room(move.hand.game).submit(move, origin)
        except StepOver as over:
            stood = await query(partial(orders_at, over.table.fixture, over.move.step, move.hand.seat))
            raise over.move.too_late(over.table, stood) from None

    def _stored(self, change: Change) -> None:
        table = change.table
        self._hints.announce(table.fixture.id)
        if change.logs and (table.position.finished if table.fixture.host else table.fixture.hosts):
            self._steward.wake()

    def _heard(self, game_id: str) -> None:
        if game_id in self._rooms:
            self._rooms[game_id].refresh()

    def _deliver(self, game_id: str, seats: list[str], text: str) -> None:
        if game_id in self._rooms:
            self._rooms[game_id].deliver(seats, text)

    def _changed(self, game_id: str) -> None:
        self.room(game_id).refresh(resolve=True)
        self._hints.announce(game_id)

    async def _sweep(self) -> None:
        while True:
            try:
                late, due, revisions = await query(partial(_survey, list(self._rooms), now := timezone.now()))
            except Exception as error:
                logger.error("The sweep cannot read the database: %s", error)
            else:
                for game_id, revision in revisions.items():
                    room = self._rooms.get(game_id)
                    if room and (room.unshown or not room.table or room.table.revision < revision):
                        room.refresh()
                for game_id in due:
                    self.room(game_id).refresh(resolve=True)
                for game_id in late:
                    self.room(game_id).call_time(now)
                self._steward.wake()
                for job in (store_visits, *hooks.ON_SWEEP):
                    if job not in self._chores or self._chores[job].done():
                        self._chores[job] = asyncio.create_task(chore(job))
            await asyncio.sleep(settings.SWEEP_SECONDS)

    async def _beat(self) -> None:
        """The rooms take turns, since thousands of frames at once would hold up play."""
        for turn in cycle(range(HEARTBEAT_TURNS)):
            await asyncio.sleep(HEARTBEAT_SECONDS / HEARTBEAT_TURNS)
            now = timezone.now()
            for room in [room for id, room in self._rooms.items() if hash(id) % HEARTBEAT_TURNS == turn]:
                room.tidy()
                for watcher in [each for each in room.watchers if each.step]:  # The state comes first.
                    await watcher.send(frame(Heartbeat(watcher.step, now)))

    # From any other thread

    def play_and_wait(self, move: Move | Petition) -> None:
        if self._loop is None:
            raise Unavailable("Orders need the ASGI application. Start the server with `traveller serve`.")
        try:
            asyncio.run_coroutine_threadsafe(self.play(move), self._loop).result(LONGEST_WAIT_SECONDS)
        except TimeoutError:
            raise Unavailable(CANNOT_STORE) from None

    def tend_subgames(self) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._steward.wake)

    def changed(self, game_id: str) -> None:
        """Call after changing a game outside the writer. Outside a server it does nothing, and the sweep finds out."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._changed, game_id)

    def tell(self, game_id: str, seats: Collection[str], message: Any) -> None:
        """Sends a message to those seats' open sockets, in every process. Like any hint, it may be lost."""
        if self._loop:
            for send in (self._deliver, self._hints.pass_on):
                self._loop.call_soon_threadsafe(send, game_id, list(seats), frame(message))

    def rooms(self) -> list[Room]:
        return list(self._rooms.values())

    def trouble(self, game_id: str) -> str | None:
        room = self._rooms.get(game_id)
        return room.trouble if room else None


def _survey(game_ids: list[str], now: datetime) -> tuple[list[str], list[str], dict[str, int]]:
    late = overdue(now)
    due = Game.objects.filter(due=True).values_list("pk", flat=True)
    return late, list(due), revisions_of(game_ids)


machine = Machine()
