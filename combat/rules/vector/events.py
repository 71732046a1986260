"""What can happen in a vector battle. Ships are named by id; a ship that the reader cannot see is None."""

from enum import StrEnum

from combat.rules.jump import Voyage
from combat.rules.rulings import Ended as Ended
from combat.rules.rulings import Ruled as Ruled
from combat.rules.vector.orders import Sensor
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Fate
from tabletop.rules.events import Event
from tabletop.rules.hexes import Hex


class Detected(Event, frozen=True, tag="detected"):
    startling = True

    ship: str
    target: str
    sensor: Sensor
    detail: Detail
    regained: bool


class ContactLost(Event, frozen=True, tag="contact_lost"):
    side: str
    target: str


class Tactics(Event, frozen=True, tag="tactics"):
    ship: str
    margin: int


class Moved(Event, frozen=True, tag="moved"):
    ship: str
    origin: Hex
    to: Hex
    burn: Hex


class Fell(Event, frozen=True, tag="fate"):
    startling = True

    ship: str
    fate: Fate | None
    """None when it is back in action."""


class Leadership(Event, frozen=True, tag="leadership"):
    ship: str
    success: bool


class Work(Event, frozen=True, tag="work"):
    ship: str
    job: str
    points: int
    botched: bool


class Repaired(Event, frozen=True, tag="repaired"):
    ship: str
    job: str
    points: int
    finished: bool


class Accident(Event, frozen=True, tag="accident"):
    ship: str
    points: int


class Stage(StrEnum):
    BEGUN = "begun"
    COMPLETE = "complete"
    PARTED = "parted"
    REFUSED = "refused"
    BUSY = "busy"


class Landed(Event, frozen=True, tag="landed"):
    ship: str
    world: str


class Crashed(Event, frozen=True, tag="crashed"):
    startling = True
    ship: str | None
    world: str
    site: str | None


class Ramming(Event, frozen=True, tag="ramming"):
    startling = True
    ship: str
    target: str


class Piloting(Event, frozen=True, tag="piloting"):
    ship: str
    purpose: str
    margin: int


class Collision(Event, frozen=True, tag="collision"):
    startling = True
    ship: str
    target: str


class Battered(Event, frozen=True, tag="battered"):
    """The cost of a collision, which would tell others the size of the smaller ship."""

    ship: str
    points: int


class CraftLaunched(Event, frozen=True, tag="craft_launched"):
    startling = True
    ship: str
    craft: str


class Docking(Event, frozen=True, tag="docking"):
    startling = True
    ship: str
    target: str
    stage: Stage


class Transferred(Event, frozen=True, tag="transferred"):
    ship: str
    target: str
    missiles: int
    sand: int
    cargo: int
    troops: int


class Boarding(Event, frozen=True, tag="boarding"):
    ship: str
    target: str
    stage: Stage


class Boarders(Event, frozen=True, tag="boarders"):
    ship: str
    attacking: bool
    total: int


class Hail(Event, frozen=True, tag="hail"):
    startling = True
    ship: str | None
    side: str
    words: str


class Offer(Event, frozen=True, tag="offer"):
    startling = True
    ship: str | None
    side: str
    taken: bool


class Commanded(Event, frozen=True, tag="commanded"):
    ship: str
    margin: int


class JumpCheck(Event, frozen=True, tag="jump_check"):
    ship: str
    skill: str
    success: bool


class JumpRoll(Event, frozen=True, tag="jump_roll"):
    ship: str
    purpose: str


class NoJump(Event, frozen=True, tag="no_jump"):
    ship: str
    reason: str


class Voyaged(Event, frozen=True, tag="voyage"):
    ship: str
    voyage: Voyage


class Emerged(Event, frozen=True, tag="emerged"):
    startling = True
    ship: str
    on_course: bool


class JumpSeen(Event, frozen=True, tag="jump_seen"):
    """`ship` is the one that saw it. Going in shows a direction, and coming out a distance."""

    startling = True
    ship: str
    tons: int
    direction: int | None
    parsecs: int | None


EVENTS = (
    *(Detected, ContactLost, Hail, Offer, Commanded, Tactics),
    *(Moved, Landed, Crashed, Ramming, Piloting, Collision, Battered, Fell),
    *(CraftLaunched, Docking, Transferred, Boarding, Boarders),
    *(JumpCheck, JumpRoll, NoJump, Voyaged, Emerged, JumpSeen),
    *(Leadership, Work, Repaired, Accident, Ruled, Ended),
)
