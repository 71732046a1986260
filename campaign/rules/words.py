"""In words, the tasks, orders and events that every theatre has."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.rules.events import News, Section, listed
from campaign.rules.ledger import Measure
from campaign.rules.orders import Assume, Party, Transfer, Wait
from shipyard.rules.digits import counted
from tabletop.rules.hexes import Hex


def goods(measures: Mapping[str, Measure], good: str, amount: int | None, most: str) -> str:
    if good not in measures:
        return good
    return f"{most} {measures[good].label}" if amount is None else measures[good].words(amount)


def _party(party: Party) -> str:
    return "the depot" if party.depot else party.ship or party.fleet or "the fleet"


def task_words(task: Wait | Assume | Transfer, measures: Mapping[str, Measure], turn: str) -> str:
    if isinstance(task, Wait):
        return f"Wait {counted(task.turns, turn)}"
    if isinstance(task, Assume):
        return f"Change stance to {task.stance}"
    return f"Pass {goods(measures, task.good, task.amount, 'all')} from {_party(task.source)} to {_party(task.target)}"


def summary(order: Any, said: Callable[[Any], str]) -> list[str]:
    lines = [f"{each.fleet} takes in {listed(each.ships)}." for each in order.form]
    for name, each in order.fleets.items():
        parts = [said(task) for task in each.tasks or ()] + ["Repeat"] * each.repeat
        parts += [f"New posts in {listed(list(each.posts))}"] if each.posts else []
        parts += [f"Stance: {each.stance}"] * bool(each.stance)
        lines.append(f"{name}: {'. '.join(parts) or ('Carry on' if each.tasks is None else 'Stand by')}.")
    return lines


def describe(event: News, label: Callable[[Hex], str], *, lifted: bool) -> str:
    """One who sees everything is also told whose news it is, where it does not name the sides itself."""
    words = event.words(label(event.at) if event.at else "")
    return f"{event.side}: {words}" if lifted and event.side and event.section is not Section.WAR else words
