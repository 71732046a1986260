"""Vector battles as the turn machine sees them."""

from collections.abc import Mapping, Sequence
from types import GenericAlias
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.vector import ending, events, gunnery_events
from combat.rules.vector.choices import Choices, choices
from combat.rules.vector.declaration import is_armed
from combat.rules.vector.fight import Fight
from combat.rules.vector.opening import start
from combat.rules.vector.phases import DUTIES, RESOLVE
from combat.rules.vector.preview import Preview, preview
from combat.rules.vector.report import Report, report
from combat.rules.vector.seat_orders import check, default_order, settle, suggest
from combat.rules.vector.setup import STOPS, Phase, Setup
from combat.rules.vector.state import State
from combat.rules.vector.view import View, view
from combat.rules.vector.words import describe
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import SeatPlan, Status

# The members of the Ruleset protocol, which this module satisfies.
__all__ = [
    "CHOICES", "EVENTS", "FORMAT", "NAME", "PHASES", "PREVIEW", "REPORT", "SETUP", "STATE", "VERSION", "VIEW",
    "check", "choices", "default_order", "describe", "preview", "report", "resolve", "seats", "settle", "start",
    "status", "stops", "suggest", "view",
]  # fmt: skip

NAME = "vector"
VERSION = 1
FORMAT = 1
PHASES: Mapping[str, Any] = {
    phase.value: GenericAlias(dict, (str, DUTIES[phase].order)) if phase in DUTIES else None for phase in Phase
}
SETUP: type[Setup] = Setup
STATE: type[State] = State
VIEW: type[View] = View
CHOICES: type[Struct] = Choices
PREVIEW: type[Struct] = Preview
REPORT: type[Struct] = Report
EVENTS: tuple[type[Event], ...] = (*events.EVENTS, *gunnery_events.EVENTS)

_NEXT = dict(zip(Phase, [*list(Phase)[1:], Phase.DETECTION], strict=True))


def seats(setup: Setup) -> Sequence[SeatPlan]:
    return setup.seats


def stops(setup: Setup) -> Sequence[str]:
    return STOPS[setup.stops]


def status(setup: Setup, state: State) -> Status:
    return Status(state.round, state.phase.value, state.playing, state.outcome)


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    fight = Fight(state, dice)
    given = {ship: order for seat in orders.values() for ship, order in seat.items()}
    RESOLVE[state.phase](fight, {ship: given[ship] for ship in state.ships if ship in given})

    round_ends = state.phase is Phase.REPAIR
    active = [ship for ship in fight.ships.values() if not ship.fate]
    for ship in active if round_ends else ():
        fight.put(replace(ship, rounds_unarmed=0 if is_armed(ship) else ship.rounds_unarmed + 1))
    outcome = ending.outcome(fight, setup.round_limit)
    if outcome:
        fight.tell(events.Ended(outcome.winner, outcome.reason), tuple(state.tracks))
    crewed = {seat for ship in active for seat in ship.posts.values()}
    after = State(
        round=state.round + (round_ends and not outcome),
        phase=state.phase if outcome else _NEXT[state.phase],
        ships=fight.ships,
        salvos=dict(sorted(fight.salvos.items())),
        tracks=fight.tracks,
        worlds=fight.worlds,
        flaws=fight.flaws,
        voyages=fight.voyages,
        playing=tuple(seat.name for seat in setup.seats if seat.name in crewed),
        outcome=outcome,
    )
    return after, fight.records
