"""Everyone moves at once. Whatever two vessels do to each other happens at the moment at which their runs meet."""

from collections.abc import Mapping
from heapq import heappop, heappush

from msgspec.structs import replace

from combat.rules.surface import cables, collisions, helm, house
from combat.rules.surface import events as e
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft, Pass
from combat.rules.surface.gear import tow_fault
from combat.rules.surface.geometry import Approach, Point, Run, approach
from combat.rules.surface.options import HEIGHT_CM
from combat.rules.surface.orders import Plot
from combat.rules.surface.spotting import hears
from shipyard.rules.vessels.vessel import WeaponType

SHORT_OF_THE_SHOAL = 5
"""Metres. A vessel that grounds is left just outside the outline, so that it can leave when it floats again."""


def pass_reach(craft: Craft, cm: int) -> int:
    """How near it must come to an enemy for the pass to count."""
    return max([cm, *(2 * w.burst for w in craft.sheet.weapons if w.type is WeaponType.DEPTH_BOMB)])


def can_collide(one: Run, other: Run, cm: int) -> bool:
    """Ruling: two that begin within a centimetre of each other are drawing apart."""
    return abs(one.height - other.height) <= HEIGHT_CM and one.start.distance(other.start) > cm + 2


def grounding_point(run: Run, moment: float) -> Point:
    return run.at(max(0.0, moment - SHORT_OF_THE_SHOAL / max(1, run.start.distance(run.end))))


def towed_run(towed: Craft, tug: Run) -> Run:
    line = towed.at.distance(tug.end)
    if tug.start == tug.end or line <= house.TOW_LENGTH:
        return Run(towed.at, towed.at, towed.height)
    return Run(towed.at, towed.at.part_way(tug.end, 1 - house.TOW_LENGTH / line), towed.height)


class Movement:
    def __init__(self, action: Action, plots: Mapping[str, Plot]) -> None:
        """Every vessel that is present has a legal plot."""
        self.action = action
        self.plots = plots
        self.cm = action.options.cm
        self.runs: dict[str, Run] = {}
        self.stopped: set[str] = set()
        self.passes: dict[str, dict[str, Pass]] = {id: {} for id in plots}
        self._reach = {id: pass_reach(action.ships[id], self.cm) for id in plots}
        self._met: set[tuple[str, str]] = set()
        self._queue: list[tuple[float, str, str, int, Approach | None]] = []
        self._version = dict.fromkeys(plots, 0)

    def carry_out(self) -> None:
        self._set_gear()
        for id in self.plots:
            self._lay(id, ())
        boxes = sorted((self._box(id), id) for id in self.runs)
        for nth, ((_, south, east, north), id) in enumerate(boxes):
            for (west, other_south, _, other_north), other in boxes[nth + 1 :]:
                if west > east:
                    break
                if other_south <= north and south <= other_north:
                    self._foresee(id, other, 0.0)
            if moment := helm.grounds_at(self.action.setup.chart, self.action.ships[id], self.runs[id]):
                heappush(self._queue, (moment, id, id, 0, None))
        while self._queue:
            moment, one, other, version, meeting = heappop(self._queue)
            gone = self.action.ships[one].fate or self.action.ships[other].fate
            if not gone and version == self._version[one] + self._version[other]:
                self._meet(one, other, meeting) if meeting else self._ground(one, moment)
        for id, run in self.runs.items():
            craft = self.action.ships[id]
            speed, passes = 0 if id in self.stopped else craft.speed, {} if craft.fate else self.passes[id]
            self.action.change(id, at=run.end, speed=speed, passes=passes)

    def _set_gear(self) -> None:
        action = self.action
        for id, plot in self.plots.items():
            craft = action.ships[id]
            gear, towing = plot.gear or craft.gear, craft.gear.tow
            # Two tugs may have made for the same tow.
            if gear.tow and tow_fault(craft, action.ships[gear.tow]):
                gear = replace(gear, tow=None)
            action.change(id, gear=gear, helm=plot.helm or craft.helm)
            for towed, tug in ((towing, None), (gear.tow, id)) if gear.tow != towing else ():
                if towed:
                    action.change(towed, tug=tug)
                    action.tell(e.Tow(id, towed, bool(tug)), (craft.side,))

    def _lay(self, id: str, waiting: tuple[str, ...]) -> Run:
        """A run that depends on another is laid after it. In a ring of pursuers, one aims where its quarry was."""
        action, craft, plot = self.action, self.action.ships[id], self.plots[id]
        if id in self.runs:
            return self.runs[id]
        if id in waiting:
            return Run(craft.at, craft.at, craft.height)
        if craft.tug:
            run = towed_run(craft, self._lay(craft.tug, (*waiting, id)))
            moves = run.start != run.end
            course = run.start.bearing(run.end) if moves else craft.course
            speed = (self.plots[craft.tug].speed or 0) * moves
            if moves and (craft.aground or craft.stuck_fast):
                self._refloat(id)
        else:
            follows = plot.quarry and plot.quarry in self.plots and self._can_follow(craft, plot.quarry)
            quarry = self._lay(plot.quarry or "", (*waiting, id)) if follows else None
            run, course, _ = helm.run_of(action.options, craft, plot, quarry)
            speed = plot.speed or 0
        if (turns := action.ships[id].aground) == 1:
            self._refloat(id)
        action.change(id, course=course, speed=speed, height=run.height, aground=max(0, turns - 1))
        self.runs[id] = run
        return run

    def _can_follow(self, craft: Craft, quarry: str) -> bool:
        """A boat that dives out of sight shakes off any pursuer that has no sonar within reach to guide it."""
        height, gear = self.plots[quarry].height or 0, self.action.ships[quarry].gear
        if height >= 0 or (height == -house.PERISCOPE_DEPTH and (gear.periscope or gear.snorkel or craft.height > 0)):
            return True
        friends = (each for each in self.action.before.ships.values() if each.side == craft.side and not each.fate)
        boat = replace(self.action.ships[quarry], height=height)
        return any(hears(self.action, each, boat) for each in friends)

    def _refloat(self, id: str) -> None:
        self.action.change(id, aground=0, stuck_fast=False)
        self.action.tell(e.Refloated(id), self.action.witnesses(id))

    def _box(self, id: str) -> tuple[int, int, int, int]:
        a, b, reach = self.runs[id].start, self.runs[id].end, self._reach[id]
        return min(a.x, b.x) - reach, min(a.y, b.y) - reach, max(a.x, b.x) + reach, max(a.y, b.y) + reach

    def _foresee(self, one: str, other: str, since: float) -> None:
        one, other = sorted((one, other))
        runs = self.runs[one], self.runs[other]
        if (one, other) not in self._met and (
            near := approach(*runs, max(self._reach[one], self._reach[other]), since)
        ):
            meeting = approach(*runs, self.cm, since) or near
            heappush(self._queue, (meeting.moment, one, other, self._version[one] + self._version[other], meeting))

    def _stop(self, id: str, at: Point, moment: float) -> None:
        self.runs[id] = Run(at, at, self.runs[id].height)
        self.stopped.add(id)
        self._version[id] += 1
        for other in self.runs:
            if other != id:
                self._foresee(id, other, moment)
        craft = self.action.ships[id]
        if (partner := craft.tug or craft.gear.tow) and partner not in self.stopped:
            self._stop(partner, self._afloat_at(partner, moment), moment)

    def _afloat_at(self, id: str, moment: float) -> Point:
        """Where it is, but never so near a shoal ahead that rounding would put it inside."""
        run = self.runs[id]
        shoal = helm.grounds_at(self.action.setup.chart, self.action.ships[id], run)
        return min(run.at(moment), grounding_point(run, shoal or 2.0), key=run.start.distance)

    def _ground(self, id: str, moment: float) -> None:
        run = self.runs[id]
        at = grounding_point(run, moment)
        collisions.run_aground(self.action, self.action.ships[id], at, run.start.distance(run.end))
        self._stop(id, at, moment)

    def _meet(self, one_id: str, other_id: str, meeting: Approach) -> None:
        action, pair = self.action, (one_id, other_id)
        one, other = action.ships[one_id], action.ships[other_id]
        self._met.add(pair)
        for own, theirs in ((one, other), (other, one)) if one.side != other.side else ():
            if meeting.nearest <= self._reach[own.id]:
                self.passes[own.id][theirs.id] = Pass(meeting.nearest, own.height - max(0, theirs.height))
        if meeting.nearest > self.cm or one_id == other.tug or other_id == one.tug:
            return
        places = [self._afloat_at(id, meeting.moment) for id in pair]
        struck = False
        if can_collide(Run(one.at, one.at, one.height), Run(other.at, other.at, other.height), self.cm):
            rams = self.plots[one_id].ram == other_id, self.plots[other_id].ram == one_id
            struck = collisions.collide(action, one, other, rams, places[0].part_way(places[1], 0.5), meeting.net_move)
        if meeting.net_move and not (action.ships[one_id].fate or action.ships[other_id].fate):
            cables.cross(action, *sorted(pair, key=lambda id: action.ships[id].height))
        for id, at, against in zip(pair, places, (other, one), strict=True):
            # House: a collision stops both, unless the other was a mere boat.
            if action.ships[id].fate or (struck and against.sheet.displacement > collisions.FRAIL_TONS):
                self._stop(id, at, meeting.moment)
