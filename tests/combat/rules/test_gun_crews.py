"""Globes, software, squadrons, rammers, named gunners, players at turrets and standing orders."""

import pytest
from msgspec.structs import replace

from combat.rules.vector import crewed_fire, doctrine, fire_orders, ruleset
from combat.rules.vector.goals import Goal, Objective
from combat.rules.vector.gunnery_events import Attack, Defence, Dodge, FiredOnRammer, HullHit, Launched, PointDefence
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder, PointDefenceOrder, Preset
from combat.rules.vector.options import Options
from combat.rules.vector.referee import FlawShip
from combat.rules.vector.ships import Mooring
from combat.rules.vector.standing import Doctrine, Guard, Priority, Spend
from shipyard.rules.condition import System, WeaponLoss
from shipyard.rules.crew import Crew, Person, Skill, Training
from shipyard.rules.profile import Mounts
from shipyard.rules.weapons import Weapon
from tests.combat.rules.positions import (
    LASER,
    MISSILE,
    Battle,
    Loaded,
    bay,
    declared,
    duel,
    lasers_at,
    ship,
)
from tests.combat.rules.test_ordnance import BOMBER, RACKS, UNARMED, above_a_port, amended, facing, launched

SINGLY = FireOrder(grouping=Preset.SINGLY)
DISARMED = (WeaponLoss(LASER, ((1, 3), (2, 3), (3, 3), (4, 3))), WeaponLoss(MISSILE, ((5, 3), (6, 3), (7, 3))))


def shown(battle, order, seat="Navy"):
    return ruleset.preview(battle.at("fire").view(seat), {"fire": {"Hawk": order}}).fire["Hawk"].batteries


def globed(tenths, hawk=None, **figures):
    battle = facing(hawk=hawk, kite=UNARMED | {"black_globe": 5} | figures)
    order = FireOrder(target="Kite") if hawk else lasers_at("Kite")
    return battle.play("fire", {"Hawk": order, "Kite": FireOrder(globe=tenths)}, attack=[12], damage=[1])


def test_each_tenth_of_flicker_is_two_points_of_armour_and_stores_its_share():
    battle = globed(5)
    assert (battle.events(HullHit)[0].points, battle["Kite"].stored) == (25 - 10, 3)
    assert battle.events(Dodge)[0].needs == 6 + 1, "agility 2 is halved"


def test_flicker_works_on_meson_fire():
    assert globed(2, {"mounts": (bay(Weapon.MESON, 4),)}, armor=9).events(HullHit)[0].points == 16 - 4


def test_flicker_hinders_the_ships_own_beams():
    battle = facing(hawk={"black_globe": 2})
    battle.play("fire", {"Hawk": lasers_at("Kite", globe=2)}, attack=[12], damage=[1])
    assert battle.events(HullHit)[0].points == 25 - 4


def test_a_globe_flickers_a_tenth_for_each_factor_or_is_fully_on():
    battle = facing(hawk={"black_globe": 2}).at("fire")
    allowed = [not battle.faults("fire", "Hawk", FireOrder(globe=tenths)) for tenths in range(11)]
    assert allowed == [True] * 3 + [False] * 7 + [True]


def test_fully_on_it_stops_all_fire_both_ways():
    battle = globed(10)
    assert (battle.events(HullHit), battle.events(Dodge), battle["Kite"].stored) == ([], [], 5)
    assert facing(hawk={"black_globe": 1}).play("fire", {"Hawk": FireOrder(globe=10)}).events(Attack) == []


@pytest.mark.parametrize(("stored", "fate"), [(283, None), (284, "destroyed")])
def test_overfilling_the_capacitors_destroys_the_ship(stored, fate):
    """A jump-2 drive in 800 tons has 8 tons of them, at 36 points a ton."""
    battle = amended(facing(kite=UNARMED | {"black_globe": 1}), "Kite", stored=stored, globe=10)
    assert battle.play("fire", {"Hawk": lasers_at("Kite")}, attack=[12])["Kite"].fate == fate


def test_capacitors_shed_the_plants_output_while_the_globe_is_off():
    battle = amended(facing(kite={"black_globe": 5}), "Kite", stored=100, globe=5)
    assert battle.play("fire")["Kite"].stored == 100 - 32 // 2


def flawed():
    return Battle(replace(ship("Hawk", "Navy"), flawed=True), ship("Kite", "Raiders", (3, 0)))


def test_a_fatal_flaw_strikes_on_a_six_when_regrouped_and_locks_the_default():
    battle = flawed().play("fire", {"Hawk": SINGLY}, flaw=[6])
    assert [attack.factor for attack in battle.events(Attack)] == [5]
    assert "fatal flaw" in battle.at("fire").faults("fire", "Hawk", declared((LASER, [1], None)))


@pytest.mark.parametrize(("rulings", "factors"), [([True], [5]), ([True, False], [3, 3, 3, 3])])
def test_the_referee_gives_a_flaw_or_takes_it_away_and_tells_nobody(rulings, factors):
    battle = duel()
    for has_one in rulings:
        battle.state, battle.records = ruleset.edit(battle.setup, battle.state, FlawShip("Hawk", has_one), Loaded())
        assert battle.told("Navy", "ruled") == battle.told("Raiders", "ruled") == []
    assert [attack.factor for attack in battle.play("fire", {"Hawk": SINGLY}, flaw=[6]).events(Attack)] == factors


def test_until_it_strikes_the_owner_cannot_tell():
    for order, throw in ((SINGLY, 5), (FireOrder(), 6)):
        battle, sound = (each.play("fire", {"Hawk": order}, flaw=[throw]) for each in (flawed(), duel()))
        assert (battle.view("Navy"), battle.told("Navy", "flaw")) == (sound.view("Navy"), [])


def test_regrouped_batteries_need_their_own_gunner_interact_and_anti_missile():
    battle = facing(hawk={"gunner_interact": False, "anti_missile": False})
    usual, regrouped = shown(battle, FireOrder())[0], shown(battle, SINGLY)[0]
    assert (usual.shots["Kite"].odds.needs, len(usual.point_defence)) == (12 + 2 + 2 - 3, 3)
    assert (regrouped.shots["Kite"].odds.needs, regrouped.point_defence) == (11 + 1 + 2 - 3, [])


def test_by_option_missile_racks_cast_sand_from_the_stores():
    racks = FireOrder(batteries=(BatteryOrder(weapon=MISSILE, turrets=(5, 6), sand=True),))
    assert "do not fire sand" in duel().at("fire").faults("fire", "Kite", racks)
    battle = facing(kite={}, options=Options(racks_fire_sand=True))
    battle.play("fire", {"Hawk": lasers_at("Kite"), "Kite": racks}, attack=[12], penetrate=[2])
    assert battle.events(Defence)[0].needs == 6 + 5 - 5, "six casters at TL12 are factor 5"
    assert (battle["Kite"].figures.sand, battle["Kite"].figures.missiles) == (18 - 6, 45)


@pytest.mark.parametrize(("option", "factors", "salvos"), [(False, [1] * 3, [1] * 3), (True, [3], [3])])
def test_by_option_a_squadron_fires_as_one_battery(option, factors, salvos):
    fighter = {"tons": 10, "mounts": (Mounts(weapons=(LASER, MISSILE)),), "missiles": 0}
    names = ("Hawk", "Two", "Three")
    wing = [replace(ship(name, "Navy", **fighter), squadron="Red") for name in names]
    battle = Battle(*wing, ship("Kite", "Raiders", (3, 0)), options=Options(squadron_fire=option))
    assert shown(battle, FireOrder())[0].factor == factors[0]
    assert [a.factor for a in battle.play("fire", dict.fromkeys(names, FireOrder())).events(Attack)] == factors
    assert [event.missiles for event in battle.play("launch").events(Launched)] == salvos
    assert [battle[name].figures.missiles for name in names] == [2] * 3


def test_held_beams_fire_on_a_rammer_at_its_real_size_and_it_cannot_dodge():
    battle = amended(facing(0).play("fire"), "Kite", ramming="Hawk")
    battle.play("point_defence", point_defence=[16], damage=[1, 12, 1, 12])
    assert [shot.needs for shot in battle.events(FiredOnRammer)] == [12 + 2 + 4 + 2, 18, 16]
    assert ([hit.points for hit in battle.events(HullHit)], battle.events(Dodge)) == ([25, 25], [])
    assert battle["Kite"].ramming is None


@pytest.mark.parametrize("rammers_first", [False, True])
def test_a_battery_fires_either_at_missiles_or_at_a_rammer(rammers_first):
    battle = amended(launched(facing(0, kite={})).play("movement").play("fire"), "Hawk", ramming="Kite")
    battle.play("point_defence", {"Kite": PointDefenceOrder(rammers_first=rammers_first)})
    shots = len(battle.events(FiredOnRammer)), len(battle.events(PointDefence))
    assert shots == ((3, 0) if rammers_first else (0, 3))


def test_a_single_laser_does_the_hull_damage_of_factor_2():
    battle = facing(hawk={"mounts": (Mounts(weapons=(LASER,)),)})
    assert battle.play("fire", {"Hawk": FireOrder()}, attack=[11], damage=[3]).events(HullHit)[0].points == 3 * 2 * 2


def test_the_odds_shown_and_rolled_are_a_named_gunners_with_her_extra_tasks():
    skills = tuple(Training(skill=skill, level=15) for skill in (Skill.PILOT, Skill.SENSORS, Skill.GUNNER_LASER))
    alone = replace(ship("Hawk", "Navy"), crew=Crew(people=(Person(name="Pilot", skills=skills),), named_only=True))
    battle, needs = Battle(alone, ship("Kite", "Raiders", (3, 0))), 15 - 2 * 2 + 2 + 2 - 3
    assert shown(battle, lasers_at("Kite"))[0].shots["Kite"].odds.needs == needs
    assert battle.play("fire", {"Hawk": lasers_at("Kite")}).events(Attack)[0].needs == needs


def two_enemies(hawk=None, **options):
    kite, crow = ship("Kite", "Raiders", (3, 0)), ship("Crow", "Raiders", (9, 0), tons=3_000)
    return Battle(hawk or ship("Hawk", "Navy"), kite, crow, **options).at("fire")


def crewed():
    hawk = replace(ship("Hawk", "Navy"), turrets={1: "Navy top", 2: "Navy belly"})
    others = (ship(name, f"Navy {name}") for name in ("top", "belly"))
    return Battle(hawk, *others, *two_enemies().setup.ships[1:]).at("fire")


def test_a_player_in_a_turret_aims_only_the_batteries_that_begin_with_hers():
    battle = crewed()
    orders = {"Navy": SINGLY, "Navy top": FireOrder(target="Crow"), "Navy belly": FireOrder(target=None)}
    order = crewed_fire.merged(battle.view("Navy"), battle["Hawk"], orders)
    assert [battery.target for battery in order.batteries[:4]] == ["Crow", None, "best", "best"]
    assert crewed_fire.merged(battle.view("Navy"), battle["Hawk"], {"Navy": SINGLY, "Navy top": FireOrder()}) == SINGLY
    assert [(b.turrets, b.target) for b in shown(battle, orders["Navy top"], "Navy top")] == [((1, 2, 3, 4), "Crow")]
    assert shown(battle, FireOrder(), "Navy belly") == []
    assert fire_orders.faults(battle.view("Navy top"), battle["Hawk"], FireOrder(target="nobody"))


@pytest.mark.parametrize(
    ("priority", "target"),
    [(Priority.EASIEST, "Kite"), (Priority.NEAREST, "Kite"), (Priority.LARGEST, "Crow"), (Priority.WEAKEST, "Crow")],
)
def test_the_priority_says_which_target_is_best_from_the_round_it_is_given(priority, target):
    battle = two_enemies().harm("Crow", hull_lost=500)
    battle.play("fire", {"Hawk": FireOrder(doctrine=Doctrine(priority=priority))})
    assert (battle.events(Attack)[0].target, battle["Hawk"].doctrine.priority) == (target, priority)


@pytest.mark.parametrize(("spend", "farthest"), [(Spend.NEVER, 0), (Spend.SURE, 18), (Spend.IN_REACH, 36)])
def test_standing_orders_say_when_missiles_are_spent(spend, farthest):
    def launches(distance):
        battle = facing(distance).play("fire", {"Hawk": FireOrder(doctrine=Doctrine(missiles=spend))})
        return bool(battle.play("launch").events(Launched))

    assert [launches(distance) for distance in (18, 19, 36, 37)] == [n <= farthest for n in (18, 19, 36, 37)]


@pytest.mark.parametrize(("guard", "fires"), [(Guard.NONE, True), (Guard.ALL, False)])
def test_silence_holds_beams_back_as_the_standing_orders_say(guard, fires):
    battle = amended(launched(facing(kite={})).play("movement"), "Kite", doctrine=Doctrine(guard=guard))
    order = fire_orders.default(battle.at("fire").view("Raiders"), battle["Kite"])
    assert bool(battle.play("fire", {"Kite": order}).events(Attack)) == fires


@pytest.mark.parametrize(("armor", "batteries"), [(0, 4), (30, 1)])
def test_silence_regroups_to_suit_the_target_if_so_ordered(armor, batteries):
    battle = amended(duel(armor=armor).at("fire"), "Hawk", doctrine=Doctrine(regroup=True))
    order = fire_orders.default(battle.view("Navy"), battle["Hawk"])
    assert sum(battery.weapon is LASER for battery in order.batteries) == batteries


def captains_targets(battle):
    return {battery.target for battery in doctrine.fire(battle.view("Navy"), battle["Hawk"]).batteries} - {None}


def test_the_captain_prefers_a_ship_it_must_defeat_and_spares_a_crippled_prize_and_its_partner():
    assert captains_targets(two_enemies()) == {"Kite"}
    defeat = Goal(side="Navy", objective=Objective.DEFEAT, ships=("Crow",))
    assert captains_targets(two_enemies(goals=(defeat,))) == {"Crow"}
    capture = Goal(side="Navy", objective=Objective.CAPTURE, ships=("Kite",))
    assert captains_targets(
        two_enemies(goals=(capture,)).harm("Kite", disabled=(System.MANEUVER,), weapon_losses=DISARMED)
    ) == {"Crow"}
    assert captains_targets(amended(two_enemies(), "Hawk", mooring=Mooring("Kite", True))) == {"Crow"}


def test_the_captain_fires_one_light_battery_at_a_prize_that_is_nearly_done():
    capture = Goal(side="Navy", objective=Objective.CAPTURE, ships=("Kite",))
    battle = facing(1, kite={"tons": 200}, goals=(capture,)).harm("Kite", hull_lost=90).at("fire")
    firing = [b for b in doctrine.fire(battle.view("Navy"), battle["Hawk"]).batteries if b.target]
    assert [len(battery.turrets) for battery in firing] == [1]


@pytest.mark.parametrize(("stored", "tenths"), [(0, 3), (1_500, 0)])
def test_the_captain_flickers_against_missiles_while_the_capacitors_have_room(stored, tenths):
    battle = launched(facing(kite={"black_globe": 3, "capacitors": 2_000})).play("movement").at("fire")
    amended(battle, "Kite", stored=stored)
    assert doctrine.fire(battle.view("Raiders"), battle["Kite"]).globe == tenths


def captains_launch(battle):
    battle.play("fire", {"Hawk": doctrine.fire(battle.at("fire").view("Navy"), battle["Hawk"])})
    return doctrine.launch(battle.at("launch").view("Navy"), battle["Hawk"])


def test_the_captain_bombards_the_site_of_its_goal():
    battle = above_a_port()
    battle = Battle(
        *battle.setup.ships,
        worlds=battle.setup.worlds,
        goals=(Goal(side="Navy", objective=Objective.BOMBARD, site="Port"),),
    )
    assert [aim.target for aim in captains_launch(battle).changes] == ["site:Port"]


def test_the_captain_uses_nuclear_missiles_and_spends_spare_rounds_on_high_intensity():
    assert captains_launch(facing(hawk={"nuclear": 9})).nuclear
    assert captains_launch(facing(hawk=BOMBER)).intense == 18, "of 39 rounds, it keeps 12"


def test_the_captain_sends_idle_missiles_at_a_salvo_that_threatens_it():
    battle = facing(30, kite={}).play("fire", {"Kite": declared((MISSILE, RACKS, "Hawk"))}).play("launch")
    battle.play("movement").play("movement")
    assert [aim.target for aim in captains_launch(battle).changes] == ["incoming"]


def test_a_default_battery_is_not_regrouped_by_naming_its_turrets_in_another_order():
    battle = Battle(replace(ship("Hawk", "Navy"), flawed=True), ship("Kite", "Raiders", (3, 0)))
    assert battle.play("fire", {"Hawk": declared((LASER, [4, 3, 2, 1], None))}, flaw=[6]).state.flaws == ("Hawk",)
