"""How a campaign asks for battles and takes their results back.

A turn has one stop. Its `resolve` moves the fleets and leaves an open `Meeting` in `state.meetings` wherever there is
to be a battle. The battles are fought during the next step, while everyone writes the next turn's orders, so a side
that is in none sees no pause, phase or wait that would betray them. That step does not resolve until every meeting is
closed, so `resolve` never finds an open one.

A campaign's ruleset has four things to do:

1. Keep `meetings` in its state, and show each only to the referee and to its own sides, without the enemy's ships.
2. Import `calls`, `plan` and `result` from its module in `campaign.rules.battles`, which makes it a `Host`.
3. List its `Result`, and any of `SetTerms` and `FileDesign`, among its `EDITS`, and carry them out.
   `results.take` and `with_terms`
   do most of that. Their events are for the sides concerned alone.
4. In `concede`, close the meetings of the side that leaves. Their battles are then called off.

Whatever a battle decides (control of the world, refuelling there, a second battle with a third side) is done by the
edit that takes its result, or by the next `resolve`. A side's defeat is public, so it waits for the next `resolve`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from combat.rules.jump import Voyage
from combat.rules.surface.condition import Condition as VesselCondition
from combat.rules.vector.setup import Post
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.profile import Profile
from shipyard.rules.vessels.vessel import Vessel
from tabletop.rules.ruleset import IllegalEdit, OwnEdit

MOST_IN_A_VECTOR_BATTLE = 12
"""House: with more ships than this on a side, a meeting is a line battle unless the referee says otherwise."""
MOST_ON_THE_VECTOR_MAP = 120
"""Of a side, whatever the referee says."""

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


class SetTerms(Struct, frozen=True, kw_only=True, tag="terms", tag_field="kind", forbid_unknown_fields=True):
    """The referee starts an open meeting's battle afresh, under either ruleset."""

    meeting: Id
    battle: Kind


# Among the stars


class Approach(StrEnum):
    """Where a ship is when the battle begins."""

    IN_ORBIT = "in_orbit"
    """Of the main world, or of the gas giant if that is the meeting's `ground`."""
    ON_PATROL = "on_patrol"
    """At rest, well out from the world."""
    STANDING = "standing"
    """Just out of jump at the 100-diameter limit, at rest."""
    RUNNING = "running"
    """The same, inbound."""


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A ship as it goes into battle."""

    id: str
    name: str
    seat: str
    posts: dict[Post, str] = {}
    turrets: dict[int, str] = {}
    """Those that other seats hold in a vector battle."""
    profile: Profile
    condition: Condition = Condition()
    """With its fuel and ammunition: what it is short of is in `fuel_lost`, `fired` and `drawn`."""
    crew: Crew = Crew()
    approach: Approach = Approach.ON_PATROL
    aboard: str | None = None
    """The id of the ship that carries it."""
    unrefined: bool = False
    cargo: int = 0
    flawed: bool = False
    """The referee's secret."""


class Ground(Struct, frozen=True, kw_only=True):
    """The body that a battle is fought about."""

    name: str
    size: int = 0
    """The digit of its world profile. 0, a belt or deep space, leaves the map empty."""
    atmosphere: bool = False
    gas_giant: bool = False


class StarMeeting(Meeting, frozen=True, kw_only=True):
    ships: tuple[Combatant, ...]
    ground: Ground | None = None


class ShipAfter(Survivor, frozen=True, kw_only=True):
    condition: Annotated[Condition | None, Meta(description="Left out, it is unchanged.")] = None
    """Whole, and not a difference: spent missiles and lost fuel are what it lacks beyond the combatant's."""
    voyage: Annotated[Voyage | None, Meta(description="Of a jump out of the battle, if it is rolled already.")] = None


class StarResult(Result, frozen=True, kw_only=True, tag="result"):
    ships: tuple[ShipAfter, ...] = ()
    """One that is left out is unchanged."""


class FileDesign(OwnEdit, frozen=True, kw_only=True, tag="design"):
    """A side brings a design from the shipyard, to build or refit to. No other side learns of it."""

    id: Annotated[Id, Meta(description="Of your own, a stock or a shared design.")]
    design: Annotated[Design | None, Meta(description="The server fills this in.")] = None


# At sea


class Seagoer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A vessel as it goes into battle."""

    id: str
    name: str
    seat: str
    sheet: Vessel
    condition: VesselCondition = VesselCondition()
    """With what its bunkers and its hold lack."""


class SeaMeeting(Meeting, frozen=True, kw_only=True):
    ships: tuple[Seagoer, ...]
    night: bool = False
    shoal: bool = False


class VesselAfter(Survivor, frozen=True, kw_only=True):
    condition: Annotated[VesselCondition | None, Meta(description="Left out, it is unchanged.")] = None


class SeaResult(Result, frozen=True, kw_only=True, tag="result"):
    ships: tuple[VesselAfter, ...] = ()
    """One that is left out is unchanged."""


M = TypeVar("M", bound=Meeting)


def usual_kind(forces: Iterable[Force], ships: Sequence[Combatant]) -> Kind:
    sides = {force.seat: force.side for force in forces}
    afield = [sides[ship.seat] for ship in ships if not ship.aboard]
    return Kind.LINE if any(afield.count(side) > MOST_IN_A_VECTOR_BATTLE for side in sides.values()) else Kind.VECTOR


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


def with_terms(meeting: StarMeeting, terms: SetTerms) -> StarMeeting:
    if not meeting.open:
        raise IllegalEdit("That battle is over. Correct its result, or rewind to before it.")
    if terms.battle is Kind.SURFACE:
        raise IllegalEdit("Starships fight a vector battle or a line battle.")
    if terms.battle is Kind.LINE and len(meeting.sides) > 2:
        raise IllegalEdit(f"A line battle has two sides, and this meeting has {len(meeting.sides)}.")
    sides = {force.seat: force.side for force in meeting.forces}
    most = max(Counter(sides[ship.seat] for ship in meeting.ships).values())
    if terms.battle is Kind.VECTOR and most > MOST_ON_THE_VECTOR_MAP:
        raise IllegalEdit(f"A vector battle takes {MOST_ON_THE_VECTOR_MAP} ships a side, and one here has {most:,}.")
    return replace(meeting, kind=terms.battle, attempt=meeting.attempt + 1)
