"""Keeping scenarios and starting battles from them, as a program does."""

import tomllib

import pytest

from tests.combat.scenarios.test_files import EVERYTHING
from tests.plumbing.clients import http, messages

WHOLE = tomllib.loads(EVERYTHING)


class Client:
    def __init__(self, server, token=None):
        self.server = server
        self.token = token or http.post(f"{server.url}/api/players/").json()["token"]

    def __call__(self, method, path, body=None, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return http.request(method, f"{self.server.url}/api/{path}", json=body, headers=headers, **options)

    def battle(self, **wanted):
        """By seat, its state."""
        made = self("POST", "battles/", wanted)
        assert made.status_code == 201, made.text
        made = made.json()
        return {
            s["name"]: Client(self.server, s["token"])("GET", f"battles/{made['id']}/").json() for s in made["seats"]
        }


@pytest.fixture
def me(server):
    return Client(server)


def test_a_scenario_is_private_until_shared_and_only_its_owner_changes_it(me, server):
    other, path = Client(server), f"scenarios/{me('POST', 'scenarios/', WHOLE).json()['id']}/"
    start = {"scenario": path.split("/")[1]}
    for method, tail in ("GET", ""), ("GET", "file/"), ("POST", "copy/"), ("DELETE", ""):
        assert other(method, path + tail).status_code == 404
    assert "or it is private" in messages(other("POST", "battles/", start))
    assert "Everything" not in other("GET", "scenarios/").text
    assert me("GET", "scenarios/").json()["scenarios"][0]["title"] == "Everything"

    me("PATCH", path, {"shared": True})
    assert other("POST", "battles/", start).status_code == 201
    assert other("PUT", path, WHOLE).status_code == other("DELETE", path).status_code == 403
    copy = other("POST", path + "copy/").json()
    assert (copy["scenario"]["title"], copy["mine"], copy["shared"]) == ("Everything (copy)", True, False)
    assert me("DELETE", path).status_code == 204
    assert (me("GET", path).status_code, other("GET", f"scenarios/{copy['id']}/").status_code) == (404, 200)


def test_a_file_is_uploaded_changed_downloaded_and_uploaded_again(me):
    first = me("POST", "scenarios/upload/", content=EVERYTHING).json()
    path, changed = f"scenarios/{first['id']}/", first["scenario"] | {"title": 'O\'Hara\n"x"'}
    assert me("PUT", path + "?version=1", changed).json()["version"] == 2
    assert me("PUT", path + "?version=1", WHOLE).status_code == 409
    file = me("GET", path + "file/")
    assert file.headers["Content-Disposition"] == 'attachment; filename="ohara-x.toml"'
    assert me("POST", "scenarios/upload/", content=file.content).json()["scenario"] == changed


def test_a_faulty_scenario_is_not_kept_or_played_and_each_fault_has_its_place(me):
    faulty = WHOLE | {"goals": [{"side": "Army", "objective": "jump"}], "lessons": [{"side": "Mob", "text": "Hello"}]}
    for refused in me("POST", "scenarios/", faulty), me("POST", "battles/", {"scenario": faulty}):
        assert {error["subject"] for error in refused.json()["errors"]} == {"goals.0", "lessons.0"}
    assert "line 4" in messages(me("POST", "scenarios/upload/", content=EVERYTHING.replace("= 12", "= 0", 1)))
    assert all(each["built_in"] for each in me("GET", "scenarios/").json()["scenarios"])


def test_a_seat_learns_nothing_of_another_sides_part_in_the_scenario(me):
    states = me.battle(scenario=WHOLE)
    assert "Downport capitulate" in str(states["Flag"])
    for secret in "Hook", "bait.", "Put Roost":
        assert secret not in str(states["Flag"])
    for secret in "Wasp", "Two lines", "Downport capitulate", "bait.":
        assert secret not in str(states["Pirates"])


def test_stops_and_options_are_the_scenarios_unless_given(me):
    usual = me.battle(scenario=WHOLE)["Flag"]
    given = me.battle(scenario=WHOLE, stops="one", options={"always_roll_jump": True})["Flag"]
    assert (usual["view"]["options"], usual["phase"]) == ({"waves": 2, "count_ammunition": False}, "detection")
    assert (given["view"]["options"], given["stops"]) == ({"always_roll_jump": True}, ["fire"])


def test_a_ship_is_split_into_posts_and_turrets_and_some_are_left_empty(me):
    split = [{"seat": "Navy", "posts": ["gunner", "engineer"], "turrets": [2]}]
    states = me.battle(scenario="duel", split=split, nobody=["Navy engineer", "Navy"])
    (ship,) = states["Navy gunner"]["view"]["ships"].values()
    assert list(states) == ["Raider", "Navy gunner", "Navy turret 2"]
    assert ship["posts"] == {"sensors": "", "pilot": "", "gunner": "Navy gunner", "engineer": ""}
    assert ship["turrets"] == {"2": "Navy turret 2"}


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"nobody": ["Raider"]}, "nobody at any post"),
        ({"nobody": ["Cook"]}, "no seat called 'Cook'"),
        ({"split": [{"seat": "Navy", "turrets": [9]}]}, "no turret 9"),
        ({"split": [{"seat": "Navy", "ship": "Red Harvest", "posts": ["pilot"]}]}, "holds such a ship alone"),
        ({"split": [{"seat": seat, "turrets": [1, 2, 3, 4, 5, 6]} for seat in ("Navy", "Raider")]}, "at most 12 seats"),
        ({"options": {"waves": 3}, "stops": "one"}, "True turn order needs a stop"),
    ],
)
def test_seating_that_cannot_be_played_is_refused(me, wanted, cause):
    refused = me("POST", "battles/", {"scenario": "duel"} | wanted)
    assert refused.status_code == 400
    assert cause in messages(refused)


def test_a_fleet_joins_a_draft_with_its_own_designs_and_its_craft_aboard(me):
    sloop = me("POST", "designs/", WHOLE["designs"]["barge"] | {"name": "Sloop"}).json()["id"]
    squadrons = [{"design": "destroyer"}, {"design": "ships-boat", "count": 2}, {"design": sloop}]
    fleet = me("POST", "fleets/", {"name": "Mine", "squadrons": squadrons}).json()["id"]
    grown = me("POST", "scenarios/reinforce/", {"scenario": WHOLE, "seat": 1, "ships": {"fleet": fleet}}).json()
    destroyer, first, second, last = grown["seats"][1]["ships"]
    # A destroyer has one berth.
    assert (first["aboard"], second.get("aboard")) == (destroyer["name"], None)
    assert (destroyer["design"], grown["designs"][last["design"]]["name"]) == ("destroyer", "Sloop")
    assert me("POST", "scenarios/check/", grown).json()["problems"] == []


def test_a_trial_plays_a_draft_between_computer_captains(me):
    duel = me("GET", "scenarios/duel/").json()["scenario"]
    trial = me("POST", "scenarios/trial/", {"scenario": duel | {"round_limit": 1}, "games": 3}).json()
    assert (trial["games"], trial["draws"], trial["median_rounds"], sum(trial["endings"].values())) == (3, 3, 1, 3)


def test_a_mustered_fleets_craft_start_aboard_where_there_is_room(me):
    squadrons = [{"design": "fighter", "count": 2}, {"design": "mercenary-cruiser"}, {"design": "ships-boat"}]
    fleet = me("POST", "fleets/", {"name": "Mine", "squadrons": squadrons}).json()["id"]
    ships = me.battle(fleets=[{"fleet": fleet}, {"design": "scout"}])["Spinward"]["view"]["ships"].values()
    # The cruiser has one berth, and the boat is the largest craft that fits it.
    assert [(ship["profile"]["tons"], ship["fate"]) for ship in ships] == [
        (800, None),
        (30, "aboard"),
        *[(10, None)] * 2,
    ]


def test_a_challenge_carries_the_referees_options_if_they_can_be_played(me, server):
    offer, friend = {"ships": {"design": "scout"}, "options": {"waves": 2}}, Client(server)
    assert "True turn order" in messages(me("POST", "challenges/", offer | {"stops": "one"}))
    path = f"challenges/{me('POST', 'challenges/', offer).json()['id']}/accept/"
    battle = friend("POST", path, {"design": "scout"}).json()["battle"]
    assert friend("GET", f"battles/{battle}/").json()["view"]["options"] == {"waves": 2}
