"""Steps 4 to 7: doctrine, defence, damage, globes and breakthrough."""

from decimal import Decimal

import pytest

from combat.rules.damage_tables import Effect
from combat.rules.line import ruleset
from combat.rules.line.events import Beaten, Breakthrough, Spare, Volley
from combat.rules.line.fight import Fight
from combat.rules.line.hull import Hull
from combat.rules.line.orders import BatteryOrder, CombatOrder, Doctrine, Range, Spread
from shipyard.rules.condition import Condition, System
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.profile import Grouping
from shipyard.rules.weapons import Weapon
from tests.combat.line.fleets import HOLD, RESERVE, Battle, Loaded, ship
from tests.combat.rules.positions import LASER, MISSILE, SAND, bay, spinal, triples

FIRE = Doctrine()
MESON, PARTICLE = Weapon.MESON, Weapon.PARTICLE
UNCOUNTED = {"count_ammunition": False}


def aimed(battle):
    return {battle.state.ships[volley.target].name: volley.batteries for volley in battle.told(Volley)}


def stages(battle):
    return [(stage.name, stage.throws, stage.passed) for volley in battle.told(Volley) for stage in volley.stages]


def squadron(name, seat, count, *mounts, **given):
    return [ship(f"{name} {nth}", seat, *mounts, squadron=name, **given) for nth in range(1, count + 1)]


def test_like_batteries_of_a_squadron_at_one_ship_are_one_volley_with_a_throw_for_each():
    battle = Battle(*squadron("Line", "Navy", 3), ship("Mark", "Raider"))
    (volley,) = battle.round({"Line 1": FIRE}, volleys=[4, 5, 4, 2, 3, 12]).told(Volley)
    assert (volley.firers, volley.batteries, volley.hits) == ({"s1": 2, "s2": 2, "s3": 2}, 6, 2)
    assert volley.dice[:4] == (2, 2, 2, 3)


@pytest.mark.parametrize(
    ("doctrine", "expected"),
    [
        (Doctrine(target="q2", spread=Spread.EVEN), {"Big 1": 3, "Big 2": 3}),
        (Doctrine(target="largest", spread=Spread.ONE), {"Big 1": 6}),
        (Doctrine(target="smallest"), {"Small": 6}),
        (Doctrine(target="s5"), {"Big 2": 6}),
        (Doctrine(target="s5", targets={PARTICLE: "q3"}), {"Small": 6}),
        (HOLD, {}),
    ],
)
def test_a_doctrine_picks_and_shares_out_its_targets(doctrine, expected):
    fleets = (*squadron("Line", "Navy", 3), *squadron("Big", "Raider", 2), ship("Small", "Raider", tons=2_000))
    assert aimed(Battle(*fleets).round({"Line 1": doctrine})) == expected


def test_fire_moves_on_once_a_ship_has_enough_and_passes_over_what_it_cannot_harm():
    boats = squadron("Boat", "Raider", 3, bay(PARTICLE, 1), tons=100)
    battle = Battle(*squadron("Line", "Navy", 3), ship("Rock", "Raider", armor=14), *boats)
    assert aimed(battle.round({"Line 1": Doctrine(target="q2")})) == {"Boat 1": 2, "Boat 2": 2, "Boat 3": 2}


def test_one_ship_and_one_battery_can_be_taken_over():
    battle = Battle(*squadron("Line", "Navy", 3), ship("Near", "Raider"), ship("Far", "Raider"))
    by_hand = Doctrine(target=None, batteries=(BatteryOrder(weapon=PARTICLE, turrets=(2,), target="s5"),))
    battle.round({"Line 1": Doctrine(target="s4")}, ships={"Line 2": Doctrine(target="s5"), "Line 3": by_hand})
    assert sorted((volley.target, *volley.firers.items()) for volley in battle.told(Volley)) == [
        ("s4", ("s1", 2)),
        ("s5", ("s2", 2)),
        ("s5", ("s3", 1)),
    ]


def test_repulsors_then_beams_then_sand_are_shared_out_over_the_hits():
    guards = (triples(2, LASER), triples(1, SAND), bay(Weapon.REPULSOR, 2))
    battle = Battle(
        ship("Firer", "Navy", bay(MISSILE, 2, count=3, launchers=1)),
        ship("Mark", "Raider", *guards, grouping=(Grouping(LASER, 1),)),
    )
    # Three hits. The repulsor needs 15, each laser 5 + 3 - 2, and the sand 5 + 4 - 2.
    battle.round({"Firer": FIRE}, volleys=[6, 6, 6, 12, 6, 5, 7])
    assert stages(battle) == [
        ("hit", 3, 3),
        ("repulsors, factor 2", 1, 0),
        ("beam lasers, factor 3", 2, 1),
        ("sandcasters, factor 4", 1, 1),
        ("surface", 1, 1),
    ]
    assert battle.inside("Mark").condition.fired == {SAND: {3: 3}}


@pytest.mark.parametrize(("dice", "thrown", "through"), [([2, 2], 2, 0), ([2, 12, 2], 3, 0), ([12, 2, 12], 3, 1)])
def test_defence_is_assigned_before_it_is_thrown_so_a_battery_cannot_move_on_to_another_hit(dice, thrown, through):
    battle = Battle(
        ship("Firer", "Navy", bay(MISSILE, 2, count=2, launchers=1)),
        ship("Mark", "Raider", triples(4, SAND), grouping=(Grouping(SAND, 1),)),
    ).round({"Firer": FIRE}, volleys=[12, 12, *dice])
    (volley,) = battle.told(Volley)
    assert (volley.stages[1].throws, volley.through) == (thrown, through)
    # Two batteries face each hit, and all four have cast their sand.
    assert battle.inside("Mark").condition.fired == {SAND: {1: 3, 2: 3, 3: 3, 4: 3}}


def test_no_volley_is_left_unopposed_while_batteries_are_stacked_on_a_like_one():
    firers = [ship(name, "Navy", bay(MISSILE, 2, launchers=1)) for name in ("One", "Two")]
    battle = Battle(*firers, ship("Mark", "Raider", triples(2, SAND), grouping=(Grouping(SAND, 1),)))
    battle.round({"One": FIRE, "Two": FIRE})
    assert [volley.stages[1].throws for volley in battle.told(Volley) if "sand" in volley.stages[1].name] == [1, 1]


@pytest.mark.parametrize(("kept", "defending"), [(0, 0), (50, 2), (100, 4)])
def test_a_laser_that_has_fired_is_not_there_to_stop_missiles(kept, defending):
    battle = Battle(
        ship("Firer", "Navy", bay(MISSILE, 2, count=9, launchers=1)),
        ship("Mark", "Raider", triples(4, LASER), grouping=(Grouping(LASER, 1),)),
    ).round({"Firer": FIRE, "Mark": Doctrine(defence=kept)})
    assert sum(throws for name, throws, _ in stages(battle) if "lasers" in name) == defending
    assert aimed(battle).get("Firer", 0) == 4 - defending


def test_only_the_batteries_that_bear_fire():
    battle = Battle(ship("Firer", "Navy", bay(PARTICLE, 8, count=10), bearing=70), ship("Mark", "Raider"))
    assert aimed(battle.round({"Firer": FIRE})) == {"Mark": 7}


def gutted(radiation=(), interior=(), follow=(), options=None, **mark):
    """By a meson gun A, which rolls twice on each table. What is not given is a 12."""
    battle = Battle(
        ship("Firer", "Navy", spinal(MESON, 10)),
        ship("Mark", "Raider", **mark),
        ship("Other", "Raider"),
        options=options,
    )
    rolls = [*(*radiation, 12, 12)[:2], *(*interior, 12, 12)[:2], *follow]
    return battle.round({"Firer": Doctrine(target="s2")}, volleys=[12, 12, *rolls])


def test_a_crew_hit_leaves_a_tenth_who_cannot_fire_but_can_still_maneuver():
    battle = gutted(radiation=[7])
    assert battle.inside("Mark").condition.wounded == 135
    assert (battle["Mark"].figures.fights, battle["Mark"].figures.maneuver) == (False, 4)
    assert battle.told(Beaten) == [Beaten("q2", ("s2",), False, "spinal meson guns")]


def test_by_the_errata_a_crew_hit_kills_one_section():
    battle = gutted(radiation=[7], interior=[10], options={"crew_sections": True}, mounts=(bay(PARTICLE, 8, count=9),))
    assert (battle.inside("Mark").condition.wounded, battle["Mark"].figures.fights) == (30, True)


def test_screen_hits_are_spread_by_their_number_and_not_their_size():
    battle = Battle(ship("Firer", "Navy"), ship("Mark", "Raider", meson_screen=9, nuclear_damper=8))
    hull = Hull(Fight(battle.state, Loaded()), battle["Mark"], ())
    for size in (3, 1, 1, 1):
        hull.suffer(Effect.SCREENS, size)
    assert [len(hits) for hits in hull.hits.values()] == [2, 2]


@pytest.mark.parametrize(("model", "left"), [(2, 2), (3, 0)])
def test_with_no_power_only_a_computer_that_needs_none_works(model, left):
    dead = Condition(disabled=(System.POWER_PLANT,))
    battle = Battle(ship("Hulk", "Navy", computer=model, condition=dead), ship("Mark", "Raider"))
    assert battle["Hulk"].figures.computer == left


def test_a_fleet_that_is_unseen_cannot_be_broken_through():
    battle = Battle(ship("Ghost", "Navy", black_globe=1), ship("Mark", "Raider"), unseen="Navy")
    battle.round({"Mark": FIRE}, postings={"Ghost": RESERVE})
    assert battle.told(Breakthrough) == battle.told(Volley) == []


def test_shattered_tanks_end_a_ships_fight():
    figures = gutted(interior=[5], nuclear_damper=9)["Mark"].figures
    assert (figures.fights, figures.maneuver, figures.fuel, figures.nuclear_damper) == (False, 0, 0, 0)


@pytest.mark.parametrize(("tankage", "left"), [(2_000, 99), (40, 75), (8, 0)])
def test_a_fuel_hit_takes_at_least_ten_tons(tankage, left):
    battle = Battle(ship("Firer", "Navy", triples(1, LASER)), ship("Mark", "Raider", fuel=Decimal(tankage)))
    assert battle.round({"Firer": FIRE}, volleys=[12, 7])["Mark"].figures.fuel == left


def test_a_critical_costs_armour_and_can_vaporize():
    assert gutted(interior=[3], follow=[7], armor=5)["Mark"].figures.armor == 4
    assert gutted(interior=[3], follow=[2])["Mark"].fate == "destroyed"


def test_a_spare_takes_over_when_the_working_unit_falls_below_it():
    battle = gutted(radiation=[4], spares=(("computer", 3),))
    assert (battle["Mark"].figures.computer, battle.told(Spare)) == (3, [Spare("s2", "computer", 3)])
    assert gutted(radiation=[8], spares=(("computer", 3),)).told(Spare) == []


def test_damage_takes_effect_together_so_both_can_die():
    battle = Battle(*(ship(side, side, spinal(MESON, 10)) for side in ("Navy", "Raider")))
    battle.round({"Navy": FIRE, "Raider": FIRE}, volleys=[12, 12, 2, 12, 2] * 2)
    assert [battle[side].fate for side in ("Navy", "Raider")] == ["destroyed"] * 2
    assert battle.state.outcome.winner is None


def test_emergency_agility_silences_powered_weapons_and_not_missiles():
    runner = ship("Runner", "Navy", bay(PARTICLE, 8, energy=60), bay(MISSILE, 9, launchers=1), power_plant=3)
    battle = Battle(runner, ship("Mark", "Raider")).round({"Runner": Doctrine(emergency=True), "Mark": FIRE})
    assert {(volley.weapon, volley.stages[0].modifiers.get("agility")) for volley in battle.told(Volley)} == {
        (MISSILE, None),
        (PARTICLE, -3),
    }


def test_a_weakened_plant_feeds_the_spinal_mount_first():
    weak = Condition(lowered={System.POWER_PLANT: 1})
    firer = ship("Firer", "Navy", triples(4, LASER), spinal(MESON, 10, energy=500), condition=weak)
    assert [volley.weapon for volley in Battle(firer, ship("Mark", "Raider")).round({"Firer": FIRE}).told(Volley)] == [
        MESON
    ]


def test_an_elite_crew_adds_one_to_computer_and_agility():
    battle = Battle(ship("Ace", "Navy", crew=Crew(quality=Quality.ELITE), spare_agility=2), ship("Mark", "Raider"))
    assert (battle["Ace"].figures.computer, battle["Ace"].figures.agility) == (6, 3)


def test_a_flickering_globe_is_armour_both_ways_and_stores_its_share():
    battle = Battle(
        ship("Firer", "Navy", spinal(MESON, 18, energy=900)),
        ship("Globe", "Raider", black_globe=4, spare_agility=4, power_plant=1, maneuver=4),
    ).round({"Firer": FIRE, "Globe": Doctrine(globe=3)})
    outgoing, incoming = sorted(battle.told(Volley), key=lambda volley: volley.target)
    assert incoming.stages[0].modifiers == {"agility": -2}
    assert (incoming.stages[2].throws, incoming.stages[2].modifiers) == (10 - 6, {"black_globe": 6})
    assert outgoing.stages[1].modifiers == {"not_spinal": 6, "black_globe": 6}
    assert incoming.absorbed == 270


@pytest.mark.parametrize(("bays", "fate", "stored"), [(4, None, 3_600), (5, "destroyed", 4_500)])
def test_a_globe_that_is_fully_on_takes_every_shot_until_its_capacitors_burst(bays, fate, stored):
    firer = ship("Firer", "Navy", bay(MISSILE, 9, count=bays, launchers=1))
    battle = Battle(firer, ship("Globe", "Raider", black_globe=1), options=UNCOUNTED)
    battle.round({"Firer": FIRE, "Globe": Doctrine(globe=10)}, volleys=[2] * bays)
    assert (aimed(battle), battle["Globe"].fate, battle.inside("Globe").stored) == ({"Globe": bays}, fate, stored)
    if not fate:
        assert battle.round().inside("Globe").stored == stored - 600


def test_a_fleet_that_arrives_unseen_has_one_free_round():
    battle = Battle(ship("Ghost", "Navy", black_globe=1), ship("Mark", "Raider"), unseen="Navy")
    assert aimed(battle.round({"Ghost": FIRE, "Mark": FIRE}, volleys=[2] * 4)) == {"Mark": 2}
    assert aimed(battle.round({"Ghost": FIRE, "Mark": FIRE}, volleys=[2] * 4)) == {"Mark": 2, "Ghost": 2}


def test_the_reserve_is_safe_until_the_line_breaks_and_then_only_defends():
    fleets = (ship("Firer", "Navy", spinal(MESON, 10)), ship("Screen", "Raider"), ship("Behind", "Raider"))
    orders = {"doctrines": {"Firer": Doctrine(target="s3"), "Behind": FIRE}, "postings": {"Behind": RESERVE}}
    assert aimed(Battle(*fleets).round(**orders, volleys=[2])) == {"Screen": 1}
    battle = Battle(*fleets).round(**orders, volleys=[12, 12, 7, 12, 12, 12, 2])
    assert battle.told(Breakthrough) == [Breakthrough("Navy")]
    assert [(volley.target, volley.breakthrough) for volley in battle.told(Volley)] == [("s2", False), ("s3", True)]


def test_the_preview_has_the_throws_that_are_then_made():
    battle = Battle(*squadron("Line", "Navy", 3), ship("Mark", "Raider", spare_agility=3, computer=4)).form()
    (plan,) = ruleset.preview(battle.view("Navy"), {"combat": CombatOrder()}).fire
    # Factor 8 needs 5, and so 7 with agility 3 and a computer better by one: 21 throws in 36.
    assert (plan.ships, plan.throws[0].least, plan.hits) == ({"s4": 6}, 7, pytest.approx(6 * 21 / 36, abs=1e-3))
    stage = battle.fire({"Line 1": FIRE}).told(Volley)[0].stages[0]
    assert (stage.needs, stage.modifiers) == (plan.throws[0].needs, plan.throws[0].modifiers)


def test_the_preview_shares_out_the_targets_sand_as_the_battle_will():
    battle = Battle(
        ship("Firer", "Navy", bay(MISSILE, 9, launchers=1), computer=3),
        ship("Mark", "Raider", triples(20, SAND), bay(PARTICLE, 1), grouping=(Grouping(SAND, 10),)),
    )
    (plan,) = ruleset.preview(battle.view("Navy"), {}).fire
    # At -2 for the computers it hits on 4, and needs 7 to pass each of two batteries of factor 9.
    assert plan.through == pytest.approx(33 / 36 * (21 / 36) ** 2, abs=1e-4)


def test_energy_weapons_attack_only_at_short_range():
    fleets = (ship("Firer", "Navy", bay(Weapon.FUSION, 9)), ship("Mark", "Raider"))
    assert [aimed(Battle(*fleets).round({"Firer": FIRE}, at=at)) for at in Range] == [{}, {"Mark": 1}]
