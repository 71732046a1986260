"""The figures printed around a USP: price, tons, and the named ones such as `Crew=45`."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from decimal import Decimal

from shipyard.rules.design import MOST_TONS
from shipyard.rules.digits import DIGITS
from shipyard.rules.exchange.numbers import (
    NUMBER,
    has_decimal_comma,
    nearest,
    readings,
    to_the_credit,
    whole_number,
    written,
)
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.exchange.usp_blocks import Block
from shipyard.rules.profile import SIZE_STEPS

_NAMES = {
    "tech_level": "tl|tech(?:nology)? level|tech",
    "crew": "crew",
    "passengers": "passengers|pass",
    "low": "low berths|low passengers|low",
    "emergency_low": "emergency low berths|emergency low",
    "cargo": "cargo",
    "fuel": "fuel",
    "energy": "energy points|eps?",
    "agility": "agility",
    "marines": "marines",
    "troops": "troops",
    "security": "security detail",
    "armor": "armou?r",
    "power_plant": "power plant",
    "squadrons": "squadrons",
    "jump_fuel": "jump fuel",
    "plant_fuel": "(?:power plant|power|plant) fuel",
    "high": "high passengers",
    "middle": "(?:middle|mid) passengers",
    "ignored": "(?:emergency|max|maximum) agility|tanks? fuel|refit tech level"
    "|(?:bridge|command|engineering|flight|gunnery|medical|service) crew",
}
_PARTS = {"fuel": ("jump_fuel", "plant_fuel"), "passengers": ("high", "middle")}
NAMED = re.compile(
    r"(?<![a-z])(?=[a-cefghjlmprst])(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _NAMES.items())
    + rf")\.?[ \t]*(?:(?P<sign>[=:])\s*|-(?=\w))?(?P<value>{NUMBER}|(?<![a-z])[A-HJ-Z](?![\w'=]))",
    re.IGNORECASE,
)
_IN_MCR: dict[str, Decimal | int] = {
    "": Decimal("0.000001"),
    "k": Decimal("0.001"),
    "m": 1,
    "g": 1_000,
    "b": 1_000,
    "t": 1_000_000,
}
_IN_TONS = {"": 1, "k": 1_000, "m": 1_000_000}
_CREDITS = r"(?<![a-z])(?P<credits>[kmgbt]?)cr(?![a-z])\.?"
_TONS = r"[ \t-]*(?P<tons>[km]?)(?:d-?tons?|tons?|tonnes|dt|td|t)\b"
_BOTH = re.compile(rf"{_CREDITS}(?P<numbers>[\d.,' \t]{{3,80}}?){_TONS}", re.IGNORECASE)
_MULTIPLES = {"thousand": "k", "million": "m", "billion": "g", "trillion": "t"}
_AMOUNT = rf"(?<![\d,])(?P<amount>{NUMBER})(?: ?(?P<multiple>{'|'.join(_MULTIPLES)}|(?:bn|[kmb])\b))?"
_PRICE_AFTER_UNIT = re.compile(rf"{_CREDITS}\s*{_AMOUNT}", re.IGNORECASE)
_PRICE_BEFORE_UNIT = re.compile(rf"{_AMOUNT} ?{_CREDITS}", re.IGNORECASE)
_BARE_PRICE = re.compile(_AMOUNT, re.IGNORECASE)
_UNIT_OF_TONS = re.compile(_TONS, re.IGNORECASE)
_RANKS = rf"({NUMBER}) +(?:officers?|petty officers?|ratings?|enlisted|men|hands|gunners?|pilots?|engineers?)\b"
_CREW_BY_RANK = re.compile(rf"{_RANKS}(?:(?: *[,+/&] *| +)(?:and )?{_RANKS}){{1,6}}", re.IGNORECASE)
_THOUSANDS = re.compile(r" ?k(?:d?tons?|t)?\b", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:\b(?!batt|bear|d?tons)[a-z]+ ){3}")
_SIZE = re.compile(rf"(?<![\d.,])({NUMBER}){_TONS}", re.IGNORECASE)
_NAMED_PRICE = re.compile(r"(?<!tanks )\b(?:cost|price)\s*[=:]\s*(.{1,30})", re.IGNORECASE)
_NAMED_SIZE = re.compile(rf"\b(?:tons|tonnage|size|displacement)\s*[=:]\s*({NUMBER})(?:{_TONS})?", re.IGNORECASE)
_CARRIED_OVER = re.compile(r"\s*(?:\d|[kmgbt]?cr|[kmd]?tons?\b)", re.IGNORECASE)
_NUMBER = re.compile(NUMBER)
_TERSE_LINES = 4
"""So far down, "Crew 45" is a figure even with no sign. Further on it is more likely to be prose."""


def least_tons(size: int) -> int:
    return (0, *SIZE_STEPS, MOST_TONS)[size]


def has_size(tons: Decimal, size: int) -> bool:
    return tons >= 1 and (bisect_right(SIZE_STEPS, tons) == size or (size == len(DIGITS) - 1 and tons >= MOST_TONS))


class Details:
    def __init__(self, block: Block, lines: list[str]) -> None:
        self._size = block.usp.number(0)
        self._named: dict[str, str] = {}
        self.doubts: list[str] = []
        heads = [f"{key}={value}" for key, value in block.headers.items() if key not in ("class", "ship", "name")]
        self._text = "\n".join([*lines, *heads])
        terse = sum(len(line) + 1 for line in lines[:_TERSE_LINES])
        for found in NAMED.finditer(self._text):
            if (name := next(name for name in _NAMES if found[name])) == "ignored":
                continue
            if (found["sign"] or found.start() < terse) and (name == "tech_level" or not found["value"].isalpha()):
                self._take_named(name, found)
        for name, parts in _PARTS.items():
            given = [readings(self._named[part])[0] for part in parts if part in self._named]
            if len(given) == len(parts) or (given and name == "passengers"):
                self._named.setdefault(name, written(sum(given), sum(given)))

        lead = lines[0] + (f"  {lines[1]}" if lines[1:] and _CARRIED_OVER.match(lines[1]) else "")
        first_named = NAMED.search(lead)
        self.tons: Decimal | None = None
        self.price: Decimal | None = None
        self._comma = any(map(has_decimal_comma, self._named.values()))
        if not self._read_both(lead):
            self._read_tons(lead[: first_named.start()] if first_named else lead, block.before)
            self._read_price(lead)

    def _take_named(self, name: str, found: re.Match[str]) -> None:
        value = found["value"]
        if name == "crew" and (ranks := _CREW_BY_RANK.match(self._text, found.start("value"))):
            value = str(sum(map(whole_number, _NUMBER.findall(ranks[0]))))
        elif not value.isalpha() and _THOUSANDS.match(self._text, found.end()):
            value = str(int(1_000 * min(readings(value))))
        if name in self._named:
            if value != self._named[name]:
                self.doubts.append(f"“{one_line(found[0])}” is passed over for the earlier {self._named[name]}.")
            return
        self._named[name] = value
        if _SENTENCE.search(self._text, self._text.rfind("\n", 0, found.start()), found.start()):
            self.doubts.append(f"“{one_line(found[0])}” stands in a sentence, and is taken to be about this ship.")

    def whole(self, name: str) -> int | None:
        text = self._named.get(name)
        if text and text.isalpha():
            return DIGITS.index(text.upper())
        return whole_number(text) if text else None

    def about(self, name: str, likely: Decimal | int) -> Decimal | None:
        return nearest(self._named[name], likely) if name in self._named else None

    def up_to(self, name: str, most: int) -> Decimal | None:
        """Where 4.300 could be either, the block's other numbers show which mark it uses."""
        if name not in self._named:
            return None
        values = readings(self._named[name])[:: -1 if self._comma else 1]
        return to_the_credit(next((value for value in values if value <= most), values[0]))

    def _take_tons(self, text: str, unit: str | None) -> Decimal:
        return nearest(text, least_tons(self._size) or 30, _IN_TONS[(unit or "").lower()])

    def _take_price(self, text: str, unit: str) -> None:
        scale = _IN_MCR[unit.lower()]
        self.price = nearest(text, Decimal(self.tons or least_tons(self._size) or 30) / 2, scale)
        self._comma |= has_decimal_comma(text) or self.price != to_the_credit(readings(text)[0] * scale)

    def _splits(self, found: re.Match[str]) -> Iterator[tuple[str, Decimal]]:
        parts = found["numbers"].split()
        for cut in range(1, len(parts)):
            price, tons = " ".join(parts[:cut]).rstrip(".,"), " ".join(parts[cut:])
            if _NUMBER.fullmatch(price) and _NUMBER.fullmatch(tons) and tons[0] != "0":
                yield price, self._take_tons(tons, found["tons"])

    def _read_both(self, lead: str) -> bool:
        """In "MCr 28 100 tons" only the size code tells where the price ends."""
        found = _BOTH.search(lead)
        if found and (before := _PRICE_BEFORE_UNIT.search(lead)) and before.start() < found.start() < before.end():
            return False
        splits = sorted(self._splits(found), key=lambda split: not has_size(split[1], self._size)) if found else []
        if found and splits:
            price, self.tons = splits[0]
            self._take_price(price, found["credits"])
        return bool(splits)

    def _read_tons(self, lead: str, before: str) -> None:
        """Tons that the size code does not allow are taken only where they cannot be those of something else."""
        sure = _SIZE.match(lead.lstrip(" \t,;:(-")) or _NAMED_SIZE.search(self._text)
        for found in [sure] if sure else [*_SIZE.finditer(lead), *_SIZE.finditer(before)]:
            tons = self._take_tons(found[1], found["tons"])
            if sure or has_size(tons, self._size):
                self.tons = tons
                return

    def _only_tons(self, after: re.Match[str], before: re.Match[str] | None) -> bool:
        """With a number on each side of the unit and no tons given, the size code tells which is the price."""
        if self.tons or not before or before.end() < after.start():
            return False
        first, second = (has_size(self._take_tons(each["amount"], None), self._size) for each in (before, after))
        return second and not first

    def _read_price(self, lead: str) -> None:
        named = _NAMED_PRICE.search(self._text)
        for text in (lead, named[1] if named else ""):
            after, before = _PRICE_AFTER_UNIT.search(text), _PRICE_BEFORE_UNIT.search(text)
            # In "250 MCr 300 tons" the number after the unit is the hull's.
            if after and (_UNIT_OF_TONS.match(text, after.end("amount")) or self._only_tons(after, before)):
                after = None
            if found := after or before:
                return self._take_price(found["amount"], _unit(found, found["credits"]))
        if named and (bare := _BARE_PRICE.match(named[1])):
            self._take_price(bare["amount"], _unit(bare, "" if bare["multiple"] else "m"))
        return None


def _unit(price: re.Match[str], prefix: str) -> str:
    """Cr2.5 billion is GCr2.5."""
    if not (multiple := (price["multiple"] or "").lower()):
        return prefix
    if prefix:
        raise ValueError(f"“{price[0]}” multiplies the price twice. Give it in MCr alone")
    return _MULTIPLES.get(multiple, multiple[0])
