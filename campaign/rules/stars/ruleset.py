"""The star campaign as the turn machine sees it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from campaign.rules.battles.stars import calls, plan, result
from campaign.rules.shapes import Report
from campaign.rules.stars import edits, events, sequence
from campaign.rules.stars.choices import choices
from campaign.rules.stars.choices import preview_with_choices as preview
from campaign.rules.stars.computer import deputise, suggest
from campaign.rules.stars.opening import start
from campaign.rules.stars.orders import Orders
from campaign.rules.stars.referee import concede, edit
from campaign.rules.stars.rehearsal import check
from campaign.rules.stars.report import report
from campaign.rules.stars.setup import Setup
from campaign.rules.stars.shapes import Choices, Preview, View
from campaign.rules.stars.state import State
from campaign.rules.stars.view import spectate, view
from campaign.rules.stars.week import Week
from campaign.rules.stars.words import describe, summary
from campaign.rules.state import ORDERS
from campaign.rules.table import crewmates, end, prelude, seats, settle, status, stops
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record

# The members of the Ruleset and Host protocols, which this module satisfies.
__all__ = [
    "CHOICES", "EDITS", "EVENTS", "FORMAT", "NAME", "PHASES", "PREVIEW", "REPORT", "SETUP", "STATE", "VERSION", "VIEW",
    "calls", "check", "choices", "concede", "crewmates", "default_order", "deputise", "describe", "edit", "end", "plan",
    "prelude", "preview", "report", "resolve", "result", "seats", "settle", "spectate", "start", "status", "stops",
    "suggest", "summary", "view",
]  # fmt: skip

NAME = "stars"
VERSION = 2
FORMAT = 1
PHASES: Mapping[str, Any] = {ORDERS: Orders}
SETUP: type[Setup] = Setup
STATE: type[State] = State
VIEW: type[View] = View
CHOICES: type[Struct] = Choices
PREVIEW: type[Struct] = Preview
REPORT: type[Struct] = Report
EVENTS: tuple[type[Event], ...] = events.EVENTS
EVENTS_STAND_ALONE = True
EDITS: tuple[type[Struct], ...] = edits.EDITS


def default_order(view: View, phase: str) -> Orders:
    return Orders()


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    week = Week(setup.charter, state, dice)
    sequence.play(week, orders)
    return week.state(), week.records
