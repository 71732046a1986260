import pytest

from tests.plumbing.databases import on_cluster
from tests.plumbing.server import Site, toy_server


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    """The run's set-up."""
    with toy_server(tmp_path_factory.mktemp("club") / "data", Site) as running:
        yield running


@pytest.fixture(scope="package")
def worlds(club, tmp_path_factory):
    """Two servers that share nothing. Each is one process, as frames that pass between processes may merge."""
    with toy_server(tmp_path_factory.mktemp("twin") / "data") as twin:
        yield club.processes[0], twin


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    """Two processes, started together, on PostgreSQL and Redis. Their sweep is too slow to help any test."""
    env = on_cluster(migrated=False) | {"TEST_SWEEP_SECONDS": "3600"}
    data = tmp_path_factory.mktemp("cluster") / "data"
    servers = [toy_server(data, **env).launch() for _ in range(2)]
    try:
        yield [server.wait() for server in servers]
    finally:
        for server in servers:
            server.kill()


@pytest.fixture(params=["club", "cluster"])
def either(request, club):
    return club if request.param == "club" else request.getfixturevalue("cluster")[0]
