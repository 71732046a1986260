"""Worlds, docking, craft, jump, the radio and standing orders, by clicking."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.combat.browser.player import DESKTOP, PHONE

HAWK = {"name": "Hawk", "design": "escort", "at": [0, 0], "known": True}
FAR_KITE = {"name": "Kite", "design": "free-trader", "at": [0, 45], "known": True}
EARTH = {"name": "Earth", "at": [1, 0], "diameter": 8_000, "gravity": 1_000, "atmosphere": True}


@pytest.fixture
def seated(player, server):
    """Seats a player in command of some ships. The enemy's seat has a player too, if asked."""

    def seat(ships, enemies=(FAR_KITE,), device=DESKTOP, rival=False, **scenario):
        seats = [{"name": "Navy", "ships": ships}, {"name": "Raider", "ships": list(enemies)}]
        wanted = {"scenario": {"title": "Trial", "seats": seats, **scenario}, "computer": [] if rival else ["Raider"]}
        made = httpx.post(f"{server.url}/api/battles/", json=wanted).raise_for_status().json()
        players = [player(device).join(each["join_url"]) for each in made["seats"][: 1 + rival]]
        return players if rival else players[0]

    return seat


def commit(*players, stops=1):
    for _ in range(stops):
        step = players[0].step
        for each in players:
            each.commit()
        for each in players:
            each.await_step_after(step)


def log(me):
    return me.page.get_by_role("log")


def test_a_crash_is_warned_of_and_a_landing_is_one_tap(seated):
    me = seated([HAWK], worlds=[EARTH], device=PHONE)
    for _ in range(2):
        me.button("Move the counter east").tap()
    expect(me.orders).to_contain_text("It crashes into Earth this round.")
    me.button("Land").tap()
    expect(me.orders).to_contain_text("It lands on Earth this round.")
    commit(me)
    expect(log(me)).to_contain_text("Hawk lands on Earth.")


def test_a_ship_docks_with_a_friend_and_passes_it_cargo(seated):
    me = seated([HAWK | {"design": "free-trader"}, HAWK | {"name": "Owl", "design": "far-trader"}])
    me.button("Dock").click()
    me.page.get_by_label("Steer by").select_option(label="Owl")
    commit(me, stops=2)
    expect(me.orders).to_contain_text("Docking with Owl")
    me.page.get_by_text("Pass across").click()
    me.page.get_by_label("Cargo, tons").fill("3")
    me.page.get_by_label("Cargo, tons").blur()
    commit(me, stops=2)
    expect(log(me)).to_contain_text("Hawk passes 3 tons of cargo to Owl.")
    me.page.get_by_label("Undock").check()
    commit(me, stops=2)
    expect(log(me)).to_contain_text("Hawk undocks from Owl.")


def test_a_ship_that_has_surrendered_is_boarded(seated):
    kites = [FAR_KITE | {"at": [0, 0], "design": "supply-ship"}]
    goal = {"side": "Navy", "objective": "capture", "ships": ["Kite"], "essential": True}
    me, rival = seated([HAWK | {"design": "ships-boat"}], kites, rival=True, goals=[goal], stops="every_phase")
    expect(me.orders).to_contain_text("Your goal: Take Kite by boarding.")
    rival.page.get_by_label("Surrender Kite").check()
    commit(me, rival)
    me.button("Dock").click()
    me.page.get_by_label("Steer by").select_option(label="Kite")
    me.page.get_by_label("Board it").check()
    commit(me, stops=10)
    expect(me.orders).to_contain_text(re.compile("Victory.*Take Kite by boarding"))


def test_a_carrier_launches_a_craft_that_then_takes_orders(seated):
    me = seated([HAWK, HAWK | {"name": "Gig", "design": "ships-boat", "aboard": "Hawk"}])
    me.orders.get_by_label("Gig").check()
    commit(me, stops=2)
    expect(me.orders.get_by_role("button", name="Gig", exact=True)).to_be_visible()


@pytest.mark.parametrize(("stops", "to_play", "leaves_in"), [("two", 6, 3), ("one", 4, 4)])
def test_an_unhurried_jump_comes_in_the_round_foretold_and_meets_a_goal(seated, stops, to_play, leaves_in):
    goal = {"side": "Navy", "objective": "jump", "ships": ["Hawk"]}
    earth = EARTH | {"at": [-120, 0]}  # Its 8,000 miles are 0.8 of a hex.
    me = seated([HAWK], [FAR_KITE | {"at": [0, 300]}], goals=[goal], worlds=[earth], stops=stops)
    expect(me.orders).to_contain_text("Jump · 150 diameters out")
    me.orders.get_by_text("Jump", exact=True).click()
    me.page.get_by_label("Jump out of the battle").check()
    for _ in range(to_play):
        if me.page.get_by_label("Jump out of the battle").count():
            expect(me.orders).to_contain_text(f"It jumps in round {leaves_in}, 150 diameters out")
        commit(me)
    expect(me.page.locator(".verdict")).to_have_text("Victory")
    expect(me.page.get_by_role("heading", level=1)).to_contain_text(f"Round {leaves_in}")


def test_the_odds_of_a_jump_are_those_of_the_place_where_it_will_be_made(seated):
    me = seated([HAWK | {"vector": [20, 0]}], worlds=[EARTH | {"at": [-40, 0]}])
    me.orders.get_by_text("Jump", exact=True).click()
    me.page.get_by_label("Jump out of the battle").check()
    expect(me.orders).to_contain_text("It jumps in round 3, 125 diameters out if it coasts. It needs no checks.")
    me.page.get_by_label("Take the time").uncheck()
    expect(me.orders).to_contain_text("It jumps in round 1, 75 diameters out.")
    expect(me.orders).to_contain_text("near a world 4")


def test_the_engineer_and_the_sensors_of_a_crew_each_have_something_to_read(player, server):
    wanted = {"scenario": "duel", "computer": ["Raider"], "stops": "one"}
    split = [{"seat": "Navy", "posts": ["engineer", "sensors"]}]
    seats = httpx.post(f"{server.url}/api/battles/", json=wanted | {"split": split}).json()["seats"]
    links = {seat["name"]: seat.get("join_url") for seat in seats}
    expect(player(PHONE).join(links["Navy engineer"]).orders).to_contain_text("It has nothing to repair.")
    expect(player(PHONE).join(links["Navy sensors"]).page.get_by_label("Hail", exact=True)).to_be_visible()


def test_a_hail_reaches_the_enemy_as_text(seated):
    me, rival = seated([HAWK], rival=True, stops="every_phase")
    me.page.get_by_label("Hail", exact=True).press_sequentially("<b>Heave to</b>")
    commit(me, rival)
    expect(log(rival)).to_contain_text("Hawk hails: “<b>Heave to</b>”.")


def test_standing_orders_are_where_the_next_round_starts(seated):
    me = seated([HAWK])
    me.page.get_by_text("Pilot's standing orders").click()
    me.page.get_by_label("Stance").select_option("engage")
    me.page.get_by_label("Range to keep").select_option("10")
    commit(me, stops=2)
    expect(me.button("Hold range")).to_have_attribute("aria-pressed", "true")
    expect(me.page.get_by_label("Range to hold")).to_have_value("10")


def test_true_turn_order_takes_a_stop_for_each_wave(seated):
    me = seated([HAWK], [FAR_KITE | {"at": [0, 6]}], options={"waves": 2})
    expect(me.orders).to_contain_text("Wave 1 of 2.")
    commit(me)
    expect(me.orders).to_contain_text(re.compile("Wave 2 of 2|nothing to decide"))
    commit(me)
    assert me.phase == "Fire"


def test_go_to_takes_any_hex_and_ram_shows_the_pilots_odds(seated):
    me = seated([HAWK])
    me.button("Go to").click()
    me.tap_ship("Kite")
    expect(me.orders).to_contain_text("Going to 0, 45.")
    me.button("Ram").click()
    expect(me.orders).to_contain_text("74%, in a contest")
