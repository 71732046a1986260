"""Time the rules alone on a large battle: a whole round, with every seat's views.

python -m bench.rounds [--ships 100] [--rounds 5] [--worlds 0]
"""

import argparse
from collections.abc import Sequence
from statistics import median
from time import process_time
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.setup import Setup, ShipPlan
from combat.rules.vector.worlds import World
from shipyard.rules.fitting_out import profile_of
from shipyard.stock import stock_designs
from tabletop.rules.hexes import Hex
from tabletop.rules.match import Match, Step
from tabletop.rules.ruleset import SeatPlan

DESIGNS = ("escort", "mercenary-cruiser", "patrol-cruiser", "mercenary-cruiser")
SIDES = {"Navy": -1, "Raiders": 1}


def worlds(count: int) -> tuple[World, ...]:
    """A gas giant on the flank of the battle, and moons in the thick of it."""
    giant = World(name="Giant", at=Hex(0, 10), diameter=88_000, gravity=2_500, gas_giant=True)
    moons = (World(name=f"Moon {n}", at=Hex(n % 5 - 2, 3 - 2 * n), diameter=3_000, gravity=200) for n in range(count))
    return (giant, *moons)[:count]


def fleets(ships: int, designs: Sequence[str] = DESIGNS) -> Setup:
    """Two walls of ships, ten abreast, that start 24 hexes apart."""
    plans = (
        ShipPlan(
            name=f"{side} {nth}",
            seat=side,
            profile=profile_of(stock_designs()[designs[nth % len(designs)]]),
            at=Hex(sign * (12 + nth // 10 % 8), sign * (nth % 10 - 5)),
            vector=Hex(-sign, 0),
        )
        for side, sign in SIDES.items()
        for nth in range(ships // 2)
    )
    return Setup(seats=tuple(SeatPlan(side, side) for side in SIDES), ships=tuple(plans))


def fleets_scenario(ships: int) -> dict[str, Any]:
    """The same fleets as the API takes them, at rest and known to each other."""
    setup = fleets(ships)
    seats = [
        {
            "name": seat.name,
            "ships": [
                {"name": ship.name, "design": DESIGNS[nth % len(DESIGNS)], "at": [ship.at.q, ship.at.r], "known": True}
                for nth, ship in enumerate(ship for ship in setup.ships if ship.seat == seat.name)
            ],
        }
        for seat in setup.seats
    ]
    return {"title": "Fleets", "seats": seats}


def shown(match: Match, step: Step) -> dict[str, Any]:
    """Make and encode all that each seat is sent. Gives the views."""
    views, covers, rules = {}, match.covered(match.status(step.state)), match.ruleset
    for seat in match.sides:
        viewer = match.viewer(seat)
        views[seat] = view = match.view(step.state, viewer)
        defaults = {phase: rules.default_order(view, phase) for phase in covers}
        msgspec.json.encode([view, rules.choices(view, covers), match.told(step.records, viewer, view), defaults])
    return views


def timed_round(match: Match, step: Step, views: dict[str, Any]) -> tuple[Step, dict[str, Any], float]:
    """The captain's orders stand for the players', so the time that they take is not counted."""
    spent = 0.0
    for _ in match.stops:
        orders = {seat: match.suggested_orders(views[seat], match.status(step.state)) for seat in match.sides}
        began = process_time()
        step = match.advance(step.state, orders, ())
        views = shown(match, step)
        spent += process_time() - began
        if match.status(step.state).outcome:
            break
    return step, views, spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ships", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--worlds", type=int, default=0)
    given = parser.parse_args()
    match = Match(ruleset, replace(fleets(given.ships), worlds=worlds(given.worlds)), b"rounds")
    step = match.start(())
    views, times = shown(match, step), list[float]()
    while len(times) < given.rounds and not match.status(step.state).outcome:
        salvos, ships = len(step.state.salvos), sum(not s.fate for s in step.state.ships.values())
        step, views, spent = timed_round(match, step, views)
        times.append(spent)
        print(f"Round {len(times)}: {ships} ships, {salvos} salvos, {1000 * spent:.0f} ms")
    print(f"Median {1000 * median(times):.0f} ms of CPU, worst {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    main()
