"""A meeting at sea: what goes into its battle, and what comes back."""

from typing import Annotated

from msgspec import Meta, Struct

from campaign.rules.meetings import Meeting, Result, Survivor
from combat.rules.surface.condition import Condition
from shipyard.rules.vessels.vessel import Vessel


class Seagoer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A vessel as it goes into battle."""

    id: str
    name: str
    seat: str
    sheet: Vessel
    condition: Condition = Condition()
    """With what its bunkers and its hold lack."""


class SeaMeeting(Meeting, frozen=True, kw_only=True):
    ships: tuple[Seagoer, ...]
    night: bool = False
    shoal: bool = False


class VesselAfter(Survivor, frozen=True, kw_only=True):
    condition: Annotated[Condition | None, Meta(description="Left out, it is unchanged.")] = None


class SeaResult(Result, frozen=True, kw_only=True, tag="result"):
    ships: tuple[VesselAfter, ...] = ()
    """One that is left out is unchanged."""
