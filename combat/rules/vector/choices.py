"""The options that a seat has, with their odds."""

from collections.abc import Collection

from msgspec import Struct

from combat.rules.vector import damage_control, fire_orders
from combat.rules.vector.damage_control import Task
from combat.rules.vector.flight_choices import PlotChoices, carried, plots
from combat.rules.vector.gunnery_choices import FireChoices, fire_choices, threats
from combat.rules.vector.gunnery_orders import FireOrder
from combat.rules.vector.launch_choices import LaunchChoices, launch_choices
from combat.rules.vector.orders import Plot, Sensor
from combat.rules.vector.phases import DUTIES
from combat.rules.vector.seat_orders import settle
from combat.rules.vector.setup import Phase
from combat.rules.vector.view import View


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
    launch: dict[str, LaunchChoices]
    repair: dict[str, RepairChoices]
    carried: Carried
    ranges: dict[str, dict[str, int]]
    """From each of the side's ships to each contact that is listed for it."""
    threats: dict[str, list[str]]
    """By enemy salvo, the ships that it could reach next round if they kept their vectors."""


def choices(view: View, phases: Collection[str]) -> Choices:
    ships = {phase: DUTIES[phase].ships(view) for phase in phases}
    pilots, gunners = ships.get(Phase.MANEUVER, {}), ships.get(Phase.FIRE, {})
    intents = {ship.id: plot for ship in pilots.values() if not view.wave and (plot := carried(ship))}
    fire = {ship.id: fire_orders.carried(view, ship) for ship in gunners.values()}
    return Choices(
        ships={phase: list(takers) for phase, takers in ships.items()},
        sensors=tuple(Sensor),
        maneuver={ship.id: plots(view, ship) for ship in pilots.values()},
        fire={ship.id: fire_choices(view, ship) for ship in gunners.values()},
        launch={ship.id: launch_choices(view, ship) for ship in ships.get(Phase.LAUNCH, {}).values()},
        repair={
            ship.id: RepairChoices(damage_control.engineers(ship), damage_control.tasks(ship))
            for ship in ships.get(Phase.REPAIR, {}).values()
        },
        carried=Carried(
            settle(view, Phase.MANEUVER, intents)[0] if pilots else {},
            settle(view, Phase.FIRE, fire)[0] if gunners else {},
        ),
        ranges={
            ship.id: {contact.id: ship.at.distance(contact.at) for contact in view.listed(ship)}
            for ship in view.ships.values()
        },
        threats=threats(view),
    )
