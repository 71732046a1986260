"""The parts of what a seat is sent that every theatre has, and that the one campaign screen reads.

A `week` is a turn, however long the theatre's turns are.
"""

from typing import Generic, TypeVar

from msgspec import Struct

from campaign.rules.forces import Stance, T, Waypoint
from campaign.rules.intelligence import Sent, Sighting
from campaign.rules.ledger import Measure
from campaign.rules.meetings import Kind
from campaign.rules.victory import Progress
from tabletop.rules.hexes import Hex

Ship = TypeVar("Ship")
Fleet = TypeVar("Fleet")
Force = TypeVar("Force")
Design = TypeVar("Design")
Meeting = TypeVar("Meeting")
Stage = TypeVar("Stage")


class FleetView(Struct, Generic[T, Ship], frozen=True, kw_only=True):
    name: str
    at: Hex
    place: str
    bound_for: Hex | None
    """Set while it is in jump space."""
    dated: int
    """The week of which this is true. It is before last week's only where news travels by ship."""
    commander: str | None
    stance: Stance
    press_on: bool
    tasks: tuple[T, ...]
    """If they repeat, one whole circuit from the task in hand."""
    task_words: tuple[str, ...]
    repeat: bool
    halted: str | None
    course: tuple[Waypoint, ...]
    in_battle: bool
    tons: int
    stocks: dict[str, int]
    full: dict[str, int]
    """The same if every ship had its full load."""
    ships: tuple[Ship, ...]


class DepotView(Struct, frozen=True):
    at: Hex
    place: str
    stocks: dict[str, int]


class ForceView(Struct, Generic[Fleet, Design], frozen=True, kw_only=True):
    side: str
    credits: int
    income: int
    upkeep: int
    """Both for a week, as things stand."""
    fleets: tuple[Fleet, ...]
    depots: tuple[DepotView, ...]
    designs: dict[str, Design]
    letters: tuple[Sent, ...]
    """Orders to which no answer can have come yet."""


class SideView(Struct, frozen=True, kw_only=True):
    name: str
    seats: tuple[str, ...]
    alliance: str
    hostile: bool
    playing: bool
    capital: Hex | None
    holds: tuple[Hex, ...]
    """As far as the viewer knows."""


class MeetingView(Struct, Generic[Meeting], frozen=True, kw_only=True):
    id: str
    call: str
    week: int
    at: Hex
    place: str
    kind: Kind
    sides: tuple[str, ...]
    open: bool
    whole: Meeting | None = None
    """With every ship, once the fog is lifted."""


class Offer(Struct, Generic[T], frozen=True, kw_only=True):
    """A task that is ready to be put in a fleet's queue, and what it would do if it came first."""

    label: str
    task: T
    price: int = 0
    """Negative for a sale."""
    weeks: int | None = 0
    """None if it cannot be known."""
    lines: tuple[str, ...] = ()
    why_not: str | None = None


class Ware(Struct, frozen=True, kw_only=True):
    good: str
    price: int
    """For one unit as it is shown, so for a ton of fuel."""
    room: int
    why_not: str | None = None


class Forecast(Struct, Generic[Stage], frozen=True, kw_only=True):
    """What a fleet's queue comes to if nothing goes wrong."""

    fleet: str
    at: Hex
    ships: tuple[str, ...]
    """After this week's forming of fleets."""
    task_words: tuple[str, ...]
    route: tuple[Stage, ...]
    done: int | None
    """When its last task and its work in the yard end. None if it stops short, repeats, has no task or awaits dice."""
    price: int
    lines: tuple[str, ...]
    """What will happen, week by week."""
    warnings: tuple[str, ...]
    stocks: dict[str, int]
    """At the end."""


class Standing(Struct, frozen=True, kw_only=True):
    side: str
    worlds: int
    ships: int
    tons: int
    credits: int
    tally: int
    """Tons destroyed or taken."""
    battles_won: int
    used: dict[str, int]
    """By good, all that was burnt, fired or lost."""


class Report(Struct, frozen=True, kw_only=True):
    weeks: int
    battles: int
    standings: tuple[Standing, ...]


class View(Struct, Generic[Force, Meeting], kw_only=True, dict=True):
    week: int
    """The one for which orders are being written."""
    seat: str
    side: str
    lifted: bool
    delegated: bool
    measures: dict[str, Measure]
    sides: tuple[SideView, ...]
    forces: tuple[Force, ...]
    """The viewer's own; all of them if the fog is lifted; none for a spectator."""
    sightings: tuple[Sighting, ...]
    meetings: tuple[MeetingView[Meeting], ...]
    goals: tuple[Progress, ...]
