"""What every ruleset gets from its rulebook, through a real server."""

import html
import re

import pytest

from combat.rulesets import RULEBOOKS
from tests.combat.proving.test_trials import once
from tests.combat.test_fleet_api import LENIENT, post
from tests.plumbing.clients import http, messages
from tests.shipyard.exchange.posts import LANTERN, SQUADRON
from tests.tabletop.test_schema import faults

each_ruleset = pytest.mark.parametrize("book", RULEBOOKS.values(), ids=RULEBOOKS)


@each_ruleset
def test_a_scenario_is_listed_downloaded_uploaded_copied_and_played(player, book):
    me, id = player(), book.built_in[0]
    assert {"id": id, "ruleset": book.name}.items() <= next(
        row for row in me.get("/api/scenarios/").json()["scenarios"] if row["id"] == id
    ).items()
    original = me.get(f"/api/scenarios/{id}/").json()["scenario"]
    uploaded = post(me, "/api/scenarios/upload/", content=me.get(f"/api/scenarios/{id}/file/").content)
    assert uploaded["scenario"] == post(me, "/api/scenarios/", original)["scenario"] == original
    copy = post(me, f"/api/scenarios/{uploaded['id']}/copy/")["id"]
    assert post(me, "/api/scenarios/check/", original)["problems"] == []

    seats = {f"seat_{nth}": "computer" if nth else "me" for nth in range(len(original["seats"]))}
    page = me.post(f"/battles/new/?scenario={copy}", data=seats | {"clock": 86_400}, follow_redirects=True)
    assert f"/static/{book.name}/main.js" in page.text
    assert {me.get(asset).status_code for asset in re.findall(r'"(/(?:static|rules)/[^"]+)"', page.text)} == {200}
    assert me.get(f"/api{page.url.path}").json()["your_move"]


@each_ruleset
def test_a_scenario_is_edited_as_text_and_a_fault_names_its_line(player, book):
    me = player()
    id = post(me, f"/api/scenarios/{book.built_in[0]}/copy/")["id"]
    page = me.get(f"/scenarios/{id}/text/").text
    lines = html.unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", page, re.S)[1]).split("\n")
    at = lines.index("[[seats]]") + 1

    def save(line):
        return me.post(
            f"/scenarios/{id}/text/", data={"text": "\r\n".join([*lines[:at], line, *lines[at:]]), "version": 1}
        )

    refused = save("colour = 3")
    assert (refused.status_code, f"line {at + 1}: There is no key `colour`" in refused.text) == (400, True)
    assert "colour = 3" in refused.text
    lines.insert(0, 'notes = "Mine"')
    lines = [line for nth, line in enumerate(lines) if not (nth and line.startswith("notes = "))]
    assert save("").status_code == 302
    assert me.get(f"/api/scenarios/{id}/").json()["scenario"]["notes"] == "Mine"


@each_ruleset
def test_the_form_has_words_for_every_switch_and_for_no_option_that_is_not_there(book):
    assert set(book.options) <= set(book.plain_options())
    assert {name for name, value in book.plain_options().items() if isinstance(value, bool)} <= set(book.options)


def test_an_unknown_ruleset_in_a_file_names_its_line(player):
    answer = player().post("/api/scenarios/upload/", content='title = "x"\nruleset = "chess"\n')
    assert "line 2: There is no ruleset 'chess'; there are vector, line" in messages(answer)


def test_two_pasted_fleets_fight_a_line_battle_by_challenge(player):
    host, guest = player(), player()
    mine, theirs = (
        post(p, "/api/imports/?fleet=F", content=t)["fleet"] for p, t in [(host, SQUADRON), (guest, LANTERN)]
    )
    wanted = {"ships": {"fleet": mine}, "ruleset": "line", "terms": LENIENT, "options": {"crew_sections": True}}
    challenge = post(host, "/api/challenges/", wanted | {"stops": "one"})
    assert "Line battle" in guest.get(challenge["url"]).text
    accepted = post(guest, f"/api/challenges/{challenge['id']}/accept/", {"fleet": theirs})
    battle = f"/api/battles/{accepted['battle']}/"
    assert guest.get(battle).json()["covers"] == ["formation", "combat"]
    post(guest, f"{battle}acts/", {"act": {"kind": "resign"}})
    setup = host.get(f"{battle}export/").json()["setup"]
    assert (len(setup["ships"]), setup["options"]) == (28, {"crew_sections": True})


def test_each_ruleset_has_its_own_limits_options_and_stops(player):
    me, swarm = player(), [{"design": "fighter", "count": 300}, {"design": "dreadnought"}]
    assert post(me, "/api/battles/", {"fleets": swarm, "ruleset": "line"})["id"]
    for wanted, cause in [
        ({"fleets": swarm}, "at most 120 ships a side, and this one has 300. A line battle has room."),
        ({"fleets": [*swarm, {"design": "scout"}], "ruleset": "line"}, "at most 2 sides"),
        ({"scenario": "cruiser-duel", "options": {"waves": 2}}, "unknown field `waves`"),
        ({"scenario": "cruiser-duel", "stops": "every_phase"}, "has these: two, one"),
        ({"scenario": "cruiser-duel", "split": [{"seat": "x"}]}, "no posts to share out"),
        ({"scenario": "duel", "ruleset": "line"}, "is for the vector ruleset"),
    ]:
        answer = me.post("/api/battles/", json=wanted)
        assert (answer.status_code, cause in messages(answer)) == (400, True), answer.text


def test_the_schema_describes_the_scenarios_and_trials_of_every_ruleset(server, player):
    me, schema = player(), http.get(f"{server.url}/api/schema/?format=json").json()
    for book in RULEBOOKS.values():
        answer = me.get(f"/api/scenarios/{book.built_in[0]}/").json()
        assert faults(schema, schema["paths"]["/api/scenarios/{id}/"]["get"]["responses"]["200"], answer) == []
        wanted, operation = {"scenario": answer["scenario"], "games": 1}, schema["paths"]["/api/trials/"]["post"]
        assert faults(schema, operation["requestBody"], wanted) == []
        assert faults(schema, operation["requestBody"], {"scenario": answer["scenario"] | {"seats": 1}}) != []
        trial = once(me, post(me, "/api/trials/", wanted))
        assert faults(schema, operation["responses"]["201"], trial) == []
