"""What a world offers a fleet, and what it is worth to its holder."""

from functools import lru_cache

from campaign.rules.sectors.worlds import World
from campaign.rules.stars import house
from campaign.rules.stars.goods import CARGO, CREW, DEADFALL, FUEL, LOADS
from campaign.rules.stars.setup import Upkeep
from campaign.rules.stars.ships import YEAR, credits
from campaign.rules.stars.week import Week
from campaign.rules.turn import Hindrance
from shipyard.rules.ammunition import NUCLEAR
from shipyard.rules.ordnance import LARGER_TIMES, MISSILE_PRICE, NUCLEAR_TIMES, SAND_PRICE
from shipyard.rules.profile import Load
from tabletop.rules.hexes import Hex

# The classes of starport that have each service.
REFINED_FUEL = YARDS = "AB"
REPAIRS = CHANDLERS = "ABC"
UNREFINED_FUEL = "ABCD"

TAX = 500
# fmt: off
# Percentages, by government. House: 6 and 7 at war, and all past D at war.
PEACE = (50,  80,  100, 90,  85,  95,  100, 100, 110, 115, 120, 110, 120, 75)
WAR =   (150, 140, 150, 120, 145, 140, 140, 140, 120, 120, 150, 120, 150, 150)
# fmt: on
MONEY_VALUE = {"A": 100, "B": 95, "C": 90, "D": 85, "E": 80, "X": 75}


def _modifier(world: World, row: tuple[int, ...]) -> int:
    return row[min(world.government, len(row) - 1)]


def naval_budget(world: World, *, at_war: bool) -> int:
    """For a year, in the world's own money."""
    return TAX * world.people * _modifier(world, WAR if at_war else PEACE) // 100


def money_value(world: World) -> int:
    """As a percentage."""
    return MONEY_VALUE[world.starport] - 5 * max(0, 15 - world.tech_level)


@lru_cache(maxsize=32_768)
def weekly_tax(world: World, at_war: bool) -> int:
    return naval_budget(world, at_war=at_war) * money_value(world) // 100 // YEAR


def yard_capacity(world: World) -> int:
    if world.starport not in YARDS:
        return 0
    return max(house.LEAST_YARD[world.starport], world.people * _modifier(world, PEACE) // 100_000)


def _classes(classes: str) -> str:
    return " or ".join(classes) if len(classes) < 3 else f"{classes[0]} to {classes[-1]}"


def why_closed(week: Week, side: str, at: Hex, classes: str, *, afar: bool = False) -> str | None:
    """Why a side cannot use a starport of those classes. From `afar`, it goes by what the side has heard."""
    if at not in week.chart.worlds:
        return "There is no starport in deep space."
    if (starport := week.starport(at)) not in classes:
        return f"It takes a class {_classes(classes)} starport, and this one is class {starport}."
    holder = week.believed_holder(side, at) if afar else week.holder(at)
    if week.hostile(side, holder):
        return f"The starport is held by {holder}."
    if (week.believed_threats if afar else week.threats)(side, at):
        return "Hostile ships command the starport."
    return None


def port(week: Week, side: str, at: Hex, classes: str) -> World:
    if reason := why_closed(week, side, at, classes):
        raise Hindrance(reason)
    return week.chart.worlds[at]


def is_home(week: Week, side: str, at: Hex) -> bool:
    holder = week.holder(at)
    return holder is not None and not week.hostile(side, holder)


def fuel_price(week: Week, side: str, at: Hex, *, refined: bool) -> int:
    """For a ton."""
    if week.options.upkeep is Upkeep.BUDGET and is_home(week, side, at):
        return 0
    return week.options.prices.refined_fuel if refined else week.options.prices.unrefined_fuel


def price(week: Week, side: str, at: Hex, good: str) -> int:
    """For one, or for a ton."""
    prices = week.options.prices
    if good == FUEL:
        return fuel_price(week, side, at, refined=True)
    if not (load := LOADS.get(good)):
        return {CARGO: house.FREIGHT_PRICE, DEADFALL: house.DEADFALL_PRICE, CREW: house.RECRUIT_PRICE}[good]
    if load is Load.SAND:
        return credits(SAND_PRICE) if prices.sand is None else prices.sand
    each = credits(MISSILE_PRICE) if prices.missile is None else prices.missile
    larger = LARGER_TIMES if load in (Load.LARGE, Load.LARGE_NUCLEAR) else 1
    return each * larger * (NUCLEAR_TIMES if load in NUCLEAR else 1)


def why_not_sold(week: Week, side: str, at: Hex, good: str) -> str | None:
    classes = REFINED_FUEL if good == FUEL else UNREFINED_FUEL if good in (CARGO, CREW) else CHANDLERS
    if reason := why_closed(week, side, at, classes):
        return reason
    world = week.chart.worlds[at]
    if good == CREW and world.population < house.LEAST_RECRUITING_POPULATION:
        return "Too few people live here to recruit from."
    if good not in (FUEL, CARGO, CREW) and world.tech_level < house.LEAST_MISSILE_TECH:
        return f"Munitions are sold from TL{house.LEAST_MISSILE_TECH}, and this world is TL{world.tech_level}."
    base = world.has_naval_base or at == week.sides[side].capital
    if LOADS.get(good) in NUCLEAR and not (base and week.holder(at) == side):
        return "Nuclear missiles are issued only at your own naval bases and capital."
    return None
