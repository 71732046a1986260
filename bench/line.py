"""Times line battles, in the simulator and on a real server: `python -m bench.line --help`."""

import asyncio
from collections.abc import Iterator
from hashlib import sha256
from statistics import mean, median
from time import process_time

import click
import httpx
from msgspec.structs import replace

from bench.battles import play
from bench.rig import running_rig, spread
from combat.rules.line import ruleset
from combat.rules.line.setup import Setup
from combat.scenarios import built_in
from combat.simulator import collect_seldom
from tabletop.rules.match import Match

OPENING = 3
"""The rounds in which both fleets are nearly whole, and the most is fired."""


def rounds(setup: Setup, game: int) -> Iterator[float]:
    """The CPU seconds of each, with both captains' thinking. The first includes setting the battle up."""
    began = process_time()
    match = Match(ruleset, setup, sha256(f"bench/{game}".encode()).digest())
    state = match.start(match.sides).state
    while not state.outcome:
        for _ in match.stops:
            state = match.advance(state, {}, match.sides).state
        yield process_time() - began
        began = process_time()


def multiplied(setup: Setup, times: int, *, squadrons: bool) -> Setup:
    """In as many more squadrons, or in the same ones."""
    ships = (
        replace(ship, name=f"{ship.name}/{nth}", squadron=f"{ship.squadron_name}/{nth * squadrons}")
        for ship in setup.ships
        for nth in range(times)
    )
    return replace(setup, ships=tuple(ships), round_limit=OPENING)


def simulated(games: int) -> None:
    fleets = built_in()["trillion-credit"].setup()
    collect_seldom()
    battles = [list(rounds(fleets, game)) for game in range(games)]
    every = [seconds for battle in battles for seconds in battle]
    opening = mean(seconds for battle in battles for seconds in battle[:OPENING])
    click.echo(f"trillion-credit, {len(every)} rounds: mean {1000 * mean(every):.1f} ms, {spread(every)}")
    click.echo(f"Its first {OPENING} rounds: mean {1000 * opening:.1f} ms")
    for squadrons in (False, True):
        great = multiplied(fleets, 10, squadrons=squadrons)
        cost = mean(seconds for game in range(3) for seconds in rounds(great, game))
        how = "ten times the squadrons" if squadrons else "the same squadrons"
        click.echo(f"Ten times the ships in {how}: {1000 * cost:.0f} ms, which is {cost / opening:.1f} times")
    duel = built_in()["cruiser-duel"].setup()
    duels = [sum(rounds(duel, game)) for game in range(1_000)]
    click.echo(f"1,000 cruiser duels: mean {1000 * mean(duels):.1f} ms, median {1000 * median(duels):.1f} ms")


def served(games: int) -> None:
    """With one stop a round, so that each wait is a whole round."""
    waits: list[float] = []
    with running_rig(cluster=False) as rig, httpx.Client(base_url=rig.urls[0], trust_env=False, timeout=60) as http:
        before = rig.cpu_seconds()
        for _ in range(games):
            battle = http.post("/api/battles/", json={"scenario": "trillion-credit", "stops": "one"}).json()
            asyncio.run(play(rig, battle, 0.02, waits, float("inf"), ruleset))
        used = rig.cpu_seconds() - before
    click.echo(
        f"Last commit to result on both sockets, {len(waits)} rounds: {spread(waits)}, worst {1000 * max(waits):.0f} ms"
    )
    click.echo(f"Server CPU for each round, making the battles included: {1000 * used / len(waits):.0f} ms")


@click.command()
@click.option("--games", default=10, show_default=True, help="Battles of trillion-credit.")
@click.option("--server", is_flag=True, help="Resolve, store and push each round on a fresh server.")
def main(games: int, server: bool) -> None:
    (served if server else simulated)(games)


if __name__ == "__main__":
    main()
