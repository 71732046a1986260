"""How a game is run, apart from its rules: the clock, who is away, and what the players have voted for."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

HOUR = 3600
SHORTEST_CLOCK, LONGEST_CLOCK = 30, 14 * 24 * HOUR
MISSES, MOST_MISSES = 2, 20
_UNITS = {"day": 24 * HOUR, "hour": HOUR, "minute": 60, "second": 1}

Clock = Annotated[int, Meta(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK, description="The seconds allowed for each step.")]
Misses = Annotated[int, Meta(ge=1, le=MOST_MISSES, description="The computer stands in after this many in a row.")]


def duration(seconds: int) -> str:
    unit, count = next((unit, seconds // size) for unit, size in _UNITS.items() if seconds % size == 0)
    return f"{count} {unit}{'s' * (count > 1)}"


class Motion(StrEnum):
    DRAW = "draw"
    PAUSE = "pause"
    SPECTATORS = "spectators"


class Conduct(Struct, frozen=True, kw_only=True):
    """All of it is public."""

    clock: Clock | None = None
    misses: Misses = MISSES
    subgame_clock: Annotated[Clock | None, Meta(description="For each step of a campaign's battles.")] = None
    paused_by: Annotated[str | None, Meta(description="The referee, or the last seat to agree.")] = None
    held: Annotated[bool, Meta(description="No step resolves until the referee says so.")] = False
    left: Annotated[int | None, Meta(description="The seconds on a clock that is paused or held.")] = None
    missed: Annotated[dict[str, int], Meta(description="By seat, the deadlines that it has missed in a row.")] = {}
    absent: Annotated[tuple[str, ...], Meta(description="The seats for which the computer stands in.")] = ()
    resigned: tuple[str, ...] = ()
    votes: Annotated[dict[Motion, tuple[str, ...]], Meta(description="Who is for each open motion.")] = {}
    spectators: Annotated[bool, Meta(description="Whether they are let in before the end.")] = False

    @property
    def by_web(self) -> bool:
        """A clock of hours or days, on which nobody should need more than one visit a round."""
        return (self.clock or 0) >= HOUR

    @property
    def stopped(self) -> bool:
        return self.held or self.paused_by is not None

    def with_present(self, seat: str) -> "Conduct":
        return structs.replace(
            self,
            missed={other: count for other, count in self.missed.items() if other != seat},
            absent=tuple(other for other in self.absent if other != seat),
            resigned=tuple(other for other in self.resigned if other != seat),
        )

    def with_absent(self, seat: str) -> "Conduct":
        return self if seat in self.absent else structs.replace(self, absent=(*self.absent, seat))

    def timed(self, seconds: float | None, now: datetime) -> tuple["Conduct", datetime | None]:
        """With that much time left, or none if the clock has yet to start; and the deadline, if the clock runs."""
        if seconds is None or self.stopped:
            return structs.replace(self, left=None if seconds is None else max(0, round(seconds))), None
        return structs.replace(self, left=None), now + timedelta(seconds=seconds)


UNTIMED = Conduct()

read_conduct = msgspec.json.Decoder(Conduct).decode
