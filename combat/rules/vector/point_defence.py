"""Phase 5: collision and point defence. Salvos meet salvos, held beams fire, and what is left strikes or rams."""

from collections.abc import Mapping, Sequence
from heapq import heapreplace

from msgspec.structs import replace

from combat.rules.laying import Declared
from combat.rules.vector import house, ramming
from combat.rules.vector.attacks import again, defence_checks, hits_for
from combat.rules.vector.declaration import after_use, still_ready
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Evasion, FiredOnRammer, Intercepted, Jinked, PointDefence, Strike
from combat.rules.vector.gunnery_orders import PointDefenceOrder
from combat.rules.vector.hits import Victim, Volley
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.ships import FAIR_GAME, Ship
from combat.rules.vector.sightings import see_both
from combat.rules.vector.view import View
from shipyard.rules.crew import Skill
from shipyard.rules.weapons import BEAMS, Weapon

HELPLESS = PointDefenceOrder(beams=False, sand=False)


def default(view: View, ship: Ship) -> PointDefenceOrder:
    return PointDefenceOrder()


def faults(view: View, ship: Ship, order: PointDefenceOrder) -> list[str]:
    return []


def salvo_factor(salvo: Salvo, launcher: Ship) -> int:
    """The factor of the missiles that are left. Ruling: a bay's salvo loses factor in proportion to its losses."""
    if salvo.from_turrets:
        return launcher.arms.turret_factor(Weapon.MISSILE, salvo.missiles)
    return -(-salvo.factor * salvo.missiles // salvo.launched)


def resolve(fight: Fight, orders: Mapping[str, PointDefenceOrder]) -> None:
    for salvo in fight.before.salvos.values():
        if salvo.attacking and salvo.target not in fight.ships and salvo.id in fight.salvos:
            _intercept(fight, fight.salvos.pop(salvo.id))
    arriving: dict[str, list[Salvo]] = {}
    for salvo in [salvo for salvo in fight.salvos.values() if salvo.attacking]:
        arriving.setdefault(salvo.target, []).append(fight.salvos.pop(salvo.id))
    rammers: dict[str, list[Ship]] = {}
    for ship in fight.ships.values():
        if ship.ramming and not ship.fate and fight.ships[ship.ramming].has_lock(ship.id):
            rammers.setdefault(ship.ramming, []).append(ship)

    volleys: dict[str, list[Volley]] = {}
    # Direct fire may have destroyed a target, and then the missiles find nothing to strike.
    targets = [target for target in arriving | rammers if fight.ships[target].fate in FAIR_GAME]
    for target in targets:
        guns, salvos = _Guns(fight, fight.ships[target], orders.get(target, HELPLESS)), arriving.get(target, [])
        if guns.order.rammers_first:
            guns.fire_on(rammers.get(target, []), volleys)
        salvos = guns.shoot_down(salvos)
        guns.fire_on(rammers.get(target, []), volleys)
        fight.put(after_use(guns.ship, guns.used))
        for salvo in sorted(salvos, key=lambda salvo: -salvo.missiles):
            if salvo.missiles and (volley := _strike(fight, salvo)):
                volleys.setdefault(target, []).append(volley)
    for target, taken in volleys.items():
        victim = Victim(fight, fight.ships[target], sand=orders.get(target, HELPLESS).sand)
        for volley in taken:
            victim.take(volley)
        fight.put(victim.afterwards())
    ramming.collide(fight)


def _intercept(fight: Fight, salvo: Salvo) -> None:
    """House: a contest of the two gunners. The winning margin is the missiles killed, at most one for each sent."""
    quarry = fight.salvos.get(salvo.target)
    if quarry is None or quarry.at != salvo.at:
        return
    everyone = tuple(fight.tracks)
    result = again(salvo.gunner, high_intensity=salvo.bonus).roll(fight.dice, salvo.id, "strike")
    jink = again(quarry.gunner, high_intensity=quarry.bonus).roll(fight.dice, quarry.id, f"evade:{salvo.id}")
    kills = max(0, min(result.margin - jink.margin, salvo.missiles, quarry.missiles))
    fight.show(Jinked(quarry.side, jink.margin), jink, [fight.ships[quarry.launcher]], everyone)
    fight.show(Intercepted(salvo.side, salvo.missiles, kills), result, [fight.ships[salvo.launcher]], everyone)
    if kills < quarry.missiles:
        fight.salvos[quarry.id] = replace(quarry, missiles=quarry.missiles - kills)
    else:
        del fight.salvos[quarry.id]


class _Guns:
    """One ship's held beams. A battery fires either at missiles or at one rammer."""

    def __init__(self, fight: Fight, ship: Ship, order: PointDefenceOrder) -> None:
        self._fight = fight
        self.ship = ship
        self.order = order
        self._held = still_ready(ship, *BEAMS) if order.beams else []
        self.used: dict[int, Declared] = {}

    def _unused(self) -> list[tuple[int, Declared]]:
        return [(index, battery) for index, battery in self._held if index not in self.used]

    def shoot_down(self, salvos: Sequence[Salvo]) -> list[Salvo]:
        """What is left of them. Each kill comes off whichever salvo is then the largest."""
        fight, ship = self._fight, self.ship
        largest = sorted((-salvo.missiles, salvo.id, salvo.bonus) for salvo in salvos)
        incoming = sum(salvo.missiles for salvo in salvos)
        for index, battery in self._unused():
            for check in defence_checks(ship, battery) if incoming else ():
                if not incoming:
                    break
                self.used[index] = battery
                harder = again(check.modifiers, high_intensity=-largest[0][2]) if largest[0][2] else check
                result = harder.roll(fight.dice, ship.id, "point_defence")
                kills = min(hits_for(result.margin), incoming)
                incoming -= kills
                for _ in range(kills):
                    heapreplace(largest, (largest[0][0] + 1, *largest[0][1:]))
                event = PointDefence(ship.id, battery.weapon, battery.factor, kills)
                fight.show(event, result, [ship], fight.watchers(ship))
        left = {salvo: -missiles for missiles, salvo, _ in largest}
        return [replace(salvo, missiles=left[salvo.id]) for salvo in salvos]

    def fire_on(self, rammers: Sequence[Ship], volleys: dict[str, list[Volley]]) -> None:
        """The batteries take the rammers in turn. A rammer cannot dodge."""
        fight, ship = self._fight, self.ship
        for nth, (index, battery) in enumerate(self._unused() if rammers else ()):
            rammer = rammers[nth % len(rammers)]
            for check in defence_checks(ship, battery, house.size_modifier(rammer.profile.tons)):
                self.used[index] = battery
                result = check.roll(fight.dice, ship.id, "point_defence")
                hits = hits_for(result.margin)
                event = FiredOnRammer(ship.id, rammer.id, battery.weapon, battery.factor, hits)
                fight.show(event, result, [ship], see_both(fight, ship, rammer))
                if hits:
                    volleys.setdefault(rammer.id, []).append(Volley.of_beams(ship, battery, hits, result))


def _strike(fight: Fight, salvo: Salvo) -> Volley | None:
    """A contest of the salvo's gunner against the target's pilot, which the salvo must win."""
    launcher, target = fight.before.ships[salvo.launcher], fight.ships[salvo.target]
    watchers = fight.watchers(target)
    result = again(salvo.gunner, high_intensity=salvo.bonus).roll(fight.dice, salvo.id, "strike")
    if target.can_evade:
        evasion = target.check(Skill.PILOT).roll(fight.dice, target.id, f"evade:{salvo.id}")
        fight.show(Evasion(target.id, evasion.margin), evasion, [target], watchers)
        won_by = result.margin - evasion.margin
    else:
        won_by = max(1, result.margin) if result.success else 0
    hits = max(0, min(salvo.missiles, won_by))
    event = Strike(salvo.side, target.id, salvo.missiles, hits, salvo.nuclear and hits > 0)
    fight.show(event, result, [launcher], watchers)
    if not hits:
        return None
    return Volley(
        firer=launcher,
        weapon=Weapon.MISSILE,
        factor=salvo_factor(salvo, launcher),
        hits=hits,
        from_turrets=salvo.from_turrets,
        critical=result.success and result.critical,
        nuclear=salvo.nuclear,
        bonus=salvo.bonus,
    )
