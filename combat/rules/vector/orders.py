"""What a ship can be told in each phase. A seat's order for a phase is a map from ship id to one of these."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules.vector.standing import Helm
from tabletop.rules.hexes import Hex

BEST = "best"
"""In place of a target: whichever is best when the time comes."""

Id = Annotated[str, Meta(max_length=40)]


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Sensor(StrEnum):
    AESA = "aesa"
    PESA = "pesa"
    RADSCANNER = "radscanner"


class DetectionOrder(Order, frozen=True):
    sensors: Annotated[tuple[Sensor, ...], Meta(max_length=len(Sensor))] = (Sensor.AESA, Sensor.PESA)
    radio: bool | None = None
    """Left out, it is on whenever AESA is, which gives the ship away as much."""
    transponder: bool = False
    hail: Annotated[str, Meta(max_length=200)] = ""
    """Heard by every ship whose radio is on."""
    surrender: bool = False
    """An offer, which needs an enemy on the radio who gives quarter."""
    quarter: bool = True

    @property
    def on_the_air(self) -> bool:
        return bool(self.hail or self.surrender or (Sensor.AESA in self.sensors if self.radio is None else self.radio))


class Intent(StrEnum):
    INTERCEPT = "intercept"
    HOLD_RANGE = "hold_range"
    MATCH = "match"
    FLEE = "flee"
    RAM = "ram"
    DOCK = "dock"
    STOP = "stop"
    GO_TO = "go_to"
    ORBIT = "orbit"
    LAND = "land"


Amount = Annotated[int, Meta(ge=0, le=10_000_000)]


class Transfer(Order, frozen=True, omit_defaults=True):
    """To the ship that it is docked with. As much passes each round as the hatch allows."""

    missiles: Amount = 0
    sand: Amount = 0
    cargo: Amount = 0
    """In tons."""
    troops: Amount = 0
    take: bool = False
    """From that ship instead, which must be a friend or have given in."""


class JumpOrder(Order, frozen=True):
    parsecs: Annotated[int, Meta(ge=0, le=6)] = 1
    """0 is a micro-jump."""
    direction: Annotated[int, Meta(ge=1, le=6)] | None = None
    """1 is east, and the rest follow clockwise. Left out, it is the first that crosses no world's limit."""
    unhurried: bool = False
    """It takes longer to work out, and must be ordered again each round."""


class Plot(Order, frozen=True, omit_defaults=True):
    """The pilot's round: a hex for the vector counter or an intent, and what is to follow in the launch phase.

    An empty plot coasts.
    """

    to: Hex | None = None
    intent: Intent | None = None
    target: Annotated[str, Meta(max_length=60)] = BEST
    """A contact or a friendly ship by id, or a world or site by name."""
    range: Annotated[int, Meta(ge=0, le=100)] = 3
    quick: bool = False
    """Dock in one phase, on a Piloting check."""
    undock: bool = False
    board: bool = False
    transfer: Transfer | None = None
    launch: Annotated[tuple[Id, ...], Meta(max_length=1_000)] = ()
    """Craft that it carries."""
    jump: JumpOrder | None = None
    helm: Helm | None = None
    """New standing orders."""


class RepairOrder(Order, frozen=True):
    jobs: Annotated[tuple[Id, ...], Meta(max_length=50)] | None = None
    """The engineers are shared evenly among these. Without a list they take the most urgent."""
    rushed: bool = False
