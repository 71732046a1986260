"""The referee's option: the fighters of a squadron that share a hex fire their turret weapons as one battery."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from combat.rules.laying import Declared
from combat.rules.vector.declaration import after_use, by_default
from combat.rules.vector.fight import Fight
from combat.rules.vector.ships import Ship
from shipyard.rules.weapons import DEFENSIVE, Weapon


def wing(ships: Mapping[str, Ship], ship: Ship) -> list[Ship]:
    """Those that fire with a ship, the leader first. Ruling: the first in the order of battle aims for them all."""
    if not (ship.options.squadron_fire and ship.squadron and ship.profile.small_craft):
        return [ship]
    together = attrgetter("side", "squadron", "at")
    mates = (s for s in ships.values() if together(s) == together(ship) and s.profile.small_craft and not s.fate)
    return sorted(mates, key=attrgetter("place")) or [ship]


def _lent(mate: Ship, weapon: Weapon) -> list[Declared]:
    return [b for b in by_default(mate) if b.weapon is weapon and b.factor and mate.arms.is_turret(b.turrets[0])]


def in_formation(ships: Mapping[str, Ship], ship: Ship, batteries: Sequence[Declared]) -> tuple[Declared, ...]:
    """A fighter's declaration, with each type of weapon that its leader also has put at the leader's call."""
    leader = wing(ships, ship)[0]
    if leader.id == ship.id:
        return tuple(batteries)
    pooled = [weapon for weapon in leader.arms.built if weapon not in DEFENSIVE and _lent(leader, weapon)]
    lent = [replace(b, post=b.turrets[0], pooled=True) for weapon in pooled for b in _lent(ship, weapon)]
    return (*(battery for battery in batteries if battery.weapon not in pooled), *lent)


def joined(ships: Mapping[str, Ship], ship: Ship, batteries: Mapping[int, Declared]) -> dict[int, Declared]:
    """A leader's batteries, the first of each type that has a target swollen by its squadron's weapons."""
    leader, *mates = wing(ships, ship)
    result = dict(batteries)
    for weapon in ship.arms.built if mates and leader.id == ship.id else ():
        firing = (i for i, b in batteries.items() if b.weapon is weapon and b.target and b.factor and not b.sand)
        if (index := next(firing, None)) is not None and ship.arms.is_turret(batteries[index].turrets[0]):
            lent = sum(battery.weapons for mate in mates for battery in _lent(mate, weapon))
            count = batteries[index].weapons + lent
            result[index] = replace(
                result[index], weapons=count, factor=ship.arms.turret_factor(weapon, count), lent=lent
            )
    return result


def spend(fight: Fight, leader: Ship, fired: Mapping[int, Declared]) -> None:
    weapons = {battery.weapon for battery in fired.values() if battery.lent}
    for mate in wing(fight.before.ships, leader)[1:] if weapons else ():
        now = fight.ships[mate.id]
        lent = {(b.weapon, b.turrets): b for weapon in weapons for b in _lent(mate, weapon)}
        used = {
            index: replace(b, ready=lent[b.weapon, b.turrets].ready)
            for index, b in enumerate(now.batteries)
            if (b.weapon, b.turrets) in lent
        }
        fight.put(after_use(now, used))
