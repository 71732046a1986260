"""A record's fields as form fields, so that its types and limits are written once."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from msgspec import inspect

from shipyard.rules.design import Printed
from shipyard.rules.record import MOST_AMOUNT, Record

REQUIRED = object()
"""Stands for the default of a field that has none."""


class _Document(forms.CharField):
    """The printed figures cannot be edited, so they travel whole in one hidden input."""

    def clean(self, value: Any) -> Printed:
        try:
            return msgspec.json.decode(value, type=Printed)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValidationError("The printed figures are damaged. Drop them, or open the design again.") from error


class _Choices(forms.Field):
    def __init__(self, each: forms.Field, most: int) -> None:
        super().__init__()
        self.each, self.most = each, most

    def clean(self, value: list[str]) -> tuple[Any, ...]:
        if len(value) > self.most:
            raise ValidationError(f"Choose {self.most} at most.")
        return tuple(map(self.each.clean, value))


class Leaf(NamedTuple):
    field: forms.Field
    default: Any
    many: bool = False
    """Several inputs share the name."""


class Rows(NamedTuple):
    each: "Group"
    most: int


class Group(NamedTuple):
    record: type[Record]
    parts: "dict[str, Leaf | Rows | Group]"


Shape = Leaf | Rows | Group


def _field(kind: inspect.Type) -> forms.Field:
    match kind:
        case inspect.BoolType():
            return forms.BooleanField(required=False)
        case inspect.IntType(ge=least, le=most):
            advice = f"Enter a whole number from {least:,} to {most:,}."
            messages = dict.fromkeys(("invalid", "min_value", "max_value"), advice)
            return forms.IntegerField(min_value=least, max_value=most, error_messages=messages)
        case inspect.DecimalType():
            return forms.DecimalField(min_value=0, max_value=MOST_AMOUNT, decimal_places=6)
        case inspect.StrType(pattern=str(pattern)):
            messages = {"invalid": "Use capital letters and digits only."}
            return forms.RegexField(pattern, max_length=kind.max_length, strip=True, error_messages=messages)
        case inspect.StrType():
            return forms.CharField(max_length=kind.max_length)
        case inspect.EnumType(cls=members):
            return _choice(members)
        case inspect.LiteralType(values=values):
            return _choice(values)
    raise TypeError(kind)


def _choice(values: Iterable[Any]) -> forms.Field:
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(choices=[(text, text) for text in by_text], coerce=by_text.__getitem__)


def _shape(kind: inspect.Type, default: Any) -> Shape:
    match kind:
        case inspect.UnionType(types=(inner, _)):
            return _shape(inner, default)
        case inspect.StructType(cls=record):
            return Leaf(_Document(), None) if record is Printed else shape_of(record)
        case inspect.VarTupleType(item_type=inspect.StructType(cls=record), max_length=int(most)):
            return Rows(shape_of(record), most)
        case inspect.VarTupleType(item_type=item, max_length=most):
            return Leaf(_Choices(_field(item), most or 0), (), many=True)
    return Leaf(_field(kind), default)


@cache
def shape_of(record: type[Record]) -> Group:
    kind = inspect.type_info(record)
    assert isinstance(kind, inspect.StructType)
    return Group(record, {f.name: _shape(f.type, REQUIRED if f.required else f.default) for f in kind.fields})
