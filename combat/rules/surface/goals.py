"""What a scenario asks of a side, beyond being the last one left."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from combat.rules.surface.chart import Name
from combat.rules.surface.geometry import Point
from shipyard.rules.digits import listed
from shipyard.rules.record import Record


class Objective(StrEnum):
    REACH = "reach"
    """Its own `ships` come within `radius` of `at`, where each is safe and leaves the chart."""
    SURVIVE = "survive"
    """Its own `ships` are still in action when `round` ends."""
    DEFEAT = "defeat"
    """The enemy's `ships` are lost, broken off or helpless."""


class Goal(Record, frozen=True, kw_only=True, omit_defaults=False):
    """The first side to meet one of its goals wins. A side knows only its own."""

    side: Name
    objective: Objective
    ships: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)]
    count: Annotated[int, Meta(ge=1, le=500)] | None = None
    """How many of the ships. Left out, all of them."""
    at: Point = Point(0, 0)
    radius: Annotated[int, Meta(ge=100, le=100_000)] = 2_000
    round: Annotated[int, Meta(ge=1, le=500)] = 1

    @property
    def needed(self) -> int:
        return self.count or len(self.ships)

    def names(self, side: str, name: str) -> bool:
        return name in self.ships and (side == self.side) != (self.objective is Objective.DEFEAT)

    @property
    def text(self) -> str:
        ships = f"{self.needed} of " * (self.needed < len(self.ships)) + listed(self.ships)
        if self.objective is Objective.REACH:
            return f"Bring {ships} within {self.radius:,} m of the mark at {self.at.x:,} E, {self.at.y:,} N."
        if self.objective is Objective.SURVIVE:
            return f"Keep {ships} in action to the end of turn {self.round}."
        return f"Put {ships} out of action."
