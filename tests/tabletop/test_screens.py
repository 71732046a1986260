"""The clock, the referee's panel and the spectator's screen, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.combat.browser.conftest import player  # noqa: F401
from tests.combat.browser.player import PHONE
from tests.plumbing.clients import battle
from tests.plumbing.programs import eventually


@pytest.fixture
def person(player):  # noqa: F811
    """Says yes to every question."""

    def make(*device, **options):
        made = player(*device, **options)
        made.page.on("dialog", lambda dialog: dialog.accept())
        return made

    return make


def from_more(who, button):
    who.button("More").click()
    who.button(button).click()


def test_a_referee_makes_a_battle_edits_it_plays_a_side_and_rewinds(person, server):
    referee, page = (made := person()), made.page
    page.goto(f"{server.url}/battles/new/?scenario=duel")
    page.get_by_label("Referee", exact=True).select_option("me")
    referee.button("Start the battle").click()
    name = referee.settle().page.locator(".players p span").first.inner_text()
    guest = person(PHONE).join(referee.invitation(name))
    ship = guest.page.locator(".roster .piece b").first.text_content()

    referee.tap_ship(ship)
    page.get_by_label("What to do").select_option("damage")
    page.get_by_label("Points").fill("5")
    referee.button("Apply").click()
    expect(guest.page.get_by_role("log")).to_contain_text(f"The referee damages {ship}: 5 points of hull.")
    page.get_by_label("What to do").select_option("flaw")
    referee.button("Apply").click()
    expect(page.get_by_role("log")).to_contain_text(f"The referee rules in secret that {ship} has a fatal flaw.")
    page.get_by_label("What to do").select_option("add")
    page.get_by_label("Design").select_option("escort")
    page.get_by_label("Name").fill("<i>Late</i>")
    referee.button("Apply").click()
    expect(guest.page.get_by_role("log")).to_contain_text("The referee adds <i>Late</i>")
    expect(guest.page.get_by_role("log")).not_to_contain_text("fatal flaw")

    page.get_by_text("Seats", exact=True).click()
    page.get_by_role("link", name="See and play").last.click()
    referee.settle().follow_suggestion()
    guest.commit()
    expect(guest.page.get_by_role("log")).to_contain_text("The referee gave the orders for")
    page.get_by_role("link", name="Back to the referee's view").click()
    referee.settle().button("Step back").click()
    referee.button("Rewind to here").click()
    expect(guest.page.get_by_role("log")).to_contain_text("The referee rewinds to round 1")
    expect(referee.button("Resolve now")).to_be_visible()


def test_a_battle_by_web_from_its_clock_to_a_draw_a_shared_replay_and_a_swap(person, server):
    host = person(PHONE)
    host.page.goto(f"{server.url}/battles/new/?scenario=duel")
    host.page.get_by_label("Time for each stop").select_option(label="1 day")
    host.button("Start the battle").click()
    guest = person().join(host.settle().invitation("Raider"))
    expect(host.page.get_by_role("timer")).to_contain_text("h")
    assert host.page.evaluate("document.querySelector('battle-screen').game.state.stops") == ["fire"]

    from_more(host, "Let spectators watch")
    guest.button("Agree").click()
    host.button("Link for spectators").click()
    watcher = person(PHONE)
    watcher.page.goto(host.page.get_by_label("Link to watch").input_value())
    expect(watcher.orders).to_contain_text("You are watching")
    host.button("Offer a draw").click()
    guest.button("Agree").click()
    expect(watcher.page.locator(".verdict")).to_have_text("A draw")

    guest.button("Share the replay").click()
    stranger = person()
    stranger.page.goto(guest.page.get_by_label("Link to watch").input_value())
    stranger.button("Step back").click()
    expect(stranger.page.locator("aside.roster meter")).to_have_count(2)
    host.button("Close").click()
    host.button("Swap sides").click()
    expect(host.page.locator(".players").first).to_contain_text("Raider (you)")


def test_a_player_who_returns_on_another_device_is_shown_what_they_missed(person, server):
    game = battle(server, referee=True)
    desk = person()
    with desk.page.expect_response("**/visit/"):
        desk.join(game.seats[0].keys["join_url"])
    from_more(desk, "Play on another device")
    link = desk.page.get_by_label("another device").input_value()
    desk.page.close()
    stored = f"SELECT 1 FROM tabletop_seat WHERE game_id = '{game.id}' AND seen = 1"
    eventually(lambda: server.sql(stored))  # Until the next sweep, only the process that was told knows of the visit.
    for _ in range(3):
        game.referee.act("resolve").raise_for_status()
    phone = person(PHONE).join(link)
    expect(phone.page.get_by_role("log")).to_contain_text("Since you left")
    phone.button("Watch it").click()
    expect(phone.orders).to_contain_text("Replay: round 1")


def test_a_crewmates_plot_shows_in_words_and_consent_to_coast_is_committed(person, server):
    first = battle(server).seats[0].name
    keys = {seat.name: seat.keys for seat in battle(server, split=[{"seat": first, "posts": ["pilot"]}]).seats}
    (helm,) = (name for name in keys if name != first and keys[name]["side"] == keys[first]["side"])
    captain, pilot = person(PHONE).join(keys[first]["join_url"]), person().join(keys[helm]["join_url"])
    pilot.page.get_by_label("Coast until something happens").check()
    pilot.commit()
    expect(captain.page.get_by_role("region", name="Your crew")).to_contain_text("committed")
    expect(captain.page.get_by_role("region", name="Your crew")).to_contain_text(": ")
    pilot.page.reload()
    expect(pilot.page.get_by_label("Coast until something happens")).to_be_checked()
