"""A referee and two players, one of them on a phone, from an uploaded map to the week after a retrofit."""

import re

from playwright.sync_api import expect

from tests.campaign.browser.admiral import end_week, fill
from tests.combat.browser.player import PHONE

VERGE = """Verge subsector\r
Ardent        0202 A667877-E  N Ri                 503 Ar\r
Brine         0303 C7A5564-9    Fl Ni           A  201 Na\r
Cinder        0403 A567877-E  A Ri                 502 Cn\r
Møller's Rest 0206 E200100-5    Lo                 100 Na\r
"""
TRADERS_FUEL = 2 * 24
"""Two free traders of 200 tons: a tenth for one parsec, and two hundredths for four weeks of power plant 2."""


def found_the_war(referee):
    page = referee.page
    page.goto(f"{referee.url}/campaigns/new/stars/")
    upload = {"name": "verge.sec", "mimeType": "text/plain", "buffer": VERGE.encode("cp1252")}
    page.get_by_label("Sector or subsector files").set_input_files(upload)
    for nth, (name, capital, ships, count) in enumerate(
        [("League", "Ardent", "free-trader", 2), ("Combine", "Cinder", "corsair", 1)]
    ):
        for field, value in {"name": name, "capital": capital, "worlds": "0", "0-count": str(count)}.items():
            page.locator(f"[name=side{nth}-{field}]").fill(value)
        page.locator(f"[name=side{nth}-0-ships]").select_option(f"design:{ships}")
    referee.button("Next: who plays").click()
    for seat in ("League", "Combine"):
        page.get_by_label(seat).select_option("friend")
    page.get_by_label("Referee").select_option("me")
    referee.button("Start the campaign").click()
    referee.settle()


def test_from_an_uploaded_map_through_jump_battle_resupply_and_retrofit(admiral):
    referee, league, combine = admiral(), admiral(), admiral(PHONE)
    found_the_war(referee)
    league.join(referee.invitation("League"))
    combine.join(referee.invitation("Combine"))
    expect(league.page.locator(".world-names text")).to_have_text(["Ardent", "Møller's Rest", "Brine", "Cinder"])
    expect(league.page.locator(".starports text")).to_have_text(["A", "E", "C", "A"])
    expect(league.page.locator(".token")).to_have_count(1)
    expect(referee.page.locator(".token")).to_have_count(2)
    full_load = int(league.gauge("Missiles").get_attribute("max"))

    # Both jump to Brine, one by a tap on the map and one by its name.
    combine.tap_world("Brine")
    expect(combine.orders).to_contain_text("1 parsec from Jackdaw")
    combine.button("Travel here").click()
    league.send_to("brine")
    for each in (league, combine):
        expect(each.orders).to_contain_text("Reaches Brine in week 1")
        expect(each.page.locator(".route .label")).to_have_text("W1")
    end_week(1, league, combine)
    expect(league.page.get_by_role("log")).to_contain_text("have met at Brine")
    expect(league.page.locator("aside.roster")).to_contain_text(re.compile(r"Combine.*week 1.*Brine.*1 × Jackdaw"))
    expect(league.gauge("Fuel")).to_have_js_property("value", TRADERS_FUEL - 2 * (20 + 1))

    combine.button("Evade").click()
    combine.await_saved()

    # They fight a step online, and finish on the tabletop.
    for each in (league, combine):
        each.orders.get_by_role("link", name="Fight it").click()
        expect(each.page.locator("hex-map")).to_be_visible()
    step = league.step
    for each in (league, combine):
        each.follow_suggestion()
    league.await_step_after(step)
    referee.orders.get_by_role("link", name="Rule on it").click()
    ship = lambda name: referee.page.get_by_role("group", name=name).first  # noqa: E731
    fill(referee.page, Who_holds_the_field="League")
    fill(ship("Jackdaw"), Fate="Destroyed")
    fill(ship("Tinker 1"), Hull_points="50", HE_missiles="0")
    referee.button("Enter the result").click()
    for each in (league, combine):
        each.page.get_by_role("link", name="Back to the campaign").click()
        each.await_week(2)
    expect(combine.orders).to_contain_text("There is no fleet to command.")
    combine.button("Drop them").click()
    expect(league.gauge("Missiles")).to_have_js_property("value", full_load // 2)
    expect(league.drawer("Ships (1 damaged)")).to_contain_text("Hull 50 of 95")

    # Home on fuel from the referee, to be restocked, mended and retrofitted.
    league.send_to("0202")
    expect(league.tasks).to_have_text(["Travel to Ardent"])
    referee.page.get_by_role("link", name="Map").click()
    referee.edit("Supply a ship", Side="League", Ship="Tinker 1", Goods="Fuel", Amount_in_tons="21")
    referee.edit("Supply a ship", Side="League", Ship="Tinker 2", Goods="Fuel", Amount_in_tons="21")
    expect(league.orders).to_contain_text("Reaches Ardent in week 2")
    end_week(2, league, combine)
    league.offer("Restock all").click()
    league.offer("Repair all").click()
    league.drawer("Refit, retrofit or lay up")
    league.offer("Flexible batteries for Tinker 2, by the yard").click()
    expect(league.tasks).to_have_count(3)
    end_week(3, league, combine)
    expect(league.gauge("Missiles")).to_have_js_property("value", full_load)
    expect(league.gauge("Fuel")).to_have_js_property("value", TRADERS_FUEL)
    for week in range(4, 12):
        if "(flexible)" in league.drawer("Ships").inner_text():
            break
        end_week(week, league, combine)
    expect(league.drawer("Ships").get_by_role("group", name="Tinker 2")).to_contain_text("Tinker (flexible)")
    expect(league.drawer("Ships")).not_to_contain_text("Hull")

    league.page.get_by_role("link", name="Ledger").click()
    for reason in ("jump", "battle", "repair", "retrofit"):
        expect(league.page.get_by_role("cell", name=reason).first).to_be_visible()
