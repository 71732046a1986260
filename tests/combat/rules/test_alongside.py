"""Ramming, docking, boarding and carried craft."""

import pytest

from combat.rules.vector import ruleset
from combat.rules.vector.goals import Goal, Objective
from combat.rules.vector.gunnery_orders import FireOrder
from combat.rules.vector.orders import DetectionOrder, Plot, Transfer
from combat.rules.vector.setup import Detail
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


def test_a_third_side_that_cannot_see_the_target_is_not_shown_a_ram():
    kite = planned(ship("Kite", "Raiders", (3, 0), known=False), known_to={"Navy": Detail.DETECTED})
    battle = fly(Battle(ship("Hawk", "Navy"), kite, ship("Rook", "Pirates", (0, 30))), Hawk=steer("ram", "Kite"))
    assert [battle.view(seat).contacts["Hawk"].ramming for seat in ("Raiders", "Pirates")] == [True, False]


def test_two_ships_that_dock_quickly_with_each_other_make_one_check():
    both = {"Hawk": steer("dock", "Kite", quick=True), "Kite": steer("dock", "Hawk", quick=True)}
    battle = operate(friends(), {"quick_docking": [13, 13], "collision": [4, 4]}, **both)
    assert battle["Kite"].condition.hull_lost == 53


def test_giving_and_taking_at_once_pass_no_more_than_the_hatch_allows():
    battle = docked(friends({"cargo": 40}, cargo=40))
    operate(battle, Hawk=Plot(transfer=Transfer(cargo=5)), Kite=Plot(transfer=Transfer(cargo=5, take=True)))
    assert (battle["Hawk"].cargo, battle["Kite"].cargo) == (15, 25)


def test_the_helm_passes_to_the_partner_of_a_ship_that_is_disabled():
    battle = docked(friends()).harm("Hawk", hull_lost=600).play("fire")
    assert fly(battle, Kite=Plot(to=Hex(1, 0)))["Hawk"].at == Hex(1, 0)


def test_a_ship_whose_partner_is_destroyed_is_free():
    kite = docked(friends()).harm("Hawk", hull_lost=2_000).play("fire")["Kite"]
    assert (kite.mooring, kite.reach) == (None, 4)


def test_a_ship_with_no_drive_is_told_that_it_cannot_break_away_from_an_enemy():
    assert "without its drive" in docked(duel(0, maneuver=0)).faults("maneuver", "Kite", Plot(undock=True))


def test_a_docked_ship_is_never_lost_from_the_plot():
    assert docked(duel(0, maneuver=0)).play("detection").view("Navy").contacts["Kite"].lost is None


def test_an_order_to_board_is_offered_again_until_it_is_changed():
    battle = operate(docked(duel(0, maneuver=0, mounts=())), Hawk=Plot(board=True)).at("maneuver")
    assert ruleset.choices(battle.view("Navy"), ["maneuver"]).carried.maneuver["Hawk"].board


def launched():
    return operate(carrier(), Hawk=Plot(launch=("Gig",)))


def test_a_craft_is_cast_off_if_the_hangars_are_lost_in_mid_recovery():
    gig = operate(launched(), Gig=steer("dock")).harm("Hawk", wreckage=(Wreckage.HANGARS,)).play("fire")["Gig"]
    assert (gig.fate, gig.mooring, gig.reach) == (None, None, 4)


@pytest.mark.parametrize(("yields", "fate"), [("Gig", Fate.SURRENDERED), ("Hawk", None)])
def test_a_surrender_in_mid_recovery_ends_it(yields, fate):
    battle = operate(launched(), Gig=steer("dock")).play("detection", {yields: DetectionOrder(surrender=True)})
    assert (operate(battle)["Gig"].fate, battle["Gig"].mooring) == (fate, None)


def test_a_carrier_picks_up_its_disabled_craft_which_is_still_disabled_when_launched_again():
    battle = operate(operate(launched().harm("Gig", hull_lost=10), Hawk=steer("dock", "Gig")))
    assert (battle["Gig"].fate, battle["Hawk"].mooring) == (Fate.ABOARD, None)
    assert operate(battle, Hawk=Plot(launch=("Gig",)))["Gig"].fate is Fate.DISABLED


def test_craft_aboard_a_carrier_that_surrenders_stay_off_the_map():
    battle = launched().play("detection", {"Hawk": DetectionOrder(surrender=True)})
    assert "Boat" not in battle.play("detection", aesa=[3] * 9).view("Raiders").contacts


def test_a_prize_meets_the_goal_only_of_the_side_that_boarded_it():
    ships = ship("Hawk", "Navy"), ship("Kite", "Raiders", maneuver=0, mounts=()), ship("Rook", "Pirates", (0, 30))
    battle = Battle(*ships, goals=(Goal(side="Pirates", objective=Objective.CAPTURE, ships=("Kite",)),))
    for _ in range(3):
        operate(battle, {"boarding": [6, 1]}, Hawk=steer("dock", "Kite", board=True))
    assert (battle["Kite"].fate, battle.state.outcome) == (Fate.CAPTURED, None)


def test_nothing_docks_or_is_launched_through_a_globe_that_is_fully_on():
    shut = {"Kite": FireOrder(target=None, globe=10)}
    assert fly(duel(0, black_globe=1), Hawk=DOCK).play("fire", shut).play("launch")["Hawk"].mooring is None
    gig = planned(ship("Gig", "Raiders", tons=20), aboard="Kite")
    battle = fly(Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", black_globe=1), gig), Kite=Plot(launch=("Gig",)))
    assert battle.play("fire", shut).play("launch")["Gig"].fate is Fate.ABOARD


def test_freight_and_ammunition_share_the_hold():
    # Half of Kite's 6 tons is freight, and 3 tons more take 40 missiles at 0.075.
    battle = docked(friends({"cargo": 40, "missiles": 100}, cargo=6, missiles=0, sand=0))
    before = battle["Kite"].figures.missiles
    kite = operate(battle, Hawk=Plot(transfer=Transfer(missiles=60, cargo=5)))["Kite"]
    assert (kite.figures.missiles - before, kite.cargo) == (40, 3)
