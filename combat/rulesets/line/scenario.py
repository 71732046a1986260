"""A line scenario as its author writes it, and the battle that it sets up."""

from collections.abc import Iterator
from itertools import cycle, repeat
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from combat.rules.line.options import Options
from combat.rules.line.setup import MOST_SEATS, MOST_SHIPS, MOST_SQUADRONS, ROUND_LIMIT, Setup, ShipPlan, Stops
from combat.rules.sites import Site
from combat.rulesets.prior_damage import Damage, damage_faults
from combat.rulesets.scenario import Fault, Name, Path, Scenario, Seat
from shipyard.rules.condition import Condition
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.record import Record
from shipyard.stock import stock_designs

MOST_MOUNTS = 400_000


class SquadronEntry(Record, frozen=True, kw_only=True):
    name: Name
    design: Name
    """A key of the scenario's `designs`, or else a stock design."""
    count: Annotated[int, Meta(ge=1, le=MOST_SHIPS)] = 1
    names: Annotated[tuple[Name, ...], Meta(max_length=MOST_SHIPS)] = ()
    """Of the first so many. The rest take the squadron's name and a number."""
    crew: Name = Quality.AVERAGE.value
    """A key of the scenario's `crews`, or else a quality."""
    damage: Damage = Damage()
    """Of each ship."""
    reserve: bool = False
    aboard: Name | None = None
    """A squadron of the same seat, whose ships share these out among them."""
    flawed: bool = False

    @property
    def roll(self) -> list[str]:
        numbered = (f"{self.name} {nth}" if self.count > 1 else self.name for nth in range(1, self.count + 1))
        return [*self.names, *list(numbered)[len(self.names) :]]


class LineSeat(Seat, frozen=True, kw_only=True):
    squadrons: Annotated[tuple[SquadronEntry, ...], Meta(max_length=MOST_SQUADRONS)] = ()


class LineScenario(Scenario, frozen=True, kw_only=True):
    ruleset: Literal["line"]
    round_limit: Annotated[int, Meta(ge=1, le=500)] = ROUND_LIMIT
    stops: Stops = Stops.TWO
    options: Options = Options()
    unseen: Name | None = None
    bases: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()
    seats: Annotated[tuple[LineSeat, ...], Meta(max_length=MOST_SEATS)]
    sites: Annotated[tuple[Site, ...], Meta(max_length=12)] = ()
    designs: Annotated[dict[Name, Design], Meta(max_length=100)] = {}
    crews: Annotated[dict[Name, Crew], Meta(max_length=100)] = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(squadron.count for _, _, squadron in self.squadrons()) > MOST_SHIPS:
            raise ValueError(f"A scenario may have at most {MOST_SHIPS:,} ships")

    def squadrons(self) -> Iterator[tuple[Path, LineSeat, SquadronEntry]]:
        for row, seat in enumerate(self.seats):
            for nth, squadron in enumerate(seat.squadrons):
                yield ("seats", row, "squadrons", nth), seat, squadron

    def design(self, squadron: SquadronEntry) -> Design | None:
        return self.designs.get(squadron.design) or stock_designs().get(squadron.design)

    def _plans(self, seat: LineSeat, squadron: SquadronEntry) -> Iterator[ShipPlan]:
        carriers = [name for other in seat.squadrons if other.name == squadron.aboard for name in other.roll]
        profile, condition = profile_of(self.design(squadron)), Condition(**asdict(squadron.damage))
        crew = self.crews.get(squadron.crew) or Crew(quality=Quality(squadron.crew))
        for name, carrier in zip(squadron.roll, cycle(carriers) if carriers else repeat(None), strict=False):
            yield ShipPlan(
                name=name,
                seat=seat.name,
                profile=profile,
                crew=crew,
                condition=condition,
                squadron=squadron.name,
                aboard=carrier,
                reserve=squadron.reserve,
                flawed=squadron.flawed,
            )

    def setup(self) -> Setup:
        return Setup(
            seats=tuple(seat.plan for seat in self.seats),
            ships=tuple(plan for _, seat, squadron in self.squadrons() for plan in self._plans(seat, squadron)),
            sites=self.sites,
            bases=self.bases,
            unseen=self.unseen,
            options=self.options,
            stops=self.stops,
            round_limit=self.round_limit,
        )


def faults(scenario: LineScenario) -> Iterator[Fault]:
    mounts, named = 0, set[tuple[str, str]]()
    sides = {seat.plan.side for seat in scenario.seats}
    if len(sides) != 2:
        yield Fault(("seats",), f"A line battle has exactly two sides, and this has {len(sides)}")
    for path, seat, squadron in scenario.squadrons():
        yield from (Fault((*path, key), cause) for key, cause in _squadron_faults(scenario, seat, squadron))
        if design := scenario.design(squadron):
            profile = profile_of(design)
            mounts += squadron.count * sum(run.count for run in profile.mounts)
            yield from (Fault((*path, "damage", key), cause) for key, cause in damage_faults(squadron.damage, profile))
        for name in squadron.roll:
            if (seat.plan.side, name) in named:
                yield Fault((*path, "names" if name in squadron.names else "name"), f"Two ships are named {name}")
                break
            named.add((seat.plan.side, name))
    if mounts > MOST_MOUNTS:
        yield Fault((), f"A scenario may have at most {MOST_MOUNTS:,} turrets and bays, and this has {mounts:,}")
    owners: list[tuple[Path, str | None]] = [(("sites", n, "side"), s.side) for n, s in enumerate(scenario.sites)]
    owners += [(("bases", n), side) for n, side in enumerate(scenario.bases)]
    for path, side in (*owners, (("unseen",), scenario.unseen)):
        if side is not None and side not in sides:
            yield Fault(path, f"{side} is not a side")


def _squadron_faults(scenario: LineScenario, seat: LineSeat, squadron: SquadronEntry) -> Iterator[tuple[str, str]]:
    if not scenario.design(squadron):
        designs = ", ".join([*scenario.designs, *stock_designs()])
        yield "design", f"There is no design “{squadron.design}”; there are {designs}"
    if squadron.crew not in (crews := [*scenario.crews, *Quality]):
        yield "crew", f"There is no crew “{squadron.crew}”; there are {', '.join(crews)}"
    if len(squadron.names) > squadron.count:
        yield "names", f"There are {len(squadron.names)} names for a count of {squadron.count}"
    if squadron.aboard and not any(other.name == squadron.aboard and not other.aboard for other in seat.squadrons):
        yield "aboard", f"{seat.name} has no free squadron called “{squadron.aboard}”"
