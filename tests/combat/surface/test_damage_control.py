"""Flooding, fire, spare hands, morale and abandoning ship."""

import pytest

from combat.rules.surface import events as e
from combat.rules.surface.craft import Fate
from combat.rules.surface.options import Options
from combat.rules.surface.orders import FireOrder, Plot, Shot
from combat.rules.surface.standing import Job
from shipyard.rules.vessels.vessel import Quality
from tests.combat.surface.positions import FIRE, HOLD, TORPEDO, duel

UNARMED = {"weapons": (), "pumps": 2, "maintenance": 6}


@pytest.mark.parametrize(
    ("quality", "marked"), [(Quality.TRAINED, 2), (Quality.LINE, 2), (Quality.GREEN, 4), (Quality.CRACK, 0)]
)
def test_flooding_of_seven_with_two_pumps_and_six_hands_is_marked_every_turn(quality, marked):
    battle = duel(**UNARMED, quality=quality).harm("Brave", flooding=7)
    assert [battle.fire()["Brave"].condition.flotation for _ in range(2)] == [marked, 2 * marked]


def test_the_torpedoed_destroyer_slows_stops_and_sinks_as_its_forecast_said():
    battle = duel(500, red={"weapons": (TORPEDO,)}, weapons=()).shoot("Ajax", "Brave")
    assert (battle["Brave"].condition.flooding, battle["Brave"].condition.flotation) == (74, 53)
    assert battle.preview("Brave", HOLD).forecast.text == "sinks in 14 turns"
    turns = [battle["Brave"], *(battle.fire()["Brave"] for _ in range(14))]
    assert [each.figures.speed for each in turns[:14]] == [60] * 4 + [30] * 5 + [0] * 5
    assert [each.fate for each in turns[13:]] == [None, Fate.SUNK]


def test_gunners_who_hold_their_fire_are_spare_hands():
    battle = duel().harm("Brave", flooding=31)
    one_mount = FireOrder(shots=(Shot(weapon=0, target=battle.id("Ajax"), mounts=1),))
    shown = [battle.preview("Brave", order).forecast for order in (FireOrder(), one_mount, HOLD)]
    assert [(each.free, each.flooding) for each in shown] == [(30, 10), (40, 5), (50, 0)]
    assert shown[2].text == "holding"
    assert battle.fire({"Brave": one_mount}, fire=[20])["Brave"].condition.flotation == 5


def test_casualties_thin_the_spare_hands():
    assert duel().harm("Brave", casualties=60).preview("Brave", HOLD).forecast.free == 40


@pytest.mark.parametrize(("quality", "left"), [(Quality.GREEN, 170), (Quality.TRAINED, 140), (Quality.CRACK, 80)])
def test_each_hand_takes_30_60_or_120_from_a_fire_and_what_is_left_grows_by_60(quality, left):
    battle = duel(weapons=(), maintenance=1, quality=quality).harm("Brave", fire=140)
    assert battle.fire()["Brave"].condition.fire == left


def test_a_new_fire_is_fought_before_it_grows():
    battle = duel().shoot("Ajax", "Brave", location=[FIRE])
    assert [(worked.hands[Job.FIRE], worked.fire) for worked in battle.events(e.Worked)] == [(1, 0)]


@pytest.mark.parametrize(("tonnes", "fate"), [(60, Fate.DESTROYED), (70, None)])
def test_a_fire_that_starts_at_a_tenth_of_the_tonnage_cannot_be_fought(tonnes, fate):
    """Penetration 7 through a hull of 1 starts a fire of 6."""
    assert duel(tonnes=tonnes).shoot("Ajax", "Brave", location=[FIRE])["Brave"].fate is fate


def test_a_ship_of_13000_tonnes_has_rows_of_1300_and_blows_up_at_a_fire_of_1300():
    battle = duel(tonnes=13_000, weapons=(), maintenance=0).harm("Brave", fire=1_179)
    assert (battle["Brave"].figures.rows, battle["Brave"].figures.row) == (3, 1_300)
    assert battle.preview("Brave", HOLD).forecast.text == "blows up in 3 turns"
    assert [battle.fire()["Brave"].fate for _ in range(2)] == [None, None]
    assert battle.harm("Brave", fire=1_240).fire()["Brave"].fate is Fate.DESTROYED


def test_each_hand_does_one_job_in_the_order_given_and_hands_can_be_set_to_a_job():
    battle = duel(**UNARMED).harm("Brave", flooding=7, fire=100, rudder=True)

    def shared(**order):
        return tuple(battle.preview("Brave", FireOrder(**order)).forecast.hands.values())

    assert shared() == (2, 4, 0)
    assert shared(priorities=(Job.RUDDER, Job.FIRE)) == (0, 0, 6)
    assert shared(priorities=(Job.FIRE,)) == (2, 0, 0)
    assert shared(hands={Job.RUDDER: 1}) == (2, 2, 2)
    assert shared(hands={Job.FIRE: 5, Job.PUMPS: 1}, priorities=()) == (2, 1, 0)


def test_the_forecast_moves_hands_to_the_pumps_once_the_fire_is_out():
    battle = duel(**UNARMED).harm("Brave", flooding=5, fire=100)
    assert battle.preview("Brave", HOLD).forecast.text == "holding"
    assert [battle.fire()["Brave"].condition.flotation for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(("hands", "roll", "jammed"), [(6, 6, False), (6, 7, True), (40, 19, False), (40, 20, True)])
def test_a_rudder_is_freed_on_a_d20_at_or_under_the_hands_at_work(hands, roll, jammed):
    battle = duel(weapons=(), maintenance=hands).harm("Brave", rudder=True)
    assert battle.fire(rudder=[roll])["Brave"].condition.rudder is jammed


@pytest.mark.parametrize(("casualties", "needs"), [(129, []), (130, [12]), (259, [12]), (260, [11]), (390, [10])])
def test_morale_is_checked_every_turn_at_one_less_for_each_step_of_casualties(casualties, needs):
    battle = duel(tonnes=13_000, crew=1_000, passengers=900).harm("Brave", casualties=casualties, passengers_lost=900)
    for _ in range(2):
        assert [check.needs for check in battle.fire().events(e.Morale)] == needs


def test_at_half_its_crew_it_breaks_off_flees_and_neither_steers_nor_fires_to_order():
    battle = duel(tonnes=90_000).harm("Brave", casualties=149)
    assert not battle.fire()["Brave"].broken
    assert battle.harm("Brave", casualties=150).fire()["Brave"].broken
    assert battle.state.outcome.winner == "Red"
    assert "broken off" in battle.faults("Brave", Plot(speed=0))
    assert "does not fire" in battle.faults("Brave", FireOrder(shots=(Shot(weapon=0, target=battle.id("Ajax")),)))
    assert (battle.move()["Brave"].course, battle["Brave"].speed) == (90, 20)


@pytest.mark.parametrize(("roll", "fate", "saved"), [(13, Fate.SCUTTLED, 150), (14, Fate.SURRENDERED, 0)])
def test_if_it_cannot_break_off_a_plain_check_decides_between_scuttling_and_surrender(roll, fate, saved):
    brave = duel().harm("Brave", casualties=150, engine=True).fire(morale=[roll])["Brave"]
    assert (brave.fate, brave.saved) == (fate, saved)


def test_a_d20_times_five_percent_of_those_left_get_off_each_turn():
    battle = duel().fire({"Brave": FireOrder(abandon=True)}, abandon=[10])
    assert battle["Brave"].saved == 150
    assert battle.fire(abandon=[4])["Brave"].saved == 180
    assert (battle.fire(abandon=[20])["Brave"].saved, battle["Brave"].fate) == (300, Fate.ABANDONED)


def test_nobody_gets_off_a_ship_that_sinks_in_the_turn_of_the_order():
    brave = duel().harm("Brave", flooding=800).fire({"Brave": FireOrder(abandon=True)}, abandon=[20])["Brave"]
    assert (brave.fate, brave.saved) == (Fate.SUNK, 0)


def test_abandoning_ship_is_an_option():
    assert "not in play" in duel(options=Options(abandon_ship=False)).faults("Brave", FireOrder(abandon=True))
