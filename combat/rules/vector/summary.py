"""Who shares a ship with whom, and a seat's orders in words for them. The orders may be illegal."""

from collections.abc import Iterator

from combat.rules.vector.gunnery_orders import FireOrder, LaunchOrder, PointDefenceOrder, Preset
from combat.rules.vector.orders import BEST, DetectionOrder, Intent, Order, Plot, RepairOrder
from combat.rules.vector.setup import Setup
from combat.rules.vector.ships import Ship
from combat.rules.vector.view import View
from shipyard.rules.digits import counted
from tabletop.rules.ruleset import Orders

MOST_BATTERIES = 12

_GROUPINGS = {
    Preset.DEFAULT: "the usual batteries",
    Preset.ONE_BIG: "the biggest batteries",
    Preset.SINGLY: "each turret",
}
_INTENTS = {
    Intent.INTERCEPT: "intercept {target}",
    Intent.HOLD_RANGE: "keep {range} from {target}",
    Intent.MATCH: "match vectors with {target}",
    Intent.FLEE: "flee from {target}",
    Intent.RAM: "ram {target}",
    Intent.DOCK: "dock with {target}",
    Intent.STOP: "come to a stop",
    Intent.GO_TO: "go to {target}",
    Intent.ORBIT: "orbit {target}",
    Intent.LAND: "land on {target}",
}


def crewmates(setup: Setup, seat: str) -> list[str]:
    aboard = {mate for ship in setup.ships if seat in (seats := ship.seats) for mate in seats}
    return [mate.name for mate in setup.seats if mate.name in aboard and mate.name != seat]


def summary(view: View, orders: Orders) -> list[str]:
    return [
        f"{ship.name}: {', '.join(parts)}."
        for by_ship in orders.values()
        for ship in view.ships.values()
        if ship.id in by_ship and (parts := list(_parts(view, ship, by_ship[ship.id])))
    ]


def _parts(view: View, ship: Ship, order: Order) -> Iterator[str]:
    match order:
        case DetectionOrder():
            yield f"scan with {' and '.join(sensor.upper() for sensor in order.sensors) or 'nothing'}"
            yield from _chosen({f"hail “{order.hail}”": order.hail, "offer to surrender": order.surrender})
        case Plot():
            yield _course(view, ship, order)
            yield from _chosen(
                {"undock": order.undock, "board": order.board, "launch craft": order.launch, "jump": order.jump}
            )
        case FireOrder(batteries=None):
            yield f"fire {_GROUPINGS[order.grouping]} at {_target(view, order.target)}" if order.target else "hold fire"
        case FireOrder(batteries=batteries) if batteries is not None:
            for battery in batteries[:MOST_BATTERIES]:
                aim = f"at {_target(view, battery.target)}" if battery.target else "held back"
                yield f"{battery.weapon.plural} in {counted(len(battery.turrets), 'mount')} {aim}"
            yield from _chosen({f"{len(batteries) - MOST_BATTERIES} more": batteries[MOST_BATTERIES:]})
        case PointDefenceOrder():
            yield from _chosen({"no beams in defence": not order.beams, "no sand": not order.sand})
        case LaunchOrder():
            for aim_at in order.changes[:MOST_BATTERIES]:
                aim = f"at {_target(view, aim_at.target)}" if aim_at.target else "held back"
                yield f"missiles of mount {aim_at.turret} {aim}"
        case RepairOrder(jobs=jobs, rushed=rushed) if jobs or rushed:
            work = " and ".join(job.replace("_", " ") for job in jobs or ["what is most urgent"])
            yield f"repair {work}{' in a rush' * rushed}"


def _course(view: View, ship: Ship, plot: Plot) -> str:
    if plot.intent:
        return _INTENTS[plot.intent].format(
            target=_target(view, plot.target), range=counted(plot.range, "hex", "hexes")
        )
    burn = ship.counter.distance(plot.to) if plot.to else 0
    return f"burn {burn} G" if burn else "coast"


def _target(view: View, target: str) -> str:
    if target == BEST:
        return "the best target"
    places = {place for world in view.worlds for place in (world.name, *(site.name for site in world.sites))}
    return target if target in places else view.name(target)


def _chosen(options: dict[str, object]) -> Iterator[str]:
    return (words for words, chosen in options.items() if chosen)
