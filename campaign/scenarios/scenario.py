"""A campaign as its referee writes it down, in the parts that every theatre has. docs/campaigns.md is the manual.

Places are written as people say them, such as "Tarsk" or "0304", and ships by the id of their design.
"""

from collections.abc import Collection
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from campaign.rules.forces import MOST_FLEETS, MOST_SHIPS, Stance
from campaign.rules.orders import MOST_TASKS
from campaign.rules.sides import MOST_SEATS, MOST_SIDES, Aim, Amount, Name
from shipyard.rules.record import Record

Place = Annotated[str, Meta(min_length=1, max_length=120)]
Places = Annotated[tuple[Place, ...], Meta(max_length=5_000)]
DesignId = Annotated[str, Meta(min_length=1, max_length=60)]
Stock = Annotated[dict[Annotated[str, Meta(max_length=40)], Amount], Meta(max_length=20)]


Count = Annotated[int, Meta(ge=1, le=MOST_SHIPS)]
Names = Annotated[tuple[Name, ...], Meta(max_length=500)]


class ShipEntry:
    """Some ships of one class. A struct can take fields from one base alone, so each theatre's declares these."""

    __slots__ = ()

    design: str
    """A key of the file's `designs`, or the id of a stock, shared or own design in the shipyard."""
    count: int | None
    """Left out, there is one for each name, and at least one."""
    names: tuple[str, ...]

    def __post_init__(self) -> None:
        super().__post_init__()  # type: ignore[misc]
        if len(self.names) > self.number:
            raise ValueError(f"There are {len(self.names)} names for {self.number} of this class")

    @property
    def number(self) -> int:
        return self.count or len(self.names) or 1

    def without(self, seats: Collection[str]) -> Self:
        return self


S = TypeVar("S", bound=ShipEntry)


class FleetEntry(Record, Generic[S], frozen=True, kw_only=True):
    name: Name
    at: Place | None = None
    """Left out, it is at its side's capital."""
    stance: Stance = Stance.GUARD
    commander: Name | None = None
    """The one seat that gives it orders."""
    ships: Annotated[tuple[S, ...], Meta(max_length=500)] = ()
    shipyard: DesignId | None = None
    """The id of a fleet in the shipyard, whose ships it has too."""
    tasks: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_TASKS)] = ()
    """As in orders, but a task's `to` is a place in words."""
    repeat: bool = False


class DepotEntry(Record, frozen=True, kw_only=True):
    at: Place
    stock: Stock
    """By good, in the unit in which it is shown: tons of fuel, and single missiles."""


class SideEntry(Record, Generic[S], frozen=True, kw_only=True):
    name: Name
    seats: Annotated[tuple[Name, ...], Meta(max_length=MOST_SEATS)] = ()
    """Left out, it has one, named as the side is."""
    computer: bool = False
    """The new-campaign page offers it to the computer."""
    alliance: Annotated[str, Meta(max_length=100)] = ""
    conquers: bool = True
    taxes: bool | None = None
    """Among the stars, whether its worlds pay it. Left out, they do if it conquers."""
    capital: Place | None = None
    """Left out, it is the first place that the side holds. The side holds it."""
    holds: Places = ()
    allegiances: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()
    """On a star map, it also holds every world whose allegiance code begins with one of these."""
    worlds: Annotated[int, Meta(ge=0, le=5_000)] = 0
    """And so many free worlds nearest its capital, which is chosen for it if it has none."""
    credits: Amount = 0
    stipend: Amount = 0
    """Paid each turn, whatever the side holds."""
    fleet_budget: Amount | None = None
    """Among the stars, what it buys a starting fleet with, in place of what the option `fleet_years` gives."""
    designs: Annotated[tuple[DesignId, ...], Meta(max_length=100)] = ()
    """What it can build, besides the classes that it has."""
    fleets: Annotated[tuple[FleetEntry[S], ...], Meta(max_length=MOST_FLEETS)] = ()
    depots: Annotated[tuple[DepotEntry, ...], Meta(max_length=500)] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(seat.isprintable() for seat in self.seats):
            raise ValueError("A seat's name may not hold control characters")

    @property
    def seat_names(self) -> tuple[str, ...]:
        return self.seats or (self.name,)

    def without(self, seats: Collection[str]) -> Self:
        fleets = (
            replace(
                fleet,
                commander=None if fleet.commander in seats else fleet.commander,
                ships=tuple(entry.without(seats) for entry in fleet.ships),
            )
            for fleet in self.fleets
        )
        return replace(self, seats=tuple(seat for seat in self.seats if seat not in seats), fleets=tuple(fleets))


class GoalEntry(Record, frozen=True, kw_only=True):
    """`campaign.rules.sides.Aim` says what each aim makes of the other keys."""

    side: Name
    aim: Aim
    places: Annotated[tuple[Place, ...], Meta(max_length=200)] = ()
    amount: Amount = 0
    good: Annotated[str, Meta(max_length=40)] = ""
    turns: Annotated[int, Meta(ge=1, le=1_000)] = 1


class CampaignFile(Record, Generic[S], frozen=True, kw_only=True, tag_field="theatre"):
    """A theatre's subclass adds `map`, `designs` and `options`."""

    format: Literal[1] = 1
    title: Name
    summary: Annotated[str, Meta(max_length=500)] = ""
    sides: Annotated[tuple[SideEntry[S], ...], Meta(min_length=1, max_length=MOST_SIDES)]
    goals: Annotated[tuple[GoalEntry, ...], Meta(max_length=60)] = ()


AnyFile = CampaignFile[Any]
