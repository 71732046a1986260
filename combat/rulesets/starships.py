"""What scenarios of starships share: each ship names a design and a crew, and may begin damaged."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from msgspec.structs import asdict

from combat.rulesets.prior_damage import Damage, damage_faults
from combat.rulesets.scenario import Fault, Path
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.stock import stock_designs


class Yard(Protocol):
    """A scenario's own designs and crews, which come before the stock ones."""

    @property
    def designs(self) -> Mapping[str, Design]: ...
    @property
    def crews(self) -> Mapping[str, Crew]: ...


class Entry(Protocol):
    """A ship, or a squadron of like ones."""

    @property
    def design(self) -> str: ...
    @property
    def crew(self) -> str: ...
    @property
    def damage(self) -> Damage: ...


def design_of(yard: Yard, entry: Entry) -> Design | None:
    return yard.designs.get(entry.design) or stock_designs().get(entry.design)


def outfit(yard: Yard, entry: Entry) -> dict[str, Any]:
    """Those fields of a ruleset's ShipPlan."""
    return {
        "profile": profile_of(design_of(yard, entry)),
        "crew": yard.crews.get(entry.crew) or Crew(quality=Quality(entry.crew)),
        "condition": Condition(**asdict(entry.damage)),
    }


def outfit_faults(yard: Yard, entries: Iterable[tuple[Path, Entry, int]], most_mounts: int) -> Iterator[Fault]:
    """Each entry comes with its number of ships."""
    mounts, crews = 0, [*yard.crews, *Quality]
    for path, entry, count in entries:
        if design := design_of(yard, entry):
            profile = profile_of(design)
            mounts += count * sum(run.count for run in profile.mounts)
            yield from (Fault((*path, "damage", key), cause) for key, cause in damage_faults(entry.damage, profile))
        else:
            designs = ", ".join([*yard.designs, *stock_designs()])
            yield Fault((*path, "design"), f"There is no design “{entry.design}”; there are {designs}")
        if entry.crew not in crews:
            yield Fault((*path, "crew"), f"There is no crew “{entry.crew}”; there are {', '.join(crews)}")
    if mounts > most_mounts:
        yield Fault((), f"A scenario may have at most {most_mounts:,} turrets and bays, and this has {mounts:,}")
