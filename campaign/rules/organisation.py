"""Forming fleets and giving them their orders."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from campaign.rules import crewing
from campaign.rules.events import Formed
from campaign.rules.forces import MOST_FLEETS, AnyFleet, Fleet
from campaign.rules.orders import FleetOrder, Form
from campaign.rules.turn import AnyTurn, Hindrance


def why_not_commanded(fleet: AnyFleet, seat: str) -> str | None:
    return None if fleet.commander in (None, seat) else f"{fleet.name} is commanded by {fleet.commander}."


def commanded(turn: AnyTurn, side: str, seat: str, name: str) -> AnyFleet:
    fleet = turn.forces[side].fleets.get(name)
    if fleet is None:
        raise Hindrance(f"You have no fleet called {name}.")
    if reason := why_not_commanded(fleet, seat):
        raise Hindrance(reason)
    return fleet


def form(turn: AnyTurn, side: str, seat: str, order: Form) -> None:
    """Ships may join another seat's fleet, but only their own commander can send them."""
    force, moving = turn.forces[side], dict.fromkeys(order.ships)
    if stranger := next((name for name in moving if name not in force.ships), None):
        raise Hindrance(f"You have no ship called {stranger}.")
    target = force.fleets.get(order.fleet)
    sources = [f for f in force.fleets.values() if f is not target and not moving.keys().isdisjoint(f.ships)]
    if not sources:
        return
    first = target or sources[0]
    for fleet in (first, *sources):
        if fleet.bound_for is not None:
            raise Hindrance(f"{fleet.name} is out of reach until it arrives.")
        if fleet.at != first.at:
            here, there = turn.label(first.at), turn.label(fleet.at)
            raise Hindrance(f"{first.name} is at {here} and {fleet.name} is at {there}, so they cannot join.")
    for fleet in sources:
        commanded(turn, side, seat, fleet.name)
    if not target and len(force.fleets) >= MOST_FLEETS:
        raise Hindrance(f"A side has {MOST_FLEETS} fleets at most.")

    joining = tuple(name for fleet in sources for name in fleet.ships if name in moving)
    for fleet in sources:
        turn.amend(fleet, ships=tuple(name for name in fleet.ships if name not in moving), course=())
    if target:
        turn.amend(target, ships=target.ships + joining, course=(), spent=0)
    elif joining == first.ships:
        force.fleets[order.fleet] = replace(first, name=order.fleet)
    else:
        kept = {name: getattr(first, name) for name in ("at", "commander", "stance", "arrived", "came_from")}
        force.fleets[order.fleet] = Fleet(side=side, name=order.fleet, ships=joining, **kept)
    turn.tell(side, first.at, Formed(order.fleet, joining, new=not target))


def direct(turn: AnyTurn, side: str, seat: str, name: str, order: FleetOrder[Any]) -> None:
    fleet = commanded(turn, side, seat, name)
    if order.commander and order.commander not in turn.sides[side].seats:
        raise Hindrance(f"{order.commander} is no seat of {side}.")
    _share_posts(turn, fleet, order.posts)
    changes: dict[str, Any] = {"halted": None, "stance": order.stance or fleet.stance}
    if order.tasks is not None:
        changes |= {"tasks": order.tasks, "circuit": order.tasks if order.repeat else ()}
    if fleet.halted or (order.tasks is not None and order.tasks[:1] != fleet.tasks[:1]):
        changes |= {"spent": 0, "course": ()}
    if order.press_on is not None:
        changes["press_on"] = order.press_on
    if order.commander is not None:
        changes["commander"] = order.commander or None
    turn.amend(fleet, **changes)


def _share_posts(turn: AnyTurn, fleet: AnyFleet, given: Mapping[str, dict[str, str]]) -> None:
    ships, seats = turn.forces[fleet.side].ships, turn.sides[fleet.side].seats
    for name, posts in given.items():
        if name not in fleet.ships:
            raise Hindrance(f"{fleet.name} has no ship called {name}.")
        if fault := next(crewing.faults(name, posts, turn.posts_aboard(fleet.side, ships[name]), seats), None):
            raise Hindrance(f"{fault}.")
    ships.update({name: replace(ships[name], posts=posts) for name, posts in given.items()})


def obey(
    turn: AnyTurn, side: str, seat: str, forms: Sequence[Form], fleets: Mapping[str, FleetOrder[Any]]
) -> Iterator[tuple[str, str]]:
    """Carry out all that can be. Yields the fleet's name and the reason for each order that cannot."""
    for each in forms:
        try:
            form(turn, side, seat, each)
        except Hindrance as hindrance:
            yield each.fleet, str(hindrance)
    for name, order in fleets.items():
        try:
            direct(turn, side, seat, name, order)
        except Hindrance as hindrance:
            yield name, str(hindrance)
