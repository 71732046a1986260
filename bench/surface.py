"""Time the rules alone on a large surface action: a whole turn, with every seat's views.

python -m bench.surface [--vessels 100] [--turns 8]
"""

import argparse
from statistics import median
from time import process_time

from bench.rounds import shown, timed_round
from combat.rules.surface import ruleset
from combat.rules.surface.chart import Chart, Shoal
from combat.rules.surface.geometry import Point
from combat.rules.surface.setup import Setup, ShipPlan
from shipyard.stock import stock_vessels
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan

SHEETS = (
    "light-cruiser",
    "fleet-destroyer",
    "corvette",
    "fleet-destroyer",
    "torpedo-boat",
    "submarine",
    "aerial-cruiser",
)
SIDES = {"West": 90, "East": 270}
CENTRE = Point(50_000, 50_000)


def island(at: Point, radius: int, depth: int) -> Shoal:
    return Shoal(depth=depth, outline=tuple(at.along(bearing, radius) for bearing in range(0, 360, 20)))


def fleets(vessels: int) -> Setup:
    """Two mixed fleets, ten abreast and 20 km apart, with three islands and their shoals between them."""
    plans = []
    for side, course in SIDES.items():
        for nth in range(vessels // 2):
            sheet = stock_vessels()[SHEETS[nth % len(SHEETS)]]
            at = CENTRE.along(course, -10_000 - 800 * (nth // 10)).along(0, 900 * (nth % 10) - 4_000)
            height = 300 if sheet.kind.flies else -10 * bool(sheet.depth)
            plans.append(
                ShipPlan(name=f"{side} {nth}", seat=side, sheet=sheet, at=at, course=course, speed=30, height=height)
            )
    places = [CENTRE.along(0, north) for north in (-6_000, 500, 7_000)]
    shoals = tuple(island(at, radius, depth) for at in places for radius, depth in ((900, 3), (500, 0)))
    chart = Chart(width=100_000, height=100_000, shoals=shoals)
    return Setup(seats=tuple(SeatPlan(side, side) for side in SIDES), ships=tuple(plans), chart=chart)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vessels", type=int, default=100)
    parser.add_argument("--turns", type=int, default=8)
    given = parser.parse_args()
    match = Match(ruleset, fleets(given.vessels), b"surface")
    step = match.start(())
    views, times = shown(match, step), list[float]()
    draft = {phase: ruleset.suggest(views["West"], phase) for phase in ruleset.PHASES}
    began = process_time()
    ruleset.preview(views["West"], draft)
    print(f"A preview of one side's whole orders: {1000 * (process_time() - began):.0f} ms")
    while len(times) < given.turns and not step.state.outcome:
        afloat = sum(not craft.fate for craft in step.state.ships.values())
        step, views, spent = timed_round(match, step, views)
        times.append(spent)
        print(f"Turn {len(times)}: {afloat} vessels, {len(step.records)} events of fire, {1000 * spent:.0f} ms")
    print(f"Median {1000 * median(times):.0f} ms of CPU, worst {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    main()
