"""Pieces of SQL for many rows at once."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

MOST_ROWS = 200

Item = TypeVar("Item")


def chunked(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[first : first + MOST_ROWS] for first in range(0, len(items), MOST_ROWS)]


def insert(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """As `bulk_create`, without the cost of making models. Every row names the same columns, and none has a default."""
    if rows:
        values, parameters = values_of([tuple(row.values()) for row in rows])
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {model._meta.db_table} ({', '.join(rows[0])}) {values}", parameters)


def values_of(rows: Sequence[tuple[Any, ...]]) -> tuple[str, list[Any]]:
    """A VALUES clause and its parameters. Both databases call its columns column1, column2 and so on."""
    return "VALUES " + ", ".join([placeholders(len(rows[0]))] * len(rows)), list(chain.from_iterable(rows))


def placeholders(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
