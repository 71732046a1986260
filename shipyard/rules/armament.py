"""Turrets, bays and the spinal mount: what they take, and which of them may share a ship."""

from collections import Counter, defaultdict
from decimal import Decimal

from shipyard.rules.design import Bays, BayUse, Design, Spinal, Turrets
from shipyard.rules.digits import times
from shipyard.rules.ledger import Entries, Problem, Section, line, needs_tech
from shipyard.rules.weapons import (
    BARBETTE,
    BAY_WEAPONS,
    COLUMN,
    SPINAL_WEAPONS,
    TURRET_ENERGY,
    Weapon,
    turret_weapon,
)

BAY_HARDPOINTS = 10
BAYS_FROM = 1_000
MIXED_TURRETS_UP_TO = 1_000

# Book 2's prices for a hardpoint with an empty, single, double or triple turret.
TURRET_PRICES = tuple(map(Decimal, ("0.1", "0.3", "0.6", "1.1")))


BAY_USES = {
    BayUse.CARGO: "cargo",
    BayUse.MISSILES: "spare missiles",
    BayUse.CRAFT: "craft and vehicles",
    BayUse.DEADFALL: "deadfall ordnance",
}


def hardpoints(design: Design) -> int:
    """A small craft has room for one turret's worth of weapons."""
    return max(1, design.tons // 100)


def turret_name(weapons: tuple[Weapon, ...], tech_level: int) -> str:
    counts = Counter(weapons)
    if len(counts) > 1:
        held = (weapon.singular if count == 1 else f"{count} {weapon.plural}" for weapon, count in counts.items())
        return f"Mixed turret ({', '.join(held)})"
    if not weapons:
        return "Empty turret"
    if turret_weapon(weapons[0], tech_level) is BARBETTE and len(weapons) == 1:
        return "Particle barbette"
    return f"{('Single', 'Double', 'Triple')[len(weapons) - 1]} {weapons[0].singular} turret"


def _turret_entries(design: Design, run: Turrets, field: str) -> Entries:
    rows = {weapon: turret_weapon(weapon, design.tech_level) for weapon in run.weapons}
    tons = max((row.tons for row in rows.values()), default=1)
    price = sum(rows[weapon].price for weapon in run.weapons)
    if design.options.turret_prices:
        price += TURRET_PRICES[len(run.weapons)]
    energy = sum(TURRET_ENERGY[weapon] for weapon in run.weapons)
    name = times(run.count, turret_name(run.weapons, design.tech_level))
    yield line(Section.WEAPONS, name, tons * run.count, price * run.count, energy * run.count, run.count)
    for weapon, row in rows.items():
        yield from needs_tech(design, field, f"A {weapon.singular}", row.tech_level)
        if len(run.weapons) > row.most:
            yield Problem(field, f"A {weapon.singular} turret holds {row.most} at most, not {len(run.weapons)}.")
    if len(rows) > 1 and design.tons > MIXED_TURRETS_UP_TO:
        yield Problem(field, f"Mixed turrets are for ships of up to {MIXED_TURRETS_UP_TO:,} tons.")
    elif len(rows) > 1 and tons > 1:
        yield Problem(field, "Only lasers, missile racks and sandcasters can share a turret.")


def _bay_entries(design: Design, run: Bays, field: str) -> Entries:
    name, price, energy = f"{run.tons}-ton bay for {BAY_USES[run.holds]}", Decimal(run.tons) / 100, 0
    if run.weapon:
        row = BAY_WEAPONS[run.weapon, run.tons]
        name, price, energy = f"{run.tons}-ton {run.weapon.singular} bay", price + row.price, row.energy
        yield from needs_tech(design, field, f"A {name}", row.tech_level)
    count = run.count
    yield line(
        Section.WEAPONS, times(count, name), run.tons * count, price * count, energy * count, BAY_HARDPOINTS * count
    )
    if design.tons < BAYS_FROM:
        yield Problem(field, f"Bays need a hull of {BAYS_FROM:,} tons, {BAYS_FROM - design.tons} more than this.")


def _spinal_entries(design: Design, spinal: Spinal) -> Entries:
    row = SPINAL_WEAPONS[spinal.weapon][spinal.code]
    name = f"Spinal {spinal.weapon.singular} {spinal.code}"
    yield line(Section.WEAPONS, name, row.tons, row.price, row.energy, row.tons // 100)
    yield from needs_tech(design, "spinal", name, row.tech_level)


def _clashes(design: Design) -> Entries:
    """Each column of the USP holds one kind of weapon in one kind of mount."""
    fitted = [("spinal", design.spinal.weapon, "the spinal mount")] if design.spinal else []
    fitted += [(f"bays.{n}", run.weapon, f"{run.tons}-ton bays") for n, run in enumerate(design.bays) if run.weapon]
    fitted += [(f"turrets.{n}", weapon, "turrets") for n, run in enumerate(design.turrets) for weapon in run.weapons]
    columns: defaultdict[Weapon, list[str]] = defaultdict(list)
    for field, weapon, mount in fitted:
        kinds, kind = columns[COLUMN.get(weapon, weapon)], f"{weapon.plural} in {mount}"
        if kind not in kinds:
            if kinds:
                yield Problem(field, f"A ship cannot have both {kinds[0]} and {kind}.")
            kinds.append(kind)


def entries(design: Design) -> Entries:
    if design.spinal:
        yield from _spinal_entries(design, design.spinal)
    for index, bays in enumerate(design.bays):
        yield from _bay_entries(design, bays, f"bays.{index}")
    for index, turrets in enumerate(design.turrets):
        yield from _turret_entries(design, turrets, f"turrets.{index}")
    yield from _clashes(design)
