"""The designs that come with the game."""

from functools import cache
from pathlib import Path

import msgspec

from shipyard.rules.design import Design

FOLDER = Path(__file__).parent / "designs"


@cache
def stock_designs() -> dict[str, Design]:
    """Each under its file's name, smallest first."""
    designs = {path.stem: msgspec.json.decode(path.read_bytes(), type=Design) for path in FOLDER.glob("*.json")}
    return dict(sorted(designs.items(), key=lambda item: (item[1].tons, item[0])))
