"""The shipyard's pages, in a real browser."""

import msgspec
import pytest
from playwright.sync_api import expect

from shipyard.rules.design import Design
from shipyard.stock import stock_designs
from tests.shipyard.yard import ship

PHONE = {"width": 390, "height": 844}
AWKWARD = 'O\'Hara <b>&"x"'


def press(page, name):
    """Presses a button that redraws the form, and waits for the new one."""
    form = page.query_selector("#editor")
    page.get_by_role("button", name=name).first.click()
    page.wait_for_function("form => !form.isConnected", arg=form)


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_selector(".sheet")
    return page.request.get(page.url.replace("/shipyard/", "/api/")).json()


def field(page, path):
    return page.locator(f"[name='{path}']").first


def test_a_newcomer_on_a_phone_designs_a_missile_ship_with_a_magazine(visit):
    page = visit("/shipyard/", PHONE)
    page.get_by_role("link", name="Design a ship").click()
    field(page, "name").fill(AWKWARD)
    press(page, "Add turrets")
    expect(field(page, "turrets.0.magazine.rounds")).to_be_hidden()
    page.get_by_label("Weapon 1").select_option("missile")
    field(page, "turrets.0.count").fill("5")
    expect(page.locator("[data-path=turrets]")).to_contain_text("5 hardpoints, 1 more than the hull has")
    expect(page.locator("#tally")).to_contain_text("1 broken rule")

    field(page, "turrets.0.count").fill("4")
    field(page, "turrets.0.magazine.rounds").fill("10")
    field(page, "turrets.0.magazine.armor").fill("7")
    # (5 + 120 * 0.075 + 4 * 0.25) tons, and 16% more for the armour.
    expect(page.locator("[data-path='turrets.0']")).to_contain_text("1 magazine of 17.4 tons")
    expect(page.locator("[data-path='turrets.0']")).to_contain_text("58%")
    expect(field(page, "turrets.0.magazine.armor")).to_be_focused()
    press(page, "Fill the rest with armour")
    expect(page.locator("#tally")).to_contain_text("Legal")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    kept = save(page)["design"]
    assert kept["turrets"] == [{"count": 4, "weapons": ["missile"] * 3, "magazine": {"rounds": 10, "armor": 7}}]
    assert kept["armor"] == 12
    expect(page.get_by_role("heading", level=1)).to_have_text(AWKWARD)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_what_cannot_be_read_is_marked_kept_and_not_saved(visit):
    page = visit("/shipyard/designs/new/")
    field(page, "tons").fill("0")
    field(page, "fuel.extra").press_sequentially("1-")
    expect(field(page, "fuel.extra")).to_have_attribute("aria-invalid", "true")
    field(page, "fuel.extra").fill("1")
    press(page, "Save")
    expect(page.get_by_text("Enter a whole number from 1 to 2,000,000.").locator("visible=true")).to_have_count(1)
    expect(field(page, "tons")).to_be_focused()
    field(page, "tons").fill("100")
    field(page, "cargo").fill("500")
    assert "too big" in save(page)["sheet"]["problems"][0]["text"]


def test_with_the_server_out_of_reach_the_form_says_so_and_keeps_its_work(visit):
    page = visit("/shipyard/designs/new/")
    field(page, "name").fill("Patient")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.context.set_offline(False)
    assert save(page)["design"]["name"] == "Patient"


@pytest.mark.parametrize("id", ["dreadnought", "far-trader", "supply-ship", "fighter", "yacht"])
def test_opening_and_saving_a_design_changes_nothing(visit, id):
    kept = save(visit(f"/shipyard/designs/new/?from={id}"))
    assert msgspec.convert(kept["design"], Design) == stock_designs()[id]


def test_printed_figures_last_until_they_are_dropped(visit):
    page = visit("/shipyard/")
    id = page.request.post("/api/designs/", data=msgspec.json.encode(ship(printed={"armor": 9}))).json()["id"]
    page.goto(f"/shipyard/designs/{id}/edit/")
    assert save(page)["sheet"]["figures"]["armor"] == 9
    page.get_by_role("link", name="Change").click()
    press(page, "Drop the printed figures")
    assert save(page)["sheet"]["figures"]["armor"] == 0


def test_a_second_tab_cannot_overwrite_the_first_and_loses_nothing(visit):
    first = visit("/shipyard/designs/new/")
    edit = save(first)["url"] + "edit/"
    second = first.context.new_page()
    for page, name in ((first, "First"), (second, "Second")):
        page.goto(edit)
        field(page, "name").fill(name)
    save(first)
    press(second, "Save")
    second.get_by_role("button", name="Save as a new one").click()
    second.wait_for_selector(".sheet")
    assert [each["name"] for each in first.request.get("/api/designs/").json()["designs"][:2]] == ["Second", "First"]


def test_a_design_is_shared_compared_printed_and_deleted(visit):
    owner = visit("/shipyard/designs/new/?from=patrol-cruiser")
    save(owner)
    owner.get_by_role("button", name="Share by link").click()
    friend = visit(owner.get_by_label("Link to this design").input_value())
    friend.emulate_media(media="print")
    expect(friend.locator(".damage div", has_text="Maneuver").locator(".box")).to_have_text(["4", "3", "2", "1"])
    expect(friend.get_by_role("link", name="Compare")).to_be_hidden()
    friend.emulate_media(media="screen")
    friend.get_by_role("link", name="Compare").click()
    friend.get_by_label("The second design").select_option("scout")
    expect(friend.get_by_role("row", name="Tons 400")).to_contain_text("−300")
    owner.get_by_role("button", name="Delete the design").click()
    expect(owner.get_by_text("None yet").first).to_be_visible()


def test_a_trader_is_retrofitted_at_a_yard_and_then_by_its_crew(visit):
    page = visit("/shipyard/designs/free-trader/retrofit/", PHONE)
    page.get_by_label("Missiles").uncheck()
    page.get_by_label("Sandcasters").uncheck()
    expect(page.locator("#figures")).to_contain_text("MCr1.4")
    page.get_by_role("button", name="Save a retrofitted copy").click()
    page.get_by_role("link", name="Retrofit").click()
    page.get_by_role("link", name="Do it yourself").click()
    press(page, "Remove this worker")
    press(page, "Throw the dice")
    expect(page.get_by_text("Shift 1 has nobody with Gunnery.")).to_be_visible()
    field(page, "shifts.0.workers.0.gunnery").fill("3")
    press(page, "Throw the dice")
    expect(page.get_by_role("cell", name="Success")).to_have_count(2)
    page.get_by_role("button", name="Save the retrofitted ship").click()
    expect(page.locator(".pairs dd", has_text="flexible")).to_have_count(3)


def test_a_crew_is_named_checked_against_a_ship_and_saved(visit):
    page = visit("/shipyard/crews/new/?design=scout")
    page.get_by_label("There are no unnamed hands").check()
    expect(page.locator("#tally")).to_have_text("3 required posts empty")
    press(page, "Add a person")
    field(page, "people.0.name").fill(AWKWARD)
    press(page, "Add a skill")
    expect(page.locator("#tally")).to_have_text("1 required post empty")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    expect(page.get_by_role("row", name="Astrogation")).to_contain_text(AWKWARD)


def test_a_design_chosen_for_comparison_before_the_script_arrives_is_compared(visit):
    page, held = visit("/shipyard/"), []
    page.route("**/shipyard/main*.js", lambda route: held.append(route), times=1)
    page.get_by_role("link", name="Compare two").click()
    page.get_by_label("The second design").select_option("scout")
    held[0].continue_()
    expect(page.get_by_role("row", name="Tons 400")).to_contain_text("−300")
