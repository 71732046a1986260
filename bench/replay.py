"""Times the opening of a long battle's shared replay: `python -m bench.replay --help`."""

from time import perf_counter

import click
import httpx
from websockets.sync.client import connect

from bench.rig import running_rig, spread

REPEATS = 20


def play(http: httpx.Client, scenario: str, rounds: int) -> tuple[str, str]:
    """The computer fights, and the referee mends every ship at every stop. Gives the id and the replay's secret."""
    whole = http.get(f"/api/scenarios/{scenario}/").raise_for_status().json()["scenario"]
    wanted = {"scenario": whole | {"round_limit": rounds}, "referee": True}
    battle = http.post("/api/battles/", json=wanted).raise_for_status().json()
    url, referee = f"/api/battles/{battle['id']}/", {"Authorization": f"Bearer {battle['referee']['token']}"}

    def act(kind: str, **fields: object) -> None:
        http.post(f"{url}acts/", json={"act": {"kind": kind, **fields}}, headers=referee).raise_for_status()

    act("hold")
    for seat in battle["seats"]:
        act("stand_in", seat=seat["name"])
    while not (state := http.get(url, headers=referee).json())["finished"]:
        for ship in state["view"]["ships"].values():
            if ship["figures"]["hull"] < ship["figures"]["full_hull"] or ship["figures"]["damage"]:
                act("edit", edit={"kind": "mend", "ship": ship["id"]})
        act("resolve")
    if state["round"] < rounds:
        click.echo(f"It ended in round {state['round']}. Playing another.")
        return play(http, scenario, rounds)
    click.echo(f"{scenario}: {state['round']} rounds in {state['step']} steps.")
    return battle["id"], http.post(f"{url}spectators/", headers=referee).json()["join_url"].partition("#")[2]


@click.command()
@click.option("--scenario", default="duel", show_default=True)
@click.option("--rounds", default=100, show_default=True)
@click.option("--cluster", is_flag=True, help="On PostgreSQL and Redis.")
def main(scenario: str, rounds: int, cluster: bool) -> None:
    """Time, one after another, all that the battle screen fetches for a replay: page, state, log and report."""
    with running_rig(cluster=cluster) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        id, secret = play(http, scenario, rounds)
        http.headers["Authorization"] = f"Bearer {secret}"
        shown, whole = [], []
        for _ in range(REPEATS):
            began = perf_counter()
            http.get(f"/battles/{id}/").raise_for_status()
            with connect(f"{rig.urls[0].replace('http', 'ws')}/ws/battles/{id}/", proxy=None, max_size=None) as socket:
                socket.send(f'{{"type": "hello", "token": "{secret}"}}')
                socket.recv()
                shown.append(perf_counter() - began)
                events = http.get(f"/api/battles/{id}/events/").raise_for_status()
                http.get(f"/api/battles/{id}/report/").raise_for_status()
                whole.append(perf_counter() - began)
    click.echo(f"Page and state: {spread(shown)}")
    click.echo(f"With all {len(events.json()['events']):,} events and the report: {spread(whole)}")
    click.echo(f"The first time, before the server has kept them: {1000 * whole[0]:.0f} ms")


if __name__ == "__main__":
    main()
