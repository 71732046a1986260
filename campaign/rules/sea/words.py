"""Tasks, stances and events in words."""

from collections.abc import Callable
from typing import Any

from campaign.rules import words
from campaign.rules.events import News
from campaign.rules.forces import Stance
from campaign.rules.sea.orders import Dock, Load, Replenish, Sail, SeaTask, Unload
from campaign.rules.sea.shapes import SeaView
from campaign.rules.sea.stores import MEASURES
from tabletop.rules.hexes import Hex

STANCES = {
    Stance.GUARD: "Keep to its course, fight what it runs into, and take a port that has no defenders.",
    Stance.PATROL: "Hunt: close on any enemy in the next hex that is no faster, submarines and evaders included.",
    Stance.BLOCKADE: "Cut off a hostile port's income, stores and dock without taking it.",
    Stance.EVADE: "Keep out of sight. Only a patrol can find it or force a battle, and it defends nothing.",
}


def task_words(task: SeaTask, label: Callable[[Hex], str]) -> str:
    match task:
        case Sail():
            return f"Sail to {label(task.to)}{', replenishing under way' * task.replenish}"
        case Replenish():
            return "Replenish"
        case Load():
            return f"Load {words.goods(MEASURES, task.good, task.amount, 'the holds with')}"
        case Unload():
            return f"Land {f'the {task.good}' if task.good else 'everything'} in the holds"
        case Dock():
            return "Repair in dock"
    return words.task_words(task, MEASURES, "turn")


def summary(view: SeaView, given: dict[str, Any]) -> list[str]:
    label = view.charter.chart.label
    return [line for order in given.values() for line in words.summary(order, lambda task: task_words(task, label))]


def describe(event: News, view: SeaView) -> str:
    return words.describe(event, view.charter.chart.label, lifted=view.lifted)
