"""A person at the campaign screen."""

from functools import reduce

from playwright.sync_api import Locator, expect

from tests.combat.browser.player import Player


class Admiral(Player):
    def settle(self):
        expect(self.page.locator(".map svg")).to_have_attribute("data-settled", "true")
        return self

    def turn_to(self, page):
        self.orders.get_by_role("group", name="Pages").get_by_role("button", name=page).click()

    def drawer(self, title):
        """Opens it if need be."""
        drawer = self.orders.locator("details.phase", has=self.page.locator("summary", has_text=title))
        if drawer.get_attribute("open") is None:
            drawer.locator("summary").click()
        return drawer

    def tap_world(self, name):
        """Its starport's letter is in the same hex as its name, and clear of any fleet."""
        box = self.settle().page.locator(".world-names text", has_text=name).bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"])

    def send_to(self, place):
        self.orders.get_by_label("Destination").fill(place)
        self.page.keyboard.press("Enter")

    def add_task(self, task, **fields):
        form = self.drawer("Add a task")
        fill(form, Task=task, **fields)
        form.get_by_role("button", name="Add to the queue").click()

    def edit(self, what, **fields):
        self.turn_to("Edit")
        fill(self.orders.get_by_role("region", name="Change the campaign"), **{"What to do": what}, **fields)
        with self.page.expect_response("**/acts/") as answer:
            self.button("Apply").click()
        assert answer.value.ok, answer.value.text()

    def offer(self, words):
        return self.orders.locator("button.offer", has_text=words)

    def gauge(self, name):
        return self.orders.locator(".fleet-head").get_by_role("meter", name=name)

    @property
    def tasks(self):
        return self.orders.locator(".queue li > span")

    def await_week(self, week):
        expect(self.page.locator(".masthead h1")).to_contain_text(f"Week {week}")


def fill(form, **fields):
    for label, value in fields.items():
        roles = ("combobox", "textbox", "spinbutton", "checkbox")
        field = reduce(
            Locator.or_, (form.get_by_role(role, name=label.replace("_", " "), exact=True) for role in roles)
        )
        if value is True:
            field.check()
        elif field.evaluate("field => field.localName") == "select":
            field.select_option(label=value)
        else:
            field.fill(value)


def end_week(week, *admirals):
    for admiral in admirals:
        admiral.commit()
    for admiral in admirals:
        admiral.await_week(week + 1)
