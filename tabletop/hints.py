"""Tells other processes which games have changed. A hint may be lost; the sweep makes up for it."""

import asyncio
import logging
import secrets
from collections.abc import Callable

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

GROUP = "games"
TIMEOUT_SECONDS = 2


class Hints:
    def __init__(self, heard: Callable[[str], None]) -> None:
        self._layer = get_channel_layer()
        self._heard = heard
        self._name = secrets.token_hex(8)
        self._changed: set[str] = set()
        self._sender: asyncio.Task[None] | None = None

    def announce(self, game_id: str) -> None:
        if self._layer:
            self._changed.add(game_id)
            self._sender = self._sender or asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._layer and self._changed:
            hint = {"type": "changed", "from": self._name, "games": list(self._changed)}
            self._changed.clear()
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._layer.group_send(GROUP, hint)
            except Exception as error:
                logger.warning("Cannot reach Redis, so other processes will hear of changes late: %r", error)
                await asyncio.sleep(TIMEOUT_SECONDS)
        self._sender = None

    async def listen(self) -> None:
        while self._layer:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    hint = await self._layer.receive(channel)
                    for game_id in hint["games"] if hint["from"] != self._name else ():
                        self._heard(game_id)
            except Exception as error:
                logger.warning("Cannot reach Redis, so this process will hear of changes late: %r", error)
                await self._layer.flush()
                await asyncio.sleep(TIMEOUT_SECONDS)
