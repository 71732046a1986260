"""Coasting, and crewmates' sight of each other's drafts."""

from tabletop.rules.match import Match
from tabletop.rules.ruleset import COAST
from tabletop.rules.verify import verify
from tests.plumbing.clients import battle, messages, toy
from tests.toy import snipers
from tests.toy.snipers import Spot

AGREED = {COAST: True}


def coast(key, commits, computer=()):
    """The rounds and phase at which play stops."""
    match = Match(snipers, snipers.Setup(rounds=50, lives=50), bytes([key]))
    state = match.advance(match.start(()).state, commits, computer).state
    return state.round, state.phase


def test_one_seat_that_has_not_agreed_keeps_every_stop():
    assert {coast(key, {"Red": AGREED, "Blue": {}}) for key in range(20)} == {(1, "shoot")}


def test_with_nothing_happening_it_ends_by_chance_at_any_stop_of_the_next_six_rounds():
    stops = [(round, phase) for round in range(1, 8) for phase in ("hide", "shoot")]
    assert {coast(key, {"Red": AGREED, "Blue": AGREED}) for key in range(200)} == set(stops[1:13])


def test_it_ends_for_all_at_the_first_stop_after_an_event_that_one_side_alone_saw():
    commits = {"Red": AGREED | {"shoot": Spot(3)}, "Blue": AGREED | {"hide": Spot(3)}}
    assert {coast(key, commits) for key in range(60)} == {(1, "shoot"), (2, "hide")}


def test_the_computer_is_not_asked():
    assert max(coast(key, {"Red": AGREED}, ["Blue"]) for key in range(20)) > (2, "shoot")


def test_consent_is_stored_with_the_commit_and_is_true_or_false(club):
    red, _ = toy(club).seats
    assert "true or false" in messages(red.commit(1, coast="yes"))
    red.commit(1, coast=True).raise_for_status()
    assert red.get()["orders"] == {"coast": True}
    assert red.post("preview/", orders={"coast": True}).json() == {"preview": {"phases": []}, "problems": []}


def test_crewmates_see_each_others_drafts_and_commits_and_nobody_else_does(club):
    pilot, gunner, enemy = toy(club, seats=["Pilot", "Gunner", "Enemy"], crew=["Pilot", "Gunner"]).seats
    with gunner.socket() as mate, enemy.socket() as foe:
        pilot.draft(1, hide={"spot": 7}).raise_for_status()
        drafted = {"orders": {"hide": {"spot": 7}}, "lines": ["hide at 7"], "committed": False}
        assert mate.next("crew")["crew"] == {"Pilot": drafted} == gunner.get()["crew"]
        pilot.commit(1, hide={"spot": 7}).raise_for_status()
        assert mate.next("crew")["crew"] == {"Pilot": drafted | {"committed": True}}
        foe.next("waiting", waiting_on=["Gunner", "Enemy"])
        assert enemy.get()["crew"] == {}
        assert not any("hide at" in frame or '"spot":7' in frame for frame in foe.frames)


def test_a_battle_coasts_through_its_approach_and_the_export_verifies(club):
    def seat(name, q, speed):
        return {"name": name, "ships": [{"name": name, "design": "escort", "at": [q, 0], "vector": [speed, 0]}]}

    game = battle(club, {"title": "Far apart", "seats": [seat("Navy", 0, 1), seat("Raider", 9000, -1)]})
    navy, raider = game.seats
    for step in range(1, 12):  # Each coast passes no stop one time in twelve.
        navy.commit(step, coast=True).raise_for_status()
        raider.commit(step, coast=True).raise_for_status()
        if (state := navy.reach(step + 1))["finished"] or state["events"][0]["kind"] == "coasted":
            break
    assert "All agreed to coast" in navy.news()[0]
    navy.act("resign")
    assert verify(navy.ask("GET", "export/").text).not_rerun is None


def test_a_pilots_draft_reaches_the_captain_in_words(club):
    first = battle(club).seats[0].name
    seats = battle(club, split=[{"seat": first, "posts": ["pilot"]}]).seats
    captain = next(seat for seat in seats if seat.name == first)
    pilot = next(seat for seat in seats if seat.name in captain.get()["crew"])
    ((id, ship),) = pilot.get()["view"]["ships"].items()
    pilot.draft(1, maneuver={id: {"intent": "hold_range", "range": 4}, "no such ship": {}}).raise_for_status()
    assert captain.get()["crew"][pilot.name]["lines"] == [f"{ship['name']}: keep 4 hexes from the best target."]
