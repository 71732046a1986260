"""Times the proving ground, and what it costs a live battle: `python -m bench.proving --help`."""

import subprocess
import sys
from time import perf_counter, sleep
from typing import Any

import click
import httpx

from bench.endpoints import measure
from bench.rig import running_rig, spread

COMMITS = 200


def run(http: httpx.Client, label: str, wanted: dict[str, Any]) -> dict[str, Any]:
    began = perf_counter()
    trial: dict[str, Any] = http.post("/api/trials/", json=wanted).raise_for_status().json()
    while trial["state"] == "running":
        sleep(0.05)
        trial = http.get(f"/api/trials/{trial['id']}/").json()
    click.echo(f"{label}: {trial['played']:,} battles in {perf_counter() - began:.2f} s")
    return trial


def commits(url: str) -> list[float]:
    """Each from sending one seat's orders for a `skirmish` to their acknowledgement, at a brisk player's pace."""
    times: list[float] = []
    with httpx.Client(base_url=url, trust_env=False) as http:
        while len(times) < COMMITS:
            battle = http.post("/api/battles/", json={"scenario": "skirmish"}).json()
            for seat in battle["seats"] * 10:
                path, token = f"/api/battles/{battle['id']}/", {"Authorization": f"Bearer {seat['token']}"}
                if (state := http.get(f"{path}?suggest=1", headers=token).json())["your_move"]:
                    sleep(0.02)
                    orders, began = {"step": state["step"], "orders": state["suggested_orders"]}, perf_counter()
                    http.post(f"{path}orders/", json=orders, headers=token).raise_for_status()
                    times.append(perf_counter() - began)
    return times


@click.command()
@click.option("--scenario", default="cruiser-duel", show_default=True)
@click.option("--games", default=1000, show_default=True)
@click.option("--cluster", is_flag=True, help="On PostgreSQL and Redis.")
def main(scenario: str, games: int, cluster: bool) -> None:
    """Time a trial by the command and the API, its pages, and a live battle's commits with and without a trial."""
    began = perf_counter()
    command = [sys.executable, "-m", "traveller", "simulate", scenario, "--games", str(games), "--jobs", "2"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    click.echo(f"traveller simulate --jobs 2: {games:,} battles in {perf_counter() - began:.2f} s")
    with running_rig(cluster=cluster) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        http.headers["Authorization"] = f"Bearer {http.post('/api/players/').json()['token']}"
        wanted, before = {"scenario": scenario, "games": games, "seed": 0}, rig.cpu_seconds()
        run(http, "The API, starting its workers", wanted)
        click.echo(f"  {rig.cpu_seconds() - before:.2f} CPU-seconds")
        trial = run(http, "The API, with workers ready", wanted)
        measure(http, "the form", "GET", "/proving-ground/?design=heavy-cruiser")
        measure(http, "the results", "GET", f"/proving-ground/{trial['id']}/")
        began = perf_counter()
        battle = http.post(f"/api/trials/{trial['id']}/battles/1/replay/").json()["battle"]
        while not http.get(f"/api/battles/{battle}/").json()["finished"]:
            sleep(0.01)
        click.echo(f"A battle is ready to replay in {1000 * (perf_counter() - began):.0f} ms")

        click.echo(f"A live commit, idle:            {spread(commits(rig.urls[0]))}")
        endless = http.post("/api/trials/", json={"scenario": "skirmish", "games": 10_000}).json()
        click.echo(f"A live commit, during a trial:  {spread(commits(rig.urls[0]))}")
        assert http.post(f"/api/trials/{endless['id']}/cancel/").json()["state"] == "cancelled"


if __name__ == "__main__":
    main()
