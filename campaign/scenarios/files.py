"""Campaigns as TOML files. The ready-made ones are in this folder."""

from functools import cache
from pathlib import Path
from typing import Any

from campaign.scenarios.parts import fault
from campaign.scenarios.scenario import AnyFile
from campaign.scenarios.stars import StarFile, star_setup
from combat.scenarios.faults import Faulty, converted
from combat.scenarios.files import ScenarioError, read_toml

MOST_BYTES = 3_500_000
"""Within what the server takes in one request."""

SETUPS: dict[type[AnyFile], Any] = {StarFile: star_setup}
FILES = {str(kind.__struct_config__.tag): kind for kind in SETUPS}


def shaped(data: dict[str, Any]) -> AnyFile:
    name = data.get("theatre", "stars")
    if not isinstance(name, str) or name not in FILES:
        raise fault(("theatre",), f"The theatre is {' or '.join(FILES)}")
    file: AnyFile = converted(data, FILES[name])
    return file


def setup_of(file: AnyFile) -> Any:
    """Raises Faulty."""
    try:
        return SETUPS[type(file)](file)
    except Faulty:
        raise
    except ValueError as error:
        raise fault((), error) from None


def read_campaign(data: bytes, name: str) -> AnyFile:
    """Its shape is checked, but not yet what it names."""
    if len(data) > MOST_BYTES:
        raise ScenarioError(f"{name}: A campaign file may be at most {MOST_BYTES / 10**6} MB")
    return read_toml(data, name, shaped)


@cache
def ready_made() -> dict[str, AnyFile]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return {path.stem: read_campaign(path.read_bytes(), path.name) for path in paths}
