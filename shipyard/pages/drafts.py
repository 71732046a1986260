"""A record as it is being typed into a form, right or wrong.

An input's name is a path into the record, such as `turrets.0.count`.
"""

from decimal import Decimal
from enum import Enum
from typing import Any, Generic, Self, TypeVar

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from shipyard.pages.shapes import REQUIRED, Group, Leaf, Rows, Shape, shape_of
from shipyard.rules.design import BatterySize, Magazine, Printed, Spinal
from shipyard.rules.digits import tidy
from shipyard.rules.do_it_yourself import Programmer
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import Charges
from tabletop.refusals import Refusal

R = TypeVar("R", bound=Record)

# A form always shows these records' inputs. Leaving this one blank means that there is no such record.
_DECIDED_BY: dict[type, str] = {
    Magazine: "rounds",
    Spinal: "weapon",
    BatterySize: "turrets",
    Programmer: "computer",
    Charges: "count",
}


def _text(value: Any) -> str:
    if value is None or value is False or value is REQUIRED:
        return ""
    if isinstance(value, Printed):
        return msgspec.json.encode(value).decode()
    return str(tidy(value) if isinstance(value, Decimal) else value.value if isinstance(value, Enum) else value)


def _typed(shape: Shape, value: Any) -> Any:
    """What a form would hold for this value. A record that is not there shows its defaults."""
    match shape:
        case Group(record=record, parts=parts):
            typed = {
                name: _typed(part, getattr(value, name, part.default if isinstance(part, Leaf) else None))
                for name, part in parts.items()
            }
            return typed | {_DECIDED_BY[record]: ""} if value is None and record in _DECIDED_BY else typed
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

    def whole(self) -> R:
        if record := self.read():
            return record
        raise Refusal("Mend the marked fields first.")

    def _read(self, shape: Shape, typed: Any, path: str) -> Any:
        if isinstance(shape, Rows):
            rows = (self._read(shape.each, row, join(path, index)) for index, row in enumerate(typed))
            return tuple(row for row in rows if row is not None)
        before = len(self.errors)
        try:
            if isinstance(shape, Leaf):
                unsaid = not typed and shape.default is not REQUIRED and not isinstance(shape.field, forms.BooleanField)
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
