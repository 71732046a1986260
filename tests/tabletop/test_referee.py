"""The referee and the spectators, in the toy game and in a battle."""

import json

import pytest

from tabletop.acts import RefereesAct
from tabletop.rules.ruleset import RULESETS
from tabletop.rules.verify import Unverified, verify
from tabletop.web.routes import VIEWS
from tests.plumbing.clients import Seat, Socket, battle, messages, rigged, toy
from tests.tabletop.test_seats import PASSWORD, close_code, joined, secret_of
from tests.tabletop.test_secrets import Observer
from tests.toy import snipers


@pytest.fixture(autouse=True)
def _snipers(monkeypatch):
    monkeypatch.setitem(RULESETS, snipers.NAME, snipers)


def refereed(server, **setup):
    game = toy(server, referee=True, **{"lives": 99} | setup)
    return game.referee, *game.seats


def spectator(seat):
    return Seat(seat.game, seat.server, {"token": secret_of(seat.post("spectators/").raise_for_status().json())})


def test_the_referee_sees_all_or_what_one_seat_sees_and_every_seat_knows_there_is_one(club):
    referee, red, blue = refereed(club, password=PASSWORD)
    assert blue.get()["referee"] == "invited"
    assert referee.get()["view"]["spots"] == {"Red": 0, "Blue": 0}
    assert referee.get("?as=Blue") == blue.get() | {"role": "referee"}
    assert blue.get()["referee"] == "joined"
    with referee.socket("?as=Red") as socket:
        assert socket.state["view"] == red.get()["view"]
    assert "no seat called 'Green'" in messages(referee.ask("GET", "?as=Green"))


def test_players_are_told_when_the_referee_gives_orders_and_cannot_pretend_so(club):
    referee, red, blue = refereed(club)
    referee.post("orders/?as=Red", step=1, orders={"hide": {"spot": 4}}).raise_for_status()
    blue.commit(1, by_referee=True).raise_for_status()
    assert red.reach(2)["view"]["spots"] == {"Red": 4}
    assert blue.news() == ["The referee gave the orders for Red.", "Blue hides at 0."]


def test_an_edit_survives_a_commit_made_from_an_older_view(either):
    referee, red, blue = refereed(either, stops=["shoot"])
    with red.socket() as socket:
        referee.edit("push", seat="Red", spot=6).raise_for_status()
        assert socket.next("state", step=1)["view"]["spots"] == {"Red": 6}
    red.commit(1, shoot={"spot": 3}), blue.commit(1)
    assert red.reach(2)["view"]["spots"] == {"Red": 6}


def test_an_edit_sends_back_only_the_commits_that_it_makes_illegal(club):
    referee, red, blue, _ = refereed(club, seats=["Red", "Blue", "Gold"], stops=["shoot"])
    red.commit(1, shoot={"spot": 6}), blue.commit(1, shoot={"spot": 6})
    referee.edit("push", seat="Red", spot=6).raise_for_status()
    state = red.get()
    assert (state["waiting_on"], state["orders"], state["draft"]) == (["Red", "Gold"], None, {"shoot": {"spot": 6}})
    assert "You are hiding there." in red.news()[-1]
    assert not any("hiding" in text for text in blue.news())


def test_a_held_step_waits_for_the_referee_who_can_also_resolve_it_early(club):
    referee, red, blue = refereed(club)
    referee.act("hold").raise_for_status()
    red.commit(1), blue.commit(1)
    referee.act("narrate", text="A <b>light</b> flickers.", side="Red").raise_for_status()
    assert (red.get()["step"], red.news()[-1]) == (1, "The referee: A <b>light</b> flickers.")
    assert blue.news() == ["The referee is holding play."]
    answers = [referee.post("acts/", step=1, act={"kind": "resolve"}).status_code for _ in range(2)]
    assert (answers, red.get()["step"]) == ([200, 409], 2)
    red.commit(2), blue.commit(2)
    referee.act("hold", on=False).raise_for_status()
    red.reach(3)


def test_secret_rolls_and_hidden_edits_leave_no_trace(worlds):
    def play(server, meddling):
        game = rigged(server, {}, id="meddled", dice_key="07" * 32, referee=True)
        game.referee.get(), game.seats[0].get()
        observer = Observer(game.seats[1])
        for _ in range(meddling):
            game.referee.act("roll", secret=True).raise_for_status()
            game.referee.edit("push", seat="Red", spot=2).raise_for_status()
            game.referee.act("narrate", text="Psst.", side="Red").raise_for_status()
        observer.look()
        game.referee.act("roll").raise_for_status()
        observer.look()
        assert len(game.referee.news()) == 3 * meddling + 1
        return observer.everything()

    assert play(worlds[0], 0) == play(worlds[1], 2)


def test_a_rewind_opens_a_step_with_the_old_state_and_new_dice_and_the_export_verifies(either):
    referee, red, blue = refereed(either, rounds=1)
    red.commit(1, hide={"spot": 2}), blue.commit(1), red.reach(2)
    referee.act("roll", dice=3, secret=True).raise_for_status()
    referee.edit("push", seat="Blue", spot=8).raise_for_status()
    red.commit(2, shoot={"spot": 1}).raise_for_status()
    assert "before this one" in messages(referee.act("rewind", step=2))
    referee.act("rewind", step=1).raise_for_status()
    state = red.get()
    assert (state["step"], state["phase"], state["view"]["spots"], state["orders"]) == (3, "hide", {"Red": 0}, None)
    assert state["events"][0]["dice_hash"] not in (None, state["dice_hash"])
    assert "key" not in red.ask("GET", "export/").text
    red.game.play_out()
    export = red.get("export/")
    assert verify(json.dumps(export)).rolls == 3
    export["steps"][2]["deeds"][0]["rewind"]["key"] = export["dice_key"]
    with pytest.raises(Unverified, match="new dice key"):
        verify(json.dumps(export))


def test_the_report_leaves_out_what_a_rewind_undid(club):
    referee, red, _ = refereed(club, rounds=2)
    for act in ({"kind": "resolve"}, {"kind": "resolve"}, {"kind": "rewind", "step": 2}):
        referee.post("acts/", act=act).raise_for_status()
    red.game.play_out()
    assert red.get("report/") == {"shots": 2 * 2}


def test_a_replaced_player_is_shut_out_at_once(club):
    referee, red, blue = refereed(club)
    with red.socket() as socket:
        link = referee.post("substitutes/", seat="Red").json()
        assert close_code(socket) == 4403
    assert red.ask("GET").status_code == 403
    assert blue.news() == ["The referee invites a substitute for Red."]
    assert red.game.visitor().post("join/", secret=secret_of(link)).json()["name"] == "Red"


def test_spectators_need_every_players_word_and_see_the_fog_lift(club):
    game = toy(club, password=PASSWORD)
    red, blue = game.seats
    red.act("vote", motion="spectators").raise_for_status()
    assert red.post("spectators/").status_code == 409
    blue.act("vote", motion="spectators").raise_for_status()
    onlookers = [game.visitor(), game.visitor()]
    for onlooker in onlookers:
        onlooker.post("join/", secret=secret_of(red.post("spectators/").json())).raise_for_status()
    red.commit(1, shoot={"spot": 4}), blue.commit(1, shoot={"spot": 5})
    state = onlookers[0].reach(3)
    assert (state["role"], state["view"]["spots"], state["view"]["password"]) == ("spectator", {}, "")
    assert [event["kind"] for event in onlookers[1].get("events/?after=1")["events"]] == ["shot", "shot"]
    onlookers[1].post("join/", secret=blue.secret).raise_for_status()
    assert onlookers[1].get()["seat"] == "Blue"
    red.act("resign").raise_for_status()
    assert onlookers[0].get("steps/1/")["view"]["password"] == PASSWORD


def test_no_route_tells_or_obeys_an_enemy_a_spectator_an_ousted_player_or_a_stranger(club):
    referee, ousted, enemy = refereed(club, password=PASSWORD)
    owner = joined(ousted)
    owner.commit(1, hide={"spot": 6}), enemy.get()
    referee.act("vote", motion="spectators").raise_for_status()
    watcher, stranger = spectator(referee), owner.game.visitor()
    before = referee.get(), owner.get()
    fields = {"narrate": {"text": "Hi"}, "rewind": {"step": 1}, "stand_in": {"seat": "Red"}, "end": {"winner": "Blue"}}
    fields["edit"] = {"edit": {"kind": "push", "seat": "Red", "spot": 1}}
    kinds = [act.__struct_config__.tag for act in RefereesAct.__subclasses__()]
    forbidden = [{"act": {"kind": kind, **fields.get(kind, {})}} for kind in kinds] + [{"seat": "Red"}]
    harmless = {"spectators/"}
    for tail, view in VIEWS.items():
        for method in (method for method in ("GET", "POST", "PUT", "DELETE") if hasattr(view, method.lower())):
            for query in ("?step=1", "?step=1&as=Red", "?step=1&as=The+referee"):
                own = [{"step": 1, "orders": {}}, {"act": {"kind": "resign"}}, {"step": 1}]
                for asker in (enemy, watcher, ousted, stranger):
                    bodies = forbidden if tail in ("acts/", "substitutes/") else []
                    for body in [{}, *bodies, *(own if asker is not enemy else [])] if method != "GET" else [None]:
                        answer = asker.ask(method, tail.replace("<int:step>", "1") + query, body)
                        assert PASSWORD not in answer.text
                        assert '"spot":6' not in answer.text
                        if (method != "GET" and tail not in harmless and (asker is not enemy or body)) or asker in (
                            ousted,
                            stranger,
                        ):
                            assert answer.is_client_error, (method, tail, body)
    for asker in (enemy, watcher):
        with Socket(asker.socket_url + "?as=Red") as socket:
            socket.send(type="hello", token=asker.keys["token"])
            assert close_code(socket) == 4403
    with watcher.socket() as socket:
        socket.send(type="commit", step=1, orders={})
        assert socket.next("error")["status"] == 409
    assert (referee.get(), owner.get()) == before


def three_sided(server):
    def seat(name, at, **more):
        return {"name": name, "ships": [{"name": f"{name} One", "design": "escort", "at": at, **more}]}

    seats = [seat("Navy", [0, 0], known=True), seat("Raider", [3, 0], known=True), seat("Lurker", [5000, 0])]
    game = battle(server, {"title": "Three sides", "seats": seats}, referee=True)
    ships = {ship["side"]: ship["id"] for ship in game.referee.get()["view"]["ships"].values()}
    return game.referee, ships, *game.seats


def test_every_edit_of_a_battle_takes_effect_and_the_export_verifies(club):
    referee, ships, navy, raider, lurker = three_sided(club)
    ours, hidden = ships["Navy"], ships["Lurker"]

    def after(kind, **fields):
        assert (answer := referee.edit(kind, **fields)).status_code == 200, answer.text
        return navy.get()["view"]

    assert after("move", ship=ours, at=[1, 1], vector=[2, 0])["ships"][ours]["vector"] == [2, 0]
    whole = navy.get()["view"]["ships"][ours]["figures"]
    assert after("damage", ship=ours, points=7)["ships"][ours]["figures"]["hull"] == whole["hull"] - 7
    slowed = after("damage", ship=ours, points=1, system="maneuver")["ships"][ours]["figures"]
    assert slowed["acceleration"] == whole["acceleration"] - 1
    assert after("mend", ship=ours)["ships"][ours]["figures"] == whole
    assert after("reveal", ship=hidden, side="Navy")["contacts"][hidden]["name"] == "Lurker One"
    assert hidden not in raider.get()["view"]["contacts"]
    assert after("options", options={"count_ammunition": False})["options"] == {"count_ammunition": False}
    assert len(after("add", name="O'Neill", seat="Navy", like=ours, at=[0, 2])["ships"]) == 2
    assert len(after("add", name="Second", seat="Navy", design="escort", at=[0, 3])["ships"]) == 3
    assert not any("O'Neill" in text for text in raider.news())
    assert "already has" in messages(referee.edit("add", name="O'Neill", seat="Navy", like=ours, at=[0, 2]))
    assert "no ship with" in messages(referee.edit("remove", ship="nothing"))
    unsuspecting = navy.get()
    referee.edit("flaw", ship=ours).raise_for_status()
    assert navy.get() == unsuspecting
    after("modifier", ship=ours, modifier=3)
    referee.act("resolve").raise_for_status()
    assert '"referee":3' in navy.ask("GET").text

    after("remove", ship=hidden)
    assert lurker.get()["covers"] == []
    assert ours in after("hand", ship=ours, seat="Lurker")["contacts"]
    assert (lurker.get()["your_move"], ours in lurker.get()["view"]["ships"]) == (True, True)
    for _ in range(4):
        referee.act("resolve").raise_for_status()
    referee.act("rewind", step=2).raise_for_status()
    raider.act("resign").raise_for_status()
    referee.act("resolve").raise_for_status()
    referee.act("end", winner="Navy")
    assert navy.get("report/")["ships"]
    assert verify(navy.ask("GET", "export/").text).not_rerun is None


def test_a_spectator_of_a_battle_knows_no_more_than_the_side_that_knows_least(club):
    referee, ships, *_ = three_sided(club)
    referee.act("vote", motion="spectators").raise_for_status()
    watcher, hidden = spectator(referee), ships["Lurker"]
    referee.edit("reveal", ship=hidden, side="Navy").raise_for_status()
    assert hidden not in watcher.ask("GET").text
    referee.edit("reveal", ship=hidden, side="Raider", detail=0).raise_for_status()
    view = watcher.get()["view"]
    assert (view["ships"], view["contacts"][hidden]["classified"]) == ({}, None)
    assert "Lurker One" not in watcher.ask("GET").text + watcher.ask("GET", "export/").text
