"""How a campaign asks for battles and takes their results back.

A turn has one stop. Its `resolve` moves the fleets and leaves an open `Meeting` in `state.meetings` wherever there is
to be a battle. The battles are fought during the next step, while everyone writes the next turn's orders, so a side
that is in none sees no pause, phase or wait that would betray them. That step does not resolve until every meeting is
closed, so `resolve` never finds an open one.

A campaign's ruleset has four things to do:

1. Keep `meetings` in its state, and show each only to the referee and to its own sides, without the enemy's ships.
2. Import `calls`, `plan` and `result` from its module in `campaign.rules.battles`, which makes it a `Host`.
3. List its `Result` among its `EDITS`, and carry it out with `results.take`.
4. In `concede`, close the meetings of the side that leaves. Their battles are then called off.

Whatever a battle decides (control of the world, refuelling there, a second battle with a third side) is done by the
edit that takes its result, or by the next `resolve`. A side's defeat is public, so it waits for the next `resolve`.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tabletop.rules.ruleset import IllegalEdit

Id = Annotated[str, Meta(max_length=200)]
Winner = Annotated[
    Id | None, Meta(description="The side that holds the field, or null. A correction may leave it out.")
]


class Kind(StrEnum):
    """The ruleset of the battle."""

    VECTOR = "vector"
    LINE = "line"
    SURFACE = "surface"


class Force(Struct, frozen=True, kw_only=True):
    """A seat of the campaign in a meeting. It has the same name in the battle."""

    seat: str
    side: str
    """Its side in the battle. Allies give the same one. A line battle has two sides, and a vector battle up to six."""
    delegated: bool = False
    """It has left its battles to the computer captains. A seat that the computer plays need not say so."""


class Meeting(Struct, frozen=True, kw_only=True):
    id: str
    """From `dice.token`, so that it says nothing of how many others there are."""
    turn: int
    place: str
    """In words, for the battle's title: "Regina"."""
    kind: Kind
    forces: tuple[Force, ...]
    attempt: int = 1
    """Raised to call off the battle and start another."""
    open: bool = True
    """A closed meeting is kept for as long as its result may be corrected."""

    @property
    def call(self) -> str:
        return f"{self.id}-{self.attempt}"

    @property
    def side_of(self) -> dict[str, str]:
        """By seat."""
        return {force.seat: force.side for force in self.forces}

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(force.side for force in self.forces))


class Fate(StrEnum):
    PRESENT = "present"
    """Still where it fought, and its owner's. Its condition may leave it a hulk."""
    WITHDRAWN = "withdrawn"
    """It broke off, and is still in the system or the hex."""
    JUMPED = "jumped"
    """The campaign says where to, and takes the fuel: its condition does not count that."""
    CAPTURED = "captured"
    DESTROYED = "destroyed"


class Survivor(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What became of one ship."""

    id: Id
    fate: Fate = Fate.PRESENT
    captor: Annotated[Id | None, Meta(description="The seat that has taken it.")] = None


class Result(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    """The edit that closes a meeting: made by the server when its battle ends, or by the referee from a tabletop game.

    Given for a meeting that is closed already, it is a correction: the ships that it lists become what it says, even
    those that were lost, and the ledger gets the difference.
    """

    meeting: Id
    winner: Winner | UnsetType = UNSET
    reason: Annotated[str, Meta(max_length=400)] = ""


M = TypeVar("M", bound=Meeting)


def find(meetings: Iterable[M], id: str) -> M:
    for meeting in meetings:
        if meeting.id == id:
            return meeting
    raise IllegalEdit("There is no such meeting, or it is too long ago to be changed.")


def closed(meeting: M, result: Result, ships: Sequence[Survivor], known: Iterable[str]) -> M:
    """Raises IllegalEdit unless the result and its `ships` fit the meeting, whose own ships' ids are `known`."""
    seats, unlisted = [force.seat for force in meeting.forces], set(known)
    if result.winner not in (UNSET, None, *meeting.sides):
        raise IllegalEdit(f"The winner is one of {', '.join(meeting.sides)}, or nobody.")
    for ship in ships:
        if ship.id not in unlisted:
            raise IllegalEdit(f"The ship {ship.id} was not in this battle, or is listed twice.")
        unlisted.remove(ship.id)
        if (ship.captor not in seats) if ship.fate is Fate.CAPTURED else ship.captor is not None:
            raise IllegalEdit(f"A captured ship, and no other, has a captor: one of {', '.join(seats)}.")
    return replace(meeting, open=False)
