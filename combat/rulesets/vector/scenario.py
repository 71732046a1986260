"""A vector scenario as its author writes it, and the battle that it sets up."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from combat.rules.setups import MOST_SEATS
from combat.rules.vector import house
from combat.rules.vector.goals import Goal
from combat.rules.vector.options import Options
from combat.rules.vector.setup import Arrival, Detail, Lesson, Post, Setup, ShipPlan, Stops
from combat.rules.vector.standing import Doctrine, Helm
from combat.rules.vector.worlds import World
from combat.rulesets.prior_damage import Damage
from combat.rulesets.scenario import Name, Path, Scenario, Seat
from combat.rulesets.starships import outfit
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Design
from shipyard.rules.record import Record
from tabletop.rules.hexes import ORIGIN, Hex

MOST_SHIPS = 500

Holder = Annotated[str, Meta(max_length=60, description='A seat of the same side, or "" for nobody.')]


class ShipEntry(Record, frozen=True, kw_only=True):
    name: Name
    design: Name
    """A key of the scenario's `designs`, or else a stock design."""
    at: Hex
    vector: Hex = ORIGIN
    crew: Name = Quality.AVERAGE.value
    """A key of the scenario's `crews`, or else a quality."""
    damage: Damage = Damage()
    known: bool = False
    known_to: dict[Name, Literal["detected", "classified", "identified"]] = {}
    silent: bool = False
    transponder: bool = False
    posts: dict[Post, Holder] = {}
    turrets: dict[int, Holder] = {}
    thrust: Annotated[int, Meta(ge=1, le=1000)] = 1000
    cargo: Annotated[int, Meta(ge=0)] | None = None
    unrefined: bool = False
    flawed: bool = False
    squadron: Name | None = None
    aboard: Name | None = None
    arrival: Arrival | None = None
    helm: Helm = Helm()
    doctrine: Doctrine = Doctrine()


class SeatEntry(Seat, frozen=True, kw_only=True):
    ships: tuple[ShipEntry, ...] = ()


class VectorScenario(Scenario, frozen=True, kw_only=True):
    ruleset: Literal["vector"] = "vector"
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT
    stops: Stops = Stops.TWO
    options: Options = Options()
    seats: Annotated[tuple[SeatEntry, ...], Meta(max_length=MOST_SEATS)]
    worlds: Annotated[tuple[World, ...], Meta(max_length=20)] = ()
    goals: Annotated[tuple[Goal, ...], Meta(max_length=30)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=100)] = ()
    designs: Annotated[dict[Name, Design], Meta(max_length=100)] = {}
    crews: Annotated[dict[Name, Crew], Meta(max_length=100)] = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(len(seat.ships) for seat in self.seats) > MOST_SHIPS:
            raise ValueError(f"A scenario may have at most {MOST_SHIPS} ships")

    def ships(self) -> Iterator[tuple[Path, SeatEntry, ShipEntry]]:
        for row, seat in enumerate(self.seats):
            for nth, ship in enumerate(seat.ships):
                yield ("seats", row, "ships", nth), seat, ship

    def ship_paths(self) -> list[Path]:
        return [path for path, _, _ in self.ships()]

    def plan(self, seat: SeatEntry, ship: ShipEntry) -> ShipPlan:
        """Every other key of a ship means to the rules what it means here."""
        known_to = {side: Detail[detail.upper()] for side, detail in ship.known_to.items()}
        given: dict[str, Any] = asdict(ship) | outfit(self, ship) | {"known_to": known_to}
        del given["design"], given["damage"]
        return ShipPlan(seat=seat.name, **given)

    def setup(self) -> Setup:
        return Setup(
            seats=tuple(seat.plan for seat in self.seats),
            ships=tuple(self.plan(seat, ship) for _, seat, ship in self.ships()),
            worlds=self.worlds,
            goals=self.goals,
            lessons=self.lessons,
            options=self.options,
            stops=self.stops,
            round_limit=self.round_limit,
        )
