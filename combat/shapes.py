"""The parts of the API whose shape depends on the ruleset. Each is read once that is known."""

from typing import Annotated, Any

from msgspec import Meta

from combat.rulesets import RULEBOOKS
from tabletop.web.schema import shape

_BOOKS = RULEBOOKS.values()

SCENARIO = {"anyOf": [shape(book.scenario) for book in _BOOKS]}
SCENARIO_BODY = {"application/json": SCENARIO}

AnyScenario = Annotated[dict[str, Any], Meta(extra_json_schema=SCENARIO)]
AnyOptions = Annotated[dict[str, Any], Meta(extra_json_schema={"anyOf": [shape(book.options_type) for book in _BOOKS]})]
AnyStops = Annotated[str, Meta(extra_json_schema={"enum": sorted({name for book in _BOOKS for name in book.stops})})]
RulesetName = Annotated[str, Meta(extra_json_schema={"enum": list(RULEBOOKS)})]
