"""Talk, the tab's signals and the notices page in Chromium."""

import re

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.traveller.people import fresh_name

# A headless page always has the focus, and shows no notification.
IN_THE_BACKGROUND = """
    document.hasFocus = () => false;
    window.notified = [];
    window.Notification = class {
        static permission = "granted";
        constructor(title) { notified.push(title); }
        close() {}
    };
"""


def opener(person):
    return person.page.locator("table-talk button")


def test_players_talk_with_unread_marks_and_a_failed_line_is_kept(player, site):
    host = player(url=site.url).challenge()
    guest = player(PHONE, site.url).join(host.invitation("Raider"))
    opener(host).click()
    field = host.page.get_by_label("Your line")
    field.fill("<b>Heave to</b>, O'Brien")
    field.press("Enter")
    expect(opener(guest)).to_contain_text("1 unread")
    host.button("Notes").click()
    field.fill("He will run")
    host.page.route("**/talk/", lambda route: route.abort(), times=1)
    host.button("Send").click()
    expect(host.page.get_by_text("Not sent.")).to_be_visible()
    expect(field).to_have_value("He will run")
    host.button("Send").click()
    expect(host.page.locator(".talk .lines")).to_contain_text("He will run")

    guest.page.reload()
    expect(opener(guest)).to_contain_text("1 unread")
    opener(guest).click()
    expect(guest.page.locator(".talk .lines")).to_contain_text("<b>Heave to</b>, O'Brien")
    expect(opener(guest)).to_have_text("Talk")
    guest.button("Notes").click()
    expect(guest.page.locator(".talk .lines")).to_have_text("Nothing yet.")


def test_a_tab_in_the_background_shows_my_move_in_its_title_and_icon_and_notifies_once(player, site):
    host = player(url=site.url)
    host.context.add_init_script(IN_THE_BACKGROUND)
    guest = player(url=site.url).join(host.challenge().invitation("Raider"))
    icon = host.page.locator("link[rel=icon]")
    host.follow_suggestion()
    expect(icon).to_have_attribute("href", re.compile(r"/icon\.svg$"))
    expect(host.page).not_to_have_title(re.compile("Your move"))
    guest.follow_suggestion()
    expect(icon).to_have_attribute("href", re.compile(r"/your-move\.svg$"))
    expect(host.page).to_have_title(re.compile("^Your move"))
    assert host.page.evaluate("notified") == ["Your move"]


def test_a_guest_chooses_notices_tests_them_and_stops_them(player, site, mailbox, webhooks):
    me, address, url = player(PHONE, site.url), f"{fresh_name()}@example.org", f"{webhooks.origin}/api/webhooks/2/page"
    me.page.goto(f"{site.url}/notices/")
    email, discord = (me.page.get_by_role("region", name=name) for name in ("Email", "Discord"))
    for section, text in ((email, address), (discord, url)):
        section.get_by_role("textbox").fill(text)
        section.get_by_role("button", name="Save").click()
        expect(section.get_by_role("button", name="Stop")).to_be_visible()
    discord.get_by_role("button", name="Send a test").click()
    assert "A test" in webhooks.await_post(url)["content"]
    confirm, stop = re.findall(r"http\S+", mailbox.await_mail(address).get_content())
    me.page.goto(confirm)
    me.button("Yes, send them").click()
    me.page.goto(f"{site.url}/notices/")
    expect(email).to_contain_text(f"On: {address}")
    me.page.goto(stop)
    me.button("Stop them").click()
    me.page.goto(f"{site.url}/notices/")
    expect(email).not_to_contain_text(address)
