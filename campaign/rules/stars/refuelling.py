"""Filling a fleet's tanks, sharing out what it has, and the power plants' weekly draw."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from campaign.rules import queues
from campaign.rules.forces import Stance
from campaign.rules.ledger import TRANSFER
from campaign.rules.stars import ports, stowage
from campaign.rules.stars.drives import Ships, riders
from campaign.rules.stars.events import RanDry, Refuelled
from campaign.rules.stars.goods import FUEL, MEASURES, TON
from campaign.rules.stars.orders import Refuel, Source
from campaign.rules.stars.ships import Class
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Hindrance
from shipyard.rules.ledger import whole
from shipyard.rules.tournament import SKIMMING_PERCENT
from tabletop.rules.hexes import Hex

REFUELLING, POWER = "refuelling", "power"


class Supply(Struct, frozen=True, gc=False):
    source: Source
    why_not: str | None = None
    weeks: int = 0
    clean: bool = True
    """No ship is left with unrefined fuel."""
    price: int = 0
    """For a ton."""


def cleanest(supply: Supply) -> Any:
    return not supply.clean, supply.weeks, supply.price


def quickest(supply: Supply) -> Any:
    return supply.weeks, not supply.clean, supply.price


def _wilderness(source: Source, ships: Ships, able: Callable[[Class], bool]) -> Supply:
    """No week is lost if every ship can fill itself. Otherwise those that can must ferry for the rest."""
    tankers = [kind for kind, _ in ships if able(kind)]
    ferried = sum(kind.tankage for kind in tankers)
    whole_fleet = sum(kind.tankage + (ship.tanks is not None) * kind.drop_tanks for kind, ship in ships)
    if not ferried:
        hull = "fully streamlined" if source is Source.OCEAN else "at least partly streamlined"
        return Supply(source, f"It takes a ship that has scoops and is {hull}.")
    weeks = 0 if ferried == whole_fleet else whole(SKIMMING_PERCENT * whole_fleet, 100 * ferried)
    return Supply(source, None, weeks, all(kind.purifies for kind in tankers))


class Bunkers:
    """What one fleet can make of each source of fuel."""

    def __init__(self, week: Week, fleet: StarFleet, ships: Ships | None = None) -> None:
        self.week, self.side = week, fleet.side
        self.ships = week.crewed(fleet) if ships is None else ships
        aboard = riders(self.ships)
        afoot = [(kind, ship) for kind, ship in self.ships if ship.name not in aboard]
        self.wanted = sum(stowage.tank_room(kind, ship) - stowage.fuel(kind, ship) for kind, ship in self.ships)
        self.purifies = all(kind.purifies for kind, _ in afoot if kind.is_starship)
        self.ocean = _wilderness(Source.OCEAN, afoot, lambda kind: kind.lands)
        self.gas_giant = _wilderness(Source.GAS_GIANT, afoot, lambda kind: kind.skims)

    def supplies(self, at: Hex, *, afar: bool = False) -> list[Supply]:
        week, side, world = self.week, self.side, self.week.world(at)
        threats = (week.believed_threats if afar else week.threats)(side, at)
        stock = week.forces[side].depots.get(at, {}).get(FUEL, 0)
        defended = "Hostile ships defend it, and must be beaten first."
        ocean, gas_giant = self.ocean, self.gas_giant
        if not (world and world.has_water) or threats:
            ocean = Supply(Source.OCEAN, defended if world and world.has_water else "There is no open water here.")
        if not (world and world.has_gas_giant):
            gas_giant = Supply(Source.GAS_GIANT, "There is no gas giant here.")
        elif Stance.PATROL in threats:
            gas_giant = Supply(Source.GAS_GIANT, defended)

        def bought(source: Source, classes: str) -> Supply:
            refined, reason = source is Source.REFINED, ports.why_closed(week, side, at, classes, afar=afar)
            price = 0 if reason or afar else ports.fuel_price(week, side, at, refined=refined)
            return Supply(source, reason, 0, refined or self.purifies, price)

        return [
            bought(Source.REFINED, ports.REFINED_FUEL),
            gas_giant,
            ocean,
            Supply(Source.DEPOT, "You have no fuel in a depot here." if not stock else defended if threats else None),
            bought(Source.UNREFINED, ports.UNREFINED_FUEL),
        ]

    def usable(self, at: Hex, *, afar: bool = False) -> list[Supply]:
        """Those that can fill the tanks."""
        force = self.week.forces[self.side]
        wanted = sum(stowage.tank_room(*each) for each in self.ships) if afar and at in force.depots else self.wanted
        return [
            each
            for each in self.supplies(at, afar=afar)
            if not each.why_not
            and (each.source is not Source.DEPOT or force.depots[at][FUEL] >= wanted)
            and whole(each.price * wanted, TON) <= max(0, force.credits)
        ]


def refuel(week: Week, fleet: StarFleet, task: Refuel) -> None:
    bunkers = Bunkers(week, fleet)
    if not bunkers.wanted:
        return
    if task.source:
        supply = next(each for each in bunkers.supplies(fleet.at) if each.source is task.source)
    else:
        lacking = Supply(Source.DEPOT, "There is no fuel here that the fleet can get at and pay for.")
        supply = min(bunkers.usable(fleet.at), key=cleanest, default=lacking)
    if supply.why_not:
        raise Hindrance(supply.why_not)
    fill(week, fleet, bunkers, supply)


def fill(week: Week, fleet: StarFleet, bunkers: Bunkers, supply: Supply) -> None:
    side, from_depot = fleet.side, supply.source is Source.DEPOT
    amount = left = min(bunkers.wanted, week.forces[side].depots[fleet.at][FUEL]) if from_depot else bunkers.wanted
    price = whole(supply.price * amount, TON)
    week.afford(side, price)
    week.spend(fleet, supply.weeks)
    reason = TRANSFER if from_depot else REFUELLING
    for kind, ship in bunkers.ships:
        filled = stowage.stowed(kind, ship, FUEL, left, unrefined=not supply.clean)
        left -= stowage.fuel(kind, filled) - stowage.fuel(kind, ship)
        week.put(fleet, filled, reason, supply.source)
    if from_depot:
        week.store(side, fleet.at, {FUEL: -amount}, reason, fleet.name)
    week.credit(side, -price, REFUELLING, fleet.name, fleet.at)
    week.tell(side, fleet.at, Refuelled(fleet.name, MEASURES[FUEL].words(amount), supply.source, price))


def share_out(week: Week, fleet: StarFleet, needs: Mapping[str, int]) -> None:
    """Pump fuel from the ships that have more than they need to those that have less, as far as it goes."""
    ships = week.forces[fleet.side].ships

    def over(name: str) -> int:
        return stowage.fuel(week.kind(fleet.side, ships[name]), ships[name]) - needs[name]

    takers = [name for name in needs if over(name) < 0]
    givers = sorted((name for name in needs if over(name) > 0), key=over) if takers else []
    for taker in takers:
        while givers and over(taker) < 0:
            giver, before = ships[givers[-1]], over(taker)
            filled = week.stowed(fleet.side, ships[taker], FUEL, min(-before, over(giver.name)), giver)
            week.put(fleet, filled, TRANSFER, giver.name)
            if not (moved := over(taker) - before):
                break
            week.put(fleet, week.stowed(fleet.side, giver, FUEL, -moved), TRANSFER, taker)
            if over(giver.name) <= 0:
                givers.pop()


def keeps_station(week: Week, fleet: StarFleet) -> bool:
    """House: a fleet that lies where fuel is to be had draws its power from there, and not from its tanks."""
    supplies = Bunkers(week, fleet).supplies(fleet.at)
    return any(not each.why_not for each in supplies if each.source is not Source.DEPOT)


def draw_power(week: Week, fleet: StarFleet) -> None:
    """A week's. It is shared out first, so that no ship runs dry while another has plenty."""
    ships = week.crewed(fleet)
    aboard = riders(ships)
    needs = {ship.name: kind.weekly_fuel for kind, ship in ships if kind.weekly_fuel and ship.name not in aboard}
    fuelled = {ship.name for kind, ship in ships if stowage.fuel(kind, ship)}
    # One kilogram more, since a tank with nothing in it puts a ship out of action.
    share_out(week, fleet, {name: need + 1 for name, need in needs.items()})
    dry = []
    for kind, ship in week.crewed(fleet):
        if ship.name in needs:
            drawn = week.put(fleet, stowage.stowed(kind, ship, FUEL, -needs[ship.name]), POWER)
            if ship.name in fuelled and not stowage.fuel(kind, drawn):
                dry.append(ship.name)
    if dry:
        week.tell(fleet.side, fleet.at, RanDry(fleet.name, tuple(dry)))
        if not keeps_station(week, fleet):
            queues.interrupt(week, fleet, "It has run out of fuel.")
