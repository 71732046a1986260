"""A form whose fields are a record's own, so that types and limits are written once.

An input's name is a path into the record, such as `turrets.0.count`. A draft holds what was typed, right or wrong.
"""

from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from functools import cache
from typing import Any, Generic, NamedTuple, Self, TypeVar

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from msgspec import inspect

from shipyard.rules.design import BatterySize, Magazine, Printed, Spinal
from shipyard.rules.digits import tidy
from shipyard.rules.do_it_yourself import Programmer
from shipyard.rules.record import MOST_AMOUNT, Record
from tabletop.refusals import Refusal

R = TypeVar("R", bound=Record)

# A form always shows these records' inputs. Leaving this one blank means that there is no such record.
_DECIDED_BY: dict[type, str] = {Magazine: "rounds", Spinal: "weapon", BatterySize: "turrets", Programmer: "computer"}
_BLANK = object()


class _Document(forms.CharField):
    """The printed figures cannot be edited, so they travel whole in one hidden input."""

    def clean(self, value: Any) -> Printed:
        try:
            return msgspec.json.decode(value, type=Printed)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValidationError("The printed figures are damaged. Drop them, or open the design again.") from error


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


class _Choices(forms.Field):
    def __init__(self, each: forms.Field, most: int) -> None:
        super().__init__()
        self.each, self.most = each, most

    def clean(self, value: list[str]) -> tuple[Any, ...]:
        if len(value) > self.most:
            raise ValidationError(f"Choose {self.most} at most.")
        return tuple(map(self.each.clean, value))


@cache
def shape_of(record: type[Record]) -> Group:
    kind = inspect.type_info(record)
    assert isinstance(kind, inspect.StructType)
    return Group(record, {f.name: _shape(f.type, _BLANK if f.required else f.default) for f in kind.fields})


def _text(value: Any) -> str:
    if value is None or value is False or value is _BLANK:
        return ""
    if isinstance(value, Printed):
        return msgspec.json.encode(value).decode()
    return str(tidy(value) if isinstance(value, Decimal) else value.value if isinstance(value, Enum) else value)


def _typed(shape: Shape, value: Any) -> Any:
    """What a form would hold for this value. A record that is not there shows its defaults."""
    match shape:
        case Group(parts=parts):
            return {
                name: _typed(part, getattr(value, name, part.default if isinstance(part, Leaf) else None))
                for name, part in parts.items()
            }
        case Rows(each=each):
            return [_typed(each, row) for row in value or ()]
    return [_text(item) for item in value] if shape.many else _text(value)


def _posted(shape: Shape, form: QueryDict, path: str, rows: set[str]) -> Any:
    match shape:
        case Group(parts=parts):
            return {name: _posted(part, form, join(path, name), rows) for name, part in parts.items()}
        case Rows(each=each, most=most):
            return [_posted(each, form, f"{path}.{n}", rows) for n in range(most) if f"{path}.{n}" in rows]
    texts = [text.replace("\r\n", "\n") for text in form.getlist(path) if text.strip()]
    return texts if shape.many else "".join(texts[-1:])


def join(path: str, name: str | int) -> str:
    return f"{path}.{name}" if path else str(name)


class Draft(Generic[R]):
    def __init__(self, record: type[R], typed: dict[str, Any]) -> None:
        self.shape = shape_of(record)
        self.typed = typed
        self.errors: dict[str, str] = {}

    @classmethod
    def of(cls, value: R) -> Self:
        return cls(type(value), _typed(shape_of(type(value)), value))

    @classmethod
    def posted(cls, record: type[R], form: QueryDict) -> Self:
        rows = {name[:at] for name in form if len(name) < 100 for at, mark in enumerate(name) if mark == "."}
        return cls(record, _posted(shape_of(record), form, "", rows))

    def at(self, path: str) -> tuple[Shape, Any]:
        shape: Shape = self.shape
        typed: Any = self.typed
        for step in path.split("."):
            match shape:
                case Group(parts=parts) if step in parts:
                    shape, typed = parts[step], typed[step]
                case Rows(each=each) if step in map(str, range(len(typed))):
                    shape, typed = each, typed[int(step)]
                case _:
                    raise Refusal("The form has no such part.")
        return shape, typed

    def add_row(self, path: str, row: Record) -> str:
        """Returns the new row's path."""
        shape, rows = self.at(path)
        if not isinstance(shape, Rows) or shape.each.record is not type(row):
            raise Refusal("The form has no such list.")
        if len(rows) == shape.most:
            raise Refusal(f"This list holds {shape.most} at most.")
        rows.append(_typed(shape.each, row))
        return join(path, len(rows) - 1)

    def remove_row(self, path: str) -> str:
        """Returns the list's path."""
        rows, _, index = path.rpartition(".")
        self.at(path)
        if not index.isdecimal():
            raise Refusal("The form has no such row.")
        del self.at(rows)[1][int(index)]
        return rows

    def read(self) -> R | None:
        """The record, or None with `errors` saying what is wrong where."""
        self.errors = {}
        record: R | None = self._read(self.shape, self.typed, "")
        return record

    def _read(self, shape: Shape, typed: Any, path: str) -> Any:
        if isinstance(shape, Rows):
            rows = (self._read(shape.each, row, join(path, index)) for index, row in enumerate(typed))
            return tuple(row for row in rows if row is not None)
        before = len(self.errors)
        try:
            if isinstance(shape, Leaf):
                unsaid = not typed and shape.default is not _BLANK and not isinstance(shape.field, forms.BooleanField)
                return shape.default if unsaid else shape.field.clean(typed)
            if shape.record in _DECIDED_BY and not typed[_DECIDED_BY[shape.record]]:
                return None
            values = {name: self._read(part, typed[name], join(path, name)) for name, part in shape.parts.items()}
            return shape.record(**values) if len(self.errors) == before else None
        except ValidationError as error:
            self.errors[path] = error.messages[0]
        except ValueError as error:
            self.errors[path] = f"{str(error).replace('`', '')}."
        return None
