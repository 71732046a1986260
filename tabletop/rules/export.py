"""A finished game as one file, with all that is needed to check it."""

from typing import Any

from msgspec import Struct

from tabletop.rules.deeds import Deed
from tabletop.rules.events import Event, Record
from tabletop.rules.match import Match
from tabletop.rules.ruleset import Outcome, SeatPlan

EXPORT_FORMAT = 1


class Heading(Struct, kw_only=True):
    format: int
    id: str
    title: str
    ruleset: str
    finished: bool
    dice_hash: str
    seats: list[SeatPlan]


class ExportedStep(Struct, kw_only=True):
    step: int
    round: int
    phase: str
    rules_version: int
    computer: list[str]
    orders: dict[str, Any]
    """By seat, the commits that led to this step."""
    played: bool = True
    """False if the first of the deeds opened the step."""
    deeds: list[Deed] = []
    events: list[dict[str, Any]]


class Export(Heading, kw_only=True):
    """A finished game, whole."""

    outcome: Outcome
    dice_key: str
    setup: Any
    steps: list[ExportedStep]
    subgames: list["Export"] = []
    """A campaign's battles."""


class SeenStep(Struct, kw_only=True):
    step: int
    round: int
    phase: str
    own_orders: Any
    events: list[dict[str, Any]]


class PartialExport(Heading, kw_only=True):
    """A game in play, as far as one seat has seen it."""

    seat: str
    view: Any
    steps: list[SeenStep]


def without_empty_dice(event: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in event.items() if value or name not in ("dice", "stream")}


def exported_events(match: Match, state: Any, records: list[Record[Event]]) -> list[dict[str, Any]]:
    """A step's events, seen or not, in the words of someone who sees everything."""
    view = match.view(state, match.viewer(next(iter(match.sides)), lifted=True))
    return [
        without_empty_dice({**match.tell(record, view), "seen_by": record.seen_by, "stream": record.stream})
        for record in records
        if not record.echo
    ]
