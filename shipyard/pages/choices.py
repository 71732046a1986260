"""The words for each value in the shipyard's drop-down lists."""

from collections.abc import Iterable
from typing import Any

from shipyard.rules.armament import BAY_USES
from shipyard.rules.computers import COMPUTERS
from shipyard.rules.crew import QUALITY_SKILL, Skill
from shipyard.rules.design import Part, Service
from shipyard.rules.flexible import PROGRAMS
from shipyard.rules.hull import CONFIGURATIONS
from shipyard.rules.vessels import vessel
from shipyard.rules.weapons import BAY_WEAPONS, SPINAL_WEAPONS, TURRET_WEAPONS, Weapon


def _weapons(weapons: Iterable[Weapon]) -> dict[str, str]:
    return {weapon: weapon.singular.capitalize() for weapon in weapons}


def _numbers(most: int, words: str) -> dict[int, str]:
    return {0: "None"} | {number: words.format(number) for number in range(1, most + 1)}


def _named(values: Iterable[str]) -> dict[str, str]:
    return {value: value.replace("_", " ").capitalize() for value in values}


_COMPUTERS = {model: f"{model.label} · TL{row.tech_level}" for model, row in COMPUTERS.items() if row.tons}

CHOICES: dict[str, dict[Any, str]] = {
    "service": {service: service.capitalize() for service in Service},
    "configuration": {code: f"{code} {shape.name}, {shape.streamlining}" for code, shape in CONFIGURATIONS.items()},
    "jump": _numbers(6, "Jump-{}"),
    "maneuver": _numbers(6, "{} G"),
    "screen": _numbers(9, "Factor {}"),
    "computer": {"none": "None"} | _COMPUTERS,
    "backup_computer": {"": "As the main one"} | _COMPUTERS,
    "turret_weapon": {"": "Empty"} | _weapons(TURRET_WEAPONS),
    "turret_types": {weapon: weapon.plural.capitalize() for weapon in TURRET_WEAPONS},
    "bay_weapon": _weapons(weapon for weapon, _ in BAY_WEAPONS) | {"": "No weapon"},
    "bay_tons": {50: "50 tons", 100: "100 tons"},
    "bay_use": {use: words.capitalize() for use, words in BAY_USES.items()},
    "spinal_weapon": {"": "None"} | _weapons(SPINAL_WEAPONS),
    "spinal_code": {
        code: f"{code} · particle TL{row.tech_level}, meson TL{SPINAL_WEAPONS[Weapon.MESON][code].tech_level}"
        for code, row in SPINAL_WEAPONS[Weapon.PARTICLE].items()
    },
    "programs": {program: f"{software.name}, MCr{software.price}" for program, software in PROGRAMS.items()},
    "part": _named(Part),
    "replaces": {"": "Nothing", "jump": "Jump drive", "maneuver": "Maneuver drive", "power_plant": "Power plant"},
    "bay_missiles": {"larger": "Larger than turret missiles", "same": "The same as turret missiles"},
    "bay_launchers": {"by_factor": "By its factor", "two": "Always two"},
    "magazine_prices": {"main_text": "The article's main text", "appendix": "The article's appendix"},
    "bombardment_rounds": {36: "36 rounds", 72: "72 rounds"},
    "quality": {quality: f"{quality.capitalize()}, skill {level}" for quality, level in QUALITY_SKILL.items()},
    "skill": {skill: skill.label for skill in Skill},
    "starport": {code: f"Class {code}" for code in "ABCDEX"},
    "vessel_kind": {kind: kind.label for kind in vessel.Kind},
    "vessel_quality": _named(vessel.Quality),
    "weapon_type": _named(vessel.WeaponType),
    "mount": _named(vessel.Mount),
    "arcs": _named(vessel.Arc),
}
