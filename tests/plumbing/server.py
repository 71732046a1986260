"""A real `traveller serve` in a process of its own."""

import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg

from tests.plumbing.databases import database_of, environment
from tests.plumbing.programs import ON_CLUSTER, ROOT, eventually, free_port
from tests.plumbing.services import Nginx

TRAVELLER = (sys.executable, "-m", "traveller")


class Server:
    """On the run's set-up, unless it is given a DATABASE_URL. An empty one means SQLite."""

    def __init__(self, data, *, command=TRAVELLER, migrated=False, host="127.0.0.1", cwd=ROOT, **env):
        self.data = Path(data)
        if "DATABASE_URL" not in env:
            env = database_of(self.data, migrated) | env
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--host", host, "--port", str(self.port), "--data", str(data)]
        self.cwd = cwd
        self.env = environment(**env)
        self.log_file = self.data.with_name(f"{self.data.name}-{self.port}.log")
        self.processes = [self]

    def launch(self):
        self._starts = self.log.count("Ctrl-C")
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.env, stdout=log, stderr=log)
        return self

    def wait(self):
        eventually(lambda: self.process.poll() is not None or self.log.count("Ctrl-C") > self._starts, seconds=90)
        assert self.process.poll() is None, self.log
        return self

    def start(self):
        return self.launch().wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def sql(self, statement, *values):
        """The rows, from behind the server's back."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                cursor = database.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.data / "traveller.sqlite3")) as database, database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def rejecting(self, table, game_id):
        """Meanwhile the database takes no new row of that game in that table."""
        name, row = f'"no {table} {game_id}"', f"game_id = '{game_id}'"
        if self.env.get("DATABASE_URL"):
            self.sql(f"ALTER TABLE {table} ADD CONSTRAINT {name} CHECK (NOT {row}) NOT VALID")
            yield
            self.sql(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        else:
            self.sql(f"CREATE TRIGGER {name} BEFORE INSERT ON {table} WHEN NEW.{row} BEGIN SELECT RAISE(FAIL, ''); END")
            yield
            self.sql(f"DROP TRIGGER {name}")

    @property
    def log(self):
        return self.log_file.read_text() if self.log_file.exists() else ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class Deployment:
    """Two processes behind nginx, which stand wherever a `Server` that is never restarted could."""

    def __init__(self, data, proxy=None, **env):
        self.proxy = proxy or Nginx()
        self.processes = [Server(data, **env) for _ in range(2)]
        self.proxy.upstream_ports = [process.port for process in self.processes]
        self.url, self.port = self.proxy.url, self.proxy.port

    def __getattr__(self, name):
        return getattr(self.processes[0], name)

    @property
    def log(self):
        return "".join(process.log for process in self.processes)

    def __enter__(self):
        with ExitStack() as running:
            for process in self.processes:
                running.callback(process.launch().kill)
            for process in self.processes:
                process.wait()
            running.enter_context(self.proxy)
            self._running = running.pop_all()
        return self

    def __exit__(self, *error):
        self._running.close()


Site = Deployment if ON_CLUSTER else Server


def toy_server(data, kind=Server, **env):
    """A server that also has the toy game, and makes rigged games on request."""
    return kind(data, migrated=True, DJANGO_SETTINGS_MODULE="tests.toy.settings", **env)
