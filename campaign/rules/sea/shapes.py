"""What a seat of a sea campaign is sent. Money is in credits, and goods are in kilograms."""

from typing import TYPE_CHECKING

from msgspec import Struct

from campaign.rules import shapes
from campaign.rules.forces import Stance
from campaign.rules.sea.meetings import SeaMeeting
from campaign.rules.sea.orders import SeaTask
from campaign.rules.sea.setup import SeaCharter, SeaOptions
from campaign.rules.sea.watch import SeaState
from shipyard.rules.vessels.vessel import Quality
from tabletop.rules.hexes import Hex


class HullView(Struct, frozen=True, kw_only=True):
    name: str
    design: str
    stocks: dict[str, int]
    crew: Quality
    speed: int
    """The best that it can make now, in km/h."""
    rations: int
    """Turns."""
    hold_room: int
    status: str
    damage: tuple[str, ...]


class ClassView(Struct, frozen=True, kw_only=True):
    role: str
    tons: int
    """Of mass."""
    full: dict[str, int]


SeaFleetView = shapes.FleetView[SeaTask, HullView]
SeaOffer = shapes.Offer[SeaTask]


class SeaView(shapes.View[shapes.ForceView[SeaFleetView, ClassView], SeaMeeting], kw_only=True, dict=True):
    options: SeaOptions

    if TYPE_CHECKING:
        # These two are not fields, so they are never sent.
        charter: SeaCharter = NotImplemented
        known: SeaState = NotImplemented


class Leg(Struct, frozen=True, kw_only=True):
    """One turn's sailing, in a forecast."""

    start: Hex
    to: Hex
    place: str
    way: tuple[Hex, ...]
    arrives: int
    """The turn."""
    refuel: str | None
    """Set if it passes stores under way."""
    speed: int
    fuel: int
    """At the end."""


SeaForecast = shapes.Forecast[Leg]


class SeaFleetChoices(Struct, frozen=True, kw_only=True):
    why_not: str | None
    """Why this seat cannot give it orders."""
    speed: int
    hexes: int
    """That it can sail this turn."""
    endurance: int | None
    """The hexes for which it has fuel, or null if it needs none."""
    why_no_sailing: str | None
    restock: SeaOffer
    repair: SeaOffer
    freight: tuple[SeaOffer, ...]
    neighbours: tuple[str, ...]
    forecast: SeaForecast


class SeaChoices(Struct, frozen=True, kw_only=True):
    fleets: dict[str, SeaFleetChoices] = {}
    stances: dict[Stance, str] = {}


class SeaPreview(Struct, frozen=True, kw_only=True):
    fleets: dict[str, SeaForecast] = {}
    price: int = 0
    """What the draft spends this turn, apart from meals."""
    credits: int = 0
    """The treasury at the end of the turn."""
    warnings: tuple[str, ...] = ()
    choices: dict[str, SeaFleetChoices] = {}
    """Of the fleets that the draft forms or takes ships from."""
