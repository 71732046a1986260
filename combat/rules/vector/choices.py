"""The options that a seat has, with their odds."""

from collections.abc import Collection

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.vector import damage_control, direct_fire, house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.damage_control import Task
from combat.rules.vector.declaration import by_default
from combat.rules.vector.orders import FireOrder, Intent, Plot, Preset, Sensor
from combat.rules.vector.phases import DUTIES
from combat.rules.vector.seat_orders import settle
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import FAIR_GAME, Declared, Ship
from combat.rules.vector.targets import DEFENSIVE, flight_time, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.batteries import why_fixed
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex, disc


class Shot(Struct, frozen=True, omit_defaults=True):
    """One battery against one contact."""

    why_not: str | None = None
    odds: Odds | None = None
    """Of a beam."""
    arrives: int | None = None
    """The round in which a salvo would, if the target kept its vector."""


class PlotChoices(Struct, frozen=True):
    reach: list[Hex]
    intents: tuple[Intent, ...]


class WeaponChoices(Struct, frozen=True):
    weapon: Weapon
    why_fixed: str | None
    targets: dict[str, Shot] | None
    """For its first default battery. None if it only defends."""


class FireChoices(Struct, frozen=True):
    weapons: list[WeaponChoices]
    presets: dict[Preset, str | None]
    """Each with the reason why it is not allowed, if it is not."""


class RepairChoices(Struct, frozen=True):
    engineers: int
    jobs: dict[str, Task]


class Carried(Struct, frozen=True):
    """Last round's orders, as far as they can stand again."""

    maneuver: dict[str, Plot]
    fire: dict[str, FireOrder]


class Choices(Struct, frozen=True, kw_only=True):
    ships: dict[str, list[str]]
    """By phase, the ships that take an order from this seat."""
    sensors: tuple[Sensor, ...]
    maneuver: dict[str, PlotChoices]
    fire: dict[str, FireChoices]
    repair: dict[str, RepairChoices]
    carried: Carried
    ranges: dict[str, dict[str, int]]
    """From each of the side's ships to each contact."""
    threats: dict[str, list[str]]
    """By enemy salvo, the ships that it could reach next round if they kept their vectors."""


def shots(view: View, ship: Ship, battery: Declared, phase: Phase) -> dict[str, Shot] | None:
    """A battery against each contact that may be attacked. There are odds only once the phase has come."""
    if battery.weapon in DEFENSIVE:
        return None
    later = view.phase is not phase
    return {c.id: _shot(view, ship, battery, c, later) for c in view.contacts.values() if c.fate in FAIR_GAME}


def _shot(view: View, ship: Ship, battery: Declared, target: Contact, later: bool) -> Shot:
    why_not = why_not_target(ship, battery.weapon, target, later=later)
    if why_not or later:
        return Shot(why_not)
    if battery.why_idle:
        return Shot(f"The battery {battery.why_idle}.")
    if battery.weapon is Weapon.MISSILE:
        rounds = flight_time(ship, target)
        return Shot(arrives=rounds and view.round + rounds)
    return Shot(odds=direct_fire.attack_check(ship, battery.factor, target).odds)


def choices(view: View, phases: Collection[str]) -> Choices:
    ships = {phase: DUTIES[phase].ships(view) for phase in phases}
    pilots, gunners = ships.get(Phase.MANEUVER, {}), ships.get(Phase.FIRE, {})
    intents = {ship.id: ship.last_plot for ship in pilots.values() if ship.last_plot.intent}
    fire = {ship.id: ship.last_fire for ship in gunners.values()}
    return Choices(
        ships={phase: list(takers) for phase, takers in ships.items()},
        sensors=tuple(Sensor),
        maneuver={ship.id: _plots(ship) for ship in pilots.values()},
        fire={ship.id: _fire(view, ship) for ship in gunners.values()},
        repair={
            ship.id: RepairChoices(damage_control.engineers(ship), damage_control.tasks(ship))
            for ship in ships.get(Phase.REPAIR, {}).values()
        },
        carried=Carried(
            settle(view, Phase.MANEUVER, intents)[0] if pilots else {},
            settle(view, Phase.FIRE, fire)[0] if gunners else {},
        ),
        ranges={
            ship.id: {contact.id: ship.at.distance(contact.at) for contact in view.contacts.values()}
            for ship in view.ships.values()
        },
        threats=_threats(view),
    )


def _plots(ship: Ship) -> PlotChoices:
    counter, thrust = ship.counter, ship.figures.acceleration
    return PlotChoices([counter + burn for burn in disc(thrust)], tuple(Intent) if thrust else ())


def _fire(view: View, ship: Ship) -> FireChoices:
    first: dict[Weapon, Declared] = {}
    for battery in by_default(ship):
        first.setdefault(battery.weapon, battery)
    weapons = [
        WeaponChoices(
            weapon,
            why_fixed(ship.profile, ship.condition, weapon),
            shots(view, ship, first[weapon], Phase.FIRE) if weapon in first else None,
        )
        for weapon in ship.arms.built
    ]
    return FireChoices(weapons, {grouping: direct_fire.why_not_preset(ship, grouping) for grouping in Preset})


def _threats(view: View) -> dict[str, list[str]]:
    counters = {ship.id: ship.counter for ship in view.ships.values() if ship.fate in FAIR_GAME}
    threats = {}
    for salvo in view.salvos:
        if salvo.side != view.side and not salvo.attacking:
            coasting = salvo.at + salvo.vector
            threats[salvo.id] = [ship for ship, at in counters.items() if coasting.distance(at) <= house.SALVO_THRUST]
    return threats
