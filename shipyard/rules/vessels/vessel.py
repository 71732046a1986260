"""A vessel's sheet for surface actions: what its designer writes down, and nothing that can be worked out from it.

Speeds are in km/h and lengths in metres, so that one sheet serves at either scale. `figures` has what follows from
a sheet. A sheet may be implausible, and `problems` then says how. Only what has no meaning at all is refused here.
"""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from shipyard.rules.record import Record

MOST_TONNES = 2_000_000
MOST_ROWS = 24
MOST_MOUNTS = 120
MOST_SENSORS = 12

Name = Annotated[str, Meta(min_length=1, max_length=80)]
People = Annotated[int, Meta(ge=0, le=50_000)]
Few = Annotated[int, Meta(ge=0, le=999)]
Points = Annotated[int, Meta(ge=0, le=2_000)]
"""Of armour, penetration or concussion. One is about 2 cm of steel."""
Speed = Annotated[int, Meta(ge=0, le=5_000)]

ZERO = Decimal(0)
TONNE = 1_000
"""In kilograms."""


class Kind(StrEnum):
    SHIP = "ship"
    BOAT = "boat"
    SAIL = "sail"
    GALLEY = "galley"
    SUBMARINE = "submarine"
    AIRCRAFT = "aircraft"
    AIRSHIP = "airship"
    LIFTWOOD = "liftwood"
    """A sky ship held up by its timbers. One with `rowers` is a screw galley."""
    GRAV = "grav"
    KITE = "kite"
    """A liftwood flyer under sail."""

    @property
    def flies(self) -> bool:
        return self in _FLYERS

    @property
    def sails(self) -> bool:
        return self in (Kind.SAIL, Kind.KITE)

    @property
    def label(self) -> str:
        return _KIND_LABELS.get(self, self.capitalize())


_FLYERS = frozenset({Kind.AIRCRAFT, Kind.AIRSHIP, Kind.LIFTWOOD, Kind.GRAV, Kind.KITE})
_KIND_LABELS = {Kind.SAIL: "Sailing ship", Kind.LIFTWOOD: "Liftwood flyer", Kind.GRAV: "Grav flyer"}


class Quality(StrEnum):
    GREEN = "green"
    TRAINED = "trained"
    LINE = "line"
    CRACK = "crack"


class Armor(Record, frozen=True, kw_only=True):
    belt: Points = 0
    """A flyer's belly."""
    hull: Points = 0
    deck: Points = 0
    superstructure: Points = 0
    turret: Points = 0


class WeaponType(StrEnum):
    GUN = "gun"
    SMALL_ARMS = "small_arms"
    TORPEDO = "torpedo"
    """On a flyer, an aerial torpedo."""
    GUIDED_TORPEDO = "guided_torpedo"
    MISSILE = "missile"
    """Guided, so it has a short range only."""
    BOMB = "bomb"
    DEPTH_BOMB = "depth_bomb"

    @property
    def is_torpedo(self) -> bool:
        return self in (WeaponType.TORPEDO, WeaponType.GUIDED_TORPEDO)

    @property
    def is_guided(self) -> bool:
        return self in (WeaponType.GUIDED_TORPEDO, WeaponType.MISSILE)


class Mount(StrEnum):
    """Which armour covers a weapon and its crew."""

    OPEN = "open"
    TURRET = "turret"
    HULL = "hull"
    SUPERSTRUCTURE = "superstructure"


class Arc(StrEnum):
    """A quarter of the circle, centred on the direction that it names."""

    BOW = "bow"
    STARBOARD = "starboard"
    STERN = "stern"
    PORT = "port"


ALL_ROUND = tuple(Arc)


class Weapon(Record, frozen=True, kw_only=True):
    """A run of like mounts. Each rolls once a turn, whatever its number of barrels, and is destroyed by itself."""

    name: Name
    type: WeaponType = WeaponType.GUN
    count: Annotated[int, Meta(ge=1, le=MOST_MOUNTS)] = 1
    mount: Mount = Mount.OPEN
    shield: bool = False
    """It matters only on an open mount."""
    arcs: Annotated[tuple[Arc, ...], Meta(min_length=1, max_length=len(Arc))] = ALL_ROUND
    range: Annotated[int, Meta(ge=0, le=500_000)] = 0
    """Short range. Each further band is twice the last."""
    penetration: Points = 0
    concussion: Points = 0
    """Of a torpedo or depth bomb."""
    burst: Annotated[int, Meta(ge=0, le=1_000)] = 0
    """A depth bomb's burst radius."""
    high_angle: bool = False
    """It can be trained on a flyer however steeply above."""
    crew: Few = 0
    """Of each mount. They are among the vessel's `crew`."""
    ammunition: Annotated[int, Meta(ge=0, le=100_000)] = 20
    """The turns of fire that each mount has."""
    shot_kg: Annotated[int, Meta(ge=0, le=100_000)] = 0
    """The mass of one mount's turn of fire, for replenishment."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.arcs or len(set(self.arcs)) < len(self.arcs):
            raise ValueError("A weapon needs one or more `arcs`, each named once")


class Sensor(StrEnum):
    RADAR = "radar"
    PASSIVE_SONAR = "passive_sonar"
    ACTIVE_SONAR = "active_sonar"
    """It also listens."""
    PERISCOPE = "periscope"


class Charges(Record, frozen=True, kw_only=True):
    """Explosives on a cable."""

    count: Annotated[int, Meta(ge=1, le=999)] = 1
    penetration: Points = 5
    concussion: Points = 10


class Devices(Record, frozen=True, kw_only=True):
    """Torpedoes and depth bombs are among the weapons."""

    ram: bool = False
    torpedo_nets: bool = False
    snorkel: bool = False
    tether_mines: Charges | None = None
    drogue_torpedoes: Charges | None = None
    barrage_balloons: Few = 0
    spike_droppers: Few = 0
    """Loads, of which one is dropped in an attack."""
    liquid_fire: Few = 0
    """Loads."""


class Vessel(Record, frozen=True, kw_only=True, cache_hash=True, tag_field="format", tag=1):
    name: Name
    role: Annotated[str, Meta(max_length=80)] = ""
    """Such as "Destroyer"."""
    kind: Kind = Kind.SHIP
    tech_level: Annotated[int, Meta(ge=0, le=20)] = 6
    tonnes: Decimal
    """Its mass: the article's tonnage."""
    displacement: Decimal
    """In tons of 14 m³."""

    speed: Speed = 0
    """At best. A fort or a hulk has none."""
    submerged_speed: Speed = 0
    draft: Decimal = ZERO
    depth: Annotated[int, Meta(ge=0, le=11_000)] = 0
    """The deepest that a submarine may go."""
    ceiling: Annotated[int, Meta(ge=0, le=50_000)] = 0
    hydrogen: bool = False
    """An airship that any fire destroys."""
    masts: Annotated[int, Meta(ge=0, le=12)] = 0
    pumps: Few = 0
    armor: Armor = Armor()

    crew: Annotated[int, Meta(ge=1, le=50_000)] = 1
    """Everyone but the passengers."""
    quality: Quality = Quality.TRAINED
    maintenance: People = 0
    """Those of the crew who are always free for damage control."""
    rowers: People = 0
    """Those of the crew who row or turn cranks. A vessel that has any has no engine."""
    exposed: People = 0
    """Those of the crew who work in the open, besides the crews of open mounts."""
    passengers: People = 0

    cargo: Decimal = ZERO
    """Tonnes that it can carry."""
    fuel: Decimal = ZERO
    """Tonnes in its own bunkers."""
    endurance: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """The hours under way that its fuel lasts. A vessel with no fuel needs none."""

    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_ROWS)] = ()
    sensors: Annotated[tuple[Sensor, ...], Meta(max_length=MOST_SENSORS)] = ()
    """An entry for each set."""
    radios: Annotated[int, Meta(ge=0, le=MOST_SENSORS)] = 0
    vision_aids: Annotated[int, Meta(ge=0, le=MOST_SENSORS)] = 0
    """Rangefinders, searchlights and night glasses."""
    devices: Devices = Devices()
    notes: Annotated[str, Meta(max_length=2_000)] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("tonnes", "displacement"):
            if not 0 < getattr(self, name) <= MOST_TONNES:
                raise ValueError(f"`{name}` must be above 0 and at most {MOST_TONNES:,}")
        if self.draft > 100:
            raise ValueError("`draft` must be at most 100")
        if sum(weapon.count for weapon in self.weapons) > MOST_MOUNTS:
            raise ValueError(f"`weapons` may have at most {MOST_MOUNTS} mounts in all")
