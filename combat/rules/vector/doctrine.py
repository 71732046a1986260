"""Fire orders made from standing orders."""

from functools import cache

from combat.rules.checks import WAYS, margin
from combat.rules.damage_tables import LAST_ROW, damage_modifiers
from combat.rules.vector import direct_fire, house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import regrouped
from combat.rules.vector.direct_fire import attack_check, hits_for
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder
from combat.rules.vector.hits import hull_points
from combat.rules.vector.orders import BEST
from combat.rules.vector.point_defence import BEAMS, defence_checks
from combat.rules.vector.ships import Ship
from combat.rules.vector.targets import DEFENSIVE, best_target, flight_time, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.batteries import Battery
from shipyard.rules.weapons import Weapon

BATTERY_SIZES = (1, 2, 4, 10, None)
SALVO_SIZES = (1, 2, 10)
TABLE_ROLL_WORTH = 30
"""What a roll on the damage tables is reckoned to be worth, in hull points."""
MISSILE_WORTH = 20
"""The same for shooting down one missile."""


def fire(view: View, ship: Ship) -> FireOrder:
    target = best_target(ship, view.contacts)
    incoming = sum(salvo.missiles for salvo in view.attackers(ship))
    batteries: list[BatteryOrder] = []
    for weapon in ship.arms.built:
        if weapon in DEFENSIVE:
            batteries += _orders(regrouped(ship, weapon, 1), None)
        elif weapon is Weapon.MISSILE:
            worthwhile = target and (flight_time(ship, target) or house.SALVO_ROUNDS) < house.SALVO_ROUNDS
            batteries += _orders(_salvos(ship, target), BEST if worthwhile else None)
        else:
            beams, incoming = _beams(ship, weapon, None if why_not_target(ship, weapon, target) else target, incoming)
            batteries += beams
    order = FireOrder(batteries=tuple(batteries), priority=tuple(house.BEAM_REACH))
    return FireOrder() if direct_fire.faults(view, ship, order) else order


def _orders(batteries: list[Battery], target: str | None) -> list[BatteryOrder]:
    return [BatteryOrder(weapon=battery.weapon, turrets=battery.turrets, target=target) for battery in batteries]


def _beams(ship: Ship, weapon: Weapon, target: Contact | None, incoming: int) -> tuple[list[BatteryOrder], int]:
    """The grouping worth most, with batteries held back wherever stopping missiles is worth more than firing."""
    arms = ship.arms
    best: tuple[float, list[BatteryOrder], int] = (-1.0, [], incoming)
    firing: dict[int, float] = {}
    stopping: dict[tuple[int, int], float] = {}
    for size in BATTERY_SIZES:
        worth, orders, missiles = 0.0, [], float(incoming)
        batteries = regrouped(ship, weapon, size)
        for battery in batteries:
            factor = arms.factor(battery)
            if factor not in firing:
                firing[factor] = _attack_worth(ship, weapon, factor, target) if target else 0.0
            kills = 0.0
            if missiles > 0 and weapon in BEAMS:
                kind = factor, arms.size(battery) if arms.is_turret(battery.turrets[0]) else 1
                if kind not in stopping:
                    stopping[kind] = sum(expected_hits(c.needs) for c in defence_checks(ship, *kind))
                kills = min(missiles, stopping[kind])
            hold = kills * MISSILE_WORTH > firing[factor]
            missiles -= kills * hold
            worth += max(kills * MISSILE_WORTH, firing[factor])
            orders += _orders([battery], None if hold else BEST)
        if worth > best[0]:
            best = (worth, orders, round(missiles))
        if len(batteries) <= 1:
            break
    return best[1], best[2]


def _salvos(ship: Ship, target: Contact | None) -> list[Battery]:
    """The grouping of missiles worth most. Each salvo has a contest of its own, so small ones score more hits."""
    arms, armor = ship.arms, _armor(target)

    def worth(batteries: list[Battery]) -> float:
        return sum(_salvo_hits(arms.size(b)) * _hit_worth(Weapon.MISSILE, arms.factor(b), armor) for b in batteries)

    return max((regrouped(ship, Weapon.MISSILE, size) for size in SALVO_SIZES), key=worth)


def _armor(target: Contact | None) -> int:
    return target.identified.armor if target and target.identified else 0


def _attack_worth(ship: Ship, weapon: Weapon, factor: int, target: Contact) -> float:
    return expected_hits(attack_check(ship, factor, target).needs) * _hit_worth(weapon, factor, _armor(target))


@cache
def _hit_worth(weapon: Weapon, factor: int, armor: int) -> float:
    hull = sum(hull_points(die, weapon, factor, armor) for die in range(1, 7)) / 6
    most = LAST_ROW - sum(damage_modifiers(weapon, factor, armor).values())
    telling = sum(a + b <= most for a in range(1, 7) for b in range(1, 7)) / 36
    return hull + telling * TABLE_ROLL_WORTH


@cache
def _salvo_hits(missiles: int) -> float:
    """Against a pilot as good as the gunner."""
    throws = [(pilot - gunner, WAYS[gunner] * WAYS[pilot]) for gunner in WAYS for pilot in WAYS]
    return sum(ways * min(missiles, won_by) for won_by, ways in throws if won_by > 0) / 216**2


@cache
def expected_hits(needs: int) -> float:
    return sum(ways * hits_for(margin(total, needs)) for total, ways in WAYS.items()) / 216
