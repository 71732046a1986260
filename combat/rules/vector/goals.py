"""What a scenario asks of a side, beyond being the last one left."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.sites import Name
from shipyard.rules.digits import listed
from tabletop.rules.hexes import ORIGIN, Hex


class Objective(StrEnum):
    JUMP = "jump"
    """Its own `ships` jump out."""
    REACH = "reach"
    """Its own `ships` are in action within `radius` of `at`."""
    SURVIVE = "survive"
    """Its own `ships` are still in action when `round` ends."""
    DEFEAT = "defeat"
    """The enemy's `ships` are disabled, destroyed, surrendered or captured."""
    CAPTURE = "capture"
    """The enemy's `ships` are taken by boarding."""
    BOMBARD = "bombard"
    """The `site` capitulates."""


OWN_SHIPS = (Objective.JUMP, Objective.REACH, Objective.SURVIVE)


class Goal(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The first side to meet one of its goals wins. A side knows only its own."""

    side: Name
    objective: Objective
    ships: Annotated[tuple[Name, ...], Meta(max_length=500)] = ()
    count: Annotated[int, Meta(ge=1, le=500)] | None = None
    """How many of the ships. Left out, all of them."""
    at: Hex = ORIGIN
    radius: Annotated[int, Meta(ge=0, le=1_000)] = 3
    round: Annotated[int, Meta(ge=1, le=500)] = 1
    site: Name | None = None
    essential: bool = False
    """The side cannot win without it, and loses once it is out of reach."""

    @property
    def needed(self) -> int:
        return self.count or len(self.ships)

    @property
    def text(self) -> str:
        names = listed(self.ships)
        ships = names if self.needed == len(self.ships) else f"{self.needed} of {names}"
        return {
            Objective.JUMP: f"Jump out with {ships}.",
            Objective.REACH: f"Bring {ships} within {self.radius} hexes of {self.at.q}, {self.at.r}.",
            Objective.SURVIVE: f"Keep {ships} in action to the end of round {self.round}.",
            Objective.DEFEAT: f"Put {ships} out of action.",
            Objective.CAPTURE: f"Take {ships} by boarding.",
            Objective.BOMBARD: f"Make {self.site} capitulate.",
        }[self.objective]
