"""The admin, the limits, and the clearing of abandoned games."""

import re
import subprocess
import sys
from datetime import date, timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from combat.battles import create_battle
from combat.scenarios import built_in
from tabletop.games import seat_player
from tabletop.limits import HOUR, Limit, address_of
from tabletop.models import Commit, Game
from tabletop.players import COOKIE, new_player
from tests.plumbing.clients import http, messages, page_client, toy
from tests.plumbing.programs import eventually
from tests.plumbing.server import toy_server
from tests.tabletop.test_subgames import challenged, inside
from tests.traveller.people import PASSWORD, Person, account, fresh_name
from traveller import gate
from traveller.accounts.abandoned import clear_abandoned_games
from traveller.accounts.forms import GUESSES_AT_ONE
from traveller.accounts.models import Account

LOCAL = {"Host": "localhost"}


def browse_as(person):
    return page_client(person.server.url, {COOKIE: person.token})


@pytest.fixture(scope="module")
def admin(site):
    name = fresh_name()
    command = [sys.executable, "-m", "traveller", "operator", name, "--data", str(site.data)]
    typed = f"{PASSWORD}\n{PASSWORD}\n"
    subprocess.run(command, input=typed, env=site.env, cwd=site.cwd, text=True, check=True, start_new_session=True)
    return browse_as(Person(site, name=name).on_another_device())


def test_only_an_operators_browser_opens_the_admin(site, admin):
    assert admin.get("/admin/").status_code == 200
    assert browse_as(account(site)).get("/admin/", follow_redirects=True).status_code == 403
    by_token = {"Authorization": f"Bearer {admin.cookies[COOKIE]}"}
    assert http.get(f"{site.url}/admin/", headers=by_token, follow_redirects=True).url.path == "/account/sign-in/"


def test_the_admin_shows_a_running_game_the_same_whatever_its_secrets(site, admin):
    game = toy(site, password="swordfish")

    def pages():
        paths = [f"/admin/tabletop/game/{game.id}/{page}/" for page in ("change", "delete")]
        return [re.sub(r'value="\w{64}"', "", admin.get(path).raise_for_status().text) for path in paths]

    game.seats[0].get()
    before = pages()
    game.seats[0].draft(1, hide={"spot": 7}).raise_for_status()
    assert pages() == before
    assert "swordfish" not in "".join(before)
    for listing in set(re.findall(r'href="(/admin/\w+/\w+/)"', admin.get("/admin/").text)):
        assert "swordfish" not in admin.get(listing).raise_for_status().text


def test_the_admin_hides_a_running_games_subgames_and_deletes_them_with_it(site, admin):
    game = challenged(site)
    bout = inside(game.seats[0])
    assert bout.game.id not in admin.get("/admin/tabletop/game/").text
    assert admin.get(f"/admin/tabletop/game/{bout.game.id}/change/").status_code == 302
    assert admin.post(f"/admin/tabletop/game/{game.id}/delete/", data={"post": "yes"}).status_code == 302
    assert bout.ask("GET").status_code == 404


def test_the_admin_filters_only_by_what_it_offers(site, admin):
    toy(site)
    for listing in ("tabletop/game", "accounts/account", "notices/notice"):
        offered = re.findall(r'href="(\?\w+=\w+)"', admin.get(f"/admin/{listing}/").text)
        assert {admin.get(f"/admin/{listing}/{query}").status_code for query in offered} == {200}
    secrets = ("tabletop/game/?revision__gt=1", "tabletop/game/?awaiting=", "accounts/account/?password__gt=a")
    assert [admin.get(f"/admin/{query}").status_code for query in secrets] == [400] * 3


def test_an_operator_adds_an_account_by_a_link_and_can_shut_it_out(site, admin):
    name = fresh_name()
    added = admin.post("/admin/accounts/account/add/", data={"username": name, "is_active": 1}, follow_redirects=True)
    (token,) = re.findall(r"/account/reset/([\w-]+)/", added.text)
    http.put(f"{site.url}/api/account/reset/", json={"token": token, "new_password": PASSWORD}).raise_for_status()
    member = Person(site, name=name).on_another_device()
    member.take((game := toy(site)).seats[0])
    change = f"/admin/accounts/account/{token.partition('-')[0]}/change/"
    assert admin.post(change, data={"username": name}).status_code == 302
    assert member.ask("GET", "games/").status_code == 401
    assert Person(site).post("sign-in/", name=name, password=PASSWORD).status_code == 400
    assert admin.post(change.replace("change", "delete"), data={"post": "yes"}).status_code == 302
    assert game.seats[1].get()["outcome"]["winner"] == "Blue"
    assert admin.post(f"/admin/tabletop/game/{game.id}/delete/", data={"post": "yes"}).status_code == 302
    assert game.seats[1].ask("GET").status_code == 404


def test_an_oversized_request_is_refused_with_the_limit(site):
    refused = http.post(f"{site.url}/api/accounts/", content=bytes(4_000_001))
    assert refused.status_code == 413
    assert "4 MB" in messages(refused)


@pytest.mark.django_db
def test_only_games_that_nobody_plays_count_against_an_address(client, monkeypatch, settings):
    monkeypatch.setattr(gate, "UNPLAYED_GAMES", Limit(2, HOUR, "games"))

    def start(address="192.0.2.1"):
        return client.post(
            "/api/battles/", {"scenario": "duel"}, "application/json", REMOTE_ADDR=address, headers=LOCAL
        )

    answers = [start() for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert "limit is 2 in 60 min" in messages(answers[2].json())
    assert Game.objects.count() == 2
    assert start("192.0.2.2").status_code == 201
    Game.objects.filter(pk=answers[0].json()["id"]).update(step=2)
    assert [start().status_code for _ in range(2)] == [201, 429]
    settings.RATE_LIMITS = False
    assert start().status_code == 201


@pytest.mark.django_db
def test_wrong_passwords_shut_out_the_guesser_and_not_the_owner(client, monkeypatch):
    monkeypatch.setattr(GUESSES_AT_ONE, "_most", 2)
    Account.objects.create_user("Alexander", password=PASSWORD)

    def tries(address, *passwords):
        asked = ({"name": "Alexander", "password": password} for password in passwords)
        options = {"REMOTE_ADDR": address, "headers": LOCAL}
        return [client.post("/api/sign-in/", each, "application/json", **options).status_code for each in asked]

    assert tries("192.0.2.3", "a", "b", PASSWORD) == [400, 400, 429]
    assert tries("192.0.2.4", PASSWORD, "a", PASSWORD, PASSWORD) == [200, 400, 200, 200]


@pytest.mark.parametrize(
    ("public_url", "peer", "counted"),
    [
        ("https://games.example", "127.0.0.1", "198.51.100.7"),
        ("", "192.168.1.9", "192.168.1.9"),
        ("", "2001:db8::5", "2001:db8::/64"),
    ],
)
def test_only_the_address_that_our_own_proxy_adds_is_believed(settings, public_url, peer, counted):
    settings.PUBLIC_URL = public_url
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": "192.0.2.1, 198.51.100.7"})
    assert address_of(request) == counted


def test_a_running_server_clears_abandoned_games_by_itself(tmp_path):
    with toy_server(tmp_path / "data") as server:
        old, new = toy(server), toy(server)
        server.kill()
        server.sql("UPDATE tabletop_game SET created = ? WHERE id = ?", str(date.today() - timedelta(32)), old.id)
        server.start()
        eventually(lambda: not server.sql("SELECT 1 FROM tabletop_game WHERE id = ?", old.id))
        assert (old.seats[0].ask("GET").status_code, new.seats[0].get()["step"]) == (404, 1)


@pytest.mark.django_db
def test_only_old_guest_games_in_which_nothing_was_done_are_cleared():
    duel, guest, member = built_in()["duel"], new_player()[0], Account.objects.create(username="member").player

    def game(title, days=31, creator=guest):
        made = create_battle(title, duel.ruleset, duel.setup(), creator=creator)
        Game.objects.filter(pk=made.pk).update(created=timezone.now() - timedelta(days=days))
        return made

    game("abandoned"), game("abandoned by a program", creator=None), game("young", 29), game("own", creator=member)
    seat_player(game("joined").seats.first(), member)
    Commit.objects.create(game=game("begun"), step=1, seat="Raider", orders=b"{}")
    game("visited").seats.update(present=timezone.now())
    clear_abandoned_games()
    assert set(Game.objects.values_list("title", flat=True)) == {"young", "own", "joined", "begun", "visited"}
