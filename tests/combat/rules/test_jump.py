from decimal import Decimal

import msgspec
import pytest
from msgspec.structs import replace

from combat.rules import jump
from combat.rules.checks import Check, chance
from combat.rules.jump import Attempt, Disaster, Mishap
from combat.rules.vector.orders import JumpOrder, Plot
from combat.rules.vector.setup import Arrival
from combat.rules.vector.ships import Fate
from shipyard.rules.condition import Condition, System
from shipyard.rules.crew import Crew, Quality
from tabletop.rules.hexes import ORIGIN, Hex
from tests.combat.rules.flight import EARTH, FAR_ENEMY, operate, planned
from tests.combat.rules.positions import ESCORT, Battle, Loaded, ship

PASS = {"jump_pilot": [10], "jump_astrogation": [10], "jump_mechanic_jump": [10]}
JUMP = Plot(jump=JumpOrder())


def average(skill, **modifiers):
    return Check(12, **modifiers)


def outcome(pilot=10, astrogation=10, mechanic=10, attempt=None, **totals):
    attempt = attempt or Attempt(parsecs=1, diameters=100)
    dice = Loaded(check=[pilot, astrogation, mechanic], **{f"jump_{name}": [total] for name, total in totals.items()})
    results = {skill: check.roll(dice, "", "check") for skill, check in jump.checks(attempt, average).items()}
    return jump.voyage(attempt, results, dice, "")[0]


@pytest.mark.parametrize(
    ("figures", "condition", "parsecs", "cause"),
    [
        ({"tons": 99}, Condition(), 1, "not a starship"),
        ({}, Condition(disabled=(System.JUMP,)), 1, "not working"),
        ({}, Condition(), 3, "jump-2 at most"),
        ({"fuel": Decimal(159)}, Condition(), 2, "needs 160 tons"),
        ({"fuel": Decimal(79)}, Condition(), 0, "needs 80 tons"),
    ],
)
def test_what_a_jump_needs(figures, condition, parsecs, cause):
    assert cause in jump.why_not(replace(ESCORT, **figures), condition, parsecs)


@pytest.mark.parametrize(
    ("diameters", "unrefined", "modifier"), [(100, False, 0), (99, False, -4), (49, False, -8), (9, True, -14)]
)
def test_worlds_and_unrefined_fuel_make_all_three_checks_harder(diameters, unrefined, modifier):
    checks = jump.checks(Attempt(parsecs=1, diameters=diameters, unrefined=unrefined), average)
    assert [check.needs for check in checks.values()] == [12 + modifier] * 3


def test_a_hurried_jump_at_skill_twelve_is_clean_41_times_in_100():
    assert round(chance(12) ** 3, 2) == 0.41


def test_an_unhurried_jump_is_at_plus_four_and_a_routine_one_needs_no_checks():
    routine = Attempt(parsecs=1, diameters=100, unhurried=True)
    assert jump.checks(routine, average) == {}
    for rolled in (replace(routine, always_roll=True), replace(routine, overhauled=False)):
        assert [check.needs for check in jump.checks(rolled, average).values()] == [16] * 3


@pytest.mark.parametrize(("total", "hours"), [(2, 151), (7, 168), (12, 185)])
def test_a_jump_lasts_168_hours_give_or_take_a_tenth(total, hours):
    assert outcome(duration=total).hours == hours


@pytest.mark.parametrize(
    ("throws", "mishap"),
    [
        ({}, None),
        ({"pilot": 13}, Mishap.NO_JUMP),
        ({"astrogation": 16}, Mishap.MISEXIT),
        ({"astrogation": 17}, Mishap.STARTING_SYSTEM),
        ({"mechanic": 13, "misjump": 2}, Mishap.NO_JUMP),
        ({"mechanic": 13, "misjump": 3}, Mishap.FAILED),
        ({"mechanic": 13, "misjump": 5}, Mishap.MISDIRECTED),
    ],
)
def test_each_failed_check_has_its_mishap(throws, mishap):
    assert outcome(**throws).mishap is mishap


def test_a_misdirected_jump_goes_one_die_times_one_die_parsecs():
    assert outcome(mechanic=13, misjump=6, distance=4, distance_again=5).parsecs_astray == 20


def test_inside_100_diameters_any_failure_is_the_mechanics():
    assert outcome(9, 8, 8, Attempt(parsecs=1, diameters=99), misjump=3).mishap is Mishap.FAILED


@pytest.mark.parametrize(("die", "disaster"), [(3, Disaster.INTERIOR), (5, Disaster.CRITICAL), (6, Disaster.LOST)])
def test_a_critical_failure_is_a_disaster(die, disaster):
    assert outcome(astrogation=18, disaster=die).disaster is disaster


@pytest.mark.parametrize(("die", "mishap"), [(5, Mishap.STARTING_SYSTEM), (6, None)])
def test_a_course_through_another_bodys_limit_usually_ends_there(die, mishap):
    assert outcome(attempt=Attempt(parsecs=1, diameters=100, crosses_a_limit=True), limit=die).mishap is mishap


def pair(**setup):
    return Battle(ship("Hawk", "Navy"), ship("Owl", "Navy"), ship("Kite", "Raiders", (5, 0)), **setup)


def test_a_ship_that_jumps_leaves_the_battle_and_spends_a_tenth_of_itself_in_fuel():
    hawk = operate(pair(), PASS, Hawk=JUMP)["Hawk"]
    assert (hawk.fate, hawk.condition.fuel_lost) == (Fate.JUMPED, 80_000)


def test_an_unhurried_jump_takes_three_rounds():
    battle = pair()
    fates = [operate(battle, Hawk=Plot(jump=JumpOrder(unhurried=True)))["Hawk"].fate for _ in range(3)]
    assert fates == [None, None, Fate.JUMPED]


def test_the_owner_cannot_tell_a_misjump_from_a_clean_jump():
    def seen(dice):
        battle = operate(pair(), dice, Hawk=JUMP)
        view = battle.view("Navy")
        return msgspec.json.encode([view, battle.match.told(battle.records, battle.match.viewer("Navy"), view)])

    assert seen(PASS) == seen(PASS | {"jump_mechanic_jump": [18], "jump_misjump": [6], "jump_disaster": [6]})


def test_a_ship_whose_drive_does_not_fire_stays_and_is_told():
    battle = operate(pair(), PASS | {"jump_pilot": [13]}, Hawk=JUMP)
    assert battle["Hawk"].fate is None
    assert [event["text"] for event in battle.told("Navy", "voyage")] == ["Hawk fails to enter jump space."]


def test_a_fleet_shares_one_astrogation_check():
    dice = {"jump_pilot": [10, 10], "jump_astrogation": [10], "jump_mechanic_jump": [10, 10]}
    assert [voyage.mishap for voyage in operate(pair(), dice, Hawk=JUMP, Owl=JUMP).state.voyages.values()] == [None] * 2


def test_sensors_give_the_size_and_direction_of_a_ship_going_in_but_never_the_distance():
    battle = operate(pair(), PASS | {"jump_watch": [10]}, Hawk=Plot(jump=JumpOrder(parsecs=2, direction=4)))
    [seen] = battle.told("Raiders", "jump_seen")
    assert (seen["tons"], seen["direction"], seen["parsecs"]) == (1_000, 4, None)


def inbound(at=(9, 0), worlds=(), **arrival):
    hawk = planned(ship("Hawk", "Navy", at, (-3, 0)), arrival=Arrival(round=1, parsecs=2, **arrival))
    return Battle(hawk, FAR_ENEMY, worlds=worlds)


def test_a_ship_in_jump_space_cannot_be_seen_and_its_coming_out_shows_size_and_distance():
    battle = inbound()
    assert battle.view("Raiders").contacts == {}
    [seen] = battle.play("detection", jump_watch=[8]).told("Raiders", "jump_seen")
    assert (seen["parsecs"], seen["direction"], battle["Hawk"].vector) == (2, None, ORIGIN)


def test_a_running_jump_comes_out_inbound_or_badly_off_on_a_poor_roll():
    assert inbound(running=True).play("detection", jump_astrogation=[10])["Hawk"].vector == Hex(-3, 0)
    astray = inbound(running=True).play("detection", jump_astrogation=[16])["Hawk"].vector
    assert astray.length == 3
    assert astray.distance(Hex(-3, 0)) > 3


def test_an_arrival_inside_100_diameters_comes_out_at_the_limit():
    assert 100 <= EARTH.diameters_to(inbound(worlds=(EARTH,)).play("detection")["Hawk"].at) < 103


def test_the_best_astrogator_makes_the_fleets_check():
    owl = planned(ship("Owl", "Navy"), crew=Crew(quality=Quality.ELITE))
    dice = {"jump_pilot": [10, 10], "jump_astrogation": [14], "jump_mechanic_jump": [10, 10]}
    battle = operate(Battle(ship("Hawk", "Navy"), owl, FAR_ENEMY), dice, Hawk=JUMP, Owl=JUMP)
    assert [voyage.mishap for voyage in battle.state.voyages.values()] == [None] * 2


def test_a_ship_that_stays_behind_learns_nothing_of_how_its_fleet_fares():
    def told(astrogation):
        dice = {"jump_pilot": [13, 10], "jump_astrogation": [astrogation], "jump_mechanic_jump": [10, 10]}
        battle = operate(pair(), dice, Hawk=JUMP, Owl=JUMP)
        assert (battle["Hawk"].fate, battle["Owl"].fate) == (None, Fate.JUMPED)
        return battle.match.told(battle.records, battle.match.viewer("Navy"), battle.view("Navy"))

    assert told(8) == told(14)


def test_ships_that_jump_in_the_same_phase_each_see_the_others_flash():
    dice = {purpose: totals * 2 for purpose, totals in PASS.items()} | {"jump_watch": [10, 10]}
    battle = operate(Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (5, 0))), dice, Hawk=JUMP, Kite=JUMP)
    assert [len(battle.told(seat, "jump_seen")) for seat in ("Navy", "Raiders")] == [1, 1]


def test_an_arrival_is_not_pushed_out_of_one_limit_into_another():
    worlds = replace(EARTH, name="Twin", at=Hex(100, 0)), EARTH
    at = inbound(worlds=worlds).play("detection")["Hawk"].at
    assert min(world.diameters_to(at) for world in worlds) >= 100
