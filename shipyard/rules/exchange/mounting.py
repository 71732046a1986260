"""From printed batteries back to the turrets, bays and spinal mount that make them."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules.armament import BAY_HARDPOINTS, BAYS_FROM, MIXED_TURRETS_UP_TO
from shipyard.rules.design import Batteries, BatterySize, Bays, Spinal, Turrets
from shipyard.rules.digits import counted, digit
from shipyard.rules.fitting_out import turrets_for
from shipyard.rules.weapons import BAY_WEAPONS, SPINAL_WEAPONS, TOP_FACTOR, TURRET_WEAPONS, Weapon, turret_weapon

Mount = Turrets | Bays | Spinal

_MIXABLE = {weapon for weapon, row in TURRET_WEAPONS.items() if row.most == 3}


class Mounted(Struct):
    turrets: list[Turrets] = []
    bays: list[Bays] = []
    spinal: Spinal | None = None
    sizes: list[BatterySize] = []


def _first_built(mount: Mount, tech_level: int) -> int:
    if isinstance(mount, Turrets):
        return turret_weapon(mount.weapons[0], tech_level).tech_level
    if isinstance(mount, Spinal):
        return SPINAL_WEAPONS[mount.weapon][mount.code].tech_level
    return BAY_WEAPONS[mount.weapon, mount.tons].tech_level if mount.weapon else 0


@lru_cache(maxsize=4096)
def mount_for(weapon: Weapon, factor: int, tech_level: int, takes_bays: bool) -> tuple[Mount | None, bool]:
    """What makes one such battery on the fewest hardpoints and then tons, and whether the ship may have it."""
    mounts: list[Mount] = []
    if factor > TOP_FACTOR and digit(factor) in SPINAL_WEAPONS.get(weapon, ()):
        mounts.append(Spinal(weapon=weapon, code=digit(factor)))
    if turrets := turrets_for(weapon, factor, tech_level):
        mounts.append(turrets)
    for tons in (50, 100):
        if (row := BAY_WEAPONS.get((weapon, tons))) and row.factor(tech_level) == factor:
            mounts.append(Bays(tons=tons, weapon=weapon))
    for mount in mounts:
        if _first_built(mount, tech_level) <= tech_level and (takes_bays or not isinstance(mount, Bays)):
            return mount, True
    return (mounts[0] if mounts else None), False


def can_build(weapon: Weapon, factor: int, tech_level: int, tons: int) -> bool:
    return mount_for(weapon, factor, tech_level, tons >= BAYS_FROM)[1]


def likeliest_kind(column: Weapon, factor: int, tech_level: int, tons: int) -> Weapon:
    """Beam lasers and fusion guns, unless the factor or the tech level rules them out."""
    pairs = {Weapon.BEAM_LASER: (column, Weapon.PULSE_LASER), Weapon.PLASMA: (Weapon.FUSION, column)}
    kinds = pairs.get(column, ())
    return next((kind for kind in kinds if can_build(kind, factor, tech_level, tons)), column)


def mounted(batteries: tuple[Batteries, ...], tech_level: int, tons: int, assumed: list[str]) -> Mounted:
    fit = Mounted()
    for column in batteries:
        weapon, count = column.weapon, column.count
        mount, _ = mount_for(weapon, column.factor, tech_level, tons >= BAYS_FROM)
        if isinstance(mount, Spinal):
            fit.spinal = fit.spinal or mount
        elif isinstance(mount, Bays):
            fit.bays.append(replace(mount, count=count))
            assumed.append(f"Each battery of {weapon.plural} is a {mount.tons}-ton bay.")
        elif mount:
            fit.turrets.append(replace(mount, count=mount.count * count))
            fit.sizes.append(BatterySize(weapon=weapon, turrets=mount.count))
            weapons = counted(mount.count * len(mount.weapons), weapon.singular)
            assumed.append(f"Each battery of {weapon.plural} is {weapons} in {counted(mount.count, 'turret')}.")
        else:
            assumed.append(
                f"No TL{tech_level} turret or bay gives {weapon.plural} a factor of {column.factor}. "
                "They fight at that factor all the same, as bays do, and are left out of our sums."
            )
    free = max(1, tons // 100) - BAY_HARDPOINTS * sum(run.count for run in fit.bays)
    if tons <= MIXED_TURRETS_UP_TO and sum(run.count for run in fit.turrets) > free and (mixed := _mixed(fit, free)):
        fit.turrets = mixed
        assumed.append("The hull has too few hardpoints for a turret to each battery, so some turrets are mixed.")
    return fit


def _mixed(fit: Mounted, hardpoints: int) -> list[Turrets] | None:
    """One-turret batteries packed together, like weapons apart where there is room."""
    alone = {size.weapon for size in fit.sizes if size.turrets == 1} & _MIXABLE
    kept = [run for run in fit.turrets if run.weapons[0] not in alone]
    loose = sorted((run for run in fit.turrets if run not in kept), key=lambda run: -len(run.weapons))
    turrets: list[tuple[Weapon, ...]] = [()] * max(0, hardpoints - sum(run.count for run in kept))
    for run in loose:
        for _ in range(run.count):
            places = [n for n, held in enumerate(turrets) if len(held) + len(run.weapons) <= 3]
            if not places:
                return None
            place = min(places, key=lambda n: (turrets[n].count(run.weapons[0]), len(turrets[n])))
            turrets[place] += run.weapons
    return [*kept, *(Turrets(count=count, weapons=held) for held, count in Counter(turrets).items() if held)]
