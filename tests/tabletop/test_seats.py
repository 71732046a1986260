"""Who may sit where: links, tokens, cookies, and every route as the wrong person."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tabletop.players import COOKIE
from tabletop.web.routes import VIEWS
from tests.plumbing.clients import Seat, Socket, http, messages, rigged, toy

PASSWORD = "swordfish"


def secret_of(link):
    return link["join_url"].partition("#")[2]


def joined(seat):
    visitor = seat.game.visitor()
    visitor.post("join/", secret=seat.secret).raise_for_status()
    return visitor


def cookie_socket(visitor, origin):
    cookie = {"Cookie": f"{COOKIE}={visitor.client.cookies[COOKIE]}"}
    return Socket(visitor.socket_url, additional_headers=cookie, origin=origin)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("no such message")
    return closed.value.rcvd.code


def new_player_token(server):
    return http.post(f"{server.url}/api/players/").json()["token"]


def test_a_link_is_looked_at_freely_and_spent_once(either):
    red, blue = toy(either).seats
    assert blue.keys["join_url"] == f"{either.url}/toys/{blue.game.id}/join/#{blue.secret}"
    guest, latecomer = red.game.visitor(), red.game.visitor()
    invited = latecomer.post("invitation/", secret=blue.secret).json()
    assert invited.items() >= {"name": "Blue", "side": "Blue", "title": "O'Brien's <b>game</b>"}.items()
    with red.socket() as socket:
        first = guest.post("join/", secret=blue.secret)
        assert socket.next("waiting")["seats"][1]["joined"]
    assert "HttpOnly" in first.headers["Set-Cookie"]
    assert (first.json()["name"], first.json()["token_used"]) == ("Blue", False)
    assert guest.post("join/", secret=blue.secret).json() == first.json()
    refused = latecomer.post("join/", secret=blue.secret)
    assert "already been used" in messages(refused)
    assert "Set-Cookie" not in refused.headers
    assert guest.get()["seat"] == "Blue"


def test_of_many_who_race_for_a_link_one_gets_the_seat(either):
    red, _ = toy(either).seats
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: red.game.visitor().post("join/", secret=red.secret).status_code, range(6))
    assert sorted(answers) == [200] + [409] * 5


def test_a_player_with_a_seat_cannot_spend_another_seats_link(club):
    red, blue = toy(club).seats
    assert "You already play Red" in messages(joined(red).post("join/", secret=blue.secret))
    assert joined(blue).get()["seat"] == "Blue"


def test_after_a_seat_changes_hands_the_old_token_draft_socket_and_links_are_dead(either):
    red, _ = toy(either).seats
    red.draft(1, hide={"spot": 4})
    back_door, spare = red.game.visitor(), red.game.visitor()
    back_door.post("join/", secret=secret_of(red.post("devices/").json())).raise_for_status()
    spare_link = secret_of(red.post("devices/").json())
    heir = red.game.visitor()
    with red.socket() as socket:
        assert heir.post("join/", secret=red.secret).json()["token_used"] is True
        assert close_code(socket) == 4403
    assert [red.commit(1).status_code, back_door.ask("GET").status_code] == [403, 403]
    assert spare.post("join/", secret=spare_link).status_code == 404
    assert heir.get()["draft"] is None


def test_a_device_link_adds_one_browser_and_keeps_the_first(club):
    red, _ = toy(club).seats
    desk, phone = joined(red), red.game.visitor()
    desk.draft(1, hide={"spot": 4})
    link = secret_of(desk.post("devices/").json())
    phone.post("join/", secret=link).raise_for_status()
    assert phone.get() == desk.get()
    assert phone.get()["draft"] == {"hide": {"spot": 4}}
    assert red.game.visitor().post("join/", secret=link).status_code == 409


def test_the_creator_alone_is_shown_the_links_to_empty_seats(either):
    token = new_player_token(either)
    setup = {"seats": ["Red", "Blue", "Green", "Gold"]}
    game = rigged(either, setup, {"Authorization": f"Bearer {token}"}, creator_seat="Red", computer=["Gold"])
    creator, guest = Seat(game, either, {"token": token}), game.visitor()
    invitations = creator.get("invitations/")
    assert [invitation["name"] for invitation in invitations] == ["Blue", "Green"]
    guest.post("join/", secret=secret_of(invitations[0])).raise_for_status()
    assert creator.get("invitations/") == invitations[1:]
    assert guest.get("invitations/") == []
    assert creator.get()["seat"] == "Red"


def test_a_cookie_acts_only_from_our_own_pages(club):
    red, blue = toy(club).seats
    player, order = joined(red), {"step": 1, "orders": {}}
    elsewhere = "http://127.0.0.1:1"
    assert player.ask("POST", "orders/", order, {"X-CSRFToken": ""}).status_code == 403
    assert player.ask("POST", "orders/", order, {"Origin": elsewhere}).status_code == 403
    assert player.ask("POST", "orders/", order, {"Origin": elsewhere, "Authorization": "Bearer"}).status_code == 401
    assert red.game.visitor().ask("POST", "join/", {"secret": blue.secret}, {"Origin": elsewhere}).status_code == 403
    with cookie_socket(player, elsewhere) as socket:
        assert close_code(socket) == 4403
        assert not any('"state"' in frame for frame in socket.frames)
    with cookie_socket(player, club.url) as socket:
        assert socket.next("state")["waiting_on"] == ["Red", "Blue"]
    assert player.ask("POST", "orders/", order).status_code == 200
    assert blue.ask("POST", "orders/", order, {"Origin": elsewhere}).status_code == 200


def test_no_route_tells_or_obeys_the_wrong_person(club):
    game = toy(club, password=PASSWORD)
    ousted, enemy = game.seats
    owner = joined(ousted)
    owner.commit(1, hide={"spot": 6})
    enemy.get()
    before = owner.get()
    assert PASSWORD in str(before)
    tokens = [toy(club).seats[0].keys["token"], new_player_token(club), enemy.secret, "\x7f"]
    strangers = [game.visitor(), ousted, *(Seat(game, club, {"token": token}) for token in tokens)]
    body = {"step": 1, "orders": {}, "secret": "guess"}
    for tail, view in VIEWS.items():
        for method in (method for method in ("GET", "POST", "PUT", "DELETE") if hasattr(view, method.lower())):
            address = tail.replace("<int:step>", "1") + "?step=1"
            assert PASSWORD not in enemy.ask(method, address, body | {"step": 0}).text
            for stranger in strangers:
                answer = stranger.ask(method, address, body)
                assert answer.status_code in (401, 403, 404), (method, tail)
                assert list(answer.json()) == ["errors"]
    for stranger in strangers[1:]:
        with Socket(stranger.socket_url) as socket:
            socket.send(type="hello", token=stranger.keys["token"])
            assert close_code(socket) == 4403
    assert owner.get() == before


def test_a_game_is_served_only_at_the_routes_of_its_kind(club):
    red, _ = toy(club).seats
    assert http.get(f"{club.url}/api/battles/{red.game.id}/", headers=red.headers).status_code == 404


def test_no_secret_is_stored(club):
    red, blue = toy(club).seats
    secrets = [joined(red).client.cookies[COOKIE], blue.secret, blue.keys["token"]]
    stored = str([club.sql(f"SELECT * FROM tabletop_{table}") for table in ("player", "credential")])
    assert not any(secret in stored for secret in secrets)


def test_a_game_has_one_rematch_in_which_everyone_keeps_their_seat(either):
    game = toy(either, seats=["Red", "Blue", "Gold"], computer=["Gold"], rounds=1)
    red, blue, _ = game.seats
    old_hash = game.play_out()["dice_hash"]
    browser = joined(blue)
    with red.socket() as socket, ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda seat: seat.post("rematch/").json(), [red, browser, red, browser]))
        (game.id,) = {answer["id"] for answer in answers}
        assert socket.next("rematch")["id"] == game.id
    assert "token" not in answers[1]
    state = Seat(game, either, answers[0]).get()
    assert (state["seat"], state["step"], state["waiting_on"]) == ("Red", 1, ["Red", "Blue"])
    assert state["dice_hash"] != old_hash
    assert browser.get()["seat"] == "Blue"
    assert blue.ask("GET").status_code == 403
