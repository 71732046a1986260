"""What a ship's guns can be told, in the fire, point defence and launch phases."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from combat.rules.vector.orders import BEST, Id, Order
from shipyard.rules.weapons import Weapon

MOST_MOUNTS = 65_000

MountNumber = Annotated[int, Meta(ge=0, le=MOST_MOUNTS)]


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
