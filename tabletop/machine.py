"""The turn machine of this process: its rooms, and the tasks that repair what a crash or a lost hint leaves."""

import asyncio
import logging
from functools import partial

from django.conf import settings

from tabletop.hints import Hints
from tabletop.loading import orders_at
from tabletop.messages import Heartbeat
from tabletop.models import Game
from tabletop.moves import Move, StepOver
from tabletop.refusals import Unavailable
from tabletop.rooms import CANNOT_STORE, Room
from tabletop.threads import query
from tabletop.watchers import Watcher, frame
from tabletop.writer import Writer

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 8
LONGEST_WAIT_SECONDS = 30


class Machine:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._rooms: dict[str, Room] = {}

    # On the event loop

    def start(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._writer = Writer()
            self._hints = Hints(self._heard)
            self._tasks = [asyncio.create_task(job) for job in (self._hints.listen(), self._sweep(), self._beat())]

    def room(self, game_id: str) -> Room:
        if game_id not in self._rooms:
            self._rooms[game_id] = Room(game_id, self._writer, self._hints.announce, self._rooms.pop)
        return self._rooms[game_id]

    async def play(self, move: Move, origin: Watcher | None = None) -> None:
        """Returns once the move is on disk, or raises a Refusal. Every commit, draft and withdrawal comes here."""
        try:
            await self.room(move.hand.game).submit(move, origin)
        except StepOver as over:
            stood = await query(partial(orders_at, move.hand.game, move.step, move.hand.seat))
            raise move.too_late(over.table, stood) from None

    def _heard(self, game_id: str) -> None:
        if game_id in self._rooms:
            self._rooms[game_id].refresh()

    def _changed(self, game_id: str) -> None:
        self.room(game_id).refresh(resolve=True)
        self._hints.announce(game_id)

    async def _sweep(self) -> None:
        while True:
            try:
                due, revisions = await query(partial(_survey, list(self._rooms)))
            except Exception as error:
                logger.error("The sweep cannot read the database: %s", error)
            else:
                for game_id, revision in revisions.items():
                    room = self._rooms.get(game_id)
                    if room and (room.unshown or not room.table or room.table.revision < revision):
                        room.refresh()
                for game_id in due:
                    self.room(game_id).refresh(resolve=True)
            await asyncio.sleep(settings.SWEEP_SECONDS)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for room in list(self._rooms.values()):
                for watcher in list(room.watchers):
                    await watcher.send(frame(Heartbeat(watcher.step)))
                await asyncio.sleep(0)

    # From any other thread

    def play_and_wait(self, move: Move) -> None:
        if self._loop is None:
            raise Unavailable("Orders need the ASGI application. Start the server with `traveller serve`.")
        try:
            asyncio.run_coroutine_threadsafe(self.play(move), self._loop).result(LONGEST_WAIT_SECONDS)
        except TimeoutError:
            raise Unavailable(CANNOT_STORE) from None

    def changed(self, game_id: str) -> None:
        """Call after changing a game outside the writer. Outside a server it does nothing, and the sweep finds out."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._changed, game_id)

    def trouble(self, game_id: str) -> str | None:
        room = self._rooms.get(game_id)
        return room.trouble if room else None


def _survey(game_ids: list[str]) -> tuple[list[str], dict[str, int]]:
    due = Game.objects.filter(due=True).values_list("pk", flat=True)
    return list(due), dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "revision"))


machine = Machine()
