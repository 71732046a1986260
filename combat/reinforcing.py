"""Adding a player's ships to a scenario that is being written."""

from itertools import count
from typing import Any, TypeVar

from django.utils.text import slugify
from msgspec.structs import replace

from combat.forces import Pick, find_force
from combat.hangars import berths
from combat.rulesets.vector.scenario import MOST_SHIPS, ShipEntry, VectorScenario
from combat.scenarios import Scenario
from combat.scenarios.writing import plain
from shipyard.rules.design import Design
from shipyard.rules.fleet import ship_names
from shipyard.stock import stock_designs
from tabletop.models import Player
from tabletop.refusals import Refusal
from tabletop.rules.hexes import ORIGIN, disc

T = TypeVar("T")


LONGEST_NAME = 55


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
