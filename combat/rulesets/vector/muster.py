"""Where each ship of a fleet starts a vector battle."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from combat.hangars import SMALLEST_SHIP, berths
from combat.muster import Force, Terms
from combat.rules.vector import house
from combat.rules.vector.setup import Setup, ShipPlan
from shipyard.rules.crew import Crew
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import ship_names
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tabletop.rules.ruleset import SeatPlan

# House values. The sides start just outside laser reach, closing.
OPENING_RANGE = 24
OPENING_SPEED = 2
OPEN_ORDER_UP_TO = 19
"""So many ships keep an empty hex between them."""

_BEARINGS = (Hex(-1, 0), Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1))


def _stations(ships: int, bearing: Hex) -> list[Hex]:
    """A ball of ships, filled from its middle, whose near edge is half the opening range from the map's centre."""
    radius = next(radius for radius in count() if len(disc(radius)) >= ships)
    spacing = 2 if ships <= OPEN_ORDER_UP_TO else 1
    middle = bearing * (OPENING_RANGE // 2 + radius * spacing)
    return [middle + place * spacing for place in disc(radius)[:ships]]


def _roll_call(forces: Sequence[Force]) -> Iterator[ShipPlan]:
    """The ships of one side, not yet placed. Each fleet's small craft are aboard its carriers, as far as they fit."""
    rolls = iter(ship_names(tuple(squadron for force in forces for squadron in force.fleet.squadrons)))
    for force in forces:
        named = [(squadron, next(rolls)) for squadron in force.fleet.squadrons]
        aboard = berths({name: squadron.design for squadron, roll in named for name in roll})
        for index, (squadron, roll) in enumerate(named):
            profile, hands = profile_of(squadron.design), Crew(quality=squadron.crew)
            for nth, name in enumerate(roll):
                yield ShipPlan(
                    name=name,
                    seat=force.seat,
                    profile=profile,
                    crew=hands if nth else force.crews.get(index, hands),
                    at=ORIGIN,
                    aboard=aboard.get(name),
                    squadron=roll[0] if profile.tons < SMALLEST_SHIP and len(roll) > 1 else None,
                )


def vector_setup(forces: Sequence[Force], terms: Terms) -> Setup:
    """The largest ships are in the middle of each side. None is known to the enemy until it is detected."""
    sides = list(dict.fromkeys(force.side for force in forces))
    ships = []
    for nth, side in enumerate(sides):
        bearing = _BEARINGS[nth * len(_BEARINGS) // len(sides)]
        roll = sorted(_roll_call([force for force in forces if force.side == side]), key=lambda s: -s.profile.tons)
        free = [ship.name for ship in roll if not ship.aboard]
        stations = dict(zip(free, _stations(len(free), bearing), strict=True))
        ships += [replace(s, at=stations[s.aboard or s.name], vector=bearing * -OPENING_SPEED) for s in roll]
    seats = tuple(SeatPlan(force.seat, force.side) for force in forces)
    return Setup(seats=seats, ships=tuple(ships), round_limit=terms.round_limit or house.ROUND_LIMIT)
