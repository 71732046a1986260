"""The proving ground through real servers."""

import json

import psutil
import pytest

from combat.rulesets import RULEBOOKS
from tests.combat.rules.test_commands import traveller
from tests.combat.test_fleet_api import HIDDEN, SECRET, post, secret_fleet
from tests.plumbing.clients import http, messages, new_client
from tests.plumbing.databases import on_cluster
from tests.plumbing.programs import eventually
from tests.plumbing.server import Server
from tests.shipyard.exchange.posts import LANTERN, SQUADRON

ENDLESS = {"scenario": "skirmish", "games": 10_000}


def once(client, trial, condition=lambda seen: seen["state"] != "running"):
    return eventually(lambda: condition(seen := client.get(f"/api/trials/{trial['id']}/").json()) and seen, 120)


def simulated(*arguments):
    return json.loads(traveller("simulate", *arguments, "--json").stdout)


def visitor(server, token=None):
    token = token or http.post(f"{server.url}/api/players/").json()["token"]
    return new_client(base_url=server.url, headers={"Authorization": f"Bearer {token}"})


@pytest.mark.parametrize("scenario", [book.built_in[0] for book in RULEBOOKS.values()])
def test_the_server_and_the_command_agree_and_a_battle_replays_as_it_was_counted(player, scenario):
    me = player()
    trial = once(me, post(me, "/api/trials/", {"scenario": scenario, "games": 6, "seed": 7}))
    assert (trial["state"], trial["played"]) == ("finished", 6)
    assert trial["figures"] == simulated(scenario, "--games", 6, "--seed", 7, "--jobs", 2)

    for counted in me.get(f"/api/trials/{trial['id']}/battles/").json()["battles"][-2:]:
        opened, again = (post(me, f"/api/trials/{trial['id']}/battles/{counted['number']}/replay/") for _ in range(2))
        battle = f"/api/battles/{opened['battle']}/"
        state = eventually(lambda at=battle: (state := me.get(at).json())["finished"] and state)
        assert (opened, state["round"], state["outcome"]["winner"]) == (again, counted["rounds"], counted["winner"])
    assert me.post(f"/api/trials/{trial['id']}/battles/7/replay/").status_code == 404
    assert me.delete(f"/api/trials/{trial['id']}/").status_code == 204
    assert (me.get(battle).status_code, me.get("/api/trials/").json()) == (404, {"trials": []})


def test_two_files_fight_as_the_same_two_fleets_do_on_the_server(player, tmp_path):
    me, picks = player(), []
    for name, text, title in ("a.txt", LANTERN, "Lantern"), ("b.txt", SQUADRON, "Anvil fleet"):
        (tmp_path / name).write_text(text, "utf-16")
        picks.append({"fleet": post(me, f"/api/imports/?fleet={title}", content=text)["fleet"]})
    wanted = {"fleets": picks, "ruleset": "line", "games": 5, "seed": 3, "options": {"count_ammunition": False}}
    found = once(me, post(me, "/api/trials/", wanted))["figures"]
    flags = ["--ruleset", "line", "--games", 5, "--seed", 3, "--option", "count_ammunition=false"]
    assert found == simulated(tmp_path / "a.txt", tmp_path / "b.txt", *flags)
    assert {loss["class_name"]: loss["ships"] for loss in found["losses"]} == {"Lantern": 1, "Anvil": 3, "Gnat": 24}


def test_a_private_vessel_is_tried_from_its_page_as_its_file_is_by_the_command(player, tmp_path):
    me, stranger, file = player(), player(), tmp_path / "mine.txt"
    mine = post(me, "/api/vessels/torpedo-boat/copy/")["id"]
    file.write_bytes(me.get(f"/api/vessels/{mine}/file/").content)
    form = f"/proving-ground/?vessel={mine}"
    assert form in me.get(f"/shipyard/vessels/{mine}/").text
    assert f'value="{mine}" selected' in me.get(form).text
    chosen = {
        "mine-vessel": mine,
        "mine-count": 1,
        "theirs-vessel": "ironclad",
        "theirs-count": 1,
        "games": 3,
        "seed": 4,
    }
    trial = once(me, {"id": me.post(form, data=chosen).headers["Location"].split("/")[2]})
    assert (trial["ruleset"], trial["figures"]) == ("surface", simulated(file, "ironclad", "--games", 3, "--seed", 4))
    assert stranger.post("/api/trials/", json={"vessels": [{"vessel": mine}] * 2}).status_code == 404


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["escort", "ironclad"], "No ruleset takes both"),
        (["escort", "scout", "--ruleset", "surface"], "Starships cannot fight under the surface ruleset"),
        (["ironclad", "trireme", "--ruleset", "line"], "Vessels cannot fight under the line ruleset"),
        (["escort", "nowhere.txt"], "nowhere.txt: No such file"),
        (["duel", "--option", "waves"], "NAME=VALUE"),
        (["duel", "--option", "waves=9"], "<= 6"),
    ],
)
def test_the_command_names_what_is_wrong_in_one_line(arguments, cause):
    result = traveller("simulate", *arguments)
    (message,) = result.stderr.splitlines()
    assert (result.exit_code, cause in message) == (1, True), message


def test_running_again_takes_the_design_as_it_is_now(player):
    me = player()
    design = post(me, "/api/designs/", HIDDEN)["id"]
    first = post(me, "/api/trials/", {"fleets": [{"design": design, "count": 2}, {"design": "scout"}], "games": 1})
    me.put(f"/api/designs/{design}/", json=HIDDEN | {"name": "Mark II"}).raise_for_status()
    second = post(me, f"/api/trials/{first['id']}/again/")
    sides = [next(iter(once(me, trial)["figures"]["wins"])) for trial in (first, second)]
    assert sides == [f"2 × {SECRET}", "2 × Mark II"]


def test_a_trial_and_its_ships_are_private(player):
    owner, stranger = player(), player()
    design, _, fleet = secret_fleet(owner)
    trial = once(owner, post(owner, "/api/trials/", {"fleets": [{"fleet": fleet}, {"design": "scout"}], "games": 1}))
    path = f"/api/trials/{trial['id']}/"
    battle = post(owner, f"{path}battles/1/replay/")["battle"]
    answers = [stranger.get(each) for each in (path, f"{path}battles/", trial["url"])]
    answers += [stranger.post(f"{path}{tail}") for tail in ("cancel/", "battles/1/replay/")]
    answers += [stranger.delete(path), *(stranger.post(trial["url"], data={key: 1}) for key in ("battle", "delete"))]
    answers += [
        stranger.post("/api/trials/", json={"fleets": [pick, {"design": "scout"}]})
        for pick in ({"fleet": fleet}, {"design": design})
    ]
    assert {answer.status_code for answer in answers} == {404}
    answers += [stranger.get(each) for each in ("/api/trials/", "/proving-ground/", f"/battles/{battle}/")]
    assert stranger.get(f"/api/battles/{battle}/").status_code == 403
    assert not any(SECRET in answer.text for answer in answers)
    assert SECRET in owner.get(path).text


def test_a_guests_trial_moves_to_their_account_and_is_deleted_with_it(server, player):
    guest, password = player(), {"password": "a long walk home 77"}
    trial = once(guest, post(guest, "/api/trials/", {"scenario": "trillion-credit", "games": 1}))
    with visitor(server, post(guest, "/api/accounts/", {"name": "prover", **password})["token"]) as me:
        opened = post(me, f"/api/trials/{trial['id']}/battles/1/replay/")
        battle = f"/api/battles/{opened['battle']}/"
        assert me.get(battle).json()["role"] == "spectator"
        me.post("/api/account/delete/", json=password).raise_for_status()
    assert player().get(battle).status_code == 404


def test_a_player_runs_two_at_once_which_take_turns_and_can_be_stopped(player):
    me = player()
    first, second = (post(me, "/api/trials/", ENDLESS) for _ in range(2))
    third = me.post("/api/trials/", json=ENDLESS)
    assert (third.status_code, "2 trials running" in messages(third)) == (409, True)
    for trial in second, first:
        once(me, trial, lambda seen: seen["played"])
    stopped = [post(me, f"/api/trials/{trial['id']}/cancel/") for trial in (first, second)]
    once(me, post(me, "/api/trials/", {"scenario": "duel", "games": 1}))
    for trial in stopped:
        assert (trial["state"], trial["figures"]["games"]) == ("cancelled", trial["played"])
        assert once(me, trial) == trial


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({}, "Give one of"),
        ({"scenario": "duel", "games": 10_001}, "$.games"),
        ({"scenario": "dule"}, "no scenario called 'dule'"),
        ({"scenario": "duel", "options": {"wave": 2}}, "unknown field `wave`"),
        ({"fleets": [{"design": "scout"}] * 2, "ruleset": "chess"}, "no ruleset called 'chess'"),
        (
            {
                "fleets": [{"design": "scout", "count": 120}, {"design": "dreadnought", "count": 120}],
                "ruleset": "vector",
            },
            "at most 15,000",
        ),
    ],
)
def test_a_bad_request_names_its_cause_and_starts_nothing(player, wanted, cause):
    me = player()
    answer = me.post("/api/trials/", json=wanted)
    assert (answer.status_code, cause in messages(answer)) == (400, True), answer.text
    assert me.get("/api/trials/").json() == {"trials": []}


def test_a_trial_outlives_a_killed_worker_and_a_killed_server_whose_workers_end_with_it(tmp_path):
    wanted = {"scenario": "duel", "games": 150, "seed": 1}
    with Server(tmp_path / "data", migrated=True, TRAVELLER_PROVING_WORKERS="1") as server, visitor(server) as me:
        trial = once(me, post(me, "/api/trials/", wanted), lambda seen: seen["played"])
        (lost,) = psutil.Process(server.process.pid).children()
        lost.kill()
        (worker,) = eventually(lambda: set(psutil.Process(server.process.pid).children()) - {lost})
        eventually(lambda: worker.nice() >= 10)
        assert once(me, trial, bool)["state"] == "running"
        server.kill()
        eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
        server.sql("UPDATE combat_trial SET free_at = created")  # Spares the wait for the lease.
        server.start()
        assert once(me, trial)["figures"] == simulated("duel", "--games", 150, "--seed", 1)


@pytest.mark.cluster
def test_two_servers_count_each_battle_once(tmp_path):
    env = on_cluster() | {"TRAVELLER_PROVING_WORKERS": "1"}
    with Server(tmp_path / "data", **env) as one, Server(tmp_path / "data", **env) as other:
        token = http.post(f"{one.url}/api/players/").json()["token"]
        with visitor(one, token) as here, visitor(other, token) as there:
            trials = [
                post(each, "/api/trials/", {"scenario": "duel", "games": 20, "seed": 2}) for each in (here, there)
            ]
            found = [once(each, trial)["figures"] for each, trial in zip((there, here), trials, strict=True)]
            assert found == [simulated("duel", "--games", 20, "--seed", 2)] * 2
            endless = once(here, post(here, "/api/trials/", ENDLESS), lambda seen: seen["played"])
            cancelled = post(there, f"/api/trials/{endless['id']}/cancel/")
            once(here, post(here, "/api/trials/", {"scenario": "duel", "games": 1}))
            assert once(here, endless)["figures"] == cancelled["figures"]
    assert "Traceback" not in one.log + other.log
