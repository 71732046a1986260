"""A starship in a campaign, and what its design comes to there."""

from decimal import Decimal
from enum import StrEnum
from functools import cached_property, lru_cache

from msgspec import Struct

from campaign.rules.crewing import posts_of
from campaign.rules.forces import Ship
from campaign.rules.stars.goods import TON
from campaign.rules.turn import Silhouette
from shipyard.rules.condition import Condition, tankage
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.drives import energy_points
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.hull import CONFIGURATIONS, Streamlining, hull_points
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import DEFENSIVE
from tabletop.rules.hexes import Hex

YEAR, MONTH = 52, 4
"""In weeks."""

# Book 2's months to build, by tons.
CUSTOM_HULL = {100: 10, 200: 12, 400: 16, 600: 24, 800: 28, 1_000: 30, 2_000: 32, 3_000: 34, 4_000: 35, 5_000: 36}
STANDARD_HULL = {100: 9, 200: 11, 400: 14, 600: 22, 800: 25, 1_000: 27}
SMALL_CRAFT_MONTHS = 12


class Job(StrEnum):
    BUILDING = "building"
    REPAIR = "repair"
    OVERHAUL = "overhaul"
    REFIT = "refit"
    RETROFIT = "retrofit"
    RECOMMISSIONING = "recommissioning"
    CREW_RETROFIT = "crew_retrofit"
    """The only one that needs no yard, and goes on wherever the ship is."""


class Work(Struct, frozen=True, kw_only=True, omit_defaults=True):
    job: Job
    weeks: int | None
    """Still to go. None for a crew's own work, since nobody knows."""
    design: str | None = None
    """What the ship will be afterwards."""
    mends: tuple[str, ...] = ()
    """The ids of the repairs."""
    owed: int = 0
    weekly: int = 0
    """A hull is paid for at this rate, and the rest when it is done."""
    berths: int = 1
    """Times its tonnage in yard space."""
    mortgaged: bool = False


class Fares(Struct, frozen=True):
    """Freight and passengers that are aboard for hire, and so are not the side's own."""

    booked_at: Hex
    tons: int
    passages: int
    """In credits, less the passengers' keep."""
    mail: bool = False


class Starship(Ship, frozen=True, kw_only=True, omit_defaults=True):
    crew: Crew = Crew()
    condition: Condition = Condition()
    """With its fuel, ammunition and casualties, just as a battle has them."""
    tanks: int | None = None
    """The fuel in its drop tanks, which a battle knows nothing of. None if it has none attached."""
    cargo: int = 0
    unrefined: bool = False
    overhaul_due: int = YEAR
    mortgaged_until: int = 0
    works: tuple[Work, ...] = ()
    fares: Fares | None = None

    @property
    def in_yard(self) -> bool:
        return any(work.job is not Job.CREW_RETROFIT for work in self.works)

    @property
    def is_unfinished(self) -> bool:
        return any(work.job is Job.BUILDING for work in self.works)

    def months_overdue(self, week: int) -> int:
        """A month that has begun counts."""
        return max(0, -((self.overhaul_due - week) // MONTH))


def credits(megacredits: Decimal | int) -> int:
    return round(megacredits * 1_000_000)


def book_2_months(design: Design) -> int | None:
    """Ruling: a hull of just a standard size is a standard hull. None for one that is too large for the book."""
    if design.small_craft:
        return SMALL_CRAFT_MONTHS
    return STANDARD_HULL.get(design.tons) or next((n for tons, n in CUSTOM_HULL.items() if design.tons <= tons), None)


class Class:
    """A design with the figures that a campaign asks for again and again."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.sheet = sheet_of(design)
        self.profile = profile = profile_of(design)
        self.price = credits(self.sheet.figures.price)
        self.hull_points = hull_points(design.tons)
        self.tankage = tankage(profile)
        self.drop_tanks = int(design.fuel.drop_tanks * TON)
        self.posts = posts_of(profile)
        self.is_starship = profile.jump > 0 and not design.small_craft
        # House: small craft live off their carriers and bases.
        self.weekly_fuel = (
            0 if design.small_craft else int(energy_points(design.tons, profile.power_plant) * TON / MONTH)
        )
        shape = CONFIGURATIONS[profile.configuration].streamlining
        self.skims = shape is not Streamlining.NONE and (design.fuel.scoops or design.printed is not None)
        """A printed ship does not say whether it has scoops, and is given the benefit of the doubt."""
        self.lands = self.skims and shape is Streamlining.FULL
        self.purifies = design.fuel.purifier

    @cached_property
    def silhouette(self) -> Silhouette:
        weapons = {weapon for run in self.profile.mounts for weapon in run.weapons}
        return Silhouette(self.design.name, self.design.tons, armed=bool(weapons.difference(DEFENSIVE)))


@lru_cache(maxsize=1024)
def class_of(design: Design) -> Class:
    return Class(design)
