"""The built-in scenarios, fleets pasted as text, and whole battles through the server."""

import json
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from combat.muster import Force, Terms
from combat.rules.line import ruleset
from combat.rulesets.line.muster import line_setup
from combat.rulesets.starships import design_of
from combat.scenarios import ScenarioError, built_in
from combat.scenarios.files import read_scenario
from shipyard.rules.design import Magazine
from shipyard.rules.exchange.usp_writer import usp_block
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import Fleet, Limits, Squadron
from shipyard.rules.tournament import fleet_sheet
from shipyard.ship_files import read_file
from shipyard.stock import stock_designs
from tabletop.rules.codec import Codec
from tabletop.rules.match import Match
from tests.plumbing.clients import battle, messages
from tests.plumbing.server import ROOT
from traveller.cli import main


def played(setup, game):
    """The winner, and the kinds of event on the way."""
    match = Match(ruleset, setup, bytes([game]))
    step, kinds = match.start(match.sides), set()
    while not step.state.outcome:
        step = match.advance(step.state, {}, match.sides)
        kinds |= {type(record.event).__name__ for record in step.records}
    return step.state.outcome.winner, kinds


@pytest.mark.parametrize(
    ("id", "games", "turns_on"),
    [
        ("cruiser-duel", 100, {"Volley"}),
        ("carrier-action", 15, {"Moved", "Resupplied"}),
        ("siege", 15, {"Bombarded", "Resupplied"}),
        ("trillion-credit", 6, {"Beaten", "Repairs"}),
    ],
)
def test_a_scenario_is_decided_four_times_in_five_and_either_side_can_win(id, games, turns_on):
    setup = built_in()[id].setup()
    winners, kinds = zip(*(played(setup, game) for game in range(games)), strict=True)
    assert Counter(winners)[None] <= games / 5
    assert set(winners) >= {seat.side for seat in setup.seats}
    assert sum(turns_on <= each for each in kinds) >= games / 2


def test_the_trillion_credit_fleets_keep_the_tournaments_limits_and_share_no_design():
    scenario = built_in()["trillion-credit"]
    limits = Limits(budget=1_000_000, tech_level=13, jump=3, maneuver=1, pilots=200, refuelling=True)
    for seat in scenario.seats:
        squadrons = tuple(Squadron(design=design_of(scenario, each), count=each.count) for each in seat.squadrons)
        sheet = fleet_sheet(Fleet(name=seat.name, squadrons=squadrons), limits)
        assert (sheet.problems, sheet.ships) == ((), 100)
        assert sheet.price > 980_000
    first, second = ({each.design for each in seat.squadrons} for seat in scenario.seats)
    assert first.isdisjoint(second)


def test_two_fleets_pasted_as_usp_text_fight_with_no_editing():
    def pasted(seat, **counts):
        text = "\n\n".join(usp_block(stock_designs()[name.replace("_", "-")], n) for name, n in counts.items())
        squadrons = tuple(Squadron(design=each.design, count=each.count) for each in read_file(text.encode()).ships)
        return Force(seat=seat, side=seat, fleet=Fleet(name=seat, squadrons=squadrons))

    setup = line_setup([pasted("Navy", heavy_cruiser=2, destroyer=4), pasted("Raider", missile_cruiser=3)], Terms())
    assert len(setup.ships) == 9
    winner, kinds = played(setup, 0)
    assert (winner, "Beaten" in kinds) == ("Navy", True)


def test_a_magazine_added_to_a_pasted_ship_counts_although_its_printed_figures_stand():
    (pasted,) = read_file(usp_block(stock_designs()["missile-cruiser"], 1).encode()).ships
    bays = tuple(
        replace(bay, magazine=Magazine(rounds=4)) if bay.weapon == "missile" else bay for bay in pasted.design.bays
    )
    assert pasted.design.printed
    assert not profile_of(pasted.design).magazines
    assert profile_of(replace(pasted.design, bays=bays)).magazines


@pytest.mark.parametrize(
    ("squadron", "fault"),
    [
        ('name = "B", design = "ark"', "line 8: There is no design “ark”"),
        ('name = "B", design = "fighter", aboard = "A"', "line 8: Raider has no free squadron called “A”"),
        ('name = "B", design = "scout", names = ["X", "Y"]', "line 8: There are 2 names for a count of 1"),
        ('name = "B", design = "scout", count = 2, names = ["X", "X"]', "line 8: Two ships are named X"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_line(squadron, fault):
    seats = (("Navy", 'name = "A", design = "escort"'), ("Raider", squadron))
    text = 'title = "T"\nruleset = "line"\n' + "".join(
        f'[[seats]]\nname = "{n}"\nsquadrons = [{{ {s} }}]\n' for n, s in seats
    )
    with pytest.raises(ScenarioError, match=fault):
        read_scenario(text.encode(), "file.toml")


def test_a_refereed_battle_through_the_api_is_verified_die_by_die(server, tmp_path):
    game = battle(server, "cruiser-duel", referee=True, stops="one")
    navy, rebels = game.seats
    assert navy.get()["covers"] == ["formation", "combat"]
    assert messages(navy.commit(1, combat={"squadrons": {"q2": {}}})) == "You command no squadron with the id 'q2'."
    game.referee.edit("add", name="Latecomer", seat="Navy", design="destroyer").raise_for_status()
    game.referee.edit("modifier", ship="s1", modifier=2).raise_for_status()
    assert (
        messages(game.referee.edit("damage", ship="s2", system="black_globe", points=1))
        == "Winter Oath has no black globe."
    )
    assert rebels.news() == ["The referee adds Latecomer to the ships of Navy."]
    assert set(rebels.get()["view"]["interiors"]) == {"s2"}

    game.play_out("suggested_orders")
    export = navy.get("export/")
    volleys = [event for step in export["steps"] for event in step["events"] if event["kind"] == "volley"]
    assert sum(side["hits"] for side in navy.get("report/")["sides"].values()) == sum(v["hits"] for v in volleys)

    def verify():
        (tmp_path / "battle.json").write_text(json.dumps(export))
        return CliRunner().invoke(main, ["verify", str(tmp_path / "battle.json")]).exit_code

    assert verify() == 0
    volleys[0]["hits"] += 1
    assert verify() == 1
    volleys[0]["hits"] -= 1
    volleys[0]["dice"][-1] = volleys[0]["dice"][-1] % 6 + 1
    assert verify() == 1


def test_the_examples_in_the_guide_to_orders_are_accepted():
    guide = (ROOT / "docs/orders-line.md").read_text()
    orders, scenario = re.findall(r"```(?:json|toml)\n(.*?)```", guide, re.DOTALL)
    assert "Bombarded" in played(read_scenario(scenario.encode(), "guide").setup(), 0)[1]
    match = Match(ruleset, built_in()["trillion-credit"].setup(), b"")
    view = match.view(match.start(()).state, match.viewer("Regency"))
    assert match.check(view, Codec(ruleset).read_orders(orders.encode())) == []
