"""What a ship's guns can be told, in the fire, point defence and launch phases."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.vector.orders import BEST, Id, Order
from combat.rules.vector.standing import Doctrine
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex

MOST_MOUNTS = 65_000

INCOMING = "incoming"
"""In place of a missile's target: a salvo or craft of the enemy's, even one launched earlier in the same phase."""
SITE = "site:"
"""Followed by a site's name, it is a target for bombardment."""

MountNumber = Annotated[int, Meta(ge=0, le=MOST_MOUNTS)]
Target = Annotated[str, Meta(max_length=70)]


class Preset(StrEnum):
    DEFAULT = "default"
    ONE_BIG = "one_big"
    SINGLY = "singly"


class BatteryOrder(Order, frozen=True, omit_defaults=True):
    weapon: Weapon
    turrets: Annotated[tuple[MountNumber, ...], Meta(max_length=MOST_MOUNTS)]
    target: Target | None = None
    """A beam without one waits for point defence. Missiles leave in the launch phase."""
    sand: bool = False
    """Missile racks cast sand, where the referee's option allows it."""


class FireOrder(Order, frozen=True):
    grouping: Preset = Preset.DEFAULT
    target: Target | None = BEST
    """For the preset. Weapons that cannot reach it hold their fire."""
    batteries: Annotated[tuple[BatteryOrder, ...], Meta(max_length=MOST_MOUNTS)] | None = None
    """A grouping of one's own, in place of the preset and its one target."""
    priority: Annotated[tuple[Weapon, ...], Meta(max_length=len(Weapon))] = ()
    """The enemy weapons that this ship's Weapon hits should take first."""
    globe: Annotated[int, Meta(ge=0, le=10)] | None = None
    """The tenths of the time for which the black globe is on. Left out, it stays as it is."""
    doctrine: Doctrine | None = None
    """New standing orders."""


class PointDefenceOrder(Order, frozen=True):
    beams: bool = True
    sand: bool = True
    rammers_first: bool = False
    """Otherwise a ramming ship gets only the shots that are left once the missiles are down."""


class Aim(Order, frozen=True, omit_defaults=True):
    turret: MountNumber
    """Any turret of the missile battery."""
    target: Target | None
    to: Hex | None = None
    """The salvo is flown by hand to this hex."""
    others: Annotated[tuple[Target, ...], Meta(max_length=71)] = ()
    """Further targets among which a bay shares its launchers, where the referee's option allows it."""


class Guide(Order, frozen=True, omit_defaults=True):
    """For a salvo in flight: the hex to which it is next flown, a new target, or both."""

    salvo: Id
    to: Hex | None = None
    target: Target | None = None


class LaunchOrder(Order, frozen=True):
    changes: Annotated[tuple[Aim, ...], Meta(max_length=MOST_MOUNTS)] = ()
    """Batteries not named here launch as they were declared."""
    nuclear: bool = False
    """Every salvo at a ship is nuclear, as far as the stock goes."""
    intense: Literal[0, 3, 9, 18, 36] = 0
    """High-intensity fire: the most battery rounds that each battery spends."""
    guide: Annotated[tuple[Guide, ...], Meta(max_length=1_000)] = ()
    deadfall: Target | None = None
    """The site on which to drop it."""
