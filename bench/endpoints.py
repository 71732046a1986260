"""Times the endpoints of a battle, or every page, endpoint and command: `python -m bench.endpoints --help`."""

from time import perf_counter
from typing import Any

import click
import httpx

from bench.rig import echo_table, running_rig, spread
from bench.survey import survey

REPEATS = 30


def measure(http: httpx.Client, label: str, method: str, url: str, **options: Any) -> None:
    times = []
    for _ in range(REPEATS):
        began = perf_counter()
        response = http.request(method, url, **options).raise_for_status()
        times.append(perf_counter() - began)
    click.echo(f"{method:6} {label:22} {response.num_bytes_downloaded:9,} B sent  {spread(times)}")


def time_everything() -> None:
    watches = survey(1), survey(10)
    usual, large = (watch.seconds for watch in watches)
    worst_first = sorted(large, key=large.__getitem__, reverse=True)
    rows = [(label, f"{1000 * usual[label]:,.0f}", f"{1000 * large[label]:,.0f}") for label in worst_first]
    echo_table(("Request", "Usual size, CPU ms", "Ten times"), rows)
    missed = sorted(f"{method} {path}" for method, path in watches[0].untimed | watches[1].untimed)
    click.echo(f"\nOperations of the API that were not timed: {', '.join(missed) or 'none'}")


@click.command()
@click.option("--scenario", default="skirmish", show_default=True)
@click.option("--cluster", is_flag=True, help="On PostgreSQL and Redis.")
@click.option(
    "--everything", is_flag=True, help="Pages, endpoints and commands, at the usual size and at ten times it."
)
def main(scenario: str, cluster: bool, everything: bool) -> None:
    """Time the endpoints at the first step of a battle, and again when the computer has played it to its end."""
    if everything:
        time_everything()
        return
    with running_rig(cluster=cluster) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        for page in ("/healthz", "/", "/api/schema/"):
            measure(http, page, "GET", page)
        http.cookies.clear()
        measure(http, "/api/battles/", "POST", "/api/battles/", json={"scenario": scenario})

        def sit(**wanted: Any) -> tuple[str, list[str]]:
            battle = http.post("/api/battles/", json={"scenario": scenario, **wanted}).raise_for_status().json()
            http.headers["Authorization"] = f"Bearer {battle['seats'][0]['token']}"
            return f"/api/battles/{battle['id']}/", [seat["name"] for seat in battle["seats"]]

        url, seats = sit()
        orders = {"step": 1, "orders": http.get(f"{url}?suggest=1").json()["suggested_orders"]}
        measure(http, "state", "GET", url)
        for method, tail in (("POST", "preview/"), ("PUT", "draft/"), ("POST", "orders/")):
            measure(http, tail, method, url + tail, json=orders)

        del http.headers["Authorization"]
        url, _ = sit(computer=seats)
        while not (state := http.get(url).json())["finished"]:
            pass
        click.echo(f"After {state['step']} steps:")
        for tail in ("timeline/", "steps/2/", "events/", "report/", "export/"):
            measure(http, tail, "GET", url + tail)


if __name__ == "__main__":
    main()
