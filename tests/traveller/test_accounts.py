"""Accounts through the API."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.plumbing.clients import CSRF, http, messages, toy
from tests.plumbing.server import Server
from tests.traveller.people import PASSWORD, Person, account, fresh_name


def closes(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("no such message")
    return closed.value.rcvd.code


def test_what_a_guest_has_moves_to_the_account_and_its_open_socket_goes_on(site):
    guest, game = Person(site), toy(site)
    seat = guest.take(game.seats[0])
    design = guest.post("designs/", **guest.get("designs/scout/")["design"]).raise_for_status().json()
    with seat.socket() as socket:
        phone = guest.sign_up().on_another_device()
        socket.send(type="commit", step=1, orders={"hide": {"spot": 3}})
        socket.next("ack")
    assert phone.at(game).get()["orders"] == {"hide": {"spot": 3}}
    assert [listed["id"] for listed in phone.get("games/")] == [game.id]
    assert phone.get(f"designs/{design['id']}/")["design"] == design["design"]
    assert seat.ask("GET").status_code == 403
    assert guest.ask("GET", "games/").status_code == 401


def test_a_guest_that_faces_the_account_keeps_that_seat_and_gives_up_the_rest(site):
    owner, guest, shared, other = account(site), Person(site), toy(site), toy(site)
    owner.take(shared.seats[0])
    guest.take(shared.seats[1])
    guest.take(other.seats[1])
    answer = guest.post("sign-in/", name=owner.name.upper(), password=PASSWORD).json()
    assert answer["left_with_guest"] == [shared.id]
    entered = Person(site, answer["token"])
    assert [entered.at(game).get()["seat"] for game in (shared, other)] == ["Red", "Blue"]
    assert [(listed["id"], listed["seat"]) for listed in guest.get("games/")] == [(shared.id, "Blue")]
    assert guest.at(other).ask("GET").status_code == 403


def test_a_game_that_a_guest_watched_can_be_watched_from_the_account(site):
    guest, game = Person(site), toy(site, conduct={"spectators": True})
    link = game.seats[0].post("spectators/").json()["join_url"]
    guest.at(game).post("join/", secret=link.partition("#")[2]).raise_for_status()
    member = guest.sign_up()
    assert (member.at(game).get()["role"], guest.at(game).ask("GET").status_code) == ("spectator", 403)
    assert member.take(game.seats[1]).get()["seat"] == "Blue"


def test_signing_out_cuts_off_that_device_alone_in_every_process(pair):
    desk, game = account(pair[0]), toy(pair[0])
    desk.take(game.seats[0])
    phone = desk.on_another_device()
    with desk.at(game).socket() as stays, phone.at(game).at(pair[1]).socket() as goes:
        assert phone.post("sign-out/").status_code == 204
        assert closes(goes) == 4403
        assert phone.at(game).commit(1, hide={"spot": 1}).status_code == 403
        assert phone.ask("GET", "games/").status_code == 401
        stays.send(type="commit", step=1, orders={})
        stays.next("ack")


def test_a_sign_in_does_not_outlive_a_rematch_made_before_it_ended(site):
    owner, game = account(site), toy(site, computer=["Blue"], rounds=1)
    game.seats = [owner.take(game.seats[0])]
    game.play_out()
    game.id = game.seats[0].post("rematch/").json()["id"]
    assert owner.at(game).get()["step"] == 1
    owner.post("sign-out/")
    assert owner.at(game).ask("GET").status_code == 403
    assert owner.on_another_device().at(game).get()["seat"] == "Red"


def test_a_mailed_link_sets_a_new_password_once_and_signs_everyone_out(site, mailbox):
    email = f"{fresh_name()}@example.org".lower()
    owner = account(site, email=email)
    for asked in ("nobody@example.org", email.upper()):
        assert http.post(f"{site.url}/api/account/reset/", json={"email": asked}).status_code == 204
    own_urls = "|".join(process.url for process in site.processes)
    (token,) = re.findall(rf"(?:{own_urls})/account/reset/(\S+)/", mailbox.await_mail(email).get_content())
    reset = {"token": token, "new_password": "a second password"}
    assert http.put(f"{site.url}/api/account/reset/", json=reset).status_code == 204
    assert "has been used" in messages(http.put(f"{site.url}/api/account/reset/", json=reset))
    assert owner.ask("GET", "account/").status_code == 401
    assert owner.on_another_device("a second password").get("account/") == {"name": owner.name, "email": email}
    assert mailbox.to("nobody@example.org") == []


def test_a_change_needs_the_password_and_a_new_one_ends_other_sign_ins(site):
    desk = account(site)
    phone = desk.on_another_device()
    assert "not your password" in messages(desk.ask("PATCH", "account/", password="guess", email="a@example.org"))
    assert "too short" in messages(desk.ask("PATCH", "account/", password=PASSWORD, email="", new_password="x7"))
    desk.ask("PATCH", "account/", password=PASSWORD, new_password="another one").raise_for_status()
    assert (desk.get("account/")["email"], phone.ask("GET", "account/").status_code) == ("", 401)


def test_a_deleted_account_resigns(site):
    leaver, game = account(site), toy(site)
    stayer = game.seats[1]
    with leaver.take(game.seats[0]).socket() as socket:
        stayer.commit(1)
        assert leaver.post("account/delete/", password=PASSWORD).status_code == 204
        assert closes(socket) == 4403
    assert stayer.get()["outcome"]["winner"] == "Blue"
    assert "do not match" in messages(Person(site).post("sign-in/", name=leaver.name, password=PASSWORD))


def test_a_bad_sign_up_names_its_cause(site):
    taken = account(site).name
    for change, cause in [
        ({"name": taken.upper()}, "name is taken"),
        ({"name": "<b>Bob</b>"}, "Up to 30 letters"),
        ({"name": "a\0b"}, "null character"),
        ({"password": "password"}, "too common"),
        ({"email": "bob"}, "valid email"),
    ]:
        refused = Person(site).post("accounts/", **{"name": fresh_name(), "password": PASSWORD} | change)
        assert refused.status_code == 400
        assert cause in messages(refused)


def test_with_no_mail_server_a_reset_says_so(server):
    assert "no mail server" in messages(http.post(f"{server.url}/api/account/reset/", json={"email": "a@example.org"}))
    assert "no mail server" in http.get(f"{server.url}/account/reset/").text


def test_the_operator_can_close_sign_up_and_guest_games(tmp_path):
    with Server(tmp_path / "data", migrated=True) as server:
        member = account(server)
        server.kill()
        server.env |= {"TRAVELLER_SIGN_UP": "off", "TRAVELLER_GUEST_GAMES": "off"}
        guest = Person(server.start())
        assert "closed" in messages(guest.post("accounts/", name=fresh_name(), password=PASSWORD))
        assert http.get(f"{server.url}/account/sign-up/").status_code == 403
        assert "with an account" in messages(guest.post("battles/", scenario="duel"))
        assert "with an account" in http.post(f"{server.url}/battles/play-now/", headers=CSRF).text
        made = member.post("battles/", scenario="duel").raise_for_status().json()
        secret = made["seats"][1]["join_url"].partition("#")[2]
        offer = member.post("lobby/", game=made["id"], secret=secret).json()
        assert guest.post(f"lobby/{offer['id']}/accept/").status_code == 403
        guest.post(f"battles/{made['id']}/join/", secret=secret).raise_for_status()


def test_a_reset_link_with_an_endless_number_is_refused_like_any_bad_link(site):
    assert http.get(f"{site.url}/account/reset/{'1' * 5000}-a/").status_code == 409
