"""One battery against each thing that it might attack: the odds, or why it cannot."""

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.laying import Declared
from combat.rules.sites import site_chance
from combat.rules.vector import bombardment, house
from combat.rules.vector.attacks import attack_check
from combat.rules.vector.contacts import Contact
from combat.rules.vector.missile_targets import hostile
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import FAIR_GAME, Ship
from combat.rules.vector.targets import flight_time, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.weapons import DEFENSIVE, Weapon

SALVOS_LISTED = 5


class Shot(Struct, frozen=True, omit_defaults=True):
    """One battery against one target."""

    why_not: str | None = None
    odds: Odds | None = None
    """Of a beam."""
    arrives: int | None = None
    """The round in which a salvo would, if the target kept its vector."""
    label: str | None = None
    """What to call a target that is no contact."""
    chance: float | None = None
    """Of a hit on a site."""


def shots(view: View, ship: Ship, battery: Declared, phase: Phase) -> dict[str, Shot] | None:
    """A battery against each listed contact that may be attacked. There are odds only once the phase has come."""
    if battery.weapon in DEFENSIVE or battery.sand or battery.pooled:
        return None
    later = view.phase is not phase
    odds: dict[tuple[int, int, int | None], Shot] = {}
    return {c.id: _shot(view, ship, battery, c, later, odds) for c in view.listed(ship) if c.fate in FAIR_GAME}


def _shot(
    view: View,
    ship: Ship,
    battery: Declared,
    target: Contact,
    later: bool,
    odds: dict[tuple[int, int, int | None], Shot],
) -> Shot:
    why_not = why_not_target(ship, battery.weapon, target, later=later)
    if why_not or later:
        return Shot(why_not)
    if battery.why_idle:
        return Shot(f"The battery {battery.why_idle}.")
    if battery.weapon is Weapon.MISSILE:
        rounds = flight_time(ship, target)
        return Shot(arrives=rounds and view.round + rounds)
    # In a fleet, many targets are alike in all that counts.
    kind = house.range_modifier(ship.at.distance(target.at)), target.size, target.computer
    if kind not in odds:
        odds[kind] = Shot(odds=attack_check(ship, battery, target).odds)
    return odds[kind]


def salvo_shots(view: View, ship: Ship) -> dict[str, Shot]:
    return {
        salvo.id: Shot(label=f"Salvo of {salvo.missiles} at range {ship.at.distance(salvo.at)}")
        for salvo in hostile(view, ship)[:SALVOS_LISTED]
    }


def site_shots(view: View, ship: Ship, battery: Declared, later: bool, bonus: int) -> dict[str, Shot]:
    return {
        target: Shot(
            bombardment.why_not_bombard(view.worlds, ship, battery.turrets, target, later=later),
            label=site.name,
            chance=site_chance(battery.factor, site, bonus) if battery.factor else None,
        )
        for target, (_, site) in bombardment.enemy_sites(view.worlds, ship).items()
    }
