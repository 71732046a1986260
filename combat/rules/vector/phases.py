"""The round as a table: for each phase its order, the post that gives it, and the module that carries it out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from combat.rules.vector import (
    captain,
    damage_control,
    detection,
    direct_fire,
    doctrine,
    fire_orders,
    gunnery_orders,
    launch,
    maneuver,
    movement,
    orders,
    point_defence,
)
from combat.rules.vector.fight import Fight
from combat.rules.vector.setup import Phase, Post
from combat.rules.vector.ships import Fate, Ship
from combat.rules.vector.view import View


@dataclass(frozen=True)
class Duty:
    order: type[orders.Order]
    post: Post
    faults: Callable[[View, Ship, Any], list[str]]
    default: Callable[[View, Ship], orders.Order]
    suggest: Callable[[View, Ship], orders.Order]
    salvage: Callable[[View, Ship, Any], orders.Order] | None = None
    """Saves what it can of an order that has become illegal."""
    while_disabled: bool = False
    at_turrets: bool = False
    """Players at single turrets give this order too."""
    is_done: Callable[[View, Ship], bool] = lambda view, ship: False

    def is_due(self, ship: Ship) -> bool:
        return not ship.fate or (self.while_disabled and ship.fate is Fate.DISABLED and ship.has_hands)

    def ships(self, view: View) -> dict[str, Ship]:
        """The ships to which a seat gives this order."""
        return {
            ship.id: ship
            for ship in view.ships.values()
            if (ship.posts[self.post] == view.seat or (self.at_turrets and view.seat in ship.turrets.values()))
            and self.is_due(ship)
            and not self.is_done(view, ship)
        }


DUTIES: Mapping[str, Duty] = {
    Phase.DETECTION: Duty(orders.DetectionOrder, Post.SENSORS, detection.faults, detection.default, captain.scan),
    Phase.MANEUVER: Duty(
        orders.Plot,
        Post.PILOT,
        maneuver.faults,
        maneuver.default,
        captain.plot,
        maneuver.salvaged,
        is_done=maneuver.has_plotted,
    ),
    Phase.FIRE: Duty(
        gunnery_orders.FireOrder,
        Post.GUNNER,
        fire_orders.faults,
        fire_orders.default,
        doctrine.fire,
        fire_orders.retargeted,
        at_turrets=True,
    ),
    Phase.POINT_DEFENCE: Duty(
        gunnery_orders.PointDefenceOrder,
        Post.GUNNER,
        point_defence.faults,
        point_defence.default,
        point_defence.default,
    ),
    Phase.LAUNCH: Duty(gunnery_orders.LaunchOrder, Post.GUNNER, launch.faults, launch.default, doctrine.launch),
    Phase.REPAIR: Duty(
        orders.RepairOrder,
        Post.ENGINEER,
        damage_control.faults,
        damage_control.default,
        damage_control.default,
        while_disabled=True,
    ),
}

RESOLVE: Mapping[Phase, Callable[[Fight, Mapping[str, Any]], None]] = {
    Phase.DETECTION: detection.resolve,
    Phase.MANEUVER: maneuver.resolve,
    Phase.MOVEMENT: movement.resolve,
    Phase.FIRE: direct_fire.resolve,
    Phase.POINT_DEFENCE: point_defence.resolve,
    Phase.LAUNCH: launch.resolve,
    Phase.REPAIR: damage_control.resolve,
}
