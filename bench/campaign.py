"""Time the rules of a large star campaign: a week resolved, and what each seat is then sent.

python -m bench.campaign [--sectors 16] [--sides 8] [--ships 2000] [--weeks 6] [--seed 1] [--news-by-ship]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from math import isqrt
from random import Random
from statistics import median
from time import process_time
from typing import Any

import msgspec

from campaign.rules.sectors.generator import generate_sector
from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sides import Side
from campaign.rules.stars import ruleset
from campaign.rules.stars.meetings import StarResult
from campaign.rules.stars.orders import FleetOrder, Orders, Restock, Travel
from campaign.rules.stars.setup import Charter, FleetPlan, Options, Outfit, Setup, ShipPlan
from shipyard.stock import stock_designs
from tabletop.rules.codec import pack
from tabletop.rules.dice import Dice
from tabletop.rules.match import Match

FLEET = ("patrol-cruiser",) * 4 + ("destroyer",) * 3 + ("missile-cruiser", "supply-ship", "heavy-cruiser")
REALM = 150
"""Worlds to a side."""
VOYAGE = 20
"""Parsecs, at most."""


def war(sectors: int, sides: int, ships: int, rng: Random, news_by_ship: bool) -> Setup:
    """Neighbouring realms in the middle of the map, with fleets of ten spread through each."""
    across = isqrt(sectors - 1) + 1
    chart = StarMap(tuple(generate_sector(rng.random()).placed(n % across, n // across) for n in range(sectors)))
    middle = list(chart.worlds)[len(chart.worlds) // 2]
    free = sorted(chart.worlds, key=middle.distance)[: sides * REALM]
    size, plans, outfits = len(free) // sides, [], {}
    for name in (f"Side {n + 1}" for n in range(sides)):
        capital = free[-1]
        free.sort(key=capital.distance)
        realm, free = free[:size], sorted(free[size:], key=middle.distance)
        plans.append(Side(name=name, seats=(name,), capital=capital, holds=tuple(realm)))
        fleets = (
            FleetPlan(
                name=f"Fleet {n}",
                at=rng.choice(realm),
                ships=tuple(ShipPlan(name=f"Ship {n}-{nth}", design=design) for nth, design in enumerate(FLEET)),
            )
            for n in range(ships // sides // len(FLEET))
        )
        outfits[name] = Outfit(credits=10**12, designs=stock_designs(), fleets=tuple(fleets))
    options = Options(news_by_ship=news_by_ship)
    return Setup(charter=Charter(star_map=chart, sides=tuple(plans), options=options), outfits=outfits)


def voyages(view: Any, rng: Random) -> Orders:
    """Every fleet gets a new destination every week, so that every route is planned afresh."""
    worlds, fleets = view.charter.star_map.worlds, {}
    for fleet in view.forces[0].fleets:
        to = rng.choice([at for at in worlds if at.distance(fleet.at) <= VOYAGE])
        fleets[fleet.name] = FleetOrder(tasks=(Restock(), Travel(to=to)))
    return Orders(fleets=fleets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("sectors", 16), ("sides", 8), ("ships", 2_000), ("weeks", 6), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--news-by-ship", action="store_true")
    args = parser.parse_args()
    rng, times = Random(args.seed), defaultdict(list)

    @contextmanager
    def timed(what: str) -> Iterator[None]:
        began = process_time()
        yield
        times[what].append(process_time() - began)

    setup = war(args.sectors, args.sides, args.ships, rng, args.news_by_ship)
    match = Match(ruleset, setup, b"bench")
    state, seat = match.start(()).state, next(iter(match.sides))
    for week in range(args.weeks):
        views = {each: match.view(state, match.viewer(each)) for each in match.sides}
        commits = {each: {"orders": voyages(view, rng)} for each, view in views.items()}
        with timed("one seat's check"):
            match.check(views[seat], commits[seat])
        with timed("one seat's preview"):
            ruleset.preview(views[seat], commits[seat])
        with timed("a week, every side played by the computer"):
            pack(match.advance(state, {}, match.sides).state)
        with timed("a week, every fleet on a new route"):
            step = match.advance(state, commits, ())
            stored = pack(step.state)
        with timed("one seat's view, choices and news"):
            view = match.view(step.state, viewer := match.viewer(seat))
            sent = msgspec.json.encode(
                [view, ruleset.choices(view, ["orders"]), match.told(step.records, viewer, view)]
            )
        state = step.state
        while meeting := next((each for each in state.meetings if each.open), None):
            with timed("a battle's result"):
                state, _ = ruleset.edit(setup, state, StarResult(meeting=meeting.id), Dice(b"bench", str(week)))
    ships = sum(len(force.ships) for force in state.forces.values())
    print(f"{len(setup.charter.star_map.worlds):,} worlds, {args.sides} sides, {ships:,} ships; CPU time")
    for what, seconds in times.items():
        print(f"{what}: median {median(seconds) * 1000:,.0f} ms, worst {max(seconds) * 1000:,.0f} ms")
    print(f"stored state {len(stored) / 1000:,.0f} kB; sent to one seat {len(sent) / 1000:,.0f} kB")


if __name__ == "__main__":
    main()
