"""Scenarios: who fights, with which ships, from where, and for what."""

from functools import cache
from pathlib import Path

from combat.scenarios.files import MOST_BYTES, ScenarioError, read_scenario
from combat.scenarios.scenario import Scenario

__all__ = ["Scenario", "ScenarioError", "built_in", "read"]

BUILT_IN = (
    "first-duel",
    "duel",
    "ambush",
    "jump-limit",
    "gas-giant",
    "boarding",
    "convoy",
    "bombardment",
    "carrier-strike",
    "skirmish",
)
"""In the order in which a newcomer should meet them."""


def read(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            return read_scenario(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise ScenarioError(f"{path}: {error.strerror}") from error


@cache
def built_in() -> dict[str, Scenario]:
    return {id: read(Path(__file__).with_name(f"{id}.toml")) for id in BUILT_IN}
