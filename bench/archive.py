"""Whether a server slows down as stored games pile up: `python -m bench.archive --help`."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from inspect import unwrap
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import click
import httpx
from django.db import connection
from django.utils import timezone

from bench.rig import echo_table
from tests.plumbing.programs import eventually
from tests.plumbing.server import Server
from traveller.launcher import prepare

DATABASE = "traveller.sqlite3"
FEW = 100
ROUNDS = 5
MODELS = 10
"""The games that are copied: one not begun, one left at its second step, and the rest played to the end."""

# For each table, the rows of the model games, and the columns that differ in copy number `n`.
COPY_ID = "printf('%s%06d', substr({}, 1, 8), n)".format
COPIES = {
    "tabletop_game": ("id IN models", {"id": COPY_ID("id")}),
    "tabletop_gamesetup": ("game_id IN models", {"game_id": COPY_ID("game_id")}),
    "tabletop_seat": ("game_id IN models", {"id": "id + 1000 * n", "game_id": COPY_ID("game_id")}),
    "tabletop_credential": (
        "seat_id IN (SELECT id FROM tabletop_seat WHERE game_id IN models)",
        {"id": "NULL", "seat_id": "seat_id + 1000 * n", "digest": "lower(hex(randomblob(32)))"},
    ),
    "tabletop_commit": ("game_id IN models", {"id": "NULL", "game_id": COPY_ID("game_id")}),
    "tabletop_entry": (
        "(game_id, step) IN (SELECT id, step FROM tabletop_game WHERE id IN models)",
        {"id": "NULL", "game_id": COPY_ID("game_id")},
    ),
}


def make_models(http: httpx.Client) -> list[str]:
    ids = []
    for nth in range(MODELS):
        wanted = {"scenario": "duel", "computer": ["Navy", "Raider"] if nth > 1 else []}
        battle = http.post("/api/battles/", json=wanted).raise_for_status().json()
        url, keys = f"/api/battles/{battle['id']}/", [_bearing(seat["token"]) for seat in battle["seats"]]
        for key in keys if nth == 1 else ():
            http.post(f"{url}orders/", json={"step": 1, "orders": {}}, headers=key).raise_for_status()
        if nth > 1:
            eventually(partial(lambda url, key: http.get(url, headers=key).json()["finished"], url, keys[0]))
        ids.append(battle["id"])
    return ids


def take_a_seat(http: httpx.Client) -> str:
    """In a new battle, as a guest whose secret the client then keeps."""
    battle = http.post("/api/battles/", json={"scenario": "duel"}).raise_for_status().json()
    token = http.post("/api/players/").raise_for_status().json()["token"]
    http.headers.update(_bearing(token))
    secret = battle["seats"][0]["join_url"].partition("#")[2]
    http.post(f"/api/battles/{battle['id']}/join/", json={"secret": secret}).raise_for_status()
    http.cookies["traveller_player"] = token
    return str(battle["id"])


def _bearing(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def copy_models(file: Path, ids: list[str], copies: range) -> None:
    """Each copy has only the last entry of its log, to spare the disk."""
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("CREATE TEMP TABLE models (id)")
        database.executemany("INSERT INTO models VALUES (?)", zip(ids))
        database.execute("CREATE TEMP TABLE copies (n)")
        database.executemany("INSERT INTO copies VALUES (?)", zip(copies))
        for table, (which, changed) in COPIES.items():
            columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
            database.execute(f"INSERT INTO {table} SELECT {values} FROM {table} CROSS JOIN copies WHERE {which}")


def milliseconds(job: Callable[[], Any], repeats: int = 15) -> float:
    times = []
    for _ in range(repeats):
        began = perf_counter()
        job()
        times.append(1000 * (perf_counter() - began))
    return median(times)


def timings(server: Server, http: httpx.Client, battle: str) -> dict[str, float]:
    """Starts the server, and stops it again."""
    from tabletop import hooks
    from tabletop.machine import _survey

    connection.close()
    connection.settings_dict["NAME"] = server.data / DATABASE

    def ask(method: str, url: str, **options: Any) -> float:
        return milliseconds(lambda: http.request(method, server.url + url, **options).raise_for_status())

    api = f"/api/battles/{battle}/"
    pages = ("/", "/games/", "/lobby/", "/battles/new/", "/shipyard/", f"/battles/{battle}/", api, f"{api}events/")
    jobs = {job.__name__: unwrap(job) for job in hooks.ON_SWEEP}
    with ExitStack() as stack:
        return {
            "Start-up": milliseconds(lambda: stack.enter_context(server), 1),
            **{f"`GET {page.replace(battle, 'ID')}`": ask("GET", page) for page in pages},
            "Commit": ask("POST", f"{api}orders/", json={"step": 1, "orders": {}}),
            "The sweep": milliseconds(lambda: _survey([battle], timezone.now())),
            **{f"The sweep's `{name}`": milliseconds(job) for name, job in jobs.items()},
        }


@click.command()
@click.option("--games", default=100_000, show_default=True)
def main(games: int) -> None:
    """Time start-up, pages and the sweep on SQLite, with 100 stored games and then with many."""
    with tempfile.TemporaryDirectory() as folder, httpx.Client(trust_env=False, timeout=60) as http:
        servers = [Server(Path(folder) / name, TRAVELLER_RATE_LIMITS="off") for name in ("few", "many")]
        with servers[0] as first:
            http.base_url = httpx.URL(first.url)
            ids, battle = make_models(http), take_a_seat(http)
        shutil.copytree(servers[0].data, servers[1].data)
        for server, count in zip(servers, (FEW, games), strict=True):
            copy_models(server.data / DATABASE, ids, range(1, count // MODELS))
        os.environ.pop("DATABASE_URL", None)
        prepare(servers[0].data)
        # The two take turns, and the best of each counts, so that a busy moment on the machine favours neither.
        rounds = [[timings(server, http, battle) for server in servers] for _ in range(ROUNDS)]
    few, many = ({name: min(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds, strict=True))
    rows = [[name, f"{few[name]:.1f} ms", f"{many[name]:.1f} ms", f"{many[name] / few[name]:.1f}×"] for name in few]
    echo_table(["Median", f"{FEW} games", f"{games:,} games", "Ratio"], rows)


if __name__ == "__main__":
    main()
