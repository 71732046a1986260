"""What it costs to mend each kind of damage, and what a crew can mend for itself."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.stars import house
from campaign.rules.stars.ships import Class, credits
from combat.rules import repair
from shipyard.rules import controls, drives, screens
from shipyard.rules.batteries import armament
from shipyard.rules.condition import SCREENS, Condition, System, WeaponLoss, Wreckage
from shipyard.rules.design import Part
from shipyard.rules.digits import digit
from shipyard.rules.flexible import weapons_price
from shipyard.rules.hull import armor_price, armor_tons, entries
from shipyard.rules.ledger import Line
from shipyard.rules.magazines import BASE_PRICE
from shipyard.rules.profile import MountKind, numbered_mounts
from shipyard.rules.weapons import BAY_WEAPONS, SPINAL_WEAPONS, turret_weapon

HULL, WEAPONS, WRECKED_WEAPONS, MAGAZINES, SPARES, WATCHES = (
    "hull",
    "weapons",
    "wrecked",
    "magazines",
    "spares",
    "watches",
)
ORDINARY, CRITICAL = 4, 2
"""The part's price is divided by these."""


class Bill(Struct, frozen=True):
    id: str
    label: str
    price: int
    critical: bool = False


def _system_price(kind: Class, system: System) -> Decimal:
    design, number = kind.design, getattr(kind.profile, system)
    if system is System.ARMOR:
        return armor_price(number, armor_tons(number, design.tech_level, design.tons))
    if system is System.COMPUTER:
        return controls.computer(kind.sheet.figures.computer).price
    if not number:
        return Decimal(0)
    return (screens.screen if system in SCREENS else drives.drive)(design, Part(system.value), number).price


def _weapon_price(kind: Class, loss: WeaponLoss) -> Decimal:
    """Of the turret weapons that a hit took, or of its share of a bay or spinal mount."""
    price, weapon = Decimal(0), loss.weapon
    for number, lost in loss.losses:
        mount = numbered_mounts(kind.profile)[number]
        if mount.kind is MountKind.TURRET:
            price += lost * turret_weapon(weapon, kind.design.tech_level).price
            continue
        spinal = SPINAL_WEAPONS.get(weapon, {}).get(digit(mount.factor)) if mount.kind is MountKind.SPINAL else None
        row = spinal or BAY_WEAPONS.get((weapon, 100)) or BAY_WEAPONS.get((weapon, 50))
        price += Decimal(row.price if row else 1) * lost / mount.factor
    return price


def _wreckage(kind: Class, part: Wreckage) -> Bill:
    label = part.replace("_", " ")
    if part is Wreckage.FATAL_FLAW:
        price = credits(weapons_price(kind.design, kind.profile.flexible)) * house.FLAW_PERCENT // 100
        return Bill(f"wreck:{part}", label, price, critical=True)
    worth = kind.price * house.WRECKAGE_PERCENT // 100
    if part in (Wreckage.BRIDGE, Wreckage.BACKUP_BRIDGE):
        worth = credits(controls.bridge(kind.design).price)
    elif part is Wreckage.COMPUTER:
        worth = credits(_system_price(kind, System.COMPUTER))
    return Bill(f"wreck:{part}", label, worth // CRITICAL, critical=True)


def bills(kind: Class, condition: Condition) -> Iterator[Bill]:
    for system in System:
        if (out := system in condition.disabled) or system in condition.lowered:
            yield Bill(
                system.value, system.label, credits(_system_price(kind, system)) // (CRITICAL if out else ORDINARY), out
            )
    if condition.hull_lost:
        hull = next(each for each in entries(kind.design) if isinstance(each, Line))
        yield Bill(HULL, "hull", credits(hull.price) * condition.hull_lost // (2 * kind.hull_points))
    for id, critical in ((WEAPONS, False), (WRECKED_WEAPONS, True)):
        if losses := [loss for loss in condition.weapon_losses if loss.critical is critical]:
            worth = sum(credits(_weapon_price(kind, loss)) for loss in losses)
            yield Bill(
                id,
                "wrecked weapons" if critical else "weapons",
                worth // (CRITICAL if critical else ORDINARY),
                critical,
            )
    if condition.stopped:
        yield Bill(MAGAZINES, "magazine feeds", len(condition.stopped) * credits(BASE_PRICE) // ORDINARY)
    if condition.woken:
        yield Bill(WATCHES, "frozen watch", condition.woken * kind.profile.aboard // 2 * house.RECRUIT_PRICE)
    if condition.spares_used:
        worth = len(condition.spares_used) * kind.price * house.WRECKAGE_PERCENT // 100
        yield Bill(SPARES, "backup systems", worth // CRITICAL, critical=True)
    yield from (_wreckage(kind, part) for part in condition.wreckage)


def mended(kind: Class, condition: Condition, ids: Collection[str]) -> Condition:
    """New fuel tanks are empty."""
    return replace(
        condition,
        lowered={system: lost for system, lost in condition.lowered.items() if system not in ids},
        disabled=tuple(system for system in condition.disabled if system not in ids),
        hull_lost=0 if HULL in ids else condition.hull_lost,
        weapon_losses=tuple(
            loss for loss in condition.weapon_losses if (WRECKED_WEAPONS if loss.critical else WEAPONS) not in ids
        ),
        stopped=() if MAGAZINES in ids else condition.stopped,
        woken=0 if WATCHES in ids else condition.woken,
        spares_used=() if SPARES in ids else condition.spares_used,
        wreckage=tuple(part for part in condition.wreckage if f"wreck:{part}" not in ids),
        fuel_lost=kind.tankage if Wreckage.FUEL_TANKS in condition.wreckage else condition.fuel_lost,
    )


def after_field_repairs(kind: Class, condition: Condition) -> Condition:
    """After a battle, all that has no critical damage comes back to half, rounded up, but armour does not.

    House: a hulk is patched to a tenth of its hull points, so that it can be got home.
    """
    profile, full = kind.profile, kind.hull_points
    lowered = {
        system: lost
        if system is System.ARMOR or system in condition.disabled
        else min(lost, getattr(profile, system) // 2)
        for system, lost in condition.lowered.items()
    }
    built = {weapon: sum(sizes.values()) for weapon, sizes in armament(profile, Condition()).built.items()}
    kept, lost_of = [], dict.fromkeys(built, 0)
    for loss in sorted(condition.weapon_losses, key=lambda loss: not loss.critical):
        room, part = built[loss.weapon] // 2 - lost_of[loss.weapon], []
        for number, count in loss.losses:
            if (count := count if loss.critical else min(count, room)) > 0:
                part.append((number, count))
                room -= count
                lost_of[loss.weapon] += count
        if part:
            kept.append(replace(loss, losses=tuple(part)))
    return replace(
        condition,
        hull_lost=min(condition.hull_lost, full - full // 10),
        lowered={system: lost for system, lost in lowered.items() if lost},
        weapon_losses=tuple(kept),
        shipped={},
    )


def after_a_weeks_work(kind: Class, condition: Condition) -> tuple[Condition, str | None]:
    """A Machinist undoes one step of ordinary damage. Returns what it was, too."""
    job = next((job for job in repair.jobs(kind.profile, condition) if not job.critical), None)
    return (repair.mended(condition, job.id), job.label) if job else (condition, None)
