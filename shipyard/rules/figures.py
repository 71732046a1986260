"""The figures by which a ship is known, and the Universal Ship Profile that sums them up."""

from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules.computers import COMPUTERS, Computer
from shipyard.rules.design import ZERO, Batteries, Printed
from shipyard.rules.digits import digit, tidy
from shipyard.rules.hull import batteries_bearing
from shipyard.rules.weapons import COLUMN, Weapon


class Figures(Struct, frozen=True, kw_only=True):
    """Each has its namesake in `Printed`."""

    size: int
    configuration: int
    jump: int
    maneuver: int
    power_plant: int
    computer: Computer
    crew_code: int
    armor: int
    meson_screen: int
    nuclear_damper: int
    black_globe: int
    batteries: tuple[Batteries, ...]
    fighter_squadrons: int
    agility: int
    energy: Decimal
    fuel: Decimal
    cargo: Decimal
    price: Decimal
    crew: int
    troops: int
    passengers: int
    low_berths: int


class Column(Struct, frozen=True):
    """One character of the USP."""

    name: str
    code: str
    batteries: Batteries | None = None


def crew_code(crew: int) -> int:
    return len(str(crew)) if crew else 0


def added_price(printed: Printed | None, our_price: Decimal, magazines: Decimal) -> Decimal:
    """Of what a ship has gained since it was printed. No printed ship comes with a magazine.

    Taking a part out refunds nothing, since the ship still fights with its printed figures.
    """
    if not printed or printed.price is None:
        return ZERO
    others = ZERO if printed.our_price is None else our_price - magazines - printed.our_price
    return tidy(magazines + max(ZERO, others))


def as_printed(sums: Figures, printed: Printed, tons: int, added: Decimal) -> Figures:
    given = {name: value for name in Figures.__struct_fields__ if (value := getattr(printed, name)) is not None}
    if printed.price is not None:
        given["price"] = tidy(printed.price + added)
    if printed.batteries is not None:
        given["batteries"] = tuple(
            replace(column, bearing=batteries_bearing(column.count, tons)) if column.bearing is None else column
            for column in printed.batteries
        )
    if printed.crew is not None:
        given.setdefault("crew_code", crew_code(printed.crew))
    return replace(sums, **given)


def _weapon_column(figures: Figures, name: str, weapon: Weapon) -> Column:
    """Where a design breaks the rules with two kinds in one column, the stronger is shown."""
    kinds = [column for column in figures.batteries if COLUMN.get(column.weapon, column.weapon) is weapon]
    best = max(kinds, key=lambda column: column.factor, default=None)
    return Column(name, digit(best.factor if best else 0), best)


def usp_groups(figures: Figures) -> tuple[tuple[Column, ...], ...]:
    return (
        (
            Column("Size", digit(figures.size)),
            Column("Configuration", digit(figures.configuration)),
            Column("Jump", digit(figures.jump)),
            Column("Maneuver", digit(figures.maneuver)),
            Column("Power plant", digit(figures.power_plant)),
            Column("Computer", COMPUTERS[figures.computer].code),
            Column("Crew", digit(figures.crew_code)),
        ),
        (
            Column("Armour", digit(figures.armor)),
            _weapon_column(figures, "Sandcasters", Weapon.SAND),
            Column("Meson screen", digit(figures.meson_screen)),
            Column("Nuclear damper", digit(figures.nuclear_damper)),
            Column("Black globe", digit(figures.black_globe)),
            _weapon_column(figures, "Repulsors", Weapon.REPULSOR),
        ),
        (
            _weapon_column(figures, "Lasers", Weapon.BEAM_LASER),
            _weapon_column(figures, "Energy weapons", Weapon.PLASMA),
            _weapon_column(figures, "Particle accelerators", Weapon.PARTICLE),
            _weapon_column(figures, "Meson guns", Weapon.MESON),
            _weapon_column(figures, "Missiles", Weapon.MISSILE),
        ),
        (Column("Fighter squadrons", digit(figures.fighter_squadrons)),),
    )


def usp_code(type_code: str, figures: Figures) -> str:
    groups = ("".join(column.code for column in group) for group in usp_groups(figures))
    return "-".join(filter(None, (type_code, *groups)))
