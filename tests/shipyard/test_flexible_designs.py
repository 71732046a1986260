"""Flexible batteries in a design, and the two ways to retrofit them."""

from decimal import Decimal

import msgspec
import pytest

from shipyard.rules.do_it_yourself import Plan, work
from shipyard.rules.retrofit import NoRetrofit, YardOrder, quote
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon, turret_factor
from tests.shipyard.yard import BEAM, MISSILE, SAND, LoadedDice, columns, exactly, item, sheet, ship, triples, turrets

# MCr4 of weapons: two each of lasers at 1, racks at 0.75 and sandcasters at 0.25.
TRADER = {"service": "civilian", "tons": 200, "turrets": [turrets(2, BEAM, MISSILE, SAND)]}
ZEPHYR = {"workers": [{"gunnery": 3}, {"mechanical": 2}, {"electronics": 1}]}


@pytest.mark.parametrize(
    ("launchers", "tech_level", "factor"), [(3, 12, 2), (3, 13, 3), (5, 13, 3), (99, 13, 7), (1, 21, 3), (2, 21, 3)]
)
def test_missile_factors(launchers, tech_level, factor):
    assert turret_factor(Weapon.MISSILE, launchers, tech_level) == factor


def test_the_option_of_long_missile_groups():
    assert [turret_factor(Weapon.MISSILE, n, 12, long_missile_groups=True) for n in (41, 42, 57, 72)] == [6, 7, 8, 9]


@pytest.mark.parametrize(("to_a_battery", "column"), [(1, (3, 4)), (2, (4, 2)), (4, (5, 1))])
def test_four_triple_beam_turrets(to_a_battery, column):
    grouping = {"batteries": [{"weapon": BEAM, "turrets": to_a_battery}]}
    assert columns(sheet(turrets=[triples(4, BEAM)], fire_control=grouping)) == {BEAM: column}


def test_left_alone_the_default_grouping_is_the_largest_that_is_legal():
    assert columns(sheet(tons=3000, turrets=[triples(30, BEAM)])) == {BEAM: (8, 3)}
    assert columns(sheet(tons=3000, turrets=[triples(12, BEAM)])) == {BEAM: (6, 2)}


@pytest.mark.parametrize(("to_a_battery", "words"), [(8, "share one factor"), (12, "at most 10")])
def test_a_default_grouping_keeps_high_guards_limits(to_a_battery, words):
    grouping = {"batteries": [{"weapon": BEAM, "turrets": to_a_battery}]}
    (problem,) = sheet(tons=3000, turrets=[triples(12, BEAM)], fire_control=grouping).problems
    assert words in problem.text


def test_mixed_turrets_join_in_batteries_only_when_flexible():
    assert columns(sheet(**TRADER))[BEAM] == (1, 2)
    assert columns(sheet(**TRADER, fire_control={"built_in": True}))[BEAM] == (2, 1)


@pytest.mark.parametrize("service", ["military", "paramilitary", "scout"])
def test_the_services_flex_for_nothing(service):
    worked = sheet(**TRADER | {"service": service})
    assert set(worked.flexible) == {BEAM, MISSILE, SAND}
    assert not [line for line in worked.lines if "Flexible" in line.name]


def test_a_civilian_pays_a_tenth_built_in_and_a_fifth_of_what_is_retrofitted():
    assert item(sheet(**TRADER, fire_control={"built_in": True}), "Flexible") == exactly(0, 0.4)
    assert item(sheet(**TRADER, fire_control={"retrofitted": [BEAM, SAND]}), "Flexible") == exactly(0, 0.5)


@pytest.mark.parametrize(
    ("software", "flexible"),
    [([], ()), (["launch"], ()), (["target"], (BEAM,)), (["target", "launch"], (BEAM, MISSILE, SAND))],
)
def test_lasers_need_target_and_launchers_need_launch_as_well(software, flexible):
    worked = sheet(**TRADER, fire_control={"built_in": True, "software": software})
    assert worked.flexible == flexible
    assert len(worked.advice) == 3 - len(flexible)


def test_a_flexible_ship_has_a_gunner_for_each_turret_and_each_station():
    armed = {"turrets": [triples(4, BEAM)]}
    assert sheet(**armed).complement.gunnery == 4
    assert sheet(**armed, service="civilian").complement.gunnery == 1
    stations = sheet(**armed, fire_control={"turret_gunners": 1, "stations": 2})
    assert stations.complement.gunnery == 3
    assert item(stations, "station") == exactly(1, 0.2)


def order(**wanted):
    return msgspec.convert({"weapons": [BEAM]} | wanted, YardOrder)


def test_a_yard_charges_for_the_chosen_weapons_and_the_software_that_they_need():
    lasers = quote(ship(**TRADER), order())
    assert (lasers.work, lasers.software, lasers.price) == exactly(0.4, 1, 1.4)
    assert sheet_of(lasers.design).flexible == (BEAM,)
    rest = quote(lasers.design, order(weapons=[MISSILE, SAND], programs=["gunner_interact"]))
    assert (rest.work, rest.programs, rest.software) == (Decimal("0.4"), ("launch", "gunner_interact"), 3)
    assert sheet_of(rest.design).flexible == (BEAM, MISSILE, SAND)


def test_a_yard_needs_a_good_port_and_may_fear_the_law_unless_the_referee_says_otherwise():
    trader = ship(**TRADER)
    assert quote(trader, order(starport="C")).design is None
    assert quote(trader, order(starport="C", overruled=True)).design
    assert [bool(quote(trader, order(starport="B", law_level=law)).warning) for law in (9, 10)] == [False, True]


def job(dice, design=TRADER, **plan):
    return work(ship(**design), msgspec.convert({"weapons": [BEAM], "shifts": [ZEPHYR]} | plan, Plan), dice)


def test_three_spare_levels_make_a_six_enough_and_a_failure_repeats_the_week():
    done = job(LoadedDice(6, 5, 6, 2))
    assert [(throw.modifier, throw.success) for throw in done.throws] == [(3, True), (3, False), (3, True)]
    assert (done.days, done.parts, done.software) == exactly(21, 0.2, 1)
    assert sheet_of(done.design).flexible == (BEAM,)


def test_a_level_spent_on_speed_is_a_throw_of_eight_to_save_a_day():
    done = job(LoadedDice(8, 7, 8, 8, 8, 8, 2), shifts=[ZEPHYR | {"for_speed": 2}])
    assert done.days == 6 + 5
    assert done.throws[2].modifier == 1


def test_two_shifts_do_two_turrets_in_one_week():
    assert job(LoadedDice(9, 9, 2), shifts=[ZEPHYR, ZEPHYR]).days == 7


def test_salvage_that_is_ruined_has_to_be_bought():
    assert job(LoadedDice(6, 5, 9, 9, 2), salvage=[{"weapon": BEAM, "sets": 2}]).parts == Decimal("0.1")


def test_a_programmer_writes_what_is_within_her_skill_at_a_throw_a_week():
    dice = LoadedDice(9, 9, 8, 9, 10, 11)
    done = job(dice, weapons=[MISSILE], programmer={"computer": 3, "navigation": 2, "gunnery": 1}, referee=True)
    assert (done.written, done.software_weeks, done.bought, done.software) == (("target",), 2, ("launch",), 2)
    assert [throw.success for throw in done.flaws] == [False, True]


def test_a_fatal_flaw_shows_nowhere_but_to_the_referee():
    assert job(LoadedDice(9, 9, 11)) == job(LoadedDice(9, 9, 2))


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"shifts": [ZEPHYR, {"workers": [{"gunnery": 1, "mechanical": 1}]}]}, "Shift 2 has nobody with Electronics"),
        ({"shifts": [ZEPHYR | {"for_speed": 4}]}, "3 spare levels"),
        ({"shifts": []}, "at least one shift"),
        ({"weapons": ["fusion"]}, "no fusion guns"),
        ({"salvage": [{"weapon": SAND, "sets": 1}]}, "fit no other weapon"),
        ({"design": TRADER | {"service": "scout"}}, "already"),
    ],
)
def test_a_job_that_cannot_start_says_why(plan, cause):
    with pytest.raises(NoRetrofit, match=cause):
        job(LoadedDice(), **plan)


def test_a_fourth_worker_does_not_fit():
    with pytest.raises(msgspec.ValidationError, match="length <= 3"):
        job(LoadedDice(), shifts=[{"workers": [{"gunnery": 1}] * 4}])
