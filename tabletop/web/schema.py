"""Describes msgspec types in the API's schema, so that no shape is written twice.

    @extend_schema(request=body(NewThing), responses={201: shape(Thing), 400: shape(Errors)})
"""

from typing import Any

import msgspec

_MARK = "x-shape"
_shapes: list[Any] = []


def shape(kind: Any) -> dict[str, Any]:
    """Stands for a type's schema until `fill_in_shapes` has named all the types together."""
    _shapes.append(kind)
    return {_MARK: len(_shapes) - 1}


def body(kind: Any) -> dict[str, Any]:
    return {"application/json": shape(kind)}


def fill_in_shapes(result: dict[str, Any], **_: Any) -> Any:
    schemas, components = msgspec.json.schema_components(_shapes, ref_template="#/components/schemas/{name}")
    result.setdefault("components", {}).setdefault("schemas", {}).update(components)

    def filled(node: Any) -> Any:
        if isinstance(node, dict):
            return schemas[node[_MARK]] if _MARK in node else {key: filled(value) for key, value in node.items()}
        return [filled(item) for item in node] if isinstance(node, list) else node

    return filled(result)
