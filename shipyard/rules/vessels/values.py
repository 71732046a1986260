"""One typed value of a vessel file, read by the type and bounds of its field. A ValueError says what is wrong."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from difflib import get_close_matches
from functools import cache
from reprlib import repr as abridged
from typing import Any

from msgspec import inspect

from shipyard.rules.exchange.numbers import NUMBER, readings, to_the_credit
from shipyard.rules.record import MOST_AMOUNT, Record
from shipyard.rules.vessels.terms import OTHER_WORDS, Term, spoken
from shipyard.rules.vessels.vessel import ALL_ROUND, Arc

_MEASURE = re.compile(rf"({NUMBER}) ?([a-z/]*)\.?")
_ANSWERS = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}
_NOTHING = ("none", "nil", "no", "")


def quoted(text: str) -> str:
    return f"“{abridged(text)[1:-1]}”"


def unknown(word: str, what: str, known: Iterable[str]) -> ValueError:
    names = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:40], names, n=1, cutoff=0.75)
    advice = f"Did you mean “{names[close[0]]}”?" if close else f"Choose from: {', '.join(names.values())}."
    return ValueError(f"{quoted(word)} is not {what}. {advice}")


@cache
def _types(record: type[Record]) -> dict[str, inspect.Type]:
    kind = inspect.type_info(record)
    assert isinstance(kind, inspect.StructType)
    return {field.name: field.type for field in kind.fields}


@cache
def choices(kind: Any) -> dict[str, Any]:
    return {spoken(member): member for member in kind} | OTHER_WORDS[kind]


def _choice(kind: Any, text: str, label: str) -> Any:
    word = spoken(text).removesuffix(".")
    if word not in choices(kind):
        raise unknown(text, f"a choice for {label.lower()}", map(spoken, kind))
    return choices(kind)[word]


def _several(kind: Any, text: str, label: str) -> tuple[Any, ...]:
    words = spoken(text)
    if words in _NOTHING:
        return ()
    if kind is Arc and words in ("all", "all round", "all around"):
        return ALL_ROUND
    parts = re.split(r"[,;/& ]+" if kind is Arc else r" ?[,;&] ?| and ", words)
    return tuple(_choice(kind, part, label) for part in parts if part not in ("", "and"))


def _amount(text: str, term: Term, whole: bool) -> Decimal:
    label, plain = term.names[0].capitalize(), " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if spoken(plain) in _NOTHING:
        return Decimal(0)
    if not (found := _MEASURE.fullmatch(plain)):
        raise ValueError(f"{label} needs a number from 0 up, and {quoted(text)} is not one.")
    number, unit = found.groups()
    if unit and unit not in term.units:
        if term.units:
            raise unknown(unit, f"a unit of {label.lower()}", term.units)
        raise ValueError(f"{label} is a plain number, with no {quoted(unit)}.")
    worth = term.units.get(unit, Decimal(1))
    first, *other = readings(number)
    # A comma before three digits marks thousands. So does a point, in a count: elsewhere it could be either.
    if other and "." in number:
        if not whole or term.units:
            raise ValueError(f"{number} could be read two ways. Write {other[0]}, or {first}0.")
        first = other[0]
    if whole and not term.units and first % 1:
        raise ValueError(f"{label} must be a whole number.")
    return (first * worth).to_integral_value(ROUND_HALF_UP) if whole else first * worth


def value_of(record: type[Record], field: str, term: Term, text: str) -> Any:
    label = term.names[0].capitalize()
    unit = next((f" {name}" for name in term.units), "")
    match _types(record)[field]:
        case inspect.BoolType():
            if (answer := _ANSWERS.get(spoken(text))) is None:
                raise ValueError(f"{label} is yes or no.")
            return answer
        case inspect.IntType(ge=int(least), le=int(most)):
            if not least <= (amount := _amount(text, term, whole=True)) <= most:
                raise ValueError(f"{label} must be from {least:,} to {most:,}{unit}.")
            return int(amount)
        case inspect.DecimalType():
            if (amount := _amount(text, term, whole=False)) > MOST_AMOUNT:
                raise ValueError(f"{label} is far too large.")
            return to_the_credit(amount)
        case inspect.EnumType(cls=kind):
            return _choice(kind, text, label)
        case inspect.VarTupleType(item_type=inspect.EnumType(cls=kind), min_length=least, max_length=int(most)):
            if not (least or 0) <= len(chosen := _several(kind, text, label)) <= most:
                raise ValueError(f"{label} lists from {least or 0} to {most} things.")
            return chosen
        case inspect.StrType(min_length=least, max_length=int(most)):
            if not (least or 0) <= len(text) <= most:
                raise ValueError(f"{label} has from {least or 0} to {most:,} characters.")
            return text
    raise TypeError(field)
