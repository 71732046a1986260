"""Phase 1: detection and communication."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from combat.rules.checks import Check, Result
from combat.rules.vector import house
from combat.rules.vector.contacts import Track, contact, label
from combat.rules.vector.events import ContactLost, Detected
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import DetectionOrder, Sensor
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Fate, Ship
from combat.rules.vector.view import View
from combat.rules.vector.workload import EXTRA_TASK
from shipyard.rules.crew import Skill

SCAN = {Sensor.AESA: house.AESA_SCAN, Sensor.PESA: house.PESA_SCAN, Sensor.RADSCANNER: house.RADSCANNER_SCAN}

Sighting = tuple[Result, Ship, Sensor]
Modifiers = tuple[tuple[str, int], ...]


def default(view: View, ship: Ship) -> DetectionOrder:
    return DetectionOrder(sensors=ship.sensors)


def faults(view: View, ship: Ship, order: DetectionOrder) -> list[str]:
    return ["A sensor is named twice."] if len(set(order.sensors)) < len(order.sensors) else []


def sensor_check(ship: Ship, sensor: Sensor) -> Check:
    """Before anything that depends on the target."""
    extra = EXTRA_TASK * (len(ship.sensors) - 1)
    return ship.check(Skill.SENSORS, scan=ship.figures.computer + SCAN[sensor], extra_sensors=extra)


@lru_cache(maxsize=4096)
def _look(operator: Modifiers, target: Modifiers, distance: int, keeping: bool, helped: bool) -> Check:
    """A fleet makes thousands of these checks a round, of few different kinds."""
    return Check(
        **dict(operator),
        range=distance,
        keeping=house.KEEPING_CONTACT * keeping,
        other_sensor=house.OTHER_SENSOR_HOLDS * helped,
        **dict(target),
    )


def signature(target: Ship, sensor: Sensor) -> Modifiers:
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
    return tuple(modifiers.items())


def with_sensors(ship: Ship, order: DetectionOrder) -> Ship:
    # The strongest looks first, so that it can help the others.
    return replace(ship, sensors=tuple(sensor for sensor in SCAN if sensor in order.sensors))


def resolve(fight: Fight, orders: Mapping[str, DetectionOrder]) -> None:
    for ship_id, order in orders.items():
        ship = with_sensors(fight.ships[ship_id], order)
        fight.put(replace(ship, fate=Fate.SURRENDERED) if order.surrender else ship)
    signatures = {ship.id: {sensor: signature(ship, sensor) for sensor in SCAN} for ship in fight.ships.values()}
    for side in fight.tracks:
        enemies = [ship for ship in fight.ships.values() if ship.side != side and ship.fate is not Fate.DESTROYED]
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
    signatures: Mapping[str, Mapping[Sensor, Modifiers]],
    best: dict[str, Sighting],
) -> Ship:
    holds = {}
    operators = {sensor: tuple(sensor_check(ship, sensor).modifiers.items()) for sensor in ship.sensors}
    for enemy in () if ship.fate else enemies:
        before = ship.holds.get(enemy.id, ())
        # A sensor that held it last round helps the others until its own check says otherwise.
        holding = [sensor for sensor in before if sensor in operators]
        distance = house.range_modifier(ship.at.distance(enemy.at))
        for sensor, operator in operators.items():
            if keeping := sensor in holding:
                holding.remove(sensor)
            check = _look(operator, signatures[enemy.id][sensor], distance, keeping, bool(holding))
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
        if old and not old.ghost:
            ghost = replace(contact(enemy, old), lost=fight.before.round)
            fight.track(side, enemy.id, Track(old.label, old.detail, ghost=ghost))
            fight.tell(ContactLost(side, enemy.id), (side,))
        return
    result, ship, sensor = sighting
    detail = Detail((result.margin >= house.MARGIN_TO_CLASSIFY) + (result.margin >= house.MARGIN_TO_IDENTIFY))
    track = Track(old.label, max(detail, old.detail), locked) if old else Track(label(len(tracks)), detail, locked)
    fight.track(side, enemy.id, track)
    if not old or old.ghost or track.detail > old.detail:
        fight.tell(Detected(ship.id, enemy.id, sensor, track.detail, bool(old and old.ghost)), (side,), result)
