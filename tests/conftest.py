import pytest

from tests.plumbing.programs import require
from tests.plumbing.server import Server
from tests.plumbing.services import Postgres, Redis

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`traveller serve` as a user runs it but for its dice, shared by all tests. It has `.url`, `.data` and `.log`."""
    data = tmp_path_factory.mktemp("server") / "data"
    with Server(data, DJANGO_SETTINGS_MODULE="tests.plumbing.fixed_dice") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def browser():
    """Chromium under Playwright. Each `browser.new_context()` is a separate player.

    Playwright keeps an event loop running in this thread, which bars the ORM and asyncio.run(), so it
    lasts for one module only.
    """
    from playwright.sync_api import sync_playwright

    path = require("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running
