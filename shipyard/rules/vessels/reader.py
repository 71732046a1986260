"""Reads vessel files: lines of `Term: value`, as a person would type them. docs/vessels.md has the format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.exchange.typography import unfenced
from shipyard.rules.record import Record
from shipyard.rules.vessels import terms
from shipyard.rules.vessels.terms import Term, spoken
from shipyard.rules.vessels.values import choices, quoted, unknown, value_of
from shipyard.rules.vessels.vessel import MOST_ROWS, Arc, Armor, Charges, Devices, Mount, Vessel, Weapon, WeaponType

MOST_VESSELS = 200
MOST_LINES = 30_000
LONGEST_LINE = 2_100

_LINE_BREAK = re.compile(r"\r\n?|\n")
_ENTRY = re.compile(r"(?:[-*•] )?([^:=\t]{1,40}?) *[:=\t]\s*(.*)")
# A comma between digits belongs to a number.
_COMMA = re.compile(r",(?!\d)|(?<!\d),")
_NAMED = re.compile(r'(?:(\d{1,6}) ?[x×] +)?(?:"((?:[^"]|"")*)" *(?=;|$)|([^;]*));?(.*)', re.IGNORECASE)
_NO_GUN = re.compile(r"\b(torpedo|bomb|missile|depth charge)(?:e?s)?\b", re.IGNORECASE)
_LINES = terms.VESSEL | terms.CABLES | terms.DEVICES | terms.ARMOR
_FIELDS = {spoken(name): field for field, term in _LINES.items() for name in term.names}


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        cause = str(error).replace("`", "")
        raise Unreadable(line, cause[0].upper() + cause[1:] + "." * (cause[-1] not in ".?")) from None


class _Vocabulary:
    """The terms that the clauses of one kind of line may use."""

    def __init__(self, what: str, known: dict[str, Term]) -> None:
        self.what, self.terms = what, known
        self.fields = {spoken(name): field for field, term in known.items() for name in term.names}
        names = "|".join(sorted(self.fields, key=len, reverse=True)).replace(" ", "[-_ ]+")
        self._clause = re.compile(rf"({names})(?![a-z]) *[:=]? *(.*)|(\d+) *(?:[x×] )?({names})", re.I | re.ASCII)

    def split(self, clause: str) -> tuple[str, str]:
        """The field that a clause names, and the value that stands after its name or before it."""
        if found := self._clause.fullmatch(clause):
            return self.fields[spoken(found[1] or found[4])], found[2] or found[3] or ""
        raise unknown(re.sub(r" ?\d.*", "", clause) or clause, self.what, (t.names[0] for t in self.terms.values()))

    def note(self, values: dict[str, Any], record: type[Record], clause: str) -> None:
        field, text = self.split(clause)
        if not text and record.__annotations__[field] is not bool:
            raise ValueError(f"{self.terms[field].names[0]} needs a value after it.")
        _note(values, record, field, self.terms[field], text or "yes")


_WEAPON = _Vocabulary("part of a weapon", terms.WEAPON)
_CHARGES = _Vocabulary("a figure of a charge", terms.CHARGES)
_ARMOR = _Vocabulary("a place for armour", terms.ARMOR)
_DEVICES = _Vocabulary("a device", terms.DEVICES | terms.CABLES)


def _clauses(text: str) -> list[str]:
    parts = text.split(";") if ";" in text else _COMMA.split(text)
    return [clause for part in parts if (clause := " ".join(part.split()).removesuffix("."))]


def _note(values: dict[str, Any], record: type[Record], field: str, term: Term, text: str) -> None:
    if field in values:
        raise ValueError(f"{term.names[0]} is given twice.")
    values[field] = value_of(record, field, term, text)


def _weapon(text: str) -> Weapon:
    if ";" not in text and not text.endswith('"'):
        text = _COMMA.sub(";", text)
    found = _NAMED.fullmatch(text)
    assert found
    count, in_quotes, name, rest = found.groups()
    name = name.strip() if in_quotes is None else in_quotes.replace('""', '"')
    values = {
        "name": value_of(Weapon, "name", Term(("A weapon's name",)), name),
        "count": value_of(Weapon, "count", Term(("The number of mounts",)), count or "1"),
    }
    last = ""
    for clause in _clauses(f"{rest};"):
        words = spoken(clause)
        if last == "arcs" and words in choices(Arc):
            values["arcs"] += (choices(Arc)[words],)
            continue
        prefix = "type " if words in choices(WeaponType) else "mount " if words in choices(Mount) else ""
        _WEAPON.note(values, Weapon, prefix + clause)
        last = next(reversed(values))
    if "type" not in values and (word := _NO_GUN.search(name)):
        raise ValueError(f"Say what type of weapon {quoted(name)} is, such as “; {word[1].lower()}” or “; gun”.")
    return Weapon(**values)


def _charges(text: str, term: Term) -> Charges | None:
    count, *clauses = _clauses(text) or [""]
    if spoken(count) in ("0", "none", "no"):
        return None
    values = {"count": value_of(Charges, "count", term, count)}
    for clause in clauses:
        _CHARGES.note(values, Charges, clause)
    return Charges(**values)


class _Sheet:
    """One vessel, as far as it has been read."""

    def __init__(self, line: int) -> None:
        self.lines = {"name": line}
        self.values: dict[str, Any] = {}
        self.armor: dict[str, Any] = {}
        self.devices: dict[str, Any] = {}
        self.weapons: list[Weapon] = []
        self.notes: list[str] = []

    def take(self, field: str, text: str) -> None:
        term = _LINES[field]
        if field == "notes":
            self.notes.append(text)
            value_of(Vessel, field, term, "\n".join(self.notes))
        elif field != "name" and spoken(text) in ("", "none") and field != "role":
            return
        elif field == "weapons":
            if len(self.weapons) == MOST_ROWS:
                raise ValueError(f"A vessel has at most {MOST_ROWS} lines of weapons.")
            self.weapons.append(_weapon(text))
        elif field == "armor":
            self._take_armor(text)
        elif field == "devices":
            for clause in _clauses(text):
                self._take_device(clause)
        elif field in terms.CABLES:
            if field in self.devices:
                raise ValueError(f"{term.names[0]} are given twice.")
            self.devices[field] = _charges(text, term)
        elif field in terms.DEVICES:
            _note(self.devices, Devices, field, term, text)
        elif field in terms.ARMOR:
            _note(self.armor, Armor, field, term, text)
        else:
            _note(self.values, Vessel, field, term, text)

    def _take_armor(self, text: str) -> None:
        clauses = _clauses(text)
        if not re.search("[a-z]", text, re.IGNORECASE):
            if len(points := text.split("/")) != len(terms.ARMOR):
                raise ValueError(f"Armour needs five numbers, as {'/'.join(terms.ARMOR)}, or each with its name.")
            clauses = [f"{place} {each.strip()}" for place, each in zip(terms.ARMOR, points, strict=True)]
        for clause in clauses:
            _ARMOR.note(self.armor, Armor, clause)

    def _take_device(self, clause: str) -> None:
        field, text = _DEVICES.split(clause)
        if field in terms.CABLES:
            self.take(field, text or "1")
        else:
            _DEVICES.note(self.devices, Devices, clause)

    def whole(self) -> Vessel:
        with _blaming(self.lines["name"]):
            for field in ("tonnes", "displacement"):
                if field not in self.values:
                    raise ValueError(f"{quoted(self.values['name'])} needs a line “{_LINES[field].names[0]}: …”.")
        parts: dict[str, Any] = {
            "armor": Armor(**self.armor),
            "devices": Devices(**self.devices),
            "weapons": tuple(self.weapons),
        }
        try:
            return Vessel(**self.values | parts, notes="\n".join(self.notes))
        except ValueError as error:
            with _blaming(self.lines.get(str(error).split("`")[1], self.lines["name"])):
                raise


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, field and value."""
    lines = _LINE_BREAK.split(unfenced(text))
    if len(lines) > MOST_LINES:
        raise Unreadable(None, f"There are more than {MOST_LINES:,} lines, which is the limit for one import.")
    for number, raw in enumerate(lines, 1):
        line = raw.replace("\u00a0", " ").strip().strip("\ufeff\x1a")
        if not line or line.startswith("#"):
            continue
        with _blaming(number):
            if len(line) > LONGEST_LINE:
                raise ValueError(f"A line has at most {LONGEST_LINE:,} characters.")
            if not (found := _ENTRY.fullmatch(line)):
                raise ValueError(f"{quoted(line)} needs a term and a colon, as in “Speed: 30 knots”.")
            if not (field := _FIELDS.get(spoken(found[1]))):
                raise unknown(found[1], "a term of a vessel sheet", (term.names[0] for term in terms.VESSEL.values()))
        yield number, field, found[2]


def read_vessels(text: str) -> list[Vessel]:
    """All of them, or `Unreadable` with the line and the cause."""
    sheets: list[_Sheet] = []
    for number, field, value in _entries(text):
        with _blaming(number):
            if field == "name":
                if len(sheets) == MOST_VESSELS:
                    raise ValueError(f"A file has at most {MOST_VESSELS} vessels.")
                sheets.append(_Sheet(number))
            elif not sheets:
                raise ValueError("A sheet starts with its name, as in “Vessel: Harrier”.")
            sheets[-1].lines[field] = number
            sheets[-1].take(field, value)
    if not sheets:
        raise Unreadable(None, "There is no vessel here. A sheet starts with its name, as in “Vessel: Harrier”.")
    return [sheet.whole() for sheet in sheets]
