"""From the home page to the end of a battle of each kind, with no pointer."""

import re

import pytest
from playwright.sync_api import expect

from tests.combat.browser.player import PHONE, Player
from tests.plumbing.clients import battle

MOST_TABS = 80
WAY_TO = """(wanted) => {
  const from = document.activeElement;
  if (from === wanted) return null;
  return from.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""


class Typist(Player):
    def tab_to(self, control):
        for _ in range(MOST_TABS):
            if not (key := control.evaluate(WAY_TO)):
                return self.page.keyboard
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, name):
        self.tab_to(self.button(name).first).press("Enter")

    def has_focus_in_orders(self):
        expect(self.orders.locator(":focus")).to_have_count(1)

    def commit(self):
        step = self.step
        expect(self.button("Commit orders")).to_have_attribute("aria-disabled", "false")
        self.press("Commit orders")
        self.await_step_after(step)

    def choose(self, menu, first_letters):
        self.tab_to(self.orders.get_by_label(menu, exact=True)).type(first_letters)

    def start(self, card, title):
        self.page.goto(self.url)
        self.tab_to(self.page.get_by_role("link", name=card)).press("Enter")
        expect(self.page.get_by_role("heading", name=title)).to_be_visible()
        self.tab_to(self.page.get_by_role("group", name="Who plays").get_by_role("combobox").last).type("The computer")
        self.press("Start the battle")
        return self.settle()

    def finish(self):
        while not self.finished:
            self.commit()
        self.has_focus_in_orders()
        self.tab_to(self.page.get_by_role("link", name="Choose another battle")).press("Enter")
        expect(self.page.get_by_role("heading", name="New battle")).to_be_visible()


def test_the_guided_duel_is_played_by_keyboard_to_its_end(player):
    me = player(kind=Typist)
    me.page.goto(me.url)
    me.press("Play now")
    me.settle().tab_to(me.page.get_by_role("application")).press("ArrowRight")
    expect(me.orders).to_contain_text("Burn 1 of 2 G")
    me.commit()
    expect(me.button("Commit orders")).to_be_focused()
    me.press("Singly")
    me.press("Turret 1 ×3")
    me.press("Stand down")
    expect(me.button("Stand down")).to_have_count(0)
    me.has_focus_in_orders()
    me.commit()
    me.press("Log")
    expect(me.page.get_by_role("dialog")).to_contain_text(re.compile("Lantern burns 1 G.*Lantern fires", re.S))
    me.page.keyboard.press("Escape")
    expect(me.button("Log")).to_be_focused()
    me.finish()


def test_a_line_battle_is_played_by_keyboard_to_its_end(player):
    me = player(kind=Typist).start("Fleet battles", "Cruiser duel")
    me.choose("Fall back", "Never")
    me.commit()
    me.choose("Target", "Winter Oath")
    me.choose("Defence", "Keep no")
    expect(me.orders.get_by_label("Target", exact=True).locator(":checked")).to_have_text("Winter Oath")
    me.tab_to(me.orders.get_by_role("button", name="Single batteries")).press("Enter")
    me.press("Take over Iron Promise")
    expect(me.button("Halve").first).to_be_visible()
    me.has_focus_in_orders()
    lasers = me.orders.locator(".battery", has_text="Beam lasers").first
    for left in ("5 turrets", "3 turrets", "2 turrets", "mount"):
        me.tab_to(lasers.get_by_role("button", name="Halve")).press("Enter")
        expect(lasers.locator(".mounts")).to_contain_text(left)
    me.has_focus_in_orders()
    me.finish()


def test_a_surface_action_is_played_by_keyboard_to_its_end(player):
    me = player(kind=Typist).start("Surface actions", "Gun duel")
    course = me.orders.get_by_role("slider", name="Course")
    before = int(course.input_value())
    me.tab_to(me.page.get_by_role("application")).press("ArrowRight")
    expect(course).to_have_value(str(before + 5))
    me.press("Engage")
    me.commit()
    me.choose("Target", "Tamarind")
    me.finish()


@pytest.mark.parametrize("device", [PHONE, {"viewport": {"width": 1150, "height": 500}}])
def test_framing_keeps_a_ship_in_the_corner_clear_of_the_maps_buttons(player, server, device):
    places = {"Navy": [-60, 40], "Raider": [60, -40]}
    seats = [
        {"name": s, "ships": [{"name": s, "design": "scout", "at": at, "known": True}]} for s, at in places.items()
    ]
    me = player(device).join(battle(server, {"title": "Far apart", "seats": seats}).seats[0].keys["join_url"])
    ship = me.page.locator('.token[data-name="Raider"]').bounding_box()
    assert ship["x"] + ship["width"] < me.page.locator(".map-tools").bounding_box()["x"]
