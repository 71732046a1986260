"""Every page under axe-core."""

from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from tabletop.players import COOKIE
from tests.combat.browser.conftest import player  # noqa: F401
from tests.combat.browser.player import DESKTOP, PHONE
from tests.plumbing.programs import give_up_without
from tests.plumbing.server import ROOT
from tests.traveller.tour import FOR_STRANGERS, SCENARIOS, Tour

AXE = ROOT / "node_modules/axe-core/axe.min.js"
SERIOUS_FAULTS = """async (within) => {
  const runOnly = axe._audit.rules
    .filter(({ enabled, impact, tags }) => enabled && /serious|critical/.test(impact) && !tags.includes("experimental"))
    .map(({ id }) => id);
  const { violations } = await axe.run(within, { runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""
# These answer with a file, a part of a page or a redirection, or need a mail server.
NOT_PAGES = ("share/", "delete/", "copy/", "file/", "keep/", "figures/", "sums/", "posts/", "play-now/", "sign-out/")
ELSEWHERE = ("api/", "^api/", "admin/", "lobby/<", "account/reset/")


def routes(patterns):
    for each in patterns:
        inner = routes(each.url_patterns) if isinstance(each, URLResolver) else [""]
        yield from (f"{each.pattern}{tail}" for tail in inner)


@pytest.fixture(scope="module")
def tour(server):
    return Tour(server)


def test_the_tour_leaves_out_no_page(tour):
    toured = {resolve(urlsplit(address).path).route for address in (*FOR_STRANGERS, *tour.pages, *tour.screens)}
    left = set(routes(get_resolver().url_patterns)) - toured
    assert [route for route in left if not route.endswith(NOT_PAGES) and not route.startswith(ELSEWHERE)] == []


@pytest.mark.once
def test_no_page_has_a_serious_fault_or_logs_an_error_or_is_wider_than_a_phone(player, server, tour):  # noqa: F811
    if not AXE.exists():
        give_up_without("axe-core (`npm ci`)")
    faults = []

    def visitor(device, token=None):
        someone = player(device)
        page = someone.page
        page.add_init_script(path=AXE)
        page.on("console", lambda message: message.type == "error" and faults.append(f"{page.url} {message.text}"))
        if token:
            page.context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
        return someone

    def check(page, within="html"):
        faults.extend(f"{page.url} {fault}" for fault in page.evaluate(SERIOUS_FAULTS, within))
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            faults.append(f"{page.url} is too wide")

    for token, addresses in (None, FOR_STRANGERS), (tour.me.token, tour.pages):
        page = visitor(PHONE, token).page
        for address in addresses:
            page.goto(server.url + address)
            expect(page.locator("h1").first).to_be_attached()
            check(page)

    me = visitor(DESKTOP, tour.me.token)
    page = me.page
    for address, seat in zip(tour.screens, (*tour.playing, *tour.refereeing), strict=True):
        page.goto(server.url + address)
        me.settle().button("Talk").click()
        check(page)
        me.button("Close talk").click()
        for tab in page.get_by_role("group", name="Pages").get_by_role("button").all()[1:]:
            tab.click()
            check(page, "section.orders")
        for opener in page.locator(".timeline > [aria-haspopup=dialog]:visible").all():
            opener.click()
            check(page, "dialog[open]")
            page.keyboard.press("Escape")
        if seat in tour.playing[: len(SCENARIOS)]:
            for each in seat, *seat.game.seats[1:]:
                each.commit(1).raise_for_status()
            me.await_step_after(1)
            check(page, "battle-screen")
            seat.act("resign").raise_for_status()
            expect(me.orders).to_contain_text("Victory for")
            expect(me.orders).not_to_contain_text("Fetching")
            check(page, "section.orders")
    assert not faults, "\n".join(faults)
