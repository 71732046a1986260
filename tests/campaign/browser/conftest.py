import pytest

from tests.campaign.browser.admiral import Admiral
from tests.combat.browser.conftest import browser, player  # noqa: F401


@pytest.fixture
def admiral(player):  # noqa: F811
    return lambda *device, **options: player(*device, kind=Admiral, **options)
