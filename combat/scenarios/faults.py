"""What is wrong with a scenario of any ruleset, and where in it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, starmap
from reprlib import repr as abridged
from typing import Any

import msgspec
from msgspec import inspect

from combat.rules.setups import FaultySetup, Flaw
from combat.rulesets import RULEBOOKS, USUAL
from combat.rulesets.scenario import Fault, Path, Scenario

MOST_FAULTS = 20

_PLAIN = {
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`null`": "nothing",
    " | null": "",
    "Object missing required field": "This needs",
    "Object contains unknown field": "There is no key",
    "Invalid enum value": "There is no choice",
    ">=": "of at least",
    "<=": "of at most",
    "of length of": "with a length of",
}


class Faulty(ValueError):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(str(faults[0]))
        self.faults = faults


def shaped(data: Any) -> Scenario:
    """From parsed TOML or JSON. Every value is of the right kind, but may name something that is not there."""
    name = data.get("ruleset", USUAL.name) if isinstance(data, dict) else USUAL.name
    if not isinstance(name, str) or name not in RULEBOOKS:
        raise Faulty(Fault(("ruleset",), f"There is no ruleset {abridged(name)}; there are {', '.join(RULEBOOKS)}"))
    kind = RULEBOOKS[name].scenario
    # msgspec's messages leave out the keys of a mapping, so these are tried one by one.
    for part, entry in named_parts(kind).items():
        if isinstance(data, dict) and isinstance(data.get(part), dict):
            for key, value in data[part].items():
                converted(value, entry, (part, key))
    scenario: Scenario = converted(data, kind, ())
    return scenario


@cache
def named_parts(kind: type[Scenario]) -> dict[str, type]:
    """The keys, such as `designs`, under which a scenario keeps things by name, each with the type of those."""
    parts = {name: _expected(inspect.type_info(kind), (name,)) for name in kind.__struct_fields__}
    entries = {name: part.value_type for name, part in parts.items() if isinstance(part, inspect.DictType)}
    return {name: entry.cls for name, entry in entries.items() if isinstance(entry, inspect.StructType)}


def converted(data: Any, kind: type, base: Path = ()) -> Any:
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        found = re.fullmatch(r"(.*?)(?: - at (`key` in )?`\$([^`]*)`)?", str(error), re.DOTALL)
        cause, in_key, place = found.groups("") if found else ("", "", "")
    steps = re.findall(r"\.(\w+)|\[(\d+)]", place.partition("[...]")[0])
    path: Path = tuple(key or int(index) for key, index in steps)
    expected = _expected(inspect.type_info(kind), path)
    if isinstance(expected, inspect.DictType):
        expected = expected.key_type if in_key else expected.value_type if "[...]" in place else expected
    if isinstance(expected, inspect.EnumType):
        cause += f"; there are {', '.join(str(choice.value) for choice in expected.cls)}"
    elif isinstance(expected, inspect.LiteralType):
        cause += f"; it can be {' or '.join(map(str, expected.values))}"
    elif isinstance(expected, inspect.StructType) and (stray := re.search(r"unknown field `(.*)`", cause)):
        cause += f"; there are {', '.join(field.name for field in expected.fields)}"
        path += (stray[1],)
    for words, plain in _PLAIN.items():
        cause = cause.replace(words, plain)
    raise Faulty(Fault(base + path, cause[:500]))


def _expected(kind: inspect.Type, path: Path) -> inspect.Type:
    if isinstance(kind, inspect.Metadata):
        return _expected(kind.type, path)
    if isinstance(kind, inspect.UnionType):
        return _expected(kind.types[0], path)
    if path and isinstance(kind, inspect.CollectionType):
        return _expected(kind.item_type, path[1:])
    if path and isinstance(kind, inspect.StructType):
        fields = {field.name: field.type for field in kind.fields}
        return _expected(fields.get(str(path[0]), inspect.AnyType()), path[1:])
    return kind


def checked(scenario: Scenario) -> Scenario:
    if found := faults(scenario):
        raise Faulty(*found)
    return scenario


def faults(scenario: Scenario) -> list[Fault]:
    found: list[Fault] = []
    try:
        found += islice(chain(_misspelt_sides(scenario), RULEBOOKS[scenario.ruleset].faults(scenario)), MOST_FAULTS)
        # The rules can judge only once every design and crew has been found.
        if not found:
            scenario.setup()
    except FaultySetup as error:
        found += _placed(scenario, error.flaws)
    except ValueError as error:
        found.append(Fault((), str(error).rstrip(".")))
    return found[:MOST_FAULTS]


def _placed(scenario: Scenario, flaws: Iterable[Flaw]) -> Iterator[Fault]:
    """The first at each place. A setup has one list of ships, where a scenario has them under their seats."""
    ships, causes = scenario.ship_paths(), dict[Path, str]()
    for path, cause in flaws:
        causes.setdefault((*ships[int(path[1])], *path[2:]) if path[:1] == ("ships",) else path, cause)
    return starmap(Fault, causes.items())


def _misspelt_sides(scenario: Scenario) -> Iterator[Fault]:
    spellings: dict[str, str] = {}
    for nth, side in enumerate(seat.plan.side for seat in scenario.seats):
        if (first := spellings.setdefault(" ".join(side.casefold().split()), side)) != side:
            yield Fault(("seats", nth, "side"), f"“{side}” and “{first}” would be enemies. Spell them alike")
