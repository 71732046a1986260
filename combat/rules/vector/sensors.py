"""The three sensors, and what makes a ship easy or hard for each to find."""

from functools import lru_cache

from msgspec.structs import replace

from combat.rules.checks import Check
from combat.rules.vector import house
from combat.rules.vector.orders import DetectionOrder, Sensor
from combat.rules.vector.ships import Ship
from combat.rules.vector.workload import EXTRA_TASK
from shipyard.rules.crew import Skill

SCAN = {Sensor.AESA: house.AESA_SCAN, Sensor.PESA: house.PESA_SCAN, Sensor.RADSCANNER: house.RADSCANNER_SCAN}

Modifiers = tuple[tuple[str, int], ...]


def sensor_check(ship: Ship, sensor: Sensor, **target: int) -> Check:
    """Each sensor past the first costs its own operator 2. Ruling: the unnamed hands have one operator among them."""
    scan, crew = ship.figures.computer + SCAN[sensor], ship.roster()
    if crew is None:
        return ship.check(Skill.SENSORS, scan=scan, extra_sensors=EXTRA_TASK * (len(ship.sensors) - 1), **target)
    hand, worked = crew.sensor_operators(len(ship.sensors))[ship.sensors.index(sensor)]
    return ship.check_by(crew, hand, Skill.SENSORS, scan=scan, extra_sensors=EXTRA_TASK * (worked - 1), **target)


@lru_cache(maxsize=4096)
def look(operator: Modifiers, target: Modifiers, distance: int, keeping: bool, helped: bool) -> Check:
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
    signals = target.signals
    emitting = not target.fate and (Sensor.AESA in target.sensors or signals.on_the_air or signals.transponder)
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
    return replace(ship, sensors=tuple(sensor for sensor in SCAN if sensor in order.sensors), signals=order)
