import os
from importlib import import_module
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "traveller.settings")
django.setup()

from tabletop.machine import machine  # noqa: E402 - models cannot be imported before Django is set up
from traveller.handler import Handler  # noqa: E402


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_sockets: Any = [*import_module(settings.ROOT_URLCONF).socket_patterns, re_path("", _no_such_socket)]  # type: ignore[arg-type]
_router = ProtocolTypeRouter({"http": Handler(), "websocket": URLRouter(_sockets)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    machine.start()  # Daphne has no start-up event. `traveller serve` does not wait for a request to do this.
    await _router(scope, receive, send)
