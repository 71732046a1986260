"""Phase 7: damage control."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import repair
from combat.rules.checks import Check
from combat.rules.vector import house
from combat.rules.vector.events import Accident, Leadership, Repaired, Work
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import RepairOrder
from combat.rules.vector.ships import EXTRA_TASK, Ship
from combat.rules.vector.view import View
from shipyard.rules.crew import Skill

HULL = "hull"


class Task(Struct, frozen=True):
    """A job as the engineers see it."""

    label: str
    disabled: bool
    points: int
    """To finish it."""
    done: int


def tasks(ship: Ship) -> dict[str, Task]:
    """By id, the most urgent first."""
    found = {
        job.id: Task(
            job.label,
            job.disabled,
            house.POINTS_FOR_CRITICAL if job.critical else house.POINTS_FOR_STEP,
            ship.repairs.get(job.id, 0),
        )
        for job in repair.jobs(ship.profile, ship.condition)
    }
    if not ship.condition.hull_lost:
        return found
    hull = {HULL: Task(HULL, ship.figures.hull <= 0, ship.condition.hull_lost, 0)}
    return hull | found if ship.figures.hull <= 0 else found | hull


def engineers(ship: Ship) -> int:
    """A ship with no engineer has someone take it on as an extra task."""
    return max(1, min(ship.profile.engineers, ship.profile.aboard - ship.condition.wounded))


def default(view: View, ship: Ship) -> RepairOrder:
    return RepairOrder()


def faults(view: View, ship: Ship, order: RepairOrder) -> list[str]:
    if not order.jobs:
        return []
    if len(set(order.jobs)) < len(order.jobs):
        return ["A repair job is named twice."]
    if len(order.jobs) > engineers(ship):
        return [f"{len(order.jobs)} repair jobs need more engineers than the {engineers(ship)} aboard."]
    known = tasks(ship)
    return [f"It has no repair job called “{job}”." for job in order.jobs if job not in known]


def teams(ship: Ship, order: RepairOrder) -> dict[str, int]:
    """By job, the engineers on it."""
    hands = engineers(ship)
    jobs = list(tasks(ship))[: max(1, hands // 3)] if order.jobs is None else order.jobs
    return {job: hands // len(jobs) + (nth < hands % len(jobs)) for nth, job in enumerate(jobs)}


def repair_check(ship: Ship, task: Task, *, led: bool = False) -> Check:
    return ship.check(
        Skill.ENGINEERING,
        disabled=house.REPAIRING_DISABLED if task.disabled else 0,
        extra_task=0 if ship.profile.engineers else EXTRA_TASK,
        leadership=int(led),
    )


def resolve(fight: Fight, orders: Mapping[str, RepairOrder]) -> None:
    for ship_id, order in orders.items():
        ship = fight.ships[ship_id]
        if not (working := teams(ship, order)):
            continue
        led = False
        if engineers(ship) > 1:
            result = ship.check(Skill.LEADERSHIP).roll(fight.dice, ship.id, "leadership")
            led = result.success
            fight.tell(Leadership(ship.id, led), (ship.side,), result)
        for job, size in working.items():
            ship = _work(fight, ship, job, size, led=led, rushed=order.rushed)
        fight.put(ship)


def _work(fight: Fight, ship: Ship, job: str, size: int, *, led: bool, rushed: bool) -> Ship:
    task = tasks(ship)[job]
    check = repair_check(ship, task, led=led)
    margins, botched = [], False
    # House: a few rolls stand for a large team, whose points are its mean margin times its size.
    for _ in range(min(size, house.ROLLS_FOR_TEAM)):
        result = check.roll(fight.dice, ship.id, f"repair:{job}")
        blunder = not result.success and (result.critical or rushed)
        margins.append(max(0, result.margin) * (2 if result.critical else 1) * (house.RUSHED_WORK if rushed else 1))
        botched |= blunder
        fight.tell(Work(ship.id, task.label, margins[-1], blunder), (ship.side,), result)
    if points := sum(margins) * size // len(margins):
        ship = _progress(fight, ship, job, task, points)
    return _accident(fight, ship) if botched else ship


def _progress(fight: Fight, ship: Ship, job: str, task: Task, points: int) -> Ship:
    if job == HULL:
        points = min(points, task.points)
        fight.tell(Repaired(ship.id, task.label, points, finished=True), (ship.side,))
        return ship.in_condition(replace(ship.condition, hull_lost=ship.condition.hull_lost - points))
    done = task.done + points
    fight.tell(Repaired(ship.id, task.label, points, done >= task.points), (ship.side,))
    if done >= task.points:
        done -= task.points
        ship = ship.in_condition(next(j.mended for j in repair.jobs(ship.profile, ship.condition) if j.id == job))
    # Points left over go to the same system's next step, if it has one.
    still_damaged = tasks(ship)
    return replace(ship, repairs={j: p for j, p in (ship.repairs | {job: done}).items() if p and j in still_damaged})


def _accident(fight: Fight, ship: Ship) -> Ship:
    """House: a critical failure wounds one of the team and costs 1D hull points."""
    roll = fight.dice.roll(1, ship.id, "accident")
    fight.tell(Accident(ship.id, roll.total), (ship.side,), roll)
    hull_lost, wounded = ship.condition.hull_lost + roll.total, min(ship.profile.aboard, ship.condition.wounded + 1)
    return ship.in_condition(replace(ship.condition, hull_lost=hull_lost, wounded=wounded))
