"""The orders and edits that a war of one battle has no need of."""

from playwright.sync_api import expect

from tests.campaign.browser.admiral import end_week, fill
from tests.campaign.wars import campaign, ships, small_war

AWKWARD = "O'Dell's <Rock>"


def joined(admiral, server, keys_of):
    file = small_war()
    file["sides"][0]["fleets"][0]["ships"].append({"design": "free-trader", "names": ["Mule"]})
    game = campaign(server, file, computer=["Cinder Combine"])
    person = admiral()
    person.page.goto(keys_of(game)["join_url"])
    person.page.get_by_role("button", name="Take the").click()
    return game, person.settle()


def test_a_player_splits_a_fleet_queues_weeks_of_tasks_and_builds(admiral, server):
    game, player = joined(admiral, server, lambda game: game.seats[0].keys)
    forming = player.drawer("Split, merge or rename")
    fill(forming, Resolve=True, New_name="<b>Van</b>")
    player.button("Split off").click()
    expect(player.page.locator("aside.roster button", has_text="<b>Van</b>")).to_contain_text("1 ship")
    expect(player.orders).to_contain_text("1 ship, 800 t")

    # By keyboard: down the column from Ardent to Brine, and from the table to the far rock.
    player.page.locator(".map svg").focus()
    player.page.keyboard.press("ArrowDown")
    expect(player.orders.get_by_role("heading", name="Brine")).to_be_visible()
    player.button("Jump on the fuel aboard").press("Enter")
    player.button("Table").press("Enter")
    player.page.get_by_role("searchbox").fill("dell")
    expect(player.page.get_by_role("row", name=AWKWARD)).to_contain_text("0204")
    player.button(AWKWARD).press("Enter")
    player.button("Go here afterwards").press("Enter")
    player.add_task("Wait", How_many_weeks="two")
    expect(player.orders.get_by_role("alert").first).to_have_text("How many weeks takes a whole number.")
    player.add_task("Wait", How_many_weeks="2")
    player.orders.get_by_role("button", name="Sooner: Wait").click()
    expect(player.tasks).to_contain_text(["Brine", "Wait", AWKWARD])
    expect(player.orders).to_contain_text(f"It can get no fuel at {AWKWARD}")
    player.button("Patrol").click()

    fill(player.orders, Fleet="First Fleet")
    player.add_task("Buy", Goods="HE missiles", Into="The depot", Amount="1,000")
    player.add_task("Load, unload or transfer", Goods="Fuel", From="Mule", To="The depot", Amount_in_tons="1.5")
    player.add_task("Retrofit by the crew", Ship="Mule", Beam_laser=True)
    player.turn_to("Yards")
    fill(player.orders, Design="Wayfarer · Scout/courier · 100 t", Name="Swift")
    player.button("Order the building").click()
    expect(player.tasks).to_contain_text("MCr")
    player.await_saved()
    player.page.reload()
    expect(player.settle().tasks).to_have_count(3)

    end_week(1, player)
    view = game.referee.get()["view"]
    force = view["forces"][0]
    van = next(fleet for fleet in force["fleets"] if fleet["name"] == "<b>Van</b>")
    assert (van["place"], van["stance"], [task["do"] for task in van["tasks"]]) == (
        "Brine",
        "patrol",
        ["wait", "travel"],
    )
    assert force["depots"][0]["stocks"]["missile"] == 1_000
    own = ships(view, "Ardent League")
    assert [own[name]["works"][0]["job"] for name in ("Mule", "Swift")] == ["crew_retrofit", "building"]
    expect(player.page.locator("aside.roster")).to_contain_text("1,000 HE missiles")

    # The hull on the stocks is a fleet of its own, until it is merged with the other at Ardent.
    player.page.locator("aside.roster button", has_text="Yard at").click()
    fill(player.drawer("Split, merge or rename"), Into="First Fleet")
    player.button("Merge").click()
    expect(player.page.locator("aside.roster button", has_text="First Fleet")).to_contain_text("4 ships")
    expect(player.page.locator("aside.roster")).not_to_contain_text("Yard at")

    player.button("Step back").click()
    expect(player.page.locator(".masthead h1")).to_contain_text("Week 1")
    expect(player.page.locator("aside.roster")).not_to_contain_text("Van")


def test_the_referee_makes_each_kind_of_edit(admiral, server):
    game, referee = joined(admiral, server, lambda game: game.referee.keys)
    referee.edit("Pay or fine a side", **{"MCr, or minus to fine": "−0.5"})
    referee.edit("Add ships", Design="Wayfarer", Place="Brine", Name_of_the_ship="Stray")
    referee.edit("Damage a ship", Ship="Stray", Hull_points="7")
    referee.edit("Mend or alter a ship", Ship="Mule", Crew="Elite", Fuel="Unrefined")
    referee.edit("Remove a ship", Ship="Resolve")
    referee.tap_world(AWKWARD)
    referee.edit("Move a fleet", Fleet="Reinforcements")
    referee.edit("Supply a depot", Goods="Sand canisters", Amount="12")
    referee.edit("Hand over a place", To="Cinder Combine")
    referee.edit("Rule on a world", Defence_factor="3", Hits_to_make_it_yield="4")
    referee.turn_to("Place")
    for fact in ("Held by Cinder Combine", "Factor 3; yields after 4 hits", "Reinforcements", "12 sand canisters"):
        expect(referee.orders).to_contain_text(fact)
    view = game.seats[0].get()["view"]
    own = ships(view, "Ardent League")
    assert view["forces"][0]["credits"] == 900_000_000 - 500_000
    assert (own["Stray"]["damage"], own["Mule"]["crew"], own["Mule"]["unrefined"]) == (["hull 33 of 40"], "elite", True)
    assert "Resolve" not in own
