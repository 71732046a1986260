"""A side's first fleets, as a setup gives them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from campaign.rules.forces import MOST_SHIPS, Fleet, Stance, T
from campaign.rules.orders import MOST_TASKS
from campaign.rules.sides import Name, Side
from shipyard.rules.record import Record
from tabletop.rules.hexes import Hex

Planned = TypeVar("Planned")


class FleetPlan(Record, Generic[Planned, T], frozen=True, kw_only=True):
    name: Name
    at: Hex
    ships: Annotated[tuple[Planned, ...], Meta(min_length=1, max_length=MOST_SHIPS)]
    commander: Name | None = None
    stance: Stance = Stance.GUARD
    tasks: Annotated[tuple[T, ...], Meta(max_length=MOST_TASKS)] = ()
    repeat: bool = False
    """A fleet that repeats its tasks also presses on, and the computer leaves it to them."""

    def fleet(self, side: str) -> Fleet[T]:
        """With no ships yet."""
        return Fleet(
            side=side,
            name=self.name,
            at=self.at,
            ships=(),
            commander=self.commander,
            stance=self.stance,
            tasks=self.tasks,
            circuit=self.tasks if self.repeat else (),
            press_on=self.repeat,
        )


def faults(side: Side, fleets: Sequence[FleetPlan[Any, Any]], most: int, place: str) -> Iterator[str]:
    """`place` is the theatre's word for one that can be held."""
    ships = [ship.name for fleet in fleets for ship in fleet.ships]
    if not ships and not side.holds:
        yield f"{side.name} has neither a ship nor a {place}"
    if len(ships) > most:
        yield f"{side.name} has more than {most:,} ships"
    for kind, names in {"fleets": [fleet.name for fleet in fleets], "ships": ships}.items():
        yield from (f"{side.name} has {n} {kind} named {name}" for name, n in Counter(names).items() if n > 1)
    for fleet in fleets:
        if fleet.commander not in (None, *side.seats):
            yield f"{fleet.name} is commanded by {fleet.commander}, which is no seat of {side.name}"
