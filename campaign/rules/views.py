"""What a viewer may know, in the parts that every theatre has. Each function gives the fields of a struct."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from campaign.rules import victory
from campaign.rules.forces import AnyFleet
from campaign.rules.intelligence import Intelligence
from campaign.rules.shapes import DepotView, MeetingView, SideView
from campaign.rules.sides import Goal, Side
from campaign.rules.state import Clash
from campaign.rules.table import AnyState
from campaign.rules.turn import AnyTurn
from tabletop.rules.ruleset import Viewer


def known_to(sides: Sequence[Side], state: AnyState, side: str) -> dict[str, Any]:
    """Of a state with nothing in it but what one side knows. With no side, it is what all know."""
    own = side in state.forces
    learnt = state.intelligence[side] if own else Intelligence()
    taken = {at: held.side if held.side in state.playing else None for at, held in learnt.holders.items()}
    fallen = (at for each in sides if each.name not in state.playing for at in each.holds)
    return {
        "turn": state.turn,
        "forces": {side: state.posts[side].picture if state.posts else state.forces[side]} if own else {},
        "intelligence": {side: learnt} if own else {},
        "taken": dict.fromkeys(fallen) | taken,
        "clashes": tuple(
            replace(clash, ships={id: ship for id, ship in clash.ships.items() if ship[0] == side})
            for clash in state.clashes
            if side in clash.camps
        ),
        "playing": state.playing,
    }


def view(known: AnyTurn, state: Any, viewer: Viewer, goals: Sequence[Goal], last_turn: int) -> dict[str, Any]:
    """All but `forces`."""
    side, lifted = viewer.side, viewer.lifted
    sightings = known.intelligence.get(side, Intelligence()).sightings
    clashes = {clash.id: clash for clash in (*state.clashes, *(each.clash for each in state.fought))}
    return {
        "week": state.turn + (not state.outcome),
        "seat": viewer.seat,
        "side": side,
        "lifted": lifted,
        "delegated": viewer.seat in state.delegated,
        "measures": known.MEASURES,
        "sides": tuple(
            SideView(
                name=each.name,
                seats=each.seats,
                alliance=each.alliance,
                hostile=bool(side) and known.hostile(side, each.name),
                playing=each.name in state.playing,
                capital=each.capital,
                holds=tuple(sorted(known.held_by(each.name))),
            )
            for each in known.sides.values()
        ),
        "sightings": tuple(each for there in sightings.values() for each in there),
        "meetings": tuple(
            MeetingView(
                id=each.id,
                call=each.call,
                week=each.turn,
                at=clashes[each.id].at,
                place=each.place,
                kind=each.kind,
                sides=tuple(each.sides),
                open=each.open,
                whole=each if lifted else None,
            )
            for each in state.meetings
            if lifted or side in clashes[each.id].camps
        ),
        "goals": tuple(victory.progress(known, goals, last_turn)),
    }


def depots(known: AnyTurn, side: str) -> tuple[DepotView, ...]:
    return tuple(DepotView(at, known.label(at), stocks) for at, stocks in sorted(known.forces[side].depots.items()))


def total(stocks: Iterable[Mapping[str, int]]) -> dict[str, int]:
    sums = Counter[str]()
    for each in stocks:
        sums.update(each)
    return dict(sums)


def fleet(known: AnyTurn, fleet: AnyFleet, battles: Sequence[Clash]) -> dict[str, Any]:
    """All but `dated`, `task_words`, `stocks`, `full` and `ships`."""
    fighting = {ship for clash in battles if clash.at == fleet.at for ship in clash.ships.values()}
    return {
        **{key: getattr(fleet, key) for key in ("name", "at", "bound_for", "commander", "stance", "press_on")},
        "place": known.label(fleet.at),
        "tasks": fleet.agenda,
        "repeat": bool(fleet.circuit),
        "halted": fleet.halted,
        "course": fleet.course,
        "in_battle": any((fleet.side, ship) in fighting for ship in fleet.ships),
        "tons": sum(known.silhouette(fleet.side, ship).tons for ship in known.ships(fleet)),
    }
