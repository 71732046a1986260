"""Changing a scenario's file where its values have changed, so that the author's comments stay."""

import tomllib
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Table

from combat.rulesets.scenario import Scenario
from combat.scenarios.faults import shaped
from combat.scenarios.writing import inline, laid_out, plain


def revised(text: str, scenario: Scenario) -> str:
    """`text` was a sound scenario. The answer is a file of this one, or empty if it has no comment to keep."""
    if "#" not in text:
        return ""
    if (before := shaped(tomllib.loads(text))) == scenario:
        return text
    with suppress(TOMLKitError, LookupError, ValueError):
        document = tomlkit.parse(text)
        _revise_table(document, plain(before), plain(scenario), headed=True)
        # tomlkit cannot edit every layout that it can read.
        if shaped(tomllib.loads(after := document.as_string())) == scenario:
            return after
    return ""


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _revise_table(table: Any, old: dict[str, Any], new: dict[str, Any], *, headed: bool) -> None:
    """`old` and `new` leave out what is at its default, which the table may spell out."""
    for key in old.keys() - new.keys():
        table.pop(key, None)
    for key, value in new.items():
        if value == old.get(key):
            continue
        written = table.get(key)
        if isinstance(written, dict) and isinstance(value, dict):
            _revise_table(written, old.get(key, {}), value, headed=isinstance(written, Table))
        elif isinstance(written, AoT | Array) and value and _are_tables(value) and key in old:
            _revise_list(written, old[key], value)
        else:
            table[key] = laid_out({key: value})[key] if headed and written is None else inline(value)


def _revise_list(rows: Any, old: list[dict[str, Any]], new: list[dict[str, Any]]) -> None:
    """An entry is known by its name, so that its comments do not pass to a neighbour."""
    was, now = ([str(each.get("name", each)) for each in entries] for entries in (old, new))
    headed = isinstance(rows, AoT)
    for _, start, end, first, last in reversed(SequenceMatcher(None, was, now, autojunk=False).get_opcodes()):
        paired = min(end - start, last - first)
        for nth in range(paired):
            _revise_table(rows[start + nth], old[start + nth], new[first + nth], headed=headed)
        for nth in reversed(range(start + paired, end)):
            del rows[nth]
        for nth, entry in enumerate(new[first + paired : last], start + paired):
            rows.insert(nth, laid_out(entry) if headed else inline(entry))
