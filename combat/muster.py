"""The fleets that are brought to a battle, and whether they keep its terms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from combat.hangars import berths
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import Fleet, Limits, ship_names
from shipyard.rules.profile import Profile
from shipyard.rules.sheet import sheet_of
from shipyard.rules.tournament import fleet_sheet
from shipyard.rules.vessels.vessel import Vessel
from shipyard.rules.weapons import Weapon

MOST_FLEETS = 12


class Terms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The referee's choices for a battle between fleets."""

    allow_rule_breaking: bool = False
    """Designs that break High Guard's rules may fight."""
    limits: Limits = Limits()
    """What every fleet must keep to."""
    round_limit: Annotated[int, Meta(ge=1, le=500, description="By default, the ruleset's.")] | None = None


class Force(Struct, frozen=True, kw_only=True):
    """A fleet in a seat."""

    seat: str
    side: str
    fleet: Fleet
    crews: dict[int, Crew] = {}
    """By squadron, the named crew of its first ship."""


class Flotilla(Struct, frozen=True, kw_only=True):
    """Like vessels in a seat, which is also their side."""

    seat: str
    vessel: Vessel
    count: int


class Called(NamedTuple):
    """A ship on its side's roll."""

    name: str
    seat: str
    profile: Profile
    crew: Crew
    aboard: str | None


def roll_call(forces: Sequence[Force], side: str) -> Iterator[list[Called]]:
    """One side's ships, a squadron at a time. Each fleet's small craft are aboard its carriers, as far as they fit."""
    allies = [force for force in forces if force.side == side]
    rolls = iter(ship_names(tuple(squadron for force in allies for squadron in force.fleet.squadrons)))
    for force in allies:
        named = [(squadron, next(rolls)) for squadron in force.fleet.squadrons]
        aboard = berths({name: squadron.design for squadron, roll in named for name in roll})
        for index, (squadron, roll) in enumerate(named):
            profile, hands = profile_of(squadron.design), Crew(quality=squadron.crew)
            crews = [force.crews.get(index, hands), *[hands] * (len(roll) - 1)]
            yield [Called(n, force.seat, profile, crew, aboard.get(n)) for n, crew in zip(roll, crews, strict=True)]


def _mounts(design: Design) -> int:
    return sum(run.count for run in profile_of(design).mounts)


def size(forces: Iterable[Force]) -> tuple[int, int]:
    """Their ships, and their turrets and bays."""
    squadrons = [each for force in forces for each in force.fleet.squadrons]
    return sum(each.count for each in squadrons), sum(each.count * _mounts(each.design) for each in squadrons)


def faults(forces: Sequence[Force], terms: Terms) -> Iterator[str]:
    """Why these may not fight under any ruleset. Each names designs, so it is only for someone who may read them."""
    for force in forces:
        if not force.fleet.squadrons:
            yield f"{force.fleet.name} has no ships."
        yield from (problem.text for problem in fleet_sheet(force.fleet, terms.limits).problems)
        for design in () if terms.allow_rule_breaking else force.fleet.classes():
            if problems := sheet_of(design).problems:
                yield f"{design.name} may fight only if rule-breaking designs are allowed. {problems[0].text}"


def poorly_stocked(fleet: Fleet) -> list[str]:
    """The imported classes that have launchers, and neither a magazine nor a nuclear missile."""
    profiles = (profile_of(design) for design in fleet.classes() if design.printed)
    armed = (each for each in profiles if any(Weapon.MISSILE in run.weapons for run in each.mounts))
    return [each.name for each in armed if not (each.magazines or each.nuclear or each.large_nuclear)]


def even_match(fleet: Fleet, designs: Mapping[str, Design], most_ships: int, most_mounts: int) -> tuple[str, int]:
    """The armed design nearest in price to the fleet's average ship, and how many of it the same money buys."""
    prices = {id: sheet_of(design).figures.price for id, design in designs.items() if _mounts(design)}
    worth = max(1, sum(ships * sheet_of(design).figures.price for design, ships in fleet.classes().items()))
    each = worth / Decimal(fleet.ships or 1)
    nearest = min(prices, key=lambda id: max(prices[id] / each, each / prices[id]))
    most = min(fleet.ships if fleet.ships == 1 else most_ships, most_mounts // _mounts(designs[nearest]))
    return nearest, max(1, min(most, round(worth / prices[nearest])))
