"""Help for someone who is writing a scenario: what is wrong with it, and how it plays."""

from collections.abc import Iterator
from secrets import randbits
from threading import Lock
from typing import Annotated, Any

from msgspec import Meta, Struct

from combat.proving.figures import Figures
from combat.proving.figures import figures as trial_figures
from combat.proving.worker import play_briefly
from combat.rules.vector.figures import figures
from combat.rules.vector.worlds import fallen, in_the_way
from combat.rulesets.starships import design_of
from combat.rulesets.vector.scenario import ShipEntry, VectorScenario
from combat.saved import from_json, playable, problem
from combat.scenarios import Scenario
from combat.scenarios.faults import faults
from shipyard.rules.condition import Condition
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from tabletop.refusals import Refusal, Unavailable
from tabletop.rules.hexes import ORIGIN, Hex
from tabletop.rules.ruleset import Problem

ROUNDS_OF_COURSE = 6
TRIAL_SECONDS = 6

_trying = Lock()


class DesignFacts(Struct):
    title: str
    hull: int
    mounts: int


class Checked(Struct):
    problems: list[Problem]
    designs: dict[str, DesignFacts] = {}
    courses: Annotated[dict[str, list[Hex]], Meta(description="By ship, where it would coast under gravity.")] = {}
    goals: Annotated[list[str], Meta(description="Each as its side will read it.")] = []


def check(data: Any) -> Checked:
    try:
        scenario = from_json(data)
    except Refusal as refusal:
        return Checked(refusal.problems)
    found = faults(scenario)
    problems = [Problem(f"{fault.cause}.", subject=problem(fault).subject) for fault in found]
    return _for_the_map(scenario, problems) if isinstance(scenario, VectorScenario) else Checked(problems)


def _for_the_map(scenario: VectorScenario, found: list[Problem]) -> Checked:
    designs = {ship.design: design for *_, ship in scenario.ships() if (design := design_of(scenario, ship))}
    free = {".".join(map(str, path)): ship for path, _, ship in scenario.ships() if not ship.aboard}
    return Checked(
        found,
        {key: _facts(design) for key, design in designs.items()},
        {path: list(_course(scenario, ship)) for path, ship in free.items()} if scenario.worlds and not found else {},
        [goal.text for goal in scenario.goals],
    )


def _facts(design: Design) -> DesignFacts:
    profile = profile_of(design)
    title = " · ".join(filter(None, (design.role or design.name, f"{design.tons:,} t", f"{profile.maneuver} G")))
    return DesignFacts(title, figures(profile, Condition()).hull, sum(run.count for run in profile.mounts))


def _course(scenario: VectorScenario, ship: ShipEntry) -> Iterator[Hex]:
    at, vector, fall = ship.at, ship.vector, ORIGIN
    for _ in range(0 if any(world.holds(at) for world in scenario.worlds) else ROUNDS_OF_COURSE):
        yield at + vector
        if in_the_way(scenario.worlds, at, at + vector):
            return
        at, (vector, fall) = at + vector, fallen(scenario.worlds, at, vector, fall)


def trial(scenario: Scenario, games: int) -> Figures:
    """As many of the games as fit in a few seconds. One at a time, so that battles in play keep their share."""
    setup = playable(scenario).setup()
    if not _trying.acquire(timeout=TRIAL_SECONDS):
        raise Unavailable("The server is busy with other trials. Try again shortly.")
    try:
        tally = play_briefly(scenario.ruleset, setup, randbits(32), games, TRIAL_SECONDS)
    finally:
        _trying.release()
    if not tally.games:
        raise Refusal(f"No battle ended in {TRIAL_SECONDS} seconds. Save it, and take it to the proving ground.")
    return trial_figures(tally)
