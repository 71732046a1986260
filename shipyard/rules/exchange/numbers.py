"""Numbers as people write them: 1,336.63, 1.336,63, 1 336,63 and seventy-five."""

import re
from decimal import Decimal

from shipyard.rules.record import CREDIT

NUMBER = r"(?:\d{1,3}(?: \d{3}(?!\d)){1,3}(?:[.,]\d{1,9})?|\d{1,12}(?:[.,']\d{1,12}){0,4}|\.\d{1,9})"

_WITH_POINT = re.compile(r"\d*\.?\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_SWAP_MARKS = str.maketrans(",.", ".,")

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_UNITS += " seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_WORD = "|".join([*_WORDS, "hundred"])
IN_WORDS = rf"(?i:(?:{_WORD})\b(?:[- ](?:and )?(?:{_WORD})\b){{0,4}})"


def _with_point(text: str) -> Decimal | None:
    return Decimal(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else None


def readings(text: str) -> list[Decimal]:
    """What a number can mean: first with a decimal point, then with a decimal comma. Only 1,368 and 1.368 mean two."""
    if text.isdecimal():
        return [Decimal(text)]
    text = text.replace(" ", "").replace("'", "")
    found = [value for value in (_with_point(text), _with_point(text.translate(_SWAP_MARKS))) if value is not None]
    if not found:
        raise ValueError(f"{text} is not a number")
    return list(dict.fromkeys(found))


def has_decimal_comma(text: str) -> bool:
    return "," in text and _with_point(text.replace(" ", "").replace("'", "")) is None


def nearest(text: str, likely: Decimal | int, scale: Decimal | int = 1) -> Decimal:
    """Two readings are a thousandfold apart, so a rough idea of the figure settles which is meant."""
    values = [value * scale for value in readings(text)]
    if len(values) > 1:
        values.sort(key=lambda value: max(value / max(likely, 1), max(likely, 1) / value))
    return to_the_credit(values[0])


def to_the_credit(amount: Decimal) -> Decimal:
    rounded = amount.quantize(CREDIT)
    return amount if amount == rounded else rounded


def whole_number(text: str) -> int:
    if text[0].isdigit() or text[0] == ".":
        return int(max(readings(text)))
    number = 0
    for word in re.split("[- ]", text.lower()):
        number = max(number, 1) * 100 if word == "hundred" else number + _WORDS.get(word, 0)
    return number


def written(amount: Decimal | int, likely: Decimal | int | None = None) -> str:
    """With no mark between thousands, and a trailing zero where `nearest` would take 1.368 for 1368."""
    amount = to_the_credit(Decimal(amount))
    text = f"{amount.normalize():f}"
    return text if likely is None or nearest(text, likely) == amount else f"{text}0"
