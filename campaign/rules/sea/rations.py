"""What crews eat, and what becomes of them when there is nothing."""

from math import ceil

from msgspec.structs import replace

from campaign.rules import queues
from campaign.rules.sea import house, stores
from campaign.rules.sea.events import Hungry, Starved
from campaign.rules.sea.speeds import TURNS_TO_A_WEEK
from campaign.rules.sea.stores import CREW, RATIONS, Hull
from campaign.rules.sea.watch import SeaFleet, Watch
from shipyard.rules.vessels import figures
from shipyard.rules.vessels.vessel import Vessel

MEALS, HUNGER = "meals", "hunger"


def meal(sheet: Vessel, hull: Hull, turn: int) -> int:
    """The kilograms for one turn, rounded so that any 21 running come to exactly a week's."""
    weekly = figures.weekly_rations_kg(sheet, stores.people(sheet, hull))
    return weekly * turn // TURNS_TO_A_WEEK - weekly * (turn - 1) // TURNS_TO_A_WEEK


def turns_of_rations(sheet: Vessel, hull: Hull) -> int:
    return hull.stores.get(RATIONS, 0) * TURNS_TO_A_WEEK // figures.weekly_rations_kg(sheet, stores.people(sheet, hull))


def shore_bill(watch: Watch, fleet: SeaFleet, turn: int) -> int | None:
    """House: in a port that sells rations, crews are fed from the shore. None if they are not."""
    port = watch.port(fleet.side, fleet.at)
    if not port or RATIONS not in port.sells:
        return None
    return watch.price(RATIONS, sum(meal(sheet, hull, turn) for sheet, hull in watch.crewed(fleet)))


def feed(watch: Watch, fleet: SeaFleet) -> None:
    bill, side = shore_bill(watch, fleet, watch.now), fleet.side
    if ashore := bill is not None and bill <= watch.forces[side].credits:
        watch.credit(side, -(bill or 0), MEALS, fleet.name, fleet.at)
    newly, lost = [], 0
    for sheet, hull in watch.crewed(fleet):
        wanted = 0 if ashore else meal(sheet, hull, watch.now)
        hungry = hull.hungry + 1 if hull.stores.get(RATIONS, 0) < wanted else 0
        hull = watch.put(fleet, replace(stores.stowed(sheet, hull, RATIONS, -wanted), hungry=hungry), MEALS)
        newly += [hull.name] * (hungry == 1)
        if hungry > house.FASTING:
            thinned = watch.put(fleet, stores.stowed(sheet, hull, CREW, -ceil(sheet.crew / 100)), HUNGER)
            lost += thinned.condition.casualties - hull.condition.casualties
    if newly:
        watch.tell(side, fleet.at, Hungry(tuple(newly)))
        queues.interrupt(watch, fleet, "Its rations have run out.")
    if lost:
        watch.tell(side, fleet.at, Starved(fleet.name, lost))
