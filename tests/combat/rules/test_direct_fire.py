import pytest

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_events import Attack, Damage, Defence, Dodge, HullHit
from combat.rules.vector.gunnery_orders import FireOrder, Preset
from shipyard.rules.condition import System, WeaponLoss, Wreckage
from shipyard.rules.profile import Mounts
from shipyard.rules.weapons import Weapon
from tests.combat.rules.positions import (
    LASER,
    MISSILE,
    SAND,
    Battle,
    bay,
    declared,
    duel,
    lasers_at,
    ship,
    spinal,
    triples,
)

SALVOLESS = {"mounts": (triples(4, LASER),)}
AT_KITE = {"Hawk": lasers_at("Kite")}
AT_HAWK = {"Kite": FireOrder(target="Hawk")}


def factors(battle, name="Kite"):
    return [battery.factor for battery in battle[name].batteries if battery.weapon is LASER]


@pytest.mark.parametrize(("computer", "edge"), [(4, 0), (2, 2), (0, 3), (9, -3)])
def test_an_attack_is_gunner_half_the_factor_size_range_and_up_to_three_for_computers(computer, edge):
    (attack,) = duel(3, computer=computer).play("fire", AT_KITE).events(Attack)
    assert attack.needs == 12 + 2 + 2 - 3 + edge


def test_a_spinal_mount_attacks_as_factor_twelve():
    (attack,) = duel(3, mounts=(spinal(Weapon.MESON, 27),)).play("fire", AT_HAWK).events(Attack)
    assert attack.modifiers["factor"] == 6


@pytest.mark.parametrize(("total", "hits"), [(14, 0), (13, 1), (10, 1), (9, 2), (6, 3)])
def test_hits_are_half_the_margin_and_at_least_one(total, hits):
    assert duel().play("fire", AT_KITE, attack=[total]).events(Attack)[0].hits == hits


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [
        (Weapon.PLASMA, 3),
        (Weapon.FUSION, 3),
        (LASER, 20),
        (Weapon.PULSE_LASER, 20),
        (Weapon.PARTICLE, 40),
        (Weapon.MESON, 40),
    ],
)
def test_each_beam_has_a_reach(weapon, reach):
    near, far = (duel(distance, mounts=(bay(weapon, 4),)).at("fire") for distance in (reach, reach + 1))
    assert not near.faults("fire", "Kite", FireOrder(target="Hawk"))
    assert f"reach {reach}" in far.faults("fire", "Kite", FireOrder(target="Hawk"))


def test_a_presets_weapons_that_cannot_reach_its_target_hold_their_fire():
    battle = duel(25).play("fire", AT_HAWK)
    assert {b.weapon: b.target for b in battle["Kite"].batteries} == {LASER: None, MISSILE: "Hawk", SAND: None}


@pytest.mark.parametrize(("total", "avoided"), [(9, 0), (8, 1), (7, 2), (3, 3)])
def test_a_dodge_at_half_pilot_plus_agility_avoids_one_hit_and_one_for_each_point(total, avoided):
    battle = duel(**SALVOLESS).play("fire", AT_KITE, attack=[7], dodge=[total])
    assert [(dodge.needs, dodge.avoided) for dodge in battle.events(Dodge)] == [(6 + 2, avoided)]
    assert len(battle.events(HullHit)) == 3 - avoided


def test_each_battery_is_dodged_separately_and_a_ship_with_no_thrust_cannot_dodge():
    singly = {"Hawk": FireOrder(grouping=Preset.SINGLY)}
    assert len(duel().play("fire", singly, attack=[10] * 4).events(Dodge)) == 4
    assert not duel(maneuver=0).play("fire", singly, attack=[10] * 4).events(Dodge)


@pytest.mark.parametrize(("total", "hits"), [(4, 1), (5, 2)])
def test_a_sand_battery_tries_to_stop_one_hit_a_round(total, hits):
    battle = duel().play("fire", AT_KITE, attack=[9], penetrate=[total])
    assert [defence.needs for defence in battle.events(Defence)] == [6 + 4 - 5]
    assert len(battle.events(HullHit)) == hits
    assert battle["Kite"].figures.sand == 9 + 9 - 3


def test_energy_weapons_get_two_against_sand_and_particle_beams_ignore_it():
    fusion = duel(mounts=(bay(Weapon.FUSION, 5),)).play("fire", AT_HAWK, attack=[13], penetrate=[3])
    assert [defence.stopped for defence in fusion.events(Defence)] == [False]
    particle = duel(mounts=(bay(Weapon.PARTICLE, 1),)).play("fire", AT_HAWK, attack=[11])
    assert not particle.events(Defence)
    assert [damage.table for damage in particle.events(Damage)] == ["surface", "radiation"]


def test_a_meson_hit_must_pass_the_screen_and_then_the_configuration_and_ignores_armour():
    target = ship("Hawk", "Navy", meson_screen=3, armor=9)
    battle = Battle(target, ship("Kite", "Raiders", (3, 0), mounts=(bay(Weapon.MESON, 8),), computer=7))
    battle.play("fire", AT_HAWK, attack=[16], penetrate=[10, 7], damage=[1])
    assert [(d.defence, d.needs) for d in battle.events(Defence)] == [("meson screen", 13), ("configuration", 10)]
    assert battle.events(HullHit)[0].points == 64
    assert [(d.table, d.modifiers) for d in battle.events(Damage)] == [
        ("radiation", {"not_spinal": 6}),
        ("interior", {"not_spinal": 6}),
    ]


def test_all_attacks_are_rolled_before_any_damage_counts():
    battle = Battle(ship("Hawk", "Navy", **SALVOLESS), ship("Kite", "Raiders", (3, 0), **SALVOLESS))
    battle.harm("Hawk", hull_lost=500).harm("Kite", hull_lost=500)
    battle.play("fire", AT_KITE | AT_HAWK, attack=[13, 13])
    assert [attack.needs for attack in battle.events(Attack)] == [13, 13]
    assert battle["Hawk"].fate == battle["Kite"].fate == "disabled"


def test_a_hit_on_the_drive_does_not_spoil_a_dodge_in_the_same_phase():
    singly = {"Hawk": FireOrder(grouping=Preset.SINGLY)}
    battle = duel(maneuver=1, **SALVOLESS).play("fire", singly, attack=[12, 12], damage=[1, 3])
    assert battle["Kite"].figures.acceleration == 0
    assert [dodge.needs for dodge in battle.events(Dodge)] == [7, 7]


def test_a_disabled_ship_may_be_attacked_by_name_and_has_no_defence():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (3, 0)), ship("Crow", "Raiders", (9, 0)))
    battle.harm("Kite", hull_lost=1_000)
    assert battle.play("fire", {"Hawk": FireOrder()}).events(Attack)[0].target == "Crow"
    battle.play("fire", AT_KITE, attack=[13])
    assert (battle.events(Dodge), battle.events(Defence), battle["Kite"].fate) == ([], [], "destroyed")
    assert "Kite is destroyed" in battle.at("fire").faults("fire", "Hawk", lasers_at("Kite"))


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (FireOrder(), [5]),
        (FireOrder(grouping=Preset.SINGLY), [3, 3, 3, 3]),
        (declared((LASER, [1, 2], None), (LASER, [3], None), (LASER, [4], None)), [4, 3, 3]),
    ],
)
def test_batteries_are_regrouped_each_round(order, expected):
    assert factors(duel().play("fire", {"Kite": order})) == expected


def test_with_the_computer_out_the_default_grouping_applies():
    battle = duel().harm("Kite", wreckage=(Wreckage.COMPUTER,))
    assert factors(battle.play("fire", {"Kite": FireOrder(grouping=Preset.SINGLY)})) == [5]


def test_a_battery_without_a_gunner_is_named():
    battle = duel(turret_gunners=1).at("fire")
    order = declared((LASER, [1, 2], "Hawk"), (LASER, [3, 4], "Hawk"))
    assert battle.faults("fire", "Kite", order) == "Kite: The battery of beam lasers in turrets 3–4 has no gunner."


def test_a_damaged_plant_powers_fewer_weapons_and_the_odds_on_offer_say_so():
    battle = duel(weapon_energy=27).harm("Kite", lowered={System.POWER_PLANT: 3}).at("fire")
    offered = ruleset.choices(battle.view("Raiders"), ["fire"]).fire["Kite"].weapons[0].targets["Hawk"].odds
    battle.play("fire", AT_HAWK)
    assert factors(battle) == [3], "27 energy points, less 8 for each plant number lost, power three lasers"
    battle = duel().harm("Kite", lowered={System.POWER_PLANT: 4}).at("fire")
    dark = ruleset.choices(battle.view("Raiders"), ["fire"]).fire["Kite"].weapons[0].targets["Hawk"]
    assert (offered.needs, dark.odds, dark.why_not) == (12, None, "The battery has no power.")


def test_the_share_that_bears_is_counted_in_weapons_and_a_spinal_mount_always_bears():
    mounts = (triples(4, LASER), bay(Weapon.MESON, 3), spinal(Weapon.MESON, 10))
    battle = duel(bearing=50, mounts=mounts).play("fire", {"Kite": FireOrder(grouping=Preset.SINGLY)})
    assert [battery.factor for battery in battle["Kite"].batteries] == [3, 3, 0, 0, 3, 10]


def test_with_fire_control_out_only_the_spinal_mount_fires():
    battle = duel(mounts=(triples(1, LASER), spinal(Weapon.MESON, 10))).harm("Kite", wreckage=(Wreckage.FIRE_CONTROL,))
    assert [attack.factor for attack in battle.play("fire", AT_HAWK).events(Attack)] == [10]


def test_a_turret_gunner_has_one_target():
    mixed = {"mounts": (Mounts(weapons=(LASER, MISSILE)),), "turret_gunners": 1}
    battle = Battle(ship("Kite", "Raiders", **mixed), ship("Hawk", "Navy", (3, 0)), ship("Owl", "Navy", (4, 0))).at(
        "fire"
    )
    assert not battle.faults("fire", "Kite", declared((LASER, [1], "Hawk"), (MISSILE, [1], "Hawk")))
    assert "no gunner" in battle.faults("fire", "Kite", declared((LASER, [1], "Hawk"), (MISSILE, [1], "Owl")))


def test_an_order_given_ahead_keeps_what_is_left_of_its_grouping_and_takes_the_best_target():
    battle = Battle(ship("Kite", "Raiders"), ship("Hawk", "Navy", (3, 0)), ship("Owl", "Navy", (21, 0)))
    order = declared((LASER, [1, 2], "Owl"), (LASER, [3, 4], None))
    assert not battle.at("maneuver").faults("fire", "Kite", order)
    battle.harm("Kite", weapon_losses=(WeaponLoss(LASER, ((4, 3),)),)).at("fire")
    settled, problems = ruleset.settle(battle.view("Raiders"), "fire", {"Kite": order})
    assert settled == {"Kite": declared((LASER, [1, 2], "best"), (LASER, [3], None))}
    assert "turret 4 are destroyed" in problems[0].message
