"""Carrying other people's freight, passengers and mail for hire."""

from msgspec.structs import replace

from campaign.rules.stars import house, ports, stowage
from campaign.rules.stars.events import Hired, Paid
from campaign.rules.stars.goods import TON
from campaign.rules.stars.orders import Hire
from campaign.rules.stars.ships import Class, Fares, Starship
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from shipyard.rules.design import Service

FARES = "fares"
FREIGHT, HIGH_PASSAGE, MIDDLE_PASSAGE, LOW_PASSAGE = 1_000, 10_000, 8_000, 1_000
LIFE_SUPPORT, LOW_BERTH = 2_000, 100
MAIL, MAIL_TONS = 25_000, 5


def _free_hold(kind: Class, ship: Starship) -> int:
    return max(0, min(kind.profile.cargo - ship.cargo, stowage.hold_room(kind, ship.condition, ship.cargo) // TON))


def hire(week: Week, fleet: StarFleet, task: Hire) -> None:
    """House: what a world offers a fleet goes by its population digit. A navy's ships do not ply for hire."""
    world = ports.port(week, fleet.side, fleet.at, ports.UNREFINED_FUEL)
    freight, waiting = house.FREIGHT_ON_OFFER * world.population, [world.population] * 3
    sacks = world.population >= house.LEAST_MAIL_POPULATION and not any(s.fares for s in week.ships(fleet))
    for kind, ship in week.chosen(fleet, task.ships):
        if ship.fares or not kind.is_starship or kind.design.service is Service.MILITARY:
            continue
        mail = sacks and kind.silhouette.armed and _free_hold(kind, ship) >= MAIL_TONS
        sacks = sacks and not mail
        quarters, tons = kind.design.quarters, min(freight, _free_hold(kind, ship) - mail * MAIL_TONS)
        berths = quarters.high_passengers, quarters.middle_passengers, quarters.low_passengers
        high, middle, low = booked = [min(pair) for pair in zip(berths, waiting, strict=True)]
        freight, waiting = freight - tons, [left - taken for left, taken in zip(waiting, booked, strict=True)]
        passages = high * HIGH_PASSAGE + middle * MIDDLE_PASSAGE + low * LOW_PASSAGE
        passages -= (high + middle) * LIFE_SUPPORT + low * LOW_BERTH
        if tons or passages or mail:
            week.put(fleet, replace(ship, fares=Fares(fleet.at, tons, passages, mail)), FARES)
            worth = tons * FREIGHT + passages + mail * MAIL
            week.tell(fleet.side, fleet.at, Hired(ship.name, tons, sum(booked), worth, mail))


def land(week: Week, fleet: StarFleet) -> None:
    """At the next open starport. Freight that has been crowded out of the hold is not paid for."""
    ships = [(kind, ship) for kind, ship in week.crewed(fleet) if ship.fares and ship.fares.booked_at != fleet.at]
    if not ships or ports.why_closed(week, fleet.side, fleet.at, ports.UNREFINED_FUEL):
        return
    for kind, ship in ships:
        assert ship.fares
        mail = ship.fares.mail and _free_hold(kind, ship) >= MAIL_TONS
        tons = min(ship.fares.tons, _free_hold(kind, ship) - mail * MAIL_TONS)
        earned = tons * FREIGHT + ship.fares.passages + mail * MAIL
        week.put(fleet, replace(ship, fares=None), FARES)
        week.credit(fleet.side, earned, FARES, ship.name, fleet.at)
        week.tell(fleet.side, fleet.at, Paid(ship.name, earned))
