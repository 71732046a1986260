"""What is fixed when a line battle is made."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.line.options import Options
from combat.rules.setups import Flaw, carrier_flaws, idle_seats, insist, seat_flaws, side_flaws
from combat.rules.sites import Site
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew
from shipyard.rules.profile import Profile
from tabletop.rules.ruleset import SeatPlan

MOST_SHIPS, MOST_SQUADRONS = 5_000, 400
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
        insist(
            self._size_flaws(),
            seat_flaws(self.seats, self.ships),
            chain(
                idle_seats(self.seats, {s.seat for s in self.ships}), self._ship_flaws(sides), self._site_flaws(sides)
            ),
        )

    def _size_flaws(self) -> Iterator[Flaw]:
        if (count := len({seat.side for seat in self.seats})) != 2:
            yield ("seats",), f"A line battle has exactly two sides, and this has {count}"
        if len(self.ships) > MOST_SHIPS:
            yield (), f"A line battle has at most {MOST_SHIPS:,} ships, and this has {len(self.ships):,}"
        if len({(ship.seat, ship.squadron_name) for ship in self.ships}) > MOST_SQUADRONS:
            yield (), f"A line battle has at most {MOST_SQUADRONS} squadrons"

    def _ship_flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        yield from carrier_flaws(sides, self.ships)
        for nth, ship in enumerate(self.ships):
            if sides[ship.seat] == self.unseen and not ship.aboard and not ship.profile.black_globe:
                yield ("ships", nth), f"{self.unseen} cannot arrive unseen, since {ship.name} has no black globe"

    def _site_flaws(self, sides: Mapping[str, str]) -> Iterator[Flaw]:
        names = Counter(site.name for site in self.sites)
        yield from ((("sites",), f"Two sites are named {name}") for name, count in names.items() if count > 1)
        yield from side_flaws(sides, ((("sites", nth, "side"), site.side) for nth, site in enumerate(self.sites)))
        yield from side_flaws(sides, ((("bases", nth), side) for nth, side in enumerate(self.bases)))
        yield from side_flaws(sides, [(("unseen",), self.unseen)])
