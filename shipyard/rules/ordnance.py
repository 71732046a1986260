"""Every missile and sand canister aboard: where it is, what it cost, and what it lets the ship do."""

from decimal import Decimal

from msgspec import Struct

from shipyard.rules.design import Bays, BayUse, Design, Turrets
from shipyard.rules.hangars import empty_bay_tons
from shipyard.rules.magazines import (
    CRADLE,
    Magazines,
    cradle_tons,
    launchers_in,
    magazines,
    ready_shots,
    vaporized_throws,
)
from shipyard.rules.profile import TURRET_SHOTS
from shipyard.rules.weapons import Weapon

MISSILE_PRICE = Decimal("0.005")
SAND_PRICE = Decimal("0.0004")
# House values.
NUCLEAR_TIMES = 30
LARGER_TIMES = 8


class Stock(Struct, frozen=True, kw_only=True):
    """One size of missile, or sand."""

    ready: int = 0
    """In the launchers. Ready missiles are HE."""
    magazines: int = 0
    cargo: int = 0
    nuclear: int = 0
    """How many of those in magazines and cargo."""

    @property
    def spare(self) -> int:
        return self.magazines + self.cargo

    @property
    def total(self) -> int:
        return self.ready + self.spare


class Ordnance(Struct, frozen=True, kw_only=True):
    turret_missiles: Stock
    bay_missiles: Stock
    sand: Stock
    magazines: tuple[Magazines, ...]
    cargo_tons: Decimal
    price: Decimal
    """Of a full load, which is not part of the ship's price."""
    bombards: bool
    deadfall_tons: int
    vaporized_throws: int
    """Of 36, after critical hit 11. The least armoured magazine is the one that counts."""


def _missiles(
    design: Design, runs: tuple[Turrets, ...] | tuple[Bays, ...], held: list[Magazines], cargo: int, nuclear: int
) -> Stock:
    return Stock(
        ready=sum(run.count * launchers_in(design, run) * ready_shots(design, run) for run in runs),
        magazines=sum(each.count * (each.high_explosive + each.nuclear) for each in held),
        cargo=cargo + nuclear,
        nuclear=nuclear + sum(each.count * each.nuclear for each in held),
    )


def _price(stock: Stock) -> Decimal:
    return MISSILE_PRICE * (stock.total + (NUCLEAR_TIMES - 1) * stock.nuclear)


def ordnance_of(design: Design) -> Ordnance:
    built, cargo = tuple(magazines(design)), design.ammunition
    for_turrets, for_bays = ([each for each in built if each.for_bays is side] for side in (False, True))
    turret = _missiles(design, design.turrets, for_turrets, cargo.missiles, cargo.nuclear_missiles)
    bay = _missiles(design, design.bays, for_bays, cargo.bay_missiles, cargo.nuclear_bay_missiles)
    sand = Stock(
        ready=TURRET_SHOTS * sum(run.count * run.weapons.count(Weapon.SAND) for run in design.turrets),
        magazines=sum(each.count * each.sand for each in built),
        cargo=cargo.sand,
    )
    bay_times = LARGER_TIMES if design.options.bay_missiles == "larger" else 1
    return Ordnance(
        turret_missiles=turret,
        bay_missiles=bay,
        sand=sand,
        magazines=built,
        cargo_tons=CRADLE * (turret.cargo + sand.cargo) + cradle_tons(design.options, for_bays=True) * bay.cargo,
        price=_price(turret) + _price(bay) * bay_times + SAND_PRICE * sand.total,
        bombards=any(each.bombards for each in built),
        deadfall_tons=empty_bay_tons(design, BayUse.DEADFALL),
        vaporized_throws=max((vaporized_throws(e.armor) for e in built if e.high_explosive or e.nuclear), default=0),
    )
