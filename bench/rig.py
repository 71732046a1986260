"""A fresh `traveller serve` to measure, and the CPU time that it uses."""

import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
import psutil

from tests.plumbing.server import Server
from tests.plumbing.services import Postgres, Redis, Service


@dataclass
class Rig:
    urls: list[str]
    processes: list[psutil.Process]
    servers: Sequence[Server] = ()

    def cpu_seconds(self) -> float:
        """Of the servers and, where they are separate programs, their database and Redis."""
        family = [member for process in self.processes for member in (process, *process.children())]
        return sum(sum(member.cpu_times()[:4]) for member in family)


@contextmanager
def running_rig(*, cluster: bool, **env: str) -> Iterator[Rig]:
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data"
        env |= {"TRAVELLER_RATE_LIMITS": "off"}
        services: tuple[Service, ...] = ()
        if cluster:
            services = postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = [stack.enter_context(Server(data, **env)) for _ in range(2 if cluster else 1)]
        processes = [psutil.Process(each.process.pid) for each in (*servers, *services)]
        yield Rig([server.url for server in servers], processes, servers)


def spread(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    return f"median {cuts[49]:.1f} ms, p90 {cuts[89]:.1f} ms, p99 {cuts[98]:.1f} ms"


def echo_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """In Markdown, as docs/performance.md has it."""
    click.echo(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    for row in rows:
        click.echo(f"| {' | '.join(row)} |")
