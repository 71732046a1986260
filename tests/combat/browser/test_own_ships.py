"""From the shipyard to a battle, by clicking."""

import re

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.shipyard.exchange.posts import LANTERN, SQUADRON
from tests.shipyard.exchange.test_shipyard_files import hgs

AWKWARD = 'O\'Hara <i>&"x"'


def paste(me, text):
    me.page.goto(f"{me.url}/shipyard/")
    me.page.get_by_role("link", name="Import ships").click()
    me.page.get_by_label("USP text").fill(text)
    me.button("Read the ships").click()


def fits_the_screen(me):
    return me.page.evaluate("document.documentElement.scrollWidth") == me.page.viewport_size["width"]


def test_a_missile_ship_with_a_magazine_is_designed_saved_and_fought(player):
    me = player()
    page = me.page
    page.goto(f"{me.url}/shipyard/designs/new/")
    page.locator("[name=name]").fill("Sheaf")
    me.button("Add turrets").click()
    page.get_by_label("Weapon 1").select_option("missile")
    page.locator("[name='turrets.0.count']").fill("4")
    page.locator("[name='turrets.0.magazine.rounds']").fill("20")
    expect(page.locator("#tally")).to_contain_text("Legal")
    me.button("Save").click()
    page.get_by_role("link", name="Fight it").click()
    page.get_by_label("Designs that break a rule may fight").uncheck()
    page.get_by_role("group", name="Their ships").get_by_label("Ship or fleet").select_option("design:free-trader")
    me.button("Start the battle").click()

    me.settle().play_to_the_end()
    export = page.request.get(page.url.replace("/battles/", "/api/battles/") + "export/").json()
    # Twelve launchers, with twenty rounds behind each.
    assert [each["high_explosive"] for each in export["setup"]["ships"][0]["profile"]["magazines"]] == [240]
    told = [event["text"] for step in export["steps"] for event in step["events"]]
    assert any(re.match("Sheaf declares missiles [(]4[)]", text) for text in told), told
    assert any(text.startswith("Sheaf launches") for text in told), told


def test_a_pasted_fleet_is_reviewed_kept_changed_exported_and_fought_on_a_phone(player):
    me = player(PHONE)
    page = me.page
    paste(me, SQUADRON.replace("B   2 44 1W", "B 2"))
    expect(page.get_by_role("alert")).to_contain_text("Line 6: The USP has 6 weapons")
    expect(page.get_by_label("USP text")).to_have_value(re.compile("Anvil"))
    page.get_by_label("USP text").fill(SQUADRON)
    me.button("Read the ships").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("27 ships in 2 classes")
    expect(page.get_by_role("article", name="Anvil")).to_contain_text("No note defines W")
    assert fits_the_screen(me)
    page.get_by_role("article", name="Anvil").get_by_label("Ships").fill("1")
    page.get_by_label("Fleet's name").fill(AWKWARD)
    me.button("Save as a fleet").click()

    expect(page.get_by_role("heading", level=1)).to_have_text(AWKWARD)
    sums = page.get_by_role("complementary")
    page.get_by_label("Ships", exact=True).last.fill("2")
    expect(sums).to_contain_text(re.compile("Not saved yet.*Ships3.*Pilots4", re.S))
    page.get_by_label("Their names").first.fill("Hammer")
    me.button("Use the 1981 Trillion Credit Squadron limits").click()
    expect(sums).to_contain_text("Gnat has no jump drive")
    page.get_by_role("combobox", name="Design").select_option("scout")
    me.button("Add to the fleet").click()
    expect(sums).to_contain_text(re.compile("Ships4"))
    me.button("Remove Gnat").click()
    expect(sums).not_to_contain_text("Gnat")
    assert fits_the_screen(me)

    me.button("Export").click()
    expect(page.get_by_label("USP text")).to_have_value(re.compile("^1 x Anvil class:\nBM-Anvil +BM-K9026F3"))
    assert fits_the_screen(me)
    page.get_by_role("link", name="Back to the fleet").click()
    me.button("Fight it").click()
    assert fits_the_screen(me)
    me.button("Start the battle").click()
    expect(me.settle().page.locator('.token[data-name="Hammer"]')).to_have_count(1)


def test_files_are_uploaded_and_a_shared_fleet_is_fought_by_its_link(player):
    owner, friend = player(), player()
    owner.page.goto(f"{owner.url}/shipyard/import/")
    files = {"heron.hgs": hgs().replace("\n", "\r\n").encode("cp1252"), "lantern.txt": LANTERN.encode("utf-16")}
    uploads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    owner.page.get_by_label("Or files").set_input_files(uploads)
    owner.button("Read the ships").click()
    owner.button("Save as a fleet").click()
    owner.button("Share the fleet and its 2 private designs by link").click()

    friend.page.goto(owner.page.get_by_label("Link to this fleet").input_value())
    expect(friend.page.get_by_role("main")).to_contain_text(re.compile("1 × Heron, Mk II.*1 × Lantern", re.S))
    friend.page.get_by_role("link", name="Fight against it").click()
    friend.button("Start the battle").click()
    expect(friend.settle().page).to_have_title(re.compile("Vigil v Heron, Mk II fleet"))


def test_a_friend_brings_a_secret_ship_to_a_challenge(player):
    host, guest = player(), player(PHONE)
    host.page.goto(f"{host.url}/battles/muster/?design=corsair")
    host.page.get_by_label("A friend who brings their own ships").check()
    host.page.get_by_label("A word for your friend").fill(AWKWARD)
    host.page.get_by_label("Round limit").fill("123")
    host.button("Make the challenge").click()

    host.page.goto(f"{host.url}/battles/muster/")
    host.page.get_by_role("link", name=AWKWARD).click()

    paste(guest, LANTERN)
    guest.button("Save the design").click()
    guest.page.goto(host.page.get_by_label("Link to this challenge").input_value())
    expect(guest.page.get_by_role("main")).to_contain_text(AWKWARD)
    expect(guest.page.get_by_role("main")).to_contain_text(re.compile(r"Round limit\s*123"))
    assert fits_the_screen(guest)
    guest.button("Accept, and begin").click()
    expect(guest.settle().page.locator('.token[data-name="Lantern"]')).to_have_count(1)
    assert host.settle().page.url == guest.page.url
    for each in (host, guest):
        each.commit()
    host.await_step_after(1)


def test_what_is_typed_in_the_designer_before_its_scripts_arrive_is_worked_out(player):
    designer, held = player(), []
    page = designer.page
    page.route(re.compile("htmx"), lambda route: held.append(route))
    page.goto(f"{designer.url}/shipyard/designs/new/?from=scout", wait_until="commit")
    page.get_by_label("Tons", exact=True).first.fill("4321")
    while not held:
        page.evaluate("0")
    held[0].continue_()
    expect(page.get_by_role("main")).to_contain_text("of 4,321")
