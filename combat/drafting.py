"""Help for someone who is writing a scenario: what is wrong with it, more ships for it, and how it plays."""

from collections.abc import Iterator
from itertools import count
from secrets import randbits
from threading import Lock
from typing import Annotated, Any, TypeVar

from django.utils.text import slugify
from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.forces import Pick, find_force
from combat.hangars import berths
from combat.proving.figures import Figures
from combat.proving.figures import figures as trial_figures
from combat.proving.worker import play_briefly
from combat.rules.vector.figures import figures
from combat.rules.vector.worlds import fallen, in_the_way
from combat.rulesets.starships import design_of
from combat.rulesets.vector.scenario import MOST_SHIPS, ShipEntry, VectorScenario
from combat.saved import from_json, playable, problem
from combat.scenarios import Scenario
from combat.scenarios.faults import faults
from combat.scenarios.writing import plain
from shipyard.rules.condition import Condition
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import ship_names
from shipyard.stock import stock_designs
from tabletop.models import Player
from tabletop.refusals import Refusal, Unavailable
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tabletop.rules.ruleset import Problem

T = TypeVar("T")

ROUNDS_OF_COURSE = 6
TRIAL_SECONDS = 6
LONGEST_NAME = 55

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


def _free_name(stem: str, taken: Any, joint: str = " ") -> str:
    stem = stem[:LONGEST_NAME]
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}{joint}{n}") not in taken)


def _key(kept: dict[str, T], thing: T, name: str, usual: Any) -> str:
    """Adds the thing to `kept`, unless it is there."""
    key = next((key for key, each in kept.items() if each == thing), None)
    key = key or _free_name(slugify(name) or "unnamed", {*kept, *usual}, "-")
    kept[key] = thing
    return key


def reinforce(player: Player | None, scenario: Scenario, seat: int, pick: Pick) -> dict[str, Any]:
    """The ships form up beside the seat's first. A design or crew of the player's is copied into the scenario."""
    if not isinstance(scenario, VectorScenario):
        raise Refusal("Ships can be added in this way only to a vector scenario.")
    if seat >= len(scenario.seats):
        raise Refusal(f"The scenario has only {len(scenario.seats)} seats, and they are counted from 0.")
    force, entry = find_force(player, pick, "").force, scenario.seats[seat]
    present = [ship for *_, ship in scenario.ships()]
    if len(present) + force.fleet.ships > MOST_SHIPS:
        raise Refusal(f"A scenario may have at most {MOST_SHIPS} ships.")
    middle, vector = (entry.ships[0].at, entry.ships[0].vector) if entry.ships else (disc(1)[seat % 6 + 1] * 12, ORIGIN)
    held, names = {ship.at for ship in present}, {ship.name for ship in present}
    stations = (at for place in disc(14) if (at := middle + place * 2) not in held)
    designs, crews, stock = dict(scenario.designs), dict(scenario.crews), stock_designs()
    added: list[tuple[ShipEntry, Design]] = []
    for index, roll in enumerate(ship_names(force.fleet.squadrons)):
        squadron, named = force.fleet.squadrons[index], force.crews.get(index)
        key = next((key for key, design in stock.items() if design == squadron.design and key not in designs), None)
        key = key or _key(designs, squadron.design, squadron.design.name, stock)
        for nth, stem in enumerate(roll):
            crew = _key(crews, named, named.name, type(squadron.crew)) if named and not nth else squadron.crew.value
            names.add(name := _free_name(stem, names))
            added.append((ShipEntry(name=name, design=key, at=middle, vector=vector, crew=crew), squadron.design))
    aboard = berths({ship.name: design for ship, design in added})
    ships = [replace(s, aboard=aboard[s.name]) if s.name in aboard else replace(s, at=next(stations)) for s, _ in added]
    seats = (*scenario.seats[:seat], replace(entry, ships=(*entry.ships, *ships)), *scenario.seats[seat + 1 :])
    grown: dict[str, Any] = plain(replace(scenario, seats=seats, designs=designs, crews=crews))
    return grown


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
