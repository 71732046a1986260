"""Passing goods between the ships and the depot in one hex."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from campaign.rules.events import Transferred
from campaign.rules.forces import AnyFleet
from campaign.rules.ledger import TRANSFER
from campaign.rules.orders import Party, Transfer
from campaign.rules.turn import AnyTurn, Hindrance
from tabletop.rules.hexes import Hex

ALL = 10**18

Holder = tuple[AnyFleet, str] | None
"""A ship by its fleet and name, or the depot."""


class Plan(Struct):
    """A transfer that has been worked out, and has changed nothing yet."""

    good: str
    moves: list[tuple[Any, Any, int]] = []
    """The giver, the taker and the amount."""
    ships: dict[str, tuple[AnyFleet, Any]] = {}
    """Each ship as it will be."""
    depot: int = 0

    @property
    def amount(self) -> int:
        return sum(amount for _, _, amount in self.moves)


def planned(
    turn: AnyTurn, side: str, at: Hex, good: str, givers: Sequence[Holder], takers: Sequence[Holder], most: int
) -> Plan:
    """Each taker in turn is filled from each giver in turn."""
    plan, force = Plan(good), turn.forces[side]

    def ship(holder: Holder) -> Any:
        return holder and (plan.ships[holder[1]][1] if holder[1] in plan.ships else force.ships[holder[1]])

    def stock(holder: Holder) -> int:
        if holder is None:
            return force.depots.get(at, {}).get(good, 0) + plan.depot
        return turn.holdings(side, ship(holder)).get(good, 0)

    def spare(holder: Holder, most: int) -> int:
        """A ship may have some that it cannot part with."""
        if holder is None or not stock(holder):
            return min(most, stock(holder))
        kept = turn.stowed(side, ship(holder), good, -min(most, stock(holder)))
        return min(most, stock(holder) - turn.holdings(side, kept).get(good, 0))

    def change(holder: Holder, amount: int, source: Holder = None) -> int:
        before = stock(holder)
        if holder is None:
            plan.depot += amount
        else:
            plan.ships[holder[1]] = holder[0], turn.stowed(side, ship(holder), good, amount, ship(source))
        return stock(holder) - before

    waiting = list(reversed(givers))
    for taker in takers:
        while most and waiting:
            offered = spare(waiting[-1], most)
            taken = change(taker, offered, waiting[-1]) if offered else 0
            if taken:
                plan.moves.append((ship(waiting[-1]), ship(taker), taken))
                change(waiting[-1], -taken)
                most -= taken
            if taken < offered:
                break
            waiting.pop()
    return plan


def carry_out(turn: AnyTurn, side: str, at: Hex, plan: Plan, note: str) -> None:
    for fleet, ship in plan.ships.values():
        turn.put(fleet, ship, TRANSFER, note)
    if plan.depot:
        turn.store(side, at, {plan.good: plan.depot}, TRANSFER, note)


def check_depot_site(turn: AnyTurn, at: Hex) -> None:
    if not turn.can_keep_a_depot(at):
        raise Hindrance(f"A depot needs a {turn.PLACE}, and there is none at {turn.label(at)}.")


def transfer(turn: AnyTurn, fleet: AnyFleet, task: Transfer) -> None:
    if task.good not in turn.MEASURES:
        raise Hindrance(f"There is no good called {task.good}. There are: {', '.join(turn.MEASURES)}.")
    measure = turn.MEASURES[task.good]
    (source, givers), (target, takers) = _party(turn, fleet, task.source), _party(turn, fleet, task.target)
    if task.source.ship:
        takers = [taker for taker in takers if taker not in givers]
    else:
        givers = [giver for giver in givers if giver not in takers]
    if not givers or not takers:
        raise Hindrance("A transfer needs one party to give and another to take.")
    if task.target.depot:
        check_depot_site(turn, fleet.at)
    if task.target.depot and turn.hostile(fleet.side, turn.holder(fleet.at)):
        raise Hindrance(f"{turn.label(fleet.at)} is in hostile hands, so no depot can be kept there.")
    if other := next(
        (giver[0] for giver in givers if giver and giver[0].commander not in (None, fleet.commander)), None
    ):
        raise Hindrance(f"{other.name} is commanded by {other.commander}, who must give the order.")
    plan = planned(turn, fleet.side, fleet.at, task.good, givers, takers, ALL if task.amount is None else task.amount)
    if task.amount is not None and plan.amount < task.amount:
        raise Hindrance(f"Only {measure.words(plan.amount)} can go from {source} to {target}.")
    if plan.moves:
        turn.spend(fleet, turn.turns_to_pass(fleet.side, task.good, plan.moves))
        carry_out(turn, fleet.side, fleet.at, plan, f"{source} to {target}")
        turn.tell(fleet.side, fleet.at, Transferred(measure.words(plan.amount), source, target))


def _party(turn: AnyTurn, fleet: AnyFleet, party: Party) -> tuple[str, list[Holder]]:
    if party.depot:
        return "the depot", [None]
    name = party.ship or party.fleet or fleet.name
    owner = turn.fleet_of(fleet.side, name) if party.ship else turn.forces[fleet.side].fleets.get(name)
    if owner is None:
        raise Hindrance(f"You have no {'ship' if party.ship else 'fleet'} called {name}.")
    if owner.at != fleet.at or owner.bound_for is not None:
        raise Hindrance(f"{name} is not at {turn.label(fleet.at)}.")
    ships = [ship.name for ship in turn.active(owner) if party.ship in (None, ship.name)]
    if not ships:
        raise Hindrance(f"{name} is not in service.")
    return name, [(owner, ship) for ship in ships]
