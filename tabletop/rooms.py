"""One game in one process: commit, store, acknowledge, resolve, store, push.

A room does one thing at a time, but owns nothing: another process may have a room for the same game.
The writer stores a change only if it was made from the game's latest revision.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import takewhile
from time import monotonic

from msgspec import Struct, structs

from tabletop import loading
from tabletop.messages import Trouble
from tabletop.models import Game
from tabletop.moves import CommitOrders, Move
from tabletop.refusals import Refusal, Unavailable
from tabletop.rulings import Errand, Petition
from tabletop.stepping import expiry, resolution
from tabletop.tables import Change, Sheet, Table, with_sheets
from tabletop.threads import is_big, is_quick, query, think
from tabletop.watchers import Watcher, frame, frames_for
from tabletop.writer import Writer

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 60

CANNOT_RESOLVE = "The server could not resolve this step. Your orders are safe, and it will keep trying."
CANNOT_SHOW = "The server could not show this game. Your orders are safe, and it will keep trying."
CANNOT_STORE = "The server could not store that. Send it again."


Verdict = Sheet | Refusal | None


class Pending(Struct):
    move: Move | Petition | Errand
    origin: Watcher | None
    answer: asyncio.Future[None]


class Room:
    def __init__(
        self, game_id: str, writer: Writer, stored: Callable[[Change], None], idle: Callable[[str], object]
    ) -> None:
        self.game_id = game_id
        self.table = loading.remembered(game_id)
        self.watchers: list[Watcher] = []
        self.trouble: str | None = None
        self.unshown = False
        self._writer = writer
        self._stored = stored
        self._idle = idle
        self._pending: list[Pending] = []
        self._notes: list[tuple[list[str], str]] = []
        self._stale = False
        self._responsible = False  # A process resolves what it has written to, and leaves the rest to the sweep.
        self._swept: datetime | None = None  # Only the sweep calls time, as it has first given back any outage.
        self._retry: asyncio.TimerHandle | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._tidied = 0
        self._woken = False
        self._task: asyncio.Task[None] | None = None

    def submit(self, move: Move | Petition | Errand, origin: Watcher | None) -> asyncio.Future[None]:
        answer = asyncio.get_running_loop().create_future()
        self._pending.append(Pending(move, origin, answer))
        self._wake()
        return answer

    def enter(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.refresh()

    def leave(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self.watchers.remove(watcher)
        self._wake()

    def refresh(self, *, resolve: bool = False) -> None:
        self._stale = True
        self._responsible |= resolve
        self._wake()

    def deliver(self, seats: list[str], text: str) -> None:
        """Goes out after a fresh look at the seats, so that a player who has just been ousted does not get it."""
        self._notes.append((seats, text))
        self.refresh()

    def tidy(self) -> None:
        """A small game in which nothing has been stored since the last tidying is kept packed."""
        if self.table and self.table.revision == self._tidied and is_quick(self.table, "show"):
            self.table.position.pack_away()
        self._tidied = self.table.revision if self.table else 0

    def call_time(self, now: datetime) -> None:
        self._swept = now
        self.refresh(resolve=True)

    def _is_ripe(self, table: Table) -> bool:
        late = table.deadline and self._swept and table.deadline <= self._swept
        return table.due or bool(late and not table.position.subgames)

    def _wake(self) -> None:
        self._woken = True
        self._task = self._task or asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._woken:
            self._woken = False
            if self._pending:
                await self._answer_moves()
            await self._show()
            if self._responsible and not self._retry:
                await self._resolve()
        self._task = None
        if not (self.watchers or self._retry):
            self._idle(self.game_id)

    async def _latest(self) -> Table:
        if self._stale or self.table is None:
            self._stale = False
            try:
                self._adopt(table := await _read(self.game_id, self.table))
            except Exception:
                self._stale = True
                raise
            return table
        return self.table

    def _adopt(self, table: Table) -> None:
        if not self._is_ripe(table) or (self.table and self.table.position.step != table.position.step):
            self.trouble = None
            self._retry_seconds = FIRST_RETRY_SECONDS
            if self._retry:
                self._retry.cancel()
                self._retry = None
        self.table = table

    async def _store(self, change: Change, since: float) -> bool:
        """False means that the work must be done again, from the latest revision."""
        if await self._writer.submit(change):
            self._adopt(change.table)
            loading.remember(change.table)
            self._stored(change)
            return True
        self._stale = True
        if (await self._latest()).revision < change.table.revision:
            waited = monotonic() - since
            if waited > PATIENCE_SECONDS:
                raise TimeoutError("Another transaction keeps the game locked.")
            await asyncio.sleep(waited / 4)
        return False

    async def _answer_moves(self) -> None:
        """Takes the orders at the head of the queue together, or one act."""
        pending = list(takewhile(lambda each: isinstance(each.move, Move), self._pending)) or self._pending[:1]
        del self._pending[: len(pending)]
        self._woken |= bool(self._pending)
        try:
            verdicts = await self._record([each.move for each in pending])
        except Exception:
            logger.exception("Could not store orders for game %s", self.game_id)
            verdicts = [Unavailable(CANNOT_STORE) for _ in pending]
        for each, verdict in zip(pending, verdicts, strict=True):
            if each.answer.cancelled():
                continue
            if isinstance(verdict, Refusal):
                each.answer.set_exception(verdict)
            else:
                each.answer.set_result(None)
                if each.origin and verdict:
                    each.origin.sheet = verdict
        await asyncio.sleep(0)  # Lets the acknowledgements go out ahead of their consequences.

    async def _record(self, moves: list[Move | Petition | Errand]) -> list[Verdict]:
        since, confirmed = monotonic(), False
        while True:
            table = await self._latest()
            change, verdicts = await think(
                table, "check" if isinstance(moves[0], Move) else "resolve", partial(_judge, table, moves)
            )
            if not confirmed and any(isinstance(verdict, Refusal) for verdict in verdicts):
                self._stale = confirmed = True  # The fault may lie with our copy of the game.
            elif change is None:
                return verdicts
            elif await self._store_moves(_with_calls(table, change, moves), since):
                self._responsible = True
                return verdicts

    async def _store_moves(self, change: Change, since: float) -> bool:
        """A step's last commit shares a write with the result, if the rules are quick. The entry holds the commits."""
        table = change.table
        if table.due and not change.logs and not self.trouble and is_quick(table, "resolve"):
            with suppress(Exception):  # Then the commit is stored alone, and `_resolve` meets the fault and reports it.
                job = partial(resolution, structs.replace(table, revision=table.revision - 1))
                return await self._store(await think(table, "resolve", job), since)
        return await self._store(change, since)

    async def _resolve(self) -> None:
        since = monotonic()
        self._responsible = False
        try:
            while self._is_ripe(table := await self._latest()):
                job = partial(resolution if table.due else expiry, table)
                if await self._store(await think(table, "resolve", job), since):
                    self._responsible = self._woken = True
                    return
                self._woken = True
        except Game.DoesNotExist:
            self._woken = True  # It has been deleted, which any watchers have yet to learn.
        except Exception:
            logger.exception("Could not resolve game %s; next try in %s s", self.game_id, self._retry_seconds)
            self.trouble = CANNOT_RESOLVE
            self._retry = asyncio.get_running_loop().call_later(self._retry_seconds, self._try_again)
            self._retry_seconds = min(self._retry_seconds * 2, LONGEST_RETRY_SECONDS)
            self._woken = True

    def _try_again(self) -> None:
        self._retry = None
        self.refresh(resolve=True)

    async def _show(self) -> None:
        notes, self._notes = self._notes, []
        if not self.watchers:
            return
        frames: list[tuple[Watcher, str]] = []
        watchers = list(self.watchers)  # Whoever enters from here on has a credential that may be newer than the table.
        try:
            table = await self._latest()
            for ousted in [each for each in watchers if each.hand.credential not in table.roster.credentials]:
                watchers.remove(ousted)
                self.leave(ousted)
                await ousted.dismiss()
            name = "show" if any(each.position is not table.position for each in watchers) else "note"
            await think(table, name, lambda: frames.extend(frames_for(table, watchers, self.trouble)))
            if name == "show" and is_quick(table, name):
                table.position.forget_json()  # Everyone has it, and it is most of the game's memory.
            frames += ((each, text) for seats, text in notes for each in watchers if each.hand.holder in seats)
            self.unshown = False
        except Game.DoesNotExist:
            for watcher in watchers:
                self.leave(watcher)
                await watcher.dismiss()
        except Exception:
            if not self.unshown:
                logger.exception("Could not show game %s", self.game_id)
            self.unshown = True
            for watcher in (each for each in watchers if each.trouble != CANNOT_SHOW):
                watcher.trouble = CANNOT_SHOW
                frames.append((watcher, frame(Trouble(CANNOT_SHOW))))
        for watcher, text in frames:
            await watcher.send(text)
            watcher.step = watcher.position.step if watcher.position else 0


def _with_calls(table: Table, change: Change, moves: list[Move | Petition | Errand]) -> Change:
    if change.table.position.step != table.position.step:
        return change
    aware = {*table.awaited, *(move.hand.holder for move in moves if not isinstance(move, Errand))}
    called = tuple(seat for seat in change.table.awaited if seat not in aware)
    return structs.replace(change, called=called) if called else change


def _judge(table: Table, moves: list[Move | Petition | Errand]) -> tuple[Change | None, list[Verdict]]:
    verdicts: list[Verdict] = []
    sheets: dict[str, Sheet] = {}
    change = None
    for move in moves:
        try:
            if not isinstance(move, Move):
                return move.made_at(table), [None]
            sheet = move.made_at(change.table if change else table)
        except Refusal as refusal:
            verdicts.append(refusal)
        except Exception:
            logger.exception("The rules failed on orders for game %s", table.fixture.id)
            verdicts.append(Unavailable("The server failed while checking these orders, and has not stored them."))
        else:
            verdicts.append(sheet)
            seat, conduct = move.hand.seat, table.conduct
            if isinstance(move, CommitOrders) and not move.hand.borrowed and seat in (*conduct.missed, *conduct.absent):
                table = structs.replace(table, conduct=conduct.with_present(seat))
            change = with_sheets(table, sheets := {**sheets, seat: sheet})
    return change, verdicts


async def _read(game_id: str, known: Table | None) -> Table:
    """A game that may take long to unpack stays out of the others' batch."""
    if known and not is_big(known):
        return await loading.reader.submit((game_id, known))
    return await query(partial(loading.fetch_table, game_id, known))
