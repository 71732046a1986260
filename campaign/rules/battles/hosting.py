"""What any campaign does to host its battles."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, Protocol, TypeVar

from campaign.rules.meetings import Fate, Meeting
from combat.rules.aftermath import Aftermath, Combatant, End
from tabletop.rules.ruleset import Call
from tabletop.rules.subgames import Plan

M_co = TypeVar("M_co", bound=Meeting, covariant=True)


class Warring(Protocol[M_co]):
    """A campaign's state."""

    @property
    def meetings(self) -> Sequence[M_co]: ...


class Entrant(Protocol):
    """A ship in a meeting."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def seat(self) -> str: ...


E = TypeVar("E", bound=Entrant)


def calls(setup: Any, state: Warring[Meeting]) -> list[Call]:
    return [Call(each.call, tuple(force.seat for force in each.forces)) for each in state.meetings if each.open]


def called(state: Warring[M_co], call: str) -> M_co:
    return next(meeting for meeting in state.meetings if meeting.call == call)


def planned(meeting: Meeting, setup: Any) -> Plan:
    return Plan(
        title=f"The battle of {meeting.place}",
        kind="battles",
        ruleset=meeting.kind.value,
        setup=setup,
        delegated=tuple(force.seat for force in meeting.forces if force.delegated),
    )


def battle_names(meeting: Meeting, ships: Iterable[Entrant]) -> dict[str, str]:
    """By ship. A battle wants no two alike on a side, which allies and prizes can bring about."""
    sides = meeting.side_of
    names, taken = {}, set()
    for ship in ships:
        tries = (f"{ship.name} ({nth})" if nth > 1 else ship.name for nth in count(1))
        names[ship.id] = name = next(name for name in tries if (sides[ship.seat], name) not in taken)
        taken.add((sides[ship.seat], name))
    return names


def fates(meeting: Meeting, ships: Sequence[E], aftermath: Aftermath[Any]) -> Iterator[tuple[E, Fate, str | None, Any]]:
    """Each ship with its fate, captor and condition. One that the referee added to the battle does not come back."""
    sides, names = meeting.side_of, battle_names(meeting, ships)
    fought = {(each.side, each.name): each for each in aftermath.combatants}
    for ship in ships:
        if each := fought.get((sides[ship.seat], names[ship.id])):
            fate, side = _fate(each, aftermath.outcome.winner)
            yield ship, fate, next((force.seat for force in meeting.forces if force.side == side), None), each.condition


def _fate(ship: Combatant[Any], winner: str | None) -> tuple[Fate, str | None]:
    """House: the winner takes the hulks and the surrendered as prizes. After a draw their owners keep them."""
    beaten = winner not in (None, ship.side)
    match ship.fate:
        case End.DESTROYED | End.JUMPED | End.WITHDRAWN:
            return Fate(ship.fate.value), None
        case End.IN_ACTION:
            return Fate.WITHDRAWN if beaten else Fate.PRESENT, None
        case End.CAPTURED | End.SURRENDERED if (taker := winner or ship.captor) not in (None, ship.side):
            return Fate.CAPTURED, taker
    return (Fate.CAPTURED, winner) if beaten else (Fate.PRESENT, None)
