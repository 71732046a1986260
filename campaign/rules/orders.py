"""The orders that mean the same in every theatre."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from campaign.rules.forces import MOST_FLEETS, MOST_SHIPS, Stance, T
from campaign.rules.sides import MOST_SEATS, Amount, Name
from shipyard.rules.record import Record

MOST_TASKS = 30

Ships = Annotated[tuple[Name, ...], Meta(max_length=MOST_SHIPS)]
Posts = Annotated[dict[Annotated[str, Meta(max_length=40)], Name], Meta(max_length=MOST_SEATS)]
Good = Annotated[str, Meta(min_length=1, max_length=40)]


class Task(Record, frozen=True, kw_only=True, tag_field="do"):
    """One item of a fleet's queue. Each turn a fleet does all that take no time, up to the first that does."""


class Wait(Task, frozen=True, kw_only=True, tag="wait"):
    turns: Annotated[int, Meta(ge=1, le=1_000)] = 1


class Assume(Task, frozen=True, kw_only=True, tag="stance"):
    """Change stance partway through a queue."""

    stance: Stance


class Party(Record, frozen=True, kw_only=True):
    """One end of a transfer, in the fleet's own hex. With nothing given, it is the whole of the fleet."""

    ship: Name | None = None
    fleet: Name | None = None
    depot: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.ship) + bool(self.fleet) + self.depot > 1:
            raise ValueError("Give one of `ship`, `fleet` and `depot`")


class Transfer(Task, frozen=True, kw_only=True, tag="transfer"):
    good: Good
    amount: Amount | None = None
    """Left out, it is as much as there is and as will fit."""
    source: Party = Party()
    target: Party = Party()


class Form(Record, frozen=True, kw_only=True):
    """Move ships into a fleet, which is made if the name is new. This forms, splits, merges and renames."""

    fleet: Name
    ships: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_SHIPS)]


class FleetOrder(Record, Generic[T], frozen=True, kw_only=True):
    """Whatever is left out stays as it was. Any order at all, even an empty one, sets a halted fleet going again."""

    tasks: Annotated[tuple[T, ...], Meta(max_length=MOST_TASKS)] | None = None
    """They replace the queue."""
    repeat: bool = False
    """Begin those tasks again each time that they are done."""
    stance: Stance | None = None
    press_on: bool | None = None
    commander: Annotated[str, Meta(max_length=100)] | None = None
    """Hand the fleet to another seat of the side, or with an empty name to all of them."""
    posts: Annotated[dict[Name, Posts], Meta(max_length=MOST_SEATS)] = {}
    """By ship, who is to hold which of its posts in battle. They replace what it had."""


F = TypeVar("F", bound=FleetOrder[Any])


class Orders(Record, Generic[F], frozen=True, kw_only=True):
    form: Annotated[tuple[Form, ...], Meta(max_length=MOST_FLEETS)] = ()
    fleets: Annotated[dict[Name, F], Meta(max_length=MOST_FLEETS)] = {}
    delegate: bool | None = None
    """Whether the computer captains fight this seat's battles from now on."""
    deputy: bool = False
    """They count only for the fleets that this seat commands alone, unless all of its side's orders are a deputy's."""
