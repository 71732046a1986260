"""Two players take the privateer's ship, which is written for four, into a battle."""

from playwright.sync_api import expect

from tests.campaign.browser.admiral import end_week, fill
from tests.combat.browser.player import PHONE


def test_a_smaller_group_shares_out_the_posts_and_takes_them_into_battle(admiral):
    referee, captain, gunner = admiral(), admiral(), admiral(PHONE)
    referee.page.goto(f"{referee.url}/campaigns/new/?campaign=privateer")
    for seat, holder in {"Captain": "friend", "Engineer": "nobody", "Sensors": "nobody", "Referee": "me"}.items():
        referee.page.get_by_label(seat).select_option(holder)
    referee.button("Start the campaign").click()
    captain.join(referee.settle().invitation("Captain"))
    gunner.join(referee.invitation("Gunner"))
    expect(gunner.drawer("Ships")).to_contain_text("Pilot: Captain · Gunner: Gunner · Engineer: Captain")

    fill(gunner.drawer("Posts in battle"), Pilot="Gunner")
    fill(gunner.drawer("Posts in battle"), Gunner="Captain")
    referee.edit("Move a fleet", Side="Privateers", To="Almir")
    end_week(1, captain, gunner)
    for each in (captain, gunner):
        each.orders.get_by_role("link", name="Fight it").click()
    expect(gunner.button("Flee")).to_be_visible()
    expect(captain.orders).to_contain_text("Your posts have nothing to decide")
