import pytest

from tests.plumbing.server import Site


@pytest.fixture(scope="session")
def target_site(tmp_path_factory):
    env = {"TRAVELLER_RATE_LIMITS": "off", "TRAVELLER_WEBHOOK_HOSTS": "", "TRAVELLER_PROVING_WORKERS": "1"}
    with Site(tmp_path_factory.mktemp("fuzz") / "data", DJANGO_SETTINGS_MODULE="tests.fuzz.settings", **env) as running:
        yield running


@pytest.fixture
def target(target_site):
    """A server that can send no mail or webhook. An error in its log fails the test."""
    before = [len(process.log) for process in getattr(target_site, "processes", [target_site])]
    yield target_site
    processes = getattr(target_site, "processes", [target_site])
    logged = "".join(process.log[start:] for process, start in zip(processes, before, strict=True))
    assert "ERROR" not in logged, logged
