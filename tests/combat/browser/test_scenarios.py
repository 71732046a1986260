"""Every built-in scenario, played to its end by Suggest and Commit."""

import re

import pytest
from playwright.sync_api import expect

from combat.rulesets import vector
from combat.scenarios import built_in
from tests.combat.browser.player import PHONE


def test_play_now_gives_a_lesson_at_each_of_the_first_stops(player):
    me = player(PHONE)
    me.page.goto(me.url)
    me.button("Play now").click()
    me.settle()
    for lesson in built_in()["first-duel"].lessons:
        expect(me.page.get_by_text(lesson.text)).to_be_visible()
        me.play_on()
        if me.finished:  # A critical hit can end it in any round.
            return
    expect(me.page.get_by_text(lesson.text)).to_have_count(0)
    me.play_to_the_end()


@pytest.mark.parametrize("id", [id for id in vector.RULEBOOK.built_in if "duel" not in id])
def test_a_scenario_is_played_to_its_end(player, id):
    me = player()
    me.page.goto(f"{me.url}/battles/new/")
    me.page.get_by_role("link", name=built_in()[id].title, exact=True).click()
    for seat in me.page.get_by_role("group", name="Who plays").get_by_role("combobox").all()[1:]:
        seat.select_option("computer")
    me.page.get_by_label("One stop").check()
    me.button("Start the battle").click()
    me.settle().play_to_the_end()
    expect(me.page.locator(".verdict")).to_have_text(re.compile("Victory|A draw"))
