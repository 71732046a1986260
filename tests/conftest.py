import os
from inspect import signature

import pytest
from django.conf import settings

from tabletop.garbage import collect_seldom
from tests.plumbing.chromium import chromium
from tests.plumbing.programs import ON_CLUSTER
from tests.plumbing.server import Site
from tests.plumbing.services import shared_postgres, shared_redis

CLUSTER_NAMES = {"postgres", "own_postgres", "cluster", "pair"}


def pytest_xdist_auto_num_workers():
    return os.cpu_count() + 1  # Tests spend much of their time waiting for a browser or a clock.


def is_pure(test):
    """It asks for no fixture, has no folder in which to start a server, and lacks the mark that opens the database."""
    given = test.callspec.params if hasattr(test, "callspec") else {}
    asked = signature(test.function).parameters.keys() - given.keys()
    return not (asked or "tmp_path_factory" in test.fixturenames or test.get_closest_marker("django_db"))


def is_for_the_cluster(test):
    """It asks for PostgreSQL, by a fixture or a parameter, whatever the run's set-up."""
    given = test.callspec.params.values() if hasattr(test, "callspec") else ()
    return any(name in CLUSTER_NAMES for name in (*test.fixturenames, *given) if isinstance(name, str))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for test in filter(is_pure, items):
        test.add_marker("pure")
    for test in filter(is_for_the_cluster, items):
        test.add_marker("cluster")
    yield
    # A package's servers stop when a worker leaves it, so it must leave once. The longest files come first.
    items.sort(key=lambda test: test.path, reverse=True)
    collect_seldom()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`traveller serve` as a user runs it but for its dice, shared by all tests. It has `.url`, `.data` and `.log`."""
    data = tmp_path_factory.mktemp("server") / "data"
    with Site(data, DJANGO_SETTINGS_MODULE="tests.plumbing.fixed_dice") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def browser():
    """Each `browser.new_context()` is a separate player. A package that has only browser tests keeps it longer."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    return shared_postgres()


@pytest.fixture(scope="session")
def redis():
    return shared_redis()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    if ON_CLUSTER:
        settings.DATABASES["default"]["PORT"] = shared_postgres().port
