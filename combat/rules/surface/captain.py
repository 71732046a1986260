"""Standing orders carried out, and the computer captain who chooses among them."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.rules.surface import fire_orders, house, tactics
from combat.rules.surface.aiming import GUNS
from combat.rules.surface.contacts import Contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage_control import forecast, is_needed
from combat.rules.surface.gear import tow_fault
from combat.rules.surface.geometry import Point
from combat.rules.surface.goals import Objective
from combat.rules.surface.offers import Forecast
from combat.rules.surface.options import HEIGHT_CM
from combat.rules.surface.orders import FireOrder, Plot, Shot
from combat.rules.surface.pilot import Pilot
from combat.rules.surface.routes import afloat
from combat.rules.surface.setup import water_needed
from combat.rules.surface.standing import Helm, Stance
from combat.rules.surface.view import View
from shipyard.rules.vessels.vessel import Kind, WeaponType

STATION = 1_000
"""Metres from the vessel that is escorted."""
NEAR_ENOUGH = 300
COLD = 6
"""The turns after which a lost contact is not worth looking for."""
HOPELESS = 2
"""He abandons a vessel that has this many turns left."""


def follow(pilot: Pilot, craft: Craft, orders: Helm) -> Plot:
    """The plot that standing orders give."""
    view, stance, targets = pilot.view, orders.stance, list(pilot.targets)
    if stance is Stance.STEADY:
        return pilot.steer(craft, Plot())
    if stance is Stance.STOP:
        return pilot.steer(craft, Plot(speed=0))
    if stance is Stance.FLEE:
        return flee(pilot, craft)
    gear = tactics.rigged(view, craft, targets)
    charge = _charge(view, craft) if stance is Stance.ESCORT else None
    if charge:
        targets = [t for t in targets if t.height < 0 or t.at.distance(charge.at) < 4 * STATION]
    if stance is not Stance.PASSAGE and (target := tactics.prey(view, craft, targets)):
        return tactics.attack(pilot, craft, target, orders.range)
    if charge:
        side = (charge.course + (40, 320, 140, 220, 0)[craft.place % 5]) % 360
        return pilot.steer(craft, Plot(toward=pilot.run(charge).end.along(side, STATION), gear=gear))
    mark = orders.waypoint or _goal(view, craft) or view.chart.centre
    if stance is Stance.PASSAGE:
        return pilot.steer(craft, Plot(toward=mark, gear=gear))
    return _search(pilot, craft, mark)


def _charge(view: View, craft: Craft) -> Craft | None:
    others = [c for c in view.ships.values() if c.in_action and c.helm.stance is not Stance.ESCORT and c is not craft]
    return max(others, key=lambda each: each.sheet.tonnes, default=None)


def _goal(view: View, craft: Craft) -> Point | None:
    goals = (goal for goal, _ in view.goals if goal.objective is Objective.REACH)
    return next((goal.at for goal in goals if goal.names(craft.side, craft.name)), None)


def _search(pilot: Pilot, craft: Craft, mark: Point) -> Plot:
    """It makes for where an enemy that it has lost should be by now, or for its mark, and casts about from there."""
    view = pilot.view
    ghosts = [(c, view.round - c.lost + 1) for c in view.contacts.values() if c.lost is not None and not c.fate]
    reckoned = [
        c.at.along(c.course, view.options.move(c.speed) * age) for c, age in ghosts if age <= COLD or not c.speed
    ]
    mark = min(filter(view.chart.holds, reckoned), key=craft.at.distance, default=mark)
    mark = afloat(view.chart, mark, water_needed(craft.sheet, 0))
    move = view.options.move(craft.figures.speed)
    if craft.at.distance(mark) < max(NEAR_ENOUGH, move):
        mark = mark.along(tactics.whim(view, craft, 360), min(move, 2 * STATION))
    height = -house.PERISCOPE_DEPTH if craft.sheet.kind is Kind.SUBMARINE else None
    return pilot.steer(craft, Plot(toward=mark, height=height, gear=tactics.rigged(view, craft, list(pilot.targets))))


def flee(pilot: Pilot, craft: Craft) -> Plot:
    """Away from the nearest enemy that it knows of, or else by the nearest edge."""
    view, at, chart = pilot.view, craft.at, pilot.view.chart
    known = [contact for contact in view.contacts.values() if not contact.fate]
    if known:
        course = min(known, key=lambda contact: at.distance(contact.at)).at.bearing(at)
    else:
        course = min(((at.x, 270), (chart.width - at.x, 90), (at.y, 180), (chart.height - at.y, 0)))[1]
    height = tactics.deep(view, craft) if craft.sheet.kind is Kind.SUBMARINE else None
    gear = replace(craft.gear, nets=False, ping=False, drogue=0, periscope=False, snorkel=False)
    return pilot.steer(craft, Plot(course=course, speed=craft.sheet.speed, height=height, gear=gear), leaving=True)


def plot(pilot: Pilot, craft: Craft) -> Plot:
    """The computer keeps to any standing orders but "steady", so long as they still make sense."""
    view, orders = pilot.view, craft.helm
    bound = _goal(view, craft) is not None
    if orders.stance is Stance.STOP:
        gear = tactics.rigged(view, craft, list(pilot.targets), still=True)
        return pilot.steer(craft, Plot(speed=0, gear=gear))
    if orders.stance is Stance.STEADY:
        orders = replace(orders, stance=Stance.PASSAGE if bound else Stance.ENGAGE)
    if orders.stance in (Stance.ENGAGE, Stance.ESCORT) and _is_spent(craft, pilot.targets):
        orders = replace(orders, stance=Stance.FLEE)
    if orders.stance in (Stance.PASSAGE, Stance.FLEE) and not craft.gear.tow:
        crippled = (c for c in view.ships.values() if c.obeys and not c.can_move and c.sheet.speed)
        if tow := next((friend for friend in crippled if not tow_fault(craft, friend)), None):
            craft = replace(craft, gear=replace(craft.gear, tow=tow.id))
    return follow(pilot, craft, orders)


def _is_spent(craft: Craft, targets: Sequence[Contact]) -> bool:
    """A torpedo craft goes home once it has none left, and a submarine will not fight escorts with its gun."""
    batteries = list(zip(craft.sheet.weapons, craft.figures.batteries, strict=True))
    heavy = [battery.ready for weapon, battery in batteries if weapon.type not in GUNS]
    striker = craft.sheet.kind in (Kind.AIRCRAFT, Kind.BOAT, Kind.SUBMARINE) and heavy and not any(heavy)
    hunted = any(
        weapon.type is WeaponType.GUN and weapon.penetration > 2 for t in targets for weapon in t.sheet.weapons
    )
    return not craft.figures.armed or bool(striker and (hunted or craft.sheet.kind is Kind.AIRCRAFT))


def _turns_left(outlook: Forecast) -> int:
    return outlook.explodes_in or outlook.sinks_in or 1_000


def fire(view: View, craft: Craft, targets: Sequence[Contact]) -> FireOrder:
    """By the standing orders, unless the gunners are needed to save the vessel, or nothing can."""
    order = fire_orders.filled(view, craft, FireOrder(), targets)
    order = replace(order, shots=tuple(_patterned(view, craft, order)))
    if not is_needed(craft) or craft.abandoning:
        return order
    silent = FireOrder(shots=(), drops={})
    firing, working = _turns_left(forecast(craft, order)), _turns_left(forecast(craft, silent))
    if (
        working == HOPELESS
        and view.options.abandon_ship
        and _turns_left(forecast(craft, replace(silent, abandon=True))) > 1
    ):
        return replace(silent, abandon=True)
    return silent if firing <= 3 and working > firing + 1 else order


def _patterned(view: View, craft: Craft, order: FireOrder) -> list[Shot]:
    """Depth bombs are spread over the layer in which the boat is."""
    shots = []
    for shot in order.shots or ():
        weapon, layer = craft.sheet.weapons[shot.weapon], view.contacts[shot.target].layer
        if weapon.type is not WeaponType.DEPTH_BOMB or not layer:
            shots.append(shot)
            continue
        reach = 2 * weapon.burst // HEIGHT_CM * HEIGHT_CM
        depths = range(min(layer[0] + reach, -view.contacts[shot.target].height), layer[1] + 1, 2 * reach + HEIGHT_CM)
        first = tactics.whim(view, craft, len(depths))
        shots += (replace(shot, mounts=1, depth=depths[(first + n) % len(depths)]) for n in range(shot.mounts or 0))
    return shots
