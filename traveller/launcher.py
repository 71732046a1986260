"""Starts a server: settings, migrations, then Daphne."""

import asyncio
import gc
import os
import socket
import sqlite3
import sys
from pathlib import Path

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection

from tabletop.garbage import collect_seldom
from traveller.addresses import EVERY_INTERFACE, http_url

MIGRATION_LOCK = 0x54524156
# Far above the limit on orders, so that an oversized message is answered. Past this Daphne drops the connection.
LARGEST_FRAME = 16 * 1024 * 1024


def serve(host: str, port: int, metrics_port: int | None, data: Path | None) -> None:
    port = _try_port(host, port)
    os.environ.update(TRAVELLER_HOST=host, TRAVELLER_PORT=str(port))
    if sys.platform != "win32":
        import uvloop

        # Daphne makes its loop when it is first imported, which django.setup() does.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    prepare(data)
    if metrics_port:
        from traveller import metrics

        try:
            metrics.publish(metrics_port)
        except OSError as error:
            raise click.ClickException(f"Cannot serve metrics on port {metrics_port}: {error.strerror}") from error
    _run(host, port)


def prepare(data: Path | None) -> None:
    """Sets up Django, and brings the database up to date."""
    gc.set_threshold(100_000)  # Looking for garbage among modules as they load takes a sixth of the start-up.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "traveller.settings")
    if data:
        os.environ["TRAVELLER_DATA"] = str(data)
    try:
        django.setup()
        _migrate()
    except (ImproperlyConfigured, OSError) as error:
        raise click.ClickException(str(error)) from error
    except Error as error:
        raise click.ClickException(f"Cannot use the database {connection.settings_dict['NAME']}: {error}") from error


def _try_port(host: str, port: int) -> int:
    """Refuses a bad address before anything is written, and picks the port if it is 0."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error.strerror}") from error


def _migrate() -> None:
    if connection.vendor == "sqlite":
        if sqlite3.sqlite_version_info < (3, 35):
            raise ImproperlyConfigured(f"SQLite 3.35 or later is needed, and this Python has {sqlite3.sqlite_version}.")
        call_command("migrate", verbosity=0, skip_checks=True)
    else:
        import psycopg

        # Processes that start together take turns. The connection is not from the pool, which would hide
        # the reason for a failure behind a time-out and keep the lock alive.
        with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as turn:
            turn.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            call_command("migrate", verbosity=0, skip_checks=True)
    connection.close()


def _run(host: str, port: int) -> None:
    from daphne.endpoints import build_endpoint_description_strings
    from django.urls import get_resolver

    from tabletop.machine import machine
    from traveller.asgi import application
    from traveller.backlog import BoundedSocket
    from traveller.metrics import probe_loop
    from traveller.pacing import PacedServer

    def ready() -> None:
        server.ws_factory.protocol = BoundedSocket
        asyncio.get_event_loop().call_soon(machine.start)
        asyncio.get_event_loop().call_soon(probe_loop)
        local_url = http_url("127.0.0.1" if host in EVERY_INTERFACE else host, port)
        click.echo(f"Traveller Table is at {settings.PUBLIC_URL or local_url}/")
        if settings.LAN_URL and not settings.PUBLIC_URL:
            click.echo(f"Others on your network can join at {settings.LAN_URL}/")
        click.echo(f"Its data is in {settings.DATA_DIR}. Press Ctrl-C to stop.")

    get_resolver().reverse_dict  # noqa: B018 - imports every view now, so that the first visitor does not wait
    # While a thread works at a big game or slow page, the loop and the writer wait this long after each system call.
    sys.setswitchinterval(0.0001)
    collect_seldom()
    server = PacedServer(
        application,
        endpoints=[f"{endpoint}:backlog=2048" for endpoint in build_endpoint_description_strings(host, port)],
        websocket_timeout=-1,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=ready,
    )
    server.run()
    if server.abort_start:
        raise click.ClickException(f"Cannot listen on {host} port {port}.")
