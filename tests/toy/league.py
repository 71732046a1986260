"""A host with nothing of Traveller in it. Each round a seat may challenge another in secret to a game of snipers."""

from msgspec import Struct
from msgspec.structs import replace

from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import Call, IllegalEdit, Outcome, OwnEdit, SeatPlan, Status
from tabletop.rules.subgames import Plan
from tests.toy import snipers


class Setup(Struct, frozen=True):
    seats: tuple[str, ...] = ("Red", "Blue", "Green")
    opening: tuple[str, ...] = ()
    """Two seats that begin with a bout."""
    jinx: str = ""


class State(Struct, frozen=True):
    round: int
    bouts: dict[str, tuple[str, ...]]
    scores: dict[str, int]
    outcome: Outcome | None = None


class View(Struct, frozen=True):
    bouts: list[str]
    scores: dict[str, int]


class Challenge(Struct, frozen=True):
    whom: str | None = None


class Scored(Event, frozen=True, tag="scored"):
    winner: str | None


class Score(Struct, frozen=True, tag="score", tag_field="kind"):
    bout: str
    winner: str | None


class Boast(OwnEdit, frozen=True, tag="boast"):
    pass


NAME, VERSION, FORMAT, PHASES = "league", 1, 1, {"pair": Challenge}
SETUP, STATE, VIEW, EVENTS, EDITS = Setup, State, View, (Scored,), (Score, Boast)
CHOICES = PREVIEW = REPORT = Challenge
end = snipers.end


def seats(setup):
    return [SeatPlan(name, name) for name in setup.seats]


def stops(setup):
    return ["pair"]


def crewmates(setup, seat):
    return []


def start(setup, dice):
    return State(1, {"first": setup.opening} if setup.opening else {}, dict.fromkeys(setup.seats, 0))


def status(setup, state):
    return Status(state.round, "pair", setup.seats, state.outcome)


def view(setup, state, viewer):
    bouts = [id for id, pair in state.bouts.items() if viewer.lifted or viewer.seat in pair]
    return View(bouts, {seat: score for seat, score in state.scores.items() if viewer.lifted or seat == viewer.seat})


def spectate(setup, state):
    return View([], {})


def default_order(view, phase):
    return Challenge()


choices = preview = suggest = report = default_order


def check(view, phase, order):
    return []


def settle(view, phase, order):
    return order, []


def resolve(setup, state, orders, dice):
    assert not state.bouts
    bouts = {dice.token(seat): (seat, order.whom) for seat, order in orders.items() if order.whom}
    return State(state.round + 1, bouts, state.scores), []


def edit(setup, state, edit, dice):
    if isinstance(edit, Boast):
        return replace(state, scores=state.scores | {edit.seat: 100}), []
    if edit.bout not in state.bouts:
        raise IllegalEdit("There is no such bout.")
    pair = state.bouts[edit.bout]
    scores = {seat: score + (seat in pair) + (seat == edit.winner) for seat, score in state.scores.items()}
    bouts = {id: pair for id, pair in state.bouts.items() if id != edit.bout}
    return replace(state, bouts=bouts, scores=scores), [Record(Scored(edit.winner), state.round, "pair", pair)]


def describe(event, view):
    return f"{event.winner or 'Nobody'} wins."


def calls(setup, state):
    return [Call(id, pair) for id, pair in state.bouts.items()]


def plan(setup, state, call):
    bout = snipers.Setup(seats=state.bouts[call], rounds=2, password="swordfish", jinx=setup.jinx)
    return Plan(title="A bout", kind="toys", ruleset=snipers.NAME, setup=bout)


def result(setup, state, call, played, last):
    return Score(call, played.status(last).outcome.winner)
