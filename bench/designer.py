"""Times the shipyard's pages and API on a real server: `python -m bench.designer`."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

import click
import httpx
import msgspec
from msgspec.structs import replace

from bench.rig import running_rig, spread
from shipyard.pages.drafts import Draft
from shipyard.rules.design import MOST_ROWS, Design
from shipyard.rules.record import Record
from shipyard.stock import stock_designs
from tests.shipyard.yard import inputs

REPEATS = 100
LIBRARY = 1_000


def measure(label: str, ask: Callable[..., httpx.Response], bodies: list[dict[str, Any]]) -> None:
    times = []
    for body in bodies:
        began = perf_counter()
        ask(**body).raise_for_status()
        times.append(perf_counter() - began)
    click.echo(f"  {label:28} {spread(times)}")


def as_form(design: Record, action: str = "") -> dict[str, Any]:
    fields = urlencode([*inputs(Draft.of(design).typed), ("action", action)])
    return {"content": fields, "headers": {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}}


def as_file(design: Design) -> dict[str, Any]:
    return {"content": msgspec.json.encode(design)}


def variants(design: Design, series: int, count: int = REPEATS) -> list[Design]:
    """Each is new to the server, so that none is answered from its cache of sheets."""
    return [replace(design, tons=design.tons + step, role=f"Series {series}") for step in range(count)]


def with_every_list_full(design: Design) -> Design:
    lists = ("turrets", "bays", "backups", "craft", "launch_tubes")
    rows = {name: [replace(row, count=30) for row in getattr(design, name)] * MOST_ROWS for name in lists}
    return replace(design, **{name: tuple(rows[name][: MOST_ROWS - 1]) for name in lists})


@click.command()
def main() -> None:
    """Time the designer on a small ship, the largest stock ship and a very long design, then a full library."""
    stock = stock_designs()
    ships = {id: stock[id] for id in ("scout", "dreadnought")} | {"long": with_every_list_full(stock["dreadnought"])}
    with running_rig(cluster=False) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        http.get("/shipyard/designs/new/")
        http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
        keystroke, button = (partial(http.post, f"/shipyard/designs/{tail}/") for tail in ("figures", "new"))
        keep = partial(http.post, "/api/designs/")
        for name, design in ships.items():
            click.echo(name)
            measure("a change in the designer", keystroke, [as_form(each) for each in variants(design, 1)])
            measure("adding a row", button, [as_form(each, "add turrets") for each in variants(design, 2)])
            measure("filling with armour", button, [as_form(each, "fit armor") for each in variants(design, 3)])
            measure("POST /api/designs/", keep, [as_file(each) for each in variants(design, 4)])
            page = f"/shipyard/designs/{keep(**as_file(design)).json()['id']}/"
            measure("the sheet", partial(http.get, page), [{}] * REPEATS)

        http.cookies.delete("traveller_player")
        for each in variants(stock["destroyer"], 5, LIBRARY):
            keep(**as_file(each)).raise_for_status()
        click.echo(f"{LIBRARY:,} designs")
        for url in ("/shipyard/", "/shipyard/compare/", "/api/designs/"):
            measure(url, partial(http.get, url), [{}] * 10)


if __name__ == "__main__":
    main()
