"""Talk through the API: each line reaches those it is for, and nobody else."""

import pytest

from tests.plumbing.clients import Seat, battle, messages, toy
from tests.traveller.people import PASSWORD, Person, account


@pytest.fixture
def table(site):
    """A refereed skirmish, as (one, its ally, an enemy, the referee)."""
    game = battle(site, "skirmish", referee=True)
    (one, *players), referee = game.seats, game.referee
    ally, enemy = (next(s for s in players if (s.keys["side"] == one.keys["side"]) == same) for same in (True, False))
    return one, ally, enemy, referee


def say(seat, channel, text, **more):
    return seat.post("talk/", channel=channel, text=text, **more).raise_for_status().json()


def heard(seat, query=""):
    return [line["text"] for line in seat.get(f"talk/{query}")["lines"]]


def unread(seat):
    return {channel["id"]: channel["unread"] for channel in seat.get("talk/")["channels"] if channel["unread"]}


def test_each_channel_reaches_only_its_own_hearers(table):
    one, ally, enemy, referee = table
    said = {channel: say(one, channel, f"to {channel}") for channel in ("table", "side", "referee", "notes")}
    say(referee, f"whisper:{one.name}", "an answer")
    say(referee, "notes", "the plot")
    assert heard(one) == ["to table", "to side", "to referee", "to notes", "an answer"]
    assert heard(ally) == ["to table", "to side"]
    assert heard(enemy) == ["to table"]
    assert heard(referee) == heard(referee, f"?as={one.name}") == ["to table", "to referee", "an answer", "the plot"]
    assert "no channel called" in messages(enemy.post("talk/", channel=f"whisper:{one.name}", text="psst"))
    hidden, unreal = (enemy.ask("GET", f"talk/?after={id}") for id in (said["side"]["id"], "0" * 16))
    assert (hidden.status_code, hidden.text) == (404, unreal.text)

    referee.post("acts/", act={"kind": "vote", "motion": "spectators"}).raise_for_status()
    spectator = Seat(one.game, one.server, {"token": referee.post("spectators/").json()["join_url"].partition("#")[2]})
    assert spectator.ask("GET").status_code == 200
    assert spectator.ask("GET", "talk/").status_code == 403
    assert spectator.post("talk/", channel="table", text="boo").status_code == 403


def test_only_the_hearers_sockets_stir_in_any_process(pair):
    red, blue = toy(pair[0]).seats
    with blue.at(pair[1]).socket() as socket:
        say(red, "notes", "a plan")
        say(red, "table", "good luck")
        socket.next("talk")
        blue.commit(1), red.commit(1)
        socket.next("state", step=2)
        assert [frame for frame in socket.frames if "talk" in frame] == ['{"type":"talk"}']
    assert heard(blue) == ["good luck"]


def test_unread_marks_count_others_lines_and_never_go_back(table):
    one, ally, *_ = table
    first, second, _ = (say(one, channel, "hello") for channel in ("table", "table", "side"))
    assert (unread(one), unread(ally)) == ({}, {"table": 2, "side": 1})
    assert len(heard(ally, f"?after={first['id']}")) == 2
    for line in (second, first):
        ally.post("talk/read/", line=line["id"]).raise_for_status()
        assert unread(ally) == {"side": 1}


def test_a_substitute_gets_the_sides_talk_but_not_the_former_players_notes_or_whispers(table, site):
    one, ally, _, referee = table
    say(referee, f"whisper:{one.name}", "your briefing")
    former = Person(site).take(one)
    assert heard(former) == ["your briefing"]
    say(former, "notes", "my ally is a fool"), say(former, "side", "hold fire")
    link = referee.post("substitutes/", seat=one.name).json()["join_url"]
    assert heard(Person(site).take(Seat(one.game, site, one.keys | {"join_url": link}))) == ["hold fire"]
    assert former.ask("GET", "talk/").status_code == 403
    assert (heard(ally), heard(referee)) == (["hold fire"], ["your briefing"])


def test_deleting_an_account_deletes_its_notes(table, site):
    one, *_, referee = table
    leaver = account(site)
    say(leaver.take(one), "notes", "private")
    leaver.post("account/delete/", password=PASSWORD).raise_for_status()
    assert "private" not in str(site.sql("SELECT text FROM talk_line WHERE game_id = ?", referee.game.id))


def test_a_repeat_is_said_once_and_a_bad_line_not_at_all(site):
    red, blue = toy(site).seats
    assert say(red, "table", "once", key="a") == say(red, "table", "once", key="a")
    for bad, cause in [
        ({"text": " \n"}, "some text"),
        ({"text": "a\0"}, "null character"),
        ({"text": "a" * 2001}, "limit is 2,000"),
        ({"channel": "side"}, "Yours are: table, notes"),
        ({"key": "a"}, "another line"),
    ]:
        assert cause in messages(red.post("talk/", **{"channel": "table", "text": "twice"} | bad))
    assert heard(blue) == ["once"]
