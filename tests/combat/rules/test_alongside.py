"""Ramming, docking, boarding and carried craft."""

import pytest

from combat.rules.vector.orders import Plot, Transfer
from combat.rules.vector.ships import Fate
from shipyard.rules.condition import Wreckage
from tabletop.rules.hexes import Hex
from tests.combat.rules.flight import FAR_ENEMY, fly, operate, planned, steer
from tests.combat.rules.positions import Battle, duel, ship

DOCK = steer("dock", "Kite")


def rammed(dice, kite=None, **figures):
    """Hawk arrives at a relative speed of 3. An escort has 538 hull points."""
    return fly(duel(3, **figures), Hawk=steer("ram"), Kite=kite or Plot()).play("point_defence", **dice)


def test_a_rammer_that_wins_the_contest_collides_and_both_lose_by_the_smaller_hull():
    battle = rammed({"ram": [9, 10], "collision": [2]}, tons=100)  # 2 tenths of 40, times 3.
    assert [battle[name].condition.hull_lost for name in ("Hawk", "Kite")] == [24, 24]


def test_a_rammer_that_ties_misses():
    assert rammed({"ram": [10, 10]})["Kite"].condition.hull_lost == 0


def test_a_ship_that_cannot_maneuver_does_not_roll_against_a_rammer():
    assert rammed({"ram": [12, 3], "collision": [1]}, maneuver=0)["Kite"].condition.hull_lost == 161


def test_two_ships_that_ram_each_other_collide_without_a_contest():
    assert rammed({"collision": [1]}, kite=steer("ram"))["Kite"].condition.hull_lost > 0


def test_a_hidden_rammer_is_seen_when_it_arrives():
    battle = Battle(ship("Hawk", "Navy", known=False), ship("Kite", "Raiders", (3, 0)))
    assert fly(battle, Hawk=steer("ram")).view("Raiders").contacts["Hawk"].ramming


def friends(hawk=None, **kite):
    return Battle(ship("Hawk", "Navy", **hawk or {}), ship("Kite", "Navy", **kite), planned(FAR_ENEMY, name="Crow"))


def test_docking_holds_both_ships_still_for_a_round_and_then_completes():
    battle = operate(friends(), Hawk=DOCK)
    assert not battle["Hawk"].mooring.complete
    assert all("can make 0" in battle.faults("maneuver", name, Plot(to=Hex(1, 0))) for name in ("Hawk", "Kite"))
    assert operate(battle)["Kite"].mooring.complete


def test_docking_needs_the_same_vector_as_well_as_the_same_hex():
    battle = operate(friends(at=(3, 0)), Hawk=DOCK)
    assert (battle["Hawk"].at, battle["Hawk"].mooring) == (battle["Kite"].at, None)
    assert operate(battle, Hawk=DOCK)["Hawk"].mooring


def test_an_enemy_must_be_willing_or_crippled():
    assert operate(duel(0), Hawk=DOCK)["Hawk"].mooring is None
    assert operate(duel(0, maneuver=0), Hawk=DOCK)["Hawk"].mooring
    assert operate(duel(0), Hawk=DOCK, Kite=steer("dock", "Hawk"))["Hawk"].mooring


def test_quick_docking_takes_one_phase_and_failure_is_a_collision():
    quick = steer("dock", "Kite", quick=True)
    assert operate(friends(), {"quick_docking": [12]}, Hawk=quick)["Hawk"].mooring.complete
    failed = operate(friends(), {"quick_docking": [13], "collision": [4]}, Hawk=quick)
    assert (failed["Hawk"].mooring, failed["Kite"].condition.hull_lost) == (None, 53)  # 4 tenths of 538, at a quarter.


def docked(battle):
    return operate(operate(battle, Hawk=DOCK))


def test_docked_ships_move_together_at_one_g_at_most():
    battle = docked(friends())
    assert "can make 1" in battle.faults("maneuver", "Hawk", Plot(to=Hex(2, 0)))
    assert fly(battle, Hawk=Plot(to=Hex(1, 0)))["Kite"].at == Hex(1, 0)


def test_undocking_takes_one_phase():
    battle = operate(docked(friends()), Hawk=Plot(undock=True))
    assert (battle["Hawk"].mooring, battle["Kite"].mooring, battle["Kite"].reach) == (None, None, 4)


def test_docked_ships_pass_cargo_at_five_tons_a_round_and_people_freely():
    battle = docked(friends({"cargo": 40, "troops": 10}, cargo=40))
    operate(battle, Hawk=Plot(transfer=Transfer(cargo=12, troops=8)))
    assert [(battle[name].cargo, battle[name].troops) for name in ("Hawk", "Kite")] == [(15, 2), (25, 8)]


def test_docked_ships_pass_missiles():
    battle = docked(friends({"cargo": 40}, cargo=40))
    before = battle["Kite"].figures.missiles
    assert operate(battle, Hawk=Plot(transfer=Transfer(missiles=6)))["Kite"].figures.missiles == before + 6


def boarded(dice, **kite):
    hawk = ship("Hawk", "Navy", troops=10)
    battle = Battle(hawk, ship("Kite", "Raiders", maneuver=0, **kite), planned(FAR_ENEMY, name="Crow"))
    board = steer("dock", "Kite", board=True)
    for _ in range(2):  # Docking begins; then it completes and the boarders go in.
        assert operate(battle, Hawk=board)["Kite"].fate is None
    return operate(battle, {"boarding": dice}, Hawk=board)


@pytest.mark.parametrize(
    ("dice", "fate", "troops"), [([2, 3], Fate.CAPTURED, 10), ([2, 4], None, 10), ([1, 4], None, 5)]
)
def test_boarding_takes_two_rounds_and_each_side_throws_with_one_for_every_five_troops(dice, fate, troops):
    battle = boarded(dice, mounts=())
    assert (battle["Kite"].fate, battle["Hawk"].troops) == (fate, troops)


def test_a_ship_that_can_still_shoot_cannot_be_boarded():
    assert boarded([6, 1])["Kite"].fate is None


def carrier(rate=1):
    boats = [planned(ship(name, "Navy", tons=20, mounts=()), aboard="Hawk") for name in ("Gig", "Boat")]
    return Battle(ship("Hawk", "Navy", vector=(2, 0), launch_rate=rate), *boats, FAR_ENEMY)


def test_craft_are_unseen_until_launched_and_then_are_ships_on_the_carriers_vector():
    battle = carrier()
    assert list(battle.view("Raiders").contacts) == ["Hawk"]
    operate(battle, Hawk=Plot(launch=("Gig",)))
    assert (battle["Gig"].fate, battle["Gig"].at, battle["Gig"].vector) == (None, Hex(2, 0), Hex(2, 0))
    assert set(battle.view("Raiders").contacts) == {"Hawk", "Gig"}


def test_craft_launch_at_their_facilities_rate():
    both = Plot(launch=("Gig", "Boat"))
    assert "1 craft a round" in carrier().faults("maneuver", "Hawk", both)
    assert carrier(rate=2).faults("maneuver", "Hawk", both) == ""


def test_a_craft_is_recovered_by_docking():
    battle = operate(operate(carrier(), Hawk=Plot(launch=("Gig",))), Gig=steer("dock"))
    assert (battle["Gig"].fate, battle["Hawk"].reach) == (None, 0)
    assert (operate(battle)["Gig"].fate, battle["Hawk"].reach) == (Fate.ABOARD, 4)


def test_craft_aboard_are_lost_with_the_hangars():
    assert carrier().harm("Hawk", wreckage=(Wreckage.HANGARS,)).play("repair")["Gig"].fate is Fate.DESTROYED
