"""The members of the Ruleset protocol that are the same in every theatre. A setup's `charter` has its `sides`."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from campaign.rules.events import Accounts
from campaign.rules.state import ORDERS, State
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import Outcome, Problem, SeatPlan, Status

AnyState = State[Any, Any, Any]
S = TypeVar("S", bound=AnyState)


def prelude(setup: Any, state: S) -> tuple[S, list[Record[Event]]]:
    """Each side is told the opening balances of its ledger."""
    told = state.opening.items()
    return replace(state, opening={}), [Record(Accounts(lines, side=side), 1, ORDERS, (side,)) for side, lines in told]


def seats(setup: Any) -> Sequence[SeatPlan]:
    return [SeatPlan(seat, side.name) for side in setup.charter.sides for seat in side.seats]


def stops(setup: Any) -> Sequence[str]:
    return (ORDERS,)


def crewmates(setup: Any, seat: str) -> Sequence[str]:
    return [mate for side in setup.charter.sides if seat in side.seats for mate in side.seats if mate != seat]


def status(setup: Any, state: AnyState) -> Status:
    playing = tuple(seat for side in setup.charter.sides if side.name in state.playing for seat in side.seats)
    return Status(max(1, state.turn + (not state.outcome)), ORDERS, playing, state.outcome)


def settle(view: Any, phase: str, order: Any) -> tuple[Any, list[Problem]]:
    """Each part that can no longer be obeyed fails by itself, and is in the turn's news."""
    return order, []


def end(state: S, outcome: Outcome) -> S:
    return replace(state, outcome=outcome)
