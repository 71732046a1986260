"""What is fixed when a star campaign is made."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from campaign.rules import crewing, mustering, sides
from campaign.rules.forces import MOST_FLEETS, MOST_SHIPS
from campaign.rules.orders import Good, Posts
from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sides import Aim, Amount, Goal, Name, Side
from campaign.rules.stars.goods import MEASURES
from campaign.rules.stars.orders import StarTask
from campaign.rules.stars.ships import YEAR, class_of
from campaign.rules.stars.stowage import fault_in
from combat.rules.line.options import Options as BattleOptions
from combat.rules.line.setup import Stops
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.record import Record
from tabletop.rules.hexes import Hex

MOST_DESIGNS = 200

Price = Annotated[int, Meta(ge=0, le=10**9)]
Weeks = Annotated[int, Meta(ge=0, le=5_000)]
Stocks = Annotated[dict[Good, Amount], Meta(max_length=len(MEASURES))]


class Upkeep(StrEnum):
    BUDGET = "budget"
    """A navy's: a tenth of each ship's price a year, which covers pay, overhauls and fuel at friendly ports."""
    RUNNING_COSTS = "running_costs"
    """One ship's: salaries, life support, berthing, mortgage, fuel and overhauls, each paid for."""


class BuildingTimes(StrEnum):
    TRILLION_CREDIT_SQUADRON = "trillion_credit_squadron"
    BOOK_2 = "book_2"
    """Its months, for hulls of up to 5,000 tons."""


class Prices(Record, frozen=True, kw_only=True):
    """In credits."""

    refined_fuel: Price = 500
    unrefined_fuel: Price = 100
    missile: Price | None = None
    """An HE turret missile. Left out, it is the shipyard's, as sand is."""
    sand: Price | None = None


class Options(Record, frozen=True, kw_only=True):
    weeks: Annotated[int, Meta(ge=1, le=5_000)] = 2 * YEAR
    open_ended: bool = False
    """A side that has lost everything stays in play, for the referee to give it more."""
    upkeep: Upkeep = Upkeep.BUDGET
    budget_percent: Annotated[int, Meta(ge=0, le=1_000)] = 100
    """The share of its worlds' naval budgets that a side is paid. With 0, income is the referee's alone."""
    fleet_years: Annotated[int, Meta(ge=0, le=100)] = 0
    """Each side buys a starting fleet with so many years of its peacetime budget. Trillion Credit Squadron gives 10."""
    building_times: BuildingTimes = BuildingTimes.TRILLION_CREDIT_SQUADRON
    at_war: bool = True
    """Budgets use the wartime government modifiers."""
    news_by_ship: bool = False
    courier_jump: Annotated[int, Meta(ge=1, le=6)] = 4
    always_roll_jump: bool = False
    flight_plans: bool = False
    """Civilian ships lack the Generate program, and buy a plan for each jump."""
    prices: Prices = Prices()
    battles: BattleOptions = BattleOptions()
    """A vector battle takes those that it has."""
    battle_stops: Stops = Stops.TWO


class Fortification(Record, frozen=True, kw_only=True):
    defence: Annotated[int, Meta(ge=0, le=9)] = 0
    to_capitulate: Annotated[int, Meta(ge=1, le=1_000_000)] = 5
    to_destroy: Annotated[int, Meta(ge=1, le=1_000_000)] = 10


class Defences(Fortification, frozen=True, kw_only=True):
    """A world that has them does not yield until it has been bombarded or starved."""

    at: Hex


class Charter(Struct, frozen=True, kw_only=True, dict=True, forbid_unknown_fields=True):
    """All that everyone knows from the start."""

    star_map: StarMap
    sides: tuple[Side, ...]
    goals: Annotated[tuple[Goal, ...], Meta(max_length=60)] = ()
    defences: tuple[Defences, ...] = ()
    options: Options = Options()

    def __post_init__(self) -> None:
        if fault := next(chain(sides.faults(self.sides, self.goals), self._faults()), None):
            raise ValueError(fault)

    def _faults(self) -> Iterator[str]:
        chart, held = self.star_map, Counter(at for side in self.sides for at in side.holds)
        capitals = (side.capital for side in self.sides if side.capital)
        wanted = (at for goal in self.goals if goal.aim is Aim.HOLD for at in goal.places)
        for at in chain(held, capitals, wanted, (each.at for each in self.defences)):
            if at not in chart.worlds:
                yield f"There is no world at {chart.address(at)} to hold or defend"
        yield from (f"{chart.label(at)} is held twice" for at, count in held.items() if count > 1)
        for goal in self.goals:
            if goal.aim is Aim.STOCK and goal.good not in MEASURES:
                yield f"There is no good called {goal.good}"

    @cached_property
    def holders(self) -> dict[Hex, str]:
        return {at: side.name for side in self.sides for at in side.holds}

    @cached_property
    def lags(self) -> dict[Hex, dict[Hex, int]]:
        """By headquarters, the couriers' weeks to each world, filled in as they are needed."""
        return {}


class Particulars(Record, frozen=True, kw_only=True):
    """How a ship stands at the start."""

    posts: Posts = {}
    """By post, the seat that holds it in battle."""
    condition: Condition = Condition()
    cargo: Annotated[int, Meta(ge=0)] = 0
    unrefined: bool = False
    overhaul_due: Weeks = YEAR
    mortgage_weeks: Weeks = 0
    """Of payments still to make, under running costs."""
    weeks_to_build: Weeks = 0
    """For a part-built hull, which is paid for."""
    laid_up: bool = False
    flawed: bool = False
    """Its flexible batteries have a fatal flaw, of which its owner knows nothing."""


class ShipPlan(Particulars, frozen=True, kw_only=True):
    name: Name
    design: Name
    """A key of its side's `designs`."""
    crew: Crew = Crew()


class FleetPlan(mustering.FleetPlan[ShipPlan, StarTask], frozen=True, kw_only=True):
    pass


class DepotPlan(Record, frozen=True, kw_only=True):
    at: Hex
    stocks: Stocks


class Outfit(Record, frozen=True, kw_only=True):
    """What one side starts with, which is its secret."""

    credits: Amount = 0
    stipend: Amount = 0
    """Paid to it each week."""
    fleet_budget: Amount | None = None
    """For a starting fleet of any tech level, in place of what `fleet_years` would give."""
    designs: Annotated[dict[Name, Design], Meta(max_length=MOST_DESIGNS)] = {}
    fleets: Annotated[tuple[FleetPlan, ...], Meta(max_length=MOST_FLEETS)] = ()
    depots: Annotated[tuple[DepotPlan, ...], Meta(max_length=MOST_FLEETS)] = ()


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    charter: Charter
    outfits: dict[str, Outfit]
    """By side."""

    def __post_init__(self) -> None:
        if stranger := next((name for name in self.outfits if all(s.name != name for s in self.charter.sides)), None):
            raise ValueError(f"{stranger} has an outfit, but is not a side")
        for side in self.charter.sides:
            if fault := next(_outfit_faults(self.charter.star_map, side, self.outfits.get(side.name, Outfit())), None):
                raise ValueError(fault)


def _outfit_faults(chart: StarMap, side: Side, outfit: Outfit) -> Iterator[str]:
    ships = [ship for fleet in outfit.fleets for ship in fleet.ships]
    yield from mustering.faults(side, outfit.fleets, MOST_SHIPS, "world")
    for at in (*(fleet.at for fleet in outfit.fleets), *(depot.at for depot in outfit.depots)):
        if at not in chart:
            yield f"{side.name} has a fleet or depot at {chart.address(at)}, which is off the map"
    for good in (good for depot in outfit.depots for good in depot.stocks):
        if good not in MEASURES:
            yield f"There is no good called {good}"
    for ship in ships:
        if ship.design not in outfit.designs:
            yield f"{ship.name} is of the design {ship.design}, which {side.name} does not have"
        elif fault := fault_in(class_of(outfit.designs[ship.design]), ship.condition, ship.cargo):
            yield f"{ship.name} {fault}"
        else:
            yield from crewing.faults(ship.name, ship.posts, class_of(outfit.designs[ship.design]).posts, side.seats)
