import pytest
from msgspec.structs import replace

from shipyard.rules.condition import (
    Condition,
    System,
    Wreckage,
    acceleration,
    agility,
    computer_model,
    is_dry,
    weapon_energy,
)
from shipyard.rules.profile import size_code
from tests.combat.rules.positions import ESCORT

NO_BRIDGE = Condition(wreckage=(Wreckage.BRIDGE,))


@pytest.mark.parametrize(
    ("condition", "thrust", "nimbleness", "energy"),
    [
        (Condition(), 4, 2, None),
        (Condition(lowered={System.MANEUVER: 3}), 1, 1, None),
        (Condition(disabled=(System.MANEUVER,)), 0, 0, None),
        (Condition(lowered={System.POWER_PLANT: 1}), 3, 1, 30 - 8),
        (Condition(lowered={System.POWER_PLANT: 3}), 1, 0, 30 - 24),
        (Condition(disabled=(System.POWER_PLANT,)), 0, 0, 0),
    ],
)
def test_the_drive_caps_agility_and_the_plant_caps_both_and_the_weapons(condition, thrust, nimbleness, energy):
    found = acceleration(ESCORT, condition), agility(ESCORT, condition), weapon_energy(ESCORT, condition)
    assert found == (thrust, nimbleness, energy)


def test_without_a_bridge_there_is_no_maneuver_and_the_computer_counts_half():
    profile = replace(ESCORT, computer=5)
    assert (acceleration(profile, NO_BRIDGE), computer_model(profile, NO_BRIDGE)) == (0, 2)


def test_a_backup_bridge_cancels_that_until_it_too_is_lost():
    profile = replace(ESCORT, backup_bridge=True)
    assert (acceleration(profile, NO_BRIDGE), computer_model(profile, NO_BRIDGE)) == (4, 4)
    assert acceleration(profile, Condition(wreckage=(Wreckage.BRIDGE, Wreckage.BACKUP_BRIDGE))) == 0


def test_a_destroyed_computer_is_model_zero():
    assert computer_model(ESCORT, Condition(wreckage=(Wreckage.COMPUTER,))) == 0


def test_a_ship_is_dry_once_it_has_lost_all_its_fuel():
    assert [is_dry(ESCORT, Condition(fuel_lost=lost)) for lost in (0, 199_999, 200_000)] == [False, False, True]


def test_size_codes_run_from_zero_under_a_hundred_tons():
    assert [size_code(tons) for tons in (99, 100, 199, 800, 1_000, 10_000)] == [0, 1, 1, 8, 10, 19]
