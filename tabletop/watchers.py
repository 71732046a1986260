"""An open socket's place at a table: what it has been told, and so what is news to it."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import msgspec

from tabletop.messages import (
    CrewOrders,
    Message,
    RematchMade,
    Trouble,
    Waiting,
    crew_of,
    game_state,
    own_orders,
    standing_at,
)
from tabletop.moves import Hand
from tabletop.positions import Position
from tabletop.tables import BLANK, Sheet, Table

NO_CREDENTIAL = 4403

Send = Callable[[dict[str, Any]], Awaitable[None]]


def frame(message: Any) -> str:
    return msgspec.json.encode(message).decode()


async def transmit(send: Send, event: dict[str, Any]) -> None:
    try:
        await send(event)
    except Exception:  # Daphne raises if the peer has begun to close. The socket's own task hears of that next.
        return


class Watcher:
    def __init__(self, hand: Hand, send: Send, *, suggest: bool) -> None:
        self.hand = hand
        self.suggest = suggest
        self.step = 0
        """Of the last state that has gone out."""
        self.position: Position | None = None
        self.waiting: Waiting | None = None
        self.sheet = BLANK
        self.crew: dict[str, Sheet] = {}
        self.rematch: str | None = None
        self.trouble: str | None = None
        self._send = send

    async def send(self, text: str) -> None:
        await transmit(self._send, {"type": "websocket.send", "text": text})

    async def dismiss(self) -> None:
        await transmit(self._send, {"type": "websocket.close", "code": NO_CREDENTIAL})

    def catch_up(self, table: Table, waiting: Waiting, trouble: str | None) -> list[Message]:
        """Only differences that the seat may know of are news, so another seat's draft or replaced commit is none."""
        sheet, rematch = table.sheet(self.hand.seat), table.roster.rematch
        crew = table.crew_sheets(self.hand.seat)
        news: list[Message] = []
        if self._sees_a_change(table.position) or (self.trouble and not trouble):
            news.append(game_state(table, self.hand, trouble, suggest=self.suggest, standing=waiting))
        else:
            if sheet != self.sheet:
                news.append(own_orders(waiting.step, sheet))
            if crew != self.crew:
                news.append(CrewOrders(waiting.step, crew_of(table, self.hand.seat)))
            if waiting != self.waiting:
                news.append(waiting)
            if rematch and rematch != self.rematch:
                news.append(RematchMade(rematch))
        if trouble and trouble != self.trouble:
            news.append(Trouble(trouble))
        self.waiting, self.sheet, self.rematch, self.trouble = waiting, sheet, rematch, trouble
        self.position, self.crew = table.position, crew
        return news

    def _sees_a_change(self, position: Position) -> bool:
        """Within a step, a deed that is hidden from the seat is none."""
        was, seat = self.position, self.hand.seat
        if was is None or (was.step, was.lifted) != (position.step, position.lifted):
            return True
        return was.part != position.part and was.sight(seat).as_json != position.sight(seat).as_json


def frames_for(table: Table, watchers: Iterable[Watcher], trouble: str | None) -> Iterable[tuple[Watcher, str]]:
    waiting = standing_at(table)
    shared = frame(waiting)
    for watcher in watchers:
        for message in watcher.catch_up(table, waiting, trouble):
            yield watcher, shared if message is waiting else frame(message)
