import pytest

from tests.campaign.browser.admiral import Admiral
from tests.combat.browser.conftest import player  # noqa: F401
from tests.plumbing.chromium import chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def admiral(player):  # noqa: F811
    return lambda *device, **options: player(*device, kind=Admiral, **options)
