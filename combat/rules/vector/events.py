"""What can happen in a vector battle. Ships are named by id; a ship that the reader cannot see is None."""

from combat.rules.vector.orders import Sensor
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Fate
from tabletop.rules.events import Event
from tabletop.rules.hexes import Hex


class Detected(Event, frozen=True, tag="detected"):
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


class Ended(Event, frozen=True, tag="ended"):
    winner: str | None
    reason: str


EVENTS = (Detected, ContactLost, Tactics, Moved, Fell, Leadership, Work, Repaired, Accident, Ended)
