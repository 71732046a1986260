"""Scenario files: who fights, with which ships, and from where."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from combat.rules.vector import house
from combat.rules.vector.setup import Post, Setup, ShipPlan, Stops
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.fitting_out import profile_of
from shipyard.stock import stock_designs
from tabletop.rules.hexes import ORIGIN, Hex
from tabletop.rules.ruleset import SeatPlan

MOST_CHARACTERS = 1_000_000
MOST_SHIPS = 500
FARTHEST_START = 10_000
FASTEST_START = 200

_PATH = re.compile(r" - at (?:`key` in )?`\$\.([^`]*)`$")

Name = Annotated[str, Meta(min_length=1, max_length=60)]


class ScenarioError(ValueError):
    pass


class ShipEntry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    design: str
    at: Hex
    vector: Hex = ORIGIN
    crew: Quality = Quality.AVERAGE
    known: bool = False
    silent: bool = False
    posts: dict[Post, Name] = {}

    def __post_init__(self) -> None:
        if self.design not in stock_designs():
            raise ValueError(f"There is no stock design “{self.design}”; there are {', '.join(stock_designs())}")
        if self.at.length > FARTHEST_START:
            raise ValueError(f"A ship may start at most {FARTHEST_START:,} hexes from the centre of the map")
        if self.vector.length > FASTEST_START:
            raise ValueError(f"A ship may start at a speed of at most {FASTEST_START} hexes a round")


class SeatEntry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    side: Name | None = None
    """Its own name, unless it has allies."""
    ships: tuple[ShipEntry, ...] = ()


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: Name
    summary: str = ""
    ruleset: Literal["vector"] = "vector"
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT
    seats: Annotated[tuple[SeatEntry, ...], Meta(max_length=12)]

    def __post_init__(self) -> None:
        if sum(len(seat.ships) for seat in self.seats) > MOST_SHIPS:
            raise ValueError(f"A scenario may have at most {MOST_SHIPS} ships")

    def setup(self, stops: Stops = Stops.TWO) -> Setup:
        return Setup(
            seats=tuple(SeatPlan(seat.name, seat.side or seat.name) for seat in self.seats),
            ships=tuple(
                ShipPlan(
                    name=ship.name,
                    seat=seat.name,
                    posts=ship.posts,
                    profile=profile_of(stock_designs()[ship.design]),
                    crew=Crew(quality=ship.crew),
                    at=ship.at,
                    vector=ship.vector,
                    known=ship.known,
                    silent=ship.silent,
                )
                for seat in self.seats
                for ship in seat.ships
            ),
            stops=stops,
            round_limit=self.round_limit,
        )


def read(path: Path) -> Scenario:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
        if len(text) > MOST_CHARACTERS:
            raise ValueError(f"A scenario may be at most {MOST_CHARACTERS:,} characters long")
        scenario = msgspec.toml.decode(text, type=Scenario)
        scenario.setup()
    except OSError as error:
        raise ScenarioError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ScenarioError(f"{path}: This is not UTF-8 text. Save the file as UTF-8.") from error
    except RecursionError as error:
        raise ScenarioError(f"{path}: Its brackets are nested too deeply") from error
    except (ValueError, msgspec.DecodeError) as error:
        raise ScenarioError(f"{path}: {_PATH.sub(_place, str(error))}") from error
    return scenario


def _place(path: re.Match[str]) -> str:
    """TOML keeps no line numbers once it is parsed, so a wrong value is found by counting: "seat 1, ship 2, at"."""
    steps = re.sub(r"(seat|ship)s\[(\d+)]", lambda step: f"{step[1]} {int(step[2]) + 1}", path[1])
    return f" (at {', '.join(steps.split('.'))})"


@cache
def built_in() -> dict[str, Scenario]:
    return {path.stem: read(path) for path in sorted(Path(__file__).parent.glob("*.toml"))}
