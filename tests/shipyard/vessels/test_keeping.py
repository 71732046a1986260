"""Vessels through the API and the pages of a real server."""

from playwright.sync_api import expect

from tests.plumbing.clients import messages
from tests.shipyard.test_designer_pages import AWKWARD, PHONE, press

SECRET = "Hush-4410"
TUG = {"name": SECRET, "tonnes": "200", "displacement": "50"}


def test_a_vessel_is_kept_changed_exported_and_deleted(player):
    owner = player()
    url = f"/api/vessels/{owner.post('/api/vessels/', json=TUG).json()['id']}/"
    assert owner.get(url).json()["sheet"]["row"] == 20
    assert owner.get("/api/vessels/").json()["vessels"][0]["name"] == SECRET
    assert owner.put(url, params={"version": 1}, json=TUG | {"pumps": 2}).json()["version"] == 2
    assert owner.put(url, params={"version": 1}, json=TUG).status_code == 409
    assert "tonnes" in messages(owner.put(url, json=TUG | {"tonnes": "0"}))
    again = owner.post("/api/vessels/imports/", content=owner.get(f"{url}file/").content).json()
    assert again["vessels"] == [owner.get(url).json()]
    assert owner.post("/api/vessels/preview/", json=TUG | {"kind": "kite"}).json()["problems"][0]["field"] == "ceiling"
    assert owner.delete(url).status_code == 204
    assert owner.get(url).status_code == 404
    assert owner.delete("/api/vessels/ironclad/").status_code == 403


def test_a_vessel_is_private_until_it_is_shared(player):
    owner, other = player(), player()
    id = owner.post("/api/vessels/", json=TUG).json()["id"]
    url, page = f"/api/vessels/{id}/", f"/shipyard/vessels/{id}/"
    readings = [url, f"{url}file/", page, f"{page}export/", f"/shipyard/vessels/new/?from={id}"]
    assert {other.get(each).status_code for each in [*readings, f"{page}edit/"]} == {404}
    assert other.post(f"{url}copy/").status_code == 404
    owner.patch(url, json={"shared": True})
    assert all(SECRET in other.get(each).text for each in readings)
    writes = [other.put(url, json=TUG), other.delete(url), other.patch(url, json={"shared": False})]
    writes += [other.post(f"{page}{verb}/") for verb in ("share", "delete")]
    assert {each.status_code for each in writes} == {403}
    assert other.post(f"{url}copy/").json()["mine"]


def test_a_file_with_one_bad_sheet_keeps_none(player):
    owner = player()
    refused = owner.post("/api/vessels/imports/", content="Vessel: A\nTonnes: 9\nDtons: 2\nVessel: B\nTonnes: x")
    assert messages(refused).startswith("Line 5: Tonnes needs a number")
    assert all(vessel["stock"] for vessel in owner.get("/api/vessels/").json()["vessels"])


def test_a_sheet_is_written_exported_and_imported_in_the_browser(visit):
    page = visit("/shipyard/vessels/submarine/", PHONE)
    page.get_by_role("link", name="Change a copy").click()
    page.get_by_label("Name").fill(AWKWARD)
    page.get_by_label("Mass, tonnes").fill("2000")
    expect(page.locator("#figures")).to_contain_text("3 rows of 200")
    expect(page.locator(".problem.placed")).to_contain_text("It would not float")
    expect(page.get_by_label("Ceiling, m")).to_be_hidden()
    press(page, "Add a weapon")
    page.get_by_label("Mass, tonnes").fill("900")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(AWKWARD)
    expect(page.locator(".damage")).to_contain_text("90, then half speed")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("link", name="Export").click()
    text = page.get_by_label("Vessel file").input_value()
    assert "Sensors: passive sonar, active sonar, periscope, periscope" in text
    assert "Tether" not in text

    page = visit("/shipyard/vessels/import/")
    page.get_by_label("Vessel sheets").fill(text.replace("Pumps", "Pomps"))
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean “Pumps”?")
    page.get_by_label("Vessel sheets").fill(text)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".lines")).to_contain_text("1 × 4-inch gun")


def test_a_scenario_can_name_its_authors_vessel_and_nobody_elses(player):
    owner, other = player(), player()
    owner.post("/api/vessels/", json=TUG)
    seats = [{"name": seat, "ships": [{"name": "Tug", "vessel": SECRET.lower(), "at": [0, 0]}]} for seat in "AB"]
    scenario = {"ruleset": "surface", "title": "Tugs", "seats": seats}
    kept = owner.post("/api/scenarios/", json=scenario).json()["scenario"]
    assert kept["vessels"][SECRET.lower()]["tonnes"] == "200"
    assert owner.post("/api/battles/", json={"scenario": scenario}).status_code == 201
    assert "There is no vessel" in messages(other.post("/api/scenarios/", json=scenario))
