"""Writing, keeping and starting scenarios, by clicking."""

import re
import tomllib

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.combat.scenarios.test_files import EVERYTHING


def editing(me, path="new"):
    me.page.goto(f"{me.url}/scenarios/{path}/")
    return checked(me).page


def checked(me):
    expect(me.page.locator("scenario-editor")).to_have_attribute("data-checked", "true")
    return me.settle()


def drag(me, selector, to):
    me.page.mouse.move(*me.centre_of(selector))
    me.page.mouse.down()
    me.page.mouse.move(*to, steps=4)
    me.page.mouse.up()


def downloaded(me):
    me.button("Share or download").click()
    with me.page.expect_download() as download:
        me.page.get_by_role("link", name="Download").click()
    return tomllib.loads(download.value.path().read_text("utf-8"))


def fits_the_screen(me):
    return me.page.evaluate("document.documentElement.scrollWidth") == me.page.viewport_size["width"]


def test_ships_counters_and_worlds_are_dragged_and_the_file_says_where(player):
    me = player()
    page = editing(me)
    navy, raider = '[data-name="Long Patience"]', '[data-name="Red Harvest"]'
    me.button("Worlds").click()
    me.button("Add a planet").click()
    drag(me, ".globe", me.centre_of(f"{raider} .counter"))
    drag(me, f"{raider} path", me.centre_of(f"{navy} path"))
    expect(page.get_by_label("Position q")).to_have_value("-12")
    me.button("Undo").click()
    drag(me, f"{navy} .counter", checked(me).centre_of(f"{raider} path"))

    file = downloaded(me)
    # The ships of a new scenario start at [-12, 2] and [12, -2], and the second has the vector [-2, 0].
    assert (file["worlds"][0]["at"], file["seats"][0]["ships"][0]["vector"]) == ([10, -2], [24, -4])


def test_a_scenario_is_written_by_keyboard_on_a_phone_mended_tried_and_started(player):
    me = player(PHONE)
    page = editing(me)
    problems = page.get_by_role("region", name="Problems")
    me.button("Add a seat").press("Enter")
    expect(problems).to_have_text("Seat has no ship.")
    me.button("Save").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Seat has no ship")
    seat = page.get_by_role("region", name="Seat Seat")
    seat.get_by_text("Add ships").press("Enter")
    seat.get_by_label("Design or fleet").select_option("design:scout")
    seat.get_by_label("How many").fill("2")
    seat.get_by_label("How many").press("Enter")
    expect(problems).to_be_empty()
    assert fits_the_screen(me)

    me.button("Goals").press("Enter")
    me.button("Add a goal").press("Enter")
    me.button("Ships").press("Enter")
    me.button("Red Harvest").press("Enter")
    page.get_by_label("Name", exact=True).fill("<b>Magpie")
    page.locator("hex-map svg").press("ArrowRight")
    expect(page.get_by_label("Position q")).to_have_value("13")
    page.get_by_label("Vector q").fill("999")
    expect(problems).to_contain_text("speed of at most 200")
    me.button("Settings").press("Enter")
    page.get_by_label("Round limit").fill("1")
    problems.get_by_role("button").press("Enter")
    page.get_by_label("Vector q").fill("-1")
    assert fits_the_screen(me)
    me.button("Goals").press("Enter")
    expect(page.get_by_role("region", name="Goal 1")).to_contain_text("Put <b>Magpie out of action.")

    me.button("Try it").press("Enter")
    expect(page.get_by_role("region", name="Trial")).to_contain_text("with a median of 1 round")
    me.button("Start a battle").press("Enter")
    expect(page.get_by_role("heading", name="New scenario")).to_be_visible()
    me.button("Start the battle").press("Enter")
    expect(me.settle().page.locator('.token[data-name="<b>Magpie"]')).to_have_count(1)


def test_a_file_is_uploaded_opened_whole_shared_copied_and_deleted(player):
    owner, friend = player(), player()
    page = owner.page
    page.goto(f"{owner.url}/scenarios/")
    for text in EVERYTHING.replace('"fighter"', '"yawl"'), EVERYTHING:
        file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("Scenario file").set_input_files(file)
        owner.button("Upload").click()
        if "yawl" in text:
            expect(page.get_by_role("alert")).to_contain_text(re.compile(r"mine.toml: line \d+: There is no design"))
    assert friend.page.goto(page.url).status == 404

    page.get_by_role("link", name="Edit").click()
    for name in "Roost", "Worlds", "Goals", "Lessons", "Settings":
        checked(owner).button(name).click()
    page.get_by_label("Title").fill("Mine")
    assert downloaded(owner) == tomllib.loads(EVERYTHING) | {"title": "Mine"}

    owner.button("Share by link").click()
    friend.page.goto(page.get_by_label("Link to this scenario").input_value())
    friend.button("Copy").click()
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("Mine (copy)")
    page.get_by_text("Delete", exact=True).click()
    owner.button("Delete for good").click()
    expect(page.get_by_role("region", name="Yours")).to_contain_text("None yet")


def test_a_group_shares_one_ship_with_the_referees_options(player):
    pilot, gunner = player(PHONE), player()
    page = pilot.page
    page.goto(f"{pilot.url}/battles/new/?scenario=skirmish")
    expect(page.get_by_role("main")).not_to_contain_text("Lantern")
    page.get_by_role("link", name="Share a ship of Navy van").click()
    expect(page.get_by_role("group", name="The crew of the first ship of Navy van")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("Lantern|beam laser"))
    page.get_by_role("link", name="I will play Navy van").click()
    page.get_by_role("link", name="Lantern").click()
    expect(page.get_by_role("main")).not_to_contain_text("Cinder")
    page.get_by_label("Turret 2: beam laser ×3").select_option("friend")
    page.get_by_role("combobox", name=re.compile("^Engineer")).select_option("nobody")
    page.get_by_text("Referee's options").click()
    page.get_by_role("combobox", name=re.compile("^Maneuver")).select_option("3")
    page.get_by_label("Count missiles and sand").uncheck()
    assert fits_the_screen(pilot)
    pilot.button("Start the battle").click()

    gunner.join(pilot.settle().invitation("Navy van turret 2"))
    view = gunner.page.request.get(gunner.page.url.replace("/battles/", "/api/battles/")).json()["view"]
    lantern = next(ship for ship in view["ships"].values() if ship["name"] == "Lantern")
    assert (lantern["turrets"], lantern["posts"]["engineer"]) == ({"2": "Navy van turret 2"}, "")
    assert view["options"] == {"waves": 3, "count_ammunition": False}


def test_a_muster_takes_further_fleets_a_crew_and_options(player):
    me = player(PHONE)
    page = me.page
    page.goto(f"{me.url}/battles/muster/")
    for seat, side in ("Fleet 3", "With you"), ("Fleet 4", "Its own"):
        me.button("Add a fleet").click()
        page.get_by_role("group", name=seat).get_by_label("Side").select_option(label=side)
    page.get_by_text("Share your largest ship").click()
    page.get_by_role("combobox", name=re.compile("^Gunner")).select_option("friend")
    page.get_by_text("Referee's options").click()
    page.get_by_label("Roll for every jump").check()
    assert fits_the_screen(me)
    me.button("Start the battle").click()

    state = page.request.get(me.settle().page.url.replace("/battles/", "/api/battles/")).json()
    assert {seat["name"]: (seat["side"], seat["computer"]) for seat in state["seats"]} == {
        "Spinward": ("Spinward", False),
        "Spinward gunner": ("Spinward", False),
        "Trailing": ("Trailing", True),
        "Fleet 3": ("Spinward", True),
        "Fleet 4": ("Fleet 4", True),
    }
    assert state["view"]["options"] == {"always_roll_jump": True}
