"""What can happen in a vector battle. Ships are named by id; a ship that the reader cannot see is None."""

from combat.rules.damage_tables import Table
from combat.rules.vector.contacts import Detail
from combat.rules.vector.orders import Sensor
from combat.rules.vector.ships import Fate
from shipyard.rules.weapons import Weapon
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


class Grouped(Event, frozen=True, tag="grouped"):
    ship: str
    batteries: tuple[tuple[Weapon, int], ...]
    """Each battery's weapon and factor."""


class Attack(Event, frozen=True, tag="attack"):
    ship: str | None
    target: str
    weapon: Weapon
    factor: int
    hits: int


class Dodge(Event, frozen=True, tag="dodge"):
    ship: str
    avoided: int


class Defence(Event, frozen=True, tag="defence"):
    """The firer's throw to get one hit past a defence: at or over what it needs."""

    ship: str
    defence: str
    stopped: bool


class HullHit(Event, frozen=True, tag="hull_hit"):
    ship: str
    points: int
    multiplier: int


class Damage(Event, frozen=True, tag="damage"):
    ship: str
    table: Table
    result: str
    harm: str


class Fell(Event, frozen=True, tag="fate"):
    ship: str
    fate: Fate | None
    """None when it is back in action."""


class PointDefence(Event, frozen=True, tag="point_defence"):
    ship: str
    weapon: Weapon
    factor: int
    kills: int


class Evasion(Event, frozen=True, tag="evasion"):
    ship: str
    margin: int


class Strike(Event, frozen=True, tag="strike"):
    side: str
    target: str
    missiles: int
    hits: int


class Launched(Event, frozen=True, tag="launched"):
    ship: str
    salvo: str
    missiles: int
    target: str | None


class BurntOut(Event, frozen=True, tag="burnt_out"):
    side: str
    missiles: int


class Reloaded(Event, frozen=True, tag="reloaded"):
    ship: str
    weapon: Weapon
    count: int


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


EVENTS = (
    *(Detected, ContactLost, Tactics, Moved),
    *(Grouped, Attack, Dodge, Defence, HullHit, Damage, Fell),
    *(PointDefence, Evasion, Strike, Launched, BurntOut, Reloaded),
    *(Leadership, Work, Repaired, Accident, Ended),
)
