"""Players at single turrets. The gunnery chief groups the batteries, and each of them aims those that are hers."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector.declaration import spelled_out
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder
from combat.rules.vector.missile_targets import why_not_aim
from combat.rules.vector.orders import BEST
from combat.rules.vector.setup import Phase, Post
from combat.rules.vector.ships import Ship
from combat.rules.vector.view import View


def own_turrets(view: View, ship: Ship) -> list[int]:
    """The mounts at which a seat sits, unless it is the chief's."""
    if view.seat == ship.posts[Post.GUNNER]:
        return []
    return [number for number, seat in ship.turrets.items() if seat == view.seat]


def merged(view: View, ship: Ship, orders: Mapping[str, FireOrder]) -> FireOrder:
    """The ship's one order, from those of its seats. A battery belongs to whoever sits in its first turret."""
    chief = ship.posts[Post.GUNNER]
    order = orders.get(chief, FireOrder())
    aims = {seat: given.target for seat, given in orders.items() if seat != chief and given.target != BEST}
    if not aims:
        return order
    later = view.phase is not Phase.FIRE

    def aimed(battery: BatteryOrder) -> BatteryOrder:
        seat = ship.turrets.get(min(battery.turrets))
        if seat not in aims or battery.sand:
            return battery
        aim = aims[seat]
        able = aim and not why_not_aim(view, ship, battery.weapon, battery.turrets, aim, later=later)
        return replace(battery, target=aim if able else None)

    return replace(order, batteries=tuple(map(aimed, spelled_out(ship, order, view.contacts, later=later))))
