"""Carrying out the edits that every theatre has. Each is told to the side that it touches."""

from collections.abc import Callable
from typing import Any

from campaign.rules import control, post, results, transfers, victory
from campaign.rules.edits import Grant, Move, Reinforce, Remove, SetHolder, Supply
from campaign.rules.events import Ruled, listed
from campaign.rules.forces import AnyFleet, AnyForce, Fleet
from campaign.rules.ledger import REFEREE, money
from campaign.rules.turn import AnyTurn, Hindrance
from tabletop.rules.events import Event, Record
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import IllegalEdit


def carried_out(turn: AnyTurn, deed: Callable[[Any, Any], None], act: Any) -> tuple[Any, list[Record[Event]]]:
    """The state and the news after something that is done between turns."""
    try:
        deed(turn, act)
    except Hindrance as hindrance:
        raise IllegalEdit(str(hindrance)) from None
    post.publish(turn)
    return turn.state(), turn.records


def concede(turn: AnyTurn, side: str) -> None:
    results.call_off(turn, side)
    victory.retire(turn, side)


def force_of(turn: AnyTurn, side: str) -> AnyForce:
    if side not in turn.playing:
        raise Hindrance(f"{side} is no side in play. They are: {', '.join(turn.playing)}.")
    return turn.forces[side]


def out_of_battle(turn: AnyTurn, fleet: AnyFleet) -> AnyFleet:
    if any((fleet.side, ship) in clash.ships.values() for clash in turn.clashes for ship in fleet.ships):
        raise Hindrance(f"{fleet.name} is in a battle. Make the change there, or once its result is in.")
    return fleet


def ship_of(turn: AnyTurn, side: str, name: str) -> tuple[AnyFleet, Any]:
    ship, fleet = force_of(turn, side).ships.get(name), turn.fleet_of(side, name)
    if not ship or not fleet:
        raise Hindrance(f"{side} has no ship called {name}.")
    return out_of_battle(turn, fleet), ship


def on_the_map(turn: AnyTurn, at: Hex, *, held: bool = False) -> None:
    if not (turn.can_be_held(at) if held else turn.is_on_the_map(at)):
        raise Hindrance(f"There is no {turn.PLACE if held else 'hex of the map'} at {turn.address(at)}.")


def reinforce(turn: AnyTurn, act: Reinforce, key: str, most: int, launch: Callable[[AnyFleet], str]) -> AnyFleet:
    """`launch` puts one new ship of the design `key` in a fleet, and returns its name."""
    force = force_of(turn, act.side)
    on_the_map(turn, act.at)
    fleet = force.fleets.get(act.fleet) or Fleet(side=act.side, name=act.fleet, at=act.at, ships=())
    if fleet.at != act.at or fleet.bound_for is not None:
        raise Hindrance(f"{fleet.name} is not at {turn.label(act.at)}.")
    if key not in force.designs:
        raise Hindrance(f"{act.side} has no design called {key}.")
    if len(force.ships) + act.count > most:
        raise Hindrance(f"A side has {most:,} ships at most.")
    names = [launch(fleet) for _ in range(act.count)]
    turn.tell(act.side, act.at, Ruled(f"placed {listed(names)} in {fleet.name} at {turn.label(act.at)}"))
    return force.fleets[fleet.name]


def grant(turn: AnyTurn, act: Grant) -> None:
    force, deeds = force_of(turn, act.side), []
    if act.credits:
        turn.credit(act.side, act.credits, REFEREE, act.note)
        deeds.append(f"{'granted' if act.credits > 0 else 'fined'} {act.side} {money(abs(act.credits))}")
    if act.stipend is not None:
        force.stipend = act.stipend
        deeds.append(f"set the stipend of {act.side} at {money(act.stipend)} a {turn.TURN}")
    if not deeds:
        raise Hindrance("Give credits, a stipend or both.")
    turn.tell(act.side, None, Ruled(listed(deeds) + (f": {act.note.rstrip('.')}" if act.note else "")))


def move(turn: AnyTurn, act: Move) -> None:
    if not (fleet := force_of(turn, act.side).fleets.get(act.fleet)):
        raise Hindrance(f"{act.side} has no fleet called {act.fleet}.")
    on_the_map(turn, act.to)
    turn.amend(out_of_battle(turn, fleet), at=act.to, bound_for=None, course=(), spent=0, aloof=-1, came_from=None)
    turn.tell(act.side, act.to, Ruled(f"moved {fleet.name} to {turn.label(act.to)}"))


def remove(turn: AnyTurn, act: Remove) -> None:
    fleet, _ = ship_of(turn, act.side, act.ship)
    turn.strike(fleet, act.ship, REFEREE)
    turn.tell(act.side, fleet.at, Ruled(f"removed {act.ship}"))


def supply(turn: AnyTurn, act: Supply) -> None:
    force = force_of(turn, act.side)
    if act.good not in turn.MEASURES:
        raise Hindrance(f"There is no good called {act.good}. There are: {', '.join(turn.MEASURES)}.")
    words = turn.MEASURES[act.good].words
    if act.ship and not act.at:
        fleet, ship = ship_of(turn, act.side, act.ship)
        loaded = turn.stowed(act.side, ship, act.good, act.amount)
        moved = turn.holdings(act.side, loaded).get(act.good, 0) - turn.holdings(act.side, ship).get(act.good, 0)
        if moved != act.amount:
            raise Hindrance(f"{ship.name} has {'room for ' * (act.amount > 0)}only {words(abs(moved))}.")
        turn.put(fleet, loaded, REFEREE)
        at, holder = fleet.at, ship.name
    elif act.at and not act.ship:
        on_the_map(turn, at := act.at)
        if act.amount > 0:
            transfers.check_depot_site(turn, at)
        if (stock := force.depots.get(at, {}).get(act.good, 0)) + act.amount < 0:
            raise Hindrance(f"The depot has only {words(stock)}.")
        turn.store(act.side, at, {act.good: act.amount}, REFEREE)
        holder = f"the depot at {turn.label(at)}"
    else:
        raise Hindrance("Give either a `ship`, or the hex of a depot as `at`.")
    deed = f"gave {words(act.amount)} to" if act.amount >= 0 else f"took {words(-act.amount)} from"
    turn.tell(act.side, at, Ruled(f"{deed} {holder}"))


def set_holder(turn: AnyTurn, act: SetHolder) -> None:
    on_the_map(turn, act.at, held=True)
    if act.side:
        force_of(turn, act.side)
    if turn.holder(act.at) == act.side:
        raise Hindrance(f"{turn.label(act.at)} is held by {act.side or 'nobody'} already.")
    control.hand_over(turn, act.at, act.side)


EDITS: dict[type, Any] = {Grant: grant, Move: move, Remove: remove, Supply: supply, SetHolder: set_holder}
