"""Finding and waiting for the real programs that tests run."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ON_CLUSTER = bool(os.environ.get("TEST_CLUSTER"))
"""The switch that puts every test on PostgreSQL and Redis."""


def require(program, *folders):
    """The program's path. Without it a test is skipped, except in CI."""
    found = shutil.which(program, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return found or give_up_without(program)


def give_up_without(what):
    give_up = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
    give_up(f"{what} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=30):
    """The first true result of the condition. It asks less often as it waits, as asking slows what it waits for."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"still false after {seconds} s: {condition}"
        time.sleep(min(0.01 + waited / 10, 0.5))
    return result


def with_hash_seed(seed, function):
    """What the function returns in another process, as text."""
    script = f"from {function.__module__} import {function.__name__} as function; print(function(), end='')"
    env = os.environ | {"PYTHONHASHSEED": str(seed)}
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True)
