"""What is wrong with a vector scenario, and where in it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from combat.rules.vector.options import Options
from combat.rules.vector.setup import Setup
from combat.rulesets.prior_damage import damage_faults
from combat.rulesets.scenario import Fault, Path
from combat.rulesets.vector.scenario import ShipEntry, VectorScenario
from shipyard.rules.crew import Quality
from shipyard.rules.fitting_out import profile_of
from shipyard.stock import stock_designs
from tabletop.rules.hexes import Hex

FARTHEST_START = 10_000
FASTEST_START = 200
MOST_MOUNTS = 30_000


def faults(scenario: VectorScenario) -> Iterator[Fault]:
    """The rules can judge only once every design and crew has been found."""
    sound = True
    for fault in _value_faults(scenario):
        sound = False
        yield fault
    if sound:
        yield from _rule_faults(scenario)


def _value_faults(scenario: VectorScenario) -> Iterator[Fault]:
    mounts = 0
    for path, _, ship in scenario.ships():
        yield from (Fault((*path, key), cause) for key, cause in _ship_faults(scenario, ship))
        if design := scenario.design(ship):
            profile = profile_of(design)
            if (ship.cargo or 0) > profile.cargo:
                yield Fault((*path, "cargo"), f"Its hold takes at most {profile.cargo:,} tons")
            mounts += sum(run.count for run in profile.mounts)
            yield from (Fault((*path, "damage", key), cause) for key, cause in damage_faults(ship.damage, profile))
    if mounts > MOST_MOUNTS:
        yield Fault((), f"A scenario may have at most {MOST_MOUNTS:,} turrets and bays, and this has {mounts:,}")
    for name, places in ("worlds", [w.at for w in scenario.worlds]), ("goals", [g.at for g in scenario.goals]):
        for nth, at in enumerate(places):
            yield from (Fault((name, nth, key), cause) for key, cause in _too_far(at))


def _too_far(at: Hex) -> Iterator[tuple[str, str]]:
    if at.length > FARTHEST_START:
        yield "at", f"This may be at most {FARTHEST_START:,} hexes from the centre of the map"


def _ship_faults(scenario: VectorScenario, ship: ShipEntry) -> Iterator[tuple[str, str]]:
    if not scenario.design(ship):
        designs = ", ".join([*scenario.designs, *stock_designs()])
        yield "design", f"There is no design “{ship.design}”; there are {designs}"
    if ship.crew not in (crews := [*scenario.crews, *Quality]):
        yield "crew", f"There is no crew “{ship.crew}”; there are {', '.join(crews)}"
    yield from _too_far(ship.at)
    if ship.vector.length > FASTEST_START:
        yield "vector", f"A ship may start at a speed of at most {FASTEST_START} hexes a round"


def _rule_faults(scenario: VectorScenario) -> Iterator[Fault]:
    """The rules name one fault, and not its place. So the scenario is put to them a part at a time."""
    with suppress(ValueError):
        scenario.setup()
        return
    try:
        bare = replace(scenario, worlds=(), goals=(), lessons=(), options=Options()).setup()
    except ValueError as error:
        yield Fault(_subject(scenario, str(error)), str(error))
        return
    trials: dict[Path, dict[str, Any]] = {("options",): {"options": scenario.options}}
    trials |= {("lessons", nth): {"lessons": (lesson,)} for nth, lesson in enumerate(scenario.lessons)}
    for nth in range(len(scenario.worlds)):
        if cause := _objection(bare, worlds=scenario.worlds[: nth + 1]):
            yield Fault(("worlds", nth), cause)
            break
    else:
        trials |= {("goals", n): {"goals": (goal,), "worlds": scenario.worlds} for n, goal in enumerate(scenario.goals)}
    yield from (Fault(path, cause) for path, parts in trials.items() if (cause := _objection(bare, **parts)))


def _objection(setup: Setup, **parts: Any) -> str | None:
    try:
        Setup(**asdict(setup) | parts)
    except ValueError as error:
        return str(error)
    return None


def _subject(scenario: VectorScenario, cause: str) -> Path:
    """The seat or ship that a sentence of the rules is about. Of two namesakes it is the later."""
    seats = {("seats", nth): seat.name for nth, seat in enumerate(scenario.seats)}
    ships = {path: ship.name for path, _, ship in scenario.ships()}
    about: list[tuple[int, Path]] = [(99, path) for path, name in seats.items() if cause == f"{name} has no ship"]
    about += [(99, path) for path, name in ships.items() if cause.endswith(f" ships named {name}")]
    about += [(len(name), path) for path, name in ships.items() if cause.startswith(f"{name} ")]
    return max(about)[1] if about else ("seats",)
