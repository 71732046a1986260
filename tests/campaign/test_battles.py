"""From a meeting to a battle and back, on a real server."""

import json
import subprocess
import sys

import pytest

from tests.campaign.wars import ARDENT, BYSTANDER, at_war, campaign, in_battle, play_turn, settled, ships, small_war
from tests.plumbing.clients import CSRF, http, messages
from tests.plumbing.programs import eventually
from tests.plumbing.server import ROOT
from tests.tabletop.test_schema import faults, schema  # noqa: F401

SIDES = ("Ardent League", "Cinder Combine")


def meeting_of(game):
    (meeting,) = game.referee.get()["view"]["meetings"]
    return meeting["id"], {ship["name"]: ship["id"] for ship in meeting["whole"]["ships"]}


def test_ships_go_into_battle_with_their_damage_crews_and_stocks(server):
    file = small_war()
    file["sides"][1]["fleets"][0]["ships"][0] |= {"condition": {"hull_lost": 17, "lowered": {"maneuver": 1}}}
    game = at_war(server, file)
    fighting = {ship["name"]: ship for ship in in_battle(game.referee).get()["view"]["ships"].values()}
    assert fighting["=Magpie"]["condition"] == {"hull_lost": 17, "lowered": {"maneuver": 1}}
    assert fighting["Resolve"]["crew"] == {"quality": "veteran"}
    # Two parsecs take a fifth of its 800 tons. Cinder is 5,000 miles across, so its limit is 50 hexes out.
    assert fighting["Resolve"]["condition"]["fuel_lost"] >= 160_000
    assert 50 <= max(map(abs, fighting["Resolve"]["at"])) <= 53
    assert [ship["name"] for ship in in_battle(game.seats[1]).get()["view"]["ships"].values()] == ["=Magpie"]


@pytest.mark.parametrize("kind", ["vector", "line"])
def test_a_battle_left_to_the_captains_comes_back_and_the_whole_campaign_verifies(server, tmp_path, kind):
    game = at_war(server)
    first = in_battle(game.seats[0])
    game.referee.edit("terms", meeting=meeting_of(game)[0], battle=kind).raise_for_status()
    assert "called off" in eventually(lambda: first.get()["outcome"])["reason"]
    for seat in game.seats:
        in_battle(seat).act("delegate").raise_for_status()
    view, last = settled(game), in_battle(game.referee).get()
    if winner := last["outcome"]["winner"]:
        assert f"{winner} won the battle of Cinder." in game.seats[0].news()
    hulls = sum(int(line["change"]) for line in game.referee.get("ledger/") if line["good"] == "hulls")
    assert hulls == sum(len(ships(view, side)) for side in SIDES)
    if not play_turn(game)["finished"]:
        game.referee.act("end", winner=None).raise_for_status()
    export = game.seats[1].get("export/")
    assert [each["ruleset"] for each in export["subgames"]][:2] == ["vector", kind]
    (tmp_path / "war.json").write_text(json.dumps(export))
    said = subprocess.check_output([sys.executable, "-m", "traveller", "verify", tmp_path / "war.json"], cwd=ROOT)
    assert b"give the same results" in said


def test_a_result_can_be_entered_by_hand_and_corrected(server):
    game = at_war(server)
    meeting, ids = meeting_of(game)
    taken = {"id": ids["=Magpie"], "fate": "captured", "captor": "Ardent League"}
    sunk = {"id": ids["Warden 1"], "fate": "destroyed"}
    assert game.seats[0].edit("result", meeting=meeting, ships=[taken]).status_code == 403
    assert "winner is one of" in messages(game.referee.edit("result", meeting=meeting, winner="Nobody"))
    game.referee.edit("result", meeting=meeting, winner="Ardent League", ships=[taken, sunk]).raise_for_status()
    assert set(ships(settled(game), "Ardent League")) == {"Resolve", "Warden 2", "=Magpie"}
    game.referee.edit("result", meeting=meeting, ships=[{"id": ids["Warden 1"]}]).raise_for_status()
    assert "Warden 1" in ships(settled(game), "Ardent League")


def test_every_route_of_a_campaign_and_its_battle_keeps_its_secrets_from_the_wrong_person(server, schema):  # noqa: F811
    file = small_war()
    file["sides"].append(BYSTANDER)
    game = at_war(server, file)
    ardent, _, bystander = game.seats
    meeting, battle = meeting_of(game)[0], in_battle(ardent).game.id
    game.referee.act("vote", motion="spectators").raise_for_status()
    spectator = {"Authorization": f"Bearer {game.referee.post('spectators/').json()['join_url'].partition('#')[2]}"}
    game.referee.post("substitutes/", seat="Ardent League").raise_for_status()
    before = game.referee.get(), in_battle(game.referee).get()

    routes = [
        (method.upper(), path.format(id=battle if "/battles/{" in path else game.id, step=1, turn=1))
        for path, methods in schema["paths"].items()
        for method in methods
        if path.startswith(("/api/campaigns/{id}", "/api/battles/{id}"))
    ]
    pages = ("", "news/", "ledger/", "designs/", "battles/", f"meetings/{meeting}/")
    routes += [(method, f"/campaigns/{game.id}/{page}") for page in pages for method in ("GET", "POST")]
    routes += [("GET", f"/battles/{battle}/"), ("GET", "/games/"), ("GET", "/lobby/")]
    assert len(routes) > 60
    secrets = ("Resolve", "Magpie", "First Fleet", "Picket", "battle of", "900000000", "900,000,000")
    for who in (bystander.headers, spectator, ardent.headers, {}):
        for method, path in routes:
            for query in ("", "?as=Ardent+League"):
                sent = {"data": {"delegate": battle, "battle": "line"}}
                if path.startswith("/api/"):
                    sent = {"json": {"act": {"kind": "edit", "edit": {"kind": "result", "meeting": meeting}}}}
                answer = http.request(method, server.url + path + query, headers=who | CSRF, **sent)
                hidden = (*secrets, *(id for id in (meeting, battle) if id not in path))
                assert answer.status_code < 500
                assert [secret for secret in hidden if secret in answer.text] == [], (method, path)
                assert battle not in path or answer.status_code >= 400, (method, path)
    assert (game.referee.get(), in_battle(game.referee).get()) == before


def test_a_campaigns_requests_and_answers_fit_the_schema(server, schema):  # noqa: F811
    assert faults(schema, schema["paths"]["/api/campaigns/"]["post"]["requestBody"], {"scenario": "convoy-war"}) == []
    for game in (at_war(server), campaign(server, "convoy-war")):
        for seat in (game.seats[0], game.referee):
            for tail in ("?suggest=1", "map/", "battles/", "news/1/", "ledger/"):
                path = "/api/campaigns/{id}/" + tail.partition("?")[0].replace("1", "{turn}")
                assert faults(schema, schema["paths"][path]["get"]["responses"]["200"], seat.get(tail)) == []


def test_a_program_can_leave_seats_out_but_not_a_whole_side(server):
    def made(*nobody):
        return http.post(f"{server.url}/api/campaigns/", json={"scenario": "privateer", "nobody": nobody})

    assert [seat["name"] for seat in made("Captain", "Sensors").json()["seats"]] == [
        "Gunner",
        "Engineer",
        "Almir Combine",
    ]
    assert "nobody in any seat" in messages(made("Almir Combine"))
    assert "no seat called 'Cook'" in messages(made("Cook"))


def test_a_battle_can_have_a_clock_though_its_campaign_has_none(server):
    game = at_war(server, battle_clock=3600)
    assert game.referee.get()["deadline"] is None
    battle = in_battle(game.seats[0]).get()
    assert (battle["conduct"]["clock"], bool(battle["deadline"])) == (3600, True)


def test_a_player_chooses_a_haven_for_their_own_side_alone(server):
    game = at_war(server)
    (meeting, ids), (league, combine) = meeting_of(game), game.seats
    choice = {"seat": "Cinder Combine", "meeting": meeting, "to": ARDENT}
    assert league.edit("haven", **choice).status_code == 403
    combine.edit("haven", **choice).raise_for_status()
    assert [seat.get()["view"]["havens"][0]["chosen"] for seat in game.seats] == [None, ARDENT]
    assert not [line for line in league.news() if "jump out" in line]
    game.referee.edit("result", meeting=meeting, ships=[{"id": ids["=Magpie"], "fate": "jumped"}]).raise_for_status()
    assert combine.get()["view"]["forces"][0]["fleets"][0]["bound_for"] == ARDENT
