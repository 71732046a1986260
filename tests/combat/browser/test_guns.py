"""Warheads, salvos flown by hand, bombardment, globes, standing orders and turret seats, by clicking."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.combat.browser.player import DESKTOP, PHONE
from tests.plumbing.clients import battle

MISSILES = {"count": 2, "weapons": ["missile"] * 3, "magazine": {"rounds": 40, "nuclear": 10}}
BOMBER = {
    "name": "Bomber",
    "tech_level": 15,
    "tons": 2_000,
    "configuration": 4,
    "jump": 2,
    "maneuver": 2,
    "power_plant": 3,
    "computer": "6",
    "black_globe": 2,
    "turrets": [MISSILES, {"count": 2, "weapons": ["beam_laser"] * 3}],
    "bays": [{"tons": 100, "holds": "deadfall"}],
}
PORT = {"name": "Port", "side": "Raider", "to_capitulate": 90, "to_destroy": 99}
WORLD = {"name": "Efate", "at": [0, -3], "diameter": 4_000, "gravity": 0, "sites": [PORT]}
KITE = {"name": "Kite", "design": "yacht", "at": [30, 0], "known": True}


@pytest.fixture
def at_the_guns(player, server):
    """Seats a player at the first fire stop of a battle with one stop a round."""

    def seat(device=DESKTOP, **hawk):
        navy = {"name": "Navy", "ships": [{"name": "Hawk", "design": "bomber", "at": [0, 0], "known": True, **hawk}]}
        crew = [{"name": "Gunner", "side": "Navy"}] * bool(hawk)
        seats = [navy, *crew, {"name": "Raider", "ships": [KITE]}]
        scenario = {"title": "Trial", "seats": seats, "worlds": [WORLD], "designs": {"bomber": BOMBER}}
        wanted = {"scenario": scenario, "stops": "one", "computer": ["Raider", *["Navy"] * bool(hawk)]}
        made = httpx.post(f"{server.url}/api/battles/", json=wanted)
        assert made.is_success, made.text
        return player(device).join(made.json()["seats"][bool(hawk)]["join_url"])

    return seat


def commit(me):
    step = me.step
    me.commit()
    me.await_step_after(step)
    return me.page.get_by_role("log")


def test_a_nuclear_salvo_is_fired_at_high_intensity_and_flown_by_hand(at_the_guns):
    me = at_the_guns()
    me.page.get_by_label("Nuclear warheads (60 left)").check()
    me.page.get_by_label("High-intensity fire").select_option(label="9 rounds, for +2")
    me.page.get_by_text("Salvos, one by one").click()
    me.button("Fly by hand").click()
    me.button("Burn south-east").click()
    expect(me.orders).to_contain_text("It will fly to 0, 1")
    expect(commit(me)).to_contain_text("Hawk launches 54 missiles at Kite in high-intensity fire (+2), led by nuclear")
    expect(me.page.get_by_label("High-intensity fire")).to_have_count(0)
    expect(me.page.get_by_label("Target of the salvo")).to_have_count(1)


def test_a_site_is_bombarded_with_missiles_and_deadfall(at_the_guns):
    me = at_the_guns(PHONE)
    me.page.get_by_label("Target of the missiles").select_option(label="Port · 83%")
    me.page.get_by_label("Drop 2 loads of deadfall on").select_option(label="Port · 100%")
    expect(me.orders).to_contain_text("Bombards Port")
    log = commit(me)
    expect(log).to_contain_text("Hawk fires missiles (4) at Port")
    expect(log).to_contain_text("Hawk drops deadfall on Port: on target.")


def test_the_globe_and_the_standing_orders_stay_as_they_are_set(at_the_guns):
    me = at_the_guns()
    me.page.get_by_label("Black globe").select_option(label="flickering, 20% on")
    me.page.get_by_text("Standing orders for the guns").click()
    me.page.get_by_label("Launch at the best target").select_option(label="never")
    expect(me.orders).to_contain_text("The capacitors hold 0 of 720 energy points.")
    me.await_saved()
    log = commit(me)
    expect(log).to_contain_text("Hawk sets its black globe to flicker 20% of the time.")
    expect(log).not_to_contain_text("Hawk launches")
    expect(me.page.get_by_label("Black globe")).to_have_value("2")
    expect(me.page.get_by_label("Launch at the best target")).to_have_value("never")


def test_a_player_in_a_turret_chooses_only_its_target(at_the_guns):
    me = at_the_guns(PHONE, turrets={"1": "Gunner"})
    expect(me.orders).to_contain_text("You are in turret 1.")
    expect(me.button("Singly")).to_have_count(0)
    me.page.get_by_label("Your target").select_option(label="Port · 83%")
    expect(me.orders).to_contain_text("Bombards Port")
    expect(commit(me)).to_contain_text("at Port")


def trial(server, ours, theirs, stops, **options):
    """The two seats of a battle in which every ship is known."""
    fleets = {"Navy": ours, "Raider": theirs}
    seats = [{"name": name, "ships": [ship | {"known": True} for ship in ships]} for name, ships in fleets.items()]
    return battle(server, {"title": "Trial", "seats": seats}, stops=stops, options=options).seats


def test_at_the_launch_stop_a_tap_aims_every_bay_and_one_is_split_and_another_meets_a_salvo(player, server):
    hawk = {"name": "Hawk", "design": "missile-cruiser", "at": [0, 0], "doctrine": {"missiles": "never"}}
    theirs = [{"name": name, "design": "escort", "at": [12, row]} for row, name in ((0, "Kite"), (4, "Crow"))]
    navy, raider = trial(server, [hawk], theirs, "every_phase", split_bays=True)
    beams_held = {
        navy: {"target": None},
        raider: {"batteries": [{"weapon": "missile", "turrets": [5, 6, 7], "target": "best"}]},
    }
    state = navy.get()
    while (state["round"], state["phase"]) != (2, "launch"):
        for seat, order in beams_held.items():
            fire = dict.fromkeys(seat.get()["view"]["ships"], order)
            seat.commit(state["step"], **{"fire": fire} if state["phase"] == "fire" else {}).raise_for_status()
        state = navy.reach(state["step"] + 1)
    raider.commit(state["step"]).raise_for_status()
    me = player().join(navy.post("devices/").json()["join_url"])
    me.tap_ship("Kite")
    me.page.get_by_label("Split with").first.select_option(label="Crow")
    me.page.get_by_label("Target of the missiles").nth(1).select_option("incoming")
    log = commit(me)
    for launch in ("4 missiles at Kite", "3 missiles at Crow", "7 missiles at a salvo"):
        expect(log).to_contain_text(f"Hawk launches {launch}")
    expect(log.get_by_text("launches 7 missiles at Kite")).to_have_count(4)


def test_racks_cast_sand_a_squadron_fires_as_one_and_the_next_plot_is_a_tap_away(player, server):
    darts = [{"name": f"Dart {n}", "design": "fighter", "at": [1, 0], "squadron": "Red"} for n in (1, 2, 3)]
    hawk, kite = {"name": "Hawk", "design": "escort", "at": [0, 0]}, KITE | {"design": "destroyer", "at": [3, 0]}
    navy, raider = trial(server, [hawk, *darts], [kite], "one", racks_fire_sand=True, squadron_fire=True)
    raider.commit(1, fire={id: {"target": None} for id in raider.get()["view"]["ships"]}).raise_for_status()
    me = player(PHONE).join(navy.keys["join_url"])
    me.page.get_by_label("Target of the missiles").select_option(label="Cast sand")
    expect(me.orders).to_contain_text("Sand from racks")
    me.button("2. Plot the next move").click()
    expect(me.button("Intercept")).to_be_in_viewport()
    me.orders.get_by_role("button", name="Dart 2").click()
    expect(me.orders).to_contain_text("It fires with its squadron")
    log = commit(me)
    expect(log).to_contain_text("Dart 1 fires beam lasers (3) at Kite")
    expect(log).not_to_contain_text(re.compile("Dart 2 fires|Hawk launches"))


def test_the_log_tells_apart_two_ships_of_one_name(player, server):
    hawk = {"name": "Hawk", "design": "escort", "at": [0, 0]}
    navy, _ = trial(server, [hawk], [hawk | {"at": [9, 0], "vector": [1, 0]}], "one")
    me = player().join(navy.keys["join_url"])
    me.button("Log").click()
    line = me.page.get_by_role("dialog").locator(".entry", has_text="Hawk (Navy) holds still.")
    expect(line.locator(".side-0")).to_have_text("Hawk (Navy)")
    expect(me.page.get_by_role("dialog")).to_contain_text("Hawk (Raider) coasts 1 hex.")


def test_in_a_fleet_action_each_ship_in_turn_is_offered_its_farthest_contact(player, server):
    def line(name, count, r):
        ships = [{"name": f"{name} {n}", "design": "escort", "at": [n, r], "known": True} for n in range(count)]
        return {"name": name, "ships": ships}

    scenario = {"title": "Fleets", "seats": [line("Navy", 2, 0), line("Foe", 24, 3)]}
    made = httpx.post(f"{server.url}/api/battles/", json={"scenario": scenario, "computer": ["Foe"]})
    me = player().join(made.json()["seats"][0]["join_url"])
    me.commit()
    me.await_step_after(1)
    for own in ("Navy 0", "Navy 1"):
        me.orders.get_by_role("button", name=own).click()
        expect(me.orders.get_by_role("button", name=own)).to_have_attribute("aria-pressed", "true")
        expect(me.orders.locator("option", has_text="Foe 23").first).to_be_attached()
