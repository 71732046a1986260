"""Spotting, submarines and what stays secret."""

import msgspec
import pytest

from combat.rules.surface import events as e
from combat.rules.surface import ruleset
from combat.rules.surface.options import Options, Visibility
from combat.rules.surface.orders import FireOrder, Gear, Plot, Shot
from combat.rules.surface.setup import Stops
from shipyard.rules.vessels.vessel import Devices, Sensor
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SPECTATORS
from tests.combat.surface.positions import DEPTH_BOMB, SKY_SHIP, SUBMARINE, Battle, at, duel, setup_of, ship, square

BLIND = {"spot": [20] * 9}
SONAR = {"sensors": (Sensor.ACTIVE_SONAR,), "weapons": (DEPTH_BOMB,)}


def lurking(metres=400, height=-50, gear=None, red=None, options=None, **figures):
    """Nobody has spotted anybody."""
    boat = ship(
        "Brave", "Blue", (metres, 0), height=height, known=False, plan={"gear": gear or Gear()}, **SUBMARINE | figures
    )
    return Battle(ship("Ajax", "Red", known=False, **red or {}), boat, start=BLIND, options=options or Options())


def spotting(battle, seat="Red"):
    found = [each for each in battle.move().events(e.Spotted) if battle.state.ships[each.ship].seat == seat]
    return [(each.means, next(iter(each.modifiers), None)) for each in found]


@pytest.mark.parametrize(
    ("metres", "visibility", "sensors", "found"),
    [
        (3_000, Visibility.CLEAR, (), [("eye", "average task")]),
        (24_000, Visibility.CLEAR, (), [("eye", "impossible task")]),
        (24_001, Visibility.CLEAR, (), []),
        (3_000, Visibility.HAZE, (), [("eye", "formidable task")]),
        (3_000, Visibility.NIGHT, (), []),
        (6_000, Visibility.NIGHT, (Sensor.RADAR,), [("radar", "difficult task")]),
    ],
)
def test_spotting_is_a_task_by_range_and_means(metres, visibility, sensors, found):
    assert spotting(lurking(metres, 0, red={"sensors": sensors}, options=Options(visibility=visibility))) == found


def test_a_contact_is_kept_without_a_roll_until_land_comes_between():
    ships = ship("Ajax", "Red"), ship("Brave", "Blue", (2_000, -1_000), under_way=6)
    battle = Battle(*ships, shoals=[square(900, -100, 1_100, 100)])
    assert battle.move(**BLIND).sees("Brave")
    assert not battle.move().sees("Brave")
    ghost = battle.view().contacts[battle.id("Brave")]
    assert (ghost.at, ghost.lost) == (at(2_000, -500), 1)


@pytest.mark.parametrize(
    ("height", "gear", "red", "found"),
    [
        (-50, None, {}, []),
        (-10, None, {}, []),
        (-10, Gear(periscope=True), {}, [("eye", "average task")]),
        (-10, Gear(snorkel=True), {}, [("eye", "average task")]),
        (-20, Gear(periscope=True), {}, []),
        (-10, None, SKY_SHIP | {"height": 100}, [("eye", "difficult task")]),
        (-20, None, SKY_SHIP | {"height": 100}, []),
        (-50, None, {"sensors": (Sensor.PASSIVE_SONAR,)}, [("sonar", "average task")]),
    ],
)
def test_what_finds_a_submarine(height, gear, red, found):
    assert spotting(lurking(400, height, gear, red, devices=Devices(snorkel=True))) == found


def test_active_sonar_reaches_twice_as_far_and_every_sonar_hears_it():
    listener = {"sensors": (Sensor.PASSIVE_SONAR,)}
    pinging = SONAR | {"plan": {"gear": Gear(ping=True)}}
    assert spotting(lurking(900, red=SONAR)) == [("sonar", "difficult task")]
    assert spotting(lurking(900, red=pinging)) == [("sonar", "average task")]
    assert lurking(20_000, red=pinging, **listener).move(**BLIND).sees("Ajax", "Blue")
    assert not lurking(20_000, red=pinging).move().sees("Ajax", "Blue")


def test_a_submerged_boat_must_be_found_again_each_turn():
    battle = lurking(red=SONAR).move()
    assert battle.sees("Brave")
    assert not battle.move(**BLIND).sees("Brave")


def test_a_submarine_fires_only_at_what_it_has_spotted_itself():
    boat = ship("Brave", "Blue", (500, 0), height=-50, **SUBMARINE)
    battle = Battle(ship("Ajax", "Red"), boat, ship("Scout", "Blue", (0, 2_000))).move()
    assert battle.aim("Brave", "Ajax").why_not == "It has not spotted this target itself"
    battle.move({"Brave": Plot(height=-10, gear=Gear(periscope=True))})
    assert [battle.aim("Brave", "Ajax", nth).why_not for nth in (0, 1)] == [None, "It is under water"]
    assert battle.move({"Brave": Plot(height=0)}).aim("Brave", "Ajax", 1).why_not is None


def test_a_submarine_is_slower_under_water_and_cannot_dive_into_the_bottom():
    ships = ship("Ajax", "Red"), ship("Brave", "Blue", (5_000, 0), under_way=30, **SUBMARINE)
    battle = Battle(*ships, shoals=[square(4_000, -100, 6_000, 100, 50)])
    limits = battle.preview("Brave", Plot(height=-40)).limits
    assert (limits.most_speed, limits.lowest) == (12, -40)


@pytest.mark.parametrize(("depth", "hit"), [(20, False), (30, True), (70, True), (80, False)])
def test_a_depth_bomb_within_twice_its_burst_attacks_with_twice_its_concussion(depth, hit):
    battle = lurking(red=SONAR).move()
    assert battle.aim("Ajax", "Brave").why_not == "It did not pass over the target"
    battle.move({"Ajax": Plot(over=battle.id("Brave"), speed=10)})
    assert battle.aim("Ajax", "Brave").odds.chance == 0.5
    assert battle.shoot("Ajax", "Brave", depth=depth)["Brave"].condition.flooding == 19 * hit


def sent(match, state, records, seat):
    viewer, status = match.viewer(seat), match.status(state)
    view = match.view(state, viewer)
    told = match.told_to_all(records, status, view) if seat == SPECTATORS else match.told(records, viewer, view)
    suggested = {phase: ruleset.suggest(view, phase) for phase in ruleset.PHASES}
    defaults = {phase: ruleset.default_order(view, phase) for phase in ruleset.PHASES}
    offered = ruleset.choices(view, list(ruleset.PHASES)), ruleset.preview(view, suggested)
    return msgspec.json.encode([status, view, told, offered, suggested, defaults])


def transcript(boats, stops, key, seat):
    """Ajax fights Brave, and has no sonar. The boats keep their courses right under the fight, and hold their fire."""
    surface = ship("Ajax", "Red", under_way=20), ship("Brave", "Blue", (20_000, 0), 270, 20)
    match = Match(ruleset, setup_of(*surface, *boats, stops=stops), key)
    step, frames = match.start(()), []
    while step.state.round < 5 and all(craft.in_action for craft in step.state.ships.values()):
        frames.append(sent(match, step.state, step.records, seat))
        commits = {}
        for side in ("Red", "Blue"):
            view = match.view(step.state, match.viewer(side))
            commits[side] = match.suggested_orders(view, match.status(step.state))
            for phase, orders in commits[side].items():
                silent = FireOrder(shots=()) if phase == "fire" else Plot(speed=6)
                orders |= {id: silent for id in orders if view.ships[id].submerged}
        step = match.advance(step.state, commits, ())
    return frames


@pytest.mark.parametrize("seat", ["Red", SPECTATORS])
@pytest.mark.parametrize("stops", Stops)
@pytest.mark.parametrize("key", [b"1", b"2"])
def test_a_submerged_boat_that_nobody_has_spotted_changes_nothing_that_a_seat_is_sent(seat, stops, key):
    def boat(name, place, height, **more):
        listening = SUBMARINE | {"sensors": (Sensor.PASSIVE_SONAR,), "weapons": ()}
        return ship(name, "Blue", place, 90, 6, height=height, known=False, **listening | more)

    frames = transcript([boat("Eel", (0, 0), -20)], stops, key, seat)
    assert len(frames) > 1
    assert frames == transcript(
        [boat("Ray", (900, 70), -150, tonnes=2_000), boat("Cod", (1, 1), -60)], stops, key, seat
    )
    assert frames == transcript([], stops, key, seat)


@pytest.mark.parametrize(("sonar_at", "followed"), [(-30_000, False), (-2_000, True)])
def test_a_boat_that_dives_is_followed_only_with_a_sonar_in_reach(sonar_at, followed):
    def pursuers_end(course):
        listener = ship("Ear", "Red", (sonar_at, 0), **SONAR)
        battle = Battle(ship("Ajax", "Red"), listener, ship("Brave", "Blue", (1_000, 0), **SUBMARINE)).move()
        battle.move({"Ajax": Plot(over=battle.id("Brave")), "Brave": Plot(course=course, speed=10, height=-50)})
        return sent(battle.match, battle.state, battle.records, "Red")

    assert (pursuers_end(0) != pursuers_end(200)) == followed


@pytest.mark.parametrize(
    ("sensors", "height", "awaited"), [((), -50, True), (SONAR["sensors"], -50, True), ((), 0, False)]
)
def test_a_seat_is_awaited_until_the_enemy_has_seen_its_last_vessel_break_off(sensors, height, awaited):
    eel = ship("Eel", "Wolf", (400, 0), height=height, **SUBMARINE)
    ships = ship("Ajax", "Red", sensors=sensors), ship("Brave", "Blue", (9_000, 0)), eel
    battle = Battle(*ships, sides={"Wolf": "Blue"}).move().harm("Eel", casualties=150).fire()
    assert battle["Eel"].broken
    assert ("Wolf" in battle.state.playing) == awaited
    assert ruleset.concede(battle.setup, battle.state, "Blue", None)[0].playing == ("Red",)


def test_a_boat_comes_up_to_be_abandoned():
    brave = lurking().fire({"Brave": FireOrder(abandon=True)}, abandon=[10])["Brave"]
    assert (brave.height, brave.saved) == (0, 150)


def test_a_sonar_contact_shows_the_layer_and_not_the_depth():
    def seen(height):
        battle = lurking(height=height, red=SONAR).move()
        battle.move({"Ajax": Plot(over=battle.id("Brave"), speed=10), "Brave": Plot(height=50 + height)})
        return sent(battle.match, battle.state, battle.records, "Red")

    assert seen(-70) == seen(-110)
    assert seen(-70) != seen(-200)


def test_orders_against_a_hidden_boat_fail_just_as_for_no_vessel_at_all():
    battle = lurking()

    def refusals(id):
        orders = Plot(ram=id), Plot(gear=Gear(tow=id)), FireOrder(target=id, shots=(Shot(weapon=0, target=id),))
        return [battle.faults("Ajax", order) for order in orders]

    assert all(refusals("nothing"))
    assert refusals(battle.id("Brave")) == refusals("nothing")


def test_a_torpedo_from_an_unseen_boat_names_nothing_of_it():
    battle = lurking(sensors=(Sensor.PASSIVE_SONAR,)).move().shoot("Brave", "Ajax")
    told = battle.match.told(battle.records, battle.match.viewer("Red"), battle.view())
    assert told[0]["text"] == "An unseen vessel hits Ajax with a torpedo."
    assert (told[0]["dice"], told[0]["range"]) == ((), None)
    assert battle.id("Brave").encode() not in sent(battle.match, battle.state, battle.records, "Red")


def test_a_contact_shows_nothing_of_what_is_inside():
    def seen(**harm):
        battle = duel().harm("Brave", **harm)
        return sent(battle.match, battle.state, [], "Red")

    assert seen() == seen(casualties=9, flooding=3, flotation=249, pumps_lost=2, ammunition_spent={0: 99})
    assert seen() != seen(fire=1)
