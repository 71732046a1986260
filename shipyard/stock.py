"""The designs and vessels that come with the game."""

from functools import cache
from pathlib import Path

import msgspec

from shipyard.rules.design import Design
from shipyard.rules.vessels.reader import read_vessels
from shipyard.rules.vessels.vessel import Vessel

FOLDER = Path(__file__).parent / "designs"
VESSEL_FOLDER = Path(__file__).parent / "stock_vessels"


@cache
def stock_designs() -> dict[str, Design]:
    """Each under its file's name, smallest first."""
    designs = {path.stem: msgspec.json.decode(path.read_bytes(), type=Design) for path in FOLDER.glob("*.json")}
    return dict(sorted(designs.items(), key=lambda item: (item[1].tons, item[0])))


@cache
def stock_vessels() -> dict[str, Vessel]:
    """Each under its file's name, earliest first."""
    vessels = {path.stem: read_vessels(path.read_text("utf-8"))[0] for path in VESSEL_FOLDER.glob("*.txt")}
    return dict(sorted(vessels.items(), key=lambda item: (item[1].tech_level, item[1].tonnes, item[0])))
