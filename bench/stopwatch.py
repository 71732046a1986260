"""Takes the CPU time of requests and commands, and knows which operations of the API it has not yet seen."""

import re
import resource
import subprocess
import sys
from pathlib import Path
from time import clock_gettime
from typing import Any

import httpx

from bench.rig import Rig
from tests.plumbing.clients import CSRF, http

REPEATS = 8
ENOUGH_SECONDS = 0.05
_IDS = re.compile(r"#?[0-9a-f]{12,}|(?<=meetings/)[^/]+|(?<=/reset/)[^/]+|(?<=/confirm/)[^/]+|(?<=/stop/)[^/]+")


class Stopwatch:
    def __init__(self, rig: Rig) -> None:
        self.server, self.process = rig.servers[0], rig.processes[0]
        self.token = ""
        """Sent unless a request names another."""
        self.seconds: dict[str, float] = {}
        schema = http.get(f"{self.server.url}/api/schema/?format=json").json()
        self.untimed = {(method.upper(), path) for path, methods in schema["paths"].items() for method in methods}

    def cpu_seconds(self) -> float:
        """Of the server and its workers. Linux's clock for a process is exact, where psutil's ticks every 10 ms."""
        living = sum(clock_gettime(~each.pid << 3 | 2) for each in (self.process, *self.process.children()))
        return living + sum(self.process.cpu_times()[2:4])

    def ask(self, method: str, address: str, token: str | None = None, **body: Any) -> httpx.Response:
        token = self.token if token is None else token
        headers = CSRF | ({"Authorization": f"Bearer {token}"} if token else {})
        return http.request(method, self.server.url + address, headers=headers, timeout=120, **body)

    def request(self, method: str, address: str, of: str = "", repeats: int = REPEATS, **body: Any) -> httpx.Response:
        began, count = self.cpu_seconds(), 0
        while count < repeats and (not count or self.cpu_seconds() - began < ENOUGH_SECONDS):
            answer, count = self.ask(method, address, **body), count + 1
            assert not answer.is_error, (method, address, answer.text[:300])
        self.seconds[f"`{method} {_IDS.sub('ID', address)}` {of}".strip()] = (self.cpu_seconds() - began) / count
        self._tick_off(method, address.partition("?")[0])
        return answer

    def once(self, method: str, path: str, of: str = "", token: str | None = None, **fields: Any) -> Any:
        """A write to the API that cannot be repeated. Gives what it answers."""
        answer = self.request(method, f"/api/{path}", of, 1, token=token, json=fields or None)
        return answer.json() if answer.content else None

    def _tick_off(self, method: str, path: str) -> None:
        self.untimed -= {
            (method, each) for _, each in self.untimed if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path)
        }

    def file(self, text: str) -> Path:
        path = self.server.data.with_name("input.txt")
        path.write_text(text, encoding="utf-8")
        return path

    def command(self, name: str, *arguments: object, of: str = "", **env: str) -> None:
        began = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "traveller", name, *map(str, arguments)]
        subprocess.run(command, env=self.server.env | env, check=True, stdout=subprocess.DEVNULL)
        spent = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.seconds[f"`traveller {name}` {of}".strip()] = sum(spent[:2]) - sum(began[:2])
