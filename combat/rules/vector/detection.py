"""Phase 1: detection and communication."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.checks import Check, Result
from combat.rules.vector import house
from combat.rules.vector.contacts import Detail, Track, contact, label
from combat.rules.vector.events import ContactLost, Detected
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import DetectionOrder, Sensor
from combat.rules.vector.ships import EXTRA_TASK, Fate, Ship
from combat.rules.vector.view import View
from shipyard.rules.crew import Skill

SCAN = {Sensor.AESA: house.AESA_SCAN, Sensor.PESA: house.PESA_SCAN, Sensor.RADSCANNER: house.RADSCANNER_SCAN}

Sighting = tuple[Result, Ship, Sensor]


def default(view: View, ship: Ship) -> DetectionOrder:
    return DetectionOrder(sensors=ship.sensors)


def faults(view: View, ship: Ship, order: DetectionOrder) -> list[str]:
    return ["A sensor is named twice."] if len(set(order.sensors)) < len(order.sensors) else []


def sensor_check(ship: Ship, sensor: Sensor, **target: int) -> Check:
    return ship.check(
        Skill.SENSORS,
        scan=ship.figures.computer + SCAN[sensor],
        extra_sensors=EXTRA_TASK * (len(ship.sensors) - 1),
        **target,
    )


def signature(target: Ship, sensor: Sensor) -> dict[str, int]:
    """The modifiers that a ship gives to whoever looks for it."""
    hot = bool(target.burn.length) or target.has_fired
    emitting = Sensor.AESA in target.sensors and not target.fate
    modifiers = {"size": house.size_modifier(target.profile.tons)}
    if sensor is Sensor.PESA and hot:
        modifiers["heat"] = house.PESA_AGAINST_HEAT
    if sensor is Sensor.RADSCANNER and emitting:
        modifiers["emission"] = house.RADSCANNER_AGAINST_EMISSION
    if not hot and not emitting:
        modifiers["silent"] = house.RUNNING_SILENT
    return modifiers


def with_sensors(ship: Ship, order: DetectionOrder) -> Ship:
    # The strongest looks first, so that it can help the others.
    return replace(ship, sensors=tuple(sensor for sensor in SCAN if sensor in order.sensors))


def resolve(fight: Fight, orders: Mapping[str, DetectionOrder]) -> None:
    for ship_id, order in orders.items():
        ship = with_sensors(fight.ships[ship_id], order)
        fight.put(replace(ship, fate=Fate.SURRENDERED) if order.surrender else ship)
    signatures = {ship.id: {sensor: signature(ship, sensor) for sensor in SCAN} for ship in fight.ships.values()}
    for side in fight.tracks:
        # Sorted by their opaque ids, so that contacts' letters say nothing of the enemy's order of battle.
        enemies = [ship for _, ship in sorted(fight.ships.items()) if ship.side != side]
        best: dict[str, Sighting] = {}
        own = [ship for ship in fight.ships.values() if ship.side == side]
        own = [_sweep(fight, ship, enemies, signatures, best) for ship in own]
        fight.ships |= {ship.id: ship for ship in own}
        for enemy in enemies:
            _update_track(fight, side, enemy, best.get(enemy.id), any(ship.has_lock(enemy.id) for ship in own))


def _sweep(
    fight: Fight,
    ship: Ship,
    enemies: list[Ship],
    signatures: Mapping[str, Mapping[Sensor, dict[str, int]]],
    best: dict[str, Sighting],
) -> Ship:
    holds = {}
    for enemy in () if ship.fate else enemies:
        if enemy.fate is Fate.DESTROYED:
            continue
        before = ship.holds.get(enemy.id, ())
        holding = {sensor for sensor in before if sensor in ship.sensors}
        distance = house.range_modifier(ship.at.distance(enemy.at))
        for sensor in ship.sensors:
            holding.discard(sensor)
            check = sensor_check(
                ship,
                sensor,
                range=distance,
                keeping=house.KEEPING_CONTACT if sensor in before else 0,
                other_sensor=house.OTHER_SENSOR_HOLDS if holding else 0,
                **signatures[enemy.id][sensor],
            )
            if check.needs < house.LEAST_SENSOR_SKILL:
                continue
            result = check.roll(fight.dice, ship.id, f"{sensor}:{enemy.id}")
            if result.success:
                holding.add(sensor)
                if enemy.id not in best or result.margin > best[enemy.id][0].margin:
                    best[enemy.id] = (result, ship, sensor)
        if holding:
            holds[enemy.id] = tuple(sensor for sensor in ship.sensors if sensor in holding)
    return replace(ship, holds=holds)


def _update_track(fight: Fight, side: str, enemy: Ship, sighting: Sighting | None, locked: bool) -> None:
    tracks = fight.tracks[side]
    old = tracks.get(enemy.id)
    if sighting is None:
        if old and not old.ghost and enemy.fate is not Fate.DESTROYED:
            ghost = replace(contact(enemy, old), lost=fight.before.round)
            tracks[enemy.id] = Track(old.label, old.detail, ghost=ghost)
            fight.tell(ContactLost(side, enemy.id), (side,))
        return
    result, ship, sensor = sighting
    detail = Detail((result.margin >= house.MARGIN_TO_CLASSIFY) + (result.margin >= house.MARGIN_TO_IDENTIFY))
    track = Track(old.label, max(detail, old.detail), locked) if old else Track(label(len(tracks)), detail, locked)
    tracks[enemy.id] = track
    if not old or old.ghost or track.detail > old.detail:
        fight.tell(Detected(ship.id, enemy.id, sensor, track.detail, bool(old and old.ghost)), (side,), result)
