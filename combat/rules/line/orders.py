"""What a seat can order. A squadron that an order leaves out keeps its standing orders."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.rules.line.setup import MOST_SHIPS, MOST_SQUADRONS
from shipyard.rules.design import MOST_BAYS, MOST_TURRETS
from shipyard.rules.weapons import Weapon

BEST, LARGEST, SMALLEST = "best", "largest", "smallest"
RULES = (BEST, LARGEST, SMALLEST)
"""What may stand in place of a target's id."""
MOST_BATTERIES = 500

Id = Annotated[str, Meta(max_length=60)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Mount = Annotated[int, Meta(ge=1, le=MOST_TURRETS + MOST_BAYS + 1)]


class Range(StrEnum):
    LONG = "long"
    SHORT = "short"


class Station(StrEnum):
    LINE = "line"
    RESERVE = "reserve"
    ABOARD = "aboard"
    ADRIFT = "adrift"
    """Helpless and left behind. No order puts a ship here."""


class Spread(StrEnum):
    ENOUGH = "enough"
    """Each ship gets what should cripple it, and the rest moves on to the next."""
    EVEN = "even"
    ONE = "one"


class Warheads(StrEnum):
    BEST = "best"
    NUCLEAR = "nuclear"
    HIGH_EXPLOSIVE = "high_explosive"


class BreakOff(StrEnum):
    JUMP = "jump"
    RUN = "run"
    EITHER = "either"
    """By jump if the ship can, and otherwise by acceleration."""


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Posting(Order, frozen=True, kw_only=True):
    station: Station = Station.LINE
    fall_back: Percent = 1
    """A ship whose strength is under this stays in the reserve. At 1 that is a ship that cannot fire."""
    when_empty: bool = False
    """So does one that has run out of missiles. A craft returns to its carrier."""


class FormationOrder(Order, frozen=True, kw_only=True):
    range: Range | None = None
    """What the side picks if it wins the initiative. Null is whichever favours its weapons."""
    squadrons: Annotated[dict[Id, Posting], Meta(max_length=MOST_SQUADRONS)] = {}
    ships: Annotated[dict[Id, Posting], Meta(max_length=MOST_SHIPS)] = {}
    """Ships taken out of their squadrons' orders."""


class BatteryOrder(Order, frozen=True, kw_only=True):
    weapon: Weapon
    turrets: Annotated[tuple[Mount, ...], Meta(max_length=MOST_TURRETS)]
    target: Id | None = None
    """Null keeps it for defence."""


class Doctrine(Order, frozen=True, kw_only=True):
    target: Id | None = BEST
    """An enemy squadron or ship, or a rule. Weapons that cannot harm it take the best target. Null holds fire."""
    targets: dict[Weapon, Id | None] = {}
    """In place of `target`, for some weapons."""
    spread: Spread = Spread.ENOUGH
    defence: Percent = 0
    """The share of laser and energy batteries kept back to stop missiles. Those with no target defend as well."""
    sand: bool = True
    warheads: Warheads = Warheads.BEST
    intense: Literal[0, 3, 9, 18, 36] = 0
    """High-intensity fire, for this round only: the most battery rounds that each battery spends."""
    grouping: dict[Weapon, Annotated[int, Meta(ge=1, le=MOST_TURRETS)]] = {}
    """Turrets to a battery. A weapon that is left out keeps its default grouping."""
    priority: Annotated[tuple[Weapon, ...], Meta(max_length=len(Weapon))] = ()
    """The enemy weapons that Weapon hits should take first."""
    together: bool = False
    """Small craft join their turret weapons in batteries."""
    racks_cast_sand: bool = False
    split: Annotated[int, Meta(ge=1, le=72)] = 1
    """The parts into which each missile bay is split."""
    emergency: bool = False
    """Emergency agility, at the price of every weapon that needs power."""
    globe: Annotated[int, Meta(ge=0, le=10)] = 0
    """The tenths of the time for which the black globe is on."""
    break_off: BreakOff | None = None
    save_cripples: bool = False
    """A ship that will not fight again jumps out if it can."""
    pursue: bool = False
    board: bool = True
    resupply: bool = True
    bombard: Id | None = None
    """The name of the site that its ships attack from the reserve."""
    batteries: Annotated[tuple[BatteryOrder, ...], Meta(max_length=MOST_BATTERIES)] = ()
    """For a single ship: batteries grouped and aimed by hand. Its other weapons follow the rest of this doctrine."""


class CombatOrder(Order, frozen=True, kw_only=True):
    squadrons: Annotated[dict[Id, Doctrine], Meta(max_length=MOST_SQUADRONS)] = {}
    ships: Annotated[dict[Id, Doctrine], Meta(max_length=MOST_SHIPS)] = {}
    """Ships taken out of their squadrons' doctrine."""


class Standing(Struct, frozen=True):
    """A seat's last orders, which hold until it gives others."""

    formation: FormationOrder
    combat: CombatOrder
