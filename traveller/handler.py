"""Django's HTTP handler, on threads that last.

The stock one starts a thread for each request, which on SQLite also means a new connection, and crosses
between that thread and the event loop several times. Together that costs more than most of our views do.
"""

import asyncio
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from time import perf_counter
from typing import IO, Any
from weakref import WeakValueDictionary

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponseBase

from tabletop.garbage import discarded
from traveller.metrics import note_request

# PostgreSQL's pool in the settings must have room for these, the turn machine's eleven and the proving ground's.
THREADS = 16
THREADS_FOR_ONE_GAME = 4

_GAME = re.compile(r"/[0-9a-f]{12,}/")


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, "http")
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            loop, size = asyncio.get_running_loop(), body.seek(0, os.SEEK_END)
            body.seek(0)
            async with self._share(scope["path"]):
                response = await loop.run_in_executor(self._threads, self._respond, scope, body)
            try:
                await self.send_response(response, send)
            finally:
                response.close()
                discarded(size + int(response.get("Content-Length", "0")))

    def _share(self, path: str) -> AbstractAsyncContextManager[None]:
        """Requests to a huge game wait seconds for its rules, and must leave threads for all the others."""
        game = _GAME.search(path)
        return self._shares.setdefault(game[0], asyncio.Semaphore(THREADS_FOR_ONE_GAME)) if game else nullcontext()

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            if request is None:
                return refusal  # type: ignore[return-value]
            began = perf_counter()
            response = self.get_response(request)
            note_request(request, response.status_code, perf_counter() - began)
            return response
        finally:
            close_old_connections()
