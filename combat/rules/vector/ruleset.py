"""Vector battles as the turn machine sees them."""

from collections.abc import Mapping, Sequence
from types import GenericAlias
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.vector import craft, crewed_fire, docking, ending, events, gunnery_events
from combat.rules.vector.choices import Choices, choices
from combat.rules.vector.declaration import is_armed
from combat.rules.vector.fight import Fight
from combat.rules.vector.opening import start
from combat.rules.vector.phases import DUTIES, RESOLVE
from combat.rules.vector.preview import Preview, preview
from combat.rules.vector.referee import EDITS, concede, edit, end
from combat.rules.vector.report import Report, report
from combat.rules.vector.seat_orders import check, default_order, settle, suggest
from combat.rules.vector.setup import FIRST_PHASE, LAST_PHASE, NOBODY, STOPS, Phase, Setup
from combat.rules.vector.spectator import spectate
from combat.rules.vector.state import State
from combat.rules.vector.summary import crewmates, summary
from combat.rules.vector.view import View, focused, view
from combat.rules.vector.words import describe
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import SeatPlan, Status, Viewer

# The members of the Ruleset protocol, which this module satisfies.
__all__ = [
    "CHOICES",
    "EDITS",
    "EVENTS",
    "FORMAT",
    "NAME",
    "PHASES",
    "PREVIEW",
    "REPORT",
    "SETUP",
    "STATE",
    "VERSION",
    "VIEW",
    "check",
    "choices",
    "concede",
    "crewmates",
    "default_order",
    "describe",
    "edit",
    "end",
    "focused",
    "preview",
    "report",
    "resolve",
    "seats",
    "settle",
    "spectate",
    "start",
    "status",
    "stops",
    "suggest",
    "summary",
    "view",
]  # fmt: skip

NAME = "vector"
VERSION = 2
FORMAT = 1
ALLIES_HEAR_ALIKE = True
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

_NEXT = dict(zip(Phase, [*list(Phase)[1:], FIRST_PHASE], strict=True))


def seats(setup: Setup) -> Sequence[SeatPlan]:
    return setup.seats


def stops(setup: Setup) -> Sequence[str]:
    return STOPS[setup.stops]


def status(setup: Setup, state: State) -> Status:
    return Status(state.round, state.phase.value, state.playing, state.outcome)


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    fight = Fight(state, dice)
    RESOLVE[state.phase](fight, _by_ship(setup, state, orders))
    craft.share_fates(fight)
    docking.part_the_broken(fight)

    round_ends = state.phase is LAST_PHASE
    active = [ship for ship in fight.ships.values() if not ship.fate]
    for ship in active if round_ends else ():
        fight.put(replace(ship, rounds_unarmed=0 if is_armed(ship) else ship.rounds_unarmed + 1))
    outcome = ending.outcome(fight, setup)
    if outcome:
        fight.tell(events.Ended(outcome.winner, outcome.reason), tuple(state.tracks))
    another_wave = state.phase is Phase.MANEUVER and state.wave + 1 < setup.options.waves
    after = State(
        round=state.round + (round_ends and not outcome),
        phase=state.phase if outcome or another_wave else _NEXT[state.phase],
        ships=fight.ships,
        salvos=dict(sorted(fight.salvos.items())),
        tracks=fight.tracks,
        wave=state.wave + 1 if another_wave else 0,
        worlds=fight.worlds,
        flaws=fight.flaws,
        voyages=fight.voyages,
        playing=ending.playing(fight, setup),
        outcome=outcome,
    )
    return after, fight.records


def _by_ship(setup: Setup, state: State, orders: Mapping[str, Any]) -> dict[str, Any]:
    """One order for each ship, from all who share it. An empty post follows the standing orders."""
    duty = DUTIES.get(state.phase)
    given: dict[str, dict[str, Any]] = {}
    for seat, order in orders.items():
        for ship_id, part in order.items():
            given.setdefault(ship_id, {})[seat] = part
    whole = {}
    views: dict[Viewer, View] = {}
    for ship in state.ships.values():
        if not duty or not duty.is_due(ship) or ship.seats.isdisjoint(state.playing):
            continue
        parts, post = given.get(ship.id, {}), ship.posts[duty.post]
        if post == NOBODY or len(parts) > 1:
            viewer = Viewer(post, ship.side)
            seen = views[viewer] = views.get(viewer) or view(setup, state, viewer)
            if post == NOBODY and not duty.is_done(seen, ship):
                parts[post] = duty.default(seen, ship)
            if len(parts) > 1:
                parts[post] = crewed_fire.merged(seen, ship, parts)
        if post in parts:
            whole[ship.id] = parts[post]
    return whole
