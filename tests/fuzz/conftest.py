import pytest

from tests.plumbing.server import Site


@pytest.fixture(scope="package")
def target_site(tmp_path_factory):
    env = {"TRAVELLER_RATE_LIMITS": "off", "TRAVELLER_WEBHOOK_HOSTS": "", "TRAVELLER_PROVING_WORKERS": "1"}
    data = tmp_path_factory.mktemp("fuzz") / "data"
    with Site(data, migrated=True, DJANGO_SETTINGS_MODULE="tests.plumbing.fixed_dice", **env) as running:
        yield running


@pytest.fixture
def target(target_site):
    """A server that can send no mail or webhook. An error in its log fails the test."""
    before = [len(process.log) for process in target_site.processes]
    yield target_site
    logged = "".join(process.log[start:] for process, start in zip(target_site.processes, before, strict=True))
    assert "ERROR" not in logged, logged
