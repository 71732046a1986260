"""The referee's settings for one surface action, and the scale that follows from them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from combat.rules.surface.damage_table import DAMAGE_TABLE, Row, check_table
from shipyard.rules.record import Record

HEIGHT_CM = 10
"""The metres in a centimetre of height or depth, at either scale."""
TURNS_AN_HOUR = 12


class Visibility(StrEnum):
    CLEAR = "clear"
    HAZE = "haze"
    """Or rain."""
    NIGHT = "night"
    """Or fog."""


class Options(Record, frozen=True, kw_only=True):
    large_scale: bool = False
    """A centimetre is 100 m and not 10 m."""
    gentle_collisions: bool = True
    """Collision hits are divided by 100 and grounding hits by 1,000."""
    abandon_ship: bool = True
    replenishment: bool = False
    """Cargo is ammunition, which friends take on during the battle."""
    visibility: Visibility = Visibility.CLEAR
    damage_table: Annotated[tuple[Row, ...], Meta(max_length=20)] = DAMAGE_TABLE

    def __post_init__(self) -> None:
        check_table(self.damage_table)

    @property
    def cm(self) -> int:
        """The metres in a centimetre of the chart."""
        return 100 if self.large_scale else 10

    def move(self, speed: int) -> int:
        """The metres that a speed in km/h makes in a turn, to the nearest centimetre."""
        return (2_000 * speed // (TURNS_AN_HOUR * self.cm) + 1) // 2 * self.cm

    def reach(self, metres: int) -> int:
        """A range to the nearest centimetre, and never less than one."""
        cm = self.cm
        return max(1, (metres + cm // 2) // cm) * cm


def speed_for(metres: int) -> int:
    """The km/h that come nearest to making that distance in a turn."""
    return (metres * TURNS_AN_HOUR + 500) // 1_000
