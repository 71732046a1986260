"""Phase 7: damage control."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import repair
from combat.rules.checks import Check
from combat.rules.vector import house
from combat.rules.vector.events import Accident, Leadership, Repaired, Work
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import RepairOrder
from combat.rules.vector.ships import Ship
from combat.rules.vector.view import View
from shipyard.rules.condition import Condition, System
from shipyard.rules.crew import Skill

HULL = "hull"
SPECIALISTS: dict[str, tuple[Skill, ...]] = {
    System.MANEUVER: (Skill.ENGINEER_MANEUVER, Skill.MECHANIC_MANEUVER),
    System.JUMP: (Skill.ENGINEER_JUMP, Skill.MECHANIC_JUMP),
    System.POWER_PLANT: (Skill.ENGINEER_POWER, Skill.MECHANIC_POWER),
}
SMALL_CRAFT_SPECIALISTS = (Skill.ENGINEERING_SMALL_CRAFT, Skill.MECHANIC_SMALL_CRAFT)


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


def trade(ship: Ship, job: str) -> Skill:
    """Engineering, unless a named mechanic or engineer of that very system would do better."""
    fitting = SPECIALISTS.get(job, ()) + SMALL_CRAFT_SPECIALISTS * ship.profile.small_craft
    if not (named := [skill for skill in fitting if any(person.level(skill) for person in ship.crew.people)]):
        return Skill.ENGINEERING
    return max((Skill.ENGINEERING, *named), key=lambda skill: replace(ship, trades=(skill,)).check(skill).needs)


def at_work(ship: Ship, jobs: Collection[str]) -> Ship:
    """With each trade that the jobs call for as somebody's task."""
    trades = tuple(dict.fromkeys(trade(ship, job) for job in jobs))
    return replace(ship, repairing=bool(jobs), trades=() if trades == (Skill.ENGINEERING,) else trades)


def repair_check(ship: Ship, job: str, task: Task, *, led: bool = False) -> Check:
    """For a ship that is `at_work`."""
    return ship.check(
        trade(ship, job),
        disabled=house.REPAIRING_DISABLED if task.disabled else 0,
        leadership=int(led),
    )


def resolve(fight: Fight, orders: Mapping[str, RepairOrder]) -> None:
    for ship_id, order in orders.items():
        ship = fight.ships[ship_id]
        working = teams(ship, order)
        if working or ship.repairing:
            fight.put(ship := at_work(ship, working))
        if not working:
            continue
        led = False
        if engineers(ship) > 1:
            result = ship.check(Skill.LEADERSHIP).roll(fight.dice, ship.id, "leadership")
            led = result.success
            fight.tell(Leadership(ship.id, led), (ship.side,), result)
        # The teams work at the same time, so each rolls for the ship as it was.
        condition, banked, known = ship.condition, dict(ship.repairs), tasks(ship)
        accidents = 0
        for job, size in working.items():
            task = known[job]
            points, botched = _work(fight, ship, job, task, size, led=led, rushed=order.rushed)
            condition, banked[job] = _progress(fight, ship, condition, job, task, points)
            accidents += botched
        for _ in range(accidents):
            condition = _accident(fight, ship, condition)
        if condition is not ship.condition:
            ship = ship.in_condition(condition)
            known = tasks(ship)
        # Points left over go to the same system's next step, if it has one.
        fight.put(replace(ship, repairs={job: points for job, points in banked.items() if points and job in known}))


def _work(fight: Fight, ship: Ship, job: str, task: Task, size: int, *, led: bool, rushed: bool) -> tuple[int, bool]:
    """A team's points, and whether it had an accident."""
    check = repair_check(ship, job, task, led=led)
    margins, botched = [], False
    # House: a few rolls stand for a large team, whose points are its mean margin times its size.
    for _ in range(min(size, house.ROLLS_FOR_TEAM)):
        result = check.roll(fight.dice, ship.id, f"repair:{job}")
        blunder = not result.success and (result.critical or rushed)
        margins.append(max(0, result.margin) * (2 if result.critical else 1) * (house.RUSHED_WORK if rushed else 1))
        botched |= blunder
        fight.tell(Work(ship.id, task.label, margins[-1], blunder), (ship.side,), result)
    return sum(margins) * size // len(margins), botched


def _progress(
    fight: Fight, ship: Ship, condition: Condition, job: str, task: Task, points: int
) -> tuple[Condition, int]:
    """The ship's condition with the points put in, and the points that carry over."""
    done = task.done + points
    if not points and done < task.points:
        return condition, done
    if job == HULL:
        points = min(points, task.points)
        fight.tell(Repaired(ship.id, task.label, points, finished=True), (ship.side,))
        return replace(condition, hull_lost=condition.hull_lost - points), 0
    finished = done >= task.points
    fight.tell(Repaired(ship.id, task.label, points, finished), (ship.side,))
    return (repair.mended(condition, job), done - task.points) if finished else (condition, done)


def _accident(fight: Fight, ship: Ship, condition: Condition) -> Condition:
    """House: a critical failure wounds one of the team and costs 1D hull points."""
    roll = fight.dice.roll(1, ship.id, "accident")
    fight.tell(Accident(ship.id, roll.total), (ship.side,), roll)
    wounded = min(ship.profile.aboard, condition.wounded + 1)
    return replace(condition, hull_lost=condition.hull_lost + roll.total, wounded=wounded)
