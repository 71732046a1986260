import pytest

from tests.plumbing.server import toy_server


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """One process."""
    with toy_server(tmp_path_factory.mktemp("club") / "data") as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, postgres, redis):
    """Two processes, started together, on PostgreSQL and Redis. Their sweep is too slow to help any test."""
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "TEST_SWEEP_SECONDS": "3600"}
    data = tmp_path_factory.mktemp("cluster") / "data"
    servers = [toy_server(data, **env).launch() for _ in range(2)]
    try:
        yield [server.wait() for server in servers]
    finally:
        for server in servers:
            server.kill()


@pytest.fixture(params=["sqlite", "postgres"])
def either(request):
    return request.getfixturevalue("club") if request.param == "sqlite" else request.getfixturevalue("cluster")[0]
