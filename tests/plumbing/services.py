"""PostgreSQL and Redis, each started on a free port with its data in a temporary folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.plumbing.programs import eventually, free_port, require

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="traveller-service-"))

    def start(self):
        self.process = self._launch()
        eventually(lambda: self.process.poll() is not None or self._answers())
        assert self.process.poll() is None, f"{self.process.args} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    def __init__(self):
        self.program = require("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def _launch(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, cwd=self.folder, **QUIET)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Postgres(Service):
    stop_signal = signal.SIGINT  # Does not wait for clients.

    def __init__(self):
        initdb = require("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        super().__init__()
        self.program = Path(initdb).with_name("postgres")
        self.options = {"cwd": self.folder, **QUIET}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        command = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, **self.options)
        self.url = f"postgres://postgres@127.0.0.1:{self.port}"
        self._numbers = count()

    def new_database(self):
        name = f"traveller{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"

    def _launch(self):
        command = [self.program, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return subprocess.Popen(command, **self.options)

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True
