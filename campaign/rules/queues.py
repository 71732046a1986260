"""Working through each fleet's tasks, and stopping when something happens."""

from collections.abc import Callable
from typing import Any

from campaign.rules import transfers
from campaign.rules.events import Halted, Idle
from campaign.rules.forces import AnyFleet
from campaign.rules.orders import Assume, Transfer, Wait
from campaign.rules.turn import AnyTurn, Busy, Delayed, Hindrance

Perform = Callable[[Any, AnyFleet, Any], None]
"""Given the turn, a fleet and one of the theatre's own tasks, it finishes the task or raises `Busy` or `Hindrance`."""


def work(turn: AnyTurn, given: AnyFleet, perform: Perform) -> None:
    """Called as the turn opens, and again once it is `closing`, when tasks that have had their time are finished."""
    fleets, name, begun_again = turn.forces[given.side].fleets, given.name, False
    while (fleet := fleets.get(name)) and not fleet.halted and fleet.bound_for is None and fleet.aloof != turn.now:
        if not fleet.tasks:
            if not fleet.circuit or begun_again or turn.closing:
                return
            fleet, begun_again = turn.amend(fleet, tasks=fleet.circuit), True
        try:
            attempt(turn, fleet, fleet.tasks[0], perform)
        except Delayed:
            return
        except Busy:
            if not turn.closing:
                turn.amend(fleet, spent=fleets[name].spent + 1)
            return
        except Hindrance as hindrance:
            halt(turn, fleet, str(hindrance))
            return
        if name in fleets:
            finish(turn, fleets[name])


def attempt(turn: AnyTurn, fleet: AnyFleet, task: Any, perform: Perform) -> None:
    match task:
        case Wait():
            turn.spend(fleet, task.turns)
        case Assume():
            turn.amend(fleet, stance=task.stance)
        case Transfer():
            transfers.transfer(turn, fleet, task)
        case _:
            perform(turn, fleet, task)


def finish(turn: AnyTurn, fleet: AnyFleet) -> None:
    """The first task is done."""
    fleet = turn.amend(fleet, tasks=fleet.tasks[1:], spent=0, course=())
    if not fleet.tasks and not fleet.circuit:
        turn.tell(fleet.side, fleet.at, Idle(fleet.name))


def halt(turn: AnyTurn, fleet: AnyFleet, reason: str) -> None:
    """The queue is kept, and any new order sets it going again."""
    turn.amend(fleet, halted=reason)
    turn.tell(fleet.side, fleet.at, Halted(fleet.name, reason))


def interrupt(turn: AnyTurn, fleet: AnyFleet, reason: str) -> None:
    """Something has happened that a fleet with tasks in hand should stop for."""
    now = turn.forces[fleet.side].fleets.get(fleet.name)
    if now and (now.tasks or now.circuit) and not now.halted and not now.press_on:
        halt(turn, now, reason)
