"""Copies a SQLite database into PostgreSQL, for `traveller move-to-postgres`."""

from pathlib import Path
from typing import Any

import click
from django.apps import apps
from django.core.management.color import no_style
from django.db import Error, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

FORMER = "former"
MADE_BY_MIGRATING = ("contenttypes.ContentType", "auth.Permission")


def copy_from(file: Path) -> int:
    """All of it or none, into the default database. Returns the number of rows."""
    connections[FORMER] = DatabaseWrapper(connection.settings_dict | {"NAME": file, "OPTIONS": {}}, FORMER)
    try:
        return _copy_all()
    except Error as error:
        raise click.ClickException(f"Nothing was moved: {error}") from error


def _copy_all() -> int:
    former, new = (set(MigrationRecorder(each).applied_migrations()) for each in (connections[FORMER], connection))
    if former != new:
        raise click.ClickException("The SQLite database is another version's. Serve it once with this version first.")
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    with transaction.atomic(), transaction.atomic(FORMER), connection.cursor() as cursor:
        if any(model._base_manager.exists() for model in models if model._meta.label not in MADE_BY_MIGRATING):
            raise click.ClickException("DATABASE_URL names a database that is in use. Name a new, empty one.")
        cursor.execute(f"TRUNCATE {', '.join(model._meta.db_table for model in models)}")
        rows = sum(_copy(model, cursor) for model in models)  # In any order: foreign keys are checked at the end.
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    return rows


def _copy(model: type[Model], cursor: Any) -> int:
    """Django's `dumpdata` would round every time to a millisecond, and `loaddata` would hold it all in memory."""
    fields = model._meta.local_concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = model._base_manager.using(FORMER).order_by().values_list(*(field.attname for field in fields))
    with connection.wrap_database_errors, cursor.copy(f"COPY {model._meta.db_table} ({columns}) FROM STDIN") as copy:
        for row in rows.iterator(100):
            copy.write_row([_stored(field, value) for field, value in zip(fields, row, strict=True)])
    return int(cursor.rowcount)


def _stored(field: Any, value: Any) -> Any:
    return value if isinstance(value, bytes | int) else field.get_db_prep_save(value, connection)
