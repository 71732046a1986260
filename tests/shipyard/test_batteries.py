import pytest
from msgspec.structs import replace

from shipyard.rules.batteries import Battery, armament, grouping_faults
from shipyard.rules.condition import Condition, System, WeaponLoss, Wreckage
from shipyard.rules.profile import Grouping, Mounts
from shipyard.rules.weapon_hits import weapon_hit
from shipyard.rules.weapons import Weapon, turret_factor
from tests.combat.rules.positions import ESCORT, LASER, MISSILE, SAND, bay, spinal, triples

WHOLE = Condition()
CRUISER = replace(ESCORT, mounts=(triples(4, LASER), triples(4, MISSILE)))


def lasers(*groups):
    return [Battery(LASER, tuple(group)) for group in groups]


def after(profile, grouping, amount=1, condition=WHOLE, priority=(LASER,)):
    loss = weapon_hit(profile, condition, grouping, amount, priority)
    return replace(condition, weapon_losses=(*condition.weapon_losses, loss))


@pytest.mark.parametrize(
    ("launchers", "tech_level", "factor"), [(3, 12, 2), (3, 13, 3), (5, 13, 3), (6, 13, 4), (900, 12, 6)]
)
def test_a_missile_batterys_factor_comes_from_the_turret_table(launchers, tech_level, factor):
    profile = replace(ESCORT, tech_level=tech_level, mounts=(Mounts(count=launchers, weapons=(MISSILE,)),))
    arms = armament(profile, WHOLE)
    assert [arms.factor(battery) for battery in arms.default] == [factor]


def test_no_battery_passes_factor_nine():
    assert turret_factor(LASER, 3_000, 15) == turret_factor(SAND, 3_000, 15) == 9


@pytest.mark.parametrize(
    ("groups", "factors"),
    [([[1], [2], [3], [4]], [3, 3, 3, 3]), ([[1, 2], [3], [4]], [4, 3, 3]), ([[1, 2, 3, 4]], [5])],
)
def test_four_triple_laser_turrets_can_be_grouped_at_will(groups, factors):
    assert grouping_faults(CRUISER, WHOLE, lasers(*groups)) == []
    assert [armament(CRUISER, WHOLE).factor(battery) for battery in lasers(*groups)] == factors


def test_the_only_laser_battery_loses_just_enough_turrets_to_drop_a_factor():
    arms = armament(CRUISER, after(CRUISER, lasers([1, 2, 3, 4])))
    assert (arms.counts[LASER], arms.factor(arms.default[0]), len(arms.default[0].turrets)) == (9, 4, 3)


def test_whole_turrets_go_first_and_then_single_weapons():
    arms = armament(CRUISER, after(CRUISER, lasers([1, 2, 3, 4]), amount=2))
    assert sorted(arms.left[LASER].values()) == [0, 0, 2, 3]


@pytest.mark.parametrize(("groups", "left"), [([[1, 2], [3, 4]], 6), ([[1], [2], [3], [4]], 9), ([[1], [2, 3, 4]], 3)])
@pytest.mark.parametrize("amount", [1, 3])
def test_of_several_batteries_the_largest_is_destroyed_whatever_the_amount(groups, left, amount):
    assert armament(CRUISER, after(CRUISER, lasers(*groups), amount)).counts[LASER] == left


def test_hits_are_spread_over_the_types_whatever_the_firer_prefers():
    twice = after(CRUISER, [], condition=after(CRUISER, []))
    assert [loss.weapon for loss in twice.weapon_losses] == [LASER, MISSILE]


def test_with_no_priority_the_largest_battery_is_hit():
    assert weapon_hit(CRUISER, WHOLE, [], 1).weapon is LASER
    assert weapon_hit(CRUISER, WHOLE, lasers([1], [2], [3], [4]), 1).weapon is MISSILE


def test_weapons_left_out_of_the_declaration_can_still_be_hit():
    assert weapon_hit(CRUISER, WHOLE, lasers([1]), 1, [LASER]).losses == ((2, 3), (3, 3), (4, 3))


def test_a_mixed_turret_loses_only_the_weapons_of_the_battery_hit():
    trader = replace(ESCORT, mounts=(Mounts(count=2, weapons=(LASER, MISSILE, SAND)),))
    assert armament(trader, after(trader, lasers([1], [2]))).counts == {LASER: 1, MISSILE: 2, SAND: 2}


def test_a_lone_spinal_mount_loses_factors_and_one_of_several_bays_is_destroyed():
    gunship = replace(ESCORT, mounts=(spinal(Weapon.MESON, 12),))
    assert armament(gunship, after(gunship, [], amount=3)).left == {Weapon.MESON: {1: 9}}
    bays = replace(ESCORT, mounts=(bay(MISSILE, 9, count=2),))
    assert armament(bays, after(bays, [])).counts == {MISSILE: 1}


def test_an_unarmed_ship_has_nothing_to_lose():
    assert weapon_hit(replace(ESCORT, mounts=()), WHOLE, [], 1) is None


def test_the_default_grouping_is_the_designs_and_outlasts_losses():
    paired = replace(CRUISER, grouping=(Grouping(LASER, 2),))
    hit = Condition(weapon_losses=(WeaponLoss(LASER, ((1, 3),)),))
    assert armament(paired, hit).default == (*lasers([2], [3, 4]), Battery(MISSILE, (5, 6, 7, 8)))


@pytest.mark.parametrize(
    ("profile", "condition", "batteries", "fault"),
    [
        (CRUISER, WHOLE, lasers([1, 2], [2]), "named twice"),
        (CRUISER, WHOLE, lasers([1, 5]), "no beam lasers in turret 5"),
        (CRUISER, WHOLE, lasers([9]), "no turret 9"),
        (CRUISER, WHOLE, lasers([]), "has no turrets"),
        (CRUISER, Condition(weapon_losses=(WeaponLoss(LASER, ((1, 3),)),)), lasers([1]), "are destroyed"),
        (CRUISER, Condition(wreckage=(Wreckage.COMPUTER,)), lasers([1]), "computer is out"),
        (CRUISER, Condition(lowered={System.COMPUTER: 4}), lasers([1]), "computer is out"),
        (replace(CRUISER, flexible=(MISSILE,)), WHOLE, lasers([1]), "not flexible"),
        (replace(ESCORT, mounts=(bay(MISSILE, 9, count=2),)), WHOLE, [Battery(MISSILE, (1, 2))], "by itself"),
    ],
)
def test_a_faulty_grouping_is_told_its_cause(profile, condition, batteries, fault):
    (found,) = grouping_faults(profile, condition, batteries)
    assert fault in found
