"""Scenarios: who fights, with which ships, from where, and for what."""

from functools import cache
from pathlib import Path

from combat.rulesets import RULEBOOKS
from combat.rulesets.scenario import Scenario
from combat.scenarios.files import MOST_BYTES, ScenarioError, read_scenario

__all__ = ["Scenario", "ScenarioError", "built_in", "read"]


def read(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            return read_scenario(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise ScenarioError(f"{path}: {error.strerror}") from error


@cache
def built_in() -> dict[str, Scenario]:
    return {id: read(Path(__file__).with_name(f"{id}.toml")) for book in RULEBOOKS.values() for id in book.built_in}
