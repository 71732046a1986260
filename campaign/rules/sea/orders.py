"""A seat's orders for eight hours at sea. Ships and fleets are given by name."""

from campaign.rules import orders
from campaign.rules.orders import Assume, Task, Transfer, Wait
from campaign.rules.sea.stores import Ware
from campaign.rules.sides import Amount
from tabletop.rules.hexes import Hex


class Sail(Task, frozen=True, kw_only=True, tag="sail"):
    """By the shortest way that is deep enough, at the speed of the slowest."""

    to: Hex
    replenish: bool = False
    """In any turn that begins with a ship low on what another has in its hold, go at half speed and pass it over."""


class Replenish(Task, frozen=True, kw_only=True, tag="replenish"):
    """Make up fuel, ammunition, rations and crew: from the depot, then the port, then the fleet's own holds."""


class Load(Task, frozen=True, kw_only=True, tag="load"):
    """Into the holds, from the depot and then from the port."""

    good: Ware
    amount: Amount | None = None
    """Left out, it is as much as will fit."""


class Unload(Task, frozen=True, kw_only=True, tag="unload"):
    """From the holds into the side's depot at a port."""

    good: Ware | None = None
    """Left out, it is everything in them."""


class Dock(Task, frozen=True, kw_only=True, tag="dock"):
    """Mend all damage. The fleet waits for its worst ship."""


SeaTask = Sail | Replenish | Load | Unload | Dock | Wait | Assume | Transfer


class SeaFleetOrder(orders.FleetOrder[SeaTask], frozen=True, kw_only=True):
    pass


class SeaOrders(orders.Orders[SeaFleetOrder], frozen=True, kw_only=True):
    """With none, every fleet goes on with its queue."""
