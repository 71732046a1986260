"""Times the vessel pages, API and reader on a real server: `python -m bench.vessels`."""

from functools import partial
from time import process_time

import click
import httpx
from msgspec.structs import replace

from bench.designer import as_form, measure
from bench.rig import running_rig
from shipyard.rules.vessels.reader import MOST_VESSELS, read_vessels
from shipyard.rules.vessels.vessel import MOST_ROWS
from shipyard.rules.vessels.writer import write_vessel
from shipyard.stock import stock_vessels

REPEATS = 30


@click.command()
def main() -> None:
    """Time a small sheet and the longest allowed, alone and in the largest file."""
    stock = stock_vessels()
    ironclad = stock["ironclad"]
    sheets = {"trireme": stock["trireme"], "longest": replace(ironclad, weapons=(ironclad.weapons * 5)[:MOST_ROWS])}
    with running_rig(cluster=False) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        http.get("/shipyard/vessels/new/")
        http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
        keep = partial(http.post, "/api/vessels/imports/")
        for name, vessel in sheets.items():
            click.echo(name)
            file = "".join(write_vessel(replace(vessel, name=f"{name} {n}")) for n in range(MOST_VESSELS))
            measure(
                "a change in the editor", partial(http.post, "/shipyard/vessels/figures/"), [as_form(vessel)] * REPEATS
            )
            page = keep(content=write_vessel(vessel)).json()["vessels"][0]["url"]
            measure("the sheet", partial(http.get, page), [{}] * REPEATS)
            measure(f"importing {MOST_VESSELS}", keep, [{"content": file}] * 3)
            began = process_time()
            read_vessels(file)
            click.echo(f"  {'of which reading':28} {(process_time() - began) * 1000:.0f} ms of CPU")


if __name__ == "__main__":
    main()
