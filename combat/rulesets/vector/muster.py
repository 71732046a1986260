"""Where each ship of a fleet starts a vector battle."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from combat.hangars import SMALLEST_SHIP
from combat.muster import Force, Terms, roll_call
from combat.rules.vector import house
from combat.rules.vector.setup import Setup, ShipPlan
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


def _unplaced(forces: Sequence[Force], side: str) -> Iterator[ShipPlan]:
    for roll in roll_call(forces, side):
        flight = roll[0].name if roll[0].profile.tons < SMALLEST_SHIP and len(roll) > 1 else None
        yield from (ShipPlan(**ship._asdict(), at=ORIGIN, squadron=flight) for ship in roll)


def vector_setup(forces: Sequence[Force], terms: Terms) -> Setup:
    """The largest ships are in the middle of each side. None is known to the enemy until it is detected."""
    sides = list(dict.fromkeys(force.side for force in forces))
    ships = []
    for nth, side in enumerate(sides):
        bearing = _BEARINGS[nth * len(_BEARINGS) // len(sides)]
        roll = sorted(_unplaced(forces, side), key=lambda s: -s.profile.tons)
        free = [ship.name for ship in roll if not ship.aboard]
        stations = dict(zip(free, _stations(len(free), bearing), strict=True))
        ships += [replace(s, at=stations[s.aboard or s.name], vector=bearing * -OPENING_SPEED) for s in roll]
    seats = tuple(SeatPlan(force.seat, force.side) for force in forces)
    return Setup(seats=seats, ships=tuple(ships), round_limit=terms.round_limit or house.ROUND_LIMIT)
