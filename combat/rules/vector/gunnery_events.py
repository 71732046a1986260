"""What guns and missiles do. Ships are named by id; a ship that the reader cannot see is None."""

from combat.rules.damage_tables import Table
from combat.rules.sites import SiteFell as SiteFell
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
    nuclear: bool = False


class Launched(Event, frozen=True, tag="launched"):
    startling = True

    ship: str
    salvo: str
    missiles: int
    """All that left the ship, which in high-intensity fire is many times what the salvo counts as."""
    target: str | None
    nuclear: bool = False
    bonus: int = 0
    counter: bool = False
    """Its target is a salvo."""


class BurntOut(Event, frozen=True, tag="burnt_out"):
    side: str
    missiles: int
    world: str | None = None


class Reloaded(Event, frozen=True, tag="reloaded"):
    ship: str
    weapon: Weapon
    count: int


class Guided(Event, frozen=True, tag="guided"):
    ship: str
    missiles: int


class Jinked(Event, frozen=True, tag="jinked"):
    side: str
    margin: int


class Intercepted(Event, frozen=True, tag="intercepted"):
    side: str
    missiles: int
    kills: int


class FiredOnRammer(Event, frozen=True, tag="fired_on_rammer"):
    ship: str
    target: str
    weapon: Weapon
    factor: int
    hits: int


class Expended(Event, frozen=True, tag="expended"):
    """Missiles that left the ship and made no salvo."""

    ship: str
    missiles: int


class Bombarded(Event, frozen=True, tag="bombarded"):
    startling = True

    ship: str | None
    site: str
    factor: int
    deadfall: bool
    on_target: bool


class SiteDefence(Event, frozen=True, tag="site_defence"):
    site: str
    stopped: bool


class Flaw(Event, frozen=True, tag="flaw"):
    """Nobody learns of it until it strikes."""

    ship: str
    strikes: bool


class GlobeSet(Event, frozen=True, tag="globe_set"):
    ship: str
    tenths: int


class Absorbed(Event, frozen=True, tag="absorbed"):
    ship: str
    energy: int
    overloaded: bool


EVENTS = (
    *(Grouped, Attack, Dodge, Defence, HullHit, Damage, Flaw, GlobeSet, Absorbed),
    *(PointDefence, FiredOnRammer, Jinked, Intercepted, Evasion, Strike),
    *(Launched, Guided, BurntOut, Reloaded, Expended, Bombarded, SiteDefence, SiteFell),
)
