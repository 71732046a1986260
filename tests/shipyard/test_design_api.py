"""Designs and crews through the API of a real server, and who may see them."""

import re

import pytest
from jsonschema import Draft202012Validator

from tests.plumbing.clients import http, messages
from tests.plumbing.server import ROOT

SECRET = "Hush-7731"
TRADER = {
    "name": SECRET,
    "service": "civilian",
    "tech_level": 12,
    "tons": 200,
    "maneuver": 2,
    "power_plant": 2,
    "computer": "1",
    "turrets": [{"count": 2, "weapons": ["beam_laser"]}],
}
SHIFT = {"workers": [{"gunnery": 1, "mechanical": 1, "electronics": 1}]}


def keep(client, design=TRADER):
    return client.post("/api/designs/", json=design).raise_for_status().json()


def test_a_design_is_kept_listed_changed_and_deleted(player):
    owner = player()
    url = f"/api/designs/{keep(owner)['id']}/"
    assert owner.get(url).json()["design"] == {"format": 1, **TRADER}
    assert owner.get("/api/designs/").json()["designs"][0]["name"] == SECRET
    changed = owner.put(url, json=TRADER | {"armor": 14}).json()
    assert [problem["field"] for problem in changed["sheet"]["problems"]] == ["armor"]
    assert owner.get(url).json() == changed
    assert owner.delete(url).status_code == 204
    assert owner.get(url).status_code == 404


def test_a_change_made_from_an_old_version_is_refused(player):
    owner = player()
    url = f"/api/designs/{keep(owner)['id']}/"
    for _ in range(2):
        assert owner.put(f"{url}?version=1", json=TRADER | {"armor": 1}).json()["version"] == 2
    assert owner.put(f"{url}?version=1", json=TRADER | {"armor": 2}).status_code == 409
    assert owner.get(url).json()["design"]["armor"] == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (TRADER | {"tons": -1}, "$.tons"),
        (TRADER | {"armour": 1}, "`armour`"),
        ({"name": "X"}, "tech_level"),
        ([], "object"),
    ],
)
def test_a_malformed_design_is_refused_and_changes_nothing(player, body, cause):
    owner = player()
    kept = keep(owner)
    response = owner.put(f"/api/designs/{kept['id']}/", json=body)
    assert (response.status_code, cause in messages(response)) == (400, True)
    assert owner.get(f"/api/designs/{kept['id']}/").json() == kept


def routes(id, crew):
    """Every way to name a design: those that read it, and those that change it."""
    page, api = f"/shipyard/designs/{id}/", f"/api/designs/{id}/"
    form = {"name": "Taken", "tech_level": "12", "tons": "100", "action": "save"}
    reads = [
        *(("GET", page + tail, {}) for tail in ("", "edit/", "file/", "retrofit/", "retrofit/do-it-yourself/")),
        ("GET", f"/shipyard/designs/new/?from={id}", {}),
        ("GET", f"/shipyard/compare/?first={id}", {}),
        ("GET", f"/shipyard/compare/?second={id}", {}),
        ("GET", f"/shipyard/crews/new/?design={id}", {}),
        ("POST", "/shipyard/crews/posts/", {"data": {"design": id}}),
        ("GET", api, {}),
        ("POST", api + "copy/", {}),
        ("GET", api + "compare/scout/", {}),
        ("GET", f"/api/designs/scout/compare/{id}/", {}),
        ("POST", api + "retrofit/", {"json": {"weapons": ["beam_laser"]}}),
        ("POST", api + "retrofit/do-it-yourself/", {"json": {"weapons": ["beam_laser"], "shifts": [SHIFT]}}),
        ("GET", f"/api/crews/{crew}/sheet/{id}/", {}),
    ]
    writes = [
        ("POST", page + "edit/", {"data": form}),
        ("POST", page + "share/", {"data": {"shared": "yes"}}),
        ("POST", page + "share/", {"data": {"shared": "no"}}),
        ("POST", page + "retrofit/keep/", {"data": {"result": '{"name": "Taken", "tech_level": 9, "tons": 100}'}}),
        ("POST", page + "delete/", {}),
        ("PUT", api, {"json": TRADER | {"name": "Taken"}}),
        ("PATCH", api, {"json": {"shared": True}}),
        ("DELETE", api, {}),
    ]
    return reads, writes


@pytest.mark.parametrize("anonymous", [False, True])
def test_a_private_design_answers_a_stranger_exactly_as_no_design_does(player, anonymous):
    owner, stranger = player(), player(anonymous)
    kept, nothing = keep(owner), "0" * 24
    crew = nothing if anonymous else stranger.post("/api/crews/", json={}).json()["id"]

    def answers(id):
        reads, writes = routes(id, crew)
        responses = [stranger.request(method, url, **options) for method, url, options in reads + writes]
        return [(r.status_code, re.sub(rf'{id}|csrfmiddlewaretoken" value="\w+', "", r.text)) for r in responses]

    seen = answers(kept["id"])
    assert seen == answers(nothing)
    assert SECRET not in str(seen) + stranger.get("/api/designs/").text + stranger.get("/shipyard/").text
    assert owner.get(f"/api/designs/{kept['id']}/").json() == kept


def test_a_shared_design_can_be_read_but_not_changed_until_it_is_private_again(player):
    owner, friend = player(), player()
    url = f"/api/designs/{keep(owner)['id']}/"
    shared = owner.patch(url, json={"shared": True}).json()
    reads, writes = routes(shared["id"], friend.post("/api/crews/", json={}).json()["id"])
    for method, path, options in reads:
        assert friend.request(method, path, follow_redirects=True, **options).is_success, path
    for method, path, options in writes:
        friend.request(method, path, **options)
        assert owner.get(url).json() == shared, path
    owner.patch(url, json={"shared": False})
    assert friend.get(shared["url"]).status_code == 404


def test_a_stock_design_cannot_be_changed_but_can_be_copied(player):
    someone = player()
    assert someone.put("/api/designs/scout/", json=TRADER).status_code == 403
    copy = someone.post("/api/designs/scout/copy/").json()
    assert (copy["mine"], copy["design"]) == (True, someone.get("/api/designs/scout/").json()["design"])


def test_a_crew_is_its_owners_alone(player):
    owner, stranger = player(), player()
    kept = owner.post("/api/crews/", json={"name": SECRET}).json()
    api, page = f"/api/crews/{kept['id']}/", f"/shipyard/crews/{kept['id']}/"
    tries = [
        *(stranger.get(url) for url in (api, api + "sheet/scout/", page)),
        stranger.put(api, json={}),
        stranger.delete(api),
        stranger.post(page + "delete/"),
    ]
    assert {response.status_code for response in tries} == {404}
    assert SECRET not in stranger.post(page, data={"action": "save"}).text + stranger.get("/api/crews/").text
    assert owner.get("/api/crews/").json() == {"crews": [kept]}


def test_a_preview_applies_short_cuts_and_stores_nothing(player):
    someone = player()
    worked = someone.post("/api/designs/preview/", json={"design": TRADER, "agility": 2, "fill": "cargo"}).json()
    assert (worked["design"]["power_plant"], worked["sheet"]["tons"]["used"]) == (3, "200")
    assert "maneuver number" in messages(someone.post("/api/designs/preview/", json={"design": TRADER, "agility": 3}))
    assert all(design["stock"] for design in someone.get("/api/designs/").json()["designs"])


def test_a_downloaded_file_is_the_design_with_its_format(player):
    owner = player()
    kept = keep(owner, TRADER | {"name": 'A "B"\n<C>', "cargo": 0.1})
    download = owner.get(f"/shipyard/designs/{kept['id']}/file/")
    assert download.headers["Content-Disposition"] == 'attachment; filename="a-b-c.json"'
    assert download.json()["format"] == 1
    assert keep(owner, download.json())["sheet"] == kept["sheet"]


@pytest.mark.parametrize(
    "action", ["", "add name", "add turrets.0.turrets", "remove turrets.7", "remove fuel", "fit plant"]
)
def test_a_button_that_the_form_does_not_have_is_refused_in_words(player, action):
    form = {"name": "X", "tech_level": "12", "tons": "100", "action": action}
    assert "The form has no such" in player().post("/shipyard/designs/new/", data=form).text


def test_the_design_file_in_the_guide_is_legal(player):
    (example,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/shipyard.md").read_text(), re.DOTALL)
    assert player().post("/api/designs/", content=example).json()["sheet"]["problems"] == []


def test_requests_and_answers_fit_the_schema(server, player):
    schema, owner = http.get(f"{server.url}/api/schema/?format=json").json(), player()
    design, crew = keep(owner)["id"], owner.post("/api/crews/", json={}).json()["id"]
    person = {"name": "Pilot", "skills": [{"skill": "pilot", "level": 13}]}
    file = {"format": 1, **TRADER}

    def check(part, value):
        described = part["content"]["application/json"]["schema"] | {"components": schema["components"]}
        Draft202012Validator(described).validate(value)

    for method, path, body in [
        ("get", "/api/designs/", None),
        ("post", "/api/designs/", file),
        ("post", "/api/designs/preview/", {"design": file, "fill": "armor"}),
        ("put", "/api/designs/{id}/", file),
        ("patch", "/api/designs/{id}/", {"shared": True}),
        ("get", "/api/designs/{id}/compare/{other}/", None),
        ("post", "/api/designs/{id}/retrofit/", {"weapons": ["beam_laser"]}),
        ("post", "/api/designs/{id}/retrofit/do-it-yourself/", {"weapons": ["beam_laser"], "shifts": [SHIFT]}),
        ("put", "/api/crews/{id}/", {"people": [person]}),
        ("get", "/api/crews/{id}/sheet/{design}/", None),
    ]:
        url = path.format(id=crew if "crews" in path else design, other="dreadnought", design="carrier")
        response, operation = owner.request(method, url, json=body).raise_for_status(), schema["paths"][path][method]
        if body:
            check(operation["requestBody"], body)
        check(operation["responses"][str(response.status_code)], response.json())


def test_the_sheet_has_boxes_for_the_hull_points(player):
    assert "40 points in a vector battle" in player().get("/shipyard/designs/scout/").text


def test_the_list_follows_a_change(player):
    owner = player()
    url = f"/api/designs/{keep(owner)['id']}/"
    assert owner.get("/api/designs/").json()["designs"][0]["tons"] == 200
    owner.put(url, json=TRADER | {"tons": 300})
    owner.patch(url, json={"shared": True})
    listed = owner.get("/api/designs/").json()["designs"][0]
    assert (listed["tons"], listed["usp"][0], listed["shared"]) == (300, "3", True)


def test_a_fleet_form_with_a_garbled_design_is_shown_again(player):
    row = {"form-0-design": "a\ab", "form-0-count": 1, "form-0-crew": "green", "form-0-quality": "green"}
    form = {"name": "Home", "form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, **row}
    assert player().post("/shipyard/fleets/new/", data=form).status_code == 400
