"""Starting a campaign, and what it has beyond a battle's routes."""

import csv
import re
from collections import Counter
from decimal import Decimal

import pytest

from campaign.scenarios.files import read_campaign, ready_made, setup_of, write_campaign
from tests.campaign.wars import BRINE, campaign, play_turn, ships, small_war
from tests.plumbing.clients import http, messages
from tests.plumbing.server import ROOT
from tests.traveller.people import Person


def test_a_campaign_has_a_battles_shapes_on_the_api_and_the_socket(server):
    game = campaign(server, computer=["Cinder Combine"])
    ardent = game.seats[0]
    with ardent.socket("?suggest=1") as socket:
        assert (socket.state["step"], socket.state["waiting_on"]) == (1, ["Ardent League"])
        socket.send(type="commit", step=1, orders=socket.state["suggested_orders"])
        assert socket.next("ack")["step"] == 1
        assert socket.next("state")["round"] == 2
    assert http.get(f"{server.url}/api/battles/{game.id}/", headers=ardent.headers).status_code == 404


def test_every_ready_made_campaign_starts_and_plays_a_turn(server):
    for each in http.get(f"{server.url}/api/campaigns/").json():
        game = campaign(server, each["id"], computer=each["seats"][1:])
        assert play_turn(game)["round"] == 2


@pytest.mark.parametrize(
    ("side", "paid"), [({}, True), ({"conquers": False}, False), ({"conquers": False, "taxes": True}, True)]
)
def test_traders_and_raiders_get_no_taxes_unless_the_file_says_so(server, side, paid):
    file = small_war()
    file["sides"][0] |= side
    file["options"] = {"fleet_years": 1}
    view = campaign(server, file).seats[0].get()["view"]
    assert (view["forces"][0]["income"] > 0, bool(view["budgets"])) == (paid, paid)


def test_the_map_is_in_no_state_and_is_cached(server):
    ardent = campaign(server).seats[0]
    chart = ardent.ask("GET", "map/")
    assert [world["name"] for world in chart.json()["map"]["sectors"][0]["worlds"]][:2] == ["Ardent", "Brine"]
    assert "immutable" in chart.headers["Cache-Control"]
    assert ardent.ask("GET", "map/", headers={"If-None-Match": chart.headers["ETag"]}).status_code == 304
    assert "C7A5564-9" not in ardent.ask("GET").text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file["sides"][1].update(capital="Cindre"), "called “Cindre” (at side 2, capital)"),
        (lambda file: file["sides"][0].update(allegiances=["Zh"]), "has that allegiance; there are Ar, Na"),
        (lambda file: file["sides"][0].update(worlds=9), "ask for 9 worlds, and the map has 1"),
        (lambda file: file["sides"][0].update(credit=1), "There is no key `credit`"),
        (lambda file: file["sides"][0].update(designs=["yatch"]), "no design called 'yatch' (at side 1, design 1)"),
        (lambda file: file["sides"][1].update(holds=["Brine", "Brine"], name="Ardent League"), "Two sides are named"),
        (lambda file: file["sides"][0]["depots"][0].update(stock={"rum": 1}), "no good called 'rum'"),
        (lambda file: (first := file["map"]["sectors"][0]).update(text=first["text"] + "0105\tX\tA56"), "line 6"),
        (lambda file: file.update(theatre="land"), "The theatre is stars"),
    ],
)  # fmt: skip
def test_a_fault_in_the_file_is_named_with_its_place(server, change, cause):
    change(file := small_war())
    refused = http.post(f"{server.url}/api/campaigns/", json={"scenario": file})
    assert (refused.status_code, cause in messages(refused)) == (400, True), refused.text


def test_a_generated_map_gives_each_side_a_capital_and_its_share_of_worlds(server):
    sides = [{"name": name, "worlds": 5} for name in "AB"]
    view = campaign(server, {"title": "Seeded", "map": {"seed": "x"}, "sides": sides}).referee.get()["view"]
    assert [(len(side["holds"]), side["capital"] in side["holds"]) for side in view["sides"]] == [(5, True)] * 2


def own_design(person, name):
    design = person.get("designs/scout/")["design"] | {"name": name}
    return person.post("designs/", **design).raise_for_status().json()["id"]


def test_a_file_can_name_its_authors_own_designs_and_fleets_and_nobody_elses(server):
    author, file = Person(server), small_war()
    plan = {"name": "Mine", "squadrons": [{"design": own_design(author, "Wren"), "count": 2}]}
    file["sides"][1]["fleets"][0]["shipyard"] = author.post("fleets/", **plan).raise_for_status().json()["id"]
    game = campaign(server, file, {"Authorization": f"Bearer {author.token}"})
    assert list(ships(game.referee.get()["view"], "Cinder Combine")) == ["=Magpie", "Wren 1", "Wren 2"]
    assert Person(server).post("campaigns/", scenario=file).status_code == 400


def test_a_player_brings_in_a_design_in_secret_and_only_for_their_own_seat(server):
    game, player = campaign(server), Person(server)
    ardent, cinder, id = player.take(game.seats[0]), game.seats[1], own_design(player, "Nightjar")
    before = cinder.ask("GET").text
    assert ardent.edit("design", seat="Cinder Combine", id=id).status_code == 403
    assert cinder.edit("design", seat="Cinder Combine", id=id).status_code == 404
    ardent.edit("design", seat="Ardent League", id=id).raise_for_status()
    assert "Nightjar" in [quote["order"]["design"] for quote in ardent.get()["choices"]["yards"][0]["quotes"]]
    assert cinder.ask("GET").text == before


def test_the_ledger_adds_up_to_what_the_side_has_and_forgets_what_a_rewind_undid(server):
    game = campaign(server)
    ardent = game.seats[0]
    play_turn(game)
    game.referee.act("rewind", step=1).raise_for_status()
    play_turn(game, fleets={"First Fleet": {"tasks": [{"do": "jump", "to": BRINE}]}})
    game.referee.edit("grant", side="Ardent League", credits=5).raise_for_status()
    totals, (force,) = Counter(), ardent.get()["view"]["forces"]
    for line in ardent.get("ledger/"):
        totals[line["good"]] += Decimal(line["change"])
    assert (totals["credits"], totals["hulls"]) == (force["credits"], 3)
    assert totals["fuel"] * 1000 == force["fleets"][0]["stocks"]["fuel"] + force["depots"][0]["stocks"]["fuel"]
    assert {line["side"] for line in game.referee.get("ledger/")} == {"Ardent League", "Cinder Combine"}
    news = ardent.get("news/1/")["items"]
    assert any(item["section"] == "movements" and "Brine" in item["text"] for item in news)
    assert sum("granted" in item["text"] for item in news) == 1
    assert ardent.ask("GET", "news/2/").status_code == 404


def test_a_spreadsheet_reads_names_in_the_ledger_as_text_and_amounts_as_numbers(server):
    game = campaign(server)
    game.referee.edit("grant", side="Cinder Combine", credits=-5, note='@SUM(1);=2,"é"').raise_for_status()
    file = game.seats[1].ask("GET", "ledger.csv", headers={"Accept": "text/csv"})
    rows = list(csv.DictReader(file.content.decode("utf-8-sig").splitlines()))
    assert {row["holder"] for row in rows} == {"Treasury", "'=Magpie"}
    assert (rows[-1]["change"], rows[-1]["note"]) == ("-5", '\'@SUM(1);=2,"é"')


def test_the_example_in_the_manual_starts_and_comes_back_the_same_from_its_download():
    (example,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/campaign-files.md").read_text(), re.DOTALL)
    for file in (read_campaign(example.encode(), "example"), *ready_made().values()):
        assert setup_of(read_campaign(write_campaign(file), "again")) == setup_of(file)
