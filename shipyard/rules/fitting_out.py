"""From a design to the figures that it fights with."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from msgspec.structs import replace

from shipyard.rules import magazines
from shipyard.rules.complement import complement_of
from shipyard.rules.computers import COMPUTERS
from shipyard.rules.controls import combat_model
from shipyard.rules.design import MOST_TURRETS, Batteries, BatterySize, Design, Part, Program, Service, Turrets
from shipyard.rules.digits import DIGITS, digit
from shipyard.rules.drives import spare_agility
from shipyard.rules.flexible import flexible_weapons
from shipyard.rules.grouping import MOST_TO_A_BATTERY, default_grouping
from shipyard.rules.hangars import launch_rate
from shipyard.rules.hull import batteries_bearing, bearing_percent
from shipyard.rules.ledger import whole
from shipyard.rules.profile import ENERGY_TO_A_TON, Grouping, Magazine, MountKind, Mounts, Profile
from shipyard.rules.screens import SCREENS, screen_energy
from shipyard.rules.sheet import Sheet, sheet_of
from shipyard.rules.weapons import (
    BAY_WEAPONS,
    SPINAL_WEAPONS,
    TOP_FACTOR,
    TURRET_ENERGY,
    TURRET_WEAPONS,
    Weapon,
    turret_factor,
)


def turrets_for(weapon: Weapon, factor: int, tech_level: int) -> Turrets | None:
    """The fewest like turrets, with the fewest weapons, that make one battery of exactly this factor."""
    if weapon not in TURRET_WEAPONS:
        return None
    fits = (
        Turrets(count=count, weapons=(weapon,) * each)
        for count in range(1, MOST_TO_A_BATTERY + 1)
        for each in range(1, TURRET_WEAPONS[weapon].most + 1)
        if turret_factor(weapon, count * each, tech_level) == factor
    )
    return next(fits, None)


def _printed_mounts(design: Design, column: Batteries) -> Mounts:
    """A battery that no turrets can make keeps its printed factor, as a bay or a spinal mount."""
    weapon, factor = column.weapon, column.factor
    if factor > TOP_FACTOR:
        spinal = SPINAL_WEAPONS.get(weapon, {}).get(digit(factor))
        energy = spinal.energy if spinal else 0
        return Mounts(kind=MountKind.SPINAL, count=column.count, weapons=(weapon,), factor=factor, energy=energy)
    bay = BAY_WEAPONS.get((weapon, 50)) or BAY_WEAPONS.get((weapon, 100))
    mounts = Mounts(kind=MountKind.BAY, count=column.count, weapons=(weapon,), factor=factor)
    if weapon is Weapon.MISSILE:
        launchers = magazines.bay_launchers(factor, design.tech_level, design.options)
        return replace(mounts, launchers=launchers, shots=magazines.bay_shots(50, launchers, design.options))
    return replace(mounts, energy=bay.energy if bay else TURRET_ENERGY[weapon])


def _rearmed(design: Design, sheet: Sheet) -> tuple[Design, list[Mounts]]:
    """The design less each weapon whose printed batteries are not its own, and with those batteries in its place."""

    def of(weapon: Weapon, columns: tuple[Batteries, ...]) -> list[tuple[int, int]]:
        return sorted((column.factor, column.count) for column in columns if column.weapon is weapon)

    printed = sheet.figures.batteries
    changed = {weapon for weapon in Weapon if of(weapon, printed) != of(weapon, sheet.sums.batteries)}
    if not changed:
        return design, []
    turrets = [replace(run, weapons=tuple(w for w in run.weapons if w not in changed)) for run in design.turrets]
    turrets = [run for run in turrets if run.weapons]
    sizes = {
        weapon: BatterySize(weapon=weapon, turrets=grouped.turrets)
        for weapon, grouped in default_grouping(design).items()
        if weapon not in changed
    }
    others = []
    for column in (column for column in printed if column.weapon in changed):
        battery = turrets_for(column.weapon, column.factor, design.tech_level)
        room = MOST_TURRETS - sum(run.count for run in turrets)
        if battery and column.weapon not in sizes and battery.count * column.count <= room:
            turrets.append(replace(battery, count=battery.count * column.count))
            sizes[column.weapon] = BatterySize(weapon=column.weapon, turrets=battery.count)
        else:
            others.append(_printed_mounts(design, column))
    rearmed = replace(
        design,
        turrets=tuple(turrets),
        bays=tuple(run for run in design.bays if run.weapon not in changed),
        spinal=None if design.spinal and design.spinal.weapon in changed else design.spinal,
        fire_control=replace(design.fire_control, batteries=tuple(sizes.values()), turret_gunners=None),
    )
    return rearmed, others


def _mounts(design: Design) -> Iterator[Mounts]:
    for turrets in design.turrets:
        if turrets.weapons:
            yield Mounts(count=turrets.count, weapons=turrets.weapons, loaders=magazines.loaders(design, turrets) > 0)
    for bays in design.bays:
        if bays.weapon:
            row = BAY_WEAPONS[bays.weapon, bays.tons]
            yield Mounts(
                kind=MountKind.BAY,
                count=bays.count,
                weapons=(bays.weapon,),
                factor=row.factor(design.tech_level),
                energy=row.energy,
                launchers=magazines.launchers_in(design, bays),
                shots=magazines.ready_shots(design, bays),
                loaders=magazines.loaders(design, bays) > 0,
            )
    if spinal := design.spinal:
        energy = SPINAL_WEAPONS[spinal.weapon][spinal.code].energy
        yield Mounts(kind=MountKind.SPINAL, weapons=(spinal.weapon,), factor=DIGITS.index(spinal.code), energy=energy)


def _draw(run: Mounts) -> int:
    return run.count * (sum(TURRET_ENERGY[w] for w in run.weapons) if run.kind is MountKind.TURRET else run.energy)


def _bearing(design: Design, batteries: tuple[Batteries, ...]) -> int:
    """The hull's share, unless the most numerous batteries were printed with another."""
    most = max(batteries, key=lambda column: column.count, default=None)
    if most is None or most.bearing is None or most.bearing == batteries_bearing(most.count, design.tons):
        return bearing_percent(design.tons)
    return min(100, whole(100 * most.bearing, most.count))


def _magazines(design: Design) -> Iterator[Magazine]:
    """Each magazine by itself, with the numbers that `_mounts` gives to what it feeds."""
    armed = {f"turrets.{nth}": run.count * bool(run.weapons) for nth, run in enumerate(design.turrets)}
    armed |= {f"bays.{nth}": run.count * bool(run.weapon) for nth, run in enumerate(design.bays)}
    next_mount = dict(zip(armed, accumulate(armed.values(), initial=1), strict=False))
    runs = dict(magazines.runs(design))
    for built in magazines.magazines(design):
        served = built.launchers and built.launchers // magazines.launchers_in(design, runs[built.field])
        for _ in range(built.count):
            first = next_mount.get(built.field, 0)
            next_mount[built.field] = first + served
            yield Magazine(
                mounts=tuple(range(first, first + served)),
                large=built.for_bays and design.options.bay_missiles == "larger",
                high_explosive=built.high_explosive,
                nuclear=built.nuclear,
                sand=built.sand,
                armor=built.armor,
                bombards=built.bombards,
            )


def _spares(design: Design) -> Iterator[tuple[str, int]]:
    for backup in design.backups:
        if backup.part is Part.COMPUTER:
            yield from [(backup.part.value, combat_model(design, backup.computer or design.computer))] * backup.count
        elif backup.part is not Part.BRIDGE:
            yield from [(backup.part.value, backup.rating or getattr(design, backup.part))] * backup.count


@lru_cache(maxsize=512)
def profile_of(design: Design) -> Profile:
    """A ship fights with its drop tanks gone."""
    sheet, printed = sheet_of(design), design.printed
    figures, ordnance = sheet.figures, sheet.ordnance
    armed, others = _rearmed(design, sheet)
    mounts = sorted([*_mounts(armed), *others], key=lambda run: list(MountKind).index(run.kind))
    people = complement_of(armed)
    hold, larger = design.ammunition, design.options.bay_missiles == "larger"
    programs = design.fire_control.software if design.service is Service.CIVILIAN else tuple(Program)

    standing_draw = COMPUTERS[figures.computer].energy + sum(each.count * each.energy for each in design.fittings)
    standing_draw += sum(screen_energy(part, getattr(figures, part), design.tons) for part in SCREENS)
    weapons_draw = sum(map(_draw, mounts))
    for_weapons = figures.energy - standing_draw
    agility = spare_agility(for_weapons - weapons_draw, design.tons)
    if printed and printed.agility is not None and printed.agility != min(agility, figures.maneuver):
        agility = printed.agility

    return Profile(
        name=design.name,
        tons=design.tons,
        tech_level=design.tech_level,
        configuration=figures.configuration,
        jump=figures.jump,
        maneuver=figures.maneuver,
        power_plant=figures.power_plant,
        computer=combat_model(design, figures.computer),
        fibre_optic=figures.computer.fibre_optic,
        backup_bridge=any(backup.part is Part.BRIDGE for backup in design.backups),
        armor=figures.armor,
        meson_screen=figures.meson_screen,
        nuclear_damper=figures.nuclear_damper,
        black_globe=figures.black_globe,
        fuel=figures.fuel,
        # Printed batteries can all fire, whatever we make of the ship's energy.
        weapon_energy=max(int(for_weapons), weapons_draw if printed and printed.batteries else 0),
        spare_agility=agility,
        mounts=tuple(mounts),
        grouping=tuple(Grouping(w, each.turrets) for w, each in default_grouping(armed).items() if each.count > 1),
        flexible=flexible_weapons(armed),
        bearing=_bearing(design, figures.batteries),
        turret_gunners=people.turret_gunners,
        fire_control=people.fire_control,
        engineers=people.engineering,
        aboard=max(1, figures.crew + figures.troops),
        troops=figures.troops,
        frozen_watches=design.quarters.frozen_watches,
        spares=tuple(_spares(design)),
        cargo=max(0, int(figures.cargo)),
        launch_rate=max(1, launch_rate(design)),
        missiles=hold.missiles + (0 if larger else hold.bay_missiles),
        nuclear=hold.nuclear_missiles + (0 if larger else hold.nuclear_bay_missiles),
        large=hold.bay_missiles if larger else 0,
        large_nuclear=hold.nuclear_bay_missiles if larger else 0,
        sand=hold.sand,
        large_bays=larger and any(run.launchers for run in mounts),
        magazines=tuple(_magazines(armed)),
        deadfall=ordnance.deadfall_tons,
        capacitors=int(design.capacitors * ENERGY_TO_A_TON),
        gunner_interact=Program.GUNNER_INTERACT in programs,
        anti_missile=Program.ANTI_MISSILE in programs,
    )
