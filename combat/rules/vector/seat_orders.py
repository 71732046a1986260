"""A seat's order for one phase, as a whole: checking it, filling it in and mending it."""

from collections.abc import Mapping
from typing import Any

from combat.rules.vector.orders import Order
from combat.rules.vector.phases import DUTIES
from combat.rules.vector.ships import Ship
from combat.rules.vector.view import View
from tabletop.rules.ruleset import Problem

MOST_FAULTS = 10
"""For one ship."""
MOST_PROBLEMS = 50


def check(view: View, phase: str, order: Mapping[str, Order]) -> list[Problem]:
    duty = DUTIES[phase]
    ships = duty.ships(view)
    problems: list[Problem] = []
    for ship_id, given in order.items():
        if len(problems) >= MOST_PROBLEMS:
            break
        if ship := ships.get(ship_id):
            problems += _problems(ship, phase, duty.faults(view, ship, given))
        elif ship := view.manned(duty.post).get(ship_id):
            problems += _problems(
                ship,
                phase,
                [f"It is {ship.fate}, and takes no orders." if ship.fate else "Its counter is already placed."],
            )
        else:
            problems.append(Problem(f"You do not hold the {duty.post} post on a ship “{ship_id[:40]}”.", phase))
    return problems


def default_order(view: View, phase: str) -> dict[str, Order]:
    duty = DUTIES[phase]
    return {ship.id: duty.default(view, ship) for ship in duty.ships(view).values()}


def suggest(view: View, phase: str) -> dict[str, Order]:
    duty = DUTIES[phase]
    return {ship.id: duty.suggest(view, ship) for ship in duty.ships(view).values()}


def settle(view: View, phase: str, order: Mapping[str, Order]) -> tuple[dict[str, Any], list[Problem]]:
    """Orders to ships that have since gone out of action are dropped without a word."""
    duty = DUTIES[phase]
    settled, problems = {}, []
    for ship in duty.ships(view).values():
        given = order.get(ship.id)
        if given is not None and (faults := duty.faults(view, ship, given)):
            problems += _problems(ship, phase, faults)
            given = duty.salvage(view, ship, given) if duty.salvage else None
            if given is not None and duty.faults(view, ship, given):
                given = None
        settled[ship.id] = duty.default(view, ship) if given is None else given
    return settled, problems


def _problems(ship: Ship, phase: str, faults: list[str]) -> list[Problem]:
    return [Problem(f"{ship.name}: {fault}", phase, ship.id) for fault in faults[:MOST_FAULTS]]
