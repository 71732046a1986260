"""Leaving the chart, and when a battle is over."""

from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.geometry import Run, approach
from combat.rules.surface.goals import Goal, Objective
from combat.rules.surface.setup import Phase
from shipyard.rules.digits import counted
from tabletop.rules.ruleset import Outcome


def arrives(goal: Goal, craft: Craft, run: Run) -> bool:
    named = goal.objective is Objective.REACH and goal.names(craft.side, craft.name)
    return named and approach(run, Run(goal.at, goal.at, 0), goal.radius) is not None


def depart(action: Action) -> None:
    for craft in action.present():
        run = Run(action.before.ships[craft.id].at, craft.at, craft.height)
        if not craft.broken and any(arrives(goal, craft, run) for goal in action.setup.goals):
            action.finish(craft.id, Fate.ARRIVED)
        elif not action.setup.chart.holds(craft.at):
            action.finish(craft.id, Fate.LEFT)


def _is_met(action: Action, goal: Goal) -> bool:
    named = [craft for craft in action.ships.values() if goal.names(craft.side, craft.name)]
    if goal.objective is Objective.REACH:
        return sum(craft.fate is Fate.ARRIVED for craft in named) >= goal.needed
    standing = sum(craft.in_action or craft.fate is Fate.ARRIVED for craft in named)
    if goal.objective is Objective.DEFEAT:
        return len(named) - standing >= goal.needed
    return action.before.phase is Phase.FIRE and action.before.round >= goal.round and standing >= goal.needed


def outcome(action: Action) -> Outcome | None:
    if met := [goal for goal in action.setup.goals if _is_met(action, goal)]:
        if len({goal.side for goal in met}) > 1:
            return Outcome(None, "Two sides met their goals at once.")
        return Outcome(met[0].side, f"It met its goal: {met[0].text}")
    sides = {craft.side for craft in action.ships.values() if craft.in_action}
    if not sides:
        return Outcome(None, "No side has a vessel left in action.")
    if len(sides) == 1:
        return Outcome(sides.pop(), "Every opposing vessel is lost, helpless or has broken off.")
    limit = action.setup.round_limit
    if action.before.phase is Phase.FIRE and action.before.round >= limit:
        return Outcome(None, f"Nobody had won by the limit of {counted(limit, 'turn')}.")
    return None
