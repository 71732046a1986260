"""The USP itself: finding it in text, and what each character means."""

import re

from msgspec import Struct

from shipyard.rules.computers import COMPUTERS, Computer
from shipyard.rules.digits import DIGITS, digit
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.weapons import Weapon

_GAP = r"(?: ?--? ?|[ \t]{1,3})"
USP = re.compile(
    r"(?<!\w)(?:(?P<type>[A-Za-z0-9]{1,4}) ?--? ?|(?P<spaced_type>[A-Z]{1,2})[ \t])?"
    rf"(?P<hull>[0-9A-Za-z][0-9OI][0-9A-Za-z]{{5}})(?P<gap>{_GAP})"
    rf"(?P<defences>[0-9A-Za-z][0-9OI][0-9A-Za-z]{{4}}){_GAP}"
    r"(?P<weapons>[0-9OI][0-9A-Za-z]{4})(?:(?: ?--? ?|(?P=gap))(?P<fighters>[0-9A-Z]|(?<=-)\d{2,3})(?![.,]\d))?(?!\w)"
)
_MISSHAPEN = re.compile(
    r"(?<![\w-])[A-Z][A-Z0-9]?-([0-9A-Z?]{5,9})-([0-9A-Z?]{4,8})(?:-([0-9A-Z?]{2,8}))?(?:-[0-9A-Z]{1,3})?(?![\w-])"
)
_TRAVELLER_5 = re.compile(r"(?<![\w-])[A-Z]{1,4}-[A-Z]\d?[CBPUSAL]\d\d(?![\w-])")

# The weapon that stands for each column, and its place among the 18 characters.
WEAPON_PLACES = {
    Weapon.SAND: 8,
    Weapon.REPULSOR: 12,
    Weapon.BEAM_LASER: 13,
    Weapon.PLASMA: 14,
    Weapon.PARTICLE: 15,
    Weapon.MESON: 16,
    Weapon.MISSILE: 17,
}
SCREEN_PLACES = (9, 10, 11)

_COMPUTERS = {row.code: computer for computer, row in COMPUTERS.items()}
_LETTERED = "0123456" + DIGITS[10:]
_SPINAL = DIGITS[:28]
_PLACES = (
    ("size code", DIGITS),
    ("configuration", DIGITS[1:10]),
    ("jump number", _LETTERED),
    ("maneuver number", _LETTERED),
    ("power plant number", DIGITS),
    ("computer", "".join(_COMPUTERS)),
    ("crew code", DIGITS),
    ("armour factor", DIGITS),
    *((f"{name} factor", DIGITS[:10]) for name in ("sandcaster", "meson screen", "nuclear damper", "black globe")),
    *((f"{name} factor", DIGITS[:10]) for name in ("repulsor", "laser", "energy weapon")),
    ("particle accelerator factor", _SPINAL),
    ("meson gun factor", _SPINAL),
    ("missile factor", DIGITS[:10]),
    ("number of fighter squadrons", DIGITS),
)
# Extended digits have no I or O, so these are slips for 1 and 0.
_SLIPS = str.maketrans("IO", "10")


class Usp(Struct, frozen=True):
    type_code: str
    characters: str
    """The 19 after the type code, without hyphens."""
    squadrons: int | None = None
    """Where the last group is written out as a number."""

    def number(self, place: int) -> int:
        return DIGITS.index(self.characters[place])

    @property
    def computer(self) -> Computer:
        return _COMPUTERS[self.characters[5]]

    @property
    def factors(self) -> dict[Weapon, int]:
        """Of the columns that hold a weapon, from the left."""
        return {weapon: self.number(at) for weapon, at in WEAPON_PLACES.items() if self.characters[at] != "0"}


def _check(characters: str, written: str, line: int) -> None:
    for character, (meaning, allowed) in zip(characters, _PLACES, strict=False):
        if character not in allowed:
            raise Unreadable(line, f"In {written}, the {meaning} is {character}, which High Guard does not have.")


def usp_of(found: re.Match[str], line: int) -> Usp:
    fighters = found["fighters"] or "0"
    squadrons = int(fighters) if len(fighters) > 1 else None
    written = found["hull"] + found["defences"] + found["weapons"] + (digit(squadrons) if squadrons else fighters[0])
    characters = written.upper().translate(_SLIPS)
    _check(characters, found[0], line)
    return Usp((found["type"] or found["spaced_type"] or "").upper(), characters, squadrons)


def refuse_misshapen(text: str, line: int) -> None:
    """A line that has no USP may have one with a character too many or too few."""
    if (found := _MISSHAPEN.search(text)) and sum(map(str.isdigit, found[0])) >= 8 and "0" in found[2]:
        lengths = ", ".join(str(len(group)) for group in found.groups() if group)
        if lengths == "7, 6, 5":
            _check("".join(found.groups()), found[0], line)
        raise Unreadable(
            line,
            f"{found[0]} is not a whole USP. After the type code come groups of 7, 6 and 5 characters, "
            f"each a digit or a letter, and this has {lengths}.",
        )


def traveller_5_remark(text: str) -> str | None:
    found = _TRAVELLER_5.search(text)
    return f"{found[0]} is a Traveller5 ship code, not a High Guard USP." if found else None
