"""`traveller backup` and `restore`."""

import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.plumbing.clients import toy
from tests.plumbing.programs import eventually
from tests.plumbing.server import Server, toy_server
from tests.tabletop.test_subgames import challenged, red_wins
from tests.traveller.people import account

ROUNDS = 100_000


def traveller(server, *arguments):
    command = [sys.executable, "-m", "traveller", *map(str, arguments), "--data", str(server.data)]
    done = subprocess.run(command, env=server.env, cwd=server.cwd, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


def play_a_step(game):
    """Each hides at 0 and shoots at 5, so nobody is ever hit."""
    state = game.seats[0].get()
    for seat in game.seats:
        if seat.name in state["waiting_on"]:
            seat.commit(state["step"]).raise_for_status()
    return game.seats[0].reach(state["step"] + 1)["step"]


@pytest.mark.parametrize("engine", [pytest.param("sqlite", marks=pytest.mark.once), "postgres"])
def test_a_backup_taken_under_load_restores_to_a_server_on_which_every_game_goes_on(tmp_path, request, engine):
    def new_server(name):
        url = request.getfixturevalue("postgres").new_database() if engine == "postgres" else ""
        return toy_server(tmp_path / name, DATABASE_URL=url)

    file, stop, steps = tmp_path / "games.zip", Event(), {}

    def keep_playing(game):
        while not stop.is_set():
            steps[game.id] = play_a_step(game)

    with new_server("old") as old, ThreadPoolExecutor(4) as pool:
        owner, games = account(old), [toy(old, rounds=ROUNDS) for _ in range(4)]
        league = challenged(old)
        playing = [pool.submit(keep_playing, game) for game in games]
        try:
            eventually(lambda: len(steps) == len(games))
            before = dict(steps)
            assert traveller(old, "backup", file).returncode == 0
        finally:
            stop.set()
        for each in playing:
            each.result()
        assert "in use" in (refused := traveller(old, "restore", file).stderr) or "Stop it first" in refused
        timelines = {game.id: game.seats[0].get("events/")["events"] for game in games}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    new = new_server("new")
    assert traveller(new, "restore", file).returncode == 0
    assert (new.data / "secret_key").read_text() == (old.data / "secret_key").read_text()
    with new:
        owner.server = new
        assert owner.get("account/")["name"] == owner.name
        red_wins(*(seat.at(new) for seat in league.seats[:2]))
        eventually(lambda: league.referee.at(new).get()["view"]["scores"]["Red"] == 2)
        for game in games:
            game.seats = [seat.at(new) for seat in game.seats]
            assert game.seats[0].get()["step"] >= before[game.id]
            events = game.seats[0].get("events/")["events"]
            assert events == timelines[game.id][: len(events)]
            assert play_a_step(game) < play_a_step(game)


@pytest.mark.once
def test_a_bad_file_is_refused_and_a_good_one_sets_the_damaged_database_aside(tmp_path):
    good, bad, target = tmp_path / "good.zip", tmp_path / "bad.zip", Server(tmp_path / "data", DATABASE_URL="")
    assert "no database at" in traveller(target, "backup", good).stderr
    with Server(tmp_path / "sound", DATABASE_URL="") as server:
        assert traveller(server, "backup", good).returncode == 0
    target.data.mkdir()
    (database := target.data / "traveller.sqlite3").write_bytes(b"damaged" * 1000)
    whole = good.read_bytes()
    method = whole.rindex(b"PK\1\2") + 10
    unknown_method = whole[:method] + b"c" + whole[method + 1 :]
    for content in (b"my notes", whole[: len(whole) // 2], whole[:200] + bytes(200) + whole[400:], unknown_method):
        bad.write_bytes(content)
        assert f"{bad}: This is not a backup" in traveller(target, "restore", bad).stderr
        assert list(target.data.iterdir()) == [database]
    assert "left alone" in traveller(server, "backup", database).stderr
    assert traveller(target, "restore", good).returncode == 0
    assert [path.read_bytes() for path in target.data.glob("*.before-*")] == [b"damaged" * 1000]
    assert database.read_bytes().startswith(b"SQLite format 3")
