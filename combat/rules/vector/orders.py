"""What a ship can be told in each phase. A seat's order for a phase is a map from ship id to one of these."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex

BEST = "best"
"""In place of a target: whichever is best when the time comes."""

MOST_MOUNTS = 65_000

Id = Annotated[str, Meta(max_length=40)]
MountNumber = Annotated[int, Meta(ge=0, le=MOST_MOUNTS)]


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Sensor(StrEnum):
    AESA = "aesa"
    PESA = "pesa"
    RADSCANNER = "radscanner"


class DetectionOrder(Order, frozen=True):
    sensors: Annotated[tuple[Sensor, ...], Meta(max_length=len(Sensor))] = (Sensor.AESA, Sensor.PESA)
    surrender: bool = False


class Intent(StrEnum):
    INTERCEPT = "intercept"
    HOLD_RANGE = "hold_range"
    MATCH = "match"
    FLEE = "flee"
    STOP = "stop"
    GO_TO = "go_to"


class Plot(Order, frozen=True, omit_defaults=True):
    """A hex for the vector counter, or an intent. An empty plot coasts."""

    to: Hex | None = None
    intent: Intent | None = None
    target: Id = BEST
    range: Annotated[int, Meta(ge=0, le=100)] = 3


class Preset(StrEnum):
    DEFAULT = "default"
    ONE_BIG = "one_big"
    SINGLY = "singly"


class BatteryOrder(Order, frozen=True):
    weapon: Weapon
    turrets: Annotated[tuple[MountNumber, ...], Meta(max_length=MOST_MOUNTS)]
    target: Id | None = None
    """A beam without one waits for point defence. Missiles leave in the launch phase."""


class FireOrder(Order, frozen=True):
    grouping: Preset = Preset.DEFAULT
    target: Id | None = BEST
    """For the preset. Weapons that cannot reach it hold their fire."""
    batteries: Annotated[tuple[BatteryOrder, ...], Meta(max_length=MOST_MOUNTS)] | None = None
    """A grouping of one's own, in place of the preset and its one target."""
    priority: Annotated[tuple[Weapon, ...], Meta(max_length=len(Weapon))] = ()
    """The enemy weapons that this ship's Weapon hits should take first."""


class PointDefenceOrder(Order, frozen=True):
    beams: bool = True
    sand: bool = True


class Aim(Order, frozen=True):
    turret: MountNumber
    """Any turret of the missile battery."""
    target: Id | None


class LaunchOrder(Order, frozen=True):
    changes: Annotated[tuple[Aim, ...], Meta(max_length=MOST_MOUNTS)] = ()
    """Batteries not named here launch as they were declared."""


class RepairOrder(Order, frozen=True):
    jobs: Annotated[tuple[Id, ...], Meta(max_length=50)] | None = None
    """The engineers are shared evenly among these. Without a list they take the most urgent."""
    rushed: bool = False
