"""A design: the choices that a naval architect makes, and nothing that can be worked out from them.

As JSON it is also the design file. A design may break High Guard's rules, and its sheet then says which.
Only what has no meaning at all, such as a meson turret, is refused here. Prices are in MCr.
"""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from shipyard.rules.computers import Computer
from shipyard.rules.profile import SMALLEST_SHIP
from shipyard.rules.record import Record
from shipyard.rules.weapons import BAY_WEAPONS, SPINAL_WEAPONS, TOP_FACTOR, TURRET_WEAPONS, Weapon

MOST_TONS = 2_000_000
MOST_TURRETS = 20_000
MOST_BAYS = 2_000
MOST_ROWS = 24

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Few = Annotated[int, Meta(ge=0, le=99)]
Drive = Annotated[int, Meta(ge=0, le=6)]
Factor = Annotated[int, Meta(ge=0, le=9)]
Armor = Annotated[int, Meta(ge=0, le=40)]
Configuration = Annotated[int, Meta(ge=1, le=9)]
ROWS = Meta(max_length=MOST_ROWS)

ZERO = Decimal(0)


class Service(StrEnum):
    """All but civilian ships have flexible batteries for nothing, and crews that share staterooms."""

    MILITARY = "military"
    PARAMILITARY = "paramilitary"
    SCOUT = "scout"
    CIVILIAN = "civilian"


class Fuel(Record, frozen=True, kw_only=True):
    parsecs: Few | None = None
    """Of jump fuel inside the hull. Left out, it is one full jump, less what drop tanks hold."""
    days: Annotated[int, Meta(ge=0, le=3_650)] = 28
    """Of power plant fuel."""
    extra: Decimal = ZERO
    """Further tons inside the hull."""
    drop_tanks: Decimal = ZERO
    """Tons outside it."""
    scoops: bool = False
    purifier: bool = False


class Magazine(Record, frozen=True, kw_only=True):
    """It is stocked full. What is neither nuclear nor sand is HE."""

    rounds: Annotated[int, Meta(ge=1, le=1_000_000)]
    """Battery rounds, each of one missile for every launcher served."""
    nuclear: Count = 0
    """How many of the rounds."""
    sand: Count = 0
    """How many of the rounds."""
    armor: Armor = 0


class SupplyMagazine(Record, frozen=True, kw_only=True):
    """It serves no battery, and carries missiles for other ships."""

    count: Annotated[int, Meta(ge=1, le=MOST_BAYS)] = 1
    missiles: Annotated[int, Meta(ge=1, le=1_000_000)]
    """In each magazine."""
    nuclear: Count = 0
    sand: Count = 0
    for_bays: bool = False
    armor: Armor = 0


class Turrets(Record, frozen=True, kw_only=True):
    """A run of like turrets."""

    count: Annotated[int, Meta(ge=1, le=MOST_TURRETS)] = 1
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=3)] = ()
    """One entry for each weapon in a turret."""
    loaders: bool = False
    magazine: Magazine | None = None
    """One for each default battery that these turrets make."""

    def __post_init__(self) -> None:
        for weapon in self.weapons:
            if weapon not in TURRET_WEAPONS:
                raise ValueError(f"{weapon.plural.capitalize()} do not come in turrets")


class BayUse(StrEnum):
    CARGO = "cargo"
    MISSILES = "missiles"
    CRAFT = "craft"
    DEADFALL = "deadfall"


class Bays(Record, frozen=True, kw_only=True):
    """A run of like bays."""

    count: Annotated[int, Meta(ge=1, le=MOST_BAYS)] = 1
    tons: Literal[50, 100] = 100
    weapon: Weapon | None = None
    holds: BayUse = BayUse.CARGO
    """What a bay with no weapon is used for."""
    loaders: bool = False
    magazine: Magazine | None = None
    """One for each bay."""

    def __post_init__(self) -> None:
        if self.weapon and (self.weapon, self.tons) not in BAY_WEAPONS:
            raise ValueError(f"{self.weapon.plural.capitalize()} do not come in {self.tons}-ton bays")


class Spinal(Record, frozen=True, kw_only=True):
    weapon: Weapon
    code: Annotated[str, Meta(max_length=1)]
    """Its factor, A to T."""

    def __post_init__(self) -> None:
        if self.code not in SPINAL_WEAPONS.get(self.weapon, ()):
            raise ValueError("A spinal mount is a particle accelerator or a meson gun, with a code from A to T")


class BatterySize(Record, frozen=True, kw_only=True):
    weapon: Weapon
    turrets: Annotated[int, Meta(ge=1, le=MOST_TURRETS)]
    """To a battery, taken in order."""


class Program(StrEnum):
    TARGET = "target"
    LAUNCH = "launch"
    GUNNER_INTERACT = "gunner_interact"
    ANTI_MISSILE = "anti_missile"


class FireControl(Record, frozen=True, kw_only=True):
    batteries: Annotated[tuple[BatterySize, ...], ROWS] = ()
    """The default grouping. A weapon left out makes the largest like batteries that the rules allow."""
    built_in: bool = False
    """A civilian ship was laid down with flexible batteries."""
    retrofitted: Annotated[tuple[Weapon, ...], ROWS] = ()
    """The weapons that a civilian ship had made flexible later."""
    software: Annotated[tuple[Program, ...], ROWS] = ()
    """The flexible programs that a civilian ship has."""
    stations: Annotated[int, Meta(ge=0, le=MOST_TURRETS)] = 0
    """Fire-control stations, each with its gunner."""
    turret_gunners: Annotated[int, Meta(ge=0, le=MOST_TURRETS)] | None = None
    """Left out, a flexible ship has one for each turret and any other ship one for each battery."""


class Ammunition(Record, frozen=True, kw_only=True):
    """What is carried as cargo, beyond ready shots and magazines."""

    missiles: Count = 0
    nuclear_missiles: Count = 0
    bay_missiles: Count = 0
    nuclear_bay_missiles: Count = 0
    sand: Count = 0


class Part(StrEnum):
    JUMP = "jump"
    MANEUVER = "maneuver"
    POWER_PLANT = "power_plant"
    BRIDGE = "bridge"
    COMPUTER = "computer"
    MESON_SCREEN = "meson_screen"
    NUCLEAR_DAMPER = "nuclear_damper"
    BLACK_GLOBE = "black_globe"


class Backup(Record, frozen=True, kw_only=True):
    part: Part
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    rating: Annotated[int, Meta(ge=1, le=99)] | None = None
    """Of a drive, plant or screen. Left out, it is the same as the main one."""
    computer: Computer | None = None
    """Left out, it is the same as the main one."""

    def __post_init__(self) -> None:
        most = {Part.JUMP: 6, Part.MANEUVER: 6, Part.POWER_PLANT: 99}.get(self.part, TOP_FACTOR)
        if self.rating and self.rating > most:
            raise ValueError(f"The rating of this backup is at most {most}")


class Craft(Record, frozen=True, kw_only=True):
    name: Name
    count: Annotated[int, Meta(ge=1, le=100_000)] = 1
    tons: Decimal
    """Of each, as are the crew and the price."""
    crew: Annotated[int, Meta(ge=0, le=10_000)] = 0
    price: Decimal = ZERO
    vehicle: bool = False
    in_bays: bool = False
    """Carried in empty weapon bays, not in a hangar."""


class LaunchTubes(Record, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=999)] = 1
    craft_tons: Decimal
    """The largest craft that a tube serves."""


class Quarters(Record, frozen=True, kw_only=True):
    """A number of staterooms, couches or low berths that is left out is as many as those aboard need."""

    high_passengers: Count = 0
    middle_passengers: Count = 0
    low_passengers: Count = 0
    troops: Count = 0
    other_crew: Count = 0
    frozen_watches: Few = 0
    double_occupancy: bool = False
    """A civilian crew shares staterooms as a navy's does."""
    staterooms: Decimal | None = None
    cabins: Count = 0
    couches: Count | None = None
    low_berths: Count | None = None
    emergency_low_berths: Count = 0


class Fitting(Record, frozen=True, kw_only=True):
    """Anything that High Guard has no table for: a laboratory, a vault, a lettered drive from Book 2."""

    name: Name
    count: Annotated[int, Meta(ge=1, le=100_000)] = 1
    tons: Decimal = ZERO
    """Of each, as are the rest."""
    price: Decimal = ZERO
    energy: Decimal = ZERO
    crew: Annotated[int, Meta(ge=0, le=10_000)] = 0
    hardpoints: Annotated[int, Meta(ge=0, le=1_000)] = 0
    replaces: Literal["jump", "maneuver", "power_plant"] | None = None
    """The drive that it is fitted instead of. The design's number for that drive still holds."""


class Options(Record, frozen=True, kw_only=True):
    """The referee's settings that change a design's sums."""

    flexible_batteries: bool = True
    bay_missiles: Literal["larger", "same"] = "larger"
    bay_launchers: Literal["by_factor", "two"] = "by_factor"
    magazine_prices: Literal["main_text", "appendix"] = "main_text"
    bombardment_rounds: Literal[36, 72] = 36
    ready_shots_bombard: bool = False
    """Ready shots count toward the rounds that bombardment needs."""
    sand_in_magazines: bool = False
    turret_prices: bool = False
    """Hardpoints and turrets are paid for, as in Book 2."""
    small_purifiers: bool = False
    """A tenth of the tons and price, as in Trillion Credit Squadron."""


class Batteries(Record, frozen=True, kw_only=True):
    """One weapon's column in the USP."""

    weapon: Weapon
    factor: Annotated[int, Meta(ge=1, le=33)]
    count: Annotated[int, Meta(ge=1, le=MOST_TURRETS)] = 1
    bearing: Annotated[int, Meta(ge=0, le=MOST_TURRETS)] | None = None
    """Left out, it is High Guard's share for the hull."""


class Printed(Record, frozen=True, kw_only=True):
    """The figures that an imported ship came with. Each one given overrides our sum, in battle and on the sheet."""

    size: Annotated[int, Meta(ge=0, le=33)] | None = None
    configuration: Configuration | None = None
    jump: Drive | None = None
    maneuver: Drive | None = None
    power_plant: Few | None = None
    computer: Computer | None = None
    crew_code: Annotated[int, Meta(ge=0, le=33)] | None = None
    armor: Armor | None = None
    """With a planetoid's own."""
    meson_screen: Factor | None = None
    nuclear_damper: Factor | None = None
    black_globe: Factor | None = None
    batteries: Annotated[tuple[Batteries, ...], ROWS] | None = None
    fighter_squadrons: Count | None = None
    agility: Drive | None = None
    energy: Decimal | None = None
    fuel: Decimal | None = None
    cargo: Decimal | None = None
    price: Decimal | None = None
    our_price: Decimal | None = None
    """What our sums came to when the ship was imported. Whatever they have risen by since is added to `price`."""
    crew: Count | None = None
    troops: Count | None = None
    passengers: Count | None = None
    low_berths: Count | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(column.count for column in self.batteries or ()) > MOST_TURRETS:
            raise ValueError(f"A ship has at most {MOST_TURRETS:,} batteries")


class Design(Record, frozen=True, kw_only=True, cache_hash=True, tag_field="format", tag=1):
    name: Name
    """Of the class."""
    type_code: Annotated[str, Meta(pattern="^[A-Z0-9]*$", max_length=2)] = ""
    role: Annotated[str, Meta(max_length=80)] = ""
    """In words, such as "Patrol cruiser"."""
    notes: Annotated[str, Meta(max_length=4_000)] = ""
    service: Service = Service.MILITARY
    tech_level: Annotated[int, Meta(ge=5, le=33)]
    budget: Decimal | None = None

    tons: Annotated[int, Meta(ge=1, le=MOST_TONS)]
    configuration: Configuration = 1
    armor: Armor = 0
    """Added to the hull. A planetoid's own comes on top."""

    jump: Drive = 0
    maneuver: Drive = 0
    power_plant: Few = 0
    fuel: Fuel = Fuel()
    bridge: bool = True
    computer: Computer = Computer.NONE

    turrets: Annotated[tuple[Turrets, ...], ROWS] = ()
    bays: Annotated[tuple[Bays, ...], ROWS] = ()
    spinal: Spinal | None = None
    fire_control: FireControl = FireControl()
    ammunition: Ammunition = Ammunition()
    supply_magazines: Annotated[tuple[SupplyMagazine, ...], ROWS] = ()

    meson_screen: Factor = 0
    nuclear_damper: Factor = 0
    black_globe: Factor = 0
    capacitors: Decimal = ZERO
    """Tons beyond the jump drive's own."""
    backups: Annotated[tuple[Backup, ...], ROWS] = ()

    craft: Annotated[tuple[Craft, ...], ROWS] = ()
    launch_tubes: Annotated[tuple[LaunchTubes, ...], ROWS] = ()
    fighter_squadrons: Count = 0
    quarters: Quarters = Quarters()
    fittings: Annotated[tuple[Fitting, ...], ROWS] = ()
    cargo: Decimal = ZERO
    """Tons set aside for the hold. Whatever the design leaves over is cargo too."""

    options: Options = Options()
    printed: Printed | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name.strip():
            raise ValueError("`name` may not be blank")
        if sum(run.count for run in self.turrets) > MOST_TURRETS:
            raise ValueError(f"`turrets` come to more than the limit of {MOST_TURRETS:,}")
        if sum(run.count for run in self.bays) > MOST_BAYS:
            raise ValueError(f"`bays` come to more than the limit of {MOST_BAYS:,}")

    @property
    def small_craft(self) -> bool:
        return self.tons < SMALLEST_SHIP
