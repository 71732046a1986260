"""The batteries that a squadron has for attack, pooled by all that makes them alike."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from combat.rules.laying import Declared
from combat.rules.line.banks import Laid
from combat.rules.line.odds import Shot
from combat.rules.line.orders import Doctrine, Warheads
from combat.rules.line.stances import Stance
from combat.rules.line.state import Position
from shipyard.rules import ammunition, salvos
from shipyard.rules.batteries import armament
from shipyard.rules.profile import SMALLEST_SHIP
from shipyard.rules.weapons import BEAMS, LONG_MISSILE_STEPS, TURRET_STEPS, Weapon

Share = tuple[str, tuple[Declared, ...]]
"""A ship's id, and some of its batteries."""
_MISSILE, _HIGH_EXPLOSIVE = Weapon.MISSILE, Warheads.HIGH_EXPLOSIVE


class Pool:
    __slots__ = ("aim", "by_hand", "count", "doctrine", "joined", "shares", "shot", "squadron")

    def __init__(self, squadron: str, doctrine: Doctrine, shot: Shot, aim: str, *, by_hand: bool = False) -> None:
        self.squadron, self.doctrine, self.shot, self.aim, self.by_hand = squadron, doctrine, shot, aim, by_hand
        self.shares: list[Share] = []
        self.count = 0
        self.joined = False
        """Its shares are the weapons of several fighters, and make one battery."""


@lru_cache(maxsize=4096)
def mounts_of(batteries: tuple[Declared, ...]) -> tuple[int, ...]:
    """The parts of a split bay are one mount."""
    return tuple(dict.fromkeys(chain.from_iterable(battery.ready for battery in batteries)))


def pooled(position: Position, firing: Iterable[tuple[Stance, Laid]]) -> list[Pool]:
    pools: dict[tuple[object, ...], Pool] = {}
    wings: dict[tuple[object, ...], list[tuple[Stance, Shot, Declared]]] = {}
    for stance, laid in firing:
        ship, doctrine = stance.ship, stance.doctrine
        joins = doctrine.together and position.tons(ship) < SMALLEST_SHIP
        for aim, batteries, by_hand in _attacking(doctrine, laid):
            for shot, like in _shots(position, stance, batteries):
                if joins and not by_hand and armament(*position.hull(ship)).is_turret(like[0].turrets[0]):
                    wing = wings.setdefault((ship.squadron, id(doctrine), shot.weapon, shot.nuclear, shot.bonus), [])
                    wing += [(stance, shot, battery) for battery in like]
                    continue
                key = (ship.squadron, id(doctrine), shot, aim, by_hand)
                if key not in pools:
                    pools[key] = Pool(ship.squadron, doctrine, shot, aim, by_hand=by_hand)
                pool = pools[key]
                pool.shares.append((ship.id, like))
                pool.count += len(like)
    return [*pools.values(), *(pool for wing in wings.values() for pool in _joined(position, wing))]


def _attacking(doctrine: Doctrine, laid: Laid) -> Iterator[tuple[str, tuple[Declared, ...], bool]]:
    for battery in laid.aimed:
        yield battery.target or "", (battery,), True
    for weapon, _, batteries in laid.attack:
        if aim := doctrine.targets.get(weapon, doctrine.target):
            kept = (len(batteries) * doctrine.defence + 50) // 100 if weapon in BEAMS else 0
            if kept < len(batteries):
                yield aim, batteries[kept:] if kept else batteries, False


def _shots(
    position: Position, stance: Stance, batteries: tuple[Declared, ...]
) -> list[tuple[Shot, tuple[Declared, ...]]]:
    """Like batteries of one ship. Its missiles come apart by whether they have nuclear warheads to hand."""
    ship, doctrine, first = stance.ship, stance.doctrine, batteries[0]
    inside, options = position.interiors[ship.id], position.options
    weapon, factor, computer = first.weapon, first.factor, ship.figures.computer
    if weapon is not _MISSILE:
        return [(Shot(weapon, factor, computer, False, 0, 0, stance.globe, inside.favour), batteries)]
    profile, condition, bonus = position.profiles[ship.design], inside.condition, 0
    if doctrine.intense and not inside.fired_intensely:
        bonus = ammunition.intense_bonus(salvos.most_rounds(profile, condition, mounts_of(batteries), doctrine.intense))
    if doctrine.warheads is _HIGH_EXPLOSIVE or not options.count_ammunition:
        parts = [(doctrine.warheads is not _HIGH_EXPLOSIVE, batteries)]
    else:
        mounts = mounts_of(batteries)
        lacking = salvos.without_nuclear(profile, condition, mounts)
        if len(lacking) in (0, len(mounts)):
            parts = [(not lacking, batteries)]
        else:
            parts = [
                (has, tuple([b for b in batteries if lacking.isdisjoint(b.ready) == has])) for has in (True, False)
            ]
    blast = bonus * options.intense_fire_damage
    return [
        (Shot(weapon, factor, computer, nuclear, bonus, blast, stance.globe, inside.favour), like)
        for nuclear, like in parts
        if like
    ]


def _joined(position: Position, wing: list[tuple[Stance, Shot, Declared]]) -> Iterator[Pool]:
    """Ruling: fighters fill one battery to the top of the turret table, then the next. The worst computer counts."""
    leader, shot, _ = wing[0]
    doctrine, weapon, arms = leader.doctrine, shot.weapon, armament(*position.hull(leader.ship))
    long_groups = weapon is _MISSILE and arms.profile.long_missile_groups
    most = (LONG_MISSILE_STEPS if long_groups else TURRET_STEPS[weapon])[-1]
    waiting = sorted(wing, key=lambda member: member[1].computer)
    while waiting:
        members, weapons = [], 0
        while waiting and weapons < most:
            members.append(waiting.pop())
            weapons += members[-1][2].weapons
        worst = members[-1][1]
        factor = arms.turret_factor(weapon, weapons)
        joint = Shot(weapon, factor, worst.computer, shot.nuclear, shot.bonus, shot.blast, worst.globe, worst.favour)
        pool = Pool(leader.ship.squadron, doctrine, joint, doctrine.targets.get(weapon, doctrine.target) or "")
        pool.shares = [(stance.ship.id, (battery,)) for stance, _, battery in members]
        pool.count, pool.joined = 1, True
        yield pool
