"""Scenarios, campaigns and files of the usual size, times any number."""

import tomllib
from typing import Any

from msgspec.structs import replace

from bench.imports import blocks
from bench.sectors import as_file
from campaign.rules.sectors.generator import generate_sector
from shipyard.rules.vessels.writer import write_vessel
from shipyard.stock import stock_vessels
from tests.plumbing.server import ROOT

Document = dict[str, Any]
SCENARIOS = {"skirmish": 1, "carrier-action": 0, "wolf-and-convoy": 120}
"""Each with how far apart to set the copies of a ship."""
CAMPAIGNS = ("border-war", "convoy-war")


def _copy(piece: Document, nth: int, apart: int) -> Document:
    """Of a ship, a squadron or a fleet, with names of its own."""
    if not nth:
        return piece
    copy = piece | {key: f"{piece[key]} {nth}x" for key in ("name", "aboard") if key in piece}
    if "names" in piece:
        copy["names"] = [f"{name} {nth}x" for name in piece["names"]]
    if "ships" in piece:
        copy["ships"] = [_copy(ship, nth, apart) for ship in piece["ships"]]
    if apart and "at" in piece:
        copy["at"] = [piece["at"][0], piece["at"][1] + nth * apart]
    return copy


def _multiplied(file: str, times: int, apart: int = 0) -> Document:
    document = tomllib.loads((ROOT / file).read_text())
    for holder in document.get("seats") or document["sides"]:
        for key in holder.keys() & {"ships", "squadrons", "fleets"}:
            holder[key] = [_copy(piece, nth, apart) for nth in range(times) for piece in holder[key]]
    return document


def scenarios(times: int) -> list[Document]:
    return [_multiplied(f"combat/scenarios/{id}.toml", times, apart) for id, apart in SCENARIOS.items()]


def campaigns(times: int) -> list[Document]:
    return [_multiplied(f"campaign/scenarios/{id}.toml", times) for id in CAMPAIGNS]


def fleet(times: int) -> list[Document]:
    return [{"design": id, "count": 2 * times} for id in ("escort", "destroyer", "scout", "missile-cruiser")]


def ship_file(times: int) -> str:
    return blocks(times, 20 * times)


def vessel_file(times: int) -> str:
    stock = list(stock_vessels().values())[:10]
    return "\n".join(write_vessel(replace(each, name=f"{each.name} {n}")) for n in range(times) for each in stock)


def sector_file(times: int) -> str:
    """A subsector's 40 worlds, times that."""
    sector = generate_sector("survey")
    return as_file(replace(sector, worlds=sector.worlds[: 40 * times]))
