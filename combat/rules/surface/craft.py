"""A vessel in a battle, as its own side knows it."""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.surface import house
from combat.rules.surface.condition import Condition, boxes
from combat.rules.surface.geometry import Point
from combat.rules.surface.orders import Gear
from combat.rules.surface.standing import Doctrine, Helm
from shipyard.rules.vessels import figures
from shipyard.rules.vessels.vessel import Charges, Kind, Mount, Sensor, Vessel, Weapon, WeaponType


class Fate(StrEnum):
    SUNK = "sunk"
    CRASHED = "crashed"
    DESTROYED = "destroyed"
    """Outright, or blown up."""
    ABANDONED = "abandoned"
    SCUTTLED = "scuttled"
    SURRENDERED = "surrendered"
    LEFT = "left"
    """Over the edge of the chart."""
    ARRIVED = "arrived"
    """At its side's goal."""


class Battery(Struct, frozen=True, gc=False):
    """What is left of one of the sheet's weapons."""

    mounts: int
    gunners: int
    ammunition: int
    ready: int
    """The mounts that have a crew, a shot and any power that they need."""


class Figures(Struct, frozen=True, kw_only=True):
    """What follows from a sheet and a condition."""

    size: int
    """Its modifier as a target."""
    rows: int
    row: int
    """Boxes of flotation or lift in each row."""
    rows_gone: int
    fire_limit: int
    morale_step: int
    speed: int
    """The best that it can now make, on the surface and with nothing out."""
    ceiling: int
    powered: bool
    pumps: int
    """Those that work."""
    crew: int
    passengers: int
    cargo: Decimal
    fuel: Decimal
    batteries: tuple[Battery, ...]
    sensors: tuple[Sensor, ...]
    """Those that work."""
    mines: int
    drogues: int
    balloons: int
    spikes: int
    liquid_fire: int
    armed: bool


class Pass(Struct, frozen=True, gc=False):
    """How near a vessel came to an enemy that it passed over, under or alongside."""

    miss: int
    above: int
    """Metres above the enemy, or above the water if the enemy is under it."""


class Craft(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    seat: str
    began: str
    """The side on which it began, since a referee can hand it over."""
    place: int
    """In its side's order of battle."""
    sheet: Vessel
    condition: Condition
    figures: Figures
    at: Point
    course: int
    speed: int
    height: int
    gear: Gear = Gear()
    helm: Helm = Helm()
    doctrine: Doctrine = Doctrine()
    aground: int = 0
    """Moves for which it is still stuck."""
    stuck_fast: bool = False
    tug: str | None = None
    """The friend that tows it."""
    passes: dict[str, Pass] = {}
    """By contact, in the last move."""
    sights: tuple[str, ...] = ()
    """The contacts that it holds itself, while it `is_cut_off`."""
    hoisted: int = 0
    """Kilograms of a heavy shot that have been passed to it so far."""
    fired: bool = False
    broken: bool = False
    """It has broken off: it steers itself away, and does not fire."""
    abandoning: bool = False
    saved: int = 0
    """Crew and passengers who have got off."""
    favour: int = 0
    """The referee's modifier to its tasks."""
    fate: Fate | None = None

    def suffering(self, **changes: Any) -> "Craft":
        return self.in_condition(replace(self.condition, **changes))

    def in_condition(self, condition: Condition) -> "Craft":
        return replace(self, condition=condition, figures=figures_of(self.sheet, condition))

    @property
    def boxes_left(self) -> int:
        """Of flotation or lift."""
        return self.figures.rows * self.figures.row - self.condition.flotation

    @property
    def submerged(self) -> bool:
        return self.height < 0

    @property
    def shows_periscope(self) -> bool:
        """Or its snorkel."""
        return self.height == -house.PERISCOPE_DEPTH and (self.gear.periscope or self.gear.snorkel)

    @property
    def is_cut_off(self) -> bool:
        """It fires only at what it has spotted itself: it is under water, or has lost the last of its radios."""
        return self.height < 0 or 0 < self.sheet.radios <= self.condition.radios_lost

    @property
    def obeys(self) -> bool:
        """It steers and fires as it is told."""
        return not (self.fate or self.broken or self.abandoning)

    @property
    def can_move(self) -> bool:
        """Now or once it floats off."""
        return bool(self.tug or (self.figures.speed and not self.stuck_fast))

    @property
    def in_action(self) -> bool:
        """A hulk or a depot was never meant to move or fight, and so counts until it is lost."""
        return self.obeys and (self.can_move or self.figures.armed or not (self.sheet.speed or self.sheet.weapons))


def figures_of(sheet: Vessel, was: Condition) -> Figures:
    rows, row = boxes(sheet)
    gone = min(rows, was.flotation // row)
    fuel = sheet.fuel - was.fuel_spent
    powered = not was.engine and not (sheet.fuel and fuel <= 0 and has_engine(sheet))
    batteries = tuple(_battery(nth, weapon, was, powered) for nth, weapon in enumerate(sheet.weapons))
    sensors = list(sheet.sensors)
    for lost in was.sensors_lost:
        sensors.remove(lost)
    devices = sheet.devices
    mines, drogues = _left(devices.tether_mines, was.mines_spent), _left(devices.drogue_torpedoes, was.drogues_spent)
    spikes, liquid_fire = devices.spike_droppers - was.spikes_spent, devices.liquid_fire - was.liquid_fire_spent
    speed = _speed(sheet, was, gone) if powered else 0
    return Figures(
        size=house.size_modifier(sheet.displacement),
        rows=rows,
        row=row,
        rows_gone=gone,
        fire_limit=figures.fire_limit(sheet),
        morale_step=figures.morale_step(sheet),
        speed=speed,
        ceiling=(rows - gone) * figures.METRES_A_LIFTER_ROW if sheet.kind.flies else 0,
        powered=powered,
        pumps=sheet.pumps - was.pumps_lost if powered else 0,
        crew=sheet.crew - was.casualties,
        passengers=sheet.passengers - was.passengers_lost,
        cargo=sheet.cargo - was.cargo_lost,
        fuel=fuel,
        batteries=batteries,
        sensors=tuple(sensor for sensor in sensors if powered or sensor is Sensor.PERISCOPE),
        mines=mines,
        drogues=drogues,
        balloons=devices.barrage_balloons - was.balloons_spent,
        spikes=spikes,
        liquid_fire=liquid_fire,
        armed=any(battery.ready for battery in batteries)
        or bool(speed and (devices.ram or mines or drogues or spikes or liquid_fire)),
    )


def has_engine(sheet: Vessel) -> bool:
    return not sheet.rowers and not sheet.kind.sails and sheet.kind is not Kind.GALLEY


def _left(charges: Charges | None, spent: int) -> int:
    return charges.count - spent if charges else 0


def _battery(nth: int, weapon: Weapon, was: Condition, powered: bool) -> Battery:
    mounts = weapon.count - was.mounts_lost.get(nth, 0)
    gunners = min(mounts * weapon.crew, weapon.count * weapon.crew - was.gunners_lost.get(nth, 0))
    ammunition = weapon.count * weapon.ammunition - was.ammunition_spent.get(nth, 0)
    # Rulings: a mount can be served short-handed, and only turrets and missiles need power.
    manned = -(-gunners // weapon.crew) if weapon.crew else mounts
    dead = not powered and (weapon.mount is Mount.TURRET or weapon.type is WeaponType.MISSILE)
    return Battery(mounts, gunners, ammunition, 0 if dead else min(manned, ammunition))


def _speed(sheet: Vessel, was: Condition, rows_gone: int) -> int:
    """House: speed falls in step with the masts or the rowers that are lost."""
    speed = sheet.speed
    if sheet.kind.sails and sheet.masts:
        speed = speed * (sheet.masts - was.masts_lost) // sheet.masts
    elif sheet.rowers:
        speed = -(-speed * (sheet.rowers - was.rowers_lost) // sheet.rowers)
    if not sheet.kind.flies and rows_gone:
        speed = halved(speed) if rows_gone == 1 else 0
    return halved(speed) if was.rudder else speed


def halved(speed: int, times: int = 1) -> int:
    """Rounded up, so that halving alone never stops a vessel."""
    return -(-speed >> times)
