"""The links that a player hands to friends."""

import pytest

from tests.shipyard.vessels.test_keeping import TUG

CLUB = "http://192.0.2.7:8000"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("kind", "thing"),
    [
        ("designs", {"name": "Barge", "tons": 200, "tech_level": 9}),
        ("fleets", {"name": "Home", "squadrons": [{"design": "scout"}]}),
        ("vessels", TUG),
    ],
)
def test_a_share_link_made_at_the_server_itself_works_for_others(client, settings, kind, thing):
    settings.LAN_URL = CLUB
    client.defaults["HTTP_HOST"] = "localhost:8000"
    id = client.post(f"/api/{kind}/", thing, "application/json").json()["id"]
    shared = client.patch(f"/api/{kind}/{id}/", {"shared": True}, "application/json").json()
    assert shared["url"] == f"{CLUB}/shipyard/{kind}/{id}/"
    assert f'value="{shared["url"]}"' in client.get(f"/shipyard/{kind}/{id}/").text


@pytest.mark.django_db
def test_a_link_to_a_withdrawn_challenge_says_so_and_is_not_headed_as_the_shipyard(client):
    page = client.get("/challenges/gone/")
    assert page.status_code == 404
    assert "It may have been withdrawn" in page.text
    assert "<h1>Shipyard</h1>" not in page.text
