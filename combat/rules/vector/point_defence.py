"""Phase 5: collision and point defence. Held beams shoot at arriving salvos, and what is left of them strikes."""

from collections.abc import Mapping
from heapq import heapreplace

from combat.rules.checks import Check
from combat.rules.penetration import ENERGY_WEAPONS, LASERS
from combat.rules.vector import house
from combat.rules.vector.declaration import after_use, still_ready
from combat.rules.vector.direct_fire import hits_for
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Evasion, PointDefence, Strike
from combat.rules.vector.gunnery_orders import PointDefenceOrder
from combat.rules.vector.hits import Victim, Volley
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.ships import FAIR_GAME, Declared, Ship
from combat.rules.vector.view import View
from shipyard.rules.crew import Skill
from shipyard.rules.weapons import Weapon, turret_factor

BEAMS = (*LASERS, *ENERGY_WEAPONS)
HELPLESS = PointDefenceOrder(beams=False, sand=False)


def default(view: View, ship: Ship) -> PointDefenceOrder:
    return PointDefenceOrder()


def faults(view: View, ship: Ship, order: PointDefenceOrder) -> list[str]:
    return []


def defence_checks(ship: Ship, factor: int, weapons: int) -> list[Check]:
    return [
        ship.check(
            Skill.GUNNER_LASER,
            factor=factor // 2,
            close_range=house.POINT_DEFENCE_BONUS,
            size=house.MISSILE_SIZE,
            later_shot=house.LATER_SHOT * shot,
        )
        for shot in range(min(weapons, house.POINT_DEFENCE_SHOTS))
    ]


def salvo_factor(salvo: Salvo, left: int, launcher: Ship) -> int:
    """The factor of the missiles that are left. Ruling: a bay's salvo loses factor in proportion to its losses."""
    if salvo.from_turrets:
        return turret_factor(Weapon.MISSILE, left, launcher.profile.tech_level)
    return -(-salvo.factor * left // salvo.missiles)


def resolve(fight: Fight, orders: Mapping[str, PointDefenceOrder]) -> None:
    arriving: dict[str, list[Salvo]] = {}
    for salvo in fight.before.salvos.values():
        if salvo.attacking:
            arriving.setdefault(salvo.target, []).append(fight.salvos.pop(salvo.id))
    for target, salvos in arriving.items():
        if fight.ships[target].fate not in FAIR_GAME:
            continue  # Direct fire has destroyed it, and the missiles find nothing to strike.
        order = orders.get(target, HELPLESS)
        left = {salvo.id: salvo.missiles for salvo in salvos}
        if order.beams:
            left = _shoot_down(fight, fight.ships[target], left)
        victim = Victim(fight, fight.ships[target], sand=order.sand)
        for salvo in sorted(salvos, key=lambda salvo: -left[salvo.id]):
            if left[salvo.id] and (volley := _strike(fight, salvo, left[salvo.id])):
                victim.take(volley)
        fight.put(victim.afterwards())


def _shoot_down(fight: Fight, ship: Ship, salvos: Mapping[str, int]) -> dict[str, int]:
    """By salvo, the missiles that are left. Each kill comes off whichever salvo is then the largest."""
    used: dict[int, Declared] = {}
    largest = sorted((-missiles, salvo) for salvo, missiles in salvos.items())
    incoming = sum(salvos.values())
    for index, battery in still_ready(ship, *BEAMS):
        for check in defence_checks(ship, battery.factor, battery.weapons) if incoming else ():
            if not incoming:
                break
            used[index] = battery
            result = check.roll(fight.dice, ship.id, "point_defence")
            kills = min(hits_for(result.margin), incoming)
            incoming -= kills
            for _ in range(kills):
                heapreplace(largest, (largest[0][0] + 1, largest[0][1]))
            event = PointDefence(ship.id, battery.weapon, battery.factor, kills)
            fight.show(event, result, [ship], fight.watchers(ship))
    fight.put(after_use(ship, used))
    return {salvo: -missiles for missiles, salvo in largest}


def _strike(fight: Fight, salvo: Salvo, missiles: int) -> Volley | None:
    """A contest of the salvo's gunner against the target's pilot, which the salvo must win."""
    launcher, target = fight.before.ships[salvo.launcher], fight.ships[salvo.target]
    watchers = fight.watchers(target)
    result = launcher.check(Skill.GUNNER_MISSILE).roll(fight.dice, salvo.id, "strike")
    if target.can_evade:
        evasion = target.check(Skill.PILOT).roll(fight.dice, target.id, f"evade:{salvo.id}")
        fight.show(Evasion(target.id, evasion.margin), evasion, [target], watchers)
        won_by = result.margin - evasion.margin
    else:
        won_by = max(1, result.margin) if result.success else 0
    hits = max(0, min(missiles, won_by))
    fight.show(Strike(salvo.side, target.id, missiles, hits), result, [launcher], watchers)
    if not hits:
        return None
    return Volley(
        firer=launcher,
        weapon=Weapon.MISSILE,
        factor=salvo_factor(salvo, missiles, launcher),
        hits=hits,
        from_turrets=salvo.from_turrets,
        critical=result.success and result.critical,
    )
