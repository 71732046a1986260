"""A person at the battle screen, who does everything by clicking."""

import re

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
PLAY_ON = """() => {
  const screen = document.querySelector("battle-screen");
  const shown = (selector) => [...screen.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const button = (name) => shown("button.primary, .actions button").find((each) => each.textContent === name);
  const until = (holds) => new Promise((resolve, reject) => {
    const look = () => holds() && resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(screen, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(`Still false: ${holds}\\n${screen.innerText}`)), 60_000);
    look();
  });
  const play = async () => {
    for (;;) {
      // A player who is beaten has no button, and waits while the others fight it out.
      await until(() => shown(".verdict").length || button("Suggest"));
      if (shown(".verdict").length) return;
      const { step } = screen.dataset;
      button("Suggest").click();
      await until(() => button("Commit orders")?.ariaDisabled === "true");
      await until(() => button("Commit orders")?.ariaDisabled === "false");
      button("Commit orders").click();
      await until(() => screen.dataset.step !== step);
    }
  };
  return { verdict: play() };
}"""

expect.set_options(timeout=30_000)


class Player:
    def __init__(self, browser, url, device=DESKTOP, *, motion=False):
        self.url = url
        self.context = browser.new_context(**device, reduced_motion="no-preference" if motion else "reduce")
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note)
        self.orders = self.page.get_by_role("region", name="Orders")

    def _note(self, message):
        # A refused or cut-off request is logged by the browser itself, and the tests bring those about.
        if message.type == "error" and not re.match("Failed to load resource|WebSocket connection", message.text):
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def play_now(self):
        return self.challenge(computer=["Raider"])

    def challenge(self, scenario="duel", pace="Two stops", computer=()):
        self.page.goto(f"{self.url}/battles/new/?scenario={scenario}")
        self.page.get_by_label(pace).check()
        for seat in computer:
            self.page.get_by_label(seat).select_option("computer")
        self.button("Start the battle").click()
        return self.settle()

    def invitation(self, seat):
        return self.page.get_by_label(f"Invitation for {seat}").input_value()

    def join(self, link):
        self.page.goto(link)
        self.button("Take the seat").click()
        return self.settle()

    def settle(self):
        expect(self.page.locator('.map > svg[data-settled="true"], line-field .field')).to_be_visible()
        return self

    @property
    def step(self):
        return int(self.page.locator("battle-screen[data-step]").get_attribute("data-step"))

    @property
    def phase(self):
        return self.page.locator(".phases [aria-current=step]").inner_text()

    @property
    def finished(self):
        return self.page.locator(".verdict").is_visible()

    def await_step_after(self, step):
        expect(self.page.locator("battle-screen[data-step]")).not_to_have_attribute("data-step", str(step))

    def await_saved(self):
        expect(self.page.locator(".saving")).to_have_text("")

    def centre_of(self, selector):
        box = self.settle().page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_hex(self, q, r):
        self.page.mouse.click(*self.centre_of(f'.reach[data-hex="{q},{r}"]'))

    def tap_ship(self, name):
        self.page.mouse.click(*self.centre_of(f'.token[data-name="{name}"] path'))

    def commit(self):
        self.button("Commit orders").click()

    def follow_suggestion(self):
        with self.page.expect_response(re.compile(r"suggest=1")):
            self.button("Suggest").click()
        expect(self.button("Commit orders")).to_have_attribute("aria-disabled", "false")
        self.commit()

    def play_on(self):
        """One step against the computer."""
        step = self.step
        self.follow_suggestion()
        self.await_step_after(step)

    def play_to_the_end(self, *others):
        """With these other players, all by Suggest and Commit. A script presses those, at half the cost of a mouse."""
        endings = [each.page.evaluate_handle(PLAY_ON) for each in (self, *others)]
        for ending in endings:
            ending.evaluate("({ verdict }) => verdict")
