"""The folder that holds a server's secret key and, by default, its database."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import click
from platformdirs import user_data_path

KEY, DATABASE = "secret_key", "traveller.sqlite3"

data_option = click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), help="The folder for the key and database."
)


def data_path(given: Path | None = None) -> Path:
    return given or Path(os.environ.get("TRAVELLER_DATA") or user_data_path("traveller-table", appauthor=False))


def data_dir() -> Path:
    path = data_path()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path.resolve()


def secret_key(folder: Path) -> str:
    path = folder / KEY
    if not path.exists():
        # Linking a finished file means that a crash never leaves half a key. A link also fails
        # if the name is taken, so processes that start together agree.
        with NamedTemporaryFile("w", dir=folder) as fresh, suppress(FileExistsError):
            fresh.write(secrets.token_urlsafe(48))
            fresh.flush()
            os.fsync(fresh.fileno())
            os.link(fresh.name, path)
    return path.read_text().strip()


def database_file(folder: Path) -> Path:
    """Only its owner may read it, as it holds dice keys and secret orders."""
    path = folder / DATABASE
    if not path.exists():
        path.touch(mode=0o600)
    return path
