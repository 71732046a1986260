"""What an operator can watch: Prometheus metrics, and a line in the log for each request.

Requests are known by their route. A path can hold a secret, such as that of a link to reset a password.
"""

import asyncio
import logging
from collections.abc import Sequence
from time import perf_counter

from django.http import HttpRequest
from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics, start_http_server

from tabletop import hooks
from tabletop.machine import machine

logger = logging.getLogger("traveller.requests")

SECONDS = (0.005, 0.025, 0.1, 0.5, 2.5, 10)
PROBE_SECONDS = 0.5

REQUESTS = Counter("traveller_requests", "HTTP requests answered", ["route", "status"])
REQUEST_SECONDS = Histogram("traveller_request_seconds", "Time to make an HTTP answer", ["route"], buckets=SECONDS)
STEPS = Counter("traveller_steps", "Steps that games have come to, their first included")
LOOP_DELAY = Histogram("traveller_loop_delay_seconds", "How late the event loop runs a timer", buckets=SECONDS)
DROPPED = Counter("traveller_dropped_sockets", "Sockets dropped for not reading, or for flooding")
LOGGED = Counter("traveller_log_lines", "Warnings and errors logged", ["level", "logger"])
Gauge("traveller_sockets", "Open sockets with a seat").set_function(
    lambda: sum(len(room.watchers) for room in machine.rooms())
)
Gauge("traveller_open_games", "Games being watched or worked on").set_function(lambda: len(machine.rooms()))
Gauge("traveller_troubled_games", "Games whose step cannot be resolved or shown").set_function(
    lambda: sum(bool(room.trouble or room.unshown) for room in machine.rooms())
)


def note_request(request: HttpRequest, status: int, seconds: float) -> None:
    match = request.resolver_match
    route = f"/{match.route}" if match else "other"
    REQUESTS.labels(route, status).inc()
    REQUEST_SECONDS.labels(route).observe(seconds)
    logger.info("%s %s %s %.0f ms", request.method, route, status, seconds * 1000)


class _CountingHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        LOGGED.labels(record.levelname.lower(), record.name).inc()


def _count_steps(arrivals: Sequence[hooks.Arrival]) -> None:
    STEPS.inc(len(arrivals))


def probe_loop(due: float | None = None) -> None:
    now = perf_counter()
    if due is not None:
        LOOP_DELAY.observe(max(0, now - due))
    asyncio.get_running_loop().call_later(PROBE_SECONDS, probe_loop, now + PROBE_SECONDS)


def publish(port: int) -> None:
    """On a port of their own on loopback, so that no mistake in a proxy's routes can make them public."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    start_http_server(port, "127.0.0.1")
    hooks.ON_ARRIVALS.append(_count_steps)
    logging.getLogger().addHandler(_CountingHandler(logging.WARNING))
