import pytest
from msgspec.structs import replace

from combat.rules.surface import ruleset
from combat.rules.surface.events import Replenished
from combat.rules.surface.options import Options
from tests.combat.surface.positions import GUN_127, TORPEDO, Battle, ship

SHELLS = replace(GUN_127, ammunition=5_000, shot_kg=25)


def alongside(making=0, apart=300, option=True, taker=None, **tender):
    """A destroyer of 500 displacement tons with empty magazines, and a tender that can make 20 km/h."""
    ajax = ship("Ajax", "Blue", under_way=making, **{"weapons": (SHELLS,)} | (taker or {}))
    figures = {"displacement": 2_000, "speed": 20, "cargo": 1_000, "weapons": ()} | tender
    ships = ajax, ship("Tender", "Blue", (apart, 0), under_way=making, **figures), ship("Brave", "Red", (40_000, 0))
    (weapon,) = ajax.sheet.weapons
    battle = Battle(*ships, options=Options(replenishment=option))
    return battle.harm("Ajax", ammunition_spent={0: weapon.count * weapon.ammunition})


def shots(battle):
    return battle["Ajax"].figures.batteries[0].ammunition


@pytest.mark.parametrize(("tender", "tonnes"), [({}, 50), ({"displacement": 245}, 25), ({"speed": 0}, 100)])
def test_a_turn_passes_a_tenth_of_the_smaller_displacement_or_in_port_a_fifth_of_the_takers(tender, tonnes):
    battle = alongside(**tender).move()
    assert (shots(battle), battle["Tender"].figures.cargo) == (tonnes * 40, 1_000 - tonnes)


@pytest.mark.parametrize(
    ("position", "passes"),
    [({"making": 10}, True), ({"making": 11}, False), ({"apart": 501}, False), ({"option": False}, False)],
)
def test_both_must_be_close_and_at_half_the_slower_ones_speed_at_most(position, passes):
    assert bool(shots(alongside(**position).move())) is passes


def test_no_more_passes_than_the_hold_has_or_the_magazines_take():
    assert shots(alongside(cargo=2).move()) == 80
    battle = alongside().harm("Ajax", ammunition_spent={0: 4}).move()
    assert (shots(battle), battle["Tender"].figures.cargo * 10) == (10_000, 9_999)


def test_a_torpedo_heavier_than_a_turns_load_takes_two_turns():
    battle = alongside(taker={"displacement": 12, "weapons": (replace(TORPEDO, shot_kg=1_500),)})
    assert [shots(battle.move()) for _ in range(3)] == [0, 1, 2]


def test_the_enemy_is_not_told():
    battle = alongside().move()
    (record,) = (record for record in battle.records if isinstance(record.event, Replenished))
    assert (
        ruleset.describe(record.event, battle.view("Blue")) == "Ajax takes on 2,000 shots for its 127 mm from Tender."
    )
    assert battle.match.told([record], battle.match.viewer("Red"), battle.view("Red")) == []
