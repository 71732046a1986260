"""The helmsman under standing orders: he takes the best of some plots that keeps the vessel out of harm."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from combat.rules.surface import helm, house
from combat.rules.surface.cables import within
from combat.rules.surface.contacts import Contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.geometry import Point, Run, approach, swing
from combat.rules.surface.movement import can_collide
from combat.rules.surface.orders import Plot
from combat.rules.surface.routes import Waters, still_to_go
from combat.rules.surface.setup import water_needed
from combat.rules.surface.view import View

SEA_ROOM = 60
"""Metres that he keeps in hand beyond the end of a run."""
STEPS = 4
"""The courses that he weighs to each side."""

Cost = Callable[[Point, int], float]
"""Of ending the move at a place, on a course."""


class Pilot:
    """One for all of a seat's vessels, so that each keeps clear of the runs of those before it."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.targets: Sequence[Contact] = view.targets()
        self._runs: dict[str, Run] = {}
        self._waters = cache(partial(Waters, view.chart))
        self._cables = [(run, top) for run, top in self._cabled() if top]

    def _cabled(self) -> Iterator[tuple[Run, int]]:
        options = self.view.options
        yield from ((helm.holding_on(options, c), max(c.balloons, c.tether_mines)) for c in self.targets)
        yield from ((helm.holding_on(options, c), c.gear.balloons) for c in self.view.ships.values() if not c.fate)

    def run(self, craft: Craft) -> Run:
        """Of a friend: as plotted, if it has been."""
        return self._runs.get(craft.id) or helm.holding_on(self.view.options, craft)

    def obey(self, craft: Craft, plot: Plot) -> Plot:
        legal = helm.nearest_legal(self.view, craft, plot)[0]
        self._runs[craft.id] = helm.run_of(self.view.options, craft, legal)[0]
        return legal

    def steer(self, craft: Craft, wish: Plot, cost: Cost | None = None, *, leaving: bool = False) -> Plot:
        """With no cost, he carries out the wish if it is safe, and else does the nearest thing that is."""
        view, water = self.view, water_needed(craft.sheet, craft.height if wish.height is None else wish.height)
        blocked = wish.toward if wish.toward and view.chart.strikes(craft.at, wish.toward, water) else None
        if blocked and (way := self._waters(water).route(craft.at, blocked)):
            wish, cost = replace(wish, toward=way[0]), lambda at, _: still_to_go(view.chart, way, at, water)
        legal, within = helm.nearest_legal(view, craft, wish)
        quarry = view.target(legal.quarry)
        run, course, _ = helm.run_of(
            view.options, craft, legal, helm.holding_on(view.options, quarry) if quarry else None
        )
        if cost or not self._is_safe(craft, run, course, legal.speed or 0, leaving):
            best, middle = legal.speed or 0, (within.least_speed + within.most_speed) // 2
            speeds = dict.fromkeys((best, within.most_speed, middle, within.least_speed))
            turns = (
                swing(craft.course, legal.course or 0),
                *(within.turn * n // STEPS for n in range(-STEPS, STEPS + 1)),
            )
            courses = dict.fromkeys((craft.course + turn) % 360 for turn in turns)
            lengths = {speed: helm.run_length(view.options, craft, speed, run.height) for speed in speeds}
            ends = [(craft.at.along(each, lengths[speed]), each, speed) for each in courses for speed in speeds]
            price, aim = cost or (lambda at, _: at.distance(aim)), run.end
            ends.sort(key=lambda end: price(end[0], end[1]))
            safe = (e for e in ends if self._is_safe(craft, Run(craft.at, e[0], run.height), e[1], e[2], leaving))
            end, course, speed = next(safe, None) or min(ends, key=lambda e: self._peril(craft, e[0], e[2], run.height))
            legal = Plot(course=course, speed=speed, height=legal.height, gear=legal.gear, helm=legal.helm)
            run = Run(craft.at, end, run.height)
        self._runs[craft.id] = run
        return legal

    def _peril(self, craft: Craft, end: Point, speed: int, height: int) -> tuple[bool, bool, int]:
        chart = self.view.chart
        return bool(helm.grounds_at(chart, craft, Run(craft.at, end, height))), not chart.holds(end), speed

    def _is_safe(self, craft: Craft, run: Run, course: int, speed: int, leaving: bool) -> bool:
        if run.start == run.end:
            return True
        cm = self.view.cm
        if not self._has_way_out(craft, run, course, speed, leaving):
            return False
        if any(within(top, run.height - under.height) and approach(run, under, 3 * cm) for under, top in self._cables):
            return False
        return not any(approach(run, other, 2 * cm) and can_collide(run, other, cm) for other in self._runs.values())

    def _has_way_out(self, craft: Craft, run: Run, course: int, speed: int, leaving: bool) -> bool:
        """The run is clear, and from its end the vessel can be brought to a stop in clear water."""
        chart = self.view.chart
        if chart.strikes(run.start, run.end.along(course, SEA_ROOM), water_needed(craft.sheet, run.height)):
            return False
        if not chart.holds(run.end):
            return leaving
        slower = 0 if craft.sheet.kind in helm.NIMBLE else speed - house.speed_change(craft.sheet.speed)
        if slower <= 0:
            return True
        limit, metres = house.turning_limit(craft.sheet.tonnes), self.view.options.move(slower)
        onward = ((course + limit * half // 2) % 360 for half in (0, 1, -1, 2, -2))
        return any(
            self._has_way_out(craft, Run(run.end, run.end.along(each, metres), run.height), each, slower, leaving)
            for each in onward
        )
