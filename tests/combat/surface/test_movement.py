"""Plots, collisions, rams, grounding and towing."""

from math import atan2, degrees

import pytest

from combat.rules.surface import events as e
from combat.rules.surface import ruleset
from combat.rules.surface.craft import Fate
from combat.rules.surface.geometry import Point, swing
from combat.rules.surface.options import Options
from combat.rules.surface.orders import Gear, Plot
from shipyard.rules.vessels.vessel import Armor, Devices, Kind
from tests.combat.surface.positions import AS_WRITTEN, FIRE, SKY_SHIP, WATERLINE, Battle, at, duel, ship, square

FAR = ship("Far", "Blue", (30_000, 30_000))
HULK = {"tonnes": 100_000, "armor": Armor(belt=40)}
"""Big enough to be afloat, with its hits still to be counted, after a collision as written."""


def test_bearings_agree_with_trigonometry_and_are_the_same_both_ways():
    for course in range(360):
        to = at(0).along(course, 9_000)
        assert at(0).bearing(to) == course
        assert to.bearing(at(0)) == (course + 180) % 360
        assert abs(swing(course, degrees(atan2(to.x - at(0).x, to.y - at(0).y)))) < 0.01


@pytest.mark.parametrize(("tonnes", "turn"), [(999, 180), (1_000, 90), (9_999, 90), (10_000, 45)])
def test_a_ship_turns_by_its_tonnage_and_changes_speed_by_a_third(tonnes, turn):
    battle = Battle(ship("Ajax", "Red", under_way=30, tonnes=tonnes), FAR)
    limits = ruleset.choices(battle.view(), ["plot"]).plot[battle.id("Ajax")].limits
    assert (limits.turn, limits.least_speed, limits.most_speed) == (turn, 10, 50)
    assert (limits.least_run, limits.most_run) == (830, 4_170)
    assert "from 10 to 50 km/h" in battle.faults("Ajax", Plot(speed=51))
    assert turn == 180 or f"at most {turn}°" in battle.faults("Ajax", Plot(course=turn + 1))


@pytest.mark.parametrize(
    ("point", "course", "speed", "end"),
    [((0, 3_000), 0, 36, (0, 3_000)), ((0, 20_000), 0, 50, (0, 4_170)), ((2_000, -500), 90, 24, (2_000, 0))],
)
def test_a_dragged_point_gives_the_nearest_legal_plot_and_the_move_follows_its_track(point, course, speed, end):
    battle = Battle(ship("Ajax", "Red", under_way=30), FAR)
    shown = battle.preview("Ajax", Plot(toward=at(*point)))
    assert (shown.plot.course, shown.plot.speed, shown.track) == (course, speed, [at(0), at(*end)])
    assert battle.move({"Ajax": Plot(toward=at(*point))})["Ajax"].at == at(*end)


@pytest.mark.parametrize(("height", "run"), [(1_000, 5_000), (1_300, 4_700), (400, 4_700)])
def test_a_flyer_gives_up_a_centimetre_to_climb_one_or_dive_two(height, run):
    battle = Battle(ship("Ajax", "Red", under_way=60, height=1_000, **SKY_SHIP), FAR)
    ajax = battle.move({"Ajax": Plot(height=height)})["Ajax"]
    assert (ajax.at, ajax.height) == (at(0, run), height)
    assert "2,400 m" in battle.faults("Ajax", Plot(height=2_410))


def test_the_large_scale_rounds_moves_and_ranges_to_100_m():
    battle = duel(1_850, red={"under_way": 50}, options=Options(large_scale=True))
    assert battle.view().cm == 100
    assert Options(large_scale=True).reach(150) == 200
    assert battle.move()["Ajax"].at == at(0, 4_200)


def crossing(late=0, options=AS_WRITTEN, ajax=None, brave=None):
    """At 36 and 48 km/h, on paths that cross half way. Their net speed is 5,000 m, or 50 cm."""
    return Battle(
        ship("Ajax", "Red", (0, -1_500), 0, 36, **HULK | (ajax or {})),
        ship("Brave", "Blue", (-2_000 - late, 0), 90, 48, **HULK | (brave or {})),
        options=options,
    )


def lost(battle):
    return {
        battle.state.ships[hit.ship].name: hit.amount for hit in battle.events(e.Damaged) if hit.harm == "flotation"
    }


def test_vessels_whose_paths_cross_in_mid_move_collide_and_stop_there():
    battle = crossing(options=Options(), ajax={"tonnes": 9_000}, brave={"tonnes": 3_000}).move(avoid=[20, 20])
    assert lost(battle) == {"Ajax": 1_500, "Brave": 4_500}
    assert battle["Ajax"].at.distance(at(0)) <= 10
    assert (battle["Ajax"].speed, battle["Ajax"].fate, battle["Brave"].fate) == (0, None, Fate.SUNK)


def test_paths_that_cross_at_different_moments_do_not_meet():
    battle = crossing(late=100).move(avoid=[20, 20])
    assert (battle.events(e.Handling), battle["Ajax"].at) == ([], at(0, 1_500))


def test_at_the_large_scale_they_meet_within_100_m():
    assert crossing(late=100, options=Options(large_scale=True)).move(avoid=[20, 20]).events(e.Collided)


@pytest.mark.parametrize(("rolls", "hits"), [([20, 20], 4_999_960), ([1, 20], 2_499_980), ([1, 1], None)])
def test_hits_are_net_speed_times_the_others_tonnage_less_the_belt_and_half_if_one_passed(rolls, hits):
    assert lost(crossing().move(avoid=rolls)).get("Ajax") == hits


def test_collision_hits_are_marked_once_and_one_more_result_follows_with_a_d10_of_excess():
    battle = crossing(options=Options(), brave={"tonnes": 1_000})
    battle.move(avoid=[20, 20], Ajax_crushing=[7], Ajax_location=[WATERLINE, FIRE])
    assert (battle["Ajax"].condition.flotation, battle["Ajax"].condition.flooding) == (500, 7)
    assert battle["Ajax"].condition.fire == 7


def test_a_belt_that_stops_it_all_spares_the_further_result():
    battle = crossing(ajax={"armor": Armor(belt=1_000)}, brave={"tonnes": 20})
    before = battle["Ajax"].condition
    assert battle.move(avoid=[20, 20], location=[FIRE])["Ajax"].condition == before


@pytest.mark.parametrize(("tons", "fate"), [(10, Fate.DESTROYED), (11, None)])
def test_anything_of_ten_tons_or_less_is_destroyed(tons, fate):
    battle = crossing(options=Options(), ajax={"displacement": tons}, brave={"tonnes": 100})
    assert battle.move(avoid=[20, 20])["Ajax"].fate is fate


@pytest.mark.parametrize(
    ("ram", "attack", "evade", "hits"),
    [
        (False, 1, 20, {"Ajax": 4_999_960, "Brave": 4_999_960}),
        (False, 1, 1, {"Ajax": 2_499_980, "Brave": 2_499_980}),
        (False, 20, 20, {}),
        (True, 1, 20, {"Ajax": 2_499_980, "Brave": 9_999_920}),
        (True, 1, 1, {"Ajax": 1_249_990, "Brave": 4_999_960}),
    ],
)
def test_ramming(ram, attack, evade, hits):
    battle = crossing(ajax={"devices": Devices(ram=ram)})
    battle.move({"Ajax": Plot(ram=battle.id("Brave"), speed=36)}, ram=[attack], evade=[evade])
    assert lost(battle) == hits
    assert {roll.attempt: "size" in roll.modifiers for roll in battle.events(e.Handling)} == {
        "ram": True,
        "evade": False,
    }


def test_a_rammer_follows_its_quarrys_real_move_if_it_can_reach_it():
    for speed, meets in ((20, True), (0, False)):
        battle = Battle(ship("Ajax", "Red", course=90, under_way=20), ship("Brave", "Blue", (1_000, 0), under_way=10))
        battle.move({"Ajax": Plot(ram=battle.id("Brave"), speed=speed), "Brave": Plot(course=300, speed=12)})
        assert bool(battle.events(e.Collided)) is meets


def test_two_that_ram_each_other_meet():
    battle = Battle(ship("Ajax", "Red", course=60, under_way=20), ship("Brave", "Blue", (2_000, 300), 200, 20))
    battle.move({"Ajax": Plot(ram=battle.id("Brave")), "Brave": Plot(ram=battle.id("Ajax"))})
    assert [roll.attempt for roll in battle.events(e.Handling)] == ["ram", "ram"]


def test_a_vessel_that_is_stopped_by_one_collision_is_in_the_way_of_another():
    third = ship("Calm", "Blue", (0, 3_000), 180, 48, **HULK)
    light = {"tonnes": 100_000, "armor": Armor(belt=2_000)}
    ships = ship("Ajax", "Red", (0, -250), 0, 6, **light), ship("Brave", "Blue", (-250, 0), 90, 6, **light)
    battle = Battle(*ships, third).move({"Calm": Plot(speed=48), "Brave": Plot(speed=6)}, avoid=[20] * 6)
    assert battle.id("Calm") in {id for crash in battle.events(e.Collided) for id in (crash.ship, crash.target)}


def test_a_flyer_passes_over_a_ship_unless_it_is_within_a_centimetre():
    for height, rolls in ((20, 0), (10, 2)):
        battle = crossing(brave=SKY_SHIP | {"height": height}).move()
        assert len(battle.events(e.Handling)) == rolls


def test_the_preview_shows_the_damage_of_a_ram_before_the_commit():
    battle = crossing(options=Options(), ajax={"devices": Devices(ram=True), "tonnes": 9_000}, brave={"tonnes": 3_000})
    plot = Plot(ram=battle.id("Brave"), speed=36)
    (danger,) = battle.preview("Ajax", plot).dangers
    assert (danger.kind, danger.chance, danger.hits, danger.hits_to_other) == ("ram", 0.95, 375, 4_500)
    assert lost(battle.move({"Ajax": plot})) == {"Ajax": 375, "Brave": 4_500}


def shoaling(depth=3, options=None, *more):
    ships = ship("Ajax", "Red", under_way=24), FAR, *more
    return Battle(*ships, shoals=[square(-900, 1_000, 900, 1_200, depth)], options=options or Options())


@pytest.mark.parametrize(("options", "hits"), [(AS_WRITTEN, 49_999), (Options(), 50)])
def test_grounding_costs_tonnage_times_speed_less_the_belt_as_the_preview_says(options, hits):
    battle = shoaling(options=options)
    shown = battle.preview("Ajax", Plot(speed=24))
    assert [(danger.kind, danger.hits, danger.fatal) for danger in shown.dangers] == [("grounding", hits, hits > 750)]
    assert lost(battle.move({"Ajax": Plot(speed=24)})) == {"Ajax": hits}
    assert battle["Ajax"].at == shown.track[-1] == at(0, 995)


def test_water_as_deep_as_the_draft_is_enough():
    assert shoaling(4).move({"Ajax": Plot(speed=24)})["Ajax"].at == at(0, 2_000)


def test_a_grounded_ship_is_stuck_for_a_d20_of_turns_and_can_then_back_away():
    battle = shoaling().move({"Ajax": Plot(speed=24)}, aground=[2])
    for _ in range(2):
        assert "aground" in battle.faults("Ajax", Plot(speed=10))
        battle.move()
    assert battle.move({"Ajax": Plot(course=180, speed=12)})["Ajax"].at == at(0, -5)


def test_on_19_or_20_it_stays_until_it_is_towed_off():
    battle = shoaling(3, None, ship("Tug", "Red", (0, 600), 180)).move({"Ajax": Plot(course=1, speed=24)}, aground=[19])
    for _ in range(25):
        battle.move()
    assert battle["Ajax"].stuck_fast
    battle.move({"Tug": Plot(speed=12, gear=Gear(tow=battle.id("Ajax")))})
    assert not battle["Ajax"].stuck_fast
    assert battle["Ajax"].at.distance(battle["Tug"].at) == pytest.approx(200, abs=1)


@pytest.mark.parametrize(("tonnes", "speed"), [(999, 60), (1_000, 30), (2_000, 15)])
def test_a_200_tonne_tug_makes_half_speed_with_1000_tonnes_and_a_quarter_with_2000(tonnes, speed):
    battle = Battle(ship("Tug", "Red", under_way=60, tonnes=200), ship("Hulk", "Red", (0, -300), tonnes=tonnes), FAR)
    battle.move({"Tug": Plot(speed=speed, gear=Gear(tow=battle.id("Hulk")))})
    assert battle.preview("Tug", Plot(speed=speed)).limits.most_speed == battle["Hulk"].speed == speed
    assert battle.move({"Tug": Plot(speed=speed, gear=Gear())})["Hulk"].tug is None


def test_a_tow_must_be_a_stopped_friend_close_by():
    ships = ship("Tug", "Red"), ship("Off", "Red", (501, 0)), ship("Busy", "Red", (0, 99), under_way=5), FAR
    battle = Battle(*ships)
    for name, fault in (("Off", "more than 500 m"), ("Busy", "must stop"), ("Far", "of its side"), ("Tug", "another")):
        assert fault in battle.faults("Tug", Plot(gear=Gear(tow=battle.id(name))))


def test_a_vessel_that_crosses_the_edge_has_left():
    battle = Battle(ship("Ajax", "Red", (0, 49_000), under_way=60), FAR)
    assert [danger.kind for danger in battle.preview("Ajax", Plot(speed=60)).dangers] == ["edge"]
    assert battle.move({"Ajax": Plot(speed=60)})["Ajax"].fate is Fate.LEFT
    assert battle.state.outcome.winner == "Blue"


def test_an_aircraft_can_circle_and_so_take_any_speed():
    battle = Battle(ship("Ajax", "Red", under_way=60, height=100, **SKY_SHIP | {"kind": Kind.AIRCRAFT}), FAR)
    assert battle.move({"Ajax": Plot(toward=Point(50_000, 50_000))})["Ajax"].at == at(0)
