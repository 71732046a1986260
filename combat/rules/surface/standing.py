"""Standing orders: what a vessel does when it is told nothing. The computer captain works through these too."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from combat.rules.surface.geometry import Point
from shipyard.rules.record import Record


class Stance(StrEnum):
    """Under each of them the helmsman keeps off shoals, and on the chart unless he is fleeing."""

    STEADY = "steady"
    """Keep the course and speed. The computer captain takes it as leave to do as he thinks best."""
    STOP = "stop"
    ENGAGE = "engage"
    """Seek out the enemy, keep the range, and use every device."""
    ESCORT = "escort"
    """Keep station on the largest vessel of the side, and hunt any submarine that is found."""
    PASSAGE = "passage"
    """Make for the waypoint."""
    FLEE = "flee"


class Helm(Record, frozen=True, kw_only=True, omit_defaults=False):
    stance: Stance = Stance.STEADY
    range: Annotated[int, Meta(ge=0, le=500_000)] | None = None
    """The metres at which to engage. Left out, what suits its weapons."""
    waypoint: Point | None = None
    """Where to make passage to, or to look for an enemy. Left out, the side's goal or the middle of the chart."""


class Release(StrEnum):
    ALL = "all"
    GUNS = "guns"
    """Torpedoes, missiles, bombs and whatever else is dropped wait for an order."""
    NONE = "none"


class Priority(StrEnum):
    EASIEST = "easiest"
    NEAREST = "nearest"
    LARGEST = "largest"


class Job(StrEnum):
    FIRE = "fire"
    PUMPS = "pumps"
    RUDDER = "rudder"


Jobs = Annotated[tuple[Job, ...], Meta(max_length=len(Job))]


class Doctrine(Record, frozen=True, kw_only=True, omit_defaults=False):
    release: Release = Release.ALL
    priority: Priority = Priority.EASIEST
    least_chance: Annotated[int, Meta(ge=0, le=100)] = 50
    """The percentage below which a torpedo, missile or bomb is kept."""
    hands: Jobs = tuple(Job)
    """The order in which spare hands are shared out. Nobody goes to a job that is left out."""
