import pytest

from combat.rules.vector.damage_control import tasks
from combat.rules.vector.events import Accident, Work
from combat.rules.vector.orders import RepairOrder
from shipyard.rules.condition import System, WeaponLoss, Wreckage
from tests.combat.rules.positions import LASER, Battle, duel, ship


def mend(battle, *totals, jobs=None, rushed=False, leadership=18):
    order = RepairOrder(jobs=jobs, rushed=rushed)
    return battle.play("repair", {"Kite": order}, repair=totals, leadership=[leadership], accident=[2])["Kite"]


@pytest.mark.parametrize(("total", "rushed", "points"), [(8, False, 4), (13, False, 0), (4, False, 16), (8, True, 12)])
def test_the_margin_is_the_points_doubled_on_a_critical_and_tripled_if_rushed(total, rushed, points):
    assert mend(duel().harm("Kite", hull_lost=100), total, rushed=rushed).condition.hull_lost == 100 - points


@pytest.mark.parametrize(("total", "rushed"), [(18, False), (13, True)])
def test_a_critical_failure_or_any_rushed_one_injures_and_does_more_damage(total, rushed):
    battle = duel().harm("Kite", hull_lost=100)
    condition = mend(battle, total, rushed=rushed).condition
    assert (condition.hull_lost, condition.wounded, len(battle.events(Accident))) == (102, 1, 1)


def test_a_team_repairs_its_mean_margin_times_its_size():
    kite = mend(duel(engineers=8).harm("Kite", hull_lost=100), 8, 10, 12, 10)
    assert kite.condition.hull_lost == 100 - 2 * 8


def test_the_chief_engineers_leadership_gives_one():
    battle = duel(engineers=2).harm("Kite", hull_lost=100)
    assert mend(battle, 12, 12, leadership=12).condition.hull_lost == 98


def test_five_points_undo_a_step_and_points_carry_over():
    battle = duel().harm("Kite", lowered={System.MANEUVER: 3})
    assert [mend(battle, total).figures.acceleration for total in (9, 9, 8)] == [1, 2, 3]


def test_a_system_regains_at_most_one_step_a_round():
    battle = duel().harm("Kite", lowered={System.MANEUVER: 3})
    assert [mend(battle, total).figures.acceleration for total in (3, 12, 12)] == [2, 3, 4]


def test_a_critical_takes_fifteen_points_at_minus_four():
    battle = duel().harm("Kite", disabled=(System.MANEUVER,))
    assert [mend(battle, 5).figures.acceleration for _ in range(5)] == [0, 0, 0, 0, 4]
    assert battle.events(Work)[0].needs == 8


def test_a_weapon_hit_is_one_step():
    battle = duel().harm("Kite", weapon_losses=(WeaponLoss(LASER, ((1, 3), (2, 3))), WeaponLoss(LASER, ((4, 1),))))
    assert mend(battle, 7, jobs=("beam_laser:4",)).arms.counts[LASER] == 6


def test_fuel_armour_crew_and_what_is_destroyed_cannot_be_repaired():
    wreckage = (Wreckage.COMPUTER, Wreckage.BRIDGE)
    battle = duel(armor=2).harm("Kite", fuel_lost=9, wounded=1, lowered={System.ARMOR: 1}, wreckage=wreckage)
    assert tasks(battle["Kite"]) == {}
    assert "no repair job called “armor”" in battle.faults("repair", "Kite", RepairOrder(jobs=("armor",)))


def test_each_job_needs_an_engineer():
    battle = duel().harm("Kite", hull_lost=5, lowered={System.JUMP: 1})
    assert "more engineers" in battle.faults("repair", "Kite", RepairOrder(jobs=("hull", "jump")))


def test_a_disabled_hull_can_be_brought_back_with_all_who_hold_its_posts():
    kite = ship("Kite", "Raiders", (3, 0), posts={"gunner": "Raiders guest"})
    battle = Battle(ship("Hawk", "Navy"), kite, ship("Crow", "Raiders")).harm("Kite", hull_lost=540).play("launch")
    assert "Raiders guest" not in battle.state.playing
    assert mend(battle, 5).fate is None
    assert "Raiders guest" in battle.state.playing
