"""Tells other processes which games have changed. A hint may be lost; the sweep makes up for it."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

GROUP = "games"
TIMEOUT_SECONDS = 2


class Hints:
    def __init__(self, heard: Callable[[str], None], noted: Callable[[str, list[str], str], None]) -> None:
        self._layer = get_channel_layer()
        self._heard = heard
        self._noted = noted
        self._notes: list[tuple[str, list[str], str]] = []
        self._name = secrets.token_hex(8)
        self._changed: set[str] = set()
        self._sender: asyncio.Task[None] | None = None

    def announce(self, game_id: str) -> None:
        if self._layer:
            self._changed.add(game_id)
            self._sender = self._sender or asyncio.create_task(self._send())

    def pass_on(self, game_id: str, seats: list[str], text: str) -> None:
        """A frame for those seats' sockets."""
        if self._layer:
            self._notes.append((game_id, seats, text))
            self._sender = self._sender or asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._layer and (self._changed or self._notes):
            hint: dict[str, Any] = {
                "type": "changed",
                "from": self._name,
                "games": list(self._changed),
                "notes": self._notes,
            }
            self._changed, self._notes = set(), []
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
                    for note in hint["notes"] if hint["from"] != self._name else ():
                        self._noted(*note)
            except Exception as error:
                logger.warning("Cannot reach Redis, so this process will hear of changes late: %r", error)
                await self._layer.flush()
                await asyncio.sleep(TIMEOUT_SECONDS)
