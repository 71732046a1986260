"""Buying, selling and restocking."""

from collections import Counter

from campaign.rules import transfers
from campaign.rules.events import listed
from campaign.rules.stars import damage_bills, house, ports, refuelling, stowage
from campaign.rules.stars.events import Sold, Stocked
from campaign.rules.stars.goods import CARGO, FUEL, LOADS, MEASURES, in_words
from campaign.rules.stars.orders import Buy, Restock, Sell, SellShips
from campaign.rules.stars.refuelling import Bunkers
from campaign.rules.stars.ships import Class, Starship
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Busy, Hindrance
from shipyard.rules.ledger import whole

PURCHASE, SALE = "purchase", "sale"


def _cost(week: Week, fleet: StarFleet, good: str, amount: int) -> int:
    return whole(amount * ports.price(week, fleet.side, fleet.at, good), MEASURES[good].per_unit)


def _load(week: Week, fleet: StarFleet, name: str, good: str, amount: int, reason: str) -> int:
    """Returns what went aboard, which for a negative amount is negative."""
    ship = week.forces[fleet.side].ships[name]
    loaded = week.put(fleet, week.stowed(fleet.side, ship, good, amount), reason)
    return week.holdings(fleet.side, loaded).get(good, 0) - week.holdings(fleet.side, ship).get(good, 0)


def buy(week: Week, fleet: StarFleet, task: Buy) -> None:
    side, good = fleet.side, task.good
    if good not in MEASURES:
        raise Hindrance(f"There is no good called {good}. There are: {', '.join(MEASURES)}.")
    if reason := ports.why_not_sold(week, side, fleet.at, good):
        raise Hindrance(reason)
    if task.to_depot and task.amount is None:
        raise Hindrance("Say how much to buy for the depot, since it has room for any amount.")
    rooms = {ship.name: stowage.room_for(kind, ship, good) for kind, ship in week.chosen(fleet, task.ships)}
    amount = left = sum(rooms.values()) if task.amount is None else task.amount
    if amount > sum(rooms.values()) and not task.to_depot:
        raise Hindrance(f"There is room for only {MEASURES[good].words(sum(rooms.values()))}.")
    week.afford(side, price := _cost(week, fleet, good, amount))
    if task.to_depot:
        week.store(side, fleet.at, {good: amount}, PURCHASE)
    else:
        for name in rooms:
            left -= _load(week, fleet, name, good, left, PURCHASE)
    week.credit(side, -price, PURCHASE, MEASURES[good].label, fleet.at)
    buyer = "The depot" if task.to_depot else fleet.name
    week.tell(side, fleet.at, Stocked(buyer, tuple(in_words({good: amount})), price))


def sell(week: Week, fleet: StarFleet, task: Sell) -> None:
    ports.port(week, fleet.side, fleet.at, ports.UNREFINED_FUEL)
    ships = [ship for _, ship in week.chosen(fleet, task.ships)]
    aboard = sum(ship.cargo for ship in ships)
    amount = left = aboard if task.amount is None else task.amount
    if amount > aboard:
        raise Hindrance(f"There are only {MEASURES[CARGO].words(aboard)} to sell.")
    for ship in ships:
        left += _load(week, fleet, ship.name, CARGO, -left, SALE)
    if amount:
        week.credit(fleet.side, price := _cost(week, fleet, CARGO, amount), SALE, CARGO, fleet.at)
        week.tell(fleet.side, fleet.at, Sold(MEASURES[CARGO].words(amount), price))


def hull_value(kind: Class, ship: Starship) -> int:
    """House: a share of what is left of its price after repairs, and its cargo. A hull on the slip is scrap."""
    repairs = sum(bill.price for bill in damage_bills.bills(kind, ship.condition))
    hull = 0 if ship.is_unfinished else max(0, kind.price - repairs) * house.HULL_SALE_PERCENT // 100
    return hull + ship.cargo * house.FREIGHT_PRICE


def sell_ships(week: Week, fleet: StarFleet, task: SellShips) -> None:
    ports.port(week, fleet.side, fleet.at, ports.YARDS)
    ships = {ship.name: ship for ship in week.ships(fleet) if ship.name in task.ships}
    for name in task.ships:
        if name not in ships:
            raise Hindrance(f"{fleet.name} has no ship called {name}.")
        if ships[name].mortgaged_until >= week.now:
            raise Hindrance(f"{name} belongs to the bank until its mortgage is paid.")
    price = sum(hull_value(week.kind(fleet.side, ship), ship) for ship in ships.values())
    for name in ships:
        week.strike(fleet, name, SALE)
    week.credit(fleet.side, price, SALE, listed(list(ships)), fleet.at)
    week.tell(fleet.side, fleet.at, Sold(listed(list(ships)), price))


def restock(week: Week, fleet: StarFleet, task: Restock) -> None:
    """From the depot, then the port as far as the money goes, then the supply ships. It takes no unrefined fuel."""
    bunkers = Bunkers(week, fleet, week.chosen(fleet, task.ships))
    supplies = [each for each in bunkers.usable(fleet.at) if each.clean and not each.weeks]
    if bunkers.wanted and supplies:
        refuelling.fill(week, fleet, bunkers, min(supplies, key=refuelling.cleanest))
    taken, short, price, busy = Counter[str](), Counter[str](), 0, False
    for kind, ship in week.chosen(fleet, task.ships):
        week.put(fleet, stowage.tidied(kind, ship), PURCHASE)
    for name in [ship.name for _, ship in bunkers.ships]:
        ship = week.forces[fleet.side].ships[name]
        for good, lacking in stowage.shortages(week.kind(fleet.side, ship), ship).items():
            wanted = lacking - _draw(week, fleet, None, name, good, lacking)
            bought, paid = _purchase(week, fleet, name, good, wanted)
            wanted, price = wanted - bought, price + paid
            try:
                for giver, spare in _spares(week, fleet, name, good) if wanted else ():
                    wanted -= _draw(week, fleet, giver, name, good, min(wanted, spare))
            except Busy:
                busy = True
            taken[good] += lacking - wanted
            short[good] += wanted
    if +taken or (+short and not busy):
        week.tell(fleet.side, fleet.at, Stocked(fleet.name, tuple(in_words(taken)), price, tuple(in_words(short))))
    if busy:
        raise Busy


def _draw(week: Week, fleet: StarFleet, giver: str | None, taker: str, good: str, most: int) -> int:
    """From a ship of the fleet, or from the depot."""
    side, at = fleet.side, fleet.at
    if not giver and (good not in week.forces[side].depots.get(at, ()) or week.threats(side, at)):
        return 0
    plan = transfers.planned(week, side, at, good, [(fleet, giver) if giver else None], [(fleet, taker)], most)
    if giver:
        week.spend(fleet, week.turns_to_pass(side, good, plan.moves))
    transfers.carry_out(week, side, at, plan, f"{giver or 'the depot'} to {taker}")
    return plan.amount


def _purchase(week: Week, fleet: StarFleet, name: str, good: str, wanted: int) -> tuple[int, int]:
    """The amount and its price."""
    if not wanted or good == FUEL or ports.why_not_sold(week, fleet.side, fleet.at, good):
        return 0, 0
    each = ports.price(week, fleet.side, fleet.at, good)
    affordable = max(0, week.forces[fleet.side].credits) // each if each else wanted
    bought = _load(week, fleet, name, good, min(wanted, affordable), PURCHASE)
    week.credit(fleet.side, -bought * each, PURCHASE, f"{MEASURES[good].label} for {name}", fleet.at)
    return bought, bought * each


def _spares(week: Week, fleet: StarFleet, taker: str, good: str) -> list[tuple[str, int]]:
    """What the fleet's other ships can give a warship. One supply ship is never filled from another."""
    ship = week.forces[fleet.side].ships[taker]
    if good not in LOADS or not stowage.fires(kind := week.kind(fleet.side, ship), good):
        return []
    if any(not magazine.mounts for magazine in kind.profile.magazines):
        return []
    spares = ((s.name, stowage.spare(k, s, good)) for k, s in week.crewed(fleet) if s.name != taker)
    return [(name, spare) for name, spare in spares if spare > 0]
