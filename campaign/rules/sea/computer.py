"""The computer's admiral. It sees only its seat's view, and rolls no dice."""

from collections.abc import Iterable
from zlib import crc32

from msgspec.structs import replace

from campaign.rules.forces import Stance
from campaign.rules.orders import Wait
from campaign.rules.sea import damage, rations, stores
from campaign.rules.sea.choices import offer
from campaign.rules.sea.forecasts import check, coming_turn
from campaign.rules.sea.orders import Dock, Load, Replenish, Sail, SeaFleetOrder, SeaOrders, SeaTask, Unload
from campaign.rules.sea.shapes import SeaView
from campaign.rules.sea.stores import AMMUNITION, FUEL, RATIONS, WARES
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.sides import Aim
from tabletop.rules.hexes import Hex

RESERVE_TURNS = 3
"""Of fuel and rations, beyond what it takes to get home."""
FRESH = 1
"""The age in turns of a sighting that is still worth chasing."""
PATROL_TURNS = 2


def suggest(view: SeaView, phase: str) -> SeaOrders:
    if view.side not in view.known.forces:
        return SeaOrders()
    watch, _ = coming_turn(view, SeaOrders())
    own = [fleet for fleet in watch.forces[view.side].fleets.values() if fleet.commander in (None, view.seat)]
    fleets = {fleet.name: order for fleet in own if (order := _order(watch, fleet))}
    illegal = {problem.subject for problem in check(view, phase, SeaOrders(fleets=fleets))}
    return SeaOrders(fleets={name: order for name, order in fleets.items() if name not in illegal})


def deputise(view: SeaView, phase: str) -> SeaOrders:
    return replace(suggest(view, phase), deputy=True)


def _nearest(watch: Watch, fleet: SeaFleet, places: Iterable[Hex]) -> tuple[int, Hex] | None:
    needs = watch.needs(fleet)
    found = ((watch.chart.distance(fleet.at, at, needs), at) for at in places)
    return min(((hexes, at) for hexes, at in found if hexes is not None), default=None)


def _order(watch: Watch, fleet: SeaFleet) -> SeaFleetOrder | None:
    """None leaves it to its queue."""
    if fleet.circuit:
        return SeaFleetOrder() if fleet.halted else None
    mending = any(isinstance(task, Dock | Replenish) for task in fleet.tasks)
    if mending and not fleet.halted:
        return None
    if tasks := _refit(watch, fleet):
        return SeaFleetOrder(tasks=tasks, press_on=True)
    if _is_merchant(watch, fleet):
        tasks = _trade(watch, fleet)
        return SeaFleetOrder(tasks=tasks, repeat=True, press_on=True, stance=Stance.GUARD) if tasks else None
    return _hunt(watch, fleet) if watch.is_armed(fleet) else None


def _is_merchant(watch: Watch, fleet: SeaFleet) -> bool:
    return any(sheet.cargo * 4 > sheet.tonnes for sheet, _ in watch.crewed(fleet))


def _refit(watch: Watch, fleet: SeaFleet) -> tuple[SeaTask, ...]:
    """Home, if it is hurt or could not get there much later."""
    ports = (at for at, port in watch.chart.harbours.items() if watch.port(fleet.side, at))
    home = _nearest(watch, fleet, (at for at in ports if {FUEL, RATIONS} <= {*watch.chart.harbours[at].sells}))
    if not home:
        return ()
    (hexes, at), pace, ships = home, watch.pace(fleet), watch.crewed(fleet)
    turns, left = RESERVE_TURNS + (hexes / pace.rate if pace.rate else 0), pace.endurance()
    hurt = any(damage.notes(sheet, hull.condition) for sheet, hull in ships) and watch.chart.harbours[at].dock
    low = (
        bool(pace.why_not)
        or (left is not None and left < turns * pace.rate)
        or any(rations.turns_of_rations(sheet, hull) < turns for sheet, hull in ships)
        or any(2 * stores.shortage(s, h, AMMUNITION) > stores.full_load(s).get(AMMUNITION, 0) for s, h in ships)
    )
    tasks: list[SeaTask] = [*[Dock()] * hurt, *[Replenish()] * (low or hurt)]
    if hexes:
        return (Sail(to=at), *tasks) if tasks else ()
    return tuple(task for task in tasks if not offer(watch, fleet, task, "idle").why_not)


def _trade(watch: Watch, fleet: SeaFleet) -> tuple[SeaTask, ...]:
    """The round trip that serves a goal of landing goods."""
    depots = watch.forces[fleet.side].depots
    for goal in (goal for goal in watch.charter.goals if goal.side == fleet.side and goal.aim is Aim.STOCK):
        sources = (
            at
            for at, port in watch.chart.harbours.items()
            if at not in goal.places and watch.port(fleet.side, at) and goal.good in (*port.sells, *depots.get(at, ()))
        )
        source, market = _nearest(watch, fleet, sources), _nearest(watch, fleet, goal.places)
        good = next((ware for ware in WARES if ware == goal.good), None)
        if good and source and market:
            out: tuple[SeaTask, ...] = (Sail(to=market[1]), Unload(good=good))
            back: tuple[SeaTask, ...] = (Sail(to=source[1]), Replenish(), Load(good=good))
            laden = any(good in stores.freight(sheet, hull) for sheet, hull in watch.crewed(fleet))
            return out + back if laden else back + out
    return ()


def _hunt(watch: Watch, fleet: SeaFleet) -> SeaFleetOrder | None:
    """After the nearest enemy just seen; else for a port to take; else along the enemy's sea lanes, or its own."""
    side, needs = fleet.side, watch.needs(fleet)
    seen = (each for there in watch.intelligence[side].sightings.values() for each in there)
    fresh = (s.at for s in seen if s.turn >= watch.now - 1 - FRESH and s.gone is None and watch.hostile(side, s.side))
    quarry = _nearest(watch, fleet, (at for at in fresh if at != fleet.at and at not in watch.chart.harbours))
    if fleet.tasks and not fleet.halted and not quarry:
        return None
    hostile = [at for at in watch.chart.harbours if watch.hostile(side, watch.holder(at))]
    if not quarry and watch.sides[side].conquers:
        quarry = _nearest(watch, fleet, hostile)
    if quarry:
        return SeaFleetOrder(tasks=(Sail(to=quarry[1]),), stance=Stance.PATROL, press_on=True)
    traders = [goal.side for goal in watch.charter.goals if goal.aim is Aim.STOCK]
    ends = watch.held_by(traders[0]) if traders else hostile
    lane = watch.chart.way(ends[0], ends[-1], needs) if ends else None
    if not lane or not (open_sea := [at for at in lane if at not in watch.chart.harbours]):
        return None
    station = open_sea[crc32(f"{fleet.name} {watch.now}".encode()) % len(open_sea)]
    return SeaFleetOrder(tasks=(Sail(to=station), Wait(turns=PATROL_TURNS)), stance=Stance.PATROL, press_on=True)
