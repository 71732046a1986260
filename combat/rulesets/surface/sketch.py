"""A scenario's chart in a picture's own units, for its author to see what the text describes."""

from typing import NamedTuple

from combat.rules.surface.geometry import Point
from combat.rules.surface.goals import Objective
from combat.rulesets.surface.scenario import SurfaceScenario

SIZE = 1_000
"""Of the chart's longer side."""
MOST_SQUARES = 8
SQUARES = [step * 10**power for power in range(2, 6) for step in (1, 2, 5)]


class Mark(NamedTuple):
    x: int
    y: int
    side: int
    name: str = ""
    course: int = 0
    radius: int = 0


class Sketch(NamedTuple):
    width: int
    height: int
    eastings: list[tuple[int, int]]
    """Each line of the grid, with its metres."""
    northings: list[tuple[int, int]]
    shoals: list[tuple[int, str]]
    """The depth and the outline of each, the deepest first."""
    vessels: list[Mark]
    goals: list[Mark]


def sketch(scenario: SurfaceScenario) -> Sketch:
    chart = scenario.chart
    longer = max(chart.width, chart.height)
    square = next(each for each in SQUARES if longer <= each * MOST_SQUARES)
    sides = {side: nth for nth, side in enumerate(dict.fromkeys(seat.plan.side for seat in scenario.seats))}

    def scaled(metres: int) -> int:
        return metres * SIZE // longer

    def place(at: Point) -> tuple[int, int]:
        return scaled(at.x), scaled(chart.height - at.y)

    outlines = ((shoal.depth, " ".join(f"{x},{y}" for x, y in map(place, shoal.outline))) for shoal in chart.shoals)
    havens = (goal for goal in scenario.goals if goal.objective is Objective.REACH)
    return Sketch(
        width=scaled(chart.width),
        height=scaled(chart.height),
        eastings=[(scaled(east), east) for east in range(0, chart.width, square)],
        northings=[(scaled(chart.height - north), north) for north in range(square, chart.height, square)],
        shoals=sorted(outlines, reverse=True),
        vessels=[Mark(*place(s.at), sides[seat.plan.side], s.name, s.course) for _, seat, s in scenario.ships()],
        goals=[Mark(*place(goal.at), sides.get(goal.side, 0), radius=scaled(goal.radius)) for goal in havens],
    )
