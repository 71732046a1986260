"""Line battles as the turn machine sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.line import boarding, combat, ending, events, formation, initiative
from combat.rules.line.captain import suggest
from combat.rules.line.checking import carried_over, check, default_order, settle, whole
from combat.rules.line.choices import Choices, choices
from combat.rules.line.fight import Fight
from combat.rules.line.opening import start
from combat.rules.line.orders import CombatOrder, FormationOrder, Range
from combat.rules.line.preview import Preview, preview
from combat.rules.line.referee import EDITS, concede, edit, end
from combat.rules.line.report import Report, report
from combat.rules.line.setup import STOPS, Phase, Setup
from combat.rules.line.state import State, View, admiral_of, spectate, view
from combat.rules.line.words import describe, summary
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import SeatPlan, Status

# The members of the Ruleset protocol, which this module satisfies.
__all__ = [
    "CHOICES", "EDITS", "EVENTS", "FORMAT", "NAME", "PHASES", "PREVIEW", "REPORT", "SETUP", "STATE", "VERSION", "VIEW",
    "check", "choices", "concede", "crewmates", "default_order", "describe", "edit", "end", "preview", "report",
    "resolve", "seats", "settle", "spectate", "start", "status", "stops", "suggest", "summary", "view",
]  # fmt: skip

NAME = "line"
VERSION = 2
FORMAT = 1
PHASES: Mapping[str, Any] = {Phase.FORMATION.value: FormationOrder, Phase.COMBAT.value: CombatOrder}
SETUP: type[Setup] = Setup
STATE: type[State] = State
VIEW: type[View] = View
CHOICES: type[Struct] = Choices
PREVIEW: type[Struct] = Preview
REPORT: type[Struct] = Report
EVENTS: tuple[type[Event], ...] = events.EVENTS


def seats(setup: Setup) -> Sequence[SeatPlan]:
    return setup.seats


def stops(setup: Setup) -> Sequence[str]:
    return STOPS[setup.stops]


def crewmates(setup: Setup, seat: str) -> list[str]:
    """The seats of a side share its line."""
    sides = {each.name: each.side for each in setup.seats}
    return [mate for mate, side in sides.items() if side == sides[seat] and mate != seat]


def status(setup: Setup, state: State) -> Status:
    return Status(state.round, state.phase.value, state.playing, state.outcome)


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    fight = Fight(state, dice)
    after = (_form if state.phase is Phase.FORMATION else _fight)(setup, fight, orders)
    return after, fight.records


def _form(setup: Setup, fight: Fight, orders: Mapping[str, FormationOrder]) -> State:
    before = replace(fight.now, ships=dict(fight.ships))
    given = {seat: whole(before.standing[seat].formation, order) for seat, order in orders.items()}
    for side in before.sides:
        formation.form(
            fight, side, [given[seat.name] for seat in setup.seats if seat.side == side and seat.name in given]
        )

    def wanted(side: str, chase: int) -> Range:
        return given[admiral_of(setup, before, side) or ""].range or initiative.best_range(before, side, chase)

    initiative.settle_ranges(fight, wanted)
    standing = {seat: replace(before.standing[seat], formation=order) for seat, order in given.items()}
    return replace(fight.now, phase=Phase.COMBAT, standing=before.standing | standing)


def _fight(setup: Setup, fight: Fight, orders: Mapping[str, CombatOrder]) -> State:
    standing = fight.now.standing
    given = {seat: whole(standing[seat].combat, order) for seat, order in orders.items()}
    if outcome := combat.play(setup, fight, given):
        if outcome.winner:
            boarding.take_prizes(fight, outcome.winner)
        fight.tell(events.Ended(outcome.winner, outcome.reason))
    return replace(
        fight.now,
        round=fight.now.round + (not outcome),
        phase=Phase.COMBAT if outcome else Phase.FORMATION,
        standing=standing
        | {seat: replace(standing[seat], combat=carried_over(order)) for seat, order in given.items()},
        playing=ending.playing(setup, fight.now),
        outcome=outcome,
    )
