"""What is fixed when a line battle is made."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.line.options import Options
from combat.rules.sites import Site
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.profile import Profile
from tabletop.rules.ruleset import SeatPlan

MOST_SEATS, MOST_SHIPS, MOST_SQUADRONS = 12, 5_000, 400
ROUND_LIMIT = 60


class Phase(StrEnum):
    FORMATION = "formation"
    """High Guard's steps 1 to 3: the lines form, and the initiative settles the range."""
    COMBAT = "combat"
    """Steps 4 to 9, from the pre-combat decisions to repair."""


class Stops(StrEnum):
    TWO = "two"
    ONE = "one"


STOPS = {Stops.TWO: (Phase.FORMATION.value, Phase.COMBAT.value), Stops.ONE: (Phase.FORMATION.value,)}


class ShipPlan(Struct, frozen=True, kw_only=True):
    name: str
    """No two ships of a side share one."""
    seat: str
    profile: Profile
    crew: Crew = Crew()
    condition: Condition = Condition()
    """The damage and the spent stocks with which it arrives."""
    squadron: str | None = None
    """Left out, a seat's ships of one class are a squadron, named for the class."""
    aboard: str | None = None
    """The name of the ship that carries it."""
    reserve: bool = False
    """Its squadron begins with orders to stay in the reserve. One that has no weapons does so anyway."""
    flawed: bool = False
    """Its flexible batteries have a fatal flaw, of which its owner knows nothing."""

    @property
    def squadron_name(self) -> str:
        return self.squadron or self.profile.name


class Setup(Struct, frozen=True, kw_only=True):
    seats: tuple[SeatPlan, ...]
    """Of exactly two sides. A side's first seat in play picks the range."""
    ships: tuple[ShipPlan, ...]
    sites: tuple[Site, ...] = ()
    """A side loses when all of its sites have capitulated."""
    bases: tuple[str, ...] = ()
    """The sides that have a base behind their reserve, with missiles, sand and fuel."""
    unseen: str | None = None
    """A side that arrives under black globes, and is not fired on in the first round."""
    options: Options = Options()
    stops: Stops = Stops.TWO
    round_limit: Annotated[int, Meta(ge=1, le=500)] = ROUND_LIMIT

    def __post_init__(self) -> None:
        sides = {seat.name: seat.side for seat in self.seats}
        if fault := next(chain(self._seat_faults(sides), self._ship_faults(sides), self._site_faults(sides)), None):
            raise ValueError(fault)

    def _seat_faults(self, sides: Mapping[str, str]) -> Iterator[str]:
        if len(sides) < len(self.seats):
            yield "Two seats have the same name"
        if len(set(sides.values())) != 2:
            yield "A line battle has exactly two sides"
        if len(sides) > MOST_SEATS:
            yield f"A battle has at most {MOST_SEATS} seats"
        yield from (f"{s.name} is given to {s.seat}, which is not a seat" for s in self.ships if s.seat not in sides)
        crewed = {ship.seat for ship in self.ships}
        yield from (f"{seat} has no ship" for seat in sides if seat not in crewed)

    def _ship_faults(self, sides: Mapping[str, str]) -> Iterator[str]:
        if len(self.ships) > MOST_SHIPS:
            yield f"A line battle has at most {MOST_SHIPS:,} ships, and this has {len(self.ships):,}"
        if len({(ship.seat, ship.squadron_name) for ship in self.ships}) > MOST_SQUADRONS:
            yield f"A line battle has at most {MOST_SQUADRONS} squadrons"
        for (side, name), count in Counter((sides[ship.seat], ship.name) for ship in self.ships).items():
            if count > 1:
                yield f"{side} has {count} ships named {name}"
        named = {(sides[ship.seat], ship.name): ship for ship in self.ships}
        for ship in self.ships:
            carrier = named.get((sides[ship.seat], ship.aboard or ""))
            if ship.aboard and (not carrier or carrier.aboard or carrier.profile.tons <= ship.profile.tons):
                yield f"{ship.name} cannot be aboard {ship.aboard}: a carrier is a larger, free ship of its side"
            if sides[ship.seat] == self.unseen and not ship.aboard and not ship.profile.black_globe:
                yield f"{self.unseen} cannot arrive unseen, since {ship.name} has no black globe"

    def _site_faults(self, sides: Mapping[str, str]) -> Iterator[str]:
        names = Counter(site.name for site in self.sites)
        yield from (f"Two sites are named {name}" for name, count in names.items() if count > 1)
        for side in (*(site.side for site in self.sites), *self.bases, self.unseen):
            if side is not None and side not in sides.values():
                yield f"{side} is not a side"
