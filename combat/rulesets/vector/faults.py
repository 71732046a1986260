"""What is wrong with a vector scenario, and where in it."""

from collections.abc import Iterator

from combat.rulesets.scenario import Fault
from combat.rulesets.starships import design_of, outfit_faults
from combat.rulesets.vector.scenario import ShipEntry, VectorScenario
from shipyard.rules.fitting_out import profile_of
from tabletop.rules.hexes import Hex

FARTHEST_START = 10_000
FASTEST_START = 200
MOST_MOUNTS = 30_000


def faults(scenario: VectorScenario) -> Iterator[Fault]:
    yield from outfit_faults(scenario, ((path, ship, 1) for path, _, ship in scenario.ships()), MOST_MOUNTS)
    for path, _, ship in scenario.ships():
        yield from (Fault((*path, key), cause) for key, cause in _ship_faults(scenario, ship))
    for name, places in ("worlds", [w.at for w in scenario.worlds]), ("goals", [g.at for g in scenario.goals]):
        for nth, at in enumerate(places):
            yield from (Fault((name, nth, key), cause) for key, cause in _too_far(at))


def _too_far(at: Hex) -> Iterator[tuple[str, str]]:
    if at.length > FARTHEST_START:
        yield "at", f"This may be at most {FARTHEST_START:,} hexes from the centre of the map"


def _ship_faults(scenario: VectorScenario, ship: ShipEntry) -> Iterator[tuple[str, str]]:
    if (design := design_of(scenario, ship)) and (ship.cargo or 0) > (hold := profile_of(design).cargo):
        yield "cargo", f"Its hold takes at most {hold:,} tons"
    yield from _too_far(ship.at)
    if ship.vector.length > FASTEST_START:
        yield "vector", f"A ship may start at a speed of at most {FASTEST_START} hexes a round"
