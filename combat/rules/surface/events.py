"""What can happen in a surface action. Vessels are named by id; one that the reader cannot see is None."""

from enum import StrEnum

from combat.rules.rulings import Ended as Ended
from combat.rules.rulings import Ruled as Ruled
from combat.rules.surface.craft import Fate
from combat.rules.surface.damage_table import Result
from combat.rules.surface.geometry import Point
from combat.rules.surface.orders import Load
from combat.rules.surface.standing import Job
from shipyard.rules.vessels.vessel import WeaponType
from tabletop.rules.events import Event


class Rolled(Event, frozen=True, kw_only=True):
    """Show `roll` and not `dice`, which are the three six-sided dice that it was made from."""

    roll: int | None = None
    die: int | None = None
    """Its number of sides. A roll with `needs` succeeds at that number or under."""


class Moved(Event, frozen=True, tag="moved"):
    ship: str
    origin: Point
    to: Point
    course: int
    speed: int
    height: int
    """As a contact would show it."""


class Spotted(Rolled, frozen=True, tag="spotted"):
    startling = True

    ship: str
    target: str
    means: str


class ContactLost(Event, frozen=True, tag="contact_lost"):
    side: str
    target: str


class Attempt(StrEnum):
    AVOID = "avoid"
    RAM = "ram"
    TETHER_MINE = "tether_mine"
    DROGUE = "drogue"
    EVADE = "evade"


class Handling(Rolled, frozen=True, tag="handling"):
    """One vessel's task when two meet."""

    startling = True

    ship: str | None
    target: str | None
    attempt: Attempt
    success: bool


class Collided(Event, frozen=True, tag="collided"):
    ship: str | None
    target: str | None
    at: Point
    ramming: bool


class Grounded(Rolled, frozen=True, tag="grounded"):
    startling = True

    ship: str
    at: Point
    turns: int | None
    """None until it is towed off."""


class Refloated(Event, frozen=True, tag="refloated"):
    ship: str


class Tow(Event, frozen=True, tag="tow"):
    ship: str
    target: str
    made_fast: bool


class Replenished(Event, frozen=True, tag="replenished"):
    """`ship` has taken ammunition from `target`."""

    ship: str
    target: str
    weapon: str
    shots: int


class Fouled(Event, frozen=True, tag="fouled"):
    """`target` has met something on a cable from `ship`."""

    startling = True

    ship: str | None
    target: str | None
    device: str
    penetration: int | None = None


class Attack(Rolled, frozen=True, tag="attack"):
    """One mount's fire. A depth bomb has no roll."""

    startling = True

    ship: str | None
    target: str | None
    weapon: str
    type: WeaponType
    hit: bool
    band: str | None = None
    range: int | None = None
    depth: int | None = None


class Netted(Rolled, frozen=True, tag="netted"):
    ship: str
    stopped: bool


class Dropped(Rolled, frozen=True, tag="dropped"):
    startling = True

    ship: str | None
    target: str | None
    load: Load
    amount: int


class Struck(Rolled, frozen=True, tag="struck"):
    """A roll on the Damage Table."""

    ship: str
    result: Result
    plate: str
    armor: int | None
    """None after a collision, when armour does not count."""
    excess: int


class Severity(Rolled, frozen=True, tag="severity"):
    ship: str
    results: int
    critical: bool


class Hazard(StrEnum):
    DESTRUCTION = "destruction"
    """A small craft is destroyed outright."""
    IGNITION = "ignition"
    EXPLOSION = "explosion"
    PASSENGERS = "passengers"


class Risked(Rolled, frozen=True, tag="risked"):
    ship: str
    hazard: Hazard
    happened: bool


class Chosen(Rolled, frozen=True, tag="chosen"):
    """A lesser roll on the way to a damage result."""

    ship: str
    what: str


class Harm(StrEnum):
    FLOODING = "flooding"
    FLOTATION = "flotation"
    LIFTER = "lifter"
    CARGO = "cargo"
    PASSENGERS = "passengers"
    CREW = "crew"
    FIRE = "fire"
    RUDDER = "rudder"
    ENGINE = "engine"
    MAST = "mast"
    ROWERS = "rowers"
    FUEL = "fuel"
    AMMUNITION = "ammunition"
    PUMPS = "pumps"
    GUN = "gun"
    GUNNERS = "gunners"
    FITTING = "fitting"
    """A radio, a sensor or a vision aid."""


class Damaged(Event, frozen=True, tag="damaged"):
    ship: str
    harm: Harm
    amount: int = 1
    what: str = ""


class Worked(Event, frozen=True, tag="worked"):
    """A turn of damage control."""

    ship: str
    hands: dict[Job, int]
    flooded: int | None
    """Boxes marked off. None if it has no leak."""
    fire: int | None
    """The level that is left. None if there was no fire."""


class Mending(Rolled, frozen=True, tag="mending"):
    ship: str
    success: bool


class Morale(Rolled, frozen=True, tag="morale"):
    ship: str
    success: bool
    last: bool = False
    """It decides between scuttling and surrender."""


class BrokeOff(Event, frozen=True, tag="broke_off"):
    startling = True

    ship: str


class Abandoning(Rolled, frozen=True, tag="abandoning"):
    ship: str
    saved: int
    left: int


class Fell(Event, frozen=True, tag="fate"):
    startling = True

    ship: str
    fate: Fate
    cause: str = ""


EVENTS: tuple[type[Event], ...] = (
    *(Moved, Spotted, ContactLost, Handling, Collided, Grounded, Refloated, Tow, Replenished, Fouled),
    *(Attack, Netted, Dropped, Struck, Severity, Risked, Chosen, Damaged),
    *(Worked, Mending, Morale, BrokeOff, Abandoning, Fell, Ruled, Ended),
)
