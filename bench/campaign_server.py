"""Time campaigns through a real server: starting one, its turns with their battles, and its pages."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

import click

from bench.rig import Rig, echo_table, running_rig
from campaign.rules.sectors.generator import generate_sector
from campaign.rules.sectors.places import number_of
from tests.plumbing.clients import Game, http, new_client

FLEET = {"patrol-cruiser": 4, "destroyer": 3, "missile-cruiser": 1, "supply-ship": 1, "heavy-cruiser": 1}
FLOTILLA = {"freighter": 4, "corvette": 3, "fleet-destroyer": 2, "oiler": 1}


def _fleets(ships: int, kinds: dict[str, int]) -> list[dict[str, Any]]:
    entries = [{"design": design, "count": count} for design, count in kinds.items()]
    return [{"name": f"Fleet {n}", "ships": entries} for n in range(ships // sum(kinds.values()))]


def _sector_file(seed: int) -> dict[str, str]:
    worlds = generate_sector(seed).worlds
    lines = (f"{number_of(w.at)}\t{w.name}\t{w.uwp}\t{w.multiplier}{w.belts}{w.gas_giants}" for w in worlds)
    return {"name": f"Sector {seed}", "text": "\n".join(["Hex\tName\tUWP\tPBG", *lines])}


def great_war(seed: int) -> dict[str, Any]:
    """16 sectors, 8 sides and 2,000 ships."""
    sides = [{"name": f"Side {n}", "worlds": 40, "credits": 10**12, "fleets": _fleets(250, FLEET)} for n in range(8)]
    return {"title": "A great war", "map": {"sectors": [_sector_file(seed + n) for n in range(16)]}, "sides": sides}


def great_sea(seed: int) -> dict[str, Any]:
    """The largest map, with islands, and 4 sides of 100 vessels."""
    rows = ["".join("#" if (7 * c + 13 * r + seed) % 23 == 0 else "." for c in range(99)) for r in range(99)]
    ports = [{"name": f"Port {hex}", "hex": hex} for hex in ("0505", "9505", "0595", "9595")]
    escorts = {"fleet-destroyer": 6, "light-cruiser": 4}
    fleets = [each | {"name": f"Squadron {n}"} for n, each in enumerate(_fleets(50, escorts))] + _fleets(50, FLOTILLA)
    sides = [
        {"name": f"Side {n}", "capital": p["name"], "credits": 10**9, "fleets": fleets} for n, p in enumerate(ports)
    ]
    return {"theatre": "sea", "title": "A great sea", "map": {"rows": "\n".join(rows), "ports": ports}, "sides": sides}


def measure(rig: Rig, campaign: Any, seats: list[str], turns: int) -> dict[str, list[float]]:
    """The first seat commits what the computer suggests, and the computer plays the rest and every battle."""
    times: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        began = rig.cpu_seconds()
        yield
        times[name].append(rig.cpu_seconds() - began)

    wanted = {"scenario": campaign, "computer": seats[1:], "referee": True}
    with timed("Start it"):
        game = Game(
            type("Server", (), {"url": rig.urls[0]}),
            "campaigns",
            http.post(f"{rig.urls[0]}/api/campaigns/", json=wanted),
        )
    seat, pages = (
        game.seats[0],
        new_client(headers=game.seats[0].headers, base_url=f"{rig.urls[0]}/campaigns/{game.id}"),
    )
    with timed("The map"):
        seat.get("map/")
    with seat.socket("?suggest=1") as socket:
        state = socket.state
        while state["round"] <= turns and not state["finished"]:
            orders = {"orders": state["suggested_orders"]["orders"] | {"delegate": True}}
            with timed("A turn, from the last commit to the next state"):
                socket.send(type="commit", step=state["step"], orders=orders)
                state = socket.next("state", step=state["step"] + 1)
            if any(not battle["finished"] for battle in game.referee.get("battles/")):
                with timed("A turn's battles, fought by the computer and brought back"):
                    while any(not battle["finished"] for battle in game.referee.get("battles/")):
                        time.sleep(0.3)
            state = seat.get("?suggest=1")
    for name, ask in {
        "The whole log, as the screen asks on opening": lambda: seat.get("events/"),
        "The news page": lambda: pages.get("/news/").raise_for_status(),
        "The ledger page": lambda: pages.get("/ledger/").raise_for_status(),
        "The ledger as CSV": lambda: seat.ask("GET", "ledger.csv").raise_for_status(),
    }.items():
        for _ in range(3):
            with timed(name):
                ask()
    click.echo(f"{state['title']}: {state['round'] - 1} turns, {len(game.referee.get('battles/'))} battles")
    return times


@click.command()
@click.option("--turns", default=8)
@click.option("--seed", default=1)
@click.option("--only", multiple=True, type=click.Choice(["border-war", "convoy-war", "stars", "sea"]))
def main(turns: int, seed: int, only: tuple[str, ...]) -> None:
    with running_rig(cluster=False) as rig:
        seats = {each["id"]: each["seats"] for each in http.get(f"{rig.urls[0]}/api/campaigns/").json()}
        wars: dict[str, Any] = {"border-war": "border-war", "convoy-war": "convoy-war"}
        wars |= {"stars": great_war(seed), "sea": great_sea(seed)}
        found = {
            name: measure(rig, war, seats.get(name) or [side["name"] for side in war["sides"]], turns)
            for name, war in wars.items()
            if name in (only or wars)
        }
    names = dict.fromkeys(name for times in found.values() for name in times)
    cells = [[n, *(f"{1000 * median(t[n]):,.0f}" if n in t else "" for t in found.values())] for n in names]
    echo_table(["Server CPU, median ms", *found], cells)


if __name__ == "__main__":
    main()
