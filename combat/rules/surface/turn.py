"""The two halves of a turn, each resolved when its orders are in."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from combat.rules.surface import captain, damage_control, ending, fire, morale, replenishment, spotting
from combat.rules.surface import events as e
from combat.rules.surface.action import Action
from combat.rules.surface.contacts import apparent_height
from combat.rules.surface.gear import usable
from combat.rules.surface.movement import Movement
from combat.rules.surface.orders import Plot
from combat.rules.surface.pilot import Pilot
from combat.rules.surface.setup import Phase, Setup
from combat.rules.surface.state import State, holds
from combat.rules.surface.view import view
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import Viewer


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    action = Action(setup, state, dice)
    by_ship = {id: order for given in orders.values() for id, order in given.items()}
    if state.phase is Phase.PLOT:
        Movement(action, _plots(action, by_ship)).carry_out()
        spotting.spot(action)
        _tell_moves(action)
        ending.depart(action)
        replenishment.resolve(action)
    else:
        fire.resolve(action, by_ship)
        damage_control.resolve(action, by_ship)
        morale.resolve(action, by_ship)
    for craft in action.present():
        if (gear := usable(craft, craft.gear)) is not craft.gear:
            action.change(craft.id, gear=gear)
    after = action.state()
    if outcome := ending.outcome(action):
        action.tell(e.Ended(outcome.winner, outcome.reason), tuple(action.tracks))
        return replace(after, outcome=outcome), action.records
    if state.phase is Phase.PLOT:
        return replace(after, phase=Phase.FIRE), action.records
    return replace(after, phase=Phase.PLOT, round=state.round + 1), action.records


def _plots(action: Action, given: Mapping[str, Plot]) -> dict[str, Plot]:
    """A vessel that has broken off flees, and one that is being abandoned loses way."""
    plots, pilots = {}, dict[str, Pilot]()
    for craft in action.present():
        if craft.id in given:
            plots[craft.id] = given[craft.id]
            continue
        if craft.side not in pilots:
            pilots[craft.side] = Pilot(view(action.setup, action.before, Viewer(craft.seat, craft.side)))
        pilot = pilots[craft.side]
        plots[craft.id] = pilot.obey(craft, Plot(speed=0)) if craft.abandoning else captain.flee(pilot, craft)
    return plots


def _tell_moves(action: Action) -> None:
    """They open the turn's log. A side is told of a move only if it held the vessel both before and after."""
    rest, action.records = action.records, []
    for id, was in action.before.ships.items():
        now = action.ships[id]
        if not was.fate and (now.at, now.course, now.height) != (was.at, was.course, was.height):
            held = [s for s in action.watchers(id) if s == was.side or holds(action.before.tracks[s], id)]
            # A change of depth within a layer must not show, even as a move that goes nowhere.
            shown = (now.at, now.course, apparent_height(now.height)) != (
                was.at,
                was.course,
                apparent_height(was.height),
            )
            moved = e.Moved(id, was.at, now.at, now.course, now.speed, apparent_height(now.height))
            action.tell(moved, held if shown else (was.side,))
    action.records += rest
