"""A meeting among the stars: what goes into its battle, what comes back, and which rules it is fought by."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign.rules.meetings import Force, Id, Kind, Meeting, Result, Survivor
from combat.rules.jump import Voyage
from combat.rules.vector.setup import Post
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.profile import Profile
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import IllegalEdit

MOST_IN_A_VECTOR_BATTLE = 12
"""House: with more ships than this on a side, a meeting is a line battle unless the referee says otherwise."""
MOST_ON_THE_VECTOR_MAP = 120
"""Of a side, whatever the referee says."""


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
    havens: dict[str, Hex] = {}
    """By side of the campaign, where it has chosen to go if it jumps out."""


class ShipAfter(Survivor, frozen=True, kw_only=True):
    condition: Annotated[Condition | None, Meta(description="Left out, it is unchanged.")] = None
    """Whole, and not a difference: spent missiles and lost fuel are what it lacks beyond the combatant's."""
    voyage: Annotated[Voyage | None, Meta(description="Of a jump out of the battle, if it is rolled already.")] = None


class StarResult(Result, frozen=True, kw_only=True, tag="result"):
    ships: tuple[ShipAfter, ...] = ()
    """One that is left out is unchanged."""


class SetTerms(Struct, frozen=True, kw_only=True, tag="terms", tag_field="kind", forbid_unknown_fields=True):
    """The referee starts an open meeting's battle afresh, under either ruleset."""

    meeting: Id
    battle: Kind


def usual_kind(forces: Iterable[Force], ships: Sequence[Combatant]) -> Kind:
    sides = {force.seat: force.side for force in forces}
    afield = [sides[ship.seat] for ship in ships if not ship.aboard]
    return Kind.LINE if any(afield.count(side) > MOST_IN_A_VECTOR_BATTLE for side in sides.values()) else Kind.VECTOR


def with_terms(meeting: StarMeeting, terms: SetTerms) -> StarMeeting:
    if not meeting.open:
        raise IllegalEdit("That battle is over. Correct its result, or rewind to before it.")
    if terms.battle is Kind.SURFACE:
        raise IllegalEdit("Starships fight a vector battle or a line battle.")
    if terms.battle is Kind.LINE and len(meeting.sides) > 2:
        raise IllegalEdit(f"A line battle has two sides, and this meeting has {len(meeting.sides)}.")
    sides = meeting.side_of
    most = max(Counter(sides[ship.seat] for ship in meeting.ships).values())
    if terms.battle is Kind.VECTOR and most > MOST_ON_THE_VECTOR_MAP:
        raise IllegalEdit(f"A vector battle takes {MOST_ON_THE_VECTOR_MAP} ships a side, and one here has {most:,}.")
    return replace(meeting, kind=terms.battle, attempt=meeting.attempt + 1)
