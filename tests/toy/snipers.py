"""A ruleset with nothing of Traveller in it. Snipers hide in secret at one of ten spots, then shoot at a spot."""

import time
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import IllegalEdit, Outcome, Problem, SeatPlan, Status

SPOTS = range(10)


class Spot(Struct, frozen=True, forbid_unknown_fields=True):
    spot: int


class Setup(Struct, frozen=True):
    seats: tuple[str, ...] = ("Red", "Blue")
    stops: tuple[str, ...] = ("hide", "shoot")
    rounds: int = 3
    lives: int = 1
    password: str = ""
    """A secret that only the first seat may know."""
    crew: tuple[str, ...] = ()
    """Seats that see each other's drafts."""
    think_seconds: float = 0
    jinx: str = ""
    """Resolving fails while this file exists."""


class State(Struct, frozen=True):
    round: int
    phase: str
    spots: dict[str, int]
    lives: dict[str, int]
    outcome: Outcome | None = None


class View(Struct, frozen=True):
    seat: str
    spots: dict[str, int]
    lives: dict[str, int]
    password: str


class Choices(Struct):
    spots: dict[str, list[int]]


class Preview(Struct):
    phases: list[str]


class Report(Struct):
    shots: int


class Hid(Event, frozen=True, tag="hid"):
    seat: str
    spot: int


class Shot(Event, frozen=True, tag="shot"):
    seat: str
    spot: int


class Hit(Event, frozen=True, tag="hit"):
    startling = True

    seat: str
    spot: int


class Push(Struct, frozen=True, tag="push", tag_field="kind"):
    seat: str
    spot: int


EDITS = (Push,)
NAME, VERSION, FORMAT = "snipers", 1, 1
PHASES = {"hide": Spot, "dawn": None, "shoot": Spot, "taunt": Spot}
SETUP, STATE, VIEW, CHOICES, PREVIEW, REPORT, EVENTS = Setup, State, View, Choices, Preview, Report, (Hid, Shot, Hit)


def seats(setup):
    return [SeatPlan(name, name) for name in setup.seats]


def stops(setup):
    return setup.stops


def crewmates(setup, seat):
    return [mate for mate in setup.crew if mate != seat and seat in setup.crew]


def start(setup, dice):
    return State(1, "hide", dict.fromkeys(setup.seats, 0), dict.fromkeys(setup.seats, setup.lives))


def status(setup, state):
    alive = tuple(seat for seat in setup.seats if state.lives[seat] > 0)
    outcome = state.outcome
    if len(alive) < 2 or state.round > setup.rounds:
        outcome = Outcome(alive[0] if len(alive) == 1 else None, "The shooting has stopped.")
    return Status(state.round, state.phase, alive, outcome)


def view(setup, state, viewer):
    spots = state.spots if viewer.lifted else {viewer.seat: state.spots[viewer.seat]}
    knows = viewer.lifted or viewer.seat == setup.seats[0]
    return View(viewer.seat, spots, state.lives, setup.password if knows else "")


def spectate(setup, state):
    return View("", {}, state.lives, "")


def edit(setup, state, push, dice):
    if push.seat not in state.spots:
        raise IllegalEdit(f"There is no sniper called {push.seat}.")
    record = Record(Hid(push.seat, push.spot), state.round, state.phase, (push.seat,))
    return replace(state, spots=state.spots | {push.seat: push.spot}), [record]


def concede(setup, state, side, dice):
    return replace(state, lives=state.lives | {side: 0}), []


def end(state, outcome):
    return replace(state, outcome=outcome)


def choices(view, phases):
    return Choices({phase: [spot for spot in SPOTS if not check(view, phase, Spot(spot))] for phase in phases})


def preview(view, draft):
    return Preview(list(draft))


def summary(view, orders):
    return [f"{phase} at {order.spot}" for phase, order in orders.items()]


def check(view, phase, order):
    if order.spot not in SPOTS:
        return [Problem(f"There is no spot {order.spot}.", phase, view.seat)]
    if phase == "shoot" and order.spot == view.spots[view.seat]:
        return [Problem("You are hiding there.", phase, view.seat)]
    return []


def default_order(view, phase):
    own = view.spots[view.seat]
    return Spot(own if phase == "hide" else (own + 5) % 10)


def suggest(view, phase):
    return Spot((view.spots[view.seat] + 1) % 10)


def settle(view, phase, order):
    problems = check(view, phase, order)
    return (default_order(view, phase) if problems else order), problems


def resolve(setup, state, orders, dice):
    if setup.jinx and Path(setup.jinx).exists():
        raise RuntimeError("jinxed")
    busy_until = time.thread_time() + setup.think_seconds
    while time.thread_time() < busy_until:
        sum(range(1000))
    spots, lives, records = dict(state.spots), dict(state.lives), []
    for seat, order in orders.items():
        if state.phase == "hide":
            spots[seat] = order.spot
            records.append(Record(Hid(seat, order.spot), state.round, "hide", (seat,)))
        elif state.phase == "shoot":
            roll = dice.roll(2, seat, "flourish")
            shot = Shot(seat, order.spot, dice=roll.dice)
            records.append(Record(shot, state.round, "shoot", setup.seats, roll.stream))
            for target, spot in spots.items():
                if spot == order.spot:
                    lives[target] -= 1
                    records.append(Record(Hit(target, spot), state.round, "shoot", (target,), echo=True))
    following = {"hide": "dawn", "dawn": "shoot", "shoot": "taunt", "taunt": "hide"}[state.phase]
    return State(state.round + (following == "hide"), following, spots, lives), records


def describe(event, view):
    return f"{event.seat} { {Hid: 'hides', Shot: 'shoots', Hit: 'is hit'}[type(event)] } at {event.spot}."


def report(view, records):
    return Report(sum(isinstance(record.event, Shot) for record in records))
