"""Surface scenarios as files, and a whole battle through the API."""

import json

import pytest

from combat.muster import Flotilla
from combat.rulesets import RULEBOOKS
from combat.scenarios import ScenarioError, built_in
from combat.scenarios.files import read_scenario
from combat.scenarios.writing import write_scenario
from shipyard.stock import stock_vessels
from tabletop.rules.verify import Unverified, verify
from tests.combat.surface.test_random_battles import SCENARIOS, between_captains
from tests.plumbing.clients import http, messages
from tests.tabletop.test_schema import faults

FILE = """\
ruleset = "surface"
title = "Fort and ship"

[chart]
shoals = [{ outline = [[0, 0], [900, 0], [900, 900], [0, 900]] }]

[[seats]]
name = "Shore"

[[seats.ships]]
name = "Keep"
vessel = "fort"
at = [800, 800]

[[seats]]
name = "Sea"

[[seats.ships]]
name = "Sorrel"
vessel = "corvette"
at = [5000, 800]
speed = 10
crew = "crack"
gear = { ping = true }
damage = { flotation = 20, fuel_spent = 1.5, ammunition_spent = { 0 = 30 } }

[[goals]]
side = "Sea"
objective = "defeat"
ships = ["Keep"]

[vessels.fort]
name = "Fort"
tonnes = 5000
displacement = 400
crew = 90
weapons = [{ name = "6-inch gun", range = 900, penetration = 7, crew = 8 }]
"""


def test_a_file_brings_its_own_sheets_crews_and_damage_and_is_written_as_it_was_read():
    scenario = read_scenario(FILE.encode(), "fort.toml")
    sorrel = scenario.setup().ships[1]
    assert (sorrel.sheet.quality, sorrel.condition.ammunition_spent) == ("crack", {0: 30})
    assert between_captains(scenario.setup(), b"")[0].outcome.winner
    for each in (scenario, *(built_in()[id] for id in SCENARIOS)):
        assert read_scenario(write_scenario(each), "again.toml") == each


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ('"corvette"', '"sloop"', 20, "There is no vessel “sloop”"),
        ("[5000, 800]", "[500, 800]", 21, "Sorrel needs 4 m of water, and is on land"),
        ("[5000, 800]", "[70000, 800]", 21, "off the chart"),
        ("speed = 10", "speed = 99", 22, "can make at most 31 km/h"),
        ("ping = true", "nets = true", 24, "Sorrel has no torpedo nets"),
        ("0 = 30", "7 = 30", 25, "names weapon 7"),
        ('["Keep"]', '["Sorrel"]', 30, "which is no vessel of an enemy"),
    ],
)
def test_a_fault_names_its_line_and_cause(right, wrong, line, cause):
    with pytest.raises(ScenarioError, match=f"line {line}: .*{cause}"):
        read_scenario(FILE.replace(right, wrong).encode(), "fort.toml")


@pytest.mark.parametrize("id", stock_vessels())
def test_every_stock_vessel_can_be_tried_against_a_corvette(id):
    flotillas = [
        Flotilla(seat=seat, vessel=stock_vessels()[key], count=2) for seat, key in (("A", id), ("B", "corvette"))
    ]
    state, records = between_captains(RULEBOOKS["surface"].trial_of_vessels(flotillas), b"")
    assert state.outcome.reason == records[-1].event.reason


def test_a_program_plays_a_battle_within_the_schema_and_its_export_verifies(server):
    made = http.post(f"{server.url}/api/battles/", json={"scenario": "galleys", "computer": ["King's Fleet"]}).json()
    url, me = f"{server.url}/api/battles/{made['id']}/", {"Authorization": f"Bearer {made['seats'][0]['token']}"}
    schema = http.get(f"{server.url}/api/schema/?format=json").json()
    state = http.get(url, headers=me).json()
    assert faults(schema, schema["paths"]["/api/battles/{id}/"]["get"]["responses"]["200"], state) == []
    ship = next(iter(state["view"]["ships"]))
    refused = http.post(f"{url}orders/", headers=me, json={"step": 1, "orders": {"plot": {ship: {"speed": 99}}}})
    assert (refused.status_code, messages(refused)) == (400, "Swallow: Its speed must be from 0 to 10 km/h.")
    shown = http.post(f"{url}preview/", headers=me, json={"orders": {"plot": {ship: {"toward": [1400, 3900]}}}}).json()
    assert shown["preview"]["plot"][ship]["track"] == [[900, 3900], [1400, 3900]]
    while not (state := http.get(f"{url}?suggest=1", headers=me).json())["finished"]:
        if state["your_move"]:
            sent = http.post(
                f"{url}orders/", headers=me, json={"step": state["step"], "orders": state["suggested_orders"]}
            )
            assert sent.status_code in (200, 409), sent.text
    export = http.get(f"{url}export/", headers=me).json()
    verdict = verify(json.dumps(export))
    assert (verdict.not_rerun, verdict.rolls > 0) == (None, True)
    rolled = next(event for step in export["steps"] for event in step["events"] if event.get("roll"))
    rolled["roll"] += 1
    with pytest.raises(Unverified):
        verify(json.dumps(export))
