"""Surface actions as the turn machine sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from combat.rules.surface.choices import choices
from combat.rules.surface.events import EVENTS
from combat.rules.surface.offers import Choices, Preview
from combat.rules.surface.opening import start
from combat.rules.surface.orders import FireOrder, Plot
from combat.rules.surface.preview import preview
from combat.rules.surface.referee import EDITS, concede, edit, end
from combat.rules.surface.report import Report, report
from combat.rules.surface.seat_orders import check, default_order, settle, suggest, summary
from combat.rules.surface.setup import Phase, Setup, Stops
from combat.rules.surface.state import State
from combat.rules.surface.turn import resolve
from combat.rules.surface.view import View, spectate, view
from combat.rules.surface.words import describe
from tabletop.rules.ruleset import SeatPlan, Status

# The members of the Ruleset protocol, which this module satisfies.
__all__ = [
    "CHOICES", "EDITS", "EVENTS", "FORMAT", "NAME", "PHASES", "PREVIEW", "REPORT", "SETUP", "STATE", "VERSION", "VIEW",
    "check", "choices", "concede", "crewmates", "default_order", "describe", "edit", "end", "preview", "report",
    "resolve", "seats", "settle", "spectate", "start", "status", "stops", "suggest", "summary", "view",
]  # fmt: skip

NAME = "surface"
VERSION = 2
FORMAT = 1
PHASES: Mapping[str, Any] = {Phase.PLOT.value: dict[str, Plot], Phase.FIRE.value: dict[str, FireOrder]}
SETUP: type[Setup] = Setup
STATE: type[State] = State
VIEW: type[View] = View
CHOICES: type[Struct] = Choices
PREVIEW: type[Struct] = Preview
REPORT: type[Struct] = Report


def seats(setup: Setup) -> Sequence[SeatPlan]:
    return setup.seats


def stops(setup: Setup) -> Sequence[str]:
    return tuple(PHASES) if setup.stops is Stops.TWO else (Phase.FIRE.value,)


def crewmates(setup: Setup, seat: str) -> Sequence[str]:
    """A vessel has one captain."""
    return ()


def status(setup: Setup, state: State) -> Status:
    return Status(state.round, state.phase.value, state.playing, state.outcome)
