"""High Guard Shipyard's `.hgs` files, which hold an architect's choices and no results."""

import csv
import re
from decimal import Decimal

from msgspec.structs import replace

from shipyard.rules.complement import complement_of, passengers
from shipyard.rules.computers import COMPUTERS, Computer
from shipyard.rules.design import (
    ZERO,
    Backup,
    Batteries,
    BatterySize,
    Bays,
    Craft,
    Design,
    FireControl,
    Fitting,
    Fuel,
    LaunchTubes,
    Options,
    Part,
    Printed,
    Quarters,
    Spinal,
    Turrets,
)
from shipyard.rules.digits import DIGITS, figure
from shipyard.rules.drives import energy_points
from shipyard.rules.exchange.numbers import to_the_credit
from shipyard.rules.exchange.reading import Imported, Reading, Unreadable, blaming, check_count, within_bounds
from shipyard.rules.exchange.stores import stocked
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.fuel import FOUR_WEEKS, jump_fuel
from shipyard.rules.grouping import batteries
from shipyard.rules.hull import batteries_bearing
from shipyard.rules.weapons import Weapon, turret_factor

# A version number alone on its line, and under it five texts and a tech level.
_TEXT = r'(?:"(?:[^"\n]|"(?! *+[,;\t])){0,200}+"|[^",;\t\n]{0,200}+)'
OPENING = re.compile(rf'^[ "]*+(\d{{3,6}})[ ",;\t]*+\n\s*+(?:{_TEXT} *+([,;\t]) *+){{5}}"?\d+"? *\2', re.MULTILINE)

_RECORDS = (
    *("ship", "hull", "drives", "fuel", "controls", "spinal mount", "100-ton bays", "50-ton bays", "turrets"),
    *("screens", "craft", "quarters", "fittings", "options"),
)
_BY_CODE = {row.code: computer for computer, row in COMPUTERS.items()}
_COMPUTERS = [_BY_CODE[code] for code in "01AR2BS3C4D5E6F7G8H9J"]
_BAYS = (None, Weapon.MESON, Weapon.PARTICLE, Weapon.REPULSOR, Weapon.MISSILE)
_LASERS, _ENERGY = (Weapon.BEAM_LASER, Weapon.PULSE_LASER), (Weapon.PLASMA, Weapon.FUSION)
# Where Windows writes decimal commas, so does the program, and each such number falls into two fields.
_SPLIT_DECIMALS = re.compile(r",\d+,\d+,\d{4},\d+,\d{4},")
_AMOUNT = re.compile(r"\d{1,9}(?:\.\d{1,9})?")
_RESERVED_LINES = 3
SECOND_VERSION = 20_000


class _Record:
    """One line, read field by field. Older versions have shorter lines, so what is missing has a default."""

    def __init__(self, line: int, name: str, fields: list[str], split_decimals: bool) -> None:
        self.line, self.name, self._fields, self._split, self._read = line, name, fields, split_decimals, 0

    def text(self) -> str:
        self._read += 1
        return one_line(self._fields[self._read - 1]) if self._read <= len(self._fields) else ""

    def _wrong(self, text: str, wanted: str) -> Unreadable:
        return Unreadable(self.line, f"Field {self._read} of the {self.name} is “{text}”, and should be {wanted}.")

    def number(self, most: int = 1_000_000, default: int = 0) -> int:
        text = self.text() or str(default)
        if not (_AMOUNT.fullmatch(text) and Decimal(text) % 1 == 0 and Decimal(text) <= most):
            raise self._wrong(text, f"a whole number from 0 to {most:,}")
        return int(Decimal(text))

    def numbers(self, count: int, most: int = 1_000_000) -> list[int]:
        return [self.number(most) for _ in range(count)]

    def amount(self) -> Decimal:
        text = self.text().replace(",", ".") or "0"
        text += f".{self.text() or 0}" if self._split else ""
        if not _AMOUNT.fullmatch(text):
            raise self._wrong(text, "a number")
        return Decimal(f"{to_the_credit(Decimal(text)).normalize():f}")

    def yes(self) -> bool:
        """A choice from the list "Yes, No"."""
        return self.number(1, default=1) == 0

    def ticked(self) -> bool:
        return self.text().lower() not in ("", "0", "false")


def read_hgs(text: str) -> Reading:
    lines = text.split("\n")
    ships, line, counted_to = [], 1, 0
    for opening in OPENING.finditer(text):
        line, counted_to = line + text.count("\n", counted_to, opening.start()), opening.start()
        filled = [(n, row) for n, row in enumerate(lines[line : line + 60], line + 1) if row.strip(" \t,;")]
        if len(filled) < len(_RECORDS) - 2:
            raise Unreadable(filled[-1][0], f"The .hgs file ends here, before its {_RECORDS[len(filled)]}.")
        split = bool(_SPLIT_DECIMALS.search(filled[0][1]))
        records = {name: _Record(line, name, [], split) for name in _RECORDS}
        for name, (number, row) in zip(_RECORDS, filled, strict=False):
            if not row.lstrip().startswith("Reserved"):
                fields = next(csv.reader([row.strip()[:20_000]], delimiter=opening[2], skipinitialspace=True))
                records[name] = _Record(number, name, fields, split)
        with blaming(line + 1):
            design, assumed = _design(records, int(opening[1]))
            if not OPENING.search(text, opening.end()):
                comments = "\n".join(row for _, row in filled[len(_RECORDS) + _RESERVED_LINES :])
                design = replace(design, notes=comments[:4_000])
            ships.append(Imported(design=design, line=line, assumed=tuple(assumed)))
        check_count(len(ships))
    return Reading(ships)


def _design(records: dict[str, _Record], version: int) -> tuple[Design, list[str]]:
    assumed = []
    head, hull, drives, controls = (records[name] for name in ("ship", "hull", "drives", "controls"))
    ship_name, class_name, role, _architect, type_code = (head.text() for _ in range(5))
    tech_level, tons, _budget = head.number(33), head.amount(), head.amount()
    race, _crew_rules, high_guard = head.number(), head.number(), head.number(default=1)
    if not high_guard:
        assumed.append("The ship was designed with the T20 rules, and is worked out here by High Guard's.")
    if race:
        assumed.append("The ship was designed for an alien crew, and is worked out here for a human one.")
    if head.ticked():
        assumed.append("The file records a refit. This is the ship as it was first built.")
    if tons % 1:
        assumed.append(f"Hulls are in whole tons, so {figure(tons)} is {int(tons):,}.")

    maneuver, jump, plant = drives.number(6), drives.number(6), drives.number(99)
    backups = _backups(drives, (Part.MANEUVER, Part.JUMP, Part.POWER_PLANT))
    computer, spare = (_COMPUTERS[index] for index in controls.numbers(2, len(_COMPUTERS) - 1))
    spares, bridge, spare_bridge, spare_bridges = controls.number(99), controls.yes(), controls.yes(), controls.number()
    if spare is not Computer.NONE and spares:
        backups.append(Backup(part=Part.COMPUTER, count=spares, computer=spare))
    if spare_bridge and spare_bridges:
        backups.append(Backup(part=Part.BRIDGE, count=spare_bridges))
    screens = records["screens"]
    damper, meson_screen, globe = screens.numbers(3, 9)
    backups += _backups(screens, (Part.NUCLEAR_DAMPER, Part.MESON_SCREEN, Part.BLACK_GLOBE))
    spinal = (None, Weapon.MESON, Weapon.PARTICLE)[records["spinal mount"].number(2)]
    code = records["spinal mount"].number(18)
    turrets, counts = _turrets(records["turrets"])
    craft, squadrons, tubes = _hangars(records["craft"])
    quarters, doubled, staterooms, cargo = _quarters(records["quarters"], int(tons), assumed)

    design = Design(
        name=class_name or ship_name or "Unnamed",
        type_code=re.sub("[^A-Z0-9]", "", type_code.upper())[:2],
        role=role,
        tech_level=tech_level,
        tons=int(tons),
        configuration=hull.number(9),
        armor=hull.number(40),
        jump=jump,
        maneuver=maneuver,
        power_plant=plant,
        fuel=_fuel(records["fuel"], int(tons), plant),
        bridge=bridge,
        computer=computer,
        turrets=turrets,
        bays=_bays(records["100-ton bays"], records["50-ton bays"]),
        spinal=Spinal(weapon=spinal, code=DIGITS[9 + code]) if spinal and code else None,
        meson_screen=meson_screen,
        nuclear_damper=damper,
        black_globe=globe,
        capacitors=screens.amount(),
        backups=tuple(backups),
        craft=craft,
        launch_tubes=tubes,
        fighter_squadrons=squadrons,
        quarters=quarters,
        fittings=_fittings(records["fittings"]),
        cargo=cargo or ZERO,
        options=Options(turret_prices=bool(records["options"].number()), small_purifiers=version >= SECOND_VERSION),
    )
    design = _grouped(within_bounds(design), counts)
    if not design.small_craft:
        people = complement_of(design)
        needed = people.crew + people.troops + passengers(design)
        if not doubled:
            design = replace(design, quarters=replace(quarters, staterooms=Decimal(needed)))
        assumed.append(f"The file lists {figure(staterooms)} staterooms. Those here are for our count of the crew.")
    elif staterooms:
        design = replace(design, quarters=replace(quarters, staterooms=staterooms))
    return within_bounds(stocked(design, cargo, assumed)), assumed


def _backups(record: _Record, parts: tuple[Part, ...]) -> list[Backup]:
    rows = zip(parts, record.numbers(3, 99), record.numbers(3, 99), strict=True)
    return [Backup(part=part, rating=rating, count=count) for part, rating, count in rows if rating and count]


def _fuel(record: _Record, tons: int, plant: int) -> Fuel:
    days, parsecs, scoops, purifier = record.number(), record.number(), record.yes(), record.yes()
    tank_days, tank_parsecs, extra, tank_extra = record.number(), record.number(), record.amount(), record.amount()
    tanks = energy_points(tons, plant) * tank_days / FOUR_WEEKS + jump_fuel(tons, tank_parsecs) + tank_extra
    return Fuel(
        days=days, parsecs=parsecs, extra=extra, drop_tanks=to_the_credit(tanks), scoops=scoops, purifier=purifier
    )


def _bays(large: _Record, small: _Record) -> tuple[Bays, ...]:
    runs = [Bays(tons=100, weapon=weapon, count=count) for weapon in _BAYS if (count := large.number())]
    runs += [Bays(tons=50, weapon=weapon, count=count) for weapon in _BAYS if (count := small.number())]
    count, kind = small.number(), _ENERGY[small.number(1)]
    return (*runs, Bays(tons=50, weapon=kind, count=count)) if count else tuple(runs)


def _turrets(record: _Record) -> tuple[tuple[Turrets, ...], dict[Weapon, int]]:
    """The turrets, and how many batteries each weapon makes."""
    empty, _ = record.numbers(2)
    runs, counts = [], {}
    chosen = {}
    for kinds in ((Weapon.MISSILE,), _LASERS, _ENERGY, (Weapon.SAND,), (Weapon.PARTICLE,)):
        count, size, grouped = record.number(), record.number(3), record.number()
        weapon = chosen[kinds] = kinds[record.number(1)] if len(kinds) > 1 else kinds[0]
        if count and size:
            runs.append(Turrets(count=count, weapons=(weapon,) * size))
            counts[weapon] = grouped or count
    mixed, count, unarmed, _size = record.yes(), record.number(), record.number(), record.number()
    if mixed and count:
        missiles, lasers = record.numbers(2, 3)
        record.text()
        sand, energy = record.numbers(2, 3)
        each = {Weapon.MISSILE: missiles, chosen[_LASERS]: lasers, Weapon.SAND: sand, chosen[_ENERGY]: energy}
        empty += min(unarmed, count)
        if count > unarmed and (weapons := tuple(weapon for weapon, n in each.items() for _ in range(n))):
            runs.append(Turrets(count=count - unarmed, weapons=weapons))
            counts |= {weapon: counts.get(weapon, 0) + n * (count - unarmed) for weapon, n in each.items() if n}
    return (*runs, *([Turrets(count=empty)] if empty else [])), counts


def _grouped(design: Design, counts: dict[Weapon, int]) -> Design:
    """Where the file's batteries split a turret, which ours never do, they are kept as printed figures."""
    sizes, wanted = [], {}
    for weapon, count in counts.items():
        runs = [run for run in design.turrets if weapon in run.weapons]
        sizes.append(BatterySize(weapon=weapon, turrets=max(1, sum(run.count for run in runs) // count)))
        each = max(1, sum(run.count * run.weapons.count(weapon) for run in runs) // count)
        factor, bearing = turret_factor(weapon, each, design.tech_level), batteries_bearing(count, design.tons)
        wanted[weapon] = Batteries(weapon=weapon, factor=factor, count=count, bearing=bearing)
    design = replace(design, fire_control=FireControl(batteries=tuple(sizes)))
    heavy = batteries(replace(design, turrets=()))
    if set(batteries(design)) == {*heavy, *wanted.values()}:
        return design
    return replace(design, printed=Printed(batteries=(*heavy, *wanted.values())))


def _hangars(record: _Record) -> tuple[tuple[Craft, ...], int, tuple[LaunchTubes, ...]]:
    craft = []
    for _ in range(8):
        count, tons, name, crew = record.number(), record.amount(), record.text(), record.number()
        vehicle, price = record.ticked(), record.amount()
        if count:
            craft.append(Craft(name=name or "Craft", count=count, tons=tons, crew=crew, vehicle=vehicle, price=price))
    squadrons = record.number()
    tubes = [(record.number(), record.amount()) for _ in range(2)]
    return tuple(craft), squadrons, tuple(LaunchTubes(count=count, craft_tons=tons) for count, tons in tubes if count)


def _quarters(record: _Record, tons: int, assumed: list[str]) -> tuple[Quarters, bool, Decimal, Decimal | None]:
    """Also whether staterooms are shared, how many the file lists, and the hold if it has a fixed size."""
    doubled, security, (high, middle, low) = record.yes(), record.yes(), record.numbers(3)
    staterooms, cabins, couches, low_berths, emergency = record.amount(), record.amount(), *record.numbers(3)
    cargo, fills_hull, marines, other_crew = record.amount(), record.ticked(), record.number(), record.number()
    if any(record.numbers(3)):
        assumed.append("Drop capsules are left out, as High Guard has no table for them.")
    watches = record.number(99)
    guards = tons // 1_000 if security else 0
    if guards:
        assumed.append(f"The security detail is {guards:,}, one for each 1,000 tons, and counts among the troops.")
    quarters = Quarters(
        high_passengers=high,
        middle_passengers=middle,
        low_passengers=low,
        troops=marines + guards,
        other_crew=other_crew,
        frozen_watches=watches,
        cabins=int(cabins),
        couches=couches or None,
        low_berths=None if watches or low_berths <= low else low_berths,
        emergency_low_berths=emergency,
    )
    return quarters, doubled, staterooms, None if fills_hull else cargo


def _fittings(record: _Record) -> tuple[Fitting, ...]:
    fittings = []
    for _ in range(8):
        count, tons, name, crew = record.number(), record.amount(), record.text() or "Fitting", record.number()
        energy, price, hardpoints = record.amount(), record.amount(), record.number()
        for _ in range(3):
            record.text()
        if count:
            fittings.append(
                Fitting(name=name, count=count, tons=tons, price=price, energy=energy, crew=crew, hardpoints=hardpoints)
            )
    return tuple(fittings)
