"""A line scenario as its author writes it, and the battle that it sets up."""

from collections.abc import Iterator
from itertools import cycle, repeat
from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.line.options import Options
from combat.rules.line.setup import MOST_SHIPS, MOST_SQUADRONS, ROUND_LIMIT, Setup, ShipPlan, Stops
from combat.rules.setups import MOST_SEATS
from combat.rules.sites import Site
from combat.rulesets.prior_damage import Damage
from combat.rulesets.scenario import Fault, Name, Path, Scenario, Seat
from combat.rulesets.starships import outfit, outfit_faults
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Design
from shipyard.rules.record import Record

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

    def ship_paths(self) -> list[Path]:
        return [path for path, _, squadron in self.squadrons() for _ in squadron.roll]

    def _plans(self, seat: LineSeat, squadron: SquadronEntry) -> Iterator[ShipPlan]:
        carriers = [name for other in seat.squadrons if other.name == squadron.aboard for name in other.roll]
        alike = outfit(self, squadron)
        for name, carrier in zip(squadron.roll, cycle(carriers) if carriers else repeat(None), strict=False):
            yield ShipPlan(
                name=name,
                seat=seat.name,
                squadron=squadron.name,
                aboard=carrier,
                reserve=squadron.reserve,
                flawed=squadron.flawed,
                **alike,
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
    yield from outfit_faults(
        scenario, ((path, each, each.count) for path, _, each in scenario.squadrons()), MOST_MOUNTS
    )
    named = set[tuple[str, str]]()
    for path, seat, squadron in scenario.squadrons():
        yield from (Fault((*path, key), cause) for key, cause in _squadron_faults(seat, squadron))
        for name in squadron.roll:
            if (seat.plan.side, name) in named:
                yield Fault((*path, "names" if name in squadron.names else "name"), f"Two ships are named {name}")
                break
            named.add((seat.plan.side, name))


def _squadron_faults(seat: LineSeat, squadron: SquadronEntry) -> Iterator[tuple[str, str]]:
    if len(squadron.names) > squadron.count:
        yield "names", f"There are {len(squadron.names)} names for a count of {squadron.count}"
    if squadron.aboard and not any(other.name == squadron.aboard and not other.aboard for other in seat.squadrons):
        yield "aboard", f"{seat.name} has no free squadron called “{squadron.aboard}”"
