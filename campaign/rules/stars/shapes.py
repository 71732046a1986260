"""What a seat is sent: its view, its choices, the preview of a draft, and the last report.

Money is in credits and fuel in kilograms. `View.measures` says how to show each good.
"""

from typing import TYPE_CHECKING

from msgspec import Struct

from campaign.rules.forces import Stance, Waypoint
from campaign.rules.intelligence import Sent, Sighting
from campaign.rules.ledger import Measure
from campaign.rules.meetings import Kind, StarMeeting
from campaign.rules.stars.orders import Build, StarTask
from campaign.rules.stars.setup import Charter, Options
from campaign.rules.stars.ships import Work
from campaign.rules.stars.state import Secret, State, WorldNotes
from campaign.rules.victory import Progress
from shipyard.rules.crew import Quality
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex


class ShipView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    design: str
    """A key of its force's `designs`, which has its tons and full load."""
    stocks: dict[str, int]
    """By good. None is listed at zero."""
    crew: Quality
    overhaul_due: int
    status: str = ""
    """In words, such as "repairs, 3 weeks to go" or "laid up". Empty if it is free to sail."""
    damage: tuple[str, ...] = ()
    unrefined: bool = False
    works: tuple[Work, ...] = ()
    secret: Secret | None = None
    """Only once the fog is lifted."""


class FleetView(Struct, frozen=True, kw_only=True):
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
    tasks: tuple[StarTask, ...]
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
    ships: tuple[ShipView, ...]


class DepotView(Struct, frozen=True):
    at: Hex
    place: str
    stocks: dict[str, int]


class DesignView(Struct, frozen=True, kw_only=True):
    role: str
    usp: str
    tons: int
    tech_level: int
    jump: int
    price: int
    armed: bool
    full: dict[str, int]
    fixed: tuple[Weapon, ...]
    """The weapons whose batteries a retrofit could make flexible."""


class ForceView(Struct, frozen=True, kw_only=True):
    side: str
    credits: int
    income: int
    upkeep: int
    """Both for a week, as things stand."""
    fleets: tuple[FleetView, ...]
    depots: tuple[DepotView, ...]
    designs: dict[str, DesignView]
    letters: tuple[Sent, ...]
    """Orders that are thought to be still on their way."""


class SideView(Struct, frozen=True, kw_only=True):
    name: str
    seats: tuple[str, ...]
    alliance: str
    hostile: bool
    playing: bool
    capital: Hex | None
    holds: tuple[Hex, ...]
    """As far as the viewer knows."""


class MeetingView(Struct, frozen=True, kw_only=True):
    id: str
    call: str
    week: int
    at: Hex
    place: str
    kind: Kind
    sides: tuple[str, ...]
    open: bool
    whole: StarMeeting | None = None
    """With every ship, once the fog is lifted."""


class View(Struct, kw_only=True, dict=True):
    week: int
    """The one for which orders are being written."""
    seat: str
    side: str
    lifted: bool
    delegated: bool
    options: Options
    measures: dict[str, Measure]
    sides: tuple[SideView, ...]
    forces: tuple[ForceView, ...]
    """The viewer's own; all of them if the fog is lifted; none for a spectator."""
    sightings: tuple[Sighting, ...]
    meetings: tuple[MeetingView, ...]
    goals: tuple[Progress, ...]
    worlds: tuple[WorldNotes, ...]
    """Those with defences or a ruling."""
    razed: tuple[Hex, ...]

    if TYPE_CHECKING:
        # These two are not fields, so they are never sent.
        charter: Charter = NotImplemented
        known: State = NotImplemented
        """A state that holds only what the viewer knows, on which orders are rehearsed."""


class Offer(Struct, frozen=True, kw_only=True):
    """A task that is ready to be put in a fleet's queue, and what it would do if it came first."""

    label: str
    task: StarTask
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


class Stage(Struct, frozen=True, kw_only=True):
    """One jump of a forecast."""

    start: Hex
    to: Hex
    place: str
    parsecs: int
    arrives: int
    """The week."""
    refuel: str | None
    """How the fleet fills its tanks at `start`, in words."""
    fuel: int
    """On arrival."""
    clean: float
    """The chance that no ship has a mishap."""


class Forecast(Struct, frozen=True, kw_only=True):
    """What a fleet's queue comes to if nothing goes wrong."""

    fleet: str
    at: Hex
    ships: tuple[str, ...]
    """After this week's forming of fleets."""
    task_words: tuple[str, ...]
    route: tuple[Stage, ...]
    done: int | None
    """The week in which its last task ends. None if it stops short, repeats, or has no task."""
    price: int
    lines: tuple[str, ...]
    """What will happen, week by week."""
    warnings: tuple[str, ...]
    stocks: dict[str, int]
    """At the end."""


class FleetChoices(Struct, frozen=True, kw_only=True):
    why_not: str | None
    """Why this seat cannot give it orders."""
    jump: int
    """Its longest jump on full tanks."""
    reach: int
    """Its longest jump on the fuel aboard: it can jump to any hex so many parsecs away."""
    why_no_jump: str | None
    fuel_per_parsec: int
    fuel_per_week: int
    refuel: tuple[Offer, ...]
    restock: Offer
    repair: Offer
    yard: tuple[Offer, ...]
    """Overhaul, refits, retrofits, laying up and recommissioning."""
    other: tuple[Offer, ...]
    """Bombarding, and selling cargo or ships."""
    wares: tuple[Ware, ...]
    """For `buy`."""
    neighbours: tuple[str, ...]
    """The side's other fleets in its hex, with which it can merge or trade."""
    forecast: Forecast
    """Of the queue that it has now."""


class BuildQuote(Struct, frozen=True, kw_only=True):
    order: Build
    price: int = 0
    weekly: int = 0
    weeks: int = 0
    why_not: str | None = None


class YardChoices(Struct, frozen=True, kw_only=True):
    at: Hex
    place: str
    starport: str
    tech_level: int
    capacity: int
    free: int
    """Tons."""
    quotes: tuple[BuildQuote, ...]


class Choices(Struct, frozen=True, kw_only=True):
    fleets: dict[str, FleetChoices] = {}
    yards: tuple[YardChoices, ...] = ()
    """The side's best, and any where it has a fleet."""
    stances: dict[Stance, str] = {}
    """What each does, in words."""


class Preview(Struct, frozen=True, kw_only=True):
    fleets: dict[str, Forecast]
    """Every fleet, as the draft would leave them."""
    builds: tuple[BuildQuote, ...]
    price: int
    """What the draft spends this week, apart from upkeep."""
    credits: int
    """The treasury at the end of the week."""
    warnings: tuple[str, ...]
    choices: dict[str, FleetChoices] = {}
    """Of the fleets that the draft forms or takes ships from."""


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
