"""A seat's order for one phase, as a whole: checking it, filling it in and mending it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from combat.rules.surface import captain, fire_orders, helm
from combat.rules.surface.craft import Craft
from combat.rules.surface.orders import FireOrder, Plot
from combat.rules.surface.pilot import Pilot
from combat.rules.surface.setup import Phase
from combat.rules.surface.view import View
from tabletop.rules.codec import MOST_PROBLEMS
from tabletop.rules.ruleset import Orders, Problem


def ordered(view: View, phase: str) -> dict[str, Craft]:
    """A vessel that has broken off steers itself, but its hands can still be told where to work."""
    ships = view.commanded().values()
    return {craft.id: craft for craft in ships if craft.obeys or (phase == Phase.FIRE and not craft.abandoning)}


def _problems(view: View, phase: str, craft: Craft, order: Any) -> Iterator[Problem]:
    faults = helm.faults if phase == Phase.PLOT else fire_orders.faults
    return (Problem(f"{craft.name}: {fault}", phase, craft.id) for fault in faults(view, craft, order))


def _all_problems(view: View, phase: str, order: Mapping[str, Any]) -> Iterator[Problem]:
    ships = ordered(view, phase)
    for id, given in order.items():
        if id in ships:
            yield from _problems(view, phase, ships[id], given)
        elif (craft := view.ships.get(id)) and craft.seat == view.seat:
            state = (
                "is out of the battle" if craft.fate else "is being abandoned" if craft.abandoning else "has broken off"
            )
            yield Problem(f"{craft.name}: It {state}, and takes no such order.", phase, id)
        else:
            yield Problem(f"You command no vessel “{id[:40]}”.", phase)


def check(view: View, phase: str, order: Mapping[str, Any]) -> list[Problem]:
    return list(islice(_all_problems(view, phase, order), MOST_PROBLEMS))


def carried_out(pilot: Pilot, craft: Craft, plot: Plot) -> Plot:
    """A plot that steers is obeyed, shoal or no shoal. Any other is left to the helmsman."""
    if plot.steers:
        return pilot.obey(craft, plot)
    gear = helm.nearest_legal(pilot.view, craft, plot)[0].gear or craft.gear
    steered = captain.follow(pilot, replace(craft, gear=gear), plot.helm or craft.helm)
    return helm.nearest_legal(pilot.view, craft, replace(steered, gear=plot.gear or steered.gear, helm=plot.helm))[0]


def _filled(view: View, phase: str, order: Mapping[str, Any]) -> dict[str, Any]:
    ships = ordered(view, phase)
    if phase == Phase.FIRE:
        targets = view.targets()
        return {id: fire_orders.filled(view, c, order.get(id) or FireOrder(), targets) for id, c in ships.items()}
    # Those that are steered go first, so that the helmsmen of the others can keep clear of them.
    pilot, plots = Pilot(view), {id: order.get(id) or Plot() for id in ships}
    return {id: carried_out(pilot, ships[id], plots[id]) for id in sorted(ships, key=lambda id: not plots[id].steers)}


def default_order(view: View, phase: str) -> dict[str, Any]:
    return _filled(view, phase, {})


def suggest(view: View, phase: str) -> dict[str, Any]:
    ships = ordered(view, phase)
    if phase == Phase.FIRE:
        targets = view.targets()
        return {id: captain.fire(view, craft, targets) for id, craft in ships.items()}
    pilot = Pilot(view)
    return {id: captain.plot(pilot, craft) for id, craft in ships.items()}


def settle(view: View, phase: str, order: Mapping[str, Any]) -> tuple[dict[str, Any], list[Problem]]:
    """Orders to vessels that have since gone out of action are dropped without a word."""
    given = [(craft, order[id]) for id, craft in ordered(view, phase).items() if id in order]
    return _filled(view, phase, order), [each for craft, part in given for each in _problems(view, phase, craft, part)]


def summary(view: View, orders: Orders) -> list[str]:
    """No two seats share a vessel, so nobody is shown another's draft."""
    return []
