"""How each of the three formats lays a world out on its line."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence

from campaign.rules.sectors.codes import BadLine, Fields, modern_bases
from campaign.rules.sectors.worlds import UWP

Layout = Callable[[str], Fields]

SEPARATORS = "\t,;|"
HEADINGS = {
    **{field: field for field in Fields.__struct_fields__},
    **{"b": "bases", "z": "zone", "a": "allegiance", "stellar": "stars", "world": "name", "base": "bases"},
}

_DASHES = re.compile(r"-+")
_HEX_AND_UWP = re.compile(rf"(?P<hex>[0-9]{{4}})\s+(?P<uwp>{UWP})(?!\S)")
_HEX_NAME_AND_UWP = re.compile(rf"\s*(?P<hex>[0-9]{{4}})\s+(?P<name>\S.{{0,80}}?)\s(?P<uwp>{UWP})(?!\S)")
_HEX_AND_MORE = re.compile(r"(?<![0-9:-])(?P<hex>[0-9]{4})\s+(?P<uwp>(?=\S*[0-9])[A-Z?]\S{5,12})(?!\S)")
_SIGNS_OF_A_WORLD = (
    _HEX_AND_MORE,
    re.compile(rf"(?<!\S){UWP}(?!\S)"),
    re.compile(r"[0-9]{4} +[A-EX][0-9A][0-9]*$"),
    re.compile(r"\s[0-9]{3} [A-Z][a-z] +[OBAFGKM][0-9]"),
)
_BASE = re.compile(r" {1,3}(\S)(?!\S)")
_PBG_ONWARD = re.compile(
    r"(?P<remarks>.*)(?<![0-9:])(?P<pbg>[0-9][0-9A-F]{2}|XXX|\?\?\?) {0,3}(?P<allegiance>[A-Za-z?-][\w?-](?:\w\w)?)"
    r"(?!\S)(?P<stars>.*)"
)
_PBG_LAST = re.compile(r"(?P<remarks>.*)\s(?P<pbg>[0-9]{3})\s*(?P<allegiance>)(?P<stars>)$")
_ZONE = re.compile(r"(?<![^\s0-9])[ARFUBG](?=\s*$)")


def cells(line: str, separator: str) -> list[str]:
    """A tab file has no quoting, unless a spreadsheet has saved it and so has quoted whole cells."""
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, strict=True))]
    except csv.Error:
        return [cell.strip() for cell in line.split(separator)]


def _fields_of(headings: Iterable[str]) -> dict[str, int] | None:
    """Where each field that we read stands among the headings, if they are those of a sector."""
    found: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if field := HEADINGS.get(heading.strip().casefold()):
            found.setdefault(field, index)
    return found if "hex" in found and "uwp" in found else None


def _picked(values: Sequence[str], columns: dict[str, int]) -> Fields:
    return Fields(**{field: values[index] for field, index in columns.items() if index < len(values)})


def separated(header: str) -> Layout | None:
    """The tab format, or the same as a spreadsheet saves it."""
    for separator in SEPARATORS:
        if separator in header and (columns := _fields_of(headings := cells(header, separator))):
            break
    else:
        return None

    def layout(line: str) -> Fields:
        values = cells(line, separator)
        if any(values[len(headings) :]):
            raise BadLine(f"It has {len(values)} fields, and the header names {len(headings)}.")
        if len(values) <= columns.get("pbg", 0):
            raise BadLine(f"It ends after {len(values)} of the header's {len(headings)} fields.")
        return _picked(values, columns)

    return layout


def columned(header: str, rule: str) -> Layout | None:
    """The Second Survey's format, in which a run of dashes under each heading gives its width."""
    if rule.strip("- "):
        return None
    starts = [run.start() for run in _DASHES.finditer(rule)]
    spans = list(zip(starts, [*starts[1:], None], strict=False))
    if not (columns := _fields_of(header[start:end] for start, end in spans)):
        return None

    def layout(line: str) -> Fields:
        # A value that is too long for its column has pushed the rest of the line along.
        values, pushed = [], 0
        for index, (start, end) in enumerate(spans):
            start += pushed
            if end and index + 1 == columns["uwp"] and (uwp := re.compile(rf"(?<=\s){UWP}").search(line, start)):
                pushed = uwp.start() - end
            while end and line[end + pushed - 1 : end + pushed].strip():
                pushed += 1
            values.append(line[start : end and end + pushed].strip())
        return _picked(values, columns)

    return layout


def resembles_a_world(line: str) -> bool:
    return any(sign.search(line) for sign in _SIGNS_OF_A_WORLD)


def legacy(line: str) -> Fields:
    """The fields have a fixed order and no fixed widths, so they are found from the hex and the UWP outward."""
    line = line.expandtabs(2)
    if found := _HEX_AND_UWP.search(line):
        name = line[: found.start()]
    elif found := _HEX_NAME_AND_UWP.match(line):
        name = found["name"]
    elif found := _HEX_AND_MORE.search(line):
        return Fields(hex=found["hex"], uwp=found["uwp"])
    else:
        raise BadLine("It has no hex followed by a UWP, such as 0304 B564755-9.")
    fields, rest = Fields(name=name.strip(), hex=found["hex"], uwp=found["uwp"]), line[found.end() :]
    base = _BASE.match(rest)
    if tail := _PBG_ONWARD.match(rest) or _PBG_LAST.match(rest):
        fields.pbg, fields.allegiance, fields.stars = tail["pbg"], tail["allegiance"], tail["stars"]
        fields.remarks = tail["remarks"][base.end() if base else 0 :]
        if zone := _ZONE.search(fields.remarks):
            fields.zone, fields.remarks = zone[0], fields.remarks[: zone.start()]
    elif re.search(r"\s[0-9]\S{0,3}\s+[A-Z][A-Za-z-](?!\S)", rest):
        raise BadLine("Its PBG is not three digits, such as 502.")
    else:
        # The classic books and the TRADER program have no PBG, and mark a gas giant with a G.
        base = base if rest.strip() != "G" else None
        words = rest[base.end() if base else 0 :].split()
        fields.pbg = "101" if words[-1:] == ["G"] and words.pop() else "100"
        fields.zone = words.pop() if words[-1:] in (["A"], ["R"]) else ""
        fields.remarks = " ".join(words)
    fields.bases = modern_bases(base[1], fields.allegiance) if base else ""
    return fields
