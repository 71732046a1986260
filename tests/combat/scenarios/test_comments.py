"""An author's comments last through every way of saving a scenario."""

import copy
import tomllib

import pytest
from playwright.sync_api import expect

from combat.scenarios.faults import shaped
from combat.scenarios.revising import revised
from tests.combat.scenarios.test_api import Client
from tests.combat.scenarios.test_files import EVERYTHING

FILE = """# For Thursday.
title = "Picket"  # Working title.

[[seats]]
name = "Navy"

[[seats.ships]]
name = "First"  # Expendable.
design = "scout"
at = [0, 0]

[[seats.ships]]
name = "Second"  # The flagship.
design = "escort"
at = [1, 0]  # Well back.

[[seats]]
name = "Raider"
ships = [{ name = "Wolf", design = "corsair", at = [20, 0] }]
"""


def test_a_comment_stays_with_its_ship_when_the_one_before_is_removed():
    data = tomllib.loads(FILE)
    data["seats"][0]["ships"] = [data["seats"][0]["ships"][1] | {"at": [2, 0]}]
    first = FILE[FILE.index("[[seats.ships]]") : FILE.rindex("[[seats.ships]]")]
    assert revised(FILE, shaped(data)) == FILE.replace(first, "").replace("[1, 0]", "[2, 0]")


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data["seats"].pop(1),
        lambda data: data["seats"].insert(0, copy.deepcopy(data["seats"][0]) | {"name": "Twin"}),
        lambda data: data["seats"][2]["ships"].pop(0),
        lambda data: data["seats"][0]["ships"][0].pop("damage"),
        lambda data: data["designs"].update(hulk=data["designs"]["barge"]),
        lambda data: data.update(goals=[], options={}, notes='Two\n"lines"'),
    ],
)
def test_a_revised_file_reads_as_the_changed_scenario_and_has_its_comment(change):
    change(data := tomllib.loads(EVERYTHING))
    text = revised(EVERYTHING, shaped(data))
    assert shaped(tomllib.loads(text)) == shaped(data)
    assert "# It comes late." in text


def test_comments_are_uploaded_changed_copied_and_downloaded(server):
    me = Client(server)
    kept = me("POST", "scenarios/upload/", content=FILE.replace("\n", "\r\n").encode("utf-8-sig")).json()
    path = f"scenarios/{kept['id']}/"
    assert me("GET", path + "file/").text == FILE
    me("PUT", path, kept["scenario"] | {"title": "Screen"})
    assert me("GET", path + "file/").text == FILE.replace("Picket", "Screen")
    twin = me("POST", path + "copy/").json()["id"]
    assert me("GET", f"scenarios/{twin}/file/").text == FILE.replace("Picket", "Screen (copy)")


def test_the_text_editor_keeps_comments_and_lets_them_be_deleted(server, browser):
    with browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.goto("/scenarios/duel/text/")
        for text in FILE, "\n".join(line.partition("#")[0] for line in FILE.splitlines()):
            page.get_by_label("The scenario as text").fill(text)
            page.get_by_role("button", name="Save").click()
            expect(page.get_by_role("heading", name="Picket")).to_be_visible()
            page.goto(page.url + "text/")
            if text is FILE:
                expect(page.get_by_label("The scenario as text")).to_have_value(FILE)
        assert "#" not in page.get_by_label("The scenario as text").input_value()
