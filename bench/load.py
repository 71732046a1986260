"""Starts either server, runs the load client of bench/peer/ against it, and reads the CPU time that it took."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple

import click
import msgspec
import psutil

from bench.arena import drift
from bench.arena.scripts import DRIFT_PHASES, scripts
from bench.rig import Rig, running_rig
from tests.plumbing.programs import eventually, free_port
from tests.plumbing.services import Postgres

PEER = Path(__file__).with_name("peer")


class Load(NamedTuple):
    game: str
    """`drift`, or the id of a vector scenario with four seats."""
    battles: int
    seconds: float
    pace: float = 0
    """The seconds that a stop takes. With none, all seats commit as soon as they see the last result."""
    idle: int = 0
    """Sockets in further games, in which nobody moves."""
    warm_up: float = 2


class Result(NamedTuple):
    waits: list[float]
    """For each stop, the milliseconds from its last commit to the result on the last socket."""
    cpu_seconds: float
    seconds: float
    megabytes: float

    @property
    def rate(self) -> float:
        return len(self.waits) / self.cpu_seconds

    def wait(self, percentile: int) -> float:
        return quantiles(self.waits, n=100, method="inclusive")[percentile - 1]


def install_peer() -> None:
    if not shutil.which("npm"):
        raise click.ClickException("The load client needs Node.js 20 or later, with npm.")
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=PEER, check=True)


def our_server(*, cluster: bool) -> AbstractContextManager[Rig]:
    return running_rig(cluster=cluster, DJANGO_SETTINGS_MODULE="bench.arena.settings")


@contextmanager
def peer_server(store: str) -> Iterator[Rig]:
    with ExitStack() as stack:
        folder, port = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port()
        (fleet := folder / "fleet.json").write_bytes(msgspec.json.encode(drift.FLEET))
        command, pids = ["node", "server.js", str(port), str(fleet)], []
        if store == "files":
            command.append(str(folder / "store"))
        elif store == "postgres":
            postgres = stack.enter_context(Postgres())
            command.append(postgres.new_database())
            pids.append(postgres.process.pid)
        environment = os.environ | {"NODE_ENV": "production"}
        server = stack.enter_context(subprocess.Popen(command, cwd=PEER, env=environment, stdout=subprocess.DEVNULL))
        stack.callback(server.kill)
        eventually(lambda: _is_listening(port))
        yield Rig([f"http://127.0.0.1:{port}"], [psutil.Process(pid) for pid in (server.pid, *pids)])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def loading(rig: Rig, load: Load, dialect: str = "traveller") -> Iterator[list[Result]]:
    """The body runs as the timed part begins. Afterwards the list holds the result."""
    kind, wanted = (
        ("drifts", {"phases": DRIFT_PHASES}) if load.game == drift.NAME else ("battles", {"scenario": load.game})
    )
    plan = {"dialect": dialect, "urls": rig.urls, "kind": kind, "wanted": wanted, "scripts": scripts(load.game)}
    with tempfile.NamedTemporaryFile() as file:
        file.write(msgspec.json.encode(plan | load._asdict()))
        file.flush()
        with subprocess.Popen(["node", "load.js", file.name], cwd=PEER, stdout=subprocess.PIPE) as client:
            assert client.stdout
            results: list[Result] = []
            client.stdout.readline()
            before, began = rig.cpu_seconds(), perf_counter()
            yield results
            if not (waits := client.stdout.readline()):
                raise click.ClickException("The load client failed.")
            used, memory = rig.cpu_seconds() - before, rig.processes[0].memory_info().rss
            results.append(Result(msgspec.json.decode(waits), used, perf_counter() - began, memory / 1e6))


def measure(rig: Rig, load: Load, dialect: str = "traveller") -> Result:
    with loading(rig, load, dialect) as results:
        pass
    return results[0]
