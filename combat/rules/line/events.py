"""What happens in a line battle. Both sides see it all, but for resupply and what concerns a fatal flaw."""

from enum import StrEnum

from msgspec import Struct

from combat.rules.aftermath import End
from combat.rules.damage_tables import Table
from combat.rules.line.orders import Range, Station
from combat.rules.rulings import Ended as Ended
from combat.rules.rulings import Ruled as Ruled
from combat.rules.sites import SiteFell as SiteFell
from shipyard.rules.weapons import Weapon
from tabletop.rules.events import Event


class Stage(Struct, frozen=True, gc=False):
    """A run of like throws of two dice, within an event's dice."""

    name: str
    first: int
    """The place of its first die, from 0."""
    throws: int
    needs: int | None
    """None on a damage table."""
    modifiers: dict[str, int]
    passed: int
    """On a damage table, the throws that gave a result."""


class Wound(Struct, frozen=True, gc=False):
    """One roll for damage that gave a result."""

    table: Table
    dice: tuple[int, ...]
    modifier: int
    result: str
    harm: str


class Decision(StrEnum):
    EMERGENCY = "emergency"
    GLOBE = "globe"
    JUMP = "jump"
    RUN = "run"
    REGROUP = "regroup"


class Moved(Event, frozen=True, tag="moved"):
    squadron: str
    ships: tuple[str, ...]
    origin: Station
    to: Station


class Initiative(Event, frozen=True, tag="initiative"):
    side: str
    chase: int
    total: int


class RangeSet(Event, frozen=True, tag="range"):
    attacker: str
    chase: int
    range: Range
    chosen: bool
    """False in the first round."""


class Decided(Event, frozen=True, tag="decided"):
    squadron: str
    ships: tuple[str, ...]
    decision: Decision


class Flaw(Event, frozen=True, tag="flaw"):
    ship: str
    strikes: bool


class Volley(Event, frozen=True, tag="volley"):
    """Like batteries of one squadron at one ship, from the throws to hit to the last roll for damage."""

    squadron: str
    firers: dict[str, int]
    """By ship, its batteries."""
    target: str
    weapon: Weapon
    factor: int
    nuclear: bool
    batteries: int
    hits: int
    through: int
    stages: list[Stage]
    wounds: list[Wound]
    absorbed: int
    """The energy points that a black globe took in."""
    breakthrough: bool


class Exchange(Event, frozen=True, tag="exchange"):
    """One side's volleys, summed."""

    startling = True

    side: str
    chase: int
    batteries: int
    hits: int
    through: int
    breakthrough: bool


class Beaten(Event, frozen=True, tag="beaten"):
    """Ships of one squadron that were put out of action in the same way."""

    squadron: str
    ships: tuple[str, ...]
    destroyed: bool
    by: str


class Spare(Event, frozen=True, tag="spare"):
    ship: str
    system: str
    rating: int


class Breakthrough(Event, frozen=True, tag="breakthrough"):
    side: str


class Left(Event, frozen=True, tag="left"):
    startling = True

    squadron: str
    ships: tuple[str, ...]
    fate: End


class Pursuit(Event, frozen=True, tag="pursuit"):
    startling = True

    chase: int
    runners: tuple[str, ...]
    pursuers: tuple[str, ...]


class Boarded(Event, frozen=True, tag="boarded"):
    ship: str
    prize: str


class Boarders(Event, frozen=True, tag="boarders"):
    """The attacker's die and the defender's."""

    ship: str
    prize: str
    attack: int
    defence: int
    defenders: dict[str, int]
    """The defender's modifiers."""


class Repairs(Event, frozen=True, tag="repairs"):
    """Two dice for each attempt, in order."""

    ship: str
    tried: tuple[str, ...]
    mended: tuple[str, ...]


class Woken(Event, frozen=True, tag="woken"):
    ship: str


class Resupplied(Event, frozen=True, tag="resupplied"):
    giver: str | None
    """None for a base."""
    ship: str
    missiles: int
    sand: int


class Refuelled(Event, frozen=True, tag="refuelled"):
    giver: str | None
    """None for a base."""
    ship: str
    tons: float


class Bombarded(Event, frozen=True, tag="bombarded"):
    startling = True

    ship: str
    site: str
    factor: int
    deadfall: bool
    batteries: int
    through: int
    stages: list[Stage]


EVENTS: tuple[type[Event], ...] = (
    *(Moved, Initiative, RangeSet, Decided, Flaw, Volley, Exchange, Beaten, Spare, Breakthrough, Left, Pursuit),
    *(Boarded, Boarders, Repairs, Woken, Resupplied, Refuelled, Bombarded, SiteFell, Ruled, Ended),
)
