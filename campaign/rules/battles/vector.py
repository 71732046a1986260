"""A meeting laid out on the vector map, with its world at the centre."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import asdict

from campaign.rules.battles.hosting import battle_names
from campaign.rules.stars.meetings import Approach, Combatant, Ground, StarMeeting
from campaign.rules.stars.setup import Options
from combat.rules.jump import LIMIT, Voyage
from combat.rules.vector.options import Options as VectorOptions
from combat.rules.vector.setup import Detail, Setup, ShipPlan, Stops
from combat.rules.vector.ships import Fate
from combat.rules.vector.state import State
from combat.rules.vector.worlds import World
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tabletop.rules.ruleset import SeatPlan

# House values, in hexes.
ORBIT, PATROL = 6, 12
"""Above the world, and far enough that a ship at rest takes hours to fall."""
NEAREST_ARRIVAL, FARTHEST_ARRIVAL = 16, 100
"""For a belt, which has no limit, and a gas giant, whose limit is days away."""
INBOUND_SPEED = 3
GAS_GIANT_MILES, GAS_GIANT_GRAVITY = 70_000, 1_100
EARTH_SIZE = 8

_BEARINGS = (Hex(-1, 0), Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1))


def _world(ground: Ground | None) -> World | None:
    if ground is None or not (ground.size or ground.gas_giant):
        return None
    return World(
        name=ground.name[:60] or "The world",
        at=ORIGIN,
        diameter=GAS_GIANT_MILES if ground.gas_giant else 1000 * ground.size,
        gravity=GAS_GIANT_GRAVITY if ground.gas_giant else 1000 * ground.size // EARTH_SIZE,
        atmosphere=ground.atmosphere or ground.gas_giant,
        gas_giant=ground.gas_giant,
    )


def _distance(approach: Approach, world: World | None) -> int:
    radius = world.radius if world else 0
    if approach in (Approach.STANDING, Approach.RUNNING):
        return max(NEAREST_ARRIVAL, min(FARTHEST_ARRIVAL, int(2 * LIMIT * radius) + 1))
    return int(6 * radius) + (ORBIT if approach is Approach.IN_ORBIT else PATROL)


def _stations(ships: Sequence[Combatant], bearing: Hex, world: World | None) -> Iterator[tuple[str, Hex]]:
    """The ships of each approach form a ball, with the largest in the middle."""
    for approach in Approach:
        group = sorted((s for s in ships if s.approach is approach and not s.aboard), key=lambda s: -s.profile.tons)
        radius = next(radius for radius in count() if len(disc(radius)) >= len(group))
        middle = bearing * (_distance(approach, world) + radius)
        yield from ((ship.id, middle + place) for ship, place in zip(group, disc(radius), strict=False))


def _options(options: Options) -> VectorOptions:
    shared = {key: on for key, on in asdict(options.battles).items() if key in VectorOptions.__struct_fields__}
    return VectorOptions(always_roll_jump=options.always_roll_jump, **shared)


def vector_setup(meeting: StarMeeting, options: Options) -> Setup:
    """Everyone has seen the others come, and knows where they are but no more."""
    world, names, plans = _world(meeting.ground), battle_names(meeting, meeting.ships), []
    for nth, side in enumerate(sides := meeting.sides):
        bearing = _BEARINGS[nth * len(_BEARINGS) // len(sides)]
        seats = {force.seat for force in meeting.forces if force.side == side}
        ships = [ship for ship in meeting.ships if ship.seat in seats]
        stations = dict(_stations(ships, bearing, world))
        plans += [
            ShipPlan(
                name=names[ship.id],
                seat=ship.seat,
                posts=ship.posts,
                turrets=ship.turrets,
                profile=ship.profile,
                crew=ship.crew,
                condition=ship.condition,
                at=stations[ship.aboard or ship.id],
                vector=bearing * -INBOUND_SPEED if ship.approach is Approach.RUNNING else ORIGIN,
                known_to={other: Detail.DETECTED for other in sides if other != side},
                unrefined=ship.unrefined,
                cargo=ship.cargo,
                flawed=ship.flawed,
                aboard=ship.aboard and names[ship.aboard],
            )
            for ship in sorted(ships, key=lambda ship: -ship.profile.tons)
        ]
    seat_plans = tuple(SeatPlan(force.seat, force.side) for force in meeting.forces)
    return Setup(
        seats=seat_plans,
        ships=tuple(plans),
        worlds=(world,) if world else (),
        options=_options(options),
        stops=Stops(options.battle_stops),
    )


def vector_voyages(meeting: StarMeeting, last: State) -> dict[str, Voyage]:
    """By ship, how each jump out of the battle turned out. A craft shares its carrier's."""
    sides, names = meeting.side_of, battle_names(meeting, meeting.ships)
    jumped = [ship for ship in last.ships.values() if ship.fate is Fate.JUMPED]
    voyages = {(s.side, s.name): last.voyages.get(s.id) or last.voyages.get(s.carrier or "") for s in jumped}
    found = ((ship.id, voyages.get((sides[ship.seat], names[ship.id]))) for ship in meeting.ships)
    return {id: voyage for id, voyage in found if voyage}
