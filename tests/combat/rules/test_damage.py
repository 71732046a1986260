from decimal import Decimal
from functools import partial

import pytest
from msgspec.structs import replace

from combat.rules import damage_tables, penetration
from combat.rules.damage import Casualty, set_back
from combat.rules.damage_tables import Table
from combat.rules.vector.gunnery_events import Damage, HullHit
from combat.rules.vector.gunnery_orders import FireOrder, Preset
from shipyard.rules.condition import Condition, System, Wreckage
from shipyard.rules.weapons import Weapon
from tests.combat.rules.positions import (
    ESCORT,
    LASER,
    MISSILE,
    Battle,
    Loaded,
    bay,
    declared,
    duel,
    lasers_at,
    ship,
    spinal,
    triples,
)

NO_SAND = {"mounts": (triples(4, LASER), triples(3, MISSILE))}


def struck(table, *totals, **figures):
    throw = partial(Loaded(damage=totals).roll, actor="anyone", purpose="damage")
    casualty = Casualty(replace(ESCORT, **figures), Condition(), (), (), throw)
    casualty.roll_on(table, {})
    return casualty


def lasered(*damage, attack=13, order=None, **figures):
    orders = {"Hawk": order or lasers_at("Kite"), "Kite": FireOrder(target=None)}
    return duel(**NO_SAND | figures).play("fire", orders, attack=[attack], damage=damage)


def shelled(mount, *damage, attack, **figures):
    target = ship("Hawk", "Navy", **NO_SAND | figures)
    battle = Battle(target, ship("Kite", "Raiders", (3, 0), mounts=(mount,)))
    return battle.play("fire", {"Kite": FireOrder()}, attack=[attack], damage=damage)


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (
            Table.SURFACE,
            "Cri Int Int Int Man2 Fue3 Wea3 Man1 Fue2 Wea2 Man1 Fue1 Wea1 Wea1 Fue1 Wea1 Wea1 Fue1 Wea1 Wea1",
        ),
        (
            Table.RADIATION,
            "Cri Cre1 Com4 Cre1 Com3 Cre1 Com2 Com2 Wea4 Com2 Wea3 Com1 Wea2 Com1 Wea2 Wea1 Wea1 Wea1 Wea1 Wea1",
        ),
        (
            Table.INTERIOR,
            "Cri Cri Cri Fue Com2 Scr3 Jum2 Pow2 Cre1 Com1 Scr2 Jum1 Pow1 Com1 Scr1 Jum1 Pow1 Scr1 Jum1 Pow1",
        ),
    ],
)
def test_the_tables_run_from_two_to_twenty_one(table, rows):
    found = [damage_tables.look_up(table, total) for total in range(1, 23)]
    assert [f"{effect[:3]}{amount or ''}" for effect, amount in found] == ["Cri", *rows.split(), "No "]


def test_the_defence_tables_match_their_printed_corners():
    assert [penetration.past_sand(MISSILE, *pair) for pair in [(1, 1), (9, 1), (1, 9), (9, 9)]] == [5, 0, 13, 5]
    assert [penetration.past_sand(LASER, *pair) for pair in [(1, 1), (9, 1), (1, 9), (9, 9)]] == [6, 0, 14, 6]
    assert [penetration.past_repulsor(*pair) for pair in [(1, 1), (9, 1), (1, 9)]] == [15, 7, 23]
    screens = [(1, 1), (9, 1), (10, 1), (27, 1), (1, 9), (9, 9), (10, 9), (27, 9)]
    assert [penetration.past_meson_screen(*pair) for pair in screens] == [16, 12, 9, 1, 20, 16, 13, 5]
    assert [penetration.past_configuration(*pair) for pair in [(1, 1), (27, 1), (1, 7), (10, 9)]] == [12, 3, 15, 10]


def test_a_hit_costs_a_die_times_the_factor_squared_less_armour_and_armour_shifts_the_table():
    battle = lasered(4, 4, armor=3)
    assert battle["Kite"].figures.hull == 538 - (4 * 25 - 3)
    assert [damage.result for damage in battle.events(Damage)] == ["Fuel-1"], "4 + 6 + 3 is row 13"


def test_a_pulse_laser_rolls_two_lower():
    assert damage_tables.damage_modifiers(Weapon.PULSE_LASER, 3, 1) == {"armour": 1, "not_spinal": 6, "pulse_laser": -2}


@pytest.mark.parametrize(("lost", "fate"), [(512, None), (513, "disabled"), (1_050, "disabled"), (1_051, "destroyed")])
def test_a_ship_is_disabled_at_no_hull_points_and_destroyed_at_minus_its_full_value(lost, fate):
    assert duel().harm("Kite", hull_lost=lost + 25)["Kite"].fate == fate


@pytest.mark.parametrize(("die", "rolls"), [(1, 0), (2, 1)])
def test_a_hit_worth_under_a_thousandth_of_the_hull_rolls_on_no_table(die, rolls):
    battle = lasered(die, attack=14, tons=25_600, computer=6)
    assert (len(battle.events(HullHit)), len(battle.events(Damage))) == (1, rolls), "a thousandth of 40,960 is 40"


def test_a_turret_battery_causes_one_critical_on_a_critical_success():
    battle = lasered(*[1, 12] * 4, 7, attack=4, armor=4)
    assert [d.result for d in battle.events(Damage) if d.table == "critical"] == ["Jump drive disabled"]
    assert battle["Kite"].figures.armor == 3


def test_a_bay_causes_size_criticals_once_an_attack():
    battle = shelled(bay(Weapon.FUSION, 9), 1, 12, 1, 12, *[8] * 9, attack=10, tons=400, armor=3)
    assert len(battle.events(HullHit)) == 2
    assert sum(damage.table == "critical" for damage in battle.events(Damage)) == 9 - 4 - 1


def test_a_spinal_mount_hits_once_for_double_damage_with_a_lesser_extra_roll_for_three_factors():
    battle = shelled(spinal(Weapon.PARTICLE, 18), 1, attack=10, tons=20_000, armor=2)
    assert [hit.points for hit in battle.events(HullHit)] == [2 * 18 * 18 - 2]
    rolls = [damage.modifiers for damage in battle.events(Damage) if damage.table == "surface"]
    assert rolls == [{"armour": 2}, *[{"armour": 2, "extra_roll": 6}] * ((18 - 9 - 2) // 3)]


def test_weapon_damage_falls_on_the_grouping_in_force():
    orders = {"Hawk": lasers_at("Kite"), "Kite": declared((LASER, [1, 2], None), (LASER, [3, 4], None))}
    assert duel(**NO_SAND).play("fire", orders, attack=[13], damage=[1, 8])["Kite"].arms.counts[LASER] == 6
    orders["Kite"] = FireOrder(grouping=Preset.SINGLY, target=None)
    assert duel(**NO_SAND).play("fire", orders, attack=[13], damage=[1, 8])["Kite"].arms.counts[LASER] == 9


def test_the_firer_gives_a_priority_beforehand():
    battle = lasered(1, 8, order=lasers_at("Kite", priority=(MISSILE,)))
    assert battle["Kite"].arms.counts == {LASER: 12, MISSILE: 5}


@pytest.mark.parametrize(("tankage", "tons"), [(2_000, 60), (200, 10), (40, 4)])
def test_a_fuel_hit_takes_its_percentage_but_at_least_ten_tons_or_a_tenth(tankage, tons):
    assert struck(Table.SURFACE, 7, fuel=Decimal(tankage)).condition.fuel_lost == 1_000 * tons


def test_a_ship_with_no_fuel_is_disabled():
    assert duel().harm("Kite", fuel_lost=200_000)["Kite"].fate == "disabled"
    assert duel().harm("Kite", wreckage=struck(Table.INTERIOR, 5).condition.wreckage)["Kite"].fate == "disabled"


@pytest.mark.parametrize(("aboard", "wounded"), [(4, 1), (45, 4)])
def test_a_crew_hit_wounds_a_tenth_and_at_least_one(aboard, wounded):
    assert struck(Table.RADIATION, 3, aboard=aboard).condition.wounded == wounded


def test_the_fit_take_over_the_tasks_of_the_wounded_at_two_for_each_extra_task():
    assert [duel().harm("Kite", wounded=people)["Kite"].short_handed for people in (2, 10, 15)] == [0, -2, -6]
    assert duel().harm("Kite", wounded=20)["Kite"].fate == "disabled"


def test_a_fibre_optic_computer_ignores_radiation_only():
    assert struck(Table.RADIATION, 4).condition.lowered == {System.COMPUTER: 4}
    assert struck(Table.RADIATION, 4, fibre_optic=True).condition == Condition()
    assert struck(Table.INTERIOR, 6, fibre_optic=True).condition.lowered == {System.COMPUTER: 2}


def test_one_table_leads_to_the_next():
    casualty = struck(Table.SURFACE, 3, 3, 2)
    assert [roll.table for roll in casualty.rolls] == ["surface", "interior", "critical"]
    assert duel().harm("Kite", wreckage=casualty.condition.wreckage)["Kite"].fate == "destroyed"


def test_hits_on_screens_are_spread():
    casualty = struck(Table.INTERIOR, 12, 12, meson_screen=9, nuclear_damper=3)
    casualty.roll_on(Table.INTERIOR, {})
    assert casualty.condition.lowered == {System.MESON_SCREEN: 2, System.NUCLEAR_DAMPER: 2}


@pytest.mark.parametrize(
    ("totals", "changes"),
    [
        ([3], {"wreckage": (Wreckage.BRIDGE,)}),
        ([4], {"wreckage": (Wreckage.COMPUTER,)}),
        ([5], {"disabled": (System.MANEUVER,)}),
        ([6], {"disabled": (System.MESON_SCREEN,)}),
        ([7], {"disabled": (System.JUMP,)}),
        ([8], {"wreckage": (Wreckage.HANGARS,)}),
        ([9], {"disabled": (System.POWER_PLANT,)}),
        ([10], {"wounded": 2}),
        ([11, 3], {}),
        ([11, 4], {"wreckage": (Wreckage.FIRE_CONTROL,)}),
        ([12, 3], {"wreckage": (Wreckage.FROZEN_WATCH,)}),
        ([12, 4], {"wreckage": (Wreckage.TROOPS,)}),
    ],
)
def test_each_critical_has_its_effect_and_costs_a_point_of_armour(totals, changes):
    casualty = struck(Table.CRITICAL, *totals, armor=2, meson_screen=1)
    assert casualty.condition == Condition(lowered={System.ARMOR: 1}, **changes)


def test_a_critical_can_put_out_the_spinal_mount():
    (loss,) = struck(Table.CRITICAL, 11, 3, mounts=(spinal(Weapon.MESON, 12),)).condition.weapon_losses
    assert (loss.losses, loss.critical) == (((1, 12),), True)


def test_a_referees_repair_brings_back_a_destroyed_computer_and_nothing_else():
    wreck = Condition(wreckage=(Wreckage.COMPUTER, Wreckage.HANGARS), disabled=(System.JUMP,))
    mended = Condition(wreckage=(Wreckage.HANGARS,), disabled=(System.JUMP,))
    assert set_back(ESCORT, wreck, System.COMPUTER, -1) == mended
    assert set_back(ESCORT, wreck, System.JUMP, -1).wreckage == wreck.wreckage
    assert set_back(ESCORT, wreck, System.JUMP, 0) == wreck
