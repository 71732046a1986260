"""Each kind of bad order gets an answer that names the cause, on socket and API, and changes nothing."""

import json

import pytest

from tests.plumbing.clients import Game, Socket, http, messages, toy


def commit(orders, step=1):
    return json.dumps({"type": "commit", "step": step, "orders": orders}).encode()


def raw(orders):
    return b'{"type": "commit", "step": 1, "orders": ' + orders + b"}"


BAD = {
    "empty": (b"", 400, "not valid JSON"),
    "cut short": (commit({})[:-1], 400, "not valid JSON"),
    "not UTF-8": (raw(b'{"\xff": 1}'), 400, "UTF-8"),
    "not an object": (b"[]", 400, "Expected `object`"),
    "no step": (b'{"type": "commit", "orders": {}}', 400, "`step`"),
    "no orders": (b'{"type": "commit", "step": 1}', 400, "`orders`"),
    "step in words": (commit({}, "one"), 400, "$.step"),
    "huge step": (commit({}, 10**30), 400, "$.step"),
    "future step": (commit({}, 7), 400, "Step 7 has not come yet"),
    "orders in a list": (commit([]), 400, "maps each phase"),
    "null orders": (commit(None), 400, "maps each phase"),
    "unknown phase": (commit({"hid": {"spot": 1}}), 400, "no phase called 'hid'"),
    "phase without orders": (commit({"dawn": {}}), 400, "dawn phase takes no orders"),
    "wrong type": (commit({"hide": {"spot": "3"}}), 400, "hide order is malformed. Expected `int`, got `str`"),
    "unknown field": (commit({"hide": {"spot": 3, "spto": 4}}), 400, "unknown field `spto`"),
    "illegal": (commit({"hide": {"spot": 10}}), 400, "There is no spot 10"),
    "illegal ahead": (commit({"hide": {"spot": 1}, "shoot": {"spot": -1}}), 400, "There is no spot -1"),
    "deep": (raw(b"[" * 100_000 + b"]" * 100_000), 400, "nested too deeply"),
    "oversized": (commit({"hide": "x" * 256_000}), 413, "the limit is 256 kB"),
    "far oversized": (commit({"hide": "x" * 3_000_000}), 413, "the limit is 256 kB"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_commit_is_named_and_changes_nothing(club, case):
    body, status, cause = BAD[case]
    red, _ = toy(club).seats
    red.commit(1, hide={"spot": 2}).raise_for_status()
    before = red.get()

    response = red.ask("POST", "orders/", content=body)
    assert response.status_code == status
    assert cause in messages(response)

    with red.socket() as socket:
        socket.connection.send(body)
        assert cause in messages(socket.next("error"))
        assert red.get() == before
        socket.send(type="commit", step=1, orders={})
        assert socket.next()["type"] == "ack"


def test_every_illegal_order_is_named_with_its_phase(club):
    red, _ = toy(club).seats
    errors = red.commit(1, hide={"spot": 11}, shoot={"spot": 12}).json()["errors"]
    assert [(error["phase"], error["message"]) for error in errors] == [
        ("hide", "There is no spot 11."),
        ("shoot", "There is no spot 12."),
    ]


def test_late_orders_are_told_whether_they_counted(either):
    red, blue = toy(either).seats
    sent = {"hide": {"spot": 2}}
    red.commit(1, **sent)
    blue.commit(1)
    before = red.reach(2)

    same, other = red.commit(1, **sent), red.commit(1, hide={"spot": 3})
    assert (same.status_code, same.json()["counted"]) == (409, True)
    assert (other.status_code, other.json()["counted"], other.json()["orders"]) == (409, False, sent)
    assert "too late" in messages(other)
    assert red.ask("DELETE", "orders/?step=1").json()["counted"] is True
    assert red.draft(1).status_code == 409
    with red.socket() as socket:
        socket.send(type="commit", step=1, orders=sent)
        assert socket.next("error") == {"type": "error", "step": 1, "status": 409, **same.json()}
    assert red.get() == before


def test_a_body_sent_in_chunks_is_read_and_limited(club):
    red, _ = toy(club).seats
    assert red.ask("POST", "orders/", content=iter([commit({})])).status_code == 200
    assert red.ask("POST", "orders/", content=iter([b" " * 300_000, commit({})])).status_code == 413


@pytest.mark.parametrize(
    ("method", "tail", "status", "cause"),
    [
        ("GET", "events/?after=-1", 400, "?after="),
        ("GET", "events/?after=" + "9" * 5000, 400, "?after="),
        ("DELETE", "orders/", 400, "?step="),
        ("GET", "steps/2/", 404, "no step 2"),
        ("GET", "report/", 409, "once the game is over"),
        ("POST", "rematch/", 409, "once the game is over"),
        ("GET", "orders/", 405, "GET"),
        ("GET", "nothing/", 404, "/api/schema/"),
        ("POST", "orders", 404, "ends with a slash"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_bad_requests_are_named(club, method, tail, status, cause):
    response = toy(club).seats[0].ask(method, tail)
    assert response.status_code == status
    assert cause in messages(response)


def test_a_message_of_an_unknown_type_is_named(club):
    with toy(club).seats[0].socket() as socket:
        socket.send(type="comit", step=1, orders={})
        assert "'commit'" in messages(socket.next("error"))


def test_a_commit_before_the_hello_is_told_what_to_send(club):
    with Socket(toy(club).seats[0].socket_url) as socket:
        socket.send(type="commit", step=1, orders={})
        assert "hello" in messages(socket.next("error"))


def test_a_great_fleet_can_send_back_its_suggestion_and_its_small_enemy_cannot_tell(club):
    wanted = {"fleets": [{"design": "dreadnought", "count": 3}, {"design": "scout"}], "stops": "one"}
    great, small = Game(club, "battles", http.post(f"{club.url}/api/battles/", json=wanted)).seats
    orders = great.get("?suggest=1")["suggested_orders"]
    assert len(json.dumps(orders)) > 256_000
    assert great.post("preview/", orders=orders).json()["problems"] == []
    assert great.draft(1, **orders).status_code == great.commit(1, **orders).status_code == 200
    with great.socket() as socket:
        socket.send(type="commit", step=1, orders=orders)
        assert socket.next()["type"] == "ack"
        socket.send(type="commit", step=1, orders={"fire": "x" * 4_000_000})
        assert "the limit is 4,000 kB" in messages(socket.next("error"))
    assert "the limit is 256 kB" in messages(small.commit(1, **orders))
