"""A seat's orders for a week among the stars. Ships, fleets and designs are given by name."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from campaign.rules import orders
from campaign.rules.orders import Assume, Good, Ships, Task, Transfer, Wait
from campaign.rules.sides import Amount, Name
from shipyard.rules.design import ROWS, Program
from shipyard.rules.record import Record
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex

MOST_BUILDS = 50


class Travel(Task, frozen=True, kw_only=True, tag="travel"):
    """Go to a hex by the quickest route, refuelling on the way."""

    to: Hex
    unrefined: bool = False
    """Take unrefined fuel to save time. Otherwise it is taken only if there is no other way."""
    avoid: Annotated[tuple[Hex, ...], Meta(max_length=100)] = ()
    running: bool = False
    """Come out of each jump inbound, and not at rest."""


class Jump(Task, frozen=True, kw_only=True, tag="jump"):
    """One jump on the fuel aboard. To the fleet's own hex, it is a micro-jump."""

    to: Hex
    running: bool = False
    drop_tanks: bool = False
    """Leave them behind, to jump as far as the bare hull can."""


class Source(StrEnum):
    DEPOT = "depot"
    REFINED = "refined"
    UNREFINED = "unrefined"
    """Bought at the starport, as refined fuel is."""
    OCEAN = "ocean"
    GAS_GIANT = "gas_giant"


class Refuel(Task, frozen=True, kw_only=True, tag="refuel"):
    source: Source | None = None
    """Left out, it is the cleanest, then the quickest, then the cheapest."""


class Bombard(Task, frozen=True, kw_only=True, tag="bombard"):
    """Each week until the world capitulates."""

    raze: bool = False
    """Go on until its starport is destroyed."""


class ShipTask(Task, frozen=True, kw_only=True):
    ships: Ships = ()
    """Left out, it is every ship of the fleet that the task suits."""


class Restock(ShipTask, frozen=True, kw_only=True, tag="restock"):
    """Make up fuel, ammunition and crew, as far as the depot, the port and the fleet's supply ships can."""


class Buy(ShipTask, frozen=True, kw_only=True, tag="buy"):
    good: Good
    amount: Amount | None = None
    """Left out, it is as much as will fit."""
    to_depot: bool = False


class Sell(ShipTask, frozen=True, kw_only=True, tag="sell"):
    """Cargo."""

    amount: Amount | None = None


class SellShips(Task, frozen=True, kw_only=True, tag="sell_ships"):
    ships: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)]


class Hire(ShipTask, frozen=True, kw_only=True, tag="hire"):
    """Take on freight, passengers and mail, which pay at the next starport."""


class FitTanks(ShipTask, frozen=True, kw_only=True, tag="fit_tanks"):
    """Buy drop tanks for the ships that are designed for them."""


class Repair(ShipTask, frozen=True, kw_only=True, tag="repair"):
    """All that this port can mend, and any overhaul that is nearly due."""


class Overhaul(ShipTask, frozen=True, kw_only=True, tag="overhaul"):
    pass


class Refit(ShipTask, frozen=True, kw_only=True, tag="refit"):
    design: Name


class Retrofit(ShipTask, frozen=True, kw_only=True, tag="retrofit"):
    """Have a yard make the batteries flexible."""

    weapons: Annotated[tuple[Weapon, ...], ROWS] = ()
    """Left out, it is all that are fixed."""
    programs: Annotated[tuple[Program, ...], ROWS] = ()
    """Any wanted beyond those that the weapons need."""


class CrewRetrofit(Task, frozen=True, kw_only=True, tag="crew_retrofit"):
    """The same by the ship's own crew, who go on with it wherever they are."""

    ship: Name
    weapons: Annotated[tuple[Weapon, ...], ROWS] = ()
    programs: Annotated[tuple[Program, ...], ROWS] = ()
    for_speed: Annotated[int, Meta(ge=0, le=6)] = 0
    """The spare skill levels, at most, that each shift spends on saving days."""
    write_software: bool = False
    salvage: Name | None = None
    """A flexible ship of the fleet to strip for parts."""


class LayUp(ShipTask, frozen=True, kw_only=True, tag="lay_up"):
    pass


class Recommission(ShipTask, frozen=True, kw_only=True, tag="recommission"):
    pass


StarTask = (
    Travel | Jump | Refuel | Wait | Assume | Bombard | Transfer | Restock | Buy | Sell | SellShips | Hire
    | FitTanks | Repair | Overhaul | Refit | Retrofit | CrewRetrofit | LayUp | Recommission
)  # fmt: skip


class FleetOrder(orders.FleetOrder[StarTask], frozen=True, kw_only=True):
    pass


class Payment(StrEnum):
    INSTALMENTS = "instalments"
    MORTGAGE = "mortgage"
    """A fifth down, and the bank pays the yard."""
    BUDGET = "budget"
    """The one for a starting fleet. The ships are ready at once."""


class Build(Record, frozen=True, kw_only=True):
    design: Name
    at: Hex
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    name: Name | None = None
    """Of the ship. Several are numbered."""
    double_yard: bool = False
    extra_percent: Annotated[int, Meta(ge=0, le=100, multiple_of=10)] = 0
    """Added to the weekly payment, and to the week's work."""
    pay: Payment = Payment.INSTALMENTS


class Orders(orders.Orders[FleetOrder], frozen=True, kw_only=True):
    """Fleets are formed, then given their orders, and then hulls are laid down. With none, every queue goes on."""

    build: Annotated[tuple[Build, ...], Meta(max_length=MOST_BUILDS)] = ()
