"""My games, open seats and invitations, through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from combat.battles import create_battle
from combat.scenarios import built_in
from tabletop.players import COOKIE, new_player
from tests.plumbing.clients import messages, toy
from tests.traveller.people import Person, account


def offer(host, seat, **more):
    return host.post("lobby/", game=seat.game.id, secret=seat.secret, **more)


def on_offer(person, game):
    return [each for each in person.get("lobby/") if each["game"] == game.id]


def test_games_that_wait_on_me_come_first_and_finished_ones_last(site):
    me = Person(site)
    mine, theirs, over = toy(site), toy(site), toy(site, rounds=1)
    seats = [me.take(game.seats[0]) for game in (mine, theirs, over)]
    seats[1].commit(1)
    over.seats[0] = seats[2]
    over.play_out()
    listed = [(each["id"], each["your_move"]) for each in me.get("games/")]
    assert listed == [(mine.id, True), (theirs.id, False), (over.id, False)]


def test_the_nearest_deadline_comes_first(site):
    me, games = Person(site), [toy(site, conduct={"clock": clock}) for clock in (3600, None, 86400)]
    for game in games:
        me.take(game.seats[0]), game.seats[1].get()
    assert [each["id"] for each in me.get("games/")] == [games[0].id, games[2].id, games[1].id]


@pytest.mark.django_db
def test_my_games_takes_as_many_queries_for_one_game_as_for_several(client, django_assert_num_queries):
    (me, client.cookies[COOKIE]), duel = new_player(), built_in()["duel"]
    for more in (1, 4):
        for _ in range(more):
            create_battle("O'Brien's <i>", duel.ruleset, duel.setup(), creator=me, creator_seat=duel.seats[0].name)
        with django_assert_num_queries(3):
            page = client.get("/games/", headers={"Host": "localhost"})
    assert page.text.count("O&#x27;Brien&#x27;s &lt;i&gt;") == 5


def test_of_many_who_take_an_open_seat_at_once_one_gets_it(pair):
    host, game = Person(pair[0]), toy(pair[0])
    host.take(game.seats[0])
    made = offer(host, game.seats[1]).json()
    assert offer(host, game.seats[1]).json() == made
    assert "already play Red" in messages(host.post(f"lobby/{made['id']}/accept/"))
    rivals = [Person(server) for server in pair * 3]
    assert [(each["seat"], each["host"], each["mine"]) for each in on_offer(rivals[0], game)] == [("Blue", None, False)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda rival: rival.post(f"lobby/{made['id']}/accept/").status_code, rivals))
    assert sorted(answers) == [200, 409, 409, 409, 409, 409]
    assert rivals[answers.index(200)].at(game).get()["seat"] == "Blue"
    assert on_offer(host, game) == []


def test_an_invitation_is_for_its_account_alone(site):
    host, friend, stranger, game = account(site), account(site), Person(site), toy(site)
    assert "No account is called" in messages(offer(host, game.seats[1], to="nobody at all"))
    made = offer(host, game.seats[1], to=friend.name.lower()).json()
    assert on_offer(stranger, game) == []
    assert stranger.post(f"lobby/{made['id']}/accept/").status_code == 404
    assert [(each["host"], each["to"]) for each in on_offer(friend, game)] == [(host.name, friend.name)]
    friend.post(f"lobby/{made['id']}/accept/").raise_for_status()
    assert friend.at(game).get()["seat"] == "Blue"


def test_an_offer_ends_when_it_is_withdrawn_or_the_link_is_used(site):
    host, other, game = Person(site), Person(site), toy(site)
    assert other.post("lobby/", game=game.id, secret="0" * 40).status_code == 404
    withdrawn = offer(host, game.seats[1]).json()["id"]
    assert other.ask("DELETE", f"lobby/{withdrawn}/").status_code == 403
    assert host.ask("DELETE", f"lobby/{withdrawn}/").status_code == 204
    assert other.post(f"lobby/{withdrawn}/accept/").status_code == 404
    overtaken = offer(host, game.seats[1]).json()["id"]
    friend = Person(site).take(game.seats[1])
    assert other.post(f"lobby/{overtaken}/accept/").status_code == 404
    assert friend.get()["seat"] == "Blue"
