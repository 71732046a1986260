"""Whole battles, by clicking."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE


def test_two_browsers_fight_a_duel_to_its_end_through_a_reload_and_a_dropped_socket(player, tmp_path):
    navy, raider = player(), player(PHONE)
    sockets = []
    raider.page.route_web_socket(
        re.compile("/ws/"), lambda socket: sockets.append((socket, socket.connect_to_server()))
    )
    navy.challenge()
    raider.join(navy.invitation("Raider"))
    expect(navy.page.get_by_label("Invitation for Raider")).to_have_count(0)

    # The counters stand at (-10, 2) and (10, -2). Each burns 3 G toward the other.
    navy.tap_hex(-7, 2)
    expect(navy.orders).to_contain_text("Burn 3 of 4 G")
    navy.await_saved()
    navy.page.reload()
    expect(navy.orders).to_contain_text("Burn 3 of 4 G")
    navy.commit()
    expect(raider.orders).to_contain_text("You are the last")
    raider.tap_hex(7, -2)
    raider.commit()
    expect(navy.page.get_by_role("log")).to_contain_text("Red Harvest burns 3 G and moves 5 hexes.")

    # At 14 hexes, twelve lasers together need skill 12 + factor 2 + size 2 - range 7 = 9: 81 throws in 216.
    navy.button("One big").click()
    navy.tap_ship("Red Harvest")
    expect(navy.page.locator(".battery").first).to_contain_text(re.compile("factor 5.*38%.*Need 9"))

    # The phase resolves while the phone's socket is down, and the phone catches up by itself.
    raider.button("Singly").click()
    raider.commit()
    expect(raider.orders).to_contain_text("Waiting on Navy")
    raider.context.set_offline(True)
    for end in sockets[-1]:
        end.close()
    expect(raider.page.locator(".banner")).to_contain_text("Offline")
    navy.commit()
    navy.await_step_after(2)
    assert raider.step == 2
    raider.context.set_offline(False)
    raider.await_step_after(2)
    expect(raider.page.locator(".banner")).to_have_count(0)
    navy.button("Log").click()
    expect(navy.page.get_by_role("dialog")).to_contain_text("Red Harvest declares 4 × beam lasers (3)")
    navy.button("Close").click()

    navy.play_to_the_end(raider)
    verdicts = tuple(each.page.locator(".verdict").inner_text() for each in (navy, raider))
    assert verdicts in {("Victory", "Victory for Navy"), ("Victory for Raider", "Victory"), ("A draw", "A draw")}
    expect(raider.orders).to_contain_text("Expected")

    with navy.page.expect_download() as download:
        navy.page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "duel.json")
    assert json.loads((tmp_path / "duel.json").read_bytes())["finished"]
    subprocess.run([sys.executable, "-m", "traveller", "verify", tmp_path / "duel.json"], check=True)

    finished = navy.page.url
    navy.button("Rematch").click()
    raider.button("Go to the rematch").click()
    for each in (navy, raider):
        expect(each.button("Commit orders")).to_be_visible()
    assert navy.page.url == raider.page.url != finished


def test_a_duel_against_the_computer_can_be_replayed(player):
    me = player().play_now()
    expect(me.page.get_by_role("region", name="Players")).to_contain_text(re.compile("Raider.*computer"))
    me.play_to_the_end()
    me.page.get_by_label("Time line").fill("1")
    expect(me.orders).to_contain_text("Replay: round 1")
    expect(me.page.get_by_role("row", name="Red Harvest")).to_contain_text("12, -2")
    me.button("Step on").click()
    expect(me.orders).to_contain_text(re.compile("Red Harvest (burns|coasts)"))
    me.button("Back to the present").click()
    expect(me.button("Rematch")).to_be_visible()
    me.page.goto(me.url)
    expect(me.page.get_by_role("region", name="Your games")).to_contain_text(re.compile("Duel.*Finished", re.S))


def test_every_phase_can_be_a_stop(player):
    me = player(PHONE).challenge(pace="Every phase", computer=["Raider"])
    stops = []
    for _ in range(7):
        stops.append(me.phase)
        me.play_on()
    assert stops == ["Detect", "Maneuver", "Fire", "Point defence", "Launch", "Repair", "Detect"]


def test_one_stop_takes_this_rounds_fire_with_the_next_rounds_plot(player):
    me = player().challenge(pace="One stop", computer=["Raider"])
    assert me.phase == "Fire"
    me.tap_hex(-8, 4)  # It has coasted to (-10, 2), so its counter is at (-8, 2).
    expect(me.orders).to_contain_text("Burn 2 of 4 G")
    me.commit()
    me.await_step_after(1)
    assert me.phase == "Fire"
    expect(me.page.get_by_role("row", name="Long Patience")).to_contain_text("-8, 4")


def test_a_ship_can_surrender(player):
    me = player().play_now()
    me.play_on()
    me.page.get_by_text("Sensors and radio").click()
    me.page.get_by_label("Surrender Long Patience").check()
    me.commit()
    expect(me.page.locator(".verdict")).to_have_text("Victory for Raider")
