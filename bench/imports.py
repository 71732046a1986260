"""Times importing 1,000 USP blocks, and a tournament fleet's pages: `python -m bench.imports`."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import click
from msgspec.structs import replace

from bench.rig import running_rig
from shipyard.rules.exchange.usp_writer import usp_block
from shipyard.stock import stock_designs
from tests.plumbing.clients import new_client

CSRF = "t" * 32
BLOCKS = 1_000
REPEATS = 5


def blocks(series: int, count: int = BLOCKS) -> str:
    """The stock designs in turn, each at a tonnage of its own, so that no cache has seen any of them."""
    stock = list(stock_designs().values())
    designs = (stock[n % len(stock)] for n in range(count))
    varied = (replace(d, name=f"{d.name} {series}-{n}", tons=d.tons + n // len(stock)) for n, d in enumerate(designs))
    return "\nHere is another of mine.\n\n".join(map(usp_block, varied))


def measure(label: str, act: Callable[[Any], object], inputs: list[Any]) -> None:
    times = []
    for each in inputs:
        began = perf_counter()
        act(each)
        times.append(1000 * (perf_counter() - began))
    click.echo(f"  {label:36} median {statistics.median(times):6.0f} ms, worst {max(times):6.0f} ms")


def command(path: Path, *options: str) -> None:
    subprocess.run([sys.executable, "-m", "traveller", "ship", str(path), *options], check=True, capture_output=True)


def through_the_server(url: str, path: str, as_form: dict[str, str] | None, text: str) -> None:
    """As a new player each time."""
    with new_client(base_url=url, cookies={"csrftoken": CSRF}, headers={"X-CSRFToken": CSRF}) as client:
        if as_form is None:
            answer = client.post(path, content=text)
        else:
            answer = client.post(path, files={"files": ("ships.txt", text)}, data=as_form)
    assert answer.status_code < 400, answer.text[:500]


def fleet_timings(url: str) -> None:
    with new_client(base_url=url) as client:
        client.headers["Authorization"] = f"Bearer {client.post('/api/players/').json()['token']}"
        squadrons = [{"design": id, "count": 5} for id, design in stock_designs().items() if design.tons < 100_000]
        fleet = client.post("/api/fleets/", json={"name": "Bench", "squadrons": squadrons}).json()
        id = fleet["id"]
        click.echo(f"A fleet of {fleet['sheet']['ships']} ships in {len(squadrons)} classes")
        for path in ("/shipyard/fleets/{}/", "/api/fleets/{}/", "/api/fleets/{}/usp/", "/battles/muster/?fleet={}"):
            measure(path.format("ID"), lambda each: client.get(each).raise_for_status(), [path.format(id)] * REPEATS)
        battles = [{"fleets": [{"fleet": id}] * 2}] * REPEATS
        measure("A battle against its like", lambda b: client.post("/api/battles/", json=b).raise_for_status(), battles)


def main() -> None:
    for count in (1, BLOCKS):
        click.echo(f"{count:,} USP blocks, {len(blocks(0, count)):,} bytes")
        with tempfile.TemporaryDirectory() as folder, running_rig(cluster=False) as rig:
            path = Path(folder) / "ships.txt"
            path.write_text(blocks(0, count), encoding="utf-8")
            measure("traveller ship --json", lambda each: command(each, "--json"), [path] * REPEATS)
            measure("traveller ship", command, [path] * REPEATS)
            ways: dict[str, tuple[str, dict[str, str] | None]] = {
                "API, preview": ("/api/imports/preview/", None),
                "API, read and keep": ("/api/imports/", None),
                "Page, review": ("/shipyard/import/", {}),
                "Page, keep": ("/shipyard/import/", {"keep": "designs"}),
            }
            for nth, (label, way) in enumerate(ways.items(), 1):
                texts = [blocks(10 * nth + run, count) for run in range(REPEATS)]
                measure(label, partial(through_the_server, rig.urls[0], *way), texts)
            if count == BLOCKS:
                fleet_timings(rig.urls[0])


if __name__ == "__main__":
    main()
