"""Sailing. All fleets move at once, hex by hex, so that those whose tracks cross in time can meet."""

from collections import defaultdict
from fractions import Fraction
from math import floor

from campaign.rules.sea import stores, supply
from campaign.rules.sea.chart import Depth
from campaign.rules.sea.events import Sailed
from campaign.rules.sea.lookouts import Key, Lookouts
from campaign.rules.sea.orders import Sail
from campaign.rules.sea.stores import FUEL
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.turn import Busy, Hindrance
from tabletop.rules.hexes import Hex

STEAMING = "steaming"


def why_no_way(watch: Watch, fleet: SeaFleet, to: Hex) -> str | None:
    needs, place = watch.needs(fleet), watch.label(to)
    if to not in watch.chart:
        return f"{watch.address(to)} is off the map."
    if watch.chart.way(fleet.at, to, needs, 1) is not None:
        return None
    if watch.chart.depths[to] < needs:
        return f"There is {'only land' if watch.chart.depths[to] is Depth.LAND else 'too little water'} at {place}."
    return f"No way to {place} is deep enough for it."


def sail(watch: Watch, fleet: SeaFleet, task: Sail) -> None:
    """As the turn opens, this plans the turn's leg."""
    if fleet.at == task.to:
        return
    if watch.closing:
        raise Busy
    if reason := why_no_way(watch, fleet, task.to):
        raise Hindrance(reason)
    pace = watch.pace(fleet, replenishing=task.replenish and supply.under_way(watch, fleet))
    if pace.why_not:
        raise Hindrance(pace.why_not)
    way = watch.chart.way(fleet.at, task.to, watch.needs(fleet), pace.hexes(fleet.spent))
    watch.legs[fleet.side, fleet.name] = pace, way or []
    raise Busy


def make_good(watch: Watch, key: Key, hexes: int, at: Hex) -> None:
    """Put a fleet where it has got to, with the fuel burnt for so many hexes of its leg."""
    fleet, (pace, _) = watch.forces[key[0]].fleets[key[1]], watch.legs.pop(key, (None, []))
    if at != fleet.at:
        fleet = watch.amend(fleet, at=at, came_from=fleet.at, arrived=watch.now)
    if pace and hexes:
        towed = pace.towed(fleet.ships)
        for sheet, hull in watch.crewed(fleet):
            if hull.name not in towed:
                watch.put(fleet, stores.stowed(sheet, hull, FUEL, -pace.fuel(sheet, hexes)), STEAMING)
        watch.tell(fleet.side, at, Sailed(fleet.name, hexes, floor(pace.speed), towed))


def move_all(watch: Watch) -> None:
    lookouts, moments = Lookouts(watch), defaultdict[Fraction, list[tuple[Key, Hex]]](list)
    for key, (pace, way) in watch.legs.items():
        for nth, at in enumerate(way, 1):
            moments[nth / max(pace.rate, Fraction(len(way)))].append((key, at))
    for moment in sorted(moments):
        lookouts.sail(dict(moments[moment]))
    lookouts.look(list(lookouts.places))
    for key, at in lookouts.places.items():
        if lookouts.made[key]:
            watch.legs.setdefault(key, (lookouts.paces[key], [at]))
        make_good(watch, key, lookouts.made[key], at)
    lookouts.report()
