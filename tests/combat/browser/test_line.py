"""A squadron battle, by clicking and by keyboard."""

import re

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.plumbing.clients import battle


def card(player, name):
    return player.page.locator("line-field").get_by_role("button", name=f"{name}, ").first


def unfold(place, title):
    place.get_by_role("button", name=re.compile(title)).first.click()


def test_two_admirals_and_a_referee_fight_a_squadron_battle_to_its_report(player, server):
    navy = {"name": "Navy", "squadrons": [{"name": "Quiver", "design": "missile-cruiser", "count": 3}]}
    navy["squadrons"].append({"name": "Supply", "design": "supply-ship"})
    raiders = [
        {"name": "<b>Wolf</b>", "design": "corsair", "count": 2},
        {"name": "Vigil", "design": "escort", "count": 2},
    ]
    scenario = {"title": "Wolves", "ruleset": "line", "seats": [navy, {"name": "Raider", "squadrons": raiders}]}
    game = battle(server, scenario, referee=True)
    admiral, raider = (
        player(motion=True).join(game.seats[0].keys["join_url"]),
        player(PHONE).join(game.seats[1].keys["join_url"]),
    )

    referee = player().join(game.referee.keys["join_url"])
    card(referee, "Vigil").get_by_text("Vigil", exact=True).click()
    referee.page.get_by_label("What to do").select_option("damage")
    referee.button("Apply").click()
    expect(raider.page.get_by_role("log")).to_contain_text("The referee damages Vigil 1: 1 point of computer.")

    # A squadron's card moves to the reserve as it is ordered there, and the enemy sees that once the lines have formed.
    expect(admiral.page.get_by_role("region", name="Navy reserve")).to_contain_text("Supply")
    card(raider, "Vigil").tap()
    raider.button("Reserve").click()
    expect(raider.page.get_by_role("region", name="Raider reserve")).to_contain_text("Vigil")
    raider.commit()
    expect(admiral.orders).to_contain_text("You are the last")
    expect(admiral.page.get_by_role("region", name="Raider line")).to_contain_text("Vigil")
    admiral.commit()
    expect(admiral.page.get_by_role("region", name="Raider reserve")).to_contain_text("Vigil")

    # Three cruisers have six bays of factor 9 each. One ship is taken over, and keeps all but one of its bays silent.
    card(admiral, "<b>Wolf</b>").press("Enter")
    expect(admiral.page.get_by_label("Target", exact=True).locator("option:checked")).to_have_text("<b>Wolf</b>")
    admiral.page.get_by_label("Warheads").select_option(label="High explosive")
    admiral.page.get_by_label("Spread").select_option(label="All on one ship")
    effect = admiral.page.get_by_role("group", name="Expected effect")
    expect(effect).to_contain_text("18 × Missiles 9 → <b>Wolf</b> 1")
    admiral.page.get_by_label("Orders for").select_option(label="Quiver 2 (100%)")
    admiral.page.get_by_label("Target", exact=True).select_option(label="Hold fire")
    expect(effect).to_contain_text("12 × Missiles 9")
    unfold(admiral.orders, "Single batteries")
    admiral.page.get_by_label(re.compile(r"^Missiles\s9, mount \d+$")).first.select_option(label="The best target")
    expect(effect).to_contain_text("13 × Missiles 9")
    admiral.await_saved()
    admiral.page.reload()
    expect(effect).to_contain_text("13 × Missiles 9")
    raider.commit()
    admiral.commit()
    expect(admiral.page.locator("line-field line.shot").first).to_be_attached()

    raider.await_step_after(2)
    raider.button("Log").click()
    log = raider.page.locator("dialog")
    unfold(log, "Fire from Navy")
    unfold(log, "fire 12 batteries of missiles")
    expect(log.locator(".working", has_text="To hit").locator(".throw")).to_have_count(12)
    expect(log.get_by_role("link", name="Rule").first).to_have_attribute("href", "/rules/line/#to-hit")
    raider.button("Close").click()
    assert raider.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    while not admiral.finished:
        step = admiral.step
        raider.await_step_after(step - 1)
        raider.commit()
        admiral.play_on()
    expect(admiral.page.locator(".verdict")).to_have_text("Victory")
    report = raider.page.get_by_role("region", name="Navy report")
    unfold(report, "^Quiver")
    unfold(report, "^Round 1")
    expect(report.locator(".working", has_text="To hit").locator(".die")).to_have_count(2 * 12)
    unfold(report, "Quiver 2 fires 1 battery")
    expect(report.locator(".working", has_text="To hit").locator(".die")).to_have_count(2 * 13)
