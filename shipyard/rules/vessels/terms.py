"""The words and units of a vessel file. The first name of each term is the one that is written."""

import re
from decimal import Decimal
from typing import NamedTuple

from shipyard.rules.vessels.vessel import Arc, Kind, Mount, Quality, Sensor, WeaponType

_DASHES = re.compile(r"[-_\u2010-\u2015]")

Units = dict[str, Decimal]
"""How many of the first unit each is worth."""


def _units(worths: dict[str, str]) -> Units:
    return {name: Decimal(worth) for names, worth in worths.items() for name in names.split()}


SPEED = _units({"km/h kph kmh": "1", "knots knot kt kts kn": "1.852", "mph": "1.609344"})
LENGTH = _units(
    {
        "m metres meters metre meter": "1",
        "km": "1000",
        "ft feet": "0.3048",
        "yd yds yards": "0.9144",
        "fathoms": "1.8288",
    }
)
MASS = _units({"t tonnes tonne tons ton": "1", "kg": "0.001"})
SHOT = _units({"kg": "1", "t tonnes tonne tons ton": "1000", "lb lbs": "0.45359237"})
VOLUME = _units({"tons ton dtons dt t": "1"})
TIME = _units({"hours hour hrs h": "1", "days day": "24", "weeks week": "168"})


class Term(NamedTuple):
    names: tuple[str, ...]
    units: Units = {}


def _term(names: str, units: Units | None = None) -> Term:
    return Term(tuple(names.split(", ")), units or {})


VESSEL = {
    "name": _term("Vessel, name"),
    "role": _term("Role, class"),
    "kind": _term("Kind"),
    "tech_level": _term("Tech level, TL"),
    "tonnes": _term("Tonnes, tonnage, mass", MASS),
    "displacement": _term("Displacement, displacement tons, dtons", VOLUME),
    "speed": _term("Speed", SPEED),
    "submerged_speed": _term("Submerged speed, submerged", SPEED),
    "draft": _term("Draft, draught", LENGTH),
    "depth": _term("Depth, diving depth", LENGTH),
    "ceiling": _term("Ceiling", LENGTH),
    "hydrogen": _term("Hydrogen"),
    "masts": _term("Masts"),
    "pumps": _term("Pumps"),
    "armor": _term("Armour, armor"),
    "crew": _term("Crew"),
    "quality": _term("Quality, crew quality"),
    "maintenance": _term("Maintenance, maintenance crew, damage control"),
    "rowers": _term("Rowers, turncranks"),
    "exposed": _term("Exposed, exposed crew"),
    "passengers": _term("Passengers"),
    "cargo": _term("Cargo", MASS),
    "fuel": _term("Fuel", MASS),
    "endurance": _term("Endurance", TIME),
    "sensors": _term("Sensors, sensor"),
    "radios": _term("Radios, radio"),
    "vision_aids": _term("Vision aids"),
    "devices": _term("Devices, device"),
    "weapons": _term("Weapon, weapons, gun, guns"),
    "notes": _term("Note, notes"),
}
ARMOR = {
    "belt": _term("belt, belly"),
    "hull": _term("hull"),
    "deck": _term("deck"),
    "superstructure": _term("superstructure"),
    "turret": _term("turret, turrets"),
}
WEAPON = {
    "type": _term("type"),
    "mount": _term("mount"),
    "shield": _term("shield, gunshield, gun shield, shielded"),
    "arcs": _term("arcs, arc"),
    "range": _term("range, short range", LENGTH),
    "penetration": _term("penetration, pen"),
    "concussion": _term("concussion"),
    "burst": _term("burst, burst radius", LENGTH),
    "high_angle": _term("high angle, AA"),
    "crew": _term("crew"),
    "ammunition": _term("ammunition, ammo"),
    "shot_kg": _term("shot", SHOT),
}
DEVICES = {
    "ram": _term("ram"),
    "torpedo_nets": _term("torpedo nets, nets"),
    "snorkel": _term("snorkel"),
    "barrage_balloons": _term("barrage balloons, barrage balloon, balloons"),
    "spike_droppers": _term("spike droppers, spike dropper, spikes"),
    "liquid_fire": _term("liquid fire"),
}
CABLES = {
    "tether_mines": _term("Tether mines, tether mine"),
    "drogue_torpedoes": _term("Drogue torpedoes, drogue torpedo"),
}
CHARGES = {name: WEAPON[name] for name in ("penetration", "concussion")}

OTHER_WORDS: dict[type, dict[str, str]] = {
    Kind: {kind.label.lower(): kind for kind in Kind} | {"sub": Kind.SUBMARINE, "zeppelin": Kind.AIRSHIP},
    Quality: {},
    WeaponType: {"depth charge": WeaponType.DEPTH_BOMB, "aerial torpedo": WeaponType.TORPEDO},
    Mount: {"open mount": Mount.OPEN, "casemate": Mount.HULL},
    Arc: {"fore": Arc.BOW, "forward": Arc.BOW, "ahead": Arc.BOW, "aft": Arc.STERN, "astern": Arc.STERN},
    Sensor: {},
}
"""What else a choice may be called, besides its own value."""


def spoken(words: str) -> str:
    """In lower case, with one space for any run of spaces, hyphens and underscores."""
    return " ".join(_DASHES.sub(" ", words).lower().split())
