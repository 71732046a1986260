"""From fleets to a battle: whether they may fight, and where each ship starts."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.hangars import SMALLEST_SHIP, berths
from combat.rules.vector import house
from combat.rules.vector.setup import MOST_SEATS, Setup, ShipPlan, Stops
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import Fleet, Limits, ship_names
from shipyard.rules.sheet import sheet_of
from shipyard.rules.tournament import fleet_sheet
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tabletop.rules.ruleset import SeatPlan

MOST_SHIPS = 120
MOST_MOUNTS = 15_000
"""Both are for one side."""
MOST_FLEETS = MOST_SEATS

# House values. The sides start just outside laser reach, closing.
OPENING_RANGE = 24
OPENING_SPEED = 2
OPEN_ORDER_UP_TO = 19
"""So many ships keep an empty hex between them."""

_BEARINGS = (Hex(-1, 0), Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1))


class Terms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The referee's choices for a battle between fleets."""

    allow_rule_breaking: bool = False
    """Designs that break High Guard's rules may fight."""
    limits: Limits = Limits()
    """What every fleet must keep to."""
    round_limit: Annotated[int, Meta(ge=1, le=500)] = house.ROUND_LIMIT


class Force(Struct, frozen=True, kw_only=True):
    """A fleet in a seat."""

    seat: str
    side: str
    fleet: Fleet
    crews: dict[int, Crew] = {}
    """By squadron, the named crew of its first ship."""


def _mounts(design: Design) -> int:
    return sum(run.count for run in profile_of(design).mounts)


def faults(forces: Sequence[Force], terms: Terms) -> Iterator[str]:
    """Why these may not fight. Each names designs, so it is only for someone who may read them."""
    for side in dict.fromkeys(force.side for force in forces):
        squadrons = [each for force in forces if force.side == side for each in force.fleet.squadrons]
        ships = sum(each.count for each in squadrons)
        mounts = sum(each.count * _mounts(each.design) for each in squadrons)
        if ships > MOST_SHIPS:
            yield f"A vector battle takes at most {MOST_SHIPS} ships a side, and this one has {ships:,}."
        elif mounts > MOST_MOUNTS:
            yield f"A vector battle takes at most {MOST_MOUNTS:,} turrets and bays a side, and this one has {mounts:,}."
    for force in forces:
        if not force.fleet.squadrons:
            yield f"{force.fleet.name} has no ships."
        yield from (problem.text for problem in fleet_sheet(force.fleet, terms.limits).problems)
        for design in () if terms.allow_rule_breaking else force.fleet.classes():
            if problems := sheet_of(design).problems:
                yield f"{design.name} may fight only if rule-breaking designs are allowed. {problems[0].text}"


def even_match(fleet: Fleet, designs: Mapping[str, Design]) -> tuple[str, int]:
    """The armed design nearest in price to the fleet's average ship, and how many of it the same money buys."""
    prices = {id: sheet_of(design).figures.price for id, design in designs.items() if _mounts(design)}
    worth = max(1, sum(ships * sheet_of(design).figures.price for design, ships in fleet.classes().items()))
    each = worth / Decimal(fleet.ships or 1)
    nearest = min(prices, key=lambda id: max(prices[id] / each, each / prices[id]))
    most = min(fleet.ships if fleet.ships == 1 else MOST_SHIPS, MOST_MOUNTS // _mounts(designs[nearest]))
    return nearest, max(1, min(most, round(worth / prices[nearest])))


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


def vector_setup(forces: Sequence[Force], terms: Terms, stops: Stops = Stops.TWO) -> Setup:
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
    return Setup(seats=seats, ships=tuple(ships), stops=stops, round_limit=terms.round_limit)
