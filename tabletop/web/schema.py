"""Describes msgspec types in the API's schema, so that no shape is written twice.

@extend_schema(request=body(NewThing), responses={201: shape(Thing), 400: shape(Errors)})
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from tabletop.messages import ToldEvent
from tabletop.rules.codec import event_type
from tabletop.rules.deeds import edit_type
from tabletop.rules.ruleset import BY_REFEREE, COAST, RULESETS, AnyRuleset

_MARK = "x-shape"
_shapes: list[Any] = []


def shape(kind: Any) -> dict[str, Any]:
    """Stands for a type's schema until `fill_in_shapes` has named all the types together."""
    _shapes.append(kind)
    return {_MARK: len(_shapes) - 1}


def body(kind: Any) -> dict[str, Any]:
    return {"application/json": shape(kind)}


def fill_in_shapes(result: dict[str, Any], **_: Any) -> Any:
    result.setdefault("components", {}).setdefault("schemas", {}).update(_ruleset_shapes())
    schemas, components = msgspec.json.schema_components(_shapes, ref_template="#/components/schemas/{name}")
    result["components"]["schemas"].update(components)

    def filled(node: Any) -> Any:
        if isinstance(node, dict):
            return schemas[node[_MARK]] if _MARK in node else {key: filled(value) for key, value in node.items()}
        return [filled(item) for item in node] if isinstance(node, list) else node

    return filled(result)


@cache
def _ruleset_shapes() -> dict[str, Any]:
    """The names that `tabletop.messages` leaves to the rulesets."""

    def of_any(part: Callable[[AnyRuleset], dict[str, Any]]) -> dict[str, Any]:
        return {"anyOf": [part(ruleset) for ruleset in RULESETS.values()]}

    event = {"allOf": [shape(ToldEvent), of_any(lambda ruleset: shape(event_type(ruleset)))]}
    return {
        "AnyView": of_any(lambda ruleset: shape(ruleset.VIEW)),
        "AnyChoices": of_any(lambda ruleset: shape(ruleset.CHOICES)),
        "AnyPreview": of_any(lambda ruleset: shape(ruleset.PREVIEW)),
        "AnyReport": of_any(lambda ruleset: shape(ruleset.REPORT)),
        "AnyEdit": of_any(lambda ruleset: shape(edit_type(ruleset))),
        "AnyOrders": of_any(_orders),
        "AnyEvents": {"type": "array", "items": event},
    }


def _orders(ruleset: AnyRuleset) -> dict[str, Any]:
    phases = {phase: shape(order) for phase, order in ruleset.PHASES.items() if order}
    phases[COAST] = {"type": "boolean", "description": "Play on until something happens, if all agree."}
    phases[BY_REFEREE] = {"type": "boolean", "description": "Set by the server on orders that the referee wrote."}
    return {"title": f"{ruleset.NAME} orders", "type": "object", "properties": phases, "additionalProperties": False}
