"""What a player tells one vessel. A seat's order for a phase maps the ids of its vessels to these."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from combat.rules.surface.geometry import Course, Point
from combat.rules.surface.standing import Doctrine, Helm, Job, Jobs
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import MOST_MOUNTS, MOST_ROWS, People, Speed

LONGEST_CABLE, HIGHEST_BALLOON = 200, 400

Id = Annotated[str, Meta(max_length=40)]
Height = Annotated[int, Meta(ge=-11_000, le=50_000, multiple_of=10, description="Metres. A depth is negative.")]
Cable = Annotated[int, Meta(ge=0, le=LONGEST_CABLE, multiple_of=10, description="Metres paid out; 0 is stowed.")]


class Gear(Record, frozen=True, kw_only=True):
    """All that a vessel has out or switched on. It stays so from turn to turn."""

    nets: bool = False
    ping: bool = False
    """Active sonar."""
    periscope: bool = False
    """Raised whenever the boat is at periscope depth, as the snorkel is."""
    snorkel: bool = False
    tether_mines: Cable = 0
    drogue: Cable = 0
    balloons: Annotated[int, Meta(ge=0, le=HIGHEST_BALLOON, multiple_of=10)] = 0
    tow: Id | None = None
    """The friend that it tows."""


class Plot(Record, frozen=True, kw_only=True):
    """Whatever is left out stays as it was. A plot that does not steer at all follows the standing orders."""

    course: Course | None = None
    speed: Speed | None = None
    """Km/h. A flyer pays for its climb or dive out of this."""
    height: Height | None = None
    toward: Point | None = None
    """Sets the legal course and speed that end nearest to this point, for whichever of the two is left out."""
    ram: Id | None = None
    """A contact to steer into, wherever it goes. If it cannot be reached, the course is kept."""
    over: Id | None = None
    """The same, to pass directly over or under it."""
    gear: Gear | None = None
    """Replaces the whole of the gear."""
    helm: Helm | None = None
    """New standing orders."""

    @property
    def quarry(self) -> str | None:
        return self.ram or self.over

    @property
    def steers(self) -> bool:
        return (self.course, self.speed, self.height, self.toward, self.quarry) != (None,) * 5


class Shot(Record, frozen=True, kw_only=True):
    weapon: Annotated[int, Meta(ge=0, lt=MOST_ROWS, description="Its place on the sheet, from 0.")]
    target: Id
    mounts: Annotated[int, Meta(ge=1, le=MOST_MOUNTS)] | None = None
    """Left out, all that the earlier shots have not used."""
    depth: Annotated[int, Meta(ge=0, le=11_000, multiple_of=10)] | None = None
    """The metres at which depth bombs burst. Left out, the depth that the contact shows."""


class Load(StrEnum):
    SPIKES = "spikes"
    LIQUID_FIRE = "liquid_fire"


class FireOrder(Record, frozen=True, kw_only=True):
    shots: Annotated[tuple[Shot, ...], Meta(max_length=MOST_MOUNTS)] | None = None
    """Left out, the standing orders choose them. An empty list holds fire."""
    drops: dict[Load, Id] | None = None
    """The target of each load. Left out along with `shots`, the standing orders choose them."""
    target: Id | None = None
    """Where the standing orders choose, they fire at this contact alone."""
    hands: dict[Job, People] = {}
    """Hands set to each job, as far as it needs them. The rest are shared out by priority."""
    priorities: Jobs | None = None
    """For this turn, in place of the standing orders' own."""
    abandon: bool = False
    """It cannot be taken back."""
    doctrine: Doctrine | None = None
    """New standing orders."""
