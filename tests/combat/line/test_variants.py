"""Flexible batteries and missile magazines in the line of battle."""

from random import Random

import pytest

from combat.rules.line import ruleset
from combat.rules.line.events import Bombarded, Flaw, Resupplied, Volley
from combat.rules.line.orders import BatteryOrder, CombatOrder, Doctrine, FormationOrder, Posting, Warheads
from combat.rules.line.referee import FlawShip
from combat.rules.sites import Site
from shipyard.rules import ammunition, reloading, salvos
from shipyard.rules.batteries import Battery
from shipyard.rules.condition import Condition, WeaponLoss, Wreckage
from shipyard.rules.profile import Load, Magazine
from shipyard.rules.weapons import Weapon
from tests.combat.line.fleets import RESERVE, Battle, ship
from tests.combat.rules.positions import LASER, MISSILE, SAND, bay, triples

FIRE, HIGH_EXPLOSIVE = Doctrine(), Doctrine(warheads=Warheads.HIGH_EXPLOSIVE)
SINGLY = Doctrine(grouping={LASER: 1})
MISSES = [2] * 20


def mark(*mounts, **given):
    return ship("Mark", "Raider", *mounts, **{"spare_agility": 1} | given)


def fired(battle):
    return sorted((volley.batteries, volley.factor) for volley in battle.told(Volley))


def problems(battle, doctrine, of="squadrons"):
    order = CombatOrder(**{of: {"q1" if of == "squadrons" else "s1": doctrine}})
    return [problem.message for problem in ruleset.check(battle.view("Navy"), "combat", order)]


def quiver(rounds=4, nuclear=0, name="Firer", bombards=False, **given):
    """One bay of nine launchers, with three rounds ready and a magazine."""
    magazine = Magazine(mounts=(1,), large=True, high_explosive=9 * rounds, nuclear=9 * nuclear, bombards=bombards)
    return ship(name, "Navy", bay(MISSILE, 9, launchers=9), large_bays=True, magazines=(magazine,), **given)


def missiles(battle, name="Firer"):
    return ammunition.aboard(*battle.state.hull(battle[name]), MISSILE)


@pytest.mark.parametrize(("turrets", "batteries"), [(1, [(4, 3)]), (2, [(2, 4)]), (4, [(1, 5)])])
def test_four_triple_turrets_are_regrouped(turrets, batteries):
    battle = Battle(ship("Firer", "Navy", triples(4, LASER)), mark())
    assert fired(battle.round({"Firer": Doctrine(grouping={LASER: turrets})})) == batteries


@pytest.mark.parametrize(("turrets", "lost"), [(1, 3), (2, 6), (4, 3)])
def test_a_weapon_hit_falls_on_the_grouping_in_force(turrets, lost):
    battle = Battle(ship("Firer", "Navy", triples(1, LASER)), mark(triples(4, LASER)))
    battle.round({"Firer": FIRE, "Mark": Doctrine(target=None, grouping={LASER: turrets})}, volleys=[12, 8])
    assert sum(count for _, count in battle.inside("Mark").condition.weapon_losses[0].losses) == lost


def test_a_battery_without_a_gunner_is_named_and_without_a_computer_the_default_applies():
    halves = tuple(BatteryOrder(weapon=LASER, turrets=turrets) for turrets in ((1, 2), (3, 4)))
    battle = Battle(ship("Firer", "Navy", triples(4, LASER), turret_gunners=1), mark())
    assert problems(battle, Doctrine(batteries=halves), "ships") == [
        "Firer: The battery of beam lasers in turrets 3–4 has no gunner."
    ]
    blind = ship("Firer", "Navy", triples(4, LASER), condition=Condition(wreckage=(Wreckage.COMPUTER,)))
    assert fired(Battle(blind, mark(computer=0)).round({"Firer": SINGLY})) == [(1, 5)]


def test_a_fatal_flaw_strikes_on_a_six_when_the_batteries_are_regrouped():
    battle = Battle(ship("Firer", "Navy", triples(4, LASER), flawed=True), mark())
    assert battle.round({"Firer": FIRE}, volleys=MISSES).told(Flaw) == []
    assert fired(battle.round({"Firer": SINGLY}, flaw=[5], volleys=MISSES)) == [(4, 3)]
    assert fired(battle.round({"Firer": SINGLY}, flaw=[6], volleys=MISSES)) == [(1, 5)]
    assert battle.view("Raider").ships["s1"].figures.wreckage == ()


def test_the_referee_gives_a_flaw_that_its_owner_cannot_see():
    battle = Battle(ship("Firer", "Navy", triples(4, LASER)), mark())
    before = battle.view("Navy")
    assert battle.edit(FlawShip(battle["Firer"].id)).view("Navy") == before
    assert fired(battle.round({"Firer": SINGLY}, flaw=[6], volleys=MISSES)) == [(1, 5)]


@pytest.mark.parametrize(
    ("doctrine", "options", "fault"),
    [
        (SINGLY, {"flexible_batteries": False}, "Batteries are not flexible in this battle."),
        (Doctrine(together=True), {}, "Fighters do not join their weapons in this battle."),
        (Doctrine(target="s1"), {}, "No enemy squadron or ship has the id 's1'."),
        (Doctrine(targets={SAND: "best"}), {}, "Sandcasters only defend."),
        (Doctrine(bombard="Atlantis"), {}, "The enemy has no site called 'Atlantis'."),
    ],
)
def test_what_cannot_be_ordered_is_refused_with_its_reason(doctrine, options, fault):
    assert problems(Battle(quiver(), mark(), options=options), doctrine) == [f"Firer: {fault}"]


def test_missiles_run_out_unless_nothing_is_counted():
    battle = Battle(quiver(rounds=2), ship("Escort", "Navy"), mark())
    assert [len(fired(battle.round({"Firer": FIRE}, volleys=MISSES))) for _ in range(6)] == [1, 1, 1, 1, 1, 0]
    assert missiles(battle) == 0
    endless = Battle(quiver(rounds=2), mark(), options={"count_ammunition": False})
    assert all(endless.round({"Firer": FIRE}, volleys=MISSES).told(Volley)[0].nuclear for _ in range(6))


def test_a_turret_holds_three_shots_and_is_reloaded_in_a_round_when_it_does_not_fire():
    battle = Battle(ship("Firer", "Navy", triples(1, MISSILE), missiles=9), mark())
    assert [len(fired(battle.round({"Firer": FIRE}, volleys=MISSES))) for _ in range(7)] == [1, 1, 1, 0, 1, 1, 1]
    assert battle.state.outcome.winner == "Raider"


def test_nuclear_missiles_are_fired_while_they_last_and_may_be_fired_as_high_explosive():
    battle = Battle(quiver(rounds=1, nuclear=2), mark())
    doctrines = (HIGH_EXPLOSIVE, FIRE, HIGH_EXPLOSIVE, FIRE)
    warheads = [battle.round({"Firer": each}, volleys=MISSES).told(Volley)[0].nuclear for each in doctrines]
    assert (warheads, missiles(battle)) == ([False, True, False, False], 18)


@pytest.mark.parametrize(("rounds", "bonus", "spent"), [(36, 4, 36), (20, 3, 18), (6, 2, 9), (1, 1, 3)])
def test_high_intensity_fire_spends_its_rounds_once_a_battle(rounds, bonus, spent):
    battle = Battle(
        quiver(rounds), mark(bay(Weapon.REPULSOR, 1), triples(1, LASER)), options={"intense_fire_damage": True}
    )
    hit, *_, damage = stages = battle.round({"Firer": Doctrine(intense=36)}).told(Volley)[0].stages
    assert [stage.modifiers["high_intensity"] for stage in (hit, stages[1], damage)] == [bonus, bonus, -bonus]
    assert missiles(battle) == 9 * (rounds + 3 - spent)
    assert ruleset.default_order(battle.view("Navy"), "combat").squadrons["q1"].intense == 0
    again = battle.round({"Firer": Doctrine(intense=36)}).told(Volley)
    assert not any("high_intensity" in volley.stages[0].modifiers for volley in again)


def test_taking_missiles_straight_from_the_magazines_comes_to_firing_and_reloading():
    rng, profile = Random(1), quiver(rounds=12, nuclear=5).profile
    for _ in range(40):
        quick = slow = Condition()
        for _ in range(8):
            nuclear = rng.random() < 0.5 and not salvos.without_nuclear(profile, quick, (1,))
            rounds = salvos.most_rounds(profile, quick, (1,), rng.choice((1, 1, 3, 9)))
            quick = salvos.after_salvo(profile, quick, (1,), rounds, nuclear=nuclear)
            slow = (nuclear and ammunition.armed_with_nuclear(profile, slow, (1,))) or slow
            slow = ammunition.after_firing(profile, slow, Battery(MISSILE, (1,)), rounds)
            quick, slow = (reloading.after_reloading(profile, each, 0, ()) for each in (quick, slow))
            assert quick == slow


def test_an_empty_ship_falls_back_and_takes_a_hundred_tons_by_hatch_in_the_reserve():
    empty = Condition(drawn={1: {Load.LARGE: 360}}, fired={MISSILE: {1: 27}})
    tender = ship("Tender", "Navy", mounts=(), magazines=(Magazine(large=True, high_explosive=1_000),))
    battle = Battle(quiver(40, condition=empty), tender, ship("Screen", "Navy"), mark())
    battle.round(postings={"Firer": Posting(when_empty=True)})
    assert (battle["Firer"].station, battle.told(Resupplied)) == ("reserve", [Resupplied("s2", "s1", 166, 0)])
    assert missiles(battle) + missiles(battle, "Tender") == 1_000
    assert (fired(battle.round({"Firer": FIRE})), battle.told(Resupplied)) == ([(1, 9)], [])


def test_fighters_of_a_squadron_fire_as_one_battery():
    wing = [ship(f"F{n}", "Navy", triples(1, LASER), tons=20, squadron="F", computer=2 + (n > 0)) for n in range(12)]
    battle = Battle(*wing, mark(computer=2), options={"squadron_fire": True})
    battle.round({"F0": Doctrine(together=True)}, volleys=MISSES)
    assert sorted((len(v.firers), v.factor, v.stages[0].modifiers.get("computer")) for v in battle.told(Volley)) == [
        (2, 4, None),
        (10, 8, 1),
    ]


def test_a_bay_splits_between_its_two_gunners_and_spends_one_round():
    battle = Battle(quiver(), mark(), options={"split_bays": True}).round({"Firer": Doctrine(split=3)})
    assert (fired(battle), missiles(battle)) == ([(1, 4), (1, 5)], 9 * 6)


def test_missile_racks_cast_sand_from_the_stores():
    battle = Battle(
        ship("Firer", "Navy", triples(1, LASER)), mark(triples(1, MISSILE), sand=6), options={"racks_fire_sand": True}
    ).round({"Firer": FIRE, "Mark": Doctrine(racks_cast_sand=True)}, volleys=[12, 6])
    assert [(v.stages[1].name, v.through) for v in battle.told(Volley)] == [("sandcasters, factor 4", 0)]
    assert ammunition.aboard(*battle.state.hull(battle["Mark"]), SAND) == 3


def siege(*besiegers, **more):
    port = Site(name="Port", side="Raider", defence=9, to_capitulate=2)
    return Battle(*besiegers, ship("Screen", "Navy"), mark(), sites=(port,), **more)


def test_a_deep_magazine_bombards_from_the_reserve_until_the_site_capitulates():
    orders = {"doctrines": {"Firer": Doctrine(bombard="Port")}, "postings": {"Firer": RESERVE}}
    assert siege(quiver()).round(**orders).told(Bombarded) == []
    battle = siege(quiver(36, bombards=True))
    # Factor 9 hits on 2, and passes defences of 9 on 5.
    assert [battle.round(**orders, volleys=[2, past]).state.sites["Port"].hits for past in (4, 5, 5)] == [0, 1, 2]
    assert (battle.state.outcome.winner, missiles(battle)) == ("Navy", 9 * 36)


def test_deadfall_is_dropped_and_a_siege_that_runs_out_of_time_fails():
    battle = siege(ship("Bomber", "Navy", deadfall=50, reserve=True), round_limit=1)
    battle.round({"Bomber": Doctrine(bombard="Port")})
    assert (battle.inside("Bomber").condition.dropped, battle.state.outcome.winner) == (5, "Raider")


def test_the_preview_gives_the_hits_of_a_bombardment_and_says_that_the_line_cannot_bombard():
    battle, orders = siege(quiver(36, bombards=True)), CombatOrder(squadrons={"q1": Doctrine(bombard="Port")})

    def previewed(posting):
        draft = {"formation": FormationOrder(squadrons={"q1": posting}), "combat": orders}
        return ruleset.preview(battle.view("Navy"), draft)

    # Factor 9 always hits, and passes defences of 9 on 30 throws of 36.
    assert previewed(RESERVE).bombing == {"q1": 0.83}
    assert previewed(Posting()).bombing == {}
    assert "Post them to the reserve" in previewed(Posting()).notes["q1"][0]


@pytest.mark.parametrize(("lost", "drawn"), [(1, True), (2, False)])
def test_nuclear_missiles_behind_a_dead_bay_do_not_keep_a_battle_going(lost, drawn):
    magazines = Magazine(mounts=(1,), nuclear=90), Magazine(mounts=(2,), high_explosive=90)
    condition = Condition(weapon_losses=(WeaponLoss(MISSILE, ((lost, 9),)),))
    firer = ship(
        "Firer", "Navy", bay(MISSILE, 9, count=2, launchers=9), magazines=magazines, condition=condition, armor=15
    )
    battle = Battle(firer, ship("Mark", "Raider", bay(MISSILE, 9, launchers=9), armor=15)).round()
    assert (battle.state.outcome is not None) is drawn
