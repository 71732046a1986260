"""Crashes, and games that fail or are slow."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import psutil

from combat.scenarios import built_in
from tabletop.huge import HUGE_GAME_BYTES
from tabletop.machine import HEARTBEAT_SECONDS
from tabletop.rules.verify import verify
from tests.plumbing.clients import battle, toy
from tests.plumbing.load import under_load
from tests.plumbing.programs import eventually
from tests.plumbing.server import toy_server

SKIRMISH_SEATS = [seat.name for seat in built_in()["skirmish"].seats]


def test_sigkill_under_load_loses_no_acknowledged_commit_and_every_game_goes_on(tmp_path):
    chance, skirmishes = random.Random(1), []
    with toy_server(tmp_path / "data") as server:
        with under_load(server, games=8) as load:
            for _ in range(4):
                load.goes_on()
                skirmishes.append(battle(server, "skirmish", computer=SKIRMISH_SEATS).seats[0])
                time.sleep(chance.uniform(0, 0.3))
                server.kill()
                server.start()
        for seat in skirmishes:
            eventually(lambda seat=seat: seat.get()["finished"])
            assert verify(seat.ask("GET", "export/").text).not_rerun is None


def test_a_crash_between_the_last_commit_and_the_result_heals_at_the_next_start(tmp_path):
    jinx = tmp_path / "jinx"
    with toy_server(tmp_path / "data", TEST_SWEEP_SECONDS="3600") as server:
        red, blue = toy(server, jinx=str(jinx)).seats
        jinx.touch()
        for seat in (red, blue):
            seat.commit(1, hide={"spot": 3}).raise_for_status()
        server.kill()
        jinx.unlink()
        server.start()
        assert red.reach(2)["view"]["spots"] == {"Red": 3}


def test_a_game_whose_rules_fail_keeps_its_commits_tells_its_players_and_is_retried(club, tmp_path):
    jinx = tmp_path / "jinx"
    red, blue = toy(club, jinx=str(jinx)).seats
    jinx.touch()
    with red.socket() as socket:
        for seat in (red, blue):
            seat.commit(1, hide={"spot": 3}).raise_for_status()
        told = socket.next("trouble")["message"]
        assert eventually(lambda: blue.get()["trouble"]) == told  # Another process finds out at its next sweep.
        assert blue.get()["orders"] == {"hide": {"spot": 3}}
        assert toy(club).play_out()["finished"]
        eventually(lambda: f"{red.game.id}; next try in 1.0 s" in club.log)
        jinx.unlink()
        state = socket.next("state")
    assert (state["view"]["spots"], state["trouble"]) == ({"Red": 3}, None)


def test_a_game_that_the_database_rejects_takes_no_other_with_it(club):
    cursed, *others = [toy(club, rounds=5) for _ in range(5)]
    red, blue = cursed.seats
    with red.socket() as socket:
        with club.rejecting("tabletop_entry", cursed.id), ThreadPoolExecutor(4) as pool:
            endings = pool.map(lambda game: game.play_out()["round"], others)
            assert [seat.commit(1).status_code for seat in (red, blue)] == [200, 200]
            socket.next("trouble")
            assert list(endings) == [6] * 4
        assert socket.next("state")["step"] == 2


def test_a_game_found_to_be_slow_no_longer_holds_up_the_others(club):
    process = club.processes[0]  # Each finds out for itself.
    slow, quick = toy(process, think_seconds=1), toy(process).seats[0]
    slow.seats[1].commit(1)
    slow.seats[0].commit(1)
    slow.seats[0].reach(2)
    with quick.socket() as socket:
        for seat in slow.seats:
            seat.commit(2)
        socket.send(type="commit", step=1, orders={})
        socket.next("ack")
        assert slow.seats[0].get()["step"] == 2


def test_a_huge_game_is_played_in_another_process_which_may_die_and_which_ends_with_the_server(tmp_path):
    def annexes():
        return [
            child for child in psutil.Process(server.process.pid).children() if "spawn_main" in str(child.cmdline())
        ]

    with toy_server(tmp_path / "data") as server:
        red, blue = toy(server, password=Random(1).randbytes(HUGE_GAME_BYTES).hex()).seats
        red.commit(1, hide={"spot": 3}, shoot={"spot": 9}).raise_for_status()
        blue.commit(1, hide={"spot": 4}).raise_for_status()
        state = red.reach(2)
        assert (state["view"]["spots"], state["orders"]) == ({"Red": 3}, {"shoot": {"spot": 9}})
        (first,) = annexes()
        first.kill()
        blue.commit(2, shoot={"spot": 3}).raise_for_status()
        assert red.reach(3)["outcome"]["winner"] == "Blue"
        (second,) = annexes()
    eventually(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


def test_a_quiet_socket_has_a_heartbeat(club):
    assert HEARTBEAT_SECONDS < 10
    with toy(club).seats[0].socket() as socket:
        assert socket.next("heartbeat")["step"] == 1


def test_a_socket_that_comes_back_is_sent_what_a_fresh_load_gives(club):
    red, blue = toy(club).seats
    with red.socket() as socket:
        socket.send(type="commit", step=1, orders={})
        socket.next("ack")
    blue.commit(1)
    blue.reach(2)
    blue.commit(2)
    with red.socket() as socket:
        assert socket.state == red.get()
        assert (socket.state["step"], socket.state["waiting_on"]) == (2, ["Red"])


def test_nothing_is_acknowledged_that_the_database_would_not_take(club):
    red, _ = toy(club).seats
    with club.rejecting("tabletop_commit", red.game.id):
        assert red.commit(1).status_code == httpx.codes.SERVICE_UNAVAILABLE
        assert red.get()["your_move"]
    assert red.commit(1).status_code == httpx.codes.OK
