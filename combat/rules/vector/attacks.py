"""The gunners' checks. The odds on screen, the computer's plans and the rolls all come from here."""

from combat.rules.checks import Check
from combat.rules.globes import FULLY_ON
from combat.rules.laying import Declared
from combat.rules.vector import house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.ships import Ship
from shipyard.rules.crew import Skill
from shipyard.rules.weapons import BEAMS, TOP_FACTOR


def computer_edge(firer: int, target: int) -> int:
    return max(-house.COMPUTER_EDGE, min(house.COMPUTER_EDGE, firer - target))


def gunner_check(ship: Ship, battery: Declared, **modifiers: int) -> Check:
    """Ruling: without a flexible Gunner Interact, a regrouped battery gains nothing from its gunner's expertise."""
    check = ship.check(*battery.task, **modifiers)
    if not battery.regrouped or ship.profile.gunner_interact:
        return check
    return again(check.modifiers, no_gunner_interact=min(0, house.SKILL_WITHOUT_INTERACT - check.modifiers["skill"]))


def again(modifiers: dict[str, int], **more: int) -> Check:
    """The check that had these modifiers, with some more."""
    return Check(**modifiers, **more)


def attack_check(ship: Ship, battery: Declared, target: Contact) -> Check:
    assert target.computer is not None, "a lock shows the computer"
    return gunner_check(
        ship,
        battery,
        factor=(house.SPINAL_FACTOR if battery.factor > TOP_FACTOR else battery.factor) // 2,
        size=target.size,
        range=house.range_modifier(ship.at.distance(target.at)),
        computer=computer_edge(ship.figures.computer, target.computer),
    )


def defence_checks(ship: Ship, battery: Declared, size: int = house.MISSILE_SIZE) -> list[Check]:
    """Ruling: a regrouped battery needs a flexible Anti-Missile program to fire in point defence."""
    if battery.weapon not in BEAMS or (battery.regrouped and not ship.profile.anti_missile):
        return []
    first = gunner_check(ship, battery, factor=battery.factor // 2, close_range=house.POINT_DEFENCE_BONUS, size=size)
    shots = range(min(battery.weapons, house.POINT_DEFENCE_SHOTS))
    return [again(first.modifiers, later_shot=house.LATER_SHOT * shot) for shot in shots]


def dodge_check(ship: Ship) -> Check:
    pilot = dict(ship.check(Skill.PILOT).modifiers)
    return Check(pilot.pop("skill") // 2, agility=ship.figures.agility * (FULLY_ON - ship.globe) // FULLY_ON, **pilot)


def hits_for(margin: int) -> int:
    return max(1, margin // 2) if margin >= 0 else 0
