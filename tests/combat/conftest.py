from tests.shipyard.conftest import player  # noqa: F401
