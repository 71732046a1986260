"""What a side has learnt, and what is still on its way to it or from it."""

from typing import Generic

from msgspec import Struct

from campaign.rules.forces import D, Force, S, Stance, T
from campaign.rules.ledger import Line
from campaign.rules.orders import FleetOrder, Form
from tabletop.rules.hexes import Hex


class Sighting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All of another side's ships that were seen in one hex."""

    at: Hex
    side: str
    turn: int
    ships: int
    tons: int
    """Roughly."""
    classes: dict[str, int]
    armed: bool
    stance: Stance
    """The boldest that any of its armed fleets had."""
    gone: int | None = None
    """The turn in which a later look did not find them."""


class Held(Struct, frozen=True, array_like=True, gc=False):
    side: str | None
    turn: int


class Look(Struct, frozen=True):
    """What was to be seen in one hex."""

    holder: str | None
    sightings: tuple[Sighting, ...] = ()


class Item(Struct, frozen=True):
    """An event as it travels."""

    kind: str
    text: str
    startling: bool


class Dispatch(Struct, Generic[S, T, D], frozen=True, kw_only=True, omit_defaults=True):
    """One turn's report from one hex."""

    turn: int
    due: int
    at: Hex
    force: Force[S, T, D]
    """The side's own ships, fleets and depot there."""
    look: Look | None = None
    items: tuple[Item, ...] = ()
    lines: tuple[Line, ...] = ()


class Letter(Struct, Generic[T], frozen=True, kw_only=True, omit_defaults=True):
    """Orders on their way to some ships."""

    sent: int
    seat: str
    ships: tuple[str, ...]
    form: tuple[Form, ...] = ()
    fleets: dict[str, FleetOrder[T]] = {}


class Sent(Struct, frozen=True):
    """The sender's own note of a letter, kept until an answer is due."""

    to: str
    sent: int
    expected: int
    """The turn in which it should be obeyed, if the fleet is still where it was last heard of."""


class Post(Struct, Generic[S, T, D], frozen=True, kw_only=True):
    """A side's mail, where news travels only by ship. Of all this, the side knows `picture`, `dated` and `sent`."""

    picture: Force[S, T, D]
    """Its own force, as last reported."""
    dated: dict[str, int] = {}
    """By ship, the turn of its last report."""
    sent: tuple[Sent, ...] = ()
    inbound: tuple[Dispatch[S, T, D], ...] = ()
    outbound: tuple[Letter[T], ...] = ()


class Intelligence(Struct, frozen=True, kw_only=True):
    sightings: dict[Hex, tuple[Sighting, ...]] = {}
    holders: dict[Hex, Held] = {}
    """Each place known to have changed hands."""
