"""What is fixed when a sea campaign is made."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from campaign.rules import mustering, sides
from campaign.rules.sea.chart import SeaChart
from campaign.rules.sea.orders import SeaTask
from campaign.rules.sea.speeds import depth_needed
from campaign.rules.sea.stores import Hull
from campaign.rules.sides import Aim, Goal, Side
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import Vessel
from tabletop.rules.hexes import Hex

MOST_VESSELS = 500
"""Of a side."""

Price = Annotated[int, Meta(ge=0, le=10**9)]


class SeaPrices(Record, frozen=True, kw_only=True):
    """Credits a tonne. House values: the article prices only rations."""

    fuel: Price = 300
    ammunition: Price = 10_000
    cargo: Price = 100


class SeaOptions(Record, frozen=True, kw_only=True):
    turns: Annotated[int, Meta(ge=1, le=5_000)] = 90
    article_moves: bool = False
    """A turn's move is three hexes for each centimetre of combat move, and not the true speed."""
    prices: SeaPrices = SeaPrices()


class SeaCharter(Struct, frozen=True, kw_only=True, dict=True):
    """All that everyone knows from the start."""

    chart: SeaChart
    sides: tuple[Side, ...]
    goals: tuple[Goal, ...] = ()
    options: SeaOptions = SeaOptions()

    @cached_property
    def holders(self) -> dict[Hex, str]:
        return {at: side.name for side in self.sides for at in side.holds}


class Flotilla(mustering.FleetPlan[Hull, SeaTask], frozen=True, kw_only=True):
    pass


class Navy(Record, frozen=True, kw_only=True):
    """What one side starts with, which is its secret."""

    credits: int = 0
    stipend: int = 0
    designs: dict[str, Vessel] = {}
    fleets: tuple[Flotilla, ...] = ()
    depots: tuple[tuple[Hex, dict[str, int]], ...] = ()


class SeaSetup(Struct, frozen=True, kw_only=True):
    charter: SeaCharter
    outfits: dict[str, Navy]
    """By side."""

    def __post_init__(self) -> None:
        charter = self.charter
        navies = chain.from_iterable(self._navy_faults(side, self.outfits[side.name]) for side in charter.sides)
        if fault := next(chain(sides.faults(charter.sides, charter.goals), self._port_faults(), navies), None):
            raise ValueError(fault)

    def _port_faults(self) -> Iterator[str]:
        chart, held = self.charter.chart, Counter(at for side in self.charter.sides for at in side.holds)
        wanted = (at for goal in self.charter.goals if goal.aim in (Aim.HOLD, Aim.STOCK) for at in goal.places)
        depots = (at for navy in self.outfits.values() for at, _ in navy.depots)
        for at in (*held, *wanted, *depots):
            if at not in chart.harbours:
                yield f"There is no port at {chart.label(at)}"
        yield from (f"{chart.label(at)} is held twice" for at, count in held.items() if count > 1)

    def _navy_faults(self, side: Side, navy: Navy) -> Iterator[str]:
        chart = self.charter.chart
        yield from mustering.faults(side, navy.fleets, MOST_VESSELS, "port")
        for fleet in navy.fleets:
            if chart.depths[fleet.at] < depth_needed(navy.designs[ship.design] for ship in fleet.ships):
                yield f"{fleet.name} has too little water at {chart.label(fleet.at)}"
