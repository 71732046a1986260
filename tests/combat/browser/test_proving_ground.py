"""From a design to its results and a replay, by clicking."""

import re

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.combat.browser.test_own_ships import AWKWARD, fits_the_screen, paste
from tests.shipyard.exchange.posts import LANTERN, SQUADRON


def paste_fleet(me, text, name):
    paste(me, text)
    me.page.get_by_label("Fleet's name").fill(name)
    me.button("Save as a fleet").click()


def test_a_pasted_fleet_is_tried_on_a_phone_and_one_battle_is_watched(player):
    me = player(PHONE)
    page = me.page
    paste_fleet(me, SQUADRON, AWKWARD)
    me.button("Prove it").click()
    page.get_by_role("group", name="Against").get_by_label("Ship or fleet").select_option("design:scout")
    page.get_by_role("group", name="Against").get_by_label("How many").fill("1")
    page.get_by_label("Battles", exact=True).fill("10000")
    assert fits_the_screen(me)
    me.button("Run the trial").click()

    expect(page.get_by_role("heading", name="Wins so far")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_accessible_name(re.compile("of 10,000 battles played"))
    me.button("Stop").click()
    expect(page.get_by_role("main")).to_contain_text("It stopped after")
    expect(page.get_by_role("list", name="Win rates")).to_contain_text(AWKWARD)
    losses = page.get_by_role("region", name="Losses by class")
    expect(losses).to_contain_text(re.compile(r"Anvil.* of 3.*Gnat.* of 24", re.S))
    assert fits_the_screen(me)

    page.get_by_role("button", name="A typical").first.click()
    expect(page.locator(".verdict")).to_be_visible()
    page.get_by_label("Time line").fill("1")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Round 1")


def test_two_pasted_fleets_fight_a_line_battle_with_no_editing(player):
    me = player()
    page = me.page
    paste_fleet(me, LANTERN + "\n" + LANTERN.replace("Lantern", "Candle"), "Lights")
    paste_fleet(me, SQUADRON, "Club night")
    me.button("Fight it").click()
    page.get_by_role("link", name="Line battle").click()
    page.get_by_role("group", name="Their ships").get_by_label("Ship or fleet").select_option(label="Lights · 2 ships")
    page.get_by_label("One stop a round").check()
    me.button("Start the battle").click()
    expect(page).to_have_title(re.compile("Club night v Lights"))
    me.play_to_the_end()
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("battle-screen")).to_contain_text("Candle")


def test_two_vessels_are_tried_in_open_water_and_one_battle_is_watched(player):
    me = player()
    page = me.page
    page.goto(f"{me.url}/shipyard/vessels/ironclad/")
    page.get_by_role("link", name="Prove it").click()
    page.get_by_label("Battles", exact=True).fill("3")
    me.button("Run the trial").click()
    page.get_by_label("Or battle number").fill("2")
    me.button("Watch").click()
    expect(page.locator(".verdict")).to_be_visible()
    expect(page).to_have_title(re.compile("Adamant v .*, battle 2"))
