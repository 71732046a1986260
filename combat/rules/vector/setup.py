"""What is fixed when a vector battle is made."""

from collections.abc import Iterator, Mapping
from enum import IntEnum, StrEnum
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.setups import Flaw, carrier_flaws, idle_seats, insist, seat_flaws, side_flaws
from combat.rules.vector import house
from combat.rules.vector.goals import OWN_SHIPS, Goal, Objective
from combat.rules.vector.options import Options
from combat.rules.vector.standing import Doctrine, Helm
from combat.rules.vector.worlds import World
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.profile import Profile, numbered_mounts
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


FIRST_PHASE, *_, LAST_PHASE = Phase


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


class Detail(IntEnum):
    DETECTED = 0
    CLASSIFIED = 1
    IDENTIFIED = 2


NOBODY = ""
"""In place of a seat: the post is empty, and follows the standing orders."""


class Arrival(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A ship that begins in jump space."""

    round: Annotated[int, Meta(ge=1, le=500)]
    parsecs: Annotated[int, Meta(ge=0, le=6)] = 1
    running: bool = False
    """A running jump comes out on the ship's vector, and a standing jump at rest."""


class ShipPlan(Struct, frozen=True, kw_only=True):
    name: str
    seat: str
    """The seat that holds every post not named in `posts`."""
    posts: dict[Post, str] = {}
    turrets: dict[int, str] = {}
    """By mount, the seat of a player who aims it. The gunner's post still groups the batteries."""
    profile: Profile
    crew: Crew = Crew()
    condition: Condition = Condition()
    at: Hex
    vector: Hex = ORIGIN
    known: bool = False
    """The other sides begin with this ship identified."""
    known_to: dict[str, Detail] = {}
    """The same for single sides, and in any detail."""
    silent: bool = False
    """It begins with its passive sensor alone, and its radio off."""
    transponder: bool = False
    thrust: Annotated[int, Meta(ge=1, le=1000)] = 1000
    """Thousandths of a G for each drive number. Less for a weak or laden ship."""
    unrefined: bool = False
    cargo: Annotated[int, Meta(ge=0)] | None = None
    """Tons of freight. Left out, the hold is half full."""
    flawed: bool = False
    """Its flexible batteries have a fatal flaw, of which its owner knows nothing."""
    squadron: str | None = None
    aboard: str | None = None
    """The name of the ship that carries it."""
    arrival: Arrival | None = None
    helm: Helm = Helm()
    doctrine: Doctrine = Doctrine()

    @property
    def seats(self) -> set[str]:
        """Those that give it any order."""
        return {*(self.posts.get(post, self.seat) for post in Post), *self.turrets.values()} - {NOBODY}


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A word from the scenario's author, shown to a side at a stop."""

    side: str | None = None
    """Left out, it is for every side."""
    round: Annotated[int, Meta(ge=1, le=500)] = 1
    phase: Phase | None = None
    """Left out, it is shown all through the round."""
    text: Annotated[str, Meta(min_length=1, max_length=2_000)]


class Setup(Struct, frozen=True, kw_only=True):
    seats: tuple[SeatPlan, ...]
    ships: tuple[ShipPlan, ...]
    worlds: tuple[World, ...] = ()
    goals: tuple[Goal, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    options: Options = Options()
    stops: Stops = Stops.TWO
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT

    def __post_init__(self) -> None:
        sides = {seat.name: seat.side for seat in self.seats}
        crewed = {seat for ship in self.ships for seat in ship.seats}
        insist(
            seat_flaws(self.seats, self.ships),
            chain(self._post_flaws(sides), idle_seats(self.seats, crewed)),
            chain(self._ship_flaws(sides), self._scene_flaws(sides), self._goal_flaws(sides)),
        )

    def _post_flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        for nth, ship in enumerate(self.ships):
            for seat in sorted(ship.seats - {ship.seat}):
                if seat not in sides:
                    yield ("ships", nth), f"{ship.name} is given to {seat}, which is not a seat"
                elif sides[seat] != sides[ship.seat]:
                    yield ("ships", nth), f"{ship.name} is crewed from two sides"
            if not ship.seats:
                yield ("ships", nth), f"{ship.name} has nobody at any post"

    def _ship_flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        yield from carrier_flaws(sides, self.ships)
        for nth, ship in enumerate(self.ships):
            path = ("ships", nth)
            if ship.arrival and (ship.aboard or ship.profile.jump < max(1, ship.arrival.parsecs)):
                yield path, f"{ship.name} cannot arrive by a jump of {ship.arrival.parsecs}"
            for number in ship.turrets:
                if number not in numbered_mounts(ship.profile):
                    yield path, f"{ship.name} has no turret {number}"
            for side in ship.known_to:
                if side not in sides.values():
                    yield path, f"{ship.name} is known to {side}, which is no side"
            if not ship.aboard and ship.vector.length and any(world.holds(ship.at) for world in self.worlds):
                yield path, f"{ship.name} begins inside a world; to begin landed, it must have no vector"

    def _scene_flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        if self.options.waves > 1 and self.stops is Stops.ONE:
            cause = "True turn order needs a stop for maneuver, so it cannot be played with one stop a round"
            yield ("options",), cause
        places: set[str] = set()
        for nth, world in enumerate(self.worlds):
            for name in (world.name, *(site.name for site in world.sites)):
                if name in places:
                    yield ("worlds", nth), f"Two worlds or sites are named {name}"
                places.add(name)
            yield from side_flaws(sides, ((("worlds", nth), site.side) for site in world.sites))
        yield from side_flaws(sides, ((("lessons", nth), lesson.side) for nth, lesson in enumerate(self.lessons)))

    def _goal_flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        sites = [site for world in self.worlds for site in world.sites]
        for nth, goal in enumerate(self.goals):
            path, subject = ("goals", nth), f"A goal of {goal.side}"
            yield from side_flaws(sides, [(path, goal.side)])
            if goal.objective is Objective.BOMBARD:
                if not any(site.name == goal.site and site.side != goal.side for site in sites):
                    yield path, f"{subject} is to bombard {goal.site}, which is no enemy site"
                continue
            own = goal.objective in OWN_SHIPS
            names = {ship.name for ship in self.ships if (sides[ship.seat] == goal.side) == own}
            if not 1 <= goal.needed <= len(set(goal.ships)):
                yield path, f"{subject} names fewer ships than it needs"
            for name in goal.ships:
                if name not in names:
                    yield path, f"{subject} names {name}, which is no ship of {'its own' if own else 'an enemy'}"
