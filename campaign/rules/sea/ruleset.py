"""The sea campaign as the turn machine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from campaign.rules.battles.sea import calls, plan, result
from campaign.rules.ledger import BATTLE
from campaign.rules.report import summing_up
from campaign.rules.sea import events, referee, sequence
from campaign.rules.sea.choices import choices, preview
from campaign.rules.sea.computer import deputise, suggest
from campaign.rules.sea.forecasts import check
from campaign.rules.sea.orders import SeaOrders
from campaign.rules.sea.passage import STEAMING
from campaign.rules.sea.rations import HUNGER, MEALS
from campaign.rules.sea.referee import concede, edit
from campaign.rules.sea.sequence import start
from campaign.rules.sea.setup import SeaSetup
from campaign.rules.sea.shapes import SeaChoices, SeaPreview, SeaView
from campaign.rules.sea.view import spectate, view
from campaign.rules.sea.watch import SeaState, Watch
from campaign.rules.sea.words import describe, summary
from campaign.rules.shapes import Report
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

NAME, VERSION, FORMAT = "sea", 2, 1
PHASES: Mapping[str, Any] = {ORDERS: SeaOrders}
SETUP: type[SeaSetup] = SeaSetup
STATE: type[SeaState] = SeaState
VIEW: type[SeaView] = SeaView
CHOICES: type[Struct] = SeaChoices
PREVIEW: type[Struct] = SeaPreview
REPORT: type[Struct] = Report
EVENTS: tuple[type[Event], ...] = events.EVENTS
EVENTS_STAND_ALONE = True
EDITS: tuple[type[Struct], ...] = tuple(referee.EDITS)


def default_order(view: SeaView, phase: str) -> SeaOrders:
    return SeaOrders()


def resolve(
    setup: SeaSetup, state: SeaState, orders: Mapping[str, Any], dice: Dice
) -> tuple[SeaState, list[Record[Event]]]:
    watch = Watch(setup.charter, state, dice)
    sequence.play(watch, orders)
    return watch.state(), watch.records


def report(view: SeaView, records: Sequence[Record[Event]]) -> Report:
    return summing_up(view, records, (STEAMING, MEALS, HUNGER, BATTLE))
