"""What a battle's result does to the campaign, and the referee's correction of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.clashes import entrants
from campaign.rules.control import take_prize
from campaign.rules.events import Befell, Decided
from campaign.rules.forces import AnyFleet, Fleet, S, Stance, unused
from campaign.rules.ledger import BATTLE, PRIZE, REFEREE
from campaign.rules.meetings import Fate
from campaign.rules.state import Clash, Fought, Veteran
from campaign.rules.turn import AnyTurn, Hindrance
from shipyard.rules.digits import times

CORRECTABLE = 4
"""Turns after a battle in which the referee can still correct it."""


class Toll(Struct, Generic[S], frozen=True, kw_only=True):
    """What a battle did to one ship."""

    ship: S
    """The campaign's ship, with its new damage and stocks."""
    fate: Fate = Fate.PRESENT
    captor: str | None = None
    """A side."""


def conclude(turn: AnyTurn, clash: Clash, winner: str | None, tolls: Mapping[str, Toll[Any]]) -> list[Veteran[Any]]:
    """Close a clash. The tolls are by id, and a ship with none is unchanged. The theatre sends off any that jumped."""
    turn.clashes = tuple(each for each in turn.clashes if each.id != clash.id)
    turn.tell_each(clash.camps, clash.at, Decided(clash.id, winner))
    veterans = {
        id: _befall(turn, clash, winner, fleet, tolls.get(id) or Toll(ship=ship), BATTLE)
        for id, fleet, ship in list(entrants(turn, clash))
    }
    turn.fought += (Fought(clash=clash, veterans=veterans),)
    return _sequel(turn, clash, list(veterans.values()))


def forget(turn: AnyTurn) -> None:
    turn.fought = tuple(battle for battle in turn.fought if battle.clash.turn >= turn.now - CORRECTABLE)


def _befall(
    turn: AnyTurn, clash: Clash, winner: str | None, fleet: AnyFleet, toll: Toll[Any], reason: str
) -> Veteran[Any]:
    side, ship = fleet.side, turn.put(fleet, toll.ship, reason)
    owner: str | None = side
    called, victor = ship.name, None
    if toll.fate is Fate.DESTROYED:
        owner, victor = None, next(other for other in (winner, *clash.camps) if turn.hostile(side, other))
        turn.strike(fleet, ship.name, reason, "destroyed")
    elif toll.captor:
        owner = victor = toll.captor
        turn.strike(fleet, ship.name, reason, f"taken by {owner}")
        called = take_prize(turn, side, ship, owner, clash.at, PRIZE if reason == BATTLE else reason)
    if victor:
        turn.forces[victor].tally += turn.silhouette(side, ship).tons
    return Veteran(side=side, fleet=fleet.name, ship=ship, fate=toll.fate, owner=owner, called=called, victor=victor)


def by_fleet(turn: AnyTurn, veterans: Iterable[Veteran[Any]], fate: Fate) -> list[tuple[AnyFleet, list[str]]]:
    groups: dict[tuple[str, str], list[str]] = {}
    for each in veterans:
        if each.fate is fate:
            groups.setdefault((each.side, each.fleet), []).append(each.called)
    return [(turn.forces[side].fleets[name], ships) for (side, name), ships in groups.items()]


def _sequel(turn: AnyTurn, clash: Clash, veterans: list[Veteran[Any]]) -> list[Veteran[Any]]:
    """Those that broke off lie low, and each side hears what became of whom."""
    for fleet, names in by_fleet(turn, veterans, Fate.WITHDRAWN):
        turn.detach(fleet, names, f"{fleet.name} survivors", stance=Stance.EVADE)
    groups: dict[tuple[str, Fate, str | None], list[Any]] = {}
    for each in veterans:
        if each.fate is not Fate.PRESENT:
            captor = each.owner if each.fate is Fate.CAPTURED else None
            groups.setdefault((each.side, each.fate, captor), []).append(each.ship)
    for (side, fate, captor), ships in groups.items():
        turn.tell(side, clash.at, Befell(side, tuple(ship.name for ship in ships), fate, captor))
        classes = Counter(turn.silhouette(side, ship).class_name for ship in ships)
        vague = Befell(side, tuple(times(count, name) for name, count in classes.items()), fate, captor)
        turn.echo((other for other in clash.camps if other != side), clash.at, vague)
    return veterans


def recall(turn: AnyTurn, veteran: Veteran[Any]) -> Any:
    """A ship of a past battle as it is now, but under its first owner's names."""
    if not veteran.owner:
        return veteran.ship
    now = turn.forces[veteran.owner].ships.get(veteran.called)
    if not now:
        raise Hindrance(f"{veteran.ship.name} has been lost or sold since that battle.")
    if any((veteran.owner, veteran.called) in clash.ships.values() for clash in turn.clashes):
        raise Hindrance(f"{veteran.ship.name} is in another battle now.")
    return now if veteran.owner == veteran.side else replace(now, name=veteran.ship.name, design=veteran.ship.design)


def correct(
    turn: AnyTurn, fought: Fought[Any], winner: str | None, tolls: Mapping[str, Toll[Any]]
) -> list[Veteran[Any]]:
    """Undo what a battle did to some ships, and do this instead. Returns those whose fate is new."""
    veterans, changed = dict(fought.veterans), []
    for id, toll in tolls.items():
        was = veterans[id]
        if was.fate is toll.fate and (not toll.captor or toll.captor == was.owner):
            if fleet := turn.fleet_of(was.owner, was.called) if was.owner else None:
                now = turn.forces[fleet.side].ships[was.called]
                turn.put(fleet, replace(toll.ship, name=now.name, design=now.design), REFEREE)
            continue
        fleet, name = _restored(turn, fought.clash, was)
        toll = replace(toll, ship=replace(toll.ship, name=name))
        veterans[id] = _befall(turn, fought.clash, winner, fleet, toll, REFEREE)
        changed.append(veterans[id])
    turn.fought = tuple(replace(each, veterans=veterans) if each is fought else each for each in turn.fought)
    return _sequel(turn, fought.clash, changed)


def _restored(turn: AnyTurn, clash: Clash, was: Veteran[Any]) -> tuple[AnyFleet, str]:
    """Take a ship from wherever it is now. It is to rejoin its old fleet, or a new one, on the battlefield."""
    force = turn.forces[was.side]
    if was.victor:
        turn.forces[was.victor].tally -= turn.silhouette(was.side, was.ship).tons
    old = turn.fleet_of(was.owner, was.called) if was.owner else None
    if old:
        turn.strike(old, was.called, REFEREE)
    name = unused(was.ship.name, force.ships)
    if old:
        turn.changed_owner(old.side, was.called, was.side, name)
    fleet = force.fleets.get(was.fleet)
    if not fleet or fleet.at != clash.at or fleet.bound_for is not None:
        fleet = Fleet(side=was.side, name=unused(was.fleet, force.fleets), at=clash.at, ships=())
    return fleet, name
