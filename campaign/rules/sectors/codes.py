"""From the fields of one line of a sector file to a world."""

import re

from msgspec import Struct

from campaign.rules.sectors import places
from campaign.rules.sectors.worlds import MOST_NAME, MOST_NOTES, UNKNOWN_UWP, UWP, World, Zone, value_of
from shipyard.rules.exchange.typography import one_line

# House values: the Zhodani's forbidden is red, and their unabsorbed and the New Era's blue are amber.
ZONES = {
    **dict.fromkeys(("", "-", "G", "GREEN"), Zone.GREEN),
    **dict.fromkeys(("A", "U", "B", "AMBER"), Zone.AMBER),
    **dict.fromkeys(("R", "F", "RED"), Zone.RED),
}
LEGACY_BASES = {
    **dict.fromkeys("A2", "NS"),
    **dict.fromkeys("FZ", "KM"),
    **dict.fromkeys("GJKLP", "K"),
    **{"B": "NW", "H": "CK", "Q": "M", "U": "RT", "X": "W", "Y": "D"},
    **{letter: letter for letter in "CDEMNORSTVW"},
}
SOLOMANI_BASES = {"F": "K", "K": "KM"}

_PROFILE = re.compile(UWP)
_PBG = re.compile(r"[0-9X?][0-9A-Z?]{2}")
_NUMBER = re.compile(r"([0-9]+)(?:[.,]0+)?")
_STAND_IN_NAME = re.compile(r"[.\-]*|[A-P]-\d{1,2}")
_ZERO_FOR_O = str.maketrans("O", "0")


class BadLine(ValueError):
    """Says why a line is not a world."""


class Fields(Struct, kw_only=True):
    """As the file has them, but for a legacy base letter."""

    hex: str = ""
    name: str = ""
    uwp: str = ""
    bases: str = ""
    remarks: str = ""
    zone: str = ""
    pbg: str = ""
    allegiance: str = ""
    stars: str = ""
    routes: str = ""


def modern_bases(letter: str, allegiance: str) -> str:
    """A letter that only its own file explains stands for some military base."""
    if allegiance.startswith("So") and letter in SOLOMANI_BASES:
        return SOLOMANI_BASES[letter]
    return LEGACY_BASES.get(letter, "M" if letter.strip("-. ") else "")


def _unknown(code: str) -> bool:
    return not code.strip("X?-")


def _as_typed(code: str, digits: int) -> str:
    """A spreadsheet takes a hex or a PBG for a number, and so drops its leading zeros or adds a decimal point."""
    return found[1].zfill(digits) if (found := _NUMBER.fullmatch(code)) else code


def world_of(fields: Fields) -> World:
    """In the sector at (0, 0)."""
    try:
        at = places.numbered(_as_typed(fields.hex, 4))
    except ValueError as error:
        raise BadLine(str(error) if fields.hex else "It has no hex.") from None
    uwp = fields.uwp.upper().translate(_ZERO_FOR_O)
    if not _PROFILE.fullmatch(uwp):
        raise BadLine(f"“{one_line(fields.uwp, 20)}” is not a UWP such as B564755-9." if uwp else "It has no UWP.")
    pbg = _as_typed(fields.pbg, 3).upper().translate(_ZERO_FOR_O)
    if _unknown(pbg):
        pbg = "1??"
    elif not _PBG.fullmatch(pbg):
        raise BadLine(f"“{one_line(fields.pbg, 20)}” is not a PBG, which is three digits such as 502.")
    if fields.zone.upper() not in ZONES:
        raise BadLine(f"“{one_line(fields.zone, 20)}” is not a travel zone. Write A for amber, R for red or nothing.")
    name = one_line(fields.name, MOST_NAME)
    return World(
        at,
        "" if name == fields.hex or _STAND_IN_NAME.fullmatch(name) else name.removesuffix("+").rstrip(),
        UNKNOWN_UWP if _unknown(uwp) else uwp,
        gas_giants=None if pbg[2] in "X?" else value_of(pbg[2]),
        belts=0 if pbg[1] == "X" else value_of(pbg[1]),
        multiplier=int(pbg[0]) if pbg[0].isdecimal() else 1,
        bases="".join(sorted(set(re.findall("[A-Z]", fields.bases.upper()))))[:12],
        zone=ZONES[fields.zone.upper()],
        allegiance=one_line(fields.allegiance, 8) if fields.allegiance.strip("-?") else "",
        remarks=one_line(fields.remarks, MOST_NOTES),
        stars=one_line(fields.stars, MOST_NOTES),
    )
