"""What the referee can do in any theatre."""

from typing import Annotated

from msgspec import Meta

from campaign.rules.orders import Good
from campaign.rules.sides import Amount, Name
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
    """What the side is paid each turn from now on."""
    note: Annotated[str, Meta(max_length=200)] = ""


class Reinforce(Edit, frozen=True, kw_only=True):
    """A theatre's subclass adds the `design`."""

    side: Name
    fleet: Name
    at: Hex
    name: Name | None = None
    count: Annotated[int, Meta(ge=1, le=100)] = 1


class Move(Edit, frozen=True, kw_only=True, tag="move"):
    side: Name
    fleet: Name
    to: Hex


class Remove(Edit, frozen=True, kw_only=True, tag="remove"):
    side: Name
    ship: Name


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
