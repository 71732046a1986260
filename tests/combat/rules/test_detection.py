import pytest

from combat.rules.vector.events import ContactLost, Detected
from combat.rules.vector.orders import DetectionOrder, Plot, Sensor
from tabletop.rules.hexes import Hex
from tests.combat.rules.positions import Battle, duel, lasers_at, ship

AESA, PESA, RADSCANNER = Sensor


def using(*sensors):
    return DetectionOrder(sensors=sensors)


def hunt(distance=30, **figures):
    return duel(distance, known=False, **figures)


def needs(battle, sensor, *others, enemy=(AESA,)):
    battle.play("detection", {"Hawk": using(sensor, *others), "Kite": using(*enemy)}, **{sensor: {"Hawk": [3]}})
    (found,) = battle.events(Detected)
    return found.needs


@pytest.mark.parametrize(("sensor", "scan"), [(AESA, 6), (PESA, 3), (RADSCANNER, 2 + 6)])
def test_a_sensor_check_is_skill_plus_scan_size_and_range(sensor, scan):
    assert needs(hunt(), sensor) == 12 + 4 + scan + 2 - 9


def test_each_extra_sensor_costs_two():
    assert needs(hunt(), AESA, PESA, RADSCANNER) == 15 - 4


def test_a_ship_that_runs_silent_is_four_harder_to_find():
    assert needs(hunt(), AESA, enemy=(PESA,)) == 15 - 4


def test_a_burn_ends_silence_and_shows_on_pesa():
    battle = hunt().play("maneuver", {"Kite": Plot(to=Hex(31, 0))})
    assert needs(battle, PESA, enemy=()) == 12 + 2


def test_firing_ends_silence_and_shows_on_pesa():
    battle = hunt(20).play("fire", {"Kite": lasers_at("Hawk")})
    assert needs(battle, PESA, enemy=()) == 13 + 2


def test_a_sensor_that_holds_the_target_gives_another_four():
    battle = hunt().play("detection", aesa={"Hawk": [13]}, pesa={"Hawk": [5]})
    assert battle.events(Detected)[0].needs == 12 - 2 + 4


@pytest.mark.parametrize(("total", "kept"), [(12, True), (13, False)])
def test_keeping_a_contact_is_six_easier(total, kept):
    battle = duel(1_000).play("detection", {"Hawk": using(AESA)}, aesa={"Hawk": [total]})
    assert (battle.view("Navy").contacts["Kite"].lost is None) is kept


@pytest.mark.parametrize(("distance", "found"), [(3_000, True), (3_001, False)])
def test_there_is_no_check_under_a_skill_of_three(distance, found):
    battle = hunt(distance).play("detection", {"Hawk": using(AESA)}, aesa={"Hawk": [3]})
    assert bool(battle.view("Navy").contacts) is found


@pytest.mark.parametrize(("margin", "tons", "name"), [(2, None, "Contact A"), (3, 800, "Contact A"), (5, 800, "Kite")])
def test_the_margin_sets_how_much_is_learnt(margin, tons, name):
    battle = hunt().play("detection", {"Hawk": using(AESA)}, aesa={"Hawk": [15 - margin]})
    contact = battle.view("Navy").contacts["Kite"]
    assert (contact.at, contact.classified and contact.classified.tons, contact.name) == (Hex(30, 0), tons, name)
    assert (contact.identified is not None) == (margin >= 5)


def test_a_lost_contact_leaves_a_ghost_that_drifts_on_its_old_vector():
    battle = duel(10, vector=(1, 0)).play("detection", aesa={"Kite": [3]})
    assert battle.events(ContactLost) == [ContactLost("Navy", "Kite")]
    battle.play("maneuver", {"Kite": Plot(to=Hex(11, 4))}).play("movement")
    assert (battle.view("Navy").contacts["Kite"].at, battle["Kite"].at) == (Hex(11, 0), Hex(11, 4))
    assert [event["ship"] for event in battle.told("Navy", "moved")] == ["Hawk"]


def test_a_side_shares_its_plot_but_a_beam_needs_the_ships_own_pesa_or_aesa():
    battle = Battle(ship("Hawk", "Navy"), ship("Owl", "Navy rear"), ship("Kite", "Raiders", (3, 0), known=False))
    battle.play("detection", {"Owl": using(RADSCANNER)}, aesa={"Hawk": [3]}, radscanner={"Owl": [3]}).at("fire")
    assert "Kite" in battle.view("Navy rear").contacts
    assert "own PESA or AESA" in battle.faults("fire", "Owl", lasers_at("Kite"))
    assert not battle.faults("fire", "Hawk", lasers_at("Kite"))


def test_a_ship_that_begins_silent_stays_so_without_orders():
    assert hunt(silent=True).play("detection")["Kite"].sensors == (PESA,)
