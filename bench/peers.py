"""boardgame.io and Traveller Table side by side, under one load client: `python -m bench.peers --help`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

import click

from bench.load import Load, Result, install_peer, measure, our_server, peer_server
from bench.rig import Rig, echo_table

COMPARED_AT = 50


class Row(NamedTuple):
    title: str
    server: Callable[[], AbstractContextManager[Rig]]
    dialect: str
    game: str = "drift"


SQLITE, CLUSTER = partial(our_server, cluster=False), partial(our_server, cluster=True)
ROWS = {
    "peer-memory": Row("boardgame.io in memory", partial(peer_server, "memory"), "boardgame"),
    "peer-files": Row("boardgame.io on flat files", partial(peer_server, "files"), "boardgame"),
    "peer-postgres": Row("boardgame.io on PostgreSQL", partial(peer_server, "postgres"), "boardgame"),
    "sqlite": Row("Ours on SQLite", SQLITE, "traveller"),
    "cluster": Row("Ours on PostgreSQL and Redis", CLUSTER, "traveller"),
    "skirmish-sqlite": Row("Ours on SQLite, `skirmish`", SQLITE, "traveller", "skirmish"),
    "skirmish-cluster": Row("Ours on PostgreSQL and Redis, `skirmish`", CLUSTER, "traveller", "skirmish"),
}
TARGETS = (
    ("sqlite", "peer-memory", 2),
    ("cluster", "peer-postgres", 5),
    ("skirmish-sqlite", "peer-files", 1),
    ("skirmish-sqlite", "peer-postgres", 2),
)


def run(row: Row, battles: int, seconds: float) -> Result:
    with row.server() as rig:
        result = measure(rig, Load(row.game, battles, seconds), row.dialect)
    click.echo(f"{row.title}, {battles} at once: {len(result.waits)} stops, {result.rate:.0f} per CPU-second", err=True)
    return result


@click.command()
@click.option(
    "--row", "rows", type=click.Choice(list(ROWS)), multiple=True, default=list(ROWS), help="By default, all."
)
@click.option("--battles", "sizes", multiple=True, default=[1, COMPARED_AT, 200], show_default=True)
@click.option("--seconds", default=6.0, show_default=True, help="The least timed part of each run.")
def main(rows: tuple[str, ...], sizes: tuple[int, ...], seconds: float) -> None:
    """Stops per CPU-second with no time for thought, each run on a fresh server. Options may be repeated."""
    install_peer()
    results = {row: {size: run(ROWS[row], size, seconds) for size in sizes} for row in rows}
    echo_table(
        ["Stops per CPU-second", *(f"{size} at once" for size in sizes), f"Median wait, {sizes[0]} at once"],
        [
            [ROWS[row].title, *(f"{each.rate:.0f}" for each in runs.values()), f"{runs[sizes[0]].wait(50):.1f} ms"]
            for row, runs in results.items()
        ],
    )
    rates = {row: runs[COMPARED_AT].rate for row, runs in results.items() if COMPARED_AT in runs}
    ratios = [
        [ROWS[ours].title, ROWS[peer].title, f"{rates[ours] / rates[peer]:.1f}×", f"{target}×"]
        for ours, peer, target in TARGETS
        if {ours, peer} <= rates.keys()
    ]
    if ratios:
        echo_table([f"At {COMPARED_AT} battles", "Against", "Ratio", "Target"], ratios)


if __name__ == "__main__":
    main()
