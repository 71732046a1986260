"""Commits, drafts and steps, with the toy ruleset, on both databases."""

from concurrent.futures import ThreadPoolExecutor

from tests.plumbing.clients import messages, toy
from tests.plumbing.programs import eventually


def spot(number):
    return {"spot": number}


def test_a_step_resolves_when_the_last_seat_commits_and_every_socket_is_told(either):
    red, blue = toy(either).seats
    with red.socket() as red_socket, blue.socket() as blue_socket:
        red_socket.send(type="commit", step=1, orders={"hide": spot(3)})
        assert red_socket.next("ack") == {"type": "ack", "step": 1}
        blue_socket.next("waiting", step=1, waiting_on=["Blue"])
        assert (red.get()["your_move"], blue.get()["your_move"]) == (False, True)
        blue.commit(1, hide=spot(7)).raise_for_status()
        state = red_socket.next("state")
        assert (state["step"], state["phase"], state["waiting_on"]) == (2, "shoot", ["Red", "Blue"])
        assert [(event["text"], event["step"], event["n"]) for event in state["events"]] == [("Red hides at 3.", 2, 1)]
        assert blue_socket.next("state")["view"]["spots"] == {"Blue": 7}
        assert state == red.get()


def test_a_seat_may_commit_before_the_others_join_and_a_step_resolves_with_nobody_connected(either):
    red, blue = toy(either).seats
    red.commit(1).raise_for_status()
    assert [seat["joined"] for seat in red.get()["seats"]] == [True, False]
    blue.commit(1).raise_for_status()
    assert red.reach(2)["phase"] == "shoot"


def test_a_commit_sent_twice_counts_once(either):
    red, blue = toy(either).seats
    assert [red.commit(1, hide=spot(3)).status_code for _ in range(2)] == [200, 200]
    assert red.get()["waiting_on"] == ["Blue"]
    blue.commit(1)
    red.reach(2)
    again = blue.commit(1)
    assert (again.status_code, again.json()["counted"]) == (409, True)
    assert (red.get()["waiting_on"], len(red.get("events/")["events"])) == (["Red", "Blue"], 1)


def test_a_commit_can_be_replaced_and_a_withdrawn_one_becomes_the_draft(either):
    red, blue = toy(either).seats
    red.commit(1, hide=spot(3))
    red.commit(1, hide=spot(4))
    for _ in range(2):
        red.ask("DELETE", "orders/?step=1").raise_for_status()
        state = red.get()
        assert (state["orders"], state["draft"], state["your_move"]) == (None, {"hide": spot(4)}, True)
    blue.commit(1)
    red.commit(1, hide=spot(5))
    assert red.reach(2)["view"]["spots"] == {"Red": 5}


def test_withdrawing_keeps_a_draft_that_is_newer_than_the_commit(club):
    red, _ = toy(club).seats
    red.commit(1, hide=spot(3)).raise_for_status()
    red.draft(1, hide=spot(4)).raise_for_status()
    red.ask("DELETE", "orders/?step=1").raise_for_status()
    assert (red.get()["orders"], red.get()["draft"]) == (None, {"hide": spot(4)})


def test_a_draft_may_be_illegal_and_follows_the_seat_to_its_other_sockets(either):
    red, _ = toy(either).seats
    with red.socket() as phone:
        red.draft(1, hide=spot(99)).raise_for_status()
        assert phone.next() == {"type": "orders", "step": 1, "orders": None, "draft": {"hide": spot(99)}}
    assert red.draft(1, hide="here").status_code == 400
    assert red.get()["draft"] == {"hide": spot(99)}
    red.commit(1)
    assert red.get()["draft"] is None


def test_a_draft_does_not_undo_a_commit(either):
    red, blue = toy(either).seats
    red.commit(1, hide=spot(3))
    red.draft(1, hide=spot(4))
    blue.commit(1)
    assert red.reach(2)["view"]["spots"] == {"Red": 3}


def test_orders_for_the_next_stop_are_its_commit(either):
    red, blue = toy(either).seats
    red.commit(1, hide=spot(3), shoot=spot(8))
    blue.commit(1)
    state = red.reach(2)
    assert (state["orders"], state["waiting_on"]) == ({"shoot": spot(8)}, ["Blue"])


def test_orders_ahead_that_skip_the_next_stop_are_its_draft(club):
    red, blue = toy(club).seats
    red.commit(1, taunt=spot(4))
    blue.commit(1)
    state = red.reach(2)
    assert (state["orders"], state["draft"], state["your_move"]) == (None, {"taunt": spot(4)}, True)


def test_a_step_for_which_everyone_ordered_ahead_resolves_by_itself(either):
    red, blue = toy(either).seats
    red.commit(1, hide=spot(3), shoot=spot(3))
    blue.commit(1, hide=spot(4), shoot=spot(9))
    told = [event["text"] for event in red.reach(3)["events"]]
    assert told == [
        "An order from Red gave way to the default. You are hiding there.",
        "Red shoots at 8.",
        "Blue shoots at 9.",
    ]


def test_with_one_stop_a_commit_covers_the_whole_round(club):
    red, blue = toy(club, stops=["shoot"]).seats
    assert red.get()["covers"] == ["shoot", "taunt", "hide"]
    red.commit(1, hide=spot(2))
    blue.commit(1)
    state = red.reach(2)
    assert (state["round"], state["phase"], state["view"]["spots"]) == (2, "shoot", {"Red": 2})


def test_the_computer_is_never_awaited_and_its_token_only_looks(either):
    red, blue = toy(either, computer=["Blue"]).seats
    assert "The computer plays Blue" in messages(blue.commit(1))
    assert red.get()["waiting_on"] == ["Red"]
    red.commit(1)
    assert blue.reach(2)["view"]["spots"] == {"Blue": 1}


def test_a_game_between_computers_plays_itself_to_its_round_limit(either):
    red, _ = toy(either, computer=["Red", "Blue"], rounds=5).seats
    eventually(lambda: red.get()["finished"])
    assert len(red.get("timeline/")) == 11


def test_a_beaten_seat_is_not_awaited(club):
    red, blue, green = toy(club, seats=["Red", "Blue", "Green"]).seats
    red.commit(1, hide=spot(1), shoot=spot(3))
    blue.commit(1, hide=spot(2), shoot=spot(9))
    green.commit(1, hide=spot(3), shoot=spot(9))
    state = green.reach(3)
    assert (state["waiting_on"], state["your_move"], state["default_orders"]) == (["Red", "Blue"], False, {})
    assert [seat["playing"] for seat in state["seats"]] == [True, True, False]
    assert "Green is out of the game" in messages(green.commit(3))


def test_mutual_kills_end_the_game_and_lift_the_fog(club):
    red, blue = toy(club).seats
    red.commit(1, hide=spot(1), shoot=spot(2))
    blue.commit(1, hide=spot(2), shoot=spot(1))
    state = red.reach(3)
    assert (state["finished"], state["outcome"]["winner"], state["waiting_on"]) == (True, None, [])
    assert red.get("steps/2/")["view"]["spots"] == {"Red": 1, "Blue": 2}
    assert [event["kind"] for event in red.get("events/?after=0")["events"]] == ["hid", "hid", "shot", "shot"]
    assert [event["kind"] for event in red.get("events/?after=2")["events"]] == ["shot", "shot"]
    assert red.get("report/") == {"shots": 2}
    assert "The game is over" in messages(red.commit(3))


def test_all_seats_commit_together_and_all_are_stored(either):
    game = toy(either, seats=list("ABCDEFGH"))
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda n: game.seats[n].commit(1, hide=spot(n + 1)).status_code, range(8))
    assert list(answers) == [200] * 8
    assert [seat.reach(2)["view"]["spots"][seat.name] for seat in game.seats] == list(range(1, 9))


def test_a_preview_names_the_problems_and_stores_nothing(club):
    red, _ = toy(club).seats
    before = red.get()
    assert red.post("preview/", orders={"hide": spot(12)}).json() == {
        "preview": {"phases": ["hide"]},
        "problems": [{"message": "There is no spot 12.", "phase": "hide", "subject": "Red"}],
    }
    assert red.get() == before


def test_suggestions_come_only_when_asked_for(club):
    red, _ = toy(club).seats
    assert "suggested_orders" not in red.get()
    assert red.get("?suggest=1")["suggested_orders"] == {"hide": spot(1)}
    with red.socket("?suggest=1") as socket:
        assert socket.state["suggested_orders"] == {"hide": spot(1)}
