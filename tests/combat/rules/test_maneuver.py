import pytest

from combat.rules.vector.orders import Intent, Plot
from shipyard.rules.condition import System
from tabletop.rules.hexes import ORIGIN, Hex
from tests.combat.rules.positions import Battle, duel, ship

MATCH = Plot(intent=Intent.MATCH)


def fly(battle, plot, rounds):
    for _ in range(rounds):
        battle.play("maneuver", {"Kite": plot}).play("movement")
    return battle["Kite"]


def test_the_ship_goes_to_its_counter_and_the_counter_goes_on():
    kite = fly(duel(10, vector=(2, 0)), Plot(to=Hex(12, 3)), 1)
    assert (kite.at, kite.counter) == (Hex(12, 3), Hex(14, 6))


def test_a_counter_moves_no_farther_than_the_acceleration():
    battle = duel(10).harm("Kite", lowered={System.MANEUVER: 1})
    assert not battle.faults("maneuver", "Kite", Plot(to=Hex(13, 0)))
    assert "needs 4 G, and the ship can make 3" in battle.faults("maneuver", "Kite", Plot(to=Hex(14, 0)))


@pytest.mark.parametrize(
    ("kite", "tactics", "later"),
    [
        ({"maneuver": 5}, {}, True),
        ({"maneuver": 3, "tons": 100}, {}, False),
        ({"tons": 400}, {}, True),
        ({"tons": 900}, {}, False),
        ({}, {"Hawk": [10], "Kite": [9]}, True),
        ({}, {"Hawk": [9], "Kite": [10]}, False),
    ],
)
def test_lower_acceleration_plots_first_then_the_larger_ship_then_the_loser_at_tactics(kite, tactics, later):
    battle = duel(10, **kite).play("detection", tactics=tactics, aesa=[9, 9])
    battle.play("maneuver", {"Hawk": Plot(to=Hex(0, 2)), "Kite": MATCH})
    assert battle["Kite"].vector == (Hex(0, 2) if later else ORIGIN)


def test_an_intent_follows_the_ghost_of_a_lost_contact():
    battle = duel(10, maneuver=6).play("detection")
    battle.play("maneuver", {"Hawk": Plot(to=Hex(0, 2)), "Kite": MATCH})
    assert battle["Kite"].vector == ORIGIN


def test_stopping_takes_speed_divided_by_acceleration():
    battle = duel(10, vector=(8, 0))
    assert [fly(battle, Plot(intent=Intent.STOP), 1).vector.length for _ in range(3)] == [4, 0, 0]


def test_an_intercept_covers_four_then_eight_hexes_at_four_g():
    assert fly(duel(12), Plot(intent=Intent.INTERCEPT), 2).at == ORIGIN


def test_fleeing_opens_the_range_at_full_thrust():
    assert fly(duel(3), Plot(intent=Intent.FLEE), 2).at == Hex(15, 0)


@pytest.mark.parametrize("start", [0, 1, 7, 40])
def test_holding_a_range_settles_at_it(start):
    kite = fly(duel(start, vector=(1, 2)), Plot(intent=Intent.HOLD_RANGE, range=5), 12)
    assert (kite.at.length, kite.vector) == (5, ORIGIN)


def test_going_to_a_hex_ends_at_rest_there():
    kite = fly(duel(3, vector=(-3, 1)), Plot(intent=Intent.GO_TO, to=Hex(20, 17)), 12)
    assert (kite.at, kite.vector) == (Hex(20, 17), ORIGIN)


def test_a_disabled_ship_drifts_and_takes_no_plot():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (5, 0), (1, 0)), ship("Crow", "Raiders"))
    battle.harm("Kite", hull_lost=538)
    assert "It is disabled" in battle.faults("maneuver", "Kite", Plot())
    assert battle.play("maneuver").play("movement")["Kite"].at == Hex(6, 0)
