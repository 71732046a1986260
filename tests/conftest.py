import shutil

import pytest
from django.conf import settings

from tests.plumbing.programs import ON_CLUSTER, require
from tests.plumbing.server import Site
from tests.plumbing.services import Postgres, Redis, shared

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`traveller serve` as a user runs it but for its dice, shared by all tests. It has `.url`, `.data` and `.log`."""
    data = tmp_path_factory.mktemp("server") / "data"
    with Site(data, DJANGO_SETTINGS_MODULE="tests.plumbing.fixed_dice") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def browser():
    """Chromium under Playwright. Each `browser.new_context()` is a separate player.

    Playwright keeps an event loop running in this thread, which bars the ORM and asyncio.run(), so it
    lasts for one module only.
    """
    from playwright.sync_api import sync_playwright

    # The shell draws no window around each player's page, and so takes much less CPU.
    path = shutil.which("chromium-headless-shell") or require("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def postgres():
    return shared(Postgres)


@pytest.fixture(scope="session")
def redis():
    return shared(Redis)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    if ON_CLUSTER:
        settings.DATABASES["default"]["PORT"] = shared(Postgres).port
