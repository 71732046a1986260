"""New databases for servers, each given as the variables that lead to it. A copy is quicker than the migrations."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.plumbing.programs import ON_CLUSTER, ROOT
from tests.plumbing.services import shared_postgres, shared_redis
from traveller.datadir import DATABASE

OUR_VARIABLES = ("TRAVELLER_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def environment(**env):
    return {name: value for name, value in os.environ.items() if not name.startswith(OUR_VARIABLES)} | env


def _migrate(data, **env):
    command = [sys.executable, "manage.py", "migrate", "--verbosity", "0", "--skip-checks"]
    subprocess.run(command, cwd=ROOT, env=environment(TRAVELLER_DATA=data, **env), check=True)


@cache
def _sqlite_template():
    with TemporaryDirectory() as data:
        _migrate(data)
        return (Path(data) / DATABASE).read_bytes()


@cache
def _postgres_template():
    with TemporaryDirectory() as data:
        _migrate(data, DATABASE_URL=(url := shared_postgres().new_database()))
    return url.rpartition("/")[2]


def on_cluster(migrated=True):
    """PostgreSQL and Redis, whatever the run's set-up."""
    template = _postgres_template() if migrated else "template0"
    return {"DATABASE_URL": shared_postgres().new_database(template), "REDIS_URL": shared_redis().url}


@cache
def database_of(data, migrated):
    """On the run's set-up. Servers that share a folder share it."""
    if ON_CLUSTER:
        return on_cluster(migrated)
    if migrated:
        data.mkdir(mode=0o700)
        (data / DATABASE).write_bytes(_sqlite_template())
    return {}
