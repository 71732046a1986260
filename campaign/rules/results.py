"""What a battle's result does to the campaign, and the referee's correction of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

from msgspec import UNSET, Struct
from msgspec.structs import replace

from campaign.rules import meetings
from campaign.rules.clashes import entrants, side_of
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
    turn.fought += (Fought(clash=clash, winner=winner, veterans=veterans),)
    return _sequel(turn, clash, list(veterans.values()))


def take(turn: AnyTurn, result: Any, toll: Callable[[str, Any, Any], Toll[Any]]) -> tuple[Clash, list[Veteran[Any]]]:
    """Close a meeting, or correct a closed one. `toll` is given a side, its ship, and what the result says of that."""
    meeting = meetings.find(turn.meetings, result.meeting)
    closed = meetings.closed(meeting, result, result.ships, (ship.id for ship in meeting.ships))
    turn.meetings = tuple(closed if each is meeting else each for each in turn.meetings)
    if meeting.open:
        clash = next(each for each in turn.clashes if each.id == meeting.id)
        ships = {id: (fleet.side, ship) for id, fleet, ship in entrants(turn, clash)}
        tolls = {after.id: toll(*ships[after.id], after) for after in result.ships}
        return clash, conclude(turn, clash, None if result.winner is UNSET else result.winner, tolls)
    fought = next(each for each in turn.fought if each.clash.id == meeting.id)
    was = fought.veterans
    tolls = {after.id: toll(was[after.id].side, recall(turn, was[after.id]), after) for after in result.ships}
    return fought.clash, correct(turn, fought, fought.winner if result.winner is UNSET else result.winner, tolls)


def captor_of(turn: AnyTurn, side: str, ship: Any, after: meetings.Survivor) -> str | None:
    captor = after.captor and side_of(turn, after.captor)
    if captor and not turn.hostile(side, captor):
        raise Hindrance(f"{ship.name} cannot be captured by its own side or an ally.")
    return captor


def call_off(turn: AnyTurn, side: str) -> None:
    """The battles of a side that has left. Any others in them meet again next turn."""
    turn.clashes = tuple(clash for clash in turn.clashes if side not in clash.camps)
    turn.fought = tuple(each for each in turn.fought if side not in each.clash.camps)
    forget(turn)


def forget(turn: AnyTurn) -> None:
    """Drop the meetings whose results can no longer be corrected."""
    turn.fought = tuple(battle for battle in turn.fought if battle.clash.turn >= turn.now - CORRECTABLE)
    kept = {clash.id for clash in (*turn.clashes, *(each.clash for each in turn.fought))}
    turn.meetings = tuple(meeting for meeting in turn.meetings if meeting.id in kept)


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


def _sequel(
    turn: AnyTurn, clash: Clash, veterans: list[Veteran[Any]], *, corrected: bool = False
) -> list[Veteran[Any]]:
    """Those that broke off lie low, and each side hears what became of whom."""
    for fleet, names in by_fleet(turn, veterans, Fate.WITHDRAWN):
        turn.detach(fleet, names, f"{fleet.name} survivors", stance=Stance.EVADE)
    groups: dict[tuple[str, Fate, str | None], list[Any]] = {}
    for each in veterans:
        if corrected or each.fate is not Fate.PRESENT:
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
    was = veteran.ship
    return now if veteran.owner == veteran.side else replace(now, name=was.name, design=was.design, posts=was.posts)


def correct(
    turn: AnyTurn, fought: Fought[Any], winner: str | None, tolls: Mapping[str, Toll[Any]]
) -> list[Veteran[Any]]:
    """Undo what a battle did to some ships, and do this instead. Returns those whose fate is new."""
    veterans, changed = dict(fought.veterans), []
    for id, toll in tolls.items():
        was = veterans[id]
        if out := next((side for side in (was.side, toll.captor) if side and side not in turn.playing), None):
            raise Hindrance(f"The war is over for {out}. To change what became of its ships, rewind to before that.")
        if was.fate is toll.fate and (not toll.captor or toll.captor == was.owner):
            if fleet := turn.fleet_of(was.owner, was.called) if was.owner else None:
                now = turn.forces[fleet.side].ships[was.called]
                turn.put(fleet, replace(toll.ship, name=now.name, design=now.design, posts=now.posts), REFEREE)
            continue
        fleet, name = _restored(turn, fought.clash, was)
        ship = turn.given_back(toll.ship, was.ship) if was.fate is Fate.CAPTURED else toll.ship
        toll = replace(toll, ship=replace(ship, name=name))
        veterans[id] = _befall(turn, fought.clash, winner, fleet, toll, REFEREE)
        changed.append(veterans[id])
    corrected = replace(fought, winner=winner, veterans=veterans)
    turn.fought = tuple(corrected if each is fought else each for each in turn.fought)
    turn.tell_each(fought.clash.camps, fought.clash.at, Decided(fought.clash.id, winner, corrected=True))
    return _sequel(turn, fought.clash, changed, corrected=True)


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
