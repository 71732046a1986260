"""The boxes that a player at a table crosses off as a vessel is hit."""

from collections.abc import Iterator

from shipyard.pages.damage_boxes import Track, tally
from shipyard.rules.digits import counted, figure
from shipyard.rules.vessels.figures import METRES_A_LIFTER_ROW
from shipyard.rules.vessels.sheet import vessel_sheet
from shipyard.rules.vessels.terms import spoken
from shipyard.rules.vessels.vessel import Vessel

AS_ROWS_FILL = ("half speed", "dead in the water", "sunk")


def stores(vessel: Vessel) -> dict[str, int]:
    devices = vessel.devices
    return {
        "Tether mines": devices.tether_mines.count if devices.tether_mines else 0,
        "Drogue torpedoes": devices.drogue_torpedoes.count if devices.drogue_torpedoes else 0,
        "Barrage balloons": devices.barrage_balloons,
        "Spike droppers": devices.spike_droppers,
        "Liquid fire": devices.liquid_fire,
    }


def _tracks(vessel: Vessel) -> Iterator[Track]:
    sheet = vessel_sheet(vessel)
    if vessel.kind.flies:
        yield tally("Lifter", sheet.rows, f"rows of {counted(sheet.row, 'hit')} and {METRES_A_LIFTER_ROW} m", most=60)
    else:
        for number, result in enumerate(AS_ROWS_FILL, 1):
            yield tally(f"Flotation {number}", sheet.row, f"{sheet.row:,}, then {result}", most=30)
    yield tally("Fire", sheet.fire_limit, f"blows up at {sheet.fire_limit:,}", most=20)
    yield tally("Crew", vessel.crew, f"morale −1 for each {sheet.morale_step:,}", most=30)
    yield tally("Rowers", vessel.rowers, most=20)
    yield tally("Passengers", vessel.passengers, most=20)
    yield tally("Pumps", vessel.pumps, most=20)
    yield tally("Masts", vessel.masts)
    yield Track("Cargo", [""] * 10 * bool(vessel.cargo), f"{figure(vessel.cargo / 10)} t to a box")
    yield Track("Fuel", [""] * 10 * bool(vessel.fuel), "10% to a box")
    for weapon in vessel.weapons:
        shots = tally("", weapon.count * weapon.ammunition, "mounts, then shots", most=10)
        yield shots._replace(name=weapon.name, boxes=[f"#{n + 1}" for n in range(weapon.count)] + shots.boxes)
    yield from (tally(name, count, most=20) for name, count in stores(vessel).items())
    sets = [*map(spoken, vessel.sensors), *["radio"] * vessel.radios, *["vision aid"] * vessel.vision_aids]
    engine = [] if vessel.kind.sails or vessel.rowers else ["engine"]
    yield Track("Knocked out", [part.capitalize() for part in ("rudder", *engine, *sets)])


def vessel_boxes(vessel: Vessel) -> list[Track]:
    return [track for track in _tracks(vessel) if track.boxes]
