"""Warheads, high-intensity fire, bombardment, counter-missiles and salvos flown by hand."""

import pytest
from msgspec.structs import replace

from combat.rules import penetration
from combat.rules.sites import Site
from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_events import (
    Bombarded,
    BurntOut,
    Damage,
    Defence,
    HullHit,
    Intercepted,
    Launched,
    PointDefence,
    SiteFell,
    Strike,
)
from combat.rules.vector.gunnery_orders import INCOMING, Aim, Guide, LaunchOrder, PointDefenceOrder
from combat.rules.vector.options import Options
from combat.rules.vector.orders import Plot
from combat.rules.vector.worlds import World
from shipyard.rules.profile import Magazine
from tabletop.rules.hexes import Hex
from tests.combat.rules.positions import LASER, MISSILE, Battle, bay, declared, ship, triples

RACKS = [5, 6, 7]
UNARMED = {"mounts": ()}
BOMBER = {
    "mounts": (bay(MISSILE, 9, launchers=9),),
    "magazines": (Magazine(mounts=(1,), high_explosive=9 * 36, bombards=True),),
    "missiles": 0,
}


def amended(battle, name, **fields):
    battle.state = replace(battle.state, ships=battle.state.ships | {name: replace(battle[name], **fields)})
    return battle


def facing(distance=3, hawk=None, kite=UNARMED, **options):
    return Battle(ship("Hawk", "Navy", **hawk or {}), ship("Kite", "Raiders", (distance, 0), **kite), **options)


def launched(battle, order=None, turrets=RACKS, target="Kite", **dice):
    battle.play("fire", {"Hawk": declared((MISSILE, turrets, target))})
    return battle.play("launch", {"Hawk": order or LaunchOrder()}, **dice)


def struck(battle, **dice):
    return battle.play("movement").play("fire").play("point_defence", **{"strike": [11], "evade": [12]} | dice)


def test_a_nuclear_hit_doubles_hull_damage_and_rolls_on_two_tables_the_surface_at_minus_six():
    battle = launched(facing(hawk={"nuclear": 9}), LaunchOrder(nuclear=True))
    assert (battle["Hawk"].figures.nuclear, battle["Hawk"].figures.missiles) == (0, 27 + 18 + 9 - 9)
    struck(battle, damage=[2])
    assert [hit.points for hit in battle.events(HullHit)] == [2 * 3 * 3 * 2]
    rolls = [(damage.table, sum(damage.modifiers.values())) for damage in battle.events(Damage)]
    assert rolls == [("surface", 0), ("radiation", 6)]


@pytest.mark.parametrize(("nuclear", "needs"), [(True, [10 + 2 - 3]), (False, [])])
def test_a_damper_meets_only_nuclear_missiles(nuclear, needs):
    battle = facing(hawk={"nuclear": 9}, kite=UNARMED | {"nuclear_damper": 2})
    struck(launched(battle, LaunchOrder(nuclear=nuclear)), penetrate=[8])
    assert [defence.needs for defence in battle.events(Defence)] == needs
    assert len(battle.events(HullHit)) == (not nuclear)


def test_he_cannot_be_fired_as_nuclear_and_the_enemy_is_not_told_which_it_is():
    assert "no nuclear missiles" in facing().at("launch").faults("launch", "Hawk", LaunchOrder(nuclear=True))
    seen = [launched(facing(hawk={"nuclear": 9}), LaunchOrder(nuclear=nuclear)) for nuclear in (True, False)]
    assert seen[0].view("Raiders") == seen[1].view("Raiders")
    assert seen[0].told("Raiders", "launched") == seen[1].told("Raiders", "launched")


@pytest.mark.parametrize(("rounds", "bonus"), [(3, 1), (9, 2), (18, 3), (36, 4)])
def test_high_intensity_fire_spends_its_rounds_on_one_salvo_with_a_bonus(rounds, bonus):
    battle = launched(facing(hawk=BOMBER, kite={}), LaunchOrder(intense=rounds), [1])
    assert battle["Hawk"].figures.missiles == 9 * (39 - rounds)
    assert [salvo.missiles for salvo in battle.state.salvos.values()] == [9]
    assert "already used" in battle.at("launch").faults("launch", "Hawk", LaunchOrder(intense=3))
    struck(battle, strike=[12])
    assert battle.events(PointDefence)[0].needs == 12 + 2 + 4 - 6 - bonus
    assert (battle.events(Strike)[0].needs, battle.events(Strike)[0].hits) == (12 + bonus, bonus)
    assert battle.events(Defence)[0].modifiers == {"high_intensity": bonus}
    assert "high_intensity" not in battle.events(Damage)[0].modifiers


def test_racks_loaded_by_hand_have_only_their_three_shots_for_high_intensity_fire():
    assert launched(facing(), LaunchOrder(intense=36)).events(Launched)[0].bonus == 1


def test_by_option_the_bonus_comes_off_the_damage_roll():
    battle = struck(launched(facing(options=Options(intense_fire_damage=True)), LaunchOrder(intense=3)), strike=[12])
    assert battle.events(Damage)[0].modifiers == {"not_spinal": 6, "high_intensity": -1}


def test_the_missile_attack_table():
    assert [penetration.missile_to_hit(factor) for factor in range(1, 10)] == [6, 6, 5, 5, 4, 4, 3, 3, 2]


def above_a_port(height=3, hawk=BOMBER, **site):
    port = Site(name="Port", side="Raiders", **site)
    return facing(50, hawk, worlds=(World(name="Efate", at=Hex(0, height), diameter=6_000, gravity=0, sites=(port,)),))


@pytest.mark.parametrize(("throw", "hits"), [(4, 0), (5, 1)])
def test_bombardment_must_hit_and_then_get_past_the_sites_defence(throw, hits):
    battle = launched(above_a_port(defence=9, to_capitulate=1), None, [1], "site:Port", bombard=[2], penetrate=[throw])
    assert battle.view("Raiders").worlds[0].sites[0].hits == hits == len(battle.events(SiteFell))
    assert (battle["Hawk"].figures.missiles, battle.state.salvos) == (9 * 38, {})


def test_the_chance_of_bombardment_on_screen_is_that_of_both_throws():
    view = above_a_port(defence=9).at("fire").view("Navy")
    preview = ruleset.preview(view, {"fire": {"Hawk": declared((MISSILE, [1], "site:Port"))}})
    assert preview.fire["Hawk"].batteries[0].shots["site:Port"].chance == round(30 / 36, 4)


def test_bombardment_needs_a_big_enough_magazine_and_a_low_enough_ship():
    order = declared((MISSILE, [1], "site:Port"))
    small = BOMBER | {"magazines": (Magazine(mounts=(1,), high_explosive=9 * 35),)}
    assert "needs a working magazine" in above_a_port(hawk=small).at("fire").faults("fire", "Hawk", order)
    assert "7 hexes below" in above_a_port(7).at("fire").faults("fire", "Hawk", order)


def test_deadfall_is_dropped_until_it_runs_out():
    battle = above_a_port(hawk={"deadfall": 100}).harm("Hawk", dropped=85)
    order = LaunchOrder(deadfall="site:Port")
    assert [len(battle.play("launch", {"Hawk": order}).events(Bombarded)) for _ in range(2)] == [2, 1]
    assert battle.state.worlds[0].sites[0].hits == 3
    assert "no deadfall" in battle.at("launch").faults("launch", "Hawk", order)


def exchange(kites_margin):
    battle = facing(kite={})
    amended(amended(battle, "Hawk", tactics=(0,)), "Kite", tactics=(kites_margin,))
    battle.play("fire", {"Hawk": declared((MISSILE, RACKS, "Kite")), "Kite": declared((MISSILE, RACKS, INCOMING))})
    return battle.play("launch")


def test_only_the_better_tactician_can_answer_a_launch_in_the_same_phase():
    assert [(event.ship, event.target) for event in exchange(1).events(Launched)] == [
        ("Hawk", "Kite"),
        ("Kite", "Hawk/0"),
    ]
    assert [event.ship for event in exchange(-1).events(Launched)] == ["Hawk"]


def test_counter_missiles_kill_their_winning_margin_before_the_salvo_strikes():
    battle = exchange(1).play("movement").play("fire")
    battle.play("point_defence", {"Kite": PointDefenceOrder(beams=False)}, strike={"Kite/0": [7]}, evade=[11])
    assert (battle.events(Intercepted)[0].kills, battle.events(Strike)[0].missiles) == (4, 5)


def test_a_later_launch_can_take_a_craft_launched_before_it():
    wasp = replace(ship("Wasp", "Raiders", tons=10, mounts=(triples(1, LASER),)), aboard="Kite")
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (3, 0)), wasp)
    amended(amended(battle, "Hawk", tactics=(1,)), "Kite", tactics=(0,), last_plot=Plot(launch=("Wasp",)))
    assert launched(battle, target=INCOMING).events(Launched)[0].target == "Wasp"


def test_a_salvo_is_flown_by_hand_within_six_g_and_that_is_a_task():
    battle = launched(facing(12), LaunchOrder(changes=(Aim(turret=5, target="Kite", to=Hex(0, 6)),)))
    assert battle["Hawk"].guiding == 1
    assert battle.play("movement").state.salvos["Hawk/0"].at == Hex(0, 6)
    too_far = LaunchOrder(guide=(Guide(salvo="Hawk/0", to=Hex(7, 12)),))
    assert "takes 7 G" in battle.at("launch").faults("launch", "Hawk", too_far)
    assert "only its own" in battle.faults("launch", "Kite", too_far)
    assert battle.play("launch")["Hawk"].guiding == 0


def test_a_salvo_in_flight_can_be_turned_on_another_ship():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (30, 0)), ship("Crow", "Raiders", (12, 3)))
    launched(battle).play("movement").play("fire")
    battle.play("launch", {"Hawk": LaunchOrder(guide=(Guide(salvo="Hawk/0", target="Crow"),))}).play("movement")
    assert (battle.state.salvos["Hawk/0"].at, battle.state.salvos["Hawk/0"].attacking) == (Hex(12, 3), True)


def test_a_salvo_dies_on_a_world_in_its_way_and_falls_toward_one_beside_it():
    def flown(at):
        giant = World(name="Giant", at=Hex(*at), diameter=80_000, gravity=2_500)
        return launched(facing(30, worlds=(giant,))).play("movement")

    assert [event.world for event in flown((7, 0)).events(BurntOut)] == ["Giant"]
    assert flown((0, 6)).state.salvos["Hawk/0"].vector.r == 1, "2.5 G × (4 ÷ 5.5)² is over one hex"


def test_by_option_a_bay_splits_its_launchers_with_a_gunner_for_each_part():
    def split(*others):
        return LaunchOrder(changes=(Aim(turret=1, target="Kite", others=others),))

    assert "do not split" in facing(hawk=BOMBER).at("launch").faults("launch", "Hawk", split("Kite"))
    battle = facing(hawk=BOMBER, options=Options(split_bays=True))
    assert "needs a gunner" in battle.at("launch").faults("launch", "Hawk", split("Kite", "Kite"))
    salvos = launched(battle, split("Kite"), [1]).state.salvos.values()
    assert [(salvo.missiles, salvo.factor) for salvo in salvos] == [(5, 5), (4, 4)]


def test_by_option_nothing_is_counted():
    battle = launched(facing(options=Options(count_ammunition=False)))
    assert (len(battle.state.salvos), battle["Hawk"].figures.missiles) == (1, 27 + 18)


@pytest.mark.parametrize(("option", "turrets", "factor"), [(False, 24, 6), (True, 14, 7), (True, 19, 8), (True, 24, 9)])
def test_by_option_missile_groups_go_on_to_factor_9(option, turrets, factor):
    battle = facing(hawk={"mounts": (triples(turrets, MISSILE),)}, options=Options(long_missile_groups=option))
    assert launched(battle, turrets=range(1, turrets + 1)).state.salvos["Hawk/0"].factor == factor
