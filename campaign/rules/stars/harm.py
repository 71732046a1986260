"""Damage that is done outside a battle."""

from functools import partial

from msgspec.structs import replace

from campaign.rules.stars.events import Harmed, Lost
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from combat.rules.damage import Casualty
from combat.rules.damage_tables import Table
from combat.rules.jump import Disaster
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Wreckage

MISJUMP = "misjump"


def damage(week: Week, fleet: StarFleet, name: str, table: Table, rolls: int, reason: str, hull: int = 0) -> None:
    """A ship that does not survive it is struck off."""
    ship = week.forces[fleet.side].ships[name]
    profile = week.kind(fleet.side, ship).profile
    throw = partial(week.dice.roll, actor=f"{fleet.side}/{name}", purpose="damage")
    holed = replace(ship.condition, hull_lost=ship.condition.hull_lost + hull)
    casualty = Casualty(profile, holed, armament(profile, holed).default, (), throw)
    for _ in range(rolls):
        casualty.roll_on(table, {})
    for entry in casualty.rolls:
        week.tell(fleet.side, fleet.at, Harmed(name, entry.result, entry.harm), entry.roll)
    if (
        Wreckage.VAPORIZED in casualty.condition.wreckage
        or holed.hull_lost >= 2 * week.kind(fleet.side, ship).hull_points
    ):
        week.strike(fleet, name, reason, "destroyed")
        week.tell(fleet.side, fleet.at, Harmed(name, "It does not survive", ""))
    else:
        week.put(fleet, replace(ship, condition=casualty.condition), reason)


def suffer(week: Week, fleet: StarFleet, name: str, disaster: Disaster | None) -> None:
    """What a jump's critical failure adds to its mishap."""
    if disaster is Disaster.LOST:
        week.strike(fleet, name, MISJUMP, "lost")
        week.tell(fleet.side, fleet.at, Lost((name,)))
    elif disaster:
        damage(week, fleet, name, Table.INTERIOR if disaster is Disaster.INTERIOR else Table.CRITICAL, 1, MISJUMP)
