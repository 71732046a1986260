"""Writing orders: plotting, grouping, drafts and commits."""

import re

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.plumbing.clients import battle


def at_the_fire_stop(me):
    me.play_now().button("Hold range").click()
    me.commit()
    me.await_step_after(1)
    return me


def laser_factors(me):
    return me.page.locator(".battery .spread > span", has_text="Beam lasers")


def test_the_counter_is_moved_by_dragging_and_by_keys_but_never_past_the_ships_thrust(player):
    me = player().play_now()
    me.page.mouse.move(*me.centre_of(".grabbable"))
    me.page.mouse.down()
    me.page.mouse.move(*me.centre_of('.reach[data-hex="-8,2"]'), steps=4)
    me.page.mouse.up()
    expect(me.orders).to_contain_text("Burn 2 of 4 G")
    for _ in range(3):
        me.page.keyboard.press("ArrowRight")
    expect(me.orders).to_contain_text(re.compile("Burn 4 of 4 G.*speed 6"))
    expect(me.button("Move the counter east")).to_be_disabled()


def test_turrets_are_regrouped_by_tapping_and_the_grouping_carries_over(player):
    me = at_the_fire_stop(player(PHONE))
    me.button("Singly").tap()
    expect(laser_factors(me)).to_have_text(["Beam lasers · factor 3"] * 4)
    me.button("Turret 2 ×3").tap()
    me.button("Move here").first.tap()
    expect(laser_factors(me)).to_have_text([f"Beam lasers · factor {factor}" for factor in (4, 3, 3)])
    me.page.get_by_label("Target of the beam lasers in turret 4").select_option(label="Hold for point defence")
    expect(me.orders).to_contain_text("Against missiles: 63%, 38%, 16%")  # Needs 11, 9 and 7.
    me.commit()
    me.await_step_after(2)
    me.commit()
    me.await_step_after(3)
    expect(me.button("Custom")).to_have_attribute("aria-pressed", "true")


def test_a_target_that_is_not_allowed_says_why(player):
    navy, raider = player().challenge(), player()
    raider.join(navy.invitation("Raider"))
    for each in (navy, raider):
        each.button("Stop").click()
        each.commit()
    navy.await_step_after(1)
    expect(navy.page.get_by_label("Target of the beam lasers in turret 1")).to_contain_text(
        "Red Harvest is 24 hexes away, and beam lasers reach 20."
    )
    navy.tap_ship("Red Harvest")
    expect(navy.page.locator(".battery", has_text="Missiles ·")).to_contain_text("Launches 9, to arrive in round 4")
    expect(navy.page.locator(".battery", has_text="Beam lasers")).to_contain_text("No target is in reach")


def test_a_commit_can_be_replaced_and_withdrawn_and_anothers_commit_wipes_nothing(player):
    navy, raider = player().challenge(), player()
    raider.join(navy.invitation("Raider"))
    raider.tap_hex(9, -2)
    navy.commit()
    expect(raider.page.get_by_role("region", name="Players")).to_contain_text("✓ committed")
    expect(raider.orders).to_contain_text("Burn 1 of 4 G")
    navy.button("Withdraw").click()
    expect(raider.orders).to_contain_text("Navy has yet to commit")
    navy.commit()
    expect(navy.orders).to_contain_text("Waiting on Raider")
    navy.button("Stop").click()
    navy.button("Replace orders").click()
    expect(navy.orders).to_contain_text("Waiting on Raider")
    raider.commit()
    expect(raider.page.get_by_role("row", name="Long Patience").first).to_contain_text("-12, 2")


def test_unsaved_orders_look_unsaved_and_survive_a_reload(player):
    me = player().play_now()
    me.page.route("**/draft/", lambda route: route.abort())
    me.tap_hex(-8, 2)
    expect(me.page.locator(".saving")).to_have_text("Not saved")
    me.page.reload()
    expect(me.orders).to_contain_text("Burn 2 of 4 G")
    me.page.unroute("**/draft/")
    me.await_saved()


def test_a_player_is_told_when_the_step_ends_before_their_changes_are_saved(player, server):
    game = battle(server, referee=True)
    me = player().join(game.seats[0].keys["join_url"])
    me.page.route("**/draft/", lambda route: route.abort())
    me.button("Intercept").click()
    expect(me.page.locator(".saving")).to_have_text("Not saved")
    game.referee.act("resolve").raise_for_status()
    expect(me.orders).to_contain_text("before your last changes were saved")


def test_a_tap_on_hexes_too_small_to_tell_apart_zooms_in_and_plots_nothing(player):
    me = player(PHONE).challenge("gas-giant", computer=["Spy"])
    lit = me.page.locator(".reach").last
    hex = lit.get_attribute("data-hex").split(",")
    me.tap_hex(*hex)
    expect(me.button("Fit")).to_have_attribute("aria-pressed", "false")
    assert lit.bounding_box()["width"] > 24
    expect(me.orders).to_contain_text("Burn 0 of")
    me.tap_hex(*hex)
    expect(me.orders).to_contain_text("Burn 4 of")


def test_a_commit_that_never_arrived_is_not_shown_as_made(player):
    me = player().play_now()
    me.page.route("**/orders/", lambda route: route.abort())
    me.commit()
    expect(me.orders).to_contain_text("Not committed. The server could not be reached.")
    expect(me.button("Commit orders")).to_be_enabled()


def test_a_draft_follows_the_player_to_another_device(player):
    desk, phone = player().play_now(), player(PHONE)
    desk.tap_hex(-7, 2)
    desk.await_saved()
    desk.button("More").click()
    desk.button("Play on another device").click()
    phone.join(desk.page.get_by_label("Link for another device").input_value())
    expect(phone.orders).to_contain_text("Burn 3 of 4 G")


def test_a_player_who_orders_ahead_is_not_awaited_and_is_shown_what_they_missed(player):
    navy, raider = player().challenge(), player()
    raider.join(navy.invitation("Raider"))
    navy.page.get_by_label("now too").check()
    navy.button("Singly").click()
    navy.commit()
    expect(navy.orders).to_contain_text("Waiting on Raider")
    battle = navy.page.url
    navy.page.goto("about:blank")
    for step in (1, 2):
        raider.commit()
        raider.await_step_after(step)
    navy.page.goto(battle)
    expect(navy.page.get_by_role("log")).to_contain_text(re.compile("Since you left.*Long Patience fires"))


def test_one_order_goes_to_a_whole_squadron(player):
    me = player().challenge("skirmish", computer=["Navy rear", "Raider van", "Raider rear"])
    me.button("Stop").click()
    me.button("Give this order to all 3 ships").click()
    me.commit()
    me.await_step_after(1)
    for ship, vector in {"Long Patience": "0, 0", "Lantern": "1, 1"}.items():  # From (2, 0) and (3, 3), at 4 G.
        expect(me.page.get_by_role("row", name=ship).get_by_role("cell").nth(2)).to_have_text(vector)


def test_a_resolved_phase_plays_out_and_can_be_skipped(player):
    me = at_the_fire_stop(player(motion=True)).settle()
    me.commit()
    expect(me.page.locator(".beam").first).to_be_attached()
    me.button("Skip").click()
    expect(me.page.locator(".beam")).to_have_count(0)
    roll = me.page.get_by_role("log").locator("details", has_text="Long Patience fires").first
    roll.locator("summary").click()
    expect(roll.locator(".die")).to_have_count(3)
    expect(roll).to_contain_text(re.compile(r"skill\s12"))
    with me.context.expect_page() as manual:
        roll.get_by_role("link", name="Rule").click()
    expect(manual.value.locator(":target")).to_have_text("Direct fire")
