"""Tasks, stances and events in words."""

from collections.abc import Callable
from typing import Any

from campaign.rules import words
from campaign.rules.events import News, listed
from campaign.rules.forces import Stance
from campaign.rules.orders import Assume, Transfer, Wait
from campaign.rules.stars import orders
from campaign.rules.stars.events import SOURCES
from campaign.rules.stars.goods import CARGO, MEASURES
from campaign.rules.stars.orders import Orders, StarTask
from campaign.rules.stars.shapes import View
from tabletop.rules.hexes import Hex

STANCES = {
    Stance.GUARD: "Hold the main world: fight hostile fleets that come openly, and take a world that has no defenders.",
    Stance.PATROL: "Guard the whole system: also hunt out fleets that are lying low, and deny them the gas giant.",
    Stance.BLOCKADE: "Cut off a hostile world's income and starport without taking it.",
    Stance.EVADE: "Lie low in the outer system. Only a patrol can force a battle, and the fleet defends nothing.",
}
_BUILDS = {
    orders.Payment.INSTALMENTS: "Build {}.",
    orders.Payment.MORTGAGE: "Build {}, on a mortgage.",
    orders.Payment.BUDGET: "Buy {}, for the starting fleet.",
}
_PLAIN = {
    orders.Restock: "Restock",
    orders.Repair: "Repair",
    orders.Overhaul: "Overhaul",
    orders.FitTanks: "Buy drop tanks for",
    orders.LayUp: "Lay up",
    orders.Recommission: "Recommission",
    orders.Retrofit: "Retrofit flexible batteries in",
}


def task_words(task: StarTask, label: Callable[[Hex], str]) -> str:
    ships = listed(task.ships) if isinstance(task, orders.ShipTask | orders.SellShips) and task.ships else "all"
    match task:
        case orders.Travel() | orders.Jump():
            verb = "Travel" if isinstance(task, orders.Travel) else "Jump"
            dropping = isinstance(task, orders.Jump) and task.drop_tanks
            return f"{verb} to {label(task.to)}{', dropping tanks' * dropping}{', arriving inbound' * task.running}"
        case orders.Refuel():
            return f"Refuel {SOURCES[task.source]}" if task.source else "Refuel"
        case Wait() | Assume() | Transfer():
            return words.task_words(task, MEASURES, "week")
        case orders.Bombard():
            return "Bombard the starport to ruins" if task.raze else "Bombard until the world capitulates"
        case orders.Buy():
            goods = words.goods(MEASURES, task.good, task.amount, "a full load of")
            return f"Buy {goods}{' for the depot' * task.to_depot}"
        case orders.Sell():
            return f"Sell {words.goods(MEASURES, CARGO, task.amount, 'all')}"
        case orders.Hire():
            return "Take on freight and passengers" + f" in {ships}" * bool(task.ships)
        case orders.SellShips():
            return f"Sell {ships}"
        case orders.Refit():
            return f"Refit {ships} as {task.design}"
        case orders.CrewRetrofit():
            return f"Have the crew of {task.ship} make its batteries flexible"
    return f"{_PLAIN[type(task)]} {ships}"


def summary(view: View, given: dict[str, Any]) -> list[str]:
    label, lines = view.charter.star_map.label, []
    order: Orders
    for order in given.values():
        lines += words.summary(order, lambda task: task_words(task, label))
        lines += [_BUILDS[b.pay].format(f"{b.count} of the {b.design} class at {label(b.at)}") for b in order.build]
    return lines


def describe(event: News, view: View) -> str:
    return words.describe(event, view.charter.star_map.label, lifted=view.lifted)
