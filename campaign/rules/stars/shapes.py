"""What a seat is sent: its view, its choices, the preview of a draft, and the last report.

Money is in credits and fuel in kilograms. `View.measures` says how to show each good.
"""

from typing import TYPE_CHECKING

from msgspec import Struct

from campaign.rules import shapes
from campaign.rules.forces import Stance
from campaign.rules.shapes import Ware
from campaign.rules.stars.meetings import StarMeeting
from campaign.rules.stars.orders import Build, StarTask
from campaign.rules.stars.setup import Charter, Options
from campaign.rules.stars.ships import Work
from campaign.rules.stars.state import Budget, Secret, State, WorldNotes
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
    posts: dict[str, str] = {}
    """By post, the seat that holds it in battle."""
    drop_tanks: bool = False
    mortgaged_until: int = 0
    """The week of its last payment."""
    secret: Secret | None = None
    """Only once the fog is lifted."""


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
    posts: tuple[str, ...]


class FleetView(shapes.FleetView[StarTask, ShipView], frozen=True, kw_only=True):
    pass


class ForceView(shapes.ForceView[FleetView, DesignView], frozen=True, kw_only=True):
    pass


class Haven(Struct, frozen=True):
    at: Hex
    place: str
    parsecs: int
    for_all: bool
    """Every one of the side's starships could get there, as they went into the battle."""


class Havens(Struct, frozen=True, kw_only=True):
    """Where a side's ships can go if they jump out of a battle that is being fought."""

    meeting: str
    chosen: Hex | None
    worlds: tuple[Haven, ...]


class View(shapes.View[ForceView, StarMeeting], kw_only=True, dict=True):
    options: Options
    worlds: tuple[WorldNotes, ...]
    """Those with defences or a ruling."""
    razed: tuple[Hex, ...]
    havens: tuple[Havens, ...]
    budgets: dict[str, Budget]
    """By side, for its starting fleet. Empty after the first week."""

    if TYPE_CHECKING:
        # These two are not fields, so they are never sent.
        charter: Charter = NotImplemented
        known: State = NotImplemented
        """A state that holds only what the viewer knows, on which orders are rehearsed."""


class Offer(shapes.Offer[StarTask], frozen=True, kw_only=True):
    pass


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


class Forecast(shapes.Forecast[Stage], frozen=True, kw_only=True):
    pass


class FleetChoices(Struct, frozen=True, kw_only=True):
    why_not: str | None
    """Why this seat cannot give it orders."""
    jump: int
    """Its longest jump on full tanks."""
    reach: int
    """Its longest jump on the fuel aboard: it can jump to any hex so many parsecs away."""
    reach_dropping: int
    """The same if it drops its tanks. 0 if it has none."""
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
    monthly: int = 0
    """On a mortgage, from delivery. `price` is then what is paid down."""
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
    mortgages: tuple[BuildQuote, ...]
    """Empty unless ships pay running costs."""


class Choices(Struct, frozen=True, kw_only=True):
    fleets: dict[str, FleetChoices] = {}
    yards: tuple[YardChoices, ...] = ()
    """The side's best, and any where it has a fleet."""
    purchases: tuple[BuildQuote, ...] = ()
    """One of each design, from the budget for a starting fleet."""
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
    budget: Budget | None = None
    """What the draft leaves of the one for a starting fleet."""
    choices: dict[str, FleetChoices] = {}
    """Of the fleets that the draft forms or takes ships from."""
