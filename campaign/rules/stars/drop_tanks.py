"""Buying drop tanks, and leaving them behind."""

from collections.abc import Container

from msgspec.structs import replace

from campaign.rules.stars import ports
from campaign.rules.stars.events import Stocked
from campaign.rules.stars.orders import FitTanks
from campaign.rules.stars.ships import credits
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week

DROP_TANKS = "drop tanks"


def fit(week: Week, fleet: StarFleet, task: FitTanks) -> None:
    """House: a class A or B starport has them in stock, empty."""
    bare = [(kind, ship) for kind, ship in week.chosen(fleet, task.ships) if kind.drop_tanks and ship.tanks is None]
    if not bare:
        return
    ports.port(week, fleet.side, fleet.at, ports.YARDS)
    week.afford(fleet.side, price := sum(credits(kind.sheet.bill.drop_tanks) for kind, _ in bare))
    for _, ship in bare:
        week.put(fleet, replace(ship, tanks=0), DROP_TANKS)
    week.credit(fleet.side, -price, DROP_TANKS, fleet.name, fleet.at)
    week.tell(fleet.side, fleet.at, Stocked(fleet.name, tuple(f"drop tanks for {s.name}" for _, s in bare), price))


def drop(week: Week, fleet: StarFleet, names: Container[str]) -> None:
    """They are gone, with any fuel that is still in them."""
    for ship in week.ships(fleet):
        if ship.tanks is not None and ship.name in names:
            week.put(fleet, replace(ship, tanks=None), DROP_TANKS, "dropped")
