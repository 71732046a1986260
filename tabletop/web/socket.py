"""A seat's WebSocket.

This is a plain ASGI application under Channels' router. Channels' consumer classes visit the one thread for
synchronous code before each message, which costs more than the rest of a commit and lets one slow call stall all.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.db import Error
from django.http import QueryDict, parse_cookie
from msgspec import Struct

from tabletop.batches import Batches
from tabletop.garbage import discarded
from tabletop.loading import fetch_table
from tabletop.machine import machine
from tabletop.messages import Ack
from tabletop.moves import CommitOrders, orders_limit
from tabletop.players import COOKIE
from tabletop.reading import LARGEST_MESSAGE, read_json
from tabletop.refusals import NO_DATABASE, Refusal, Unavailable, Unidentified
from tabletop.seating import Knock, admit_all, hand_of
from tabletop.threads import query
from tabletop.watchers import NO_CREDENTIAL, Send, Watcher, frame, transmit
from tabletop.web.origins import is_own_origin
from tabletop.web.play_views import YES, OrdersForStep

logger = logging.getLogger(__name__)

MESSAGE = "websocket.receive"
TRY_AGAIN = 4503
HELLO_SECONDS = 10
BROWSER_HELLO_SECONDS = 2

Receive = Callable[[], Awaitable[dict[str, Any]]]

_door = Batches("door", admit_all)


class Envelope(Struct):
    type: str
    step: Any = None


class Hello(Struct):
    token: str = ""


async def game_socket(kind: str, scope: dict[str, Any], receive: Receive, send: Send) -> None:
    await receive()
    await transmit(send, {"type": "websocket.accept"})  # Even to refuse: a browser cannot see why a handshake failed.
    await Connection(kind, scope, send).run(receive)


class Connection:
    def __init__(self, kind: str, scope: dict[str, Any], send: Send) -> None:
        self._kind = kind
        self._game_id = scope["url_route"]["kwargs"]["id"]
        options = QueryDict(scope["query_string"][:900])
        self._suggest, self._eyes = options.get("suggest") in YES, options.get("as")
        self._send = send
        self._watcher: Watcher | None = None
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
        origin = headers.get("origin")
        # Browsers always name the page's origin, and other clients have no cookie of anyone else's.
        trusted = origin is None or is_own_origin(origin, headers.get("host", ""))
        self._cookie = parse_cookie(headers.get("cookie", "")).get(COOKIE, "") if trusted else ""
        self._hello_seconds = HELLO_SECONDS if origin is None else BROWSER_HELLO_SECONDS

    async def run(self, receive: Receive) -> None:
        try:
            if self._cookie:
                await self._sit(self._cookie)
            while (event := await (receive() if self._watcher else self._greeting(receive)))["type"] == MESSAGE:
                await self._hear(event["bytes"] if event.get("text") is None else event["text"].encode())
        except Unidentified as refusal:
            await self._refuse(refusal, None)
            await transmit(self._send, {"type": "websocket.close", "code": NO_CREDENTIAL})
        except Error as error:
            logger.error("The database failed: %s", error)
            await self._refuse(Unavailable(NO_DATABASE), None)
            await transmit(self._send, {"type": "websocket.close", "code": TRY_AGAIN})
        finally:
            self._stand()

    async def _greeting(self, receive: Receive) -> dict[str, Any]:
        try:
            return await asyncio.wait_for(receive(), self._hello_seconds)
        except TimeoutError:
            raise Unidentified("No cookie names a seat in this game, and no hello came with a token.") from None

    async def _hear(self, data: bytes) -> None:
        step = self._watcher.step if self._watcher else None
        limit = LARGEST_MESSAGE
        if len(data) > limit and self._watcher:
            seat = self._watcher.hand.seat
            limit = await query(lambda: orders_limit(fetch_table(self._game_id), seat))
        try:
            envelope = read_json(data, Envelope, limit)
            step = envelope.step if type(envelope.step) is int else step
            if envelope.type == "hello":
                await self._hello(read_json(data, Hello).token)
            elif self._watcher is None:
                raise Unidentified('First send {"type": "hello", "token": TOKEN}.')
            elif envelope.type == "commit":
                given = read_json(data, OrdersForStep, limit)
                await machine.play(CommitOrders(self._watcher.hand, given.step, given.orders), self._watcher)
                await self._watcher.send(frame(Ack(given.step)))
            else:
                raise Refusal("The type of a message is 'hello' or 'commit'.")
        except Refusal as refusal:
            discarded(len(data))
            if isinstance(refusal, Unidentified) or self._watcher is None:
                raise Unidentified(*refusal.problems) from None
            await self._refuse(refusal, step)

    async def _hello(self, token: str) -> None:
        if not (await self._sit(token) if token else self._watcher):
            raise Unidentified("That token opens no seat in this game. It stops working once the seat's link is used.")

    async def _sit(self, secret: str) -> bool:
        credential = await _door.submit(Knock(secret, self._game_id, self._kind))
        if credential:
            try:
                hand = (
                    hand_of(credential) if self._eyes is None else await query(partial(hand_of, credential, self._eyes))
                )
            except Refusal as refusal:
                raise Unidentified(*refusal.problems) from None
            self._stand()
            self._watcher = Watcher(hand, self._send, suggest=self._suggest)
            machine.room(self._game_id).enter(self._watcher)
        return credential is not None

    def _stand(self) -> None:
        if self._watcher:
            machine.room(self._game_id).leave(self._watcher)

    async def _refuse(self, refusal: Refusal, step: int | None) -> None:
        error = {"type": "error", "step": step, "status": refusal.status, "errors": refusal.problems}
        await transmit(self._send, {"type": "websocket.send", "text": frame(error | refusal.details)})
