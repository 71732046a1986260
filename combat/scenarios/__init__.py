"""Scenario files: who fights, with which ships, and from where."""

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

MOST_BYTES = 1_000_000
FARTHEST_START = 10_000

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
    posts: dict[Post, Name] = {}

    def __post_init__(self) -> None:
        if self.design not in stock_designs():
            raise ValueError(f"There is no stock design “{self.design}”; there are {', '.join(stock_designs())}")
        if max(self.at.length, self.vector.length) > FARTHEST_START:
            raise ValueError(f"A position or vector may be at most {FARTHEST_START:,} hexes long")


class SeatEntry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    side: Name | None = None
    """Its own name, unless it has allies."""
    ships: Annotated[tuple[ShipEntry, ...], Meta(max_length=500)] = ()


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: Name
    summary: str = ""
    ruleset: Literal["vector"] = "vector"
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT
    seats: Annotated[tuple[SeatEntry, ...], Meta(max_length=12)]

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
                )
                for seat in self.seats
                for ship in seat.ships
            ),
            stops=stops,
            round_limit=self.round_limit,
        )


def read(path: Path) -> Scenario:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"A scenario may be at most {MOST_BYTES:,} bytes")
        scenario = msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=Scenario)
        scenario.setup()
    except OSError as error:
        raise ScenarioError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise ScenarioError(f"{path}: {error}") from error
    return scenario


@cache
def built_in() -> dict[str, Scenario]:
    return {path.stem: read(path) for path in sorted(Path(__file__).parent.glob("*.toml"))}
