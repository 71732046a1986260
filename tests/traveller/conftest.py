import re

import pytest

from tests.combat.browser.conftest import player  # noqa: F401
from tests.plumbing.databases import on_cluster
from tests.plumbing.receivers import Mailbox, Webhooks
from tests.plumbing.server import Site, toy_server


@pytest.fixture(scope="package")
def mailbox():
    with Mailbox() as running:
        yield running


@pytest.fixture(scope="package")
def webhooks():
    with Webhooks() as running:
        yield running


@pytest.fixture(scope="package")
def site(tmp_path_factory, mailbox, webhooks):
    """A server with mail. It may log no error but the refusal of an admin's filter, which a test brings about."""
    env = {"EMAIL_URL": mailbox.url, "TRAVELLER_WEBHOOK_HOSTS": webhooks.origin}
    with toy_server(tmp_path_factory.mktemp("site") / "data", Site, **env) as running:
        yield running
    assert not re.search(r"ERROR (?!django\.security\.DisallowedModelAdminLookup)", running.log), running.log


@pytest.fixture(scope="package")
def pair(tmp_path_factory, mailbox, webhooks):
    """Two such processes on PostgreSQL and Redis."""
    env = on_cluster() | {"EMAIL_URL": mailbox.url, "TRAVELLER_WEBHOOK_HOSTS": webhooks.origin}
    data = tmp_path_factory.mktemp("pair") / "data"
    with toy_server(data, **env) as first, toy_server(data, **env) as second:
        yield first, second
    assert "ERROR" not in first.log + second.log, first.log + second.log
