"""What a side owns. Within a side, ships, fleets and designs are known by their names."""

from collections.abc import Container
from enum import StrEnum
from itertools import count
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tabletop.rules.hexes import Hex

MOST_SHIPS = 5_000
MOST_FLEETS = 500
LONGEST_STEM = 80


class Stance(StrEnum):
    """How a fleet behaves wherever it is, the boldest first."""

    PATROL = "patrol"
    """It guards, and also hunts out fleets that are lying low."""
    GUARD = "guard"
    """It fights hostile fleets that come openly, and takes a place that has no defenders."""
    BLOCKADE = "blockade"
    """It fights as a guard does, and cuts off a hostile place without taking it."""
    EVADE = "evade"
    """It lies low. Only a patrol finds it, and it defends nothing."""


class Ship(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Each theatre adds the ship's damage and stocks."""

    name: str
    design: str
    """A key of its side's `designs`."""
    active: bool = True
    """False while it is being built or is laid up. It then neither sees nor fights."""
    posts: dict[str, str] = {}
    """By post, the seat that holds it in battle, where players share the ship."""


class Waypoint(Struct, frozen=True, gc=False):
    to: Hex
    refuel: bool = False
    """Before setting out for it."""


S = TypeVar("S", bound=Ship)
T = TypeVar("T")
D = TypeVar("D")


class Fleet(Struct, Generic[T], frozen=True, kw_only=True, omit_defaults=True):
    side: str
    name: str
    at: Hex
    ships: tuple[str, ...]
    commander: str | None = None
    """The one seat that gives it orders. With none, any seat of its side may."""
    stance: Stance = Stance.GUARD
    tasks: tuple[T, ...] = ()
    circuit: tuple[T, ...] = ()
    """Tasks that begin again whenever the queue runs out."""
    press_on: bool = False
    """It stops only for a task that cannot be done, and not for sightings, battles or mishaps."""
    halted: str | None = None
    """Why its queue is waiting for new orders."""
    spent: int = 0
    """Turns given to the first task so far."""
    course: tuple[Waypoint, ...] = ()
    """What is left of the route of the first task."""
    bound_for: Hex | None = None
    """Set while it is off the map between two places, as in jump space. `at` is the place that it left."""
    arrived: int = -1
    """The turn in which it came here."""
    came_from: Hex | None = None
    aloof: int = -1
    """A turn in which it is too far out to meet anyone or to reach the port."""

    @property
    def agenda(self) -> tuple[T, ...]:
        """Its tasks, and then those of its circuit that it has done this time round."""
        return self.tasks + self.circuit[: max(0, len(self.circuit) - len(self.tasks))]


class Force(Struct, Generic[S, T, D], kw_only=True):
    """Only a `Turn` changes one, and only its own copy."""

    credits: int = 0
    stipend: int = 0
    """Paid each turn, whatever the side holds."""
    ships: dict[str, S] = {}
    fleets: dict[str, Fleet[T]] = {}
    depots: dict[Hex, dict[str, int]] = {}
    designs: dict[str, D] = {}
    tally: int = 0
    """Tons of hostile shipping destroyed or taken."""

    def copied(self) -> "Force[S, T, D]":
        return Force(
            credits=self.credits,
            stipend=self.stipend,
            ships=dict(self.ships),
            fleets=dict(self.fleets),
            depots=dict(self.depots),
            designs=dict(self.designs),
            tally=self.tally,
        )


AnyFleet = Fleet[Any]
AnyForce = Force[Any, Any, Any]


def unused(name: str, taken: Container[str]) -> str:
    """The name itself, or else with the first number that is free."""
    stem = " ".join(name[:LONGEST_STEM].split())
    return stem if stem not in taken else next(each for n in count(2) if (each := f"{stem} {n}") not in taken)
