"""The star campaign as the turn machine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.battles.stars import calls, plan, result
from campaign.rules.stars import edits, events, sequence
from campaign.rules.stars.choices import choices
from campaign.rules.stars.choices import preview_with_choices as preview
from campaign.rules.stars.computer import suggest
from campaign.rules.stars.opening import start
from campaign.rules.stars.orders import Orders
from campaign.rules.stars.referee import concede, edit
from campaign.rules.stars.rehearsal import check
from campaign.rules.stars.report import report
from campaign.rules.stars.setup import Setup
from campaign.rules.stars.shapes import Choices, Preview, Report, View
from campaign.rules.stars.state import State
from campaign.rules.stars.view import spectate, view
from campaign.rules.stars.week import Week
from campaign.rules.stars.words import describe, summary
from campaign.rules.state import ORDERS
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import Outcome, Problem, SeatPlan, Status

# The members of the Ruleset and Host protocols, which this module satisfies.
__all__ = [
    "CHOICES", "EDITS", "EVENTS", "FORMAT", "NAME", "PHASES", "PREVIEW", "REPORT", "SETUP", "STATE", "VERSION", "VIEW",
    "calls", "check", "choices", "concede", "crewmates", "default_order", "describe", "edit", "end", "plan", "preview",
    "report", "resolve", "result", "seats", "settle", "spectate", "start", "status", "stops", "suggest", "summary",
    "view",
]  # fmt: skip

NAME = "stars"
VERSION = 1
FORMAT = 1
PHASES: Mapping[str, Any] = {ORDERS: Orders}
SETUP: type[Setup] = Setup
STATE: type[State] = State
VIEW: type[View] = View
CHOICES: type[Struct] = Choices
PREVIEW: type[Struct] = Preview
REPORT: type[Struct] = Report
EVENTS: tuple[type[Event], ...] = events.EVENTS
EDITS: tuple[type[Struct], ...] = edits.EDITS


def seats(setup: Setup) -> Sequence[SeatPlan]:
    return [SeatPlan(seat, side.name) for side in setup.charter.sides for seat in side.seats]


def stops(setup: Setup) -> Sequence[str]:
    return (ORDERS,)


def crewmates(setup: Setup, seat: str) -> Sequence[str]:
    return [mate for side in setup.charter.sides if seat in side.seats for mate in side.seats if mate != seat]


def status(setup: Setup, state: State) -> Status:
    playing = tuple(seat for side in setup.charter.sides if side.name in state.playing for seat in side.seats)
    return Status(max(1, state.turn + (not state.outcome)), ORDERS, playing, state.outcome)


def default_order(view: View, phase: str) -> Orders:
    return Orders()


def settle(view: View, phase: str, order: Orders) -> tuple[Orders, list[Problem]]:
    """Each part that can no longer be obeyed fails by itself, and is in the week's news."""
    return order, []


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    week = Week(setup.charter, state, dice)
    sequence.play(week, orders)
    return week.state(), week.records


def end(state: State, outcome: Outcome) -> State:
    return replace(state, outcome=outcome)
