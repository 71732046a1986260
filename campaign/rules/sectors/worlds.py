"""A system's main world, as a sector file lists it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from campaign.rules.sectors.places import number_of
from shipyard.rules.digits import DIGITS
from tabletop.rules.hexes import Hex

UNKNOWN_UWP = "???????-?"
UWP = r"[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?]"
MOST_NAME, MOST_NOTES = 60, 200

_VALUES = {digit: value for value, digit in enumerate(DIGITS)} | {"I": DIGITS.index("J")}
_AS_MAIN_PORT = {"F": "D", "G": "D", "H": "E", "Y": "X", "?": "X"}

Digit = Annotated[int, Meta(ge=0, le=len(DIGITS) - 1)]
Notes = Annotated[str, Meta(max_length=MOST_NOTES)]


class Zone(StrEnum):
    GREEN = "green"
    AMBER = "amber"
    RED = "red"


def value_of(digit: str) -> int:
    """What a digit of a profile stands for. An unknown one counts as 0."""
    return _VALUES.get(digit, 0)


class World(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    at: Hex
    """Its place on the whole map. Names repeat, so this is what tells worlds apart."""
    name: Annotated[str, Meta(max_length=MOST_NAME)]
    """It may be empty. `StarMap.label` has words for any hex."""
    uwp: Annotated[str, Meta(pattern=rf"\A{UWP}\Z")]
    gas_giants: Digit | None = 0
    """None if the file does not know, which the rules take as none."""
    belts: Digit = 0
    multiplier: Digit = 1
    bases: Annotated[str, Meta(pattern=r"\A[A-Z]{0,12}\Z")] = ""
    """In the letters of the Second Survey, whatever the file used."""
    zone: Zone = Zone.GREEN
    allegiance: Annotated[str, Meta(max_length=8)] = ""
    remarks: Notes = ""
    stars: Notes = ""

    @property
    def number(self) -> str:
        return number_of(self.at)

    @property
    def starport(self) -> str:
        """A to E, or X. A secondary world's port counts as the class that offers the same."""
        return _AS_MAIN_PORT.get(self.uwp[0], self.uwp[0])

    @property
    def size(self) -> int:
        return value_of(self.uwp[1])

    @property
    def atmosphere(self) -> int:
        return value_of(self.uwp[2])

    @property
    def hydrographics(self) -> int:
        return value_of(self.uwp[3])

    @property
    def population(self) -> int:
        """The digit, a power of ten."""
        return value_of(self.uwp[4])

    @property
    def government(self) -> int:
        return value_of(self.uwp[5])

    @property
    def law(self) -> int:
        return value_of(self.uwp[6])

    @property
    def tech_level(self) -> int:
        return value_of(self.uwp[8])

    @property
    def people(self) -> int:
        """House value: a multiplier of 0 on an inhabited world is read as 1."""
        return int(max(self.multiplier, 1) * 10**self.population) if self.population else 0

    @property
    def has_gas_giant(self) -> bool:
        return bool(self.gas_giants)

    @property
    def has_water(self) -> bool:
        """House value: under an exotic atmosphere or worse, the seas are of something else."""
        return self.hydrographics >= 1 and self.atmosphere < 10

    @property
    def has_naval_base(self) -> bool:
        return any(base in "NKD" for base in self.bases)
