"""Writing a scenario as TOML, laid out as a person would."""

from functools import cache
from typing import Any

import msgspec
import tomlkit
from msgspec import Struct

from combat.rulesets.scenario import Scenario
from combat.scenarios.faults import named_parts

_HEADED = {"seats", "ships", "squadrons", "worlds", "sites", "goals", "lessons", "people"}
"""Each entry of these lists is written under a heading of its own, as is each of a list too long for a line."""
_LINE = 120


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
    }


def plain(value: Any) -> Any:
    """As lists and dicts, without whatever is at its default."""
    if isinstance(value, Struct) and not value.__struct_config__.array_like:
        defaults = _defaults(type(value))
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if isinstance(config.tag, str) else {}
        return tag | {key: plain(given) for key, usual in defaults.items() if (given := getattr(value, key)) != usual}
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, tuple | list) else msgspec.to_builtins(value)


def inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        row = tomlkit.array()
        row.extend(map(inline, value))
        return row
    return value


def _is_headed(key: str, value: Any) -> bool:
    tables = isinstance(value, list) and bool(value) and all(type(each) is dict for each in value)
    return tables and (key in _HEADED or len(str(value)) > _LINE)


def laid_out(table: dict[str, Any]) -> dict[str, Any]:
    def placed(key: str, value: Any) -> Any:
        if _is_headed(key, value):
            return [laid_out(each) for each in value]
        return laid_out(value) if isinstance(value, dict) and len(str(value)) > _LINE else inline(value)

    return {key: placed(key, value) for key, value in table.items()}


def write_scenario(scenario: Scenario) -> bytes:
    data = {"format": scenario.format} | plain(scenario)
    named = {part: data.pop(part) for part in named_parts(type(scenario)) if part in data}
    tables = {part: {key: laid_out(each) for key, each in entries.items()} for part, entries in named.items()}
    return tomlkit.dumps(laid_out(data) | tables).encode()
