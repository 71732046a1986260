"""`traveller backup`, `restore` and `move-to-postgres`. A backup is a zip file of the key and the database."""

import os
import shutil
import sqlite3
import subprocess
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import click

from traveller.datadir import DATABASE, KEY, data_option, data_path

DUMP = "postgresql.dump"
MARK = b"Traveller Table backup, format 1"


class Sqlite:
    member, engine = DATABASE, "SQLite"

    def __init__(self, path: Path) -> None:
        self._path = path

    def check_there(self) -> None:
        if not self._path.is_file():
            raise click.ClickException(f"There is no database at {self._path}. Name the server's folder with --data.")

    def copy_to(self, copy: Path) -> None:
        self.check_there()
        with closing(sqlite3.connect(self._path)) as live:
            live.execute("VACUUM INTO ?", [str(copy)])  # One read transaction, which holds up no writer.

    def replace_by(self, copy: Path, suffix: str) -> None:
        with closing(sqlite3.connect(copy)) as restored:
            if restored.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("The database in it is damaged.")
        self.check_idle()
        beside = self._path.with_name(f"{self._path.name}.restoring")
        _move(copy, beside)
        for part in ("", "-wal", "-shm"):
            _set_aside(Path(f"{self._path}{part}"), Path(f"{self._path}{suffix}{part}"))
        beside.rename(self._path)

    def check_idle(self) -> None:
        if not self._path.exists():
            return
        try:
            with closing(sqlite3.connect(self._path, timeout=0)) as live:
                live.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:  # A damaged database is the usual reason to restore.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise click.ClickException(f"A server is using {self._path}. Stop it first.") from None


class Postgres:
    member, engine = DUMP, "PostgreSQL"

    def __init__(self, url: str) -> None:
        # Other users of the machine can read a command line, so the password goes in the environment.
        password = urlsplit(url).password
        self._url = url.replace(f":{password}@", "@", 1) if password else url
        self._env = os.environ | ({"PGPASSWORD": unquote(password)} if password else {})

    def copy_to(self, copy: Path) -> None:
        self._run("pg_dump", "--format=custom", "--compress=0", f"--file={copy}")

    def replace_by(self, copy: Path, suffix: str) -> None:
        if self._run("psql", "-XAtc", "SELECT to_regclass('django_migrations')").strip():
            raise click.ClickException("DATABASE_URL names a database that is in use. Name a new, empty one.")
        self._run("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(copy))

    def _run(self, program: str, *arguments: str) -> str:
        if not shutil.which(program):
            raise click.ClickException(f"{program} is not installed. It comes with PostgreSQL's client programs.")
        command = [program, f"--dbname={self._url}", "--no-password", *arguments]
        done = subprocess.run(command, env=self._env, capture_output=True, text=True)
        if done.returncode:
            raise click.ClickException(done.stderr.strip())
        return done.stdout


def _database(folder: Path) -> Sqlite | Postgres:
    url = os.environ.get("DATABASE_URL", "")
    if url.startswith(("postgres://", "postgresql://")):
        return Postgres(url)
    if url and not url.startswith("sqlite:///"):
        raise click.ClickException("DATABASE_URL must begin with postgres:// or sqlite:///.")
    return Sqlite(Path(unquote(url.removeprefix("sqlite:///"))) if url else folder / DATABASE)


@contextmanager
def _explaining(file: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError):  # The last is for an unknown method or a password.
        raise click.ClickException(f"{file}: This is not a backup, or it is cut short or damaged.") from None
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"{file}: {error}") from None


def _move(source: Path, target: Path) -> None:
    source.chmod(0o600)
    with source.open("r+b") as written:
        os.fsync(written.fileno())
    shutil.move(source, target)


def _set_aside(path: Path, aside: Path) -> None:
    if path.exists():
        path.rename(aside)
        click.echo(f"The former {path.name} is kept as {aside}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy everything to FILE, even while the server runs."""
    folder = data_path(data)
    database = _database(folder)
    with _explaining(file), TemporaryDirectory(dir=file.parent, prefix=".backup-") as scratch:
        if file.exists() and not _is_backup(file):
            raise click.ClickException(f"{file}: This file exists and is not a backup, so it is left alone.")
        copy, whole = Path(scratch, database.member), Path(scratch, "whole")
        database.copy_to(copy)
        with ZipFile(whole, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = MARK
            archive.write(copy, database.member)
            if (folder / KEY).exists():
                archive.write(folder / KEY, KEY)
        _move(whole, file)
    click.echo(f"{file} holds the backup ({file.stat().st_size:,} bytes). It has every secret, so keep it private.")


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return archive.comment == MARK
    except BadZipFile:
        return file.stat().st_size == 0


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Put a backup in place, while no server runs."""
    folder = data_path(data)
    database = _database(folder)
    suffix = datetime.now(UTC).strftime(".before-%Y%m%d-%H%M%S-%f")
    with _explaining(file), ZipFile(file) as archive:
        if archive.comment != MARK:
            raise click.ClickException(f"{file}: This is not a backup that this version of Traveller Table reads.")
        if database.member not in archive.namelist():
            raise click.ClickException(
                f"{file}: This is not a backup of {database.engine}. Set DATABASE_URL for PostgreSQL's, and only then."
            )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".restore-") as scratch:
            archive.extractall(scratch, {database.member, KEY} & set(archive.namelist()))
            database.replace_by(Path(scratch, database.member), suffix)
            if (key := Path(scratch, KEY)).exists():
                _set_aside(folder / KEY, folder / f"{KEY}{suffix}")
                _move(key, folder / KEY)
    click.echo(f"Restored {file}. Start the server with its data in {folder}.")


@click.command()
@data_option
def move_to_postgres(data: Path | None) -> None:
    """Copy SQLite's contents into the new database at DATABASE_URL."""
    folder = data_path(data)
    if not isinstance(_database(folder), Postgres):
        raise click.ClickException("Set DATABASE_URL to the new database: postgres://USER:PASSWORD@HOST/NAME.")
    former = Sqlite(folder / DATABASE)
    former.check_there()
    former.check_idle()
    from traveller import launcher, moving

    launcher.prepare(data)
    rows = moving.copy_from(folder / DATABASE)
    click.echo(f"Moved {rows:,} rows. Start the server with this DATABASE_URL. {folder / DATABASE} is as it was.")
