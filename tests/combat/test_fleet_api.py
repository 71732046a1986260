"""Imports, fleets, and battles between them through a real server, and who may see what."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator

from tests.plumbing.clients import Game, http, messages
from tests.shipyard.exchange.posts import LANTERN, SQUADRON

SECRET = "Hush-7731"
HIDDEN = {"name": SECRET, "notes": SECRET, "tech_level": 12, "tons": 123, "maneuver": 1, "power_plant": 1}
LENIENT = {"allow_rule_breaking": True}


def post(client, path, body=None, **options):
    return client.post(path, json=body, **options).raise_for_status().json()


def secret_fleet(owner):
    design = post(owner, "/api/designs/", HIDDEN)["id"]
    crew = post(owner, "/api/crews/", {"name": SECRET})["id"]
    squadrons = [{"design": design, "names": [SECRET]}, {"design": "scout", "count": 2, "named_crew": crew}]
    return design, crew, post(owner, "/api/fleets/", {"name": "Home", "squadrons": squadrons})["id"]


def test_a_paste_is_previewed_then_kept_as_a_fleet_once_however_often_it_is_sent(player):
    me = player()
    preview = post(me, "/api/imports/preview/", content=SQUADRON.encode("utf-16"))
    assert [(ship["name"], ship["count"]) for ship in preview["ships"]] == [("Anvil", 3), ("Gnat", 24)]
    assert me.get("/api/fleets/").json() == {"fleets": []}

    first, again = (post(me, "/api/imports/?fleet=Club night", content=SQUADRON) for _ in range(2))
    assert first == again
    assert sum(not design["stock"] for design in me.get("/api/designs/").json()["designs"]) == 2
    sheet = me.get(f"/api/fleets/{first['fleet']}/").json()["sheet"]
    # 9,104.375 x (1.01 + 2 x 0.8) + 3 x 7.01 for drop tanks, and 27.5 x (1.01 + 23 x 0.8).
    assert (sheet["ships"], sheet["pilots"], float(sheet["price"])) == (27, 30, 24317.22375)


def test_a_ship_that_was_kept_with_no_note_of_our_price_is_not_kept_again(player):
    me = player()
    (ship,) = post(me, "/api/imports/preview/", content=LANTERN)["ships"]
    del ship["design"]["printed"]["our_price"]
    kept = post(me, "/api/designs/", ship["design"])["id"]
    post(me, "/api/imports/", content=LANTERN)
    assert [design["id"] for design in me.get("/api/designs/").json()["designs"] if not design["stock"]] == [kept]


def test_one_bad_block_keeps_nothing(player):
    me = player()
    refused = me.post("/api/imports/?fleet=", content=LANTERN + "DD-A1244G-030000-40003-0")
    assert (refused.status_code, messages(refused)[:7]) == (400, "Line 5:")
    assert me.post("/api/imports/", content=b"x" * 2_000_001).status_code == 413
    assert "over the limit of 2 MB" in me.post("/shipyard/import/", data={"text": "x" * 3_000_000}).text
    forged = me.post("/shipyard/import/", data={"text": LANTERN, "keep": "designs"}, headers={"X-CSRFToken": ""})
    assert forged.status_code == 403
    assert "at most 100 classes" in messages(me.post("/api/imports/?fleet=", content=LANTERN * 101))
    assert all(design["stock"] for design in me.get("/api/designs/").json()["designs"])


def test_a_fleet_goes_to_another_player_as_text_or_whole_as_a_file(player):
    me, other = player(), player()
    plan = {"name": "Picket", "limits": {"jump": 2}, "squadrons": [{"design": "escort", "count": 3, "names": ["Ada"]}]}
    url = f"/api/fleets/{post(me, '/api/fleets/', plan)['id']}/"
    text = me.get(f"{url}usp/", headers={"Accept": "text/plain"}).text
    assert text == "3 x Vigil class:\n" + me.get("/api/designs/escort/usp/").text
    arrived = post(other, "/api/imports/", content=me.get(f"{url}file/").content)["fleet"]
    assert other.get(f"/api/fleets/{arrived}/file/").json() == me.get(f"{url}file/").json()


def test_a_fleet_follows_its_designs_and_refuses_a_stale_save(player):
    me = player()
    design, _, fleet = secret_fleet(me)
    url = f"/api/fleets/{fleet}/"
    me.put(f"/api/designs/{design}/", json=HIDDEN | {"tons": 150}).raise_for_status()
    plan = (answer := me.get(url).json())["fleet"]
    assert answer["sheet"]["tons"] == 350
    me.put(f"{url}?version=1", json=plan | {"name": "Away"}).raise_for_status()
    assert me.put(f"{url}?version=1", json=plan | {"name": "Lost"}).status_code == 409

    me.delete(f"/api/designs/{design}/")
    assert (me.get(url).json()["complete"], me.get(f"{url}usp/").status_code) == (False, 409)
    assert me.get("/battles/muster/").status_code == me.get(f"/shipyard/fleets/{fleet}/").status_code == 200
    assert (me.delete(url).status_code, me.get(url).status_code) == (204, 404)


@pytest.mark.parametrize(
    ("squadrons", "cause"),
    [
        ([{"design": "nothing"}], "Squadron 1: There is no such design"),
        ([{"design": "scout", "count": 0}], "count"),
        ([{"design": "scout", "names": ["A", "B"]}], "2 names for 1"),
        ([{"design": "scout", "names": ["A"]}] * 2, "2 ships are named A"),
        ([{"design": "scout", "names": ["A\a"]}], "names"),
        ([{"design": "scout"}] * 101, "100"),
    ],
)
def test_a_bad_fleet_is_refused_with_the_cause(player, squadrons, cause):
    assert cause in messages(player().post("/api/fleets/", json={"name": "Bad", "squadrons": squadrons}))


def test_a_battle_between_fleets_is_played_to_its_end(server, player):
    me = player()
    lantern = post(me, "/api/imports/?fleet=Lamps", content=LANTERN)["fleet"]
    fleets = [{"fleet": lantern, "crew": "elite"}, {"design": "scout", "count": 2, "seat": "Scouts"}]
    wanted = {"fleets": fleets, "computer": ["Scouts"], "terms": {"round_limit": 3, **LENIENT}}
    game = Game(server, "battles", me.post("/api/battles/", json=wanted))
    assert [seat.name for seat in game.seats] == ["Spinward", "Scouts"]
    (ship,) = game.seats[0].get()["view"]["ships"].values()
    assert (ship["name"], ship["profile"]["tons"], ship["crew"]["quality"]) == ("Lantern", 3600, "elite")
    assert game.play_out("suggested_orders")["finished"]


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"fleets": [{"design": "scout"}]}, "length >= 2"),
        ({"fleets": [{"design": "scout"}, {}]}, "either `fleet` or `design`"),
        ({"fleets": [{"design": "scout"}] * 2, "scenario": "duel"}, "either `scenario`"),
        ({"fleets": [{"design": "scout", "side": "Us"}] * 2}, "two sides"),
        ({"fleets": [{"design": "scout", "seat": "Me"}] * 2}, "same name"),
        ({"fleets": [{"design": "scout", "crew": "superb"}] * 2}, "no such crew"),
        ({"fleets": [{"design": "scout"}] * 2, "terms": {"limits": {"budget": 1}}}, "over budget"),
    ],
)
def test_a_battle_that_cannot_be_mustered_is_refused_with_the_cause(player, wanted, cause):
    assert cause in messages(player().post("/api/battles/", json=wanted))


def attempts(design, crew, fleet):
    """Every way of naming a design, a crew or a fleet."""
    scout, fleet_url, page = {"design": "scout"}, f"/api/fleets/{fleet}/", f"/shipyard/fleets/{fleet}/"
    rows = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "name": "Mine", "form-0-count": 1}
    rows |= {"form-0-design": design, "form-0-crew": "elite", "form-0-quality": "elite"}
    muster = {"theirs-ships": "design:scout", "opponent": "computer", "stops": "two", "allow_rule_breaking": "on"}
    for path in (f"/api/designs/{design}/usp/", f"/shipyard/designs/{design}/export/?download", page, fleet_url):
        yield "GET", path, {}
    for path in (f"{fleet_url}usp/", f"{fleet_url}file/", f"{page}export/", f"{page}file/"):
        yield "GET", path, {}
    for query in (f"design={design}", f"fleet={fleet}"):
        yield "GET", f"/battles/muster/?{query}", {}
    yield "PUT", fleet_url, {"json": {"name": "Mine now"}}
    yield "PATCH", fleet_url, {"json": {"shared": True, "designs": True}}
    yield "DELETE", fleet_url, {}
    for path in (f"{fleet_url}copy/", f"{page}copy/", f"{page}delete/", f"{page}share/"):
        yield "POST", path, {"data": {"shared": "yes"}}
    for path in (page, "/shipyard/fleets/new/"):
        yield "POST", path, {"data": rows}
    yield (
        "POST",
        "/shipyard/fleets/new/",
        {"data": rows | {"form-0-design": "scout", "action": "add", "adding": design}},
    )
    for squadron in ({"design": design}, scout | {"named_crew": crew}):
        yield "POST", "/api/fleets/", {"json": {"name": "Mine", "squadrons": [squadron]}}
    for pick in ({"design": design}, {"fleet": fleet}, scout | {"crew": crew}):
        yield "POST", "/api/battles/", {"json": {"fleets": [pick, scout]}}
        yield "POST", "/api/challenges/", {"json": {"ships": pick, "terms": LENIENT}}
    for mine in ({"mine-ships": f"design:{design}"}, {"mine-ships": "design:scout", "mine-link": page}):
        yield "POST", "/battles/muster/", {"data": muster | mine}


def test_what_is_private_is_refused_on_every_route_as_what_does_not_exist_is(player):
    owner, stranger = player(), player()
    ids, nothing = secret_fleet(owner), ("0" * 24,) * 3
    before = owner.get(f"/api/fleets/{ids[2]}/").json()
    for (method, path, options), (_, other_path, other_options) in zip(attempts(*ids), attempts(*nothing), strict=True):
        real, unreal = stranger.request(method, path, **options), stranger.request(method, other_path, **other_options)
        assert real.status_code == unreal.status_code in (400, 404), (method, path)
        assert SECRET not in real.text
        assert path.startswith(("/shipyard", "/battles")) or real.text == unreal.text
    assert owner.get(f"/api/fleets/{ids[2]}/").json() == before


def test_a_shared_fleet_shows_only_the_designs_that_are_shared_too_and_never_its_crews(player):
    owner, stranger = player(), player()
    design, crew, fleet = secret_fleet(owner)
    url = f"/api/fleets/{fleet}/"
    owner.patch(url, json={"shared": True}).raise_for_status()
    for method, path, options in attempts(design, crew, fleet):
        answer = stranger.request(method, path, **options)
        assert SECRET not in answer.text
        assert answer.status_code >= 400 or (method == "GET" and path.endswith(f"{fleet}/")), (method, path)
    seen = stranger.get(url).json()
    assert (seen["complete"], seen["fleet"]["squadrons"]) == (False, [{"design": "scout", "count": 2}])
    assert seen["sheet"]["tons"] == 200

    owner.patch(url, json={"shared": True, "designs": True}).raise_for_status()
    copy = post(stranger, f"{url}copy/")
    owner.patch(f"/api/designs/{design}/", json={"shared": False})
    assert (copy["sheet"]["tons"], crew in json.dumps(copy)) == (323, False)
    assert stranger.get(f"/api/fleets/{copy['id']}/").json()["complete"]
    assert not stranger.get(url).json()["complete"]


def test_a_challenge_starts_one_battle_in_which_neither_sees_the_others_design(player):
    host, guest, late = player(), player(), player()
    ships = [{"design": post(each, "/api/designs/", HIDDEN | {"name": name})["id"]} for each, name in
             ((host, SECRET), (guest, "Guest-5512"))]  # fmt: skip
    terms = {"limits": {"tech_level": 12}, **LENIENT}
    challenge = post(host, "/api/challenges/", {"ships": ships[0] | {"crew": "green"}, "terms": terms})
    url = f"/api/challenges/{challenge['id']}/"
    assert host.post(f"{url}accept/", json=ships[0]).status_code == 409
    assert guest.delete(url).status_code == 403
    refused = guest.post(f"{url}accept/", json={"design": "dreadnought"})
    assert "limit is TL12" in messages(refused)
    assert SECRET not in refused.text + guest.get(url).text + guest.get(challenge["url"]).text

    battle = post(guest, f"{url}accept/", ships[1])["battle"]
    assert post(guest, f"{url}accept/", ships[1])["battle"] == host.get(url).json()["battle"] == battle
    assert (late.post(f"{url}accept/", json={"design": "scout"}).status_code, host.delete(url).status_code) == (
        409,
    ) * 2
    assert late.get(url).json()["battle"] is None
    assert "join/#" not in host.get(f"/api/battles/{battle}/invitations/").raise_for_status().text
    for client, theirs in ((guest, ships[0]), (host, ships[1])):
        for tail in ("", "events/", "export/"):
            assert theirs["design"] not in client.get(f"/api/battles/{battle}/{tail}").raise_for_status().text
        (own,) = client.get(f"/api/battles/{battle}/export/").json()["view"]["ships"].values()
        assert (own["name"] == SECRET) == (client is host)


def test_a_challenge_shows_its_clock_and_referee_and_the_clock_starts_when_it_is_accepted(player):
    host, guest = player(), player()
    challenge = post(host, "/api/challenges/", {"ships": {"design": "scout"}, "clock": 86_400, "referee": True})
    page = guest.get(challenge["url"]).text
    assert ("1 day for each stop" in page, "sees both fleets" in page) == (True, True)
    accepted = post(guest, f"/api/challenges/{challenge['id']}/accept/", {"design": "scout"})
    url = f"/api/battles/{accepted['battle']}/"
    state = guest.get(url).json()
    assert (state["stops"], state["referee"], state["conduct"]["clock"]) == (["fire"], "invited", 86_400)
    assert state["deadline"]
    assert [each["name"] for each in host.get(f"{url}invitations/").json()] == ["The referee"]
    assert guest.get(f"{url}invitations/").json() == []


def test_of_several_who_accept_a_challenge_at_once_one_gets_the_battle(player):
    host, *guests = (player() for _ in range(5))
    url = f"/api/challenges/{post(host, '/api/challenges/', {'ships': {'design': 'scout'}})['id']}/"
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda guest: guest.post(f"{url}accept/", json={"design": "scout"}), guests))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert host.get(url).json()["battle"] in [answer.json().get("battle") for answer in answers if answer.is_success]


def test_a_private_design_is_in_nothing_that_the_enemy_is_sent_before_it_is_detected(server, player):
    me = player()
    mote = post(me, "/api/designs/", HIDDEN | {"tons": 1})["id"]
    blind = post(me, "/api/designs/", HIDDEN | {"name": "Blind"})["id"]
    wanted = {"fleets": [{"design": mote}, {"design": blind, "crew": "green"}], "terms": LENIENT}
    enemy = Game(server, "battles", me.post("/api/battles/", json=wanted)).seats[1]
    with enemy.socket() as socket:
        sent = json.dumps([socket.state, *(enemy.get(tail) for tail in ("?suggest=1", "events/", "export/"))])
    contacts = enemy.get()["view"]["contacts"].values()
    assert enemy.get("export/")["title"] == "Spinward v Trailing"
    assert (SECRET in sent) == any(contact["classified"] for contact in contacts)


def test_the_answers_fit_the_schema(server, player):
    me, schema = player(), http.get(f"{server.url}/api/schema/?format=json").json()
    fleet = secret_fleet(me)[2]
    for method, path, status, options in [
        ("post", "/api/imports/preview/", "200", {"content": SQUADRON}),
        ("post", "/api/imports/", "201", {"content": SQUADRON}),
        ("get", "/api/fleets/", "200", {}),
        ("get", "/api/fleets/{id}/", "200", {}),
        ("get", "/api/fleets/{id}/file/", "200", {}),
        ("post", "/api/challenges/", "201", {"json": {"ships": {"design": "scout"}}}),
    ]:
        described = schema["paths"][path][method]["responses"][status]["content"]["application/json"]["schema"]
        answer = me.request(method, path.format(id=fleet), **options).raise_for_status().json()
        Draft202012Validator(described | {"components": schema["components"]}).validate(answer)
