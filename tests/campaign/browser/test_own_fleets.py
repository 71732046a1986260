"""Players buy their own fleets and meet, and the referee ends the battle that they leave unfought."""

from playwright.sync_api import expect

from tests.campaign.browser.admiral import end_week, fill
from tests.campaign.browser.test_star_war import VERGE
from tests.combat.browser.player import PHONE


def found_the_war(referee):
    page = referee.page
    page.goto(f"{referee.url}/campaigns/new/stars/")
    upload = {"name": "verge.sec", "mimeType": "text/plain", "buffer": VERGE.encode()}
    page.get_by_label("Sector or subsector files").set_input_files(upload)
    for nth, capital in enumerate(("Ardent", "Cinder")):
        for field, value in {"capital": capital, "worlds": "0", "fleet_budget": "600"}.items():
            page.locator(f"[name=side{nth}-{field}]").fill(value)
        page.locator(f"[name=side{nth}-0-ships]").select_option("")
    page.get_by_label("Upkeep").select_option("running_costs")
    page.get_by_label("Building times").select_option("book_2")
    referee.button("Next: who plays").click()
    for label, holder in {"Spinward": "friend", "Trailing": "friend", "Referee": "me"}.items():
        page.get_by_label(label, exact=label == "Referee").select_option(holder)
    referee.button("Start the campaign").click()
    referee.settle()


def test_from_a_budget_and_a_mortgage_to_a_haven_and_a_battle_that_the_computer_finishes(admiral):
    referee, spinward, trailing = admiral(), admiral(), admiral(PHONE)
    found_the_war(referee)
    expect(referee.page.get_by_text("MCr600 for a starting fleet")).to_have_count(2)
    spinward.join(referee.invitation("Spinward"))
    trailing.join(referee.invitation("Trailing"))
    for each, number, left in ((spinward, "2", "MCr31.51 left"), (trailing, "1", "MCr282.78 left")):
        shop = each.orders.get_by_role("region", name="Starting fleet")
        fill(shop, Class="Warden · Patrol cruiser · 400 t", Number=number)
        each.button("Buy them").click()
        expect(shop.get_by_role("status")).to_contain_text(left)
    fill(spinward.orders, Buy_on_a_mortgage=True, Design="Tinker · Free trader · 200 t")
    spinward.button("Order the building").click()
    expect(spinward.tasks.last).to_contain_text("MCr18.53 down, and Cr367,641 a month from delivery in 48 weeks")
    end_week(1, spinward, trailing)

    for each in (spinward, trailing):
        each.turn_to("Fleet")
        each.send_to("Brine")
        expect(each.orders).to_contain_text("Reaches Brine in week 2")
    end_week(2, spinward, trailing)
    trailing.orders.get_by_label("If you jump out, make for").select_option(label="Ardent, 1 parsec")
    expect(trailing.page.get_by_role("log")).to_contain_text("are to make for Ardent")

    referee.page.on("dialog", lambda dialog: dialog.accept())
    referee.button("Have the computer finish it").click()
    expect(spinward.page.get_by_role("link", name="Fight it")).to_have_count(0, timeout=60_000)
