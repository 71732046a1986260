"""What the referee can do to a star campaign."""

from typing import Annotated

from msgspec import Meta

from campaign.rules.edits import Edit, Grant, Move, Reinforce, Remove, SetHolder, Supply
from campaign.rules.meetings import Id
from campaign.rules.sides import Name
from campaign.rules.stars.meetings import SetTerms, StarResult
from campaign.rules.stars.setup import Weeks
from combat.rules.damage_tables import Table
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import OwnEdit


class Place(Reinforce, frozen=True, kw_only=True, tag="place"):
    """New ships, fully stocked. The fleet is made if its name is new."""

    design: Name | Design
    """The name of one that the side has, or a whole design."""
    crew: Crew = Crew()


class Damage(Edit, frozen=True, kw_only=True, tag="damage"):
    """Take hull points, and roll on a damage table."""

    side: Name
    ship: Name
    hull: Annotated[int, Meta(ge=0, le=10**9)] = 0
    table: Table = Table.INTERIOR
    rolls: Annotated[int, Meta(ge=0, le=20)] = 0


class SetShip(Edit, frozen=True, kw_only=True, tag="ship"):
    """Whatever is left out stays as it is. The owner is not told of a flaw."""

    side: Name
    ship: Name
    mend: bool = False
    """Undo all damage."""
    condition: Condition | None = None
    crew: Crew | None = None
    unrefined: bool | None = None
    overhaul_due: Weeks | None = None
    flawed: bool | None = None


class SetWorld(Edit, frozen=True, kw_only=True, tag="world"):
    """This replaces a world's defences and rulings, and undoes any bombardment."""

    at: Hex
    defence: Annotated[int, Meta(ge=0, le=9)] = 0
    to_capitulate: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """With 0 it has no defences, and yields to any fleet."""
    to_destroy: Annotated[int, Meta(ge=1, le=1_000_000)] = 10
    permits_retrofits: bool = False
    """Whatever its starport and law level."""


class FileDesign(OwnEdit, frozen=True, kw_only=True, tag="design"):
    """A side brings a design from the shipyard, to build or refit to. No other side learns of it."""

    id: Annotated[Id, Meta(description="Of your own, a stock or a shared design.")]
    design: Annotated[Design | None, Meta(description="The server fills this in.")] = None


class ChooseHaven(OwnEdit, frozen=True, kw_only=True, tag="haven"):
    """Where the side's ships go if they jump out of a battle that is being fought. No other side learns of it."""

    meeting: Id
    to: Annotated[Hex | None, Meta(description="Left out, the captains choose.")] = None


EDITS = (
    Grant, Place, Move, Remove, Damage, SetShip, Supply, SetHolder, SetWorld, StarResult, SetTerms, FileDesign,
    ChooseHaven,
)  # fmt: skip
