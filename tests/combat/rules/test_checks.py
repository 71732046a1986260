import pytest

from combat.rules.checks import Check
from combat.rules.vector import house
from tests.combat.rules.positions import Loaded


def rolled(skill, total):
    return Check(skill).roll(Loaded(test=[total]), "anyone", "test")


@pytest.mark.parametrize(
    ("skill", "total", "success", "critical"),
    [
        *[(12, 12, True, False), (12, 13, False, False)],
        *[(0, 3, True, True), (0, 4, True, True), (25, 17, False, False), (25, 18, False, True)],
        *[(14, 5, True, False), (15, 5, True, True), (15, 6, True, False), (16, 6, True, True), (20, 7, True, False)],
        *[(15, 17, False, True), (16, 17, False, False), (5, 14, False, False), (5, 15, False, True)],
    ],
)
def test_a_check_is_three_dice_at_or_under_the_skill(skill, total, success, critical):
    result = rolled(skill, total)
    assert (result.success, result.critical) == (success, critical)


def test_the_margin_is_the_difference_and_its_sign_follows_the_outcome():
    assert [rolled(*each).margin for each in [(12, 8), (12, 15), (1, 4), (20, 17)]] == [4, -3, 0, -1]


@pytest.mark.parametrize(("skill", "ways"), [(0, 4), (4, 4), (10, 108), (12, 160), (16, 212), (30, 212)])
def test_the_odds_count_the_throws_that_succeed(skill, ways):
    assert Check(skill).odds.chance == pytest.approx(ways / 216, abs=1e-4)


def test_range_modifiers_follow_the_table_and_go_on_at_six_for_each_tenfold():
    last_hex = {0: 2, 1: 0, 2: -2, 3: -3, 5: -4, 7: -5, 10: -6, 15: -7, 20: -8, 30: -9, 50: -10, 70: -11, 100: -12}
    for distance in range(101):
        assert house.range_modifier(distance) == last_hex[min(hexes for hexes in last_hex if hexes >= distance)]
    assert [house.range_modifier(distance) for distance in (150, 200, 1_000, 10_000)] == [-13, -14, -18, -24]


def test_size_and_hull_points_come_from_the_tonnage():
    assert [house.size_modifier(tons) for tons in (10, 100, 200, 800, 10_000)] == [-2, 0, 1, 2, 4]
    assert [house.full_hull(tons) for tons in (10, 100, 1_600, 1_000_000)] == [10, 40, 1_280, 4_000_000]
