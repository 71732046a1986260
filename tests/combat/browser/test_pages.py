"""The way in: home, new battle and join."""

import pytest
from playwright.sync_api import expect

from tests.combat.browser.player import PHONE


@pytest.mark.parametrize("path", ["/", "/battles/new/?scenario=skirmish", "/rules/", "/nowhere/"])
def test_each_page_fits_a_phone_and_carries_the_fair_use_notice(player, path):
    me = player(PHONE)
    me.page.goto(me.url + path)
    expect(me.page.get_by_role("contentinfo")).to_contain_text("owned by Mongoose Publishing")
    assert me.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("ruleset", ["vector", "surface"])
def test_the_manual_has_every_heading_that_the_log_links_to(player, ruleset):
    me = player()
    me.page.goto(f"{me.url}/rules/{ruleset}/")
    script = """async (ruleset) => {
        const { explain, RULES } = await import(`/static/${ruleset}/explain.js`);
        return Object.keys(RULES).map((kind) => explain({ kind, dice: [1], modifiers: {}, needs: null }).rule);
    }"""
    headings = set(me.page.evaluate(script, ruleset))
    assert headings
    assert headings <= set(me.page.eval_on_selector_all("[id]", "all => all.map(each => each.id)"))


def test_a_battle_needs_exactly_one_seat_for_its_maker(player):
    me = player()
    me.page.goto(f"{me.url}/battles/new/")
    me.page.get_by_label("Raider").select_option("me")
    me.button("Start the battle").click()
    expect(me.page.get_by_text("Choose “Me” for exactly one seat.")).to_be_visible()


def test_a_link_is_spent_only_by_the_button_and_only_once(player):
    maker, friend, stranger = player().challenge(), player(), player()
    link, battle = maker.invitation("Raider"), maker.page.url
    maker.page.goto(link)
    expect(maker.page.get_by_role("alert")).to_contain_text("You already play Navy")
    stranger.page.goto(link)
    expect(stranger.button("Take the seat")).to_be_visible()
    friend.join(link)
    stranger.button("Take the seat").click()
    expect(stranger.page.get_by_role("alert")).to_contain_text("already been used")
    assert stranger.page.goto(battle).status == 403
    friend.page.goto(link)
    expect(friend.button("Commit orders")).to_be_visible()


def test_games_that_wait_on_the_player_come_first(player):
    me = player().challenge("skirmish")
    me.challenge().commit()
    expect(me.orders).to_contain_text("Waiting on Raider")
    me.page.goto(me.url)
    games = me.page.get_by_role("region", name="Your games").get_by_role("link")
    expect(games).to_contain_text(["Your move", "Waiting on Raider"])


def test_a_second_click_on_a_form_whose_answer_is_slow_sends_nothing(player):
    me, sent = player(), []
    me.page.goto(me.url)
    # With no content, the browser stays on the page, as it does while it waits.
    me.page.route(
        lambda url: "/battles/" in url, lambda route: (sent.append(route.request.method), route.fulfill(status=204))
    )
    with me.page.expect_response(lambda response: response.status == 204):
        me.button("Play now").click(no_wait_after=True)
    me.button("Play now").click(no_wait_after=True)
    me.page.goto(f"{me.url}/lobby/")
    assert sent == ["POST"]


def test_a_tap_near_a_corner_of_a_hex_is_in_that_hex(server, browser):
    with browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.goto("/")
        found = page.evaluate(
            """async () => {
                const camera = new (await import("/static/table/camera.js")).Camera();
                const { x, y } = camera.point([3, -2]);
                const reach = 0.9 * camera.size;
                const near = (a) => ({ x: x + reach * Math.sin(a), y: y + reach * Math.cos(a) });
                return [0, 1, 2, 3, 4, 5].map((nth) => camera.hexAt(near((nth * Math.PI) / 3)));
            }"""
        )
    assert found == [[3, -2]] * 6
