"""A referee paints a sea, and a player on a phone sails it; and the pages beside the map."""

from playwright.sync_api import expect

from tests.campaign.wars import SMALL_WAR
from tests.combat.browser.player import PHONE


def paint_an_island_with_a_port(referee):
    page = referee.page
    page.goto(f"{referee.url}/campaigns/new/sea/")
    easel = page.get_by_role("application")
    box = easel.bounding_box()
    middle = box["x"] + box["width"] / 2
    page.mouse.move(middle, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(middle, box["y"] + box["height"] - 60)
    page.mouse.up()
    referee.button("Port").click()
    easel.focus()
    for key in ["ArrowRight"] * 8 + ["ArrowDown"] * 6 + ["Space"]:
        page.keyboard.press(key)
    page.get_by_label("Name of the port at 0907").fill("O'Dell's <Quay>")
    page.locator("[name=side1-0-at]").fill("1907")


def test_from_a_painted_sea_round_an_island_to_a_battle_entered_by_hand(admiral):
    referee, west = admiral(), admiral(PHONE)
    paint_an_island_with_a_port(referee)
    referee.button("Next: who plays").click()
    for label, holder in {"West": "friend", "East": "friend", "Referee": "me"}.items():
        referee.page.get_by_label(label, exact=label == "Referee").select_option(holder)
    referee.button("Start the campaign").click()
    west.join(referee.settle().invitation("West"))
    expect(west.page.locator(".port text")).to_have_text(["Westport", "Eastport", "O'Dell's <Quay>"])

    referee.edit("Damage a ship", Side="West", Flotation_or_lift_lost="7")
    expect(west.drawer("Ships")).to_contain_text("Flotation 743 of 750")

    west.send_to("1907")
    expect(west.orders.locator(".forecast summary").first).to_contain_text("Reaches hex 1907 in turn 1")
    assert west.page.locator(".route > path").get_attribute("d").count("L") > 16
    west.commit()
    referee.page.on("dialog", lambda dialog: dialog.accept())
    referee.page.get_by_role("button", name="Resolve").click()
    west.page.get_by_role("link", name="Fight it").click()
    expect(west.page.locator(".masthead h1")).to_contain_text("The battle of hex")

    referee.page.get_by_role("link", name="Rule on it").click()
    referee.page.get_by_label("Who holds the field").select_option("West")
    ships = referee.page.locator("form.result fieldset")
    ships.nth(0).get_by_label("Bunkers").fill("100")
    ships.nth(2).get_by_label("Fate").select_option(label="Taken by West")
    ships.nth(3).get_by_label("Fate").select_option(label="Destroyed")
    referee.button("Enter the result").click()
    expect(referee.page.get_by_text("The result is entered.")).to_be_visible()

    west.page.get_by_role("link", name="Back to the campaign").click()
    expect(west.settle().gauge("Fuel")).to_have_attribute("max", "960")
    west.page.goto(f"{west.page.url}news/")
    expect(west.page.locator(".items").first).to_contain_text("West won the battle of hex")
    west.page.get_by_role("link", name="Ledger").click()
    west.page.get_by_label("Good").select_option("hulls")
    west.button("Show").click()
    expect(west.page.locator(".sums dd")).to_have_text(["3"])


def test_a_campaign_file_is_refused_by_line_then_started_and_given_a_design(admiral):
    league = admiral(PHONE)
    page, text = league.page, SMALL_WAR.read_text()

    def upload(text):
        page.get_by_label("Campaign file").set_input_files(
            {"name": "war.toml", "mimeType": "text/plain", "buffer": text}
        )
        league.button("Next: who plays").click()

    page.goto(f"{league.url}/campaigns/new/file/")
    upload(text.replace('capital = "Cinder"', 'capital = "Cindre"').encode())
    expect(page.get_by_role("alert")).to_contain_text("war.toml: line 30: The map has no world or hex called “Cindre”")
    upload(text.replace("\n", "\r\n").encode("utf-8-sig"))
    with page.expect_download() as download:
        league.button("Download its file").click()
    page.goto(f"{league.url}/campaigns/new/file/")
    upload(download.value.path().read_bytes())
    page.get_by_label("Cinder Combine").select_option("computer")
    league.button("Start the campaign").click()
    page.goto(f"{league.settle().page.url}designs/")
    page.get_by_label("Design", exact=False).first.select_option("destroyer")
    league.button("Bring it in").click()
    expect(page.locator("tbody tr")).to_have_count(4)
    page.goto(f"{league.url}/games/")
    expect(page.locator(".card.chosen")).to_contain_text("Ardent League · turn 1")
