"""The two rows under a USP: how many batteries each weapon has, and how many of them bear."""

import re
from itertools import pairwise

from shipyard.rules.digits import DIGITS, counted
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.exchange.usp_blocks import Block
from shipyard.rules.exchange.usp_details import NAMED
from shipyard.rules.exchange.usp_string import SCREEN_PLACES, WEAPON_PLACES
from shipyard.rules.hull import batteries_bearing, bearing_percent
from shipyard.rules.weapons import TOP_FACTOR, Weapon

LAST_PLAIN_COUNT = 25
"""R. High Guard Shipyard and this project define any higher count in a note."""

_BATTERIES = r"(?:batteries|battery|batts?|bats?|btys?)\b\.?"
_LABEL = re.compile(
    rf"\b(?:(?P<bearing>(?:{_BATTERIES}\s+)?(?:bearing|bear|brg)\b\.?)"
    rf"|(?:total )?{_BATTERIES}(?: total)?|(?:total|mounted|installed)(?=[ \t:=]+(?-i:[0-9A-Z]+\b)))[ \t]*[:=]?",
    re.IGNORECASE,
)
_CELLS = re.compile(r"[0-9A-Z \t.,;/_\"-]*")
_CELL = re.compile(r"[0-9A-Z]+")
_BEGINS_AS_COUNTS = re.compile(r"\W*(?:\d+|[A-Z])(?: +(?:\d+|[A-Z])\b|[^\w\s.,]|\s*$)")
_BARE_COUNTS = re.compile(r"(?![^A-Z]*[A-Z]{3,}\s*$)[1-9A-HJ-NP-Z \t]+")
"""A word in capitals is not a row of counts."""
_DEFINED = re.compile(r"(?<![\w-])([A-Za-z]) *= *([1-9]\d{1,4})\b")
_ROWS_WITHIN = 6

Counts = dict[Weapon, int]


def defined_letters(text: str) -> dict[str, int]:
    """From a note such as "Z=50"."""
    return {letter.upper(): int(number) for letter, number in reversed(_DEFINED.findall(text))}


def _rows(block: Block) -> dict[bool, tuple[int, str]]:
    """By whether it is the bearing row, each row's line and its cells, which keep their columns."""
    rows: dict[bool, tuple[int, str]] = {}
    lower_case = block.found[0].islower()
    for (number, line), (_, under) in pairwise([*block.below[:_ROWS_WITHIN], (0, "")]):
        if _LABEL.fullmatch(line.strip()) and _CELLS.fullmatch(under) and not NAMED.search(under):
            line = f"{line} {under}"  # The row was wrapped.
        labels = list(_LABEL.finditer(line))
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            end = following.start() if following else len(line)
            named = NAMED.search(line, label.end(), end)
            cells = line[label.end() : named.start() if named else end]
            cells = re.split(r"[A-Za-z][a-z]+ ?[=:]|\b(?i:crew|tl)\b", cells, maxsplit=1)[0]
            cells = cells.upper() if lower_case else cells
            leads = not line[: label.start()].strip(' \t"')
            if _CELLS.fullmatch(cells):
                if leads or _CELL.search(cells):
                    rows.setdefault(bool(label["bearing"]), (number, " " * label.end() + cells))
            elif leads and _BEGINS_AS_COUNTS.match(cells):
                raise Unreadable(number, f"“{cells.strip()[:40]}” should be battery counts: digits and capitals.")
    return rows or _unlabelled_rows(block)


def _unlabelled_rows(block: Block) -> dict[bool, tuple[int, str]]:
    """Straight under the USP, two bare rows are those that bear and then all. One is all."""
    rows = []
    for number, line in block.below[1:3]:
        cells = line[: named.start()] if (named := NAMED.search(line)) else line
        counts = len("".join(cells.split()))
        if not (_BARE_COUNTS.fullmatch(cells) and 0 < counts == len(block.usp.factors)):
            break
        rows.append((number, cells))
    return dict(zip((False, True), reversed(rows), strict=False))


def _by_column(block: Block, cells: str) -> dict[int, str] | None:
    """By place in the USP, if every count stands under a weapon or a screen."""
    places = {block.found.start("defences") + n: 7 + n for n in range(6)}
    places |= {block.found.start("weapons") + n: 13 + n for n in range(5)}
    under = {places.get(column, 0): cell for column, cell in enumerate(cells) if cell.isalnum() and cell != "0"}
    return under if all(place > 7 and block.usp.number(place) for place in under) else None


def _paired(block: Block, line: int, cells: str) -> dict[int, str]:
    """Forums collapse spaces, so order comes first: the counts go with the weapons, from the left."""
    armed = [WEAPON_PLACES[weapon] for weapon in block.usp.factors]
    words = _CELL.findall(cells)
    characters = "".join(words)
    ways = [list(characters)]
    if all(word.isdecimal() or len(word) == 1 for word in words):
        ways += [words, [word for word in words if word.strip("0")]]
    ways.append(list(characters.replace("0", "")))
    for way in ways:
        if len(way) == len(armed) and ("0" not in way or not any(len(other) == len(way) for other in ways[1:])):
            return dict(zip(armed, way, strict=True))
    if (under := _by_column(block, cells)) is not None:
        return under
    # Some leave out the spinal mount, and some count their screens.
    without_spinal = [place for place in armed if block.usp.number(place) <= TOP_FACTOR]
    with_screens = sorted([*armed, *(place for place in SCREEN_PLACES if block.usp.number(place))])
    for places in (without_spinal, with_screens):
        if len(places) == len(characters):
            return dict(zip(places, characters, strict=True))
    raise Unreadable(
        line,
        f"The USP has {counted(len(armed), 'weapon')}, and this row has {counted(len(characters), 'count')} "
        f"({' '.join(words)[:40]}). Give one count for each weapon, in the USP's order.",
    )


def _counts(block: Block, line: int, cells: str, letters: dict[str, int], assumed: list[str]) -> Counts:
    paired, counts = _paired(block, line, cells), {}
    for weapon, place in WEAPON_PLACES.items():
        if cell := paired.get(place):
            if cell in ("I", "O") and cell not in letters:
                raise Unreadable(line, f"{cell} is no count: Traveller's digits leave out I and O.")
            counts[weapon] = int(cell) if cell.isdecimal() else letters.get(cell) or DIGITS.index(cell)
            if cell.isalpha() and cell not in letters and counts[weapon] > LAST_PLAIN_COUNT:
                assumed.append(f"No note defines {cell}, so it is the extended digit {counts[weapon]}.")
    return counts


def read_counts(block: Block, letters: dict[str, int], tons: int, assumed: list[str]) -> dict[Weapon, tuple[int, int]]:
    """For each column that holds a weapon, its batteries and those that bear."""
    rows = _rows(block)
    totals, bearings = (_counts(block, *rows[row], letters, assumed) if row in rows else {} for row in (False, True))
    found = {}
    for weapon, factor in block.usp.factors.items():
        count, bearing = totals.get(weapon), bearings.get(weapon)
        if count is None:
            count = max(1, round(100 * (bearing or 1) / bearing_percent(tons))) if (bearing or 0) > 1 else 1
            if bearing and bearing_percent(tons) < 100 and factor <= TOP_FACTOR:
                assumed.append("Only the batteries that bear are counted, so the totals follow from the hull's size.")
            elif not bearing and factor <= TOP_FACTOR:
                assumed.append("Each weapon whose batteries are not counted has one battery.")
        if not count:
            raise Unreadable(rows[False][0], f"The USP has {weapon.plural}, and this row gives them no batteries.")
        if (bearing or 0) > count:
            raise Unreadable(rows[True][0], f"{bearing} batteries of {weapon.plural} bear, of only {count}.")
        found[weapon] = count, batteries_bearing(count, tons) if bearing is None else bearing
    return found
