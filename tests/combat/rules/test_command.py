"""Crews' tasks, the radio, standing orders, turn order and goals."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.events import Work
from combat.rules.vector.goals import Goal, Objective
from combat.rules.vector.options import Options
from combat.rules.vector.orders import DetectionOrder, JumpOrder, Plot, Sensor
from combat.rules.vector.sensors import sensor_check, signature
from combat.rules.vector.setup import NOBODY, Post
from combat.rules.vector.ships import Fate
from combat.rules.vector.standing import Helm, Stance
from combat.rules.vector.steering import rounds_to_intercept
from shipyard.rules.condition import System
from shipyard.rules.crew import Crew, Person, Skill, Training
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tests.combat.rules.flight import FAR_ENEMY, fly, operate, planned, steer
from tests.combat.rules.positions import Battle, duel, ship

SILENT = DetectionOrder(sensors=(Sensor.PESA,))


def person(name, **skills):
    return Person(name=name, skills=tuple(Training(Skill(skill), level) for skill, level in skills.items()))


def crewed(*people, **figures):
    return Battle(planned(ship("Hawk", "Navy", **figures), crew=Crew(named_only=True, people=people)), FAR_ENEMY)


def test_each_task_past_the_first_costs_two_on_all_of_that_persons_checks():
    hawk = crewed(person("Pilot", pilot=14, sensors=13))["Hawk"]
    assert (hawk.check(Skill.PILOT).needs, hawk.check(Skill.SENSORS).needs) == (12, 11)
    assert hawk.check(Skill.ENGINEERING).needs == 6 - 4  # Unskilled, and a third task.


@pytest.mark.parametrize(("second", "skills"), [(13, [14, 13]), (8, [14 - 2, 14 - 2])])
def test_extra_sensors_cost_only_the_operator_who_works_them(second, skills):
    hawk = crewed(person("Pilot", pilot=12), person("First", sensors=14), person("Second", sensors=second))["Hawk"]
    checks = [sensor_check(hawk, sensor) for sensor in (Sensor.AESA, Sensor.PESA)]
    assert [check.needs - check.modifiers["scan"] for check in checks] == skills


@pytest.mark.parametrize(("system", "needs"), [(System.MANEUVER, 15), (System.JUMP, 11)])
def test_a_mechanic_mends_her_own_drive_and_an_engineer_any_other(system, needs):
    people = person("Pilot", pilot=12), person("Operator", sensors=12), person("Chief", engineering=11)
    battle = crewed(*people, person("Mechanic", mechanic_maneuver=15)).harm("Hawk", lowered={system: 1})
    (shown,) = ruleset.preview(battle.at("repair").view("Navy"), {"repair": {}}).repair["Hawk"].values()
    assert [shown.odds.needs] == [work.needs for work in battle.play("repair").events(Work)] == [needs]


def test_mending_as_a_mechanic_is_that_persons_task():
    battle = crewed(person("Pilot", pilot=12, mechanic_maneuver=15), person("Operator", sensors=12))
    battle.harm("Hawk", lowered={System.MANEUVER: 1}).play("repair", repair=[14])
    assert (battle.events(Work)[0].needs, battle["Hawk"].check(Skill.PILOT).needs) == (15 - 2, 12 - 2)


def test_astrogation_and_the_meson_screen_are_tasks():
    battle = crewed(person("Pilot", pilot=14), meson_screen=1)
    assert fly(battle, Hawk=Plot(jump=JumpOrder()))["Hawk"].check(Skill.PILOT).needs == 14 - 3 * 2


def test_too_few_unnamed_hands_double_up_too():
    assert duel(aboard=1)["Kite"].check(Skill.PILOT).needs == 10


OVERLOADED = (person("Pilot", pilot=12, sensors=12), person("Gunner", force_field=12, engineering=12))


def test_two_overloaded_people_with_no_commander_cost_everyone_one_more():
    assert crewed(*OVERLOADED, meson_screen=1)["Hawk"].check(Skill.ENGINEERING).needs == 12 - 2 - 1


@pytest.mark.parametrize(("total", "command"), [(13, -1), (12, 0), (8, 0), (7, 1)])
def test_a_commander_who_does_nothing_else_cancels_that_and_by_five_gives_one(total, command):
    battle = crewed(*OVERLOADED, person("Captain", leadership=12), meson_screen=1).play("detection", command=[total])
    assert battle["Hawk"].check(Skill.ENGINEERING).needs == 12 - 2 + command


def test_the_rest_take_over_the_tasks_of_the_wounded():
    battle = crewed(person("Pilot", pilot=12), person("Operator", sensors=14)).harm("Hawk", wounded=1)
    assert battle["Hawk"].check(Skill.SENSORS).needs == 6 - 2


def test_a_hail_is_heard_only_with_the_radio_on_and_does_not_name_an_unseen_sender():
    hail = {"Hawk": DetectionOrder(hail="Heave to")}
    battle = Battle(ship("Hawk", "Navy", known=False), FAR_ENEMY)
    assert [e["text"] for e in battle.play("detection", hail).told("Raiders", "hail")] == [
        "A ship of Navy hails: “Heave to”."
    ]
    assert battle.play("detection", hail | {"Kite": SILENT}).told("Raiders", "hail") == []


@pytest.mark.parametrize(
    ("enemy", "fate"), [(DetectionOrder(), Fate.SURRENDERED), (SILENT, None), (DetectionOrder(quarter=False), None)]
)
def test_a_surrender_needs_an_enemy_on_the_radio_who_takes_it(enemy, fate):
    assert duel().play("detection", {"Kite": DetectionOrder(surrender=True), "Hawk": enemy})["Kite"].fate is fate


@pytest.mark.parametrize("emission", ["radio", "transponder"])
def test_radio_and_transponder_give_a_radscanner_six_and_end_silent_running(emission):
    kite = duel().play("detection", {"Kite": replace(SILENT, **{emission: True})})["Kite"]
    assert dict(signature(kite, Sensor.RADSCANNER)) == {"size": 2, "emission": 6}


def test_a_ship_told_nothing_follows_its_standing_orders():
    battle = fly(duel(12), Hawk=Plot(helm=Helm(stance=Stance.ENGAGE, range=5, flee_at=50)))
    assert battle["Hawk"].at == ORIGIN
    assert fly(battle, 5)["Hawk"].at.distance(battle["Kite"].at) == 5
    assert fly(battle.harm("Hawk", hull_lost=300))["Hawk"].at.distance(battle["Kite"].at) == 9


def test_an_empty_post_follows_the_standing_orders():
    hawk = planned(ship("Hawk", "Navy"), posts={Post.PILOT: NOBODY}, helm=Helm(stance=Stance.FLEE))
    battle = Battle(hawk, ship("Kite", "Raiders", (3, 0)))
    assert ruleset.default_order(battle.view("Navy"), "maneuver") == {}
    assert fly(battle)["Hawk"].at == Hex(-4, 0)


def test_in_true_turn_order_the_nimbler_ship_sees_the_others_counter_before_it_plots():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (5, 0), maneuver=2), options=Options(waves=2))
    battle.play("detection", aesa=[9, 9]).play("maneuver", {"Kite": Plot(to=Hex(5, 2))})
    assert (battle.state.phase, battle.view("Navy").contacts["Kite"].counter) == ("maneuver", Hex(5, 2))
    assert "already placed" in battle.faults("maneuver", "Kite", Plot())
    battle.play("maneuver", {"Hawk": Plot(to=Hex(2, 2))})
    assert (battle.state.phase, battle["Hawk"].counter) == ("movement", Hex(2, 2))


def test_a_wave_tells_nothing_of_a_hidden_ship():
    hidden = ship("Kite", "Raiders", (50, 0), known=False, maneuver=1)
    assert Battle(ship("Hawk", "Navy"), hidden, options=Options(waves=3)).play("detection")["Hawk"].wave == 0


def striving(objective, ships, side="Navy", round_limit=60, **more):
    goal = Goal(side=side, objective=Objective(objective), ships=tuple(ships), **more)
    fleet = ship("Hawk", "Navy"), ship("Owl", "Navy", (1, 0)), ship("Kite", "Raiders", (9, 0), mounts=())
    return Battle(*fleet, goals=(goal,), round_limit=round_limit)


def test_a_side_wins_by_bringing_enough_ships_to_the_place():
    battle = striving("reach", ["Hawk", "Owl"], count=1, at=Hex(-4, 0), radius=1)
    assert fly(battle).state.outcome is None
    assert fly(battle, Hawk=Plot(to=Hex(-3, 0))).state.outcome.winner == "Navy"


def test_a_side_wins_by_jumping_out_although_it_leaves_the_field():
    dice = {"jump_pilot": [10], "jump_astrogation": [10], "jump_mechanic_jump": [10]}
    assert (
        operate(striving("jump", ["Kite"], "Raiders"), dice, Kite=Plot(jump=JumpOrder())).state.outcome.winner
        == "Raiders"
    )


def test_a_side_wins_by_lasting_to_the_end_of_the_round():
    battle = striving("survive", ["Kite"], "Raiders", round=2)
    assert [battle.play("repair").state.outcome is None for _ in range(2)] == [True, False]


def test_a_battle_goes_on_until_an_essential_prize_is_boarded():
    battle = striving("capture", ["Kite"], essential=True).harm("Kite", hull_lost=600).play("fire")
    assert battle.state.outcome is None
    for _ in range(9):
        if not battle.state.outcome:
            operate(battle, {"boarding": [6, 1]}, Hawk=steer("dock", "Kite", board=True))
    assert (battle["Kite"].fate, battle.state.outcome.winner) == (Fate.CAPTURED, "Navy")


def test_a_side_that_misses_its_essential_goal_does_not_win():
    assert (
        striving("capture", ["Kite"], essential=True).harm("Kite", hull_lost=2_000).play("fire").state.outcome.winner
        is None
    )
    assert striving("capture", ["Kite"], essential=True, round_limit=1).play("repair").state.outcome.winner == "Raiders"


def test_a_side_knows_only_its_own_goals():
    assert striving("defeat", ["Kite"]).view("Raiders").goals == ()


def test_an_ordinary_goal_does_not_win_for_a_side_that_has_an_essential_one():
    goals = (
        Goal(side="Navy", objective=Objective.REACH, ships=("Hawk",)),
        Goal(side="Navy", objective=Objective.CAPTURE, ships=("Kite",), essential=True),
    )
    assert Battle(ship("Hawk", "Navy"), FAR_ENEMY, goals=goals).play("movement").state.outcome is None


def test_at_the_limit_a_beaten_third_side_does_not_deny_the_defender_its_win():
    goal = Goal(side="Navy", objective=Objective.CAPTURE, ships=("Kite",), essential=True)
    battle = Battle(ship("Hawk", "Navy"), FAR_ENEMY, ship("Rook", "Pirates"), goals=(goal,), round_limit=1)
    assert battle.harm("Rook", hull_lost=2_000).play("repair").state.outcome.winner == "Raiders"


def test_a_craft_aboard_shares_its_carriers_fate_for_a_goal():
    gig = planned(ship("Gig", "Raiders", tons=20), aboard="Kite")
    goal = Goal(side="Navy", objective=Objective.DEFEAT, ships=("Gig",))
    battle = Battle(ship("Hawk", "Navy"), FAR_ENEMY, gig, ship("Crow", "Raiders"), goals=(goal,))
    assert battle.harm("Kite", hull_lost=600).play("fire").state.outcome.winner == "Navy"


def test_an_empty_post_does_not_repair_a_beaten_players_ship():
    rook = planned(ship("Rook", "Pirates"), posts={Post.ENGINEER: NOBODY})
    battle = Battle(ship("Hawk", "Navy"), FAR_ENEMY, rook).harm("Rook", hull_lost=538).play("fire")
    assert battle.play("repair", repair=[3])["Rook"].fate is Fate.DISABLED


def test_the_wave_in_which_a_ship_moves_tells_nothing_of_its_hidden_friends():
    crow = ship("Crow", "Raiders", (500, 0), known=False, maneuver=1)
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (5, 0), maneuver=6), crow, options=Options(waves=3))
    battle.play("detection", aesa=[9] * 4)
    assert "Crow" not in battle.view("Navy").contacts
    assert (battle["Hawk"].wave, battle["Kite"].wave) == (0, 1)


@pytest.mark.parametrize("plot", [Plot(to=Hex(3, 0), target="Crow"), steer("intercept", "Crow")])
def test_naming_a_friend_does_not_put_a_slow_ship_after_a_nimble_enemy(plot):
    slow = ship("Kite", "Raiders", (2, 0), maneuver=1), ship("Crow", "Raiders", (30, 0), maneuver=1)
    battle = fly(Battle(ship("Hawk", "Navy"), *slow), Hawk=steer("intercept", "Kite"), Kite=plot)
    assert battle["Hawk"].at == battle["Kite"].at == Hex(3, 0)


def test_a_ship_that_can_no_longer_jump_still_flies_its_course():
    view = duel().harm("Hawk", disabled=(System.JUMP,)).view("Navy")
    settled, problems = ruleset.settle(view, "maneuver", {"Hawk": steer("flee", jump=JumpOrder())})
    assert (settled["Hawk"], len(problems)) == (steer("flee"), 1)


def test_an_intercept_takes_the_fewest_rounds_that_can_reach_the_mark():
    rng = Random(4)
    for _ in range(300):
        gap, drift, thrust = rng.choice(disc(60)), rng.choice(disc(30)), rng.randint(1, 6)
        fewest = next(n for n in count(1) if (gap + drift * n).length <= thrust * n * (n + 1) // 2)
        assert rounds_to_intercept(gap, drift, thrust) == fewest
    # A mark that runs at v is caught at 1 G when n(n + 1) / 2 = vn.
    assert rounds_to_intercept(ORIGIN, Hex(10**8, 0), 1) == 2 * 10**8 - 1
