"""Step 9: refuelling in the reserve."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.rules.damage import LEAST_SPILL
from combat.rules.line.events import Refuelled
from combat.rules.line.fight import Fight
from combat.rules.line.orders import Station
from combat.rules.line.ships import Ship
from shipyard.rules.condition import Wreckage, tankage


def refuel(fight: Fight, resting: Sequence[Ship], bases: Sequence[str]) -> None:
    """A base fills every ship. Elsewhere a dry one is given enough to fight on with, by a friend that can spare it."""
    now = fight.now
    reserve = [fight.ships[ship.id] for ship in resting if ship.station is Station.RESERVE]
    givers = [ship for ship in reserve if ship.figures.crewed and ship.figures.maneuver]
    for ship in reserve:
        profile, condition = now.hull(ship)
        if not condition.fuel_lost or Wreckage.FUEL_TANKS in condition.wreckage:
            continue
        if ship.side in bases:
            _pump(fight, None, ship, condition.fuel_lost)
        elif not ship.figures.fuel:
            # House: a tenth of its tanks, and no less than two hits would take.
            wanted = min(tankage(profile), max(tankage(profile) // 10, 2 * LEAST_SPILL))
            if giver := next((g for g in givers if g.side == ship.side and _spare(fight, g) >= wanted), None):
                givers.remove(giver)
                _pump(fight, giver, ship, wanted)


def _spare(fight: Fight, ship: Ship) -> int:
    """House: it keeps half its tankage."""
    profile, condition = fight.now.hull(ship)
    return tankage(profile) // 2 - condition.fuel_lost


def _pump(fight: Fight, giver: Ship | None, taker: Ship, fuel: int) -> None:
    for ship, change in ((giver, fuel), (taker, -fuel)):
        if ship:
            condition = fight.interiors[ship.id].condition
            fight.refit(ship.id, replace(condition, fuel_lost=condition.fuel_lost + change))
    fight.tell(Refuelled(giver.id if giver else None, taker.id, fuel / 1000))
