"""Notices, from a real server to a real mail server and a stand-in for Discord."""

import re
import secrets
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise

import pytest

from tabletop.notices.webhooks import check_address
from tabletop.notices.wording import Undelivered
from tests.plumbing.clients import CSRF, http, messages, toy
from tests.plumbing.programs import eventually
from tests.plumbing.receivers import Mailbox, Webhooks
from tests.plumbing.server import toy_server
from tests.traveller.people import PASSWORD, Person, account, fresh_name

TITLE = "O'Brien's <b>game</b>"


def by_mail(person, mailbox):
    """The address, confirmed. Its first mail is the one that asked for that."""
    address = f"{fresh_name()}@example.org"
    assert not person.ask("PUT", "notices/email/", address=address).json()["email"]["active"]
    link = re.findall(r"http\S+/confirm/\S+", mailbox.await_mail(address).get_content())[0]
    http.post(link, headers=CSRF).raise_for_status()
    return address


def by_webhook(person, webhooks):
    url = f"{webhooks.origin}/api/webhooks/1/{secrets.token_hex(8)}"
    person.ask("PUT", "notices/webhook/", address=url).raise_for_status()
    return url


def seated(person, **setup):
    game = toy(person.server, **setup)
    game.seats[0] = person.take(game.seats[0])
    return game


def next_step(game):
    step = game.seats[0].get()["step"]
    for seat in game.seats:
        seat.commit(step).raise_for_status()
    return game.seats[0].reach(step + 1)


def headings(posts):
    return [re.match(r"\*\*([\w ]+)", post["content"])[1] for post in posts]


def test_each_stop_brings_one_notice_to_each_destination_though_two_processes_send(pair, mailbox, webhooks):
    me = Person(pair[0])
    address, url, game = by_mail(me, mailbox), by_webhook(me, webhooks), seated(me, rounds=2, password="swordfish")
    for number in range(1, 5):
        next_step(game)
        mailbox.await_mail(address, number + 1), webhooks.await_post(url, number)
    mails, posts = mailbox.to(address)[1:], webhooks.to(url)
    assert [mail["Subject"] for mail in mails] == [f"Your move: {TITLE}"] * 3 + [f"Game over: {TITLE}"]
    assert headings(posts) == ["Your move"] * 3 + ["Game over"]
    link = f"/toys/{game.id}/"
    assert all(link in text and "swordfish" not in text for text in [*map(str, posts), *map(str, mails)])
    assert "Red is awaited in round 1, shoot." in mails[0].get_content()
    assert "It is a draw." in mails[3].get_content()
    assert posts[0]["allowed_mentions"] == {"parse": []}
    assert r"\<b\>game" in posts[0]["content"]


def test_notices_outlast_a_failure_of_the_receivers_and_a_crash_of_the_server(tmp_path):
    with Mailbox() as mailbox, Webhooks() as webhooks:
        env = {"EMAIL_URL": mailbox.url, "TRAVELLER_WEBHOOK_HOSTS": webhooks.origin, "TEST_SWEEP_SECONDS": "0.5"}
        with toy_server(tmp_path / "data", **env) as server:
            me = Person(server)
            address, url, game = by_mail(me, mailbox), by_webhook(me, webhooks), seated(me)
            mailbox.stop(), webhooks.stop()
            next_step(game)
            eventually(lambda: all(me.get("notices/")[kind]["problem"] for kind in ("email", "webhook")))
            server.kill()
            # Spares the wait for the lease of a try that the crash cut short.
            server.sql("UPDATE notices_notice SET due = created, tries = 0 WHERE due IS NOT NULL")
            webhooks.answers[url.removeprefix(webhooks.origin)] = [(500, {})]
            mailbox.start(), webhooks.start(), server.start()
            assert mailbox.await_mail(address, 2)["Subject"] == f"Your move: {TITLE}"
            webhooks.await_post(url)
            eventually(lambda: not me.get("notices/")["webhook"]["problem"])
            assert (len(mailbox.to(address)), len(webhooks.to(url)), len(webhooks.tries)) == (2, 1, 2)


def test_a_notice_waits_while_the_player_is_present_and_a_deadline_gets_one_more(tmp_path, webhooks):
    clock, start = tmp_path / "clock", datetime.now(UTC)

    def set_clock(**passed):
        (tmp_path / "next").write_text((start + timedelta(**passed)).isoformat())
        (tmp_path / "next").replace(clock)

    set_clock()
    env = {"TRAVELLER_WEBHOOK_HOSTS": webhooks.origin, "TEST_CLOCK": str(clock), "TEST_PRESENCE_SECONDS": "20"}
    with toy_server(tmp_path / "data", TEST_NO_OUTAGES="1", **env) as server:
        present, away = Person(server), Person(server)
        here, there = by_webhook(present, webhooks), by_webhook(away, webhooks)
        game = toy(server, conduct={"clock": 3600})
        game.seats = [present.take(game.seats[0]), away.take(game.seats[1])]
        next_step(game)
        set_clock(seconds=15)
        game.seats[0].post("visit/", step=2).raise_for_status()
        eventually(lambda: server.sql("SELECT 1 FROM tabletop_seat WHERE seen = 2"))
        set_clock(seconds=25)
        webhooks.await_post(there)
        assert webhooks.to(here) == []
        set_clock(seconds=40)
        webhooks.await_post(here)

        game.seats[0].commit(2).raise_for_status()
        set_clock(minutes=46)
        eventually(lambda: server.sql("SELECT 1 FROM notices_notice WHERE kind = 'deadline'"))
        set_clock(minutes=47)
        assert re.search(r"Orders are due <t:\d+:R>", webhooks.await_post(there, 2)["content"])
        assert headings(webhooks.to(here)) == ["Your move"]
        assert headings(webhooks.to(there)) == ["Your move", "Deadline near"]


def test_a_player_who_has_lost_the_seat_is_told_nothing_more(site, webhooks):
    ousted, witness = Person(site), Person(site)
    url, other, game = by_webhook(ousted, webhooks), by_webhook(witness, webhooks), seated(ousted, referee=True)
    game.seats[1] = witness.take(game.seats[1])
    game.referee.post("substitutes/", seat="Red").raise_for_status()
    game.referee.post("acts/", act={"kind": "resolve"}).raise_for_status()
    webhooks.await_post(other)
    assert webhooks.to(url) == []


def test_the_referee_is_called_to_a_held_step_once_and_a_player_again_when_an_edit_sends_orders_back(site, webhooks):
    me, umpire = Person(site), Person(site)
    mine, umpires = by_webhook(me, webhooks), by_webhook(umpire, webhooks)
    game = seated(me, referee=True, stops=["shoot"])
    referee, (red, blue) = umpire.take(game.referee), game.seats
    referee.act("hold").raise_for_status()
    referee.act("resolve").raise_for_status()
    webhooks.await_post(mine)
    red.commit(2, shoot={"spot": 6}).raise_for_status(), blue.commit(2).raise_for_status()
    assert "The referee is awaited in round 2" in webhooks.await_post(umpires)["content"]
    assert referee.get()["your_move"]
    assert umpire.get("games/")[0]["your_move"]

    unsent = partial(site.sql, "SELECT 1 FROM notices_notice WHERE game_id = ? AND due IS NOT NULL", game.id)
    eventually(lambda: not unsent())
    blue.ask("DELETE", "orders/?step=2").raise_for_status(), blue.commit(2).raise_for_status()
    assert not unsent()
    referee.edit("push", seat="Red", spot=6).raise_for_status()
    webhooks.await_post(mine, 2)
    assert (headings(webhooks.to(mine)), headings(webhooks.to(umpires))) == (["Your move"] * 2, ["Your move"])


def test_a_rate_limit_is_obeyed_and_a_webhook_that_is_gone_is_left_alone(site, webhooks):
    me = Person(site)
    url, game = by_webhook(me, webhooks), seated(me)
    path = url.removeprefix(webhooks.origin)
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    webhooks.answers[path] = [(429, {"Retry-After": "1.5"}), (200, spent), (404, {})]
    next_step(game)
    webhooks.await_post(url)
    next_step(game)
    eventually(lambda: "no longer exists" in me.get("notices/")["webhook"]["problem"])
    times = [when for tried, when in webhooks.tries if tried == path]
    assert [later - earlier >= 1.5 for earlier, later in pairwise(times)] == [True, True]
    assert "nowhere to send" in messages(me.post("notices/webhook/test/"))


def test_an_address_that_is_not_confirmed_is_told_nothing(site, mailbox, webhooks):
    unconfirmed, witness, game = Person(site), Person(site), toy(site)
    address, url = f"{fresh_name()}@example.org", by_webhook(witness, webhooks)
    unconfirmed.ask("PUT", "notices/email/", address=address).raise_for_status()
    game.seats = [unconfirmed.take(game.seats[0]), witness.take(game.seats[1])]
    next_step(game)
    webhooks.await_post(url)
    assert [mail["Subject"] for mail in mailbox.to(address)] == ["Confirm your notices from Traveller Table"]


def test_a_rematch_and_an_invitation_are_told_too(site, webhooks):
    me, host = account(site), Person(site)
    url, game = by_webhook(me, webhooks), seated(me, rounds=1)
    next_step(game), next_step(game)
    eventually(lambda: "Game over" in headings(webhooks.to(url)))
    again = game.seats[1].post("rematch/").json()["id"]
    eventually(lambda: any(again in post["content"] for post in webhooks.to(url)))
    other = toy(site)
    host.post("lobby/", game=other.id, secret=other.seats[1].secret, to=me.name).raise_for_status()
    eventually(lambda: "Invitation" in headings(webhooks.to(url)))


def test_a_guests_destinations_move_to_the_account_unless_it_has_its_own(pair, mailbox, webhooks):
    member, guest = account(pair[0]), Person(pair[0])
    kept, _, _ = by_mail(member, mailbox), by_mail(guest, mailbox), by_webhook(guest, webhooks)
    guest.post("sign-in/", name=member.name, password=PASSWORD).raise_for_status()
    chosen = member.get("notices/")
    assert (chosen["email"]["address"], chosen["webhook"]["active"]) == (kept, True)


def test_one_click_unsubscribes_and_merely_opening_the_link_does_not(site, mailbox):
    me = Person(site)
    address = by_mail(me, mailbox)
    me.post("notices/email/test/").raise_for_status()
    mail = mailbox.await_mail(address, 2)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail["List-Unsubscribe"].strip("<> ")
    assert http.get(link).status_code == 200
    assert me.get("notices/")["email"]["active"]
    assert http.post(link, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert me.get("notices/")["email"] is None


def test_a_host_that_is_not_allowed_is_never_contacted_even_by_a_redirect(site, webhooks):
    me = Person(site)
    with Webhooks() as other:
        elsewhere = f"{other.origin}/api/webhooks/1/token"
        assert "only to" in messages(me.ask("PUT", "notices/webhook/", address=elsewhere))
        url = by_webhook(me, webhooks)
        webhooks.answers[url.removeprefix(webhooks.origin)] = [(307, {"Location": elsewhere})]
        assert "status 307" in messages(me.post("notices/webhook/test/"))
        assert other.tries == []
    assert me.get("notices/")["webhook"]["address"] == f"{webhooks.origin}/api/webhooks/1/…"


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com@games.example/api/webhooks/1/a",
        "https://games.example/discord.com/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/../../users/a",
        "https://discord.com/api/webhooks/1/a\n",
    ],
)
def test_by_default_only_discords_own_webhooks_pass_the_check(address):
    """The check reads the text alone, and connects to nothing."""
    check_address("https://discord.com/api/webhooks/1/a-B_c")
    with pytest.raises(Undelivered):
        check_address(address)


def test_with_no_mail_server_the_page_and_the_api_say_so(server):
    assert "no mail server" in messages(Person(server).ask("PUT", "notices/email/", address="a@example.org"))
    assert "no mail server" in http.get(f"{server.url}/notices/").text
