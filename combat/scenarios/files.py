"""Reading a scenario's TOML file, and finding the line of a fault."""

import re
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from combat.rulesets.scenario import Path, Scenario
from combat.scenarios.faults import Faulty, checked, shaped
from shipyard.rules.vessels.vessel import Vessel
from tabletop.reading import NO_NULLS, holds_null

MOST_BYTES = 250_000
"""Within what the API takes in one message."""

T = TypeVar("T")

_MARK = "the value at fault"
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){100}""")
"""The parser's time and memory grow as the square of a dotted key's length."""


class ScenarioError(ValueError):
    pass


def read_scenario(data: bytes, name: str, own: Iterable[Vessel] = ()) -> Scenario:
    if len(data) > MOST_BYTES:
        raise ScenarioError(f"{name}: A scenario file may be at most {MOST_BYTES // 1000} kB")
    return read_toml(data, name, lambda parsed: checked(shaped(parsed).supplied(own)))


def read_toml(data: bytes, name: str, understand: Callable[[dict[str, Any]], T]) -> T:
    """`understand` may raise Faulty. Every error names the file, the line if there is one, and the cause."""
    try:
        text = data.decode("utf-8-sig")
        if long := _LONG_KEY.search(text):
            line = text.count("\n", 0, long.start()) + 1
            raise ScenarioError(f"{name}: line {line}: A dotted key may have at most 100 parts")
        parsed = tomllib.loads(text)
        if holds_null(msgspec.json.encode(parsed)):
            raise ValueError(NO_NULLS)
        return understand(parsed)
    except UnicodeDecodeError as error:
        raise ScenarioError(f"{name}: This is not UTF-8 text. Save the file as UTF-8.") from error
    except RecursionError as error:
        raise ScenarioError(f"{name}: Its brackets are nested too deeply") from error
    except Faulty as error:
        found = _line_of(text.replace("\r\n", "\n"), error.faults[0].path)
        raise ScenarioError(f"{name}: {f'line {found}: ' * bool(found)}{error}") from error
    except ScenarioError:
        raise
    except ValueError as error:
        advice = ". Text goes between straight quotes, not “curly” ones" * ("= “" in text)
        raise ScenarioError(f"{name}: This is not valid TOML: {error}{advice}") from error


def _line_of(text: str, path: Path) -> int | None:
    """No parser keeps positions, but tomlkit keeps the layout: so change the value, and see which line changes."""
    with suppress(TOMLKitError, RecursionError, StopIteration):
        document = tomlkit.parse(text)
        before = document.as_string().split("\n")
        holder, key, item = _descend(document, path)
        if isinstance(item, AoT):
            item = item[0]
        if isinstance(item, Table) and not item.is_super_table():
            item.comment(_MARK)
        elif key is not None:
            while isinstance(item, dict) and item:
                holder, key, item = item, *next(iter(item.items()))
            holder[key] = _MARK
        row = next(n for n, (a, b) in enumerate(zip(before, document.as_string().split("\n"), strict=False)) if a != b)
        # tomlkit gathers a list's scattered tables, so the line is looked up again in the text as it was written.
        alike = [number for number, line in enumerate(text.split("\n"), 1) if line == before[row]]
        return next(iter(alike[before[:row].count(before[row]) :]))
    return None


def _descend(item: Any, path: Path) -> tuple[Any, Any, Any]:
    """As far down the path as the file goes: what holds the last value, its key, and the value."""
    holder = key = None
    for step in path:
        if not (step in item if isinstance(item, dict) else isinstance(item, list) and step in range(len(item))):
            break
        holder, key, item = item, step, item[step]
    return holder, key, item
