import pytest
from msgspec.structs import replace

from combat.rules.sites import Site
from combat.rules.vector import ruleset
from combat.rules.vector.orders import Plot
from combat.rules.vector.ships import Fate
from combat.rules.vector.worlds import out_of_sight, pull
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tests.combat.rules.flight import EARTH, FAR_ENEMY, JUPITER, fly, planned, steer
from tests.combat.rules.positions import Battle, lasers_at, ship


def near(world, at, vector=(0, 0), **figures):
    return Battle(ship("Hawk", "Navy", at, vector, **figures), FAR_ENEMY, worlds=(world,))


@pytest.mark.parametrize(("distance", "thousandths"), [(1, 160), (2, 40), (4, 10)])
def test_gravity_is_surface_gravity_times_radius_over_distance_squared(distance, thousandths):
    assert pull([EARTH], Hex(distance, 0), Hex(distance, 0)) == Hex(-thousandths, 0)


def test_gravity_is_averaged_along_the_path():
    # The mean of 0.16 / d² from 2 to 4 is 0.16 / 8.
    assert pull([EARTH], Hex(2, 0), Hex(4, 0)) == Hex(-20, 0)


def test_fractions_of_gravity_build_up_until_they_make_a_hex():
    battle = fly(near(EARTH, (1, 0)), 6)  # Six rounds of 0.16 come to 0.96.
    assert battle["Hawk"].vector == ORIGIN
    assert fly(battle)["Hawk"].vector == Hex(-1, 0)


def test_a_path_through_a_world_is_a_crash():
    assert fly(near(EARTH, (2, 0), (-4, 0)))["Hawk"].fate is Fate.DESTROYED


def test_at_speed_one_it_is_a_landing_and_the_ship_stays_until_it_burns():
    battle = fly(near(EARTH, (1, 0), (-1, 0)), 3)
    assert (battle["Hawk"].landed, battle["Hawk"].at, battle["Hawk"].fate) == ("Earth", ORIGIN, None)
    assert not battle["Hawk"].can_evade
    assert fly(battle, Hawk=Plot(to=Hex(2, 0)))["Hawk"].landed is None


@pytest.mark.parametrize(("world", "at", "figures"), [(EARTH, (1, 0), {"configuration": 7}), (JUPITER, (5, 0), {})])
def test_a_ship_that_cannot_land_there_crashes_at_any_speed(world, at, figures):
    battle = near(world, at, (-1, 0), **figures)
    assert world.name in battle.faults("maneuver", "Hawk", steer("land"))
    assert fly(battle)["Hawk"].fate is Fate.DESTROYED


def test_the_land_intent_brings_a_ship_down_from_afar():
    assert fly(near(EARTH, (14, -3), (0, 3)), 8, Hawk=steer("land"))["Hawk"].landed == "Earth"


@pytest.mark.parametrize(("world", "distance"), [(EARTH, 3), (JUPITER, 8)])
def test_the_orbit_intent_goes_round_at_its_distance(world, distance):
    battle = fly(near(world, (20, 0)), 6, Hawk=steer("orbit", range=distance))
    track = [fly(battle, Hawk=steer("orbit", range=distance))["Hawk"].at for _ in range(30)]
    assert all(abs(world.diameters_to(at) * 2 * world.radius - distance) < 1.5 for at in track)
    assert {(at.q > 0, at.r > 0) for at in track} == {(a, b) for a in (True, False) for b in (True, False)}


def test_an_intent_keeps_clear_of_a_world_in_its_way():
    battle = Battle(ship("Hawk", "Navy", (-15, 0)), ship("Kite", "Raiders", (30, 0)), worlds=(JUPITER,))
    assert fly(battle, 6, Hawk=steer("intercept"))["Hawk"].fate is None


def test_the_preview_shows_the_pull_and_warns_of_a_crash():
    battle = near(JUPITER, (7, 0)).at("maneuver")
    course = ruleset.preview(battle.view("Navy"), {"maneuver": {}}).maneuver["Hawk"]
    assert course.track == [fly(battle)["Hawk"].at for _ in course.track]
    warned = ruleset.preview(near(EARTH, (6, 0), (-4, 0)).at("maneuver").view("Navy"), {"maneuver": {}})
    assert warned.maneuver["Hawk"].warning == "It crashes into Earth in 2 rounds if it coasts."


def test_a_world_blocks_line_of_sight_alike_from_both_ends():
    battle = Battle(ship("Hawk", "Navy", (-9, 0)), ship("Kite", "Raiders", (9, 0)), worlds=(JUPITER,))
    battle.play("detection", aesa=[3, 3], pesa=[3, 3])
    assert battle.view("Navy").contacts["Kite"].lost == 1
    eye = Hex(7, -2)
    assert out_of_sight([JUPITER], eye, disc(10)) == {at for at in disc(10) if out_of_sight([JUPITER], at, [eye])}


def test_a_world_hides_what_lies_within_its_radius_of_the_line_of_sight():
    # From 10 hexes, a line at 30° to the centre passes 5 hexes from it: outside 4.4, and inside 5.1.
    eye, beyond = Hex(-10, 0), Hex(0, 10)
    assert out_of_sight([JUPITER], eye, [beyond]) == set()
    assert out_of_sight([replace(JUPITER, diameter=102_000)], eye, [beyond]) == {beyond}


def test_a_ship_cannot_aim_at_one_that_has_moved_behind_a_world():
    battle = Battle(ship("Hawk", "Navy", (-9, 0)), ship("Kite", "Raiders", (0, 16), (9, -16)), worlds=(JUPITER,))
    assert "PESA or AESA" in fly(battle).at("fire").faults("fire", "Hawk", lasers_at("Kite"))


def test_ramming_a_world_devastates_the_site_that_was_aimed_at():
    world = replace(EARTH, sites=(Site(name="Port", side="Raiders"), Site(name="City", side="Raiders")))
    battle = fly(near(world, (3, 0)), Hawk=steer("ram", "Port"))
    assert [site.beaten for site in battle.view("Raiders").worlds[0].sites] == [True, False]
    assert battle["Hawk"].fate is Fate.DESTROYED


def test_under_one_g_thrust_builds_up_until_it_makes_a_hex():
    battle = Battle(planned(ship("Hawk", "Navy", maneuver=1), thrust=250), FAR_ENEMY)
    speeds = [fly(battle, Hawk=steer("intercept"))["Hawk"].vector.length for _ in range(8)]
    assert speeds == [0, 0, 0, 1, 1, 1, 1, 2]


@pytest.mark.parametrize(("thrust", "dodges"), [(99, False), (100, True)])
def test_dodging_takes_a_tenth_of_a_g(thrust, dodges):
    assert Battle(planned(ship("Hawk", "Navy", maneuver=1), thrust=thrust), FAR_ENEMY)["Hawk"].can_evade is dodges


@pytest.mark.parametrize(("world", "offered"), [(EARTH, True), (JUPITER, False)])
def test_landing_is_offered_only_where_there_is_somewhere_to_land(world, offered):
    view = near(world, (9, 0)).view("Navy")
    assert ("land" in ruleset.choices(view, ["maneuver"]).maneuver["Hawk"].intents) is offered
