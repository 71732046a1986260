"""Where a vessel's sheet contradicts itself, and what its designer may not have meant. It can fight all the same."""

from collections.abc import Iterator

from shipyard.rules.digits import figure
from shipyard.rules.ledger import Advice, Problem
from shipyard.rules.vessels.figures import ammunition_tonnes, full_penetration, gunners, outright_loss
from shipyard.rules.vessels.vessel import Kind, Mount, Sensor, Vessel, WeaponType

CUBIC_METRES_A_TON = 14
RADAR_TECH_LEVEL = 6

Remarks = Iterator[Problem | Advice]


def _hull(vessel: Vessel) -> Remarks:
    kind = vessel.kind
    if kind.flies and vessel.ceiling < 10:
        yield Problem("ceiling", "A flyer needs a ceiling of 10 m or more.")
    if not kind.flies and vessel.ceiling:
        yield Problem("ceiling", "Only a flyer has a ceiling.")
    if not kind.flies and vessel.speed and not vessel.draft:
        yield Problem("draft", "A watercraft needs a draft, which says where it runs aground.")
    if not kind.flies and vessel.tonnes > (water := vessel.displacement * CUBIC_METRES_A_TON):
        yield Problem("displacement", f"It would not float: the whole hull displaces only {figure(water)} tonnes.")
    for field, words in (("depth", "a depth"), ("submerged_speed", "a submerged speed")):
        if bool(getattr(vessel, field)) != (kind is Kind.SUBMARINE):
            yield Problem(
                field, f"{'A submarine needs' if kind is Kind.SUBMARINE else 'Only a submarine has'} {words}."
            )
    if vessel.hydrogen and kind is not Kind.AIRSHIP:
        yield Problem("hydrogen", "Only an airship is filled with hydrogen.")
    if kind.sails and not vessel.masts:
        yield Problem("masts", "A vessel under sail needs a mast.")
    if chance := outright_loss(vessel):
        yield Advice("displacement", f"At this size, {chance:.0%} of the hits that penetrate destroy it outright.")


def _load(vessel: Vessel) -> Remarks:
    posts = gunners(vessel) + vessel.maintenance + vessel.rowers + vessel.exposed
    if posts > vessel.crew:
        yield Problem("crew", f"Gunners, maintenance, rowers and exposed hands come to {posts:,}: more than the crew.")
    if vessel.kind is Kind.GALLEY and not vessel.rowers:
        yield Problem("rowers", "A galley needs rowers.")
    if (load := vessel.cargo + vessel.fuel + ammunition_tonnes(vessel)) > vessel.tonnes:
        yield Problem(
            "tonnes", f"Cargo, fuel and ammunition come to {figure(load)} tonnes: more than the whole vessel."
        )
    if vessel.fuel and not vessel.endurance:
        yield Problem("endurance", "Say how many hours the fuel lasts.")
    if vessel.speed and not (vessel.fuel or vessel.rowers or vessel.kind.sails):
        yield Advice("fuel", "With no fuel, it never needs any, and fuel hits pass it by.")


def _weapons(vessel: Vessel) -> Remarks:
    for index, weapon in enumerate(vessel.weapons):
        row, name = f"weapons.{index}", weapon.name
        if weapon.type is WeaponType.DEPTH_BOMB:
            if not (weapon.concussion and weapon.burst):
                yield Problem(row, f"{name}: a depth bomb needs concussion and a burst radius.")
            continue
        if not weapon.range:
            yield Problem(f"{row}.range", f"{name} needs a range.")
        if not full_penetration(weapon):
            yield Problem(f"{row}.penetration", f"{name} can hurt nothing without penetration.")
        if weapon.concussion and not weapon.type.is_torpedo:
            yield Problem(f"{row}.concussion", f"{name}: only torpedoes and depth bombs use concussion.")
        if weapon.type is WeaponType.BOMB and not vessel.kind.flies:
            yield Problem(f"{row}.type", f"{name}: only a flyer drops bombs.")
        if weapon.shield and weapon.mount is not Mount.OPEN:
            yield Advice(f"{row}.shield", f"{name}: a shield counts only on an open mount.")
        if not weapon.ammunition:
            yield Advice(f"{row}.ammunition", f"{name} has nothing to fire.")


def _equipment(vessel: Vessel) -> Remarks:
    devices, submarine = vessel.devices, vessel.kind is Kind.SUBMARINE
    for field in ("drogue_torpedoes", "spike_droppers", "liquid_fire"):
        if getattr(devices, field) and not vessel.kind.flies:
            yield Problem(f"devices.{field}", f"Only a flyer can use {field.replace('_', ' ')}.")
    if devices.torpedo_nets and vessel.kind.flies:
        yield Problem("devices.torpedo_nets", "A flyer has no use for torpedo nets.")
    if devices.snorkel and not submarine:
        yield Problem("devices.snorkel", "Only a submarine has a snorkel.")
    if Sensor.PERISCOPE in vessel.sensors and not submarine:
        yield Problem("sensors", "Only a submarine has a periscope.")
    if submarine and not set(vessel.sensors) - {Sensor.RADAR}:
        yield Advice("sensors", "With no periscope or sonar, it must surface to find a target.")
    if Sensor.RADAR in vessel.sensors and vessel.tech_level < RADAR_TECH_LEVEL:
        yield Problem("sensors", f"Radar needs TL{RADAR_TECH_LEVEL}.")


def remarks_on(vessel: Vessel) -> list[Problem | Advice]:
    return [*_hull(vessel), *_load(vessel), *_weapons(vessel), *_equipment(vessel)]
