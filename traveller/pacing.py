"""Daphne looks over all its connections at once, which with thousands of them holds up play."""

import asyncio
from itertools import islice

from daphne.server import Server

TURNS = 10
TURN_SECONDS = 0.5


class PacedServer(Server):  # type: ignore[misc]
    _turn = 0

    def timeout_checker(self) -> None:
        """The connections take turns to be pinged and timed out."""
        self._turn = (self._turn + 1) % TURNS
        asyncio.get_event_loop().call_later(TURN_SECONDS, self.timeout_checker)
        for protocol in list(islice(self.connections, self._turn, None, TURNS)):
            protocol.check_timeouts()
