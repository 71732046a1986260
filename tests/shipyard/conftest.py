import pytest

from tests.plumbing.clients import http, page_client


@pytest.fixture
def player(server):
    """Makes players who have a token for the API, and the same identity on pages."""
    clients = []

    def new(anonymous=False):
        clients.append(client := page_client(server.url))
        if not anonymous:
            client.headers["Authorization"] = f"Bearer {http.post(f'{server.url}/api/players/').json()['token']}"
        return client

    yield new
    for client in clients:
        client.close()


@pytest.fixture
def visit(server, browser):
    """Opens a page as a new player. Any error in a script or breach of the content policy fails the test."""
    contexts, faults = [], []

    def new(path, viewport=None):
        contexts.append(browser.new_context(base_url=server.url, viewport=viewport))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    yield new
    for context in contexts:
        context.close()
    assert faults == []
