"""What is fixed when a vector battle is made."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.vector import house
from shipyard.rules.crew import Crew
from shipyard.rules.profile import Profile
from tabletop.rules.hexes import ORIGIN, Hex
from tabletop.rules.ruleset import SeatPlan


class Phase(StrEnum):
    DETECTION = "detection"
    MANEUVER = "maneuver"
    MOVEMENT = "movement"
    FIRE = "fire"
    POINT_DEFENCE = "point_defence"
    LAUNCH = "launch"
    REPAIR = "repair"


class Stops(StrEnum):
    EVERY_PHASE = "every_phase"
    TWO = "two"
    ONE = "one"


STOPS = {
    # Movement follows from the plots and leaves nothing to decide.
    Stops.EVERY_PHASE: tuple(phase.value for phase in Phase if phase is not Phase.MOVEMENT),
    Stops.TWO: (Phase.MANEUVER.value, Phase.FIRE.value),
    Stops.ONE: (Phase.FIRE.value,),
}


class Post(StrEnum):
    SENSORS = "sensors"
    PILOT = "pilot"
    GUNNER = "gunner"
    ENGINEER = "engineer"


class ShipPlan(Struct, frozen=True, kw_only=True):
    name: str
    seat: str
    """The seat that holds every post not named in `posts`."""
    posts: dict[Post, str] = {}
    profile: Profile
    crew: Crew = Crew()
    at: Hex
    vector: Hex = ORIGIN
    known: bool = False
    """The other sides begin with this ship identified."""
    silent: bool = False
    """It begins with its passive sensor alone."""


class Setup(Struct, frozen=True, kw_only=True):
    seats: tuple[SeatPlan, ...]
    ships: tuple[ShipPlan, ...]
    stops: Stops = Stops.TWO
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT

    def __post_init__(self) -> None:
        sides = {seat.name: seat.side for seat in self.seats}
        if len(sides) < len(self.seats):
            raise ValueError("Two seats have the same name")
        if len(set(sides.values())) < 2:
            raise ValueError("A battle needs at least two sides")
        for ship in self.ships:
            for seat in (ship.seat, *ship.posts.values()):
                if seat not in sides:
                    raise ValueError(f"{ship.name} is given to {seat}, which is not a seat")
                if sides[seat] != sides[ship.seat]:
                    raise ValueError(f"{ship.name} is crewed from two sides")
        crewed = {seat for ship in self.ships for seat in (ship.seat, *ship.posts.values())}
        if idle := [seat for seat in sides if seat not in crewed]:
            raise ValueError(f"{idle[0]} has no ship")
        for (side, name), count in Counter((sides[ship.seat], ship.name) for ship in self.ships).items():
            if count > 1:
                raise ValueError(f"{side} has {count} ships named {name}")
