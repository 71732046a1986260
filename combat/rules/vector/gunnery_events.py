"""What guns and missiles do. Ships are named by id; a ship that the reader cannot see is None."""

from combat.rules.damage_tables import Table
from shipyard.rules.weapons import Weapon
from tabletop.rules.events import Event


class Grouped(Event, frozen=True, tag="grouped"):
    ship: str
    batteries: tuple[tuple[Weapon, int], ...]
    """Each battery's weapon and factor."""


class Attack(Event, frozen=True, tag="attack"):
    startling = True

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


class PointDefence(Event, frozen=True, tag="point_defence"):
    ship: str
    weapon: Weapon
    factor: int
    kills: int


class Evasion(Event, frozen=True, tag="evasion"):
    ship: str
    margin: int


class Strike(Event, frozen=True, tag="strike"):
    startling = True

    side: str
    target: str
    missiles: int
    hits: int


class Launched(Event, frozen=True, tag="launched"):
    startling = True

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


EVENTS = (Grouped, Attack, Dodge, Defence, HullHit, Damage, PointDefence, Evasion, Strike, Launched, BurntOut, Reloaded)
