"""What the referee can do to a star campaign."""

from typing import Annotated

from msgspec import Meta

from campaign.rules.meetings import FileDesign, SetTerms, StarResult
from campaign.rules.orders import Good
from campaign.rules.sides import Amount, Name
from campaign.rules.stars.setup import Weeks
from combat.rules.damage_tables import Table
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.record import Record
from tabletop.rules.hexes import Hex

Change = Annotated[int, Meta(ge=-(10**15), le=10**15)]


class Edit(Record, frozen=True, kw_only=True, tag_field="kind"):
    pass


class Grant(Edit, frozen=True, kw_only=True, tag="grant"):
    side: Name
    credits: Change = 0
    """A negative sum is a fine."""
    stipend: Amount | None = None
    """What the side is paid each week from now on."""
    note: Annotated[str, Meta(max_length=200)] = ""


class Place(Edit, frozen=True, kw_only=True, tag="place"):
    """New ships, fully stocked. The fleet is made if its name is new."""

    side: Name
    fleet: Name
    at: Hex
    design: Name | Design
    """The name of one that the side has, or a whole design."""
    name: Name | None = None
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    crew: Crew = Crew()


class Move(Edit, frozen=True, kw_only=True, tag="move"):
    side: Name
    fleet: Name
    to: Hex


class Remove(Edit, frozen=True, kw_only=True, tag="remove"):
    side: Name
    ship: Name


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


class Supply(Edit, frozen=True, kw_only=True, tag="supply"):
    """Add goods to a ship or to the depot at a hex, or with a negative amount take them away."""

    side: Name
    good: Good
    amount: Change
    ship: Name | None = None
    at: Hex | None = None


class SetHolder(Edit, frozen=True, kw_only=True, tag="holder"):
    at: Hex
    side: Name | None = None


class SetWorld(Edit, frozen=True, kw_only=True, tag="world"):
    """This replaces a world's defences and rulings, and undoes any bombardment."""

    at: Hex
    defence: Annotated[int, Meta(ge=0, le=9)] = 0
    to_capitulate: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """With 0 it has no defences, and yields to any fleet."""
    to_destroy: Annotated[int, Meta(ge=1, le=1_000_000)] = 10
    permits_retrofits: bool = False
    """Whatever its starport and law level."""


EDITS = (Grant, Place, Move, Remove, Damage, SetShip, Supply, SetHolder, SetWorld, StarResult, SetTerms, FileDesign)
