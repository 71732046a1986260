"""A real `traveller serve` in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

from tests.plumbing.programs import eventually, free_port

ROOT = Path(__file__).resolve().parents[2]
OUR_VARIABLES = ("TRAVELLER_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


class Server:
    def __init__(self, data, *, command=(sys.executable, "-m", "traveller"), host="127.0.0.1", cwd=ROOT, **env):
        self.data = Path(data)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--host", host, "--port", str(self.port), "--data", str(data)]
        self.cwd = cwd
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(OUR_VARIABLES)} | env
        self.log_file = self.data.with_name(f"{self.data.name}-{self.port}.log")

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

    @property
    def log(self):
        return self.log_file.read_text() if self.log_file.exists() else ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


def toy_server(data, **env):
    """A server that also has the toy game, and makes rigged games on request."""
    return Server(data, DJANGO_SETTINGS_MODULE="tests.toy.settings", **env)
