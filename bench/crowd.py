"""How long players wait on a busy server: `python -m bench.crowd --help`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Thread

import click
import httpx
import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from bench.load import Load, install_peer, loading, our_server
from bench.rig import echo_table
from bench.rounds import SIDES, fleets_scenario

ROWS = {
    "alone": ("Nothing", 0, 0),
    "idle": ("5,000 idle sockets", 5000, 0),
    "giant": ("A battle of 500 ships that never pauses", 0, 500),
}


@contextmanager
def giant_battle(url: str, ships: int) -> Iterator[None]:
    """The computer plays both sides as fast as it can, and each has a socket that is sent all that a player is."""
    wanted = {"scenario": fleets_scenario(ships), "computer": list(SIDES)}
    battle = httpx.post(f"{url}/api/battles/", json=wanted, timeout=120, trust_env=False).raise_for_status().json()
    with ExitStack() as stack:
        for seat in battle["seats"]:
            address = f"{url.replace('http', 'ws')}/ws/battles/{battle['id']}/"
            socket = stack.enter_context(connect(address, proxy=None, max_size=None))
            socket.send(msgspec.json.encode({"type": "hello", "token": seat["token"]}), text=True)
            Thread(target=_drain, args=[socket], daemon=True).start()
        yield


def _drain(socket: ClientConnection) -> None:
    with suppress(ConnectionClosed):
        while True:
            socket.recv(decode=False)


@click.command()
@click.option(
    "--row", "rows", type=click.Choice(list(ROWS)), multiple=True, default=list(ROWS), help="By default, all."
)
@click.option("--battles", default=200, show_default=True)
@click.option("--pace", default=5.0, show_default=True, help="The seconds that each stop takes.")
@click.option("--seconds", default=25.0, show_default=True, help="The timed part of each run.")
@click.option("--cluster", is_flag=True, help="Two processes on PostgreSQL and Redis.")
def main(rows: tuple[str, ...], battles: int, pace: float, seconds: float, cluster: bool) -> None:
    """Time from the last commit to the result on every socket, in `skirmish` battles at a human pace."""
    install_peer()
    table = []
    for title, idle, ships in map(ROWS.__getitem__, rows):
        load = Load("skirmish", battles, seconds, pace, idle, warm_up=0)
        with our_server(cluster=cluster) as rig, ExitStack() as besides, loading(rig, load) as results:
            if ships:
                besides.enter_context(giant_battle(rig.urls[0], ships))
        (result,) = results
        waits = (f"{result.wait(percentile):.0f} ms" for percentile in (50, 99))
        table.append([title, *waits, f"{result.cpu_seconds / result.seconds:.0%}", f"{result.megabytes:.0f} MB"])
    echo_table([f"Besides {battles} battles", "Median wait", "p99", "Of one core", "Memory"], table)


if __name__ == "__main__":
    main()
