"""Surface actions on the battle screen."""

import re

from playwright.sync_api import expect

from combat.rulesets import surface
from combat.scenarios import built_in
from tests.combat.browser.player import PHONE
from tests.plumbing.clients import battle


def vessel(name, sheet, at, **more):
    return {"name": name, "vessel": sheet, "at": at, "course": 90, "known": True, **more}


OURS = [
    vessel("Leaky", "fleet-destroyer", [3000, 3000], damage={"flooding": 74, "fire": 30, "rudder": True}),
    vessel("Tug", "boom-vessel", [3300, 3000]),
    vessel("Kite", "war-kite", [5200, 6000], speed=20, height=100),
    vessel("Diver", "submarine", [5000, 1500], speed=5),
    vessel("Hunter", "corvette", [7000, 4000], speed=20),
    vessel("Oar", "trireme", [5000, 5600], speed=12),
]
THEIRS = [vessel("Prize", "freighter", [6000, 6000]), vessel("Eel", "submarine", [8000, 4000], height=-60)]
DRILL = {
    "ruleset": "surface",
    "title": "Drill",
    "options": {"large_scale": True},
    "chart": {
        "width": 12_000,
        "height": 9_000,
        "shoals": [{"name": "Rock", "outline": [[5500, 5100], [6500, 5100], [6500, 5650], [5500, 5650]]}],
    },
    "seats": [{"name": "Us", "ships": OURS}, {"name": "Them", "ships": THEIRS}],
}
RAID = """ruleset = "surface"
title = "Raid"
chart = { width = 9000, height = 9000, shoals = [{ outline = [[0, 0], [900, 0], [900, 900], [0, 900]] }] }
[[seats]]
name = "Us"
ships = [{ name = "<b>Ours</b>", vessel = "kestrel", at = [3000, 500] }]
[[seats]]
name = "Them"
computer = true
ships = [{ name = "Hulk", vessel = "freighter", at = [7500, 500], known = true, helm = { stance = "stop" } }]
"""


def slider(me, name):
    return me.orders.get_by_role("slider", name=name, exact=True)


def reads(me, name, text):
    expect(slider(me, name)).to_have_attribute("aria-valuetext", re.compile(text))


def command(me, name):
    me.orders.get_by_label("Your ships").select_option(label=name)


def committed(me, phase):
    """Commits, and gives each vessel's order by its name."""
    expect(me.button("Commit orders")).to_have_attribute("aria-disabled", "false")
    me.commit()
    expect(me.button("Withdraw")).to_be_visible()
    state = me.page.request.get(me.page.url.replace("/battles/", "/api/battles/")).json()
    return {state["view"]["ships"][id]["name"]: order for id, order in state["orders"][phase].items()}


def test_a_gun_duel_from_the_first_plot_to_the_report(player):
    me = player().challenge("gun-duel")
    page = me.page
    # The cruiser heads east and may turn 90°, so a drag to the north-west stops at north.
    x, y = me.centre_of('.token[data-name="Halcyon"] .hull')
    page.mouse.move(*me.centre_of(".handle circle"))
    page.mouse.down()
    page.mouse.move(x - 20, y - 90, steps=4)
    page.mouse.up()
    reads(me, "Course", "^000°, 90° to port")
    page.locator(".map > svg").press("ArrowRight")
    reads(me, "Course", "^005°")
    slider(me, "Speed").fill("24")
    reads(me, "Speed", "^24 km/h, making 2.km")
    expect(me.button("Steady")).to_have_attribute("aria-pressed", "false")
    me.commit()
    me.await_step_after(1)
    row = page.get_by_role("table", name="The map").get_by_role("row", name="Halcyon")
    start = built_in()["gun-duel"].seats[0].ships[0].at
    expect(row).to_contain_text(f"{start.x + 174} E, {start.y + 1992} N")  # 2,000 m by the sine and cosine of 5°.

    me.play_to_the_end()
    expect(me.orders).to_contain_text("The fog is lifted")
    expect(me.orders.locator(".piece")).to_have_count(2)
    expect(page.locator(".whole .trail")).to_have_count(2)
    page.locator(".timeline input").fill("2")
    expect(me.orders).to_contain_text("on course 005°")


def test_every_device_and_order_is_given_from_the_screen(player, server):
    us, them = battle(server, DRILL).seats
    me = player().join(us.keys["join_url"])
    orders = me.orders
    command(me, "Tug")
    orders.get_by_label("Torpedo nets").check()
    slider(me, "Barrage balloons").fill("400")
    slider(me, "Tether mines").fill("150")
    orders.get_by_label("Tow", exact=True).select_option(label="Tow Leaky")
    command(me, "Oar")
    slider(me, "Course").fill("5")
    expect(orders).to_contain_text("It runs aground")
    orders.get_by_label("Contact to steer for").select_option(label="Prize")
    me.button("Ram").click()
    expect(orders).to_contain_text("to ram Prize")
    expect(me.page.locator(".danger.ram")).to_be_visible()
    me.button("Stop").click()
    slider(me, "Course").fill("-90")
    command(me, "Kite")
    orders.get_by_label("Contact to steer for").select_option(label="Prize")
    me.button("Pass over").click()
    slider(me, "Height").fill("80")
    slider(me, "Drogue torpedo").fill("10")
    expect(orders).to_contain_text("It meets Prize")
    command(me, "Diver")
    me.button("Periscope depth").click()
    orders.get_by_label("Periscope", exact=True).check()
    orders.get_by_label("Snorkel").check()
    command(me, "Hunter")
    orders.get_by_label("Active sonar").check()
    orders.get_by_label("Contact to steer for").select_option(label="Eel")
    me.button("Pass over").click()
    plots = committed(me, "plot")
    assert plots["Tug"]["gear"].items() >= {"nets": True, "balloons": 400, "tether_mines": 150}.items()
    assert (plots["Kite"]["height"], plots["Kite"]["gear"]) == (80, {"drogue": 10})
    assert (plots["Diver"]["height"], plots["Diver"]["gear"]) == (-10, {"periscope": True, "snorkel": True})
    assert (plots["Oar"]["course"], plots["Oar"]["helm"]["stance"]) == (0, "stop")
    them.commit(1).raise_for_status()
    me.await_step_after(1)
    expect(me.page.get_by_role("log")).to_contain_text("Tug takes Leaky in tow")

    # With its guns silent the destroyer has 102 hands: one for the fire, and 100 who with six pumps leave 18 of 74.
    # All 102 then leave 17 a turn, which fills the other 732 boxes in 44 more.
    command(me, "Leaky")
    me.button("Hold fire").click()
    expect(orders.locator(".forecast")).to_have_text("Sinks in 45 turns")
    slider(me, "Rudder").fill("19")
    reads(me, "Pumps", "^82 hands: 27 a turn")
    expect(orders.locator(".forecast")).to_have_text("Sinks in 28 turns")
    orders.get_by_label("Abandon ship").check()
    command(me, "Kite")
    orders.get_by_label("Target of Spikes").select_option(label="Keep it")
    # D20 less 8 cm of height does something on 12 faces.
    expect(orders.get_by_label("Target of Liquid fire").locator(":checked")).to_have_text("Prize · 60%")
    command(me, "Hunter")
    orders.get_by_label("Target of Depth bomb thrower").first.select_option(index=0)
    orders.get_by_label("Target of Depth bomb thrower").select_option(label="Eel · 50%")
    orders.get_by_label("Mounts of Depth bomb thrower").select_option("1")
    slider(me, "Burst at").fill("40")
    orders.get_by_text("Standing orders for fire").click()
    orders.get_by_label("Choice of target").select_option("largest")
    fire = committed(me, "fire")
    assert fire["Leaky"]["abandon"]
    assert list(fire["Kite"]["drops"]) == ["liquid_fire"]
    assert [(shot["mounts"], shot["depth"]) for shot in fire["Hunter"]["shots"] if shot["weapon"] == 2] == [(1, 40)]
    assert fire["Hunter"]["doctrine"]["priority"] == "largest"


def test_the_referee_moves_damages_mends_and_adds_vessels(player, server):
    me = player().join(battle(server, DRILL, referee=True).referee.keys["join_url"])
    news = me.page.get_by_role("log")

    def edit(what, said, **fields):
        me.orders.get_by_label("What to do").select_option(what)
        for label, value in fields.items():
            field = me.orders.get_by_label(re.compile(f"^{label}")).last
            field.fill(value) if label in ("Name", "East") else field.select_option(value)
        me.button("Apply").click()
        expect(news).to_contain_text(said)

    me.page.mouse.click(*me.centre_of('.token[data-name="Prize"] .hull'))
    edit("move", "The referee moves Prize", East="9000, 7000")
    edit("damage", "Prize is set on fire", Result="fire")
    expect(me.page.locator('[data-name="Prize"] .flame')).to_be_visible()
    edit("mend", "The referee restores Prize", Repair="Put out the fire")
    expect(me.page.locator('[data-name="Prize"] .flame')).to_have_count(0)
    edit("add", "The referee adds Newcomer", Sheet="ironclad", Name="Newcomer", East="1000, 8000")
    expect(me.page.locator(".piece", has_text="Newcomer")).to_contain_text("Ironclad")


def test_each_scenario_opens_and_plays_on_a_phone(player, server):
    me = player(PHONE)
    for id in surface.RULEBOOK.built_in:
        others = [seat.name for seat in built_in()[id].seats[1:]]
        me.join(battle(server, id, computer=others, stops="one").seats[0].keys["join_url"])
        me.play_on()
        me.play_on()
        expect(me.page.locator(".token.side-0").first).to_be_in_viewport()
        assert me.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_vessel_from_the_shipyard_is_taken_into_battle(player):
    me = player()
    me.page.goto(f"{me.url}/shipyard/vessels/new/?from=submarine")
    me.page.get_by_label("Submerged, km/h").fill("9")
    me.button("Save").click()
    me.page.get_by_role("link", name="Fight it").click()
    ours = me.page.get_by_role("group", name="You command")
    ours.get_by_text("More classes").click()
    ours.get_by_role("combobox").nth(1).select_option("submarine")
    me.button("Choose who plays").click()
    me.button("Start the battle").click()
    expect(slider(me, "Speed")).to_have_attribute("max", "9")
    me.button("Conger 2").click()
    expect(slider(me, "Speed")).to_have_attribute("max", "14")


def test_a_scenario_is_drawn_as_it_is_written_names_its_authors_vessel_and_is_fought(player):
    me = player()
    page = me.page
    page.goto(f"{me.url}/shipyard/vessels/new/?from=fleet-destroyer")
    page.get_by_label("Name", exact=True).fill("Kestrel")
    me.button("Save").click()
    expect(page.get_by_role("link", name="Fight it")).to_be_visible()
    page.goto(f"{me.url}/scenarios/new/?ruleset=surface")
    page.get_by_label("The scenario as text").fill(RAID.replace("[3000, 500]", "[500, 500]"))
    me.button("Check and draw").click()
    expect(page.get_by_role("alert")).to_contain_text("line 6: <b>Ours</b> needs 4 m of water, and is on land")
    expect(page.locator(".sketch .land")).to_have_attribute("points", "0,1000 100,1000 100,900 0,900")
    expect(page.locator(".sketch .side-0")).to_have_text("<b>Ours</b>")
    page.get_by_label("The scenario as text").fill(RAID)
    me.button("Save as mine").click()
    page.get_by_role("link", name="Start a battle").click()
    me.button("Start the battle").click()
    expect(me.settle().orders).to_contain_text("It ends 4.5\u00a0km from Hulk")
    me.commit()
    # At 4,500 m a torpedo is at extreme range: 2 + size 4 + stopped 2 on a D20.
    expect(me.orders).to_contain_text("The standing orders keep it. Its best chance is 40%")
    expect(me.button("Commit orders")).to_have_attribute("aria-disabled", "false")
    me.commit()
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"(hits Hulk with \d of|misses Hulk with) \d shots"))
