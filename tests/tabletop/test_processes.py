"""Several Daphne processes on one PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.plumbing.clients import battle, toy
from tests.tabletop.test_seats import close_code, joined
from traveller.handler import THREADS


def test_a_duel_is_played_with_each_player_on_a_different_process(cluster):
    seats = [seat.at(server) for seat, server in zip(battle(cluster[0]).seats, cluster, strict=True)]
    with seats[0].socket("?suggest=1") as first, seats[1].socket("?suggest=1") as second:
        states = [first.state, second.state]
        while not states[0]["finished"]:
            step = states[0]["step"]
            first.send(type="commit", step=step, orders=states[0]["suggested_orders"])
            second.next("waiting", waiting_on=[seats[1].name])
            second.send(type="commit", step=step, orders=states[1]["suggested_orders"])
            states = [socket.next("state", step=step + 1) for socket in (first, second)]
    assert states[0]["outcome"] == states[1]["outcome"]
    assert states[0]["step"] > 2
    assert seats[0].at(cluster[1]).get("?suggest=1") == states[0]


def test_commits_that_race_across_processes_are_all_stored_and_each_step_resolves_once(cluster):
    game = toy(cluster[0], seats=list("ABCD"), rounds=10, lives=99, stops=["shoot"])
    seats = [seat.at(server) for seat in game.seats for server in cluster]
    with ThreadPoolExecutor(len(seats)) as pool:
        for step in range(1, 11):
            orders = {"shoot": {"spot": step % 9 + 1}}
            for answer in pool.map(lambda seat, step=step, orders=orders: seat.commit(step, **orders), seats):
                assert answer.status_code == 200 or answer.json()["counted"]
            assert seats[0].reach(step + 1)["step"] == step + 1
    shots = [event for event in seats[1].get("events/")["events"] if event["kind"] == "shot"]
    assert [(shot["round"], shot["seat"], shot["spot"]) for shot in shots] == [
        (round, seat, round % 9 + 1) for round in range(1, 11) for seat in "ABCD"
    ]


def test_a_commit_acknowledged_while_another_process_resolves_the_step_counts(cluster):
    red, blue = toy(cluster[0], think_seconds=0.3).seats
    elsewhere = red.at(cluster[1])
    elsewhere.commit(1, hide={"spot": 1})
    blue.commit(1)
    replaced = elsewhere.commit(1, hide={"spot": 2})
    assert red.reach(2)["view"]["spots"] == {"Red": 2 if replaced.status_code == 200 else 1}


def test_a_token_revoked_on_one_process_is_dead_on_the_other(cluster):
    red, _ = toy(cluster[0]).seats
    with red.at(cluster[1]).socket() as socket:
        joined(red)
        assert close_code(socket) == 4403


def test_a_game_that_another_transaction_has_locked_holds_up_no_other(cluster):
    stuck, free = toy(cluster[0]).seats[0], toy(cluster[0]).seats[0]
    stuck.get()
    with ThreadPoolExecutor(THREADS) as pool:
        with psycopg.connect(cluster[0].env["DATABASE_URL"]) as database:
            database.execute("SELECT 1 FROM tabletop_game WHERE id = %s FOR UPDATE", [stuck.game.id])
            waiting = [pool.submit(stuck.commit, 1) for _ in range(THREADS)]
            assert [free.commit(1).status_code for _ in range(5)] == [200] * 5
            assert not any(each.done() for each in waiting)
        assert {each.result().status_code for each in waiting} == {200}
