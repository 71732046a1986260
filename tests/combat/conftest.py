import pytest

from tests.plumbing.clients import http, new_client


@pytest.fixture
def player(server):
    """Makes players who have a token for the API, and the same identity on pages."""
    clients = []

    def new():
        token = http.post(f"{server.url}/api/players/").json()["token"]
        clients.append(client := new_client(base_url=server.url, headers={"Authorization": f"Bearer {token}"}))
        client.get("/shipyard/import/")
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client

    yield new
    for client in clients:
        client.close()
