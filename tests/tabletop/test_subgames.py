"""Games within a game, on the toy league. Playing a bout scores 1, and winning it 1 more."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest
from websockets.exceptions import ConnectionClosed

from tabletop.rules.ruleset import register
from tabletop.rules.verify import Unverified, verify
from tests.plumbing.clients import Seat, messages, rigged
from tests.plumbing.clock import FakeClock
from tests.plumbing.programs import eventually
from tests.plumbing.server import toy_server
from tests.toy import league, snipers
from tests.traveller.people import Person


def new_league(server, setup=None, **options):
    return rigged(server, setup or {}, ruleset="league", **{"referee": True} | options)


def challenged(server, **options):
    """A league at step 2, in which Red and Blue have a bout."""
    game = new_league(server, **options)
    for seat in game.seats:
        seat.commit(1, pair={"whom": "Blue" if seat.name == "Red" else None})
    game.referee.reach(2)
    return game


def inside(seat, id=None):
    """The same token, at the seat's latest subgame."""
    subgame = copy(seat.game)
    subgame.id = id or seat.get("subgames/")[-1]["id"]
    return Seat(subgame, seat.server, seat.keys)


def red_wins(red, blue):
    red, blue = inside(red), inside(blue)
    red.commit(1, hide={"spot": 1}, shoot={"spot": 7}).raise_for_status()
    blue.commit(1, hide={"spot": 7}, shoot={"spot": 3}).raise_for_status()
    eventually(lambda: red.get()["finished"])
    return red, blue


def scores(game):
    return eventually(lambda: not (view := game.referee.get()["view"])["bouts"] and view["scores"])


def test_a_bout_is_played_with_the_hosts_tokens_and_its_result_comes_back(either):
    game = challenged(either)
    red, blue, green = game.seats
    for seat in game.seats:
        seat.commit(2).raise_for_status()
    assert green.get()["waiting_on"] == ["Red", "Blue"]
    assert "still being fought" in messages(game.referee.act("resolve"))
    assert inside(game.referee).get()["role"] == "referee"
    red_wins(red, blue)
    assert game.referee.reach(3)["view"]["scores"] == {"Red": 2, "Blue": 1, "Green": 0}


def test_a_seat_that_is_in_no_bout_gets_the_same_bytes_whether_or_not_there_is_one(club):
    def seen(whom):
        game = new_league(club, dice_key="11" * 32)
        red, blue, green = game.seats
        for seat in (*game.seats, game.referee):
            seat.get()
        with green.socket() as socket:
            for seat in game.seats:
                seat.commit(1, pair={"whom": whom if seat is red else None})
            socket.next("state", step=2)
            green.commit(2)
            if whom:
                assert inside(green, red.get("subgames/")[0]["id"]).ask("GET").status_code == 403
                red_wins(red, blue)
                scores(game)
            pages = [green.ask("GET", tail).text for tail in ("", "subgames/", "events/", "timeline/", "export/")]
            red.commit(2), blue.commit(2)
            socket.next("state", step=3)
        frames = [frame for frame in socket.frames if '"waiting_on":[]' not in frame]
        return [text.replace(game.id, "") for text in (*frames, *pages)]

    assert seen("Blue") == seen(None)


def test_a_finished_bout_keeps_its_secrets_until_the_host_ends(either):
    game = challenged(either)
    red, blue, green = game.seats
    assert "Spectators see this battle when" in messages(inside(game.referee).act("vote", motion="spectators"))
    _, bout = red_wins(red, blue)
    for tail in ("", "steps/1/", "events/", "export/", "report/"):
        assert not any(secret in bout.ask("GET", tail).text for secret in ("swordfish", "dice_key", "Red hides"))
    for tail in ("spectators/", "rematch/", "devices/"):
        assert bout.post(tail).status_code == 409
    with bout.socket() as socket:
        game.referee.act("end", winner="Red").raise_for_status()
        assert socket.next("state")["view"]["password"] == "swordfish"
    assert bout.get("export/")["dice_key"]
    assert bout.get("report/") == {"shots": 2}
    assert inside(green).get()["role"] == "spectator"


def test_a_replaced_player_loses_the_bout_too_and_the_substitute_has_it(either):
    game = challenged(either)
    red = game.seats[0]
    bout = inside(red)
    bout.draft(1, hide={"spot": 4}).raise_for_status()
    with bout.socket() as socket:
        red.keys = red.keys | game.referee.post("substitutes/", seat="Red").json()
        with pytest.raises(ConnectionClosed):
            socket.next("nothing")
    assert bout.commit(1).status_code == 403
    substitute = Person(either)
    taken = inside(substitute.take(red))
    assert (taken.get()["seat"], taken.get()["draft"]) == ("Red", None)
    assert {each["title"] for each in substitute.get("games/") if each["your_move"]} >= {"A bout"}


def test_bouts_of_computer_seats_play_themselves_even_from_the_start(either):
    game = new_league(either, {"opening": ["Blue", "Green"]}, computer=["Blue", "Green"])
    assert min(scores(game)[seat] for seat in ("Blue", "Green")) == 1


def test_a_bout_can_be_left_to_the_computer_but_not_resigned(club):
    game = challenged(club)
    assert inside(game.seats[0]).act("resign").status_code == 409
    inside(game.seats[0]).act("delegate").raise_for_status()
    assert inside(game.seats[1]).get()["waiting_on"] == ["Blue"]
    inside(game.referee).act("delegate").raise_for_status()
    assert scores(game)["Blue"] >= 1


def test_a_result_entered_by_hand_calls_the_bout_off(either):
    game = challenged(either)
    bout = inside(game.seats[0])
    game.referee.edit("score", bout=game.referee.get()["view"]["bouts"][0], winner="Blue").raise_for_status()
    assert "called off" in eventually(lambda: bout.get()["outcome"])["reason"]
    assert scores(game) == {"Red": 1, "Blue": 2, "Green": 0}


def test_a_rewind_calls_off_the_bout_and_one_to_a_step_with_a_bout_starts_it_afresh(club):
    game = challenged(club)
    first = inside(game.seats[0])
    game.referee.act("rewind", step=1).raise_for_status()
    eventually(lambda: first.get()["finished"])
    assert game.referee.get()["view"] == {"bouts": [], "scores": {"Red": 0, "Blue": 0, "Green": 0}}
    game.referee.act("rewind", step=2).raise_for_status()
    assert inside(game.seats[0]).get()["dice_hash"] != first.get()["dice_hash"]
    red_wins(*game.seats[:2])
    assert scores(game) == {"Red": 2, "Blue": 1, "Green": 0}


def test_a_player_can_make_an_own_edit_for_their_seat_alone(club):
    game = new_league(club)
    red = game.seats[0]
    assert red.edit("boast", seat="Blue").status_code == red.edit("score", bout="", winner="Red").status_code == 403
    red.edit("boast", seat="Red").raise_for_status()
    assert scores(game) == {"Red": 100, "Blue": 0, "Green": 0}


def test_results_come_back_once_each_when_bouts_end_together_in_two_processes(cluster):
    game = new_league(cluster[0])
    for seat, whom in zip(game.seats, ("Blue", "Green", "Red"), strict=True):
        seat.at(cluster[seat.name == "Blue"]).commit(1, pair={"whom": whom})
    game.referee.reach(2)
    bouts = [each["id"] for each in game.referee.get("subgames/")]
    assert len(bouts) == 3
    hands = [inside(game.referee.at(cluster[nth % 2]), id) for nth, id in enumerate(bouts)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda referee: referee.act("end", winner=None).raise_for_status(), hands))
    assert scores(game) == {"Red": 2, "Blue": 2, "Green": 2}


def test_the_computer_finishes_a_bout_with_a_quarter_of_the_clock_left_and_a_crash_loses_no_result(tmp_path):
    clock = FakeClock(tmp_path / "now")
    with toy_server(tmp_path / "data", TEST_CLOCK=str(clock.path), TEST_NO_OUTAGES="1") as server:
        game = challenged(server, conduct={"clock": 400})
        clock.advance(300)
        assert scores(game)["Red"] >= 1
        assert game.referee.get()["waiting_on"] == ["Red", "Blue", "Green"]

        game = challenged(server)
        with server.rejecting("tabletop_entry", game.id):
            red_wins(*game.seats[:2])
            server.kill()
        server.start()
        assert scores(game) == {"Red": 2, "Blue": 1, "Green": 0}


def test_verify_plays_the_bouts_again_and_checks_what_the_host_took_from_them(club):
    register(snipers), register(league)
    game = challenged(club)
    red_wins(*game.seats[:2])
    scores(game)
    game.referee.act("end", winner="Red")
    export = game.seats[2].get("export/")
    verdict = verify(json.dumps(export))
    assert (verdict.rolls, verdict.not_rerun) == (2, None)
    with pytest.raises(Unverified, match="not in the file"):
        verify(json.dumps(export | {"subgames": []}))
    export["steps"][1]["deeds"][0]["edit"]["winner"] = "Blue"
    with pytest.raises(Unverified, match="not that of 'A bout'"):
        verify(json.dumps(export))
