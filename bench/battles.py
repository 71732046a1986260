"""Plays real battles over sockets against a real server: `python -m bench.battles --help`.

The computer captain runs here in the client, so the server does for these seats just what it does for people.
"""

import asyncio
from contextlib import AsyncExitStack
from itertools import cycle
from time import perf_counter
from typing import Any

import click
import httpx
import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

from bench.rig import Rig, running_rig, spread
from combat.rules.vector import ruleset as vector
from tabletop.rules.ruleset import AnyRuleset


class Heard(msgspec.Struct):
    type: str
    step: int | None = None
    finished: bool = False
    your_move: bool = False
    covers: list[str] = []
    view: msgspec.Raw = msgspec.Raw()


async def hear(socket: ClientConnection, kind: str) -> tuple[Heard, float]:
    while True:
        frame = await socket.recv(decode=False)
        arrived = perf_counter()
        message = msgspec.json.decode(frame, type=Heard)
        if message.type == kind:
            return message, arrived
        if message.type in ("error", "trouble"):
            raise click.ClickException(frame.decode())


def commit_for(state: Heard, ruleset: AnyRuleset) -> bytes:
    view = msgspec.json.decode(state.view, type=ruleset.VIEW)
    orders = {phase: ruleset.suggest(view, phase) for phase in state.covers}
    return msgspec.json.encode({"type": "commit", "step": state.step, "orders": orders})


async def play(
    rig: Rig, battle: dict[str, Any], pause: float, waits: list[float], until: float, ruleset: AnyRuleset = vector
) -> None:
    """Seats commit one by one, as people do, so that no two of a battle share a transaction."""
    async with AsyncExitStack() as stack:
        sockets = []
        for seat, url in zip(battle["seats"], cycle(rig.urls)):
            address = f"{url.replace('http', 'ws')}/ws/battles/{battle['id']}/"
            sockets.append(await stack.enter_async_context(connect(address, proxy=None, max_size=None)))
            await sockets[-1].send(msgspec.json.encode({"type": "hello", "token": seat["token"]}), text=True)
        states = [(await hear(socket, "state"))[0] for socket in sockets]
        while not states[0].finished and perf_counter() < until:
            *early, (last, final) = [
                (socket, commit_for(state, ruleset))
                for socket, state in zip(sockets, states, strict=True)
                if state.your_move
            ]
            for socket, commit in early:
                await socket.send(commit, text=True)
                await hear(socket, "ack")
            await asyncio.sleep(pause)
            sent = perf_counter()
            await last.send(final, text=True)
            results = await asyncio.gather(*(hear(socket, "state") for socket in sockets))
            waits.append(max(arrived for _, arrived in results) - sent)
            states = [state for state, _ in results]


async def load(rig: Rig, wanted: dict[str, str], battles: int, seconds: float, pause: float) -> list[float]:
    waits: list[float] = []
    until = perf_counter() + seconds
    async with httpx.AsyncClient(base_url=rig.urls[0], trust_env=False, timeout=60) as http:

        async def table() -> None:
            while perf_counter() < until:
                battle = (await http.post("/api/battles/", json=wanted)).raise_for_status().json()
                await play(rig, battle, pause, waits, until)

        await asyncio.gather(*(table() for _ in range(battles)))
    return waits


@click.command()
@click.option("--scenario", default="skirmish", show_default=True)
@click.option("--stops", default="two", show_default=True)
@click.option("--battles", default=1, show_default=True, help="How many are in play at once.")
@click.option("--seconds", default=20.0, show_default=True)
@click.option("--pause", default=0.02, show_default=True, help="Seconds of thought before each step's last commit.")
@click.option("--cluster", is_flag=True, help="Two processes on PostgreSQL and Redis, with the seats dealt between.")
def main(scenario: str, stops: str, battles: int, seconds: float, pause: float, cluster: bool) -> None:
    """Time from the last commit to the result on every socket, and stops per CPU-second of the server."""
    with running_rig(cluster=cluster) as rig:
        busy = psutil.cpu_percent(1)
        before = rig.cpu_seconds()
        waits = asyncio.run(load(rig, {"scenario": scenario, "stops": stops}, battles, seconds, pause))
        used = rig.cpu_seconds() - before
    click.echo(f"{scenario}, {battles} at once: {len(waits)} stops. Beforehand the machine was {busy:.0f}% busy.")
    click.echo(f"Last commit to result on every socket: {spread(waits)}")
    click.echo(f"Stops per CPU-second, making and joining the battles included: {len(waits) / used:.0f}")


if __name__ == "__main__":
    main()
