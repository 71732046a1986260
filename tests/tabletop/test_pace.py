"""Clocks, absences, resigning and votes, under a fake clock."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from tabletop.rules.verify import verify
from tests.plumbing.clients import Seat, battle, messages, toy
from tests.plumbing.clock import FakeClock
from tests.plumbing.databases import on_cluster
from tests.plumbing.programs import eventually
from tests.plumbing.server import toy_server
from tests.tabletop.test_seats import close_code, joined, secret_of

HOUR, DAY = 3600, 86_400
QUICK = {"TEST_SWEEP_SECONDS": "0.1", "TRAVELLER_RATE_LIMITS": "off"}


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return FakeClock(tmp_path_factory.mktemp("clock") / "now")


@pytest.fixture(scope="module")
def timed(clock):
    with toy_server(clock.path.with_name("data"), TEST_CLOCK=str(clock.path), TEST_NO_OUTAGES="1", **QUICK) as server:
        yield server
    assert "Traceback" not in server.log, server.log


def begun(server, clock=DAY, misses=2, **setup):
    game = toy(server, conduct={"clock": clock, "misses": misses}, **{"rounds": 9, "lives": 99} | setup)
    for seat in game.seats:
        seat.get()
    return game


def deadline(seat):
    return (shown := seat.get()["deadline"]) and datetime.fromisoformat(shown)


def sweep_passes(server, clock):
    """Returns once the server has looked at the clocks, as another game's expiry shows. It takes 30 s of them."""
    witness = begun(server, clock=30).seats[0]
    clock.advance(30)
    witness.reach(2)


def test_a_three_seat_battle_whose_player_vanishes_ends_with_one_visit_a_round(timed, clock):
    fleets = [
        {"name": name, "side": side, "ships": [{"name": name, "design": "escort", "at": at, "known": True}]}
        for name, side, at in (("Ann", "Navy", [0, 0]), ("Bo", "Navy", [0, 1]), ("Cy", "Raiders", [4, 0]))
    ]
    game = battle(timed, {"title": "Three", "round_limit": 6, "seats": fleets}, clock=DAY)
    ann, vanished, cy = game.seats
    vanished.get()
    visits = []
    while not (state := ann.get())["finished"]:
        for seat in (ann, cy):
            if (mine := seat.get("?suggest=1"))["your_move"] and mine["step"] == state["step"]:
                seat.commit(mine["step"], **mine["suggested_orders"]).raise_for_status()
                visits.append((seat.name, mine["round"]))
        if "Bo" in state["waiting_on"]:
            clock.advance(DAY)
        ann.reach(state["step"] + 1)
    assert len(visits) == len(set(visits)) > 0
    late = [event["text"] for event in ann.get("events/")["events"] if event.get("act") == "late"]
    assert late[0] == "Time ran out for Bo."
    assert len(late) <= 2
    assert verify(ann.ask("GET", "export/").text).not_rerun is None


def test_the_clock_starts_when_the_last_player_joins(timed, clock):
    red, blue = toy(timed, conduct={"clock": HOUR}).seats
    assert deadline(red) is None
    clock.advance(DAY)
    with red.socket() as socket:
        joined(blue)
        assert datetime.fromisoformat(socket.next("waiting")["deadline"]) == clock.now + timedelta(hours=1)


def test_at_the_deadline_a_saved_draft_is_played_and_otherwise_the_default(timed, clock):
    red, blue = begun(timed).seats
    red.draft(1, hide={"spot": 7}).raise_for_status()
    clock.advance(DAY)
    assert [seat.reach(2)["view"]["spots"] for seat in (red, blue)] == [{"Red": 7}, {"Blue": 0}]
    assert blue.news()[-2:] == ["Time ran out for Red.", "Time ran out for Blue."]
    assert deadline(red) == clock.now + timedelta(days=1)
    assert red.commit(1, hide={"spot": 7}).json()["counted"]


def test_the_computer_stands_in_after_misses_in_a_row_until_the_player_is_back(timed, clock):
    red, blue = begun(timed).seats
    for step, blue_commits in enumerate((False, True, False, False), 1):
        assert red.get()["conduct"]["absent"] == []
        red.commit(step).raise_for_status()
        blue.commit(step).raise_for_status() if blue_commits else clock.advance(DAY)
        state = red.reach(step + 1)
    assert (state["conduct"]["absent"], state["waiting_on"]) == (["Blue"], ["Red"])
    red.commit(5).raise_for_status()
    assert blue.reach(6)["view"]["spots"] == {"Blue": 1}  # The toy's computer moves one spot along.
    blue.commit(6).raise_for_status()
    assert (red.get()["conduct"]["absent"], red.get()["conduct"]["missed"]) == ([], {})


def test_a_beaten_seat_is_never_marked_late(timed, clock):
    red, blue, gold = begun(timed, seats=["Red", "Blue", "Gold"], lives=1).seats
    gold.commit(1, hide={"spot": 3}, shoot={"spot": 9})
    red.commit(1, shoot={"spot": 3})
    blue.commit(1, shoot={"spot": 3})
    red.reach(3)
    clock.advance(DAY)
    assert red.reach(4)["conduct"]["missed"] == {"Red": 1, "Blue": 1}


def test_the_shown_deadline_is_the_enforced_one_through_pause_and_extension(timed, clock):
    red, blue = begun(timed).seats
    clock.advance(HOUR)
    red.act("vote", motion="pause").raise_for_status()
    assert deadline(red) == clock.now + timedelta(hours=23)
    blue.act("vote", motion="pause").raise_for_status()
    clock.advance(9 * DAY)
    sweep_passes(timed, clock)
    assert (deadline(red), red.get()["conduct"]["left"], red.get()["step"]) == (None, 23 * HOUR, 1)
    red.act("resume").raise_for_status()
    assert red.act("extend", seconds=HOUR).status_code == 403
    red.commit(1).raise_for_status()
    for _ in range(2):
        red.post("acts/", id="once", act={"kind": "extend", "seconds": 2 * HOUR}).raise_for_status()
    assert deadline(blue) == clock.now + timedelta(hours=25)
    clock.advance(25 * HOUR - 31)
    sweep_passes(timed, clock)
    assert red.get()["step"] == 1
    clock.advance(1)
    red.reach(2)


def test_time_that_the_server_was_down_is_given_back(tmp_path):
    clock = FakeClock(tmp_path / "now")
    with toy_server(tmp_path / "data", TEST_CLOCK=str(clock.path), **QUICK) as server:
        red, _ = begun(server, clock=HOUR).seats
        eventually(lambda: server.sql("SELECT * FROM tabletop_pulse"))
        server.kill()
        clock.advance(DAY)
        server.start()
        eventually(lambda: deadline(red) == clock.now + timedelta(hours=1))
        assert red.get()["step"] == 1


@pytest.mark.parametrize("database", [pytest.param("sqlite", marks=pytest.mark.once), "postgres"])
def test_the_last_commit_racing_the_deadline_across_processes_gives_one_step(tmp_path, database):
    clock = FakeClock(tmp_path / "now")
    env = {"TEST_CLOCK": str(clock.path), "TEST_NO_OUTAGES": "1", **QUICK}
    if database == "postgres":
        env["DATABASE_URL"] = on_cluster()["DATABASE_URL"]
    with toy_server(tmp_path / "data", **env) as one, toy_server(tmp_path / "data", **env) as other:
        games = [begun(one) for _ in range(8)]
        for game in games:
            game.seats[0].commit(1).raise_for_status()
        with ThreadPoolExecutor(4) as pool:
            answers = pool.map(lambda game: game.seats[1].at(other).commit(1, hide={"spot": 4}), games)
            games[0].seats[0].reach(2)
            clock.advance(DAY)
        for game, answer in zip(games[1:], list(answers)[1:], strict=True):
            blue = game.seats[1]
            blue.reach(2)
            assert blue.get("steps/2/")["view"]["spots"] == {"Blue": 4 if answer.status_code == 200 else 0}
            assert [event["kind"] for event in blue.get("steps/2/")["events"]].count("hid") == 1


def test_a_substitute_takes_an_absent_seat_and_the_old_player_is_shut_out(timed, clock):
    game = begun(timed, misses=1)
    red, blue = game.seats
    red.commit(1)
    clock.advance(DAY)
    red.reach(2)
    assert red.post("substitutes/", seat="Blue").status_code == 403
    blue.draft(2, shoot={"spot": 3}).raise_for_status()
    with blue.socket() as socket:
        newcomer = game.visitor()
        newcomer.post("join/", secret=secret_of(blue.post("substitutes/", seat="Blue").json())).raise_for_status()
        assert close_code(socket) == 4403
    state = newcomer.get()
    assert (state["seat"], state["your_move"], state["draft"]) == ("Blue", True, None)
    assert blue.commit(2).status_code == 403


def test_resigning_takes_a_side_out_and_the_last_side_wins(timed):
    red, blue, gold = begun(timed, seats=["Red", "Blue", "Gold"]).seats
    gold.act("resign").raise_for_status()
    assert (red.get()["waiting_on"], red.news()) == (["Red", "Blue"], ["Gold resigns."])
    blue.act("resign").raise_for_status()
    assert (red.get()["outcome"], deadline(red)) == ({"winner": "Red", "reason": "Blue resigned."}, None)


def test_a_seat_that_resigns_beside_an_ally_goes_to_the_computer(timed):
    seats = battle(timed, "skirmish").seats
    first, ally = [seat for seat in seats if seat.keys["side"] == seats[0].keys["side"]]
    first.act("resign").raise_for_status()
    assert first.name not in ally.get()["waiting_on"]
    assert not ally.get()["finished"]
    ally.act("resign").raise_for_status()
    assert ally.get()["outcome"]["winner"] not in (None, first.keys["side"])
    assert verify(ally.ask("GET", "export/").text).not_rerun is None


def test_a_draw_needs_every_player_and_never_the_computer(timed):
    red, blue = begun(timed).seats
    red.act("vote", motion="draw").raise_for_status()
    blue.act("vote", motion="draw", agree=False).raise_for_status()
    blue.act("vote", motion="draw").raise_for_status()
    assert (red.get()["finished"], red.get()["conduct"]["votes"]) == (False, {"draw": ["Blue"]})
    red.act("vote", motion="draw").raise_for_status()
    assert blue.get()["outcome"] == {"winner": None, "reason": "The players agreed to it."}
    assert "never agrees" in messages(toy(timed, computer=["Blue"]).seats[0].act("vote", motion="draw"))


def test_the_last_step_seen_is_kept_for_any_device(timed):
    game = begun(timed)
    red, blue = game.seats
    assert red.post("visit/", step=99).json() == {"step": 0}
    red.commit(1), blue.commit(1), red.reach(2)
    stored = "SELECT * FROM tabletop_seat WHERE game_id = ? AND seen = 1 AND present IS NOT NULL"
    eventually(lambda: timed.sql(stored, game.id))
    phone = game.visitor()
    phone.post("join/", secret=secret_of(red.post("devices/").json())).raise_for_status()
    assert [device.post("visit/", step=2).json()["step"] for device in (phone, red)] == [1, 2]


def test_a_rematch_can_swap_sides_and_keeps_the_clock(timed):
    game = begun(timed, computer=["Blue"])
    red, _ = game.seats
    red.act("resign").raise_for_status()
    made = red.post("rematch/", swap=True).json()
    game.id = made["id"]
    state = Seat(game, timed, made).get()
    assert (state["seat"], state["waiting_on"], state["conduct"]["clock"]) == ("Blue", ["Blue"], DAY)
    assert (state["conduct"]["resigned"], state["seats"][0]["computer"]) == ([], True)
