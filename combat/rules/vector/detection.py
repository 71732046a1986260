"""Phase 1: detection and communication."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.checks import Result
from combat.rules.vector import command, house, jumping, maneuver, radio
from combat.rules.vector.contacts import Track, contact, label
from combat.rules.vector.events import ContactLost, Detected
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import DetectionOrder, Sensor
from combat.rules.vector.sensors import SCAN, Modifiers, look, sensor_check, signature, with_sensors
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import OFF_THE_MAP, Ship
from combat.rules.vector.view import View
from combat.rules.vector.worlds import out_of_sight

Sighting = tuple[Result, Ship, Sensor]


def default(view: View, ship: Ship) -> DetectionOrder:
    return replace(ship.signals, sensors=ship.sensors, hail="", surrender=False)


def faults(view: View, ship: Ship, order: DetectionOrder) -> list[str]:
    return ["A sensor is named twice."] if len(set(order.sensors)) < len(order.sensors) else []


def resolve(fight: Fight, orders: Mapping[str, DetectionOrder]) -> None:
    for ship_id, order in orders.items():
        fight.put(command.lead(fight, with_sensors(fight.ships[ship_id], order)))
    radio.resolve(fight)
    jumping.arrive(fight)
    signatures = {ship.id: {sensor: signature(ship, sensor) for sensor in SCAN} for ship in fight.ships.values()}
    for side in fight.tracks:
        enemies = [ship for ship in fight.ships.values() if ship.side != side and ship.fate not in OFF_THE_MAP]
        best: dict[str, Sighting] = {}
        own = [ship for ship in fight.ships.values() if ship.side == side]
        own = [_sweep(fight, ship, enemies, signatures, best) for ship in own]
        fight.ships |= {ship.id: ship for ship in own}
        for enemy in enemies:
            _update_track(fight, side, enemy, best.get(enemy.id), any(ship.has_lock(enemy.id) for ship in own))
    active = [ship for ship in fight.ships.values() if not ship.fate]
    fight.ships |= {ship.id: command.contest_tactics(fight, ship) for ship in active}
    if fight.before.options.waves > 1:
        maneuver.deal_waves(fight, fight.before.options.waves)


def _sweep(
    fight: Fight,
    ship: Ship,
    enemies: list[Ship],
    signatures: Mapping[str, Mapping[Sensor, Modifiers]],
    best: dict[str, Sighting],
) -> Ship:
    if not ship.can_see:
        return replace(ship, holds={})
    holds = {}
    behind = out_of_sight(fight.worlds, ship.at, {enemy.at for enemy in enemies}) if fight.worlds else ()
    operators = {sensor: tuple(sensor_check(ship, sensor).modifiers.items()) for sensor in ship.sensors}
    for enemy in enemies:
        if behind and enemy.at in behind:
            continue
        before = ship.holds.get(enemy.id, ())
        # A sensor that held it last round helps the others until its own check says otherwise.
        holding = [sensor for sensor in before if sensor in operators]
        distance = house.range_modifier(ship.at.distance(enemy.at))
        for sensor, operator in operators.items():
            if keeping := sensor in holding:
                holding.remove(sensor)
            check = look(operator, signatures[enemy.id][sensor], distance, keeping, bool(holding))
            if check.needs < house.LEAST_SENSOR_SKILL:
                continue
            result = check.roll(fight.dice, ship.id, sensor + ":" + enemy.id)
            if result.margin >= 0:
                holding.append(sensor)
                if enemy.id not in best or result.margin > best[enemy.id][0].margin:
                    best[enemy.id] = (result, ship, sensor)
        if holding:
            holds[enemy.id] = tuple(holding)
    return replace(ship, holds=holds)


def _update_track(fight: Fight, side: str, enemy: Ship, sighting: Sighting | None, locked: bool) -> None:
    tracks = fight.tracks[side]
    old = tracks.get(enemy.id)
    if sighting is None:
        if old and enemy.mooring and fight.ships[enemy.mooring.partner].side == side:
            fight.track(side, enemy.id, Track(old.label, old.detail))
        elif old and not old.ghost:
            ghost = replace(contact(enemy, old), lost=fight.before.round)
            fight.track(side, enemy.id, Track(old.label, old.detail, ghost=ghost))
            fight.tell(ContactLost(side, enemy.id), (side,))
        return
    result, ship, sensor = sighting
    detail = Detail((result.margin >= house.MARGIN_TO_CLASSIFY) + (result.margin >= house.MARGIN_TO_IDENTIFY))
    if enemy.signals.transponder and not enemy.fate:
        detail = Detail.IDENTIFIED
    track = Track(old.label, max(detail, old.detail), locked) if old else Track(label(len(tracks)), detail, locked)
    fight.track(side, enemy.id, track)
    if not old or old.ghost or track.detail > old.detail:
        fight.tell(Detected(ship.id, enemy.id, sensor, track.detail, bool(old and old.ghost)), (side,), result)
