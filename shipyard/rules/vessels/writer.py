"""Writes a vessel as the file that `reader` reads. Whatever is at its default is left out."""

from collections.abc import Iterator
from decimal import Decimal
from enum import Enum
from typing import Any

from msgspec import structs

from shipyard.rules.exchange.numbers import readings, written
from shipyard.rules.record import Record
from shipyard.rules.vessels import terms
from shipyard.rules.vessels.terms import Term, spoken
from shipyard.rules.vessels.vessel import Vessel, Weapon

_ALWAYS = ("kind", "tech_level", "crew", "quality", "type", "mount", "ammunition")


def _text(value: Any, term: Term) -> str:
    if isinstance(value, Enum):
        return spoken(value.value)
    if isinstance(value, tuple):
        return ", ".join(map(spoken, value))
    if isinstance(value, str):
        return " ".join(value.splitlines())
    if value is True:
        return "yes"
    number = written(Decimal(value))
    return number + "0" * (len(readings(number)) > 1) + next((f" {unit}" for unit in term.units), "")


def _given(record: Record, known: dict[str, Term]) -> Iterator[tuple[str, Term, Any]]:
    defaults = {field.name: field.default for field in structs.fields(record)}
    for field, term in known.items():
        value = getattr(record, field)
        if value != defaults[field] or (field in _ALWAYS and value):
            yield field, term, value


def _clauses(record: Record, known: dict[str, Term]) -> Iterator[str]:
    for _, term, value in _given(record, known):
        name, text = term.names[0], _text(value, term)
        yield name if value is True else text if isinstance(value, Enum) else f"{name} {text}"


def _weapon(weapon: Weapon) -> str:
    name = " ".join(weapon.name.splitlines())
    if ";" in name or name.startswith('"') or name != name.strip():
        name = '"{}"'.format(name.replace('"', '""'))
    return "; ".join((f"{weapon.count} x {name}", *_clauses(weapon, terms.WEAPON)))


def _lines(vessel: Vessel) -> Iterator[tuple[Term, str]]:
    for field, term, value in _given(vessel, terms.VESSEL):
        match field:
            case "armor":
                yield term, ", ".join(_clauses(value, terms.ARMOR))
            case "devices":
                if plain := ", ".join(_clauses(value, terms.DEVICES)):
                    yield term, plain
                for _, cable, charges in _given(value, terms.CABLES):
                    yield cable, f"{charges.count}; penetration {charges.penetration}; concussion {charges.concussion}"
            case "weapons":
                yield from ((term, _weapon(weapon)) for weapon in value)
            case "notes":
                yield from ((term, line) for line in value.splitlines())
            case _:
                yield term, _text(value, term)


def write_vessel(vessel: Vessel) -> str:
    return "".join(f"{term.names[0]}: {text}".rstrip() + "\n" for term, text in _lines(vessel))
