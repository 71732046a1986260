"""Turning standing orders into batteries: what each grouping is worth against a target, and what to hold back."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from combat.rules.checks import WAYS, margin
from combat.rules.damage_tables import LAST_ROW, damage_modifiers
from combat.rules.laying import Declared
from combat.rules.vector import house
from combat.rules.vector.attacks import attack_check, defence_checks, hits_for
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import lacks_software, regrouped, targets
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder
from combat.rules.vector.hits import hull_points
from combat.rules.vector.orders import BEST
from combat.rules.vector.ships import Ship
from combat.rules.vector.standing import Guard
from combat.rules.vector.targets import aimed_at, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.batteries import Battery
from shipyard.rules.manning import FIRE_CONTROL, man
from shipyard.rules.weapons import BEAMS, DEFENSIVE, Weapon

BATTERY_SIZES = (1, 2, 4, 10, None)
SALVO_SIZES = (1, 2, 10, None)
TABLE_ROLL_WORTH = 30
"""What a roll on the damage tables is reckoned to be worth, in hull points."""
MISSILE_WORTH = 20
"""The same for shooting down one missile."""
RAMMER_WORTH = 6
"""In missiles."""
GUN_RANGE, CLOSE_RANGE = 3, 0
STRONG_BEAMS = 3
WEAPON_HITS_A_ROUND, SHARE_IN_A_FACTOR = 1.5, 0.3


def planned(view: View, ship: Ship, target: Contact | None, aim: str | None) -> FireOrder:
    """By the ship's doctrine. `aim` is what the order calls the target: its id, or the best."""
    flexible = list(ship.arms.built) if ship.doctrine.regroup else []
    # Where gunners are short, the launchers give up their grouping first, and then the beams.
    for regroup in (flexible, [weapon for weapon in flexible if weapon in BEAMS], []):
        orders = _batteries(view, ship, target, aim, regroup)
        posts = man(ship.arms, [Battery(o.weapon, o.turrets) for o in orders], targets(ship, orders, view.contacts))
        if len(posts) == len(orders):
            return FireOrder(batteries=tuple(orders))
    return FireOrder(batteries=tuple(order for index, order in enumerate(orders) if index in posts))


def gun_range(ship: Ship) -> int:
    """A beam or two would seldom hit from the usual range."""
    arms = ship.arms
    strong = any(arms.factor(b) >= STRONG_BEAMS for b in arms.default if b.weapon in house.BEAM_REACH)
    return GUN_RANGE if strong else CLOSE_RANGE


def danger(view: View, ship: Ship) -> int:
    """The missiles that will dive at a ship this round, and what the ships that may ram it are worth in missiles."""
    rammers = sum(contact.ramming and contact.at == ship.at for contact in view.contacts.values())
    return sum(salvo.missiles for salvo in view.attackers(ship)) + RAMMER_WORTH * rammers


def _batteries(
    view: View, ship: Ship, target: Contact | None, aim: str | None, regroup: Sequence[Weapon]
) -> list[BatteryOrder]:
    incoming = 0 if ship.doctrine.guard is Guard.NONE else danger(view, ship)
    batteries: list[BatteryOrder] = []
    for weapon in ship.arms.built:
        in_reach = None if why_not_target(ship, weapon, target) else target
        at = aim if target is None or aim != target.id or aimed_at(ship, weapon, BEST, target) else None
        if weapon in DEFENSIVE:
            batteries += _orders(next(_groupings(ship, weapon, (1,), regroup)), None)
        elif weapon is Weapon.MISSILE:
            batteries += _orders(_salvos(ship, target, _groupings(ship, weapon, SALVO_SIZES, regroup)), at)
        else:
            beams, incoming = _beams(ship, _groupings(ship, weapon, BATTERY_SIZES, regroup), in_reach, at, incoming)
            batteries += beams
    return batteries


def _groupings(
    ship: Ship, weapon: Weapon, sizes: Sequence[int | None], regroup: Sequence[Weapon]
) -> Iterator[list[Battery]]:
    if weapon not in regroup:
        yield [battery for battery in ship.arms.default if battery.weapon is weapon]
        return
    for size in sizes:
        yield (batteries := regrouped(ship, weapon, size))
        if len(batteries) <= 1 or not ship.arms.is_turret(batteries[0].turrets[0]):
            return


def _orders(batteries: list[Battery], target: str | None) -> list[BatteryOrder]:
    return [BatteryOrder(weapon=battery.weapon, turrets=battery.turrets, target=target) for battery in batteries]


def _beams(
    ship: Ship, groupings: Iterator[list[Battery]], target: Contact | None, aim: str | None, incoming: int
) -> tuple[list[BatteryOrder], int]:
    """The grouping worth most, with batteries held back as the doctrine's guard says."""
    arms, hold_all = ship.arms, ship.doctrine.guard is Guard.ALL and incoming > 0
    best: tuple[float, list[BatteryOrder], int] = (-1.0, [], incoming)
    worths: dict[tuple[int, int, bool], tuple[float, float]] = {}
    for batteries in groupings:
        worth, orders, missiles = 0.0, [], float(incoming)
        for battery in batteries:
            weapons = arms.size(battery) if arms.is_turret(battery.turrets[0]) else 1
            kind = arms.factor(battery), weapons, lacks_software(ship, battery)
            if kind not in worths:
                laid = Declared(weapon=battery.weapon, turrets=battery.turrets, post=FIRE_CONTROL)
                laid = replace(laid, factor=kind[0], weapons=weapons, regrouped=kind[2])
                stopping = sum(expected_hits(check.needs) for check in defence_checks(ship, laid)) if incoming else 0
                worths[kind] = attack_worth(ship, laid, target) if target else 0.0, stopping
            firing, stopping = worths[kind]
            kills = min(missiles, stopping)
            hold = stopping > 0 if hold_all else kills * MISSILE_WORTH > firing
            missiles -= kills * hold
            worth += kills * MISSILE_WORTH if hold else firing
            orders += _orders([battery], None if hold else aim)
        worth *= 1 - _at_risk(ship, len(batteries))
        if worth > best[0]:
            best = (worth, orders, incoming if hold_all else round(missiles))
    return best[1], best[2]


def _at_risk(ship: Ship, batteries: int) -> float:
    """The share of its beams that a round's Weapon hits may take: whole batteries, or a factor off the only one."""
    share = 1 / batteries if batteries > 1 else SHARE_IN_A_FACTOR
    return min(0.9, WEAPON_HITS_A_ROUND * share * _telling(Weapon.BEAM_LASER, 1, ship.figures.armor))


def _salvos(ship: Ship, target: Contact | None, groupings: Iterator[list[Battery]]) -> list[Battery]:
    """The grouping of missiles worth most. Each salvo has a contest of its own, so small ones score more hits."""
    arms, armor = ship.arms, _armor(target)

    def worth(batteries: list[Battery]) -> tuple[bool, float]:
        turrets = [b for b in batteries if arms.is_turret(b.turrets[0])]
        remote = sum(not arms.has_local_control(b.weapon, b.turrets[0]) for b in turrets)
        hurt = sum(_salvo_hits(arms.size(b)) * _hit_worth(Weapon.MISSILE, arms.factor(b), armor) for b in turrets)
        return remote <= ship.profile.fire_control, hurt

    return max(groupings, key=worth)


def _armor(target: Contact | None) -> int:
    return target.identified.armor if target and target.identified else 0


def attack_worth(ship: Ship, battery: Declared, target: Contact) -> float:
    hits = expected_hits(attack_check(ship, battery, target).needs)
    return hits * _hit_worth(battery.weapon, battery.factor, _armor(target))


@cache
def _hit_worth(weapon: Weapon, factor: int, armor: int) -> float:
    hull = sum(hull_points(die, weapon, factor, armor) for die in range(1, 7)) / 6
    return hull + _telling(weapon, factor, armor) * TABLE_ROLL_WORTH


@cache
def _telling(weapon: Weapon, factor: int, armor: int) -> float:
    """The chance that a roll on the damage tables does anything."""
    most = LAST_ROW - sum(damage_modifiers(weapon, factor, armor).values())
    return sum(a + b <= most for a in range(1, 7) for b in range(1, 7)) / 36


@cache
def _salvo_hits(missiles: int) -> float:
    """Against a pilot as good as the gunner."""
    throws = [(pilot - gunner, WAYS[gunner] * WAYS[pilot]) for gunner in WAYS for pilot in WAYS]
    return sum(ways * min(missiles, won_by) for won_by, ways in throws if won_by > 0) / 216**2


@cache
def expected_hits(needs: int) -> float:
    return sum(ways * hits_for(margin(total, needs)) for total, ways in WAYS.items()) / 216
