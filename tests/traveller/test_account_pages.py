"""Accounts and the lobby in Chromium."""

import re

from playwright.sync_api import expect

from tests.combat.browser.player import PHONE
from tests.traveller.people import PASSWORD, account, fresh_name


def follow(person, link):
    person.page.get_by_role("link", name=link).first.click()


def submit(person, button, **fields):
    for label, value in fields.items():
        person.page.get_by_label(label.replace("_", " "), exact=True).fill(value)
    person.button(button).click()


def sign_in(person, name, password=PASSWORD):
    person.page.goto(f"{person.url}/account/sign-in/")
    submit(person, "Sign in", Name=name, Password=password)
    expect(person.page.get_by_role("link", name=f"Your account, {name}")).to_be_visible()
    return person


def test_a_guest_signs_up_plays_on_from_a_phone_and_signs_out(player, site, mailbox):
    desk, name = player(url=site.url).play_now(), fresh_name()
    battle, email = desk.page.url, f"{name}@example.org"
    desk.page.goto(site.url)
    follow(desk, "Sign up")
    desk.page.get_by_label("Email").fill(email)
    submit(desk, "Sign up", Name=name, Password=PASSWORD, Password_again=PASSWORD)
    expect(desk.page.get_by_role("link", name="Your account")).to_be_visible()

    phone = player(PHONE, site.url)
    phone.page.goto(battle)
    follow(phone, "Sign in")
    submit(phone, "Sign in", Name=name, Password=PASSWORD)
    phone.settle().play_on()

    other_tab = phone.context.new_page()
    other_tab.goto(f"{site.url}/account/")
    other_tab.get_by_role("button", name="Sign out", exact=True).click()
    expect(phone.page.get_by_text("no longer holds the seat")).to_be_visible()
    assert phone.page.reload().status == 403

    follow(phone, "Sign in")
    follow(phone, "Forgotten your password?")
    submit(phone, "Send the link", Email=email)
    phone.page.goto(re.findall(r"http\S+", mailbox.await_mail(email).get_content())[0])
    submit(phone, "Set the password", New_password="second password", New_password_again="second password")
    follow(phone, "Your account")
    assert desk.page.goto(battle).status == 403
    follow(phone, "Delete your account")
    submit(phone, "Delete my account", Your_password="second password")
    expect(phone.page.get_by_text("Your account is deleted.")).to_be_visible()


def test_a_seat_that_cannot_move_to_the_account_is_there_again_after_signing_out(player, site):
    name = account(site).name
    host = sign_in(player(url=site.url), name).challenge()
    guest = sign_in(player(url=site.url).join(host.invitation("Raider")), name)
    expect(guest.page.get_by_text("Sign out to play there")).to_be_visible()
    follow(guest, "Your account")
    guest.button("Sign out").click()
    expect(guest.page.get_by_role("link", name="Raider · round 1")).to_be_visible()


def test_a_host_invites_an_account_and_when_it_declines_lists_the_seat(player, site):
    name = account(site).name
    host, friend, stranger = player(url=site.url).challenge(), player(PHONE, site.url), player(PHONE, site.url)
    follow(host, "Find players")
    submit(host, "Invite", Account_name=name)
    expect(host.page.get_by_text(f"{name} is invited.")).to_be_visible()
    sign_in(friend, name).button("Decline").click()
    expect(friend.page.get_by_role("heading", name="Lobby")).to_be_visible()
    host.page.reload()
    host.button("List it in the lobby").click()
    follow(host, "Back to the game")
    stranger.page.goto(f"{site.url}/lobby/")
    stranger.button("Take the seat").first.click()
    assert stranger.settle().page.url == host.page.url


def test_a_seat_given_to_the_lobby_at_the_start_is_listed(player, site):
    host = player(url=site.url)
    host.page.goto(f"{site.url}/battles/new/?scenario=duel")
    host.page.get_by_label("Raider").select_option(label="Anyone, from the lobby")
    host.button("Start the battle").click()
    host.settle().page.goto(f"{site.url}/lobby/")
    expect(host.page.get_by_text("You offer Raider to anyone")).to_be_visible()
