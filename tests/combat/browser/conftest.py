import pytest

from tests.combat.browser.player import DESKTOP, Player
from tests.plumbing.chromium import chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def player(browser, server):
    """Makes players, each in a browser of their own. None may meet a script error."""
    made = []

    def make(device=DESKTOP, url=server.url, kind=Player, **options):
        made.append(kind(browser, url, device, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []
