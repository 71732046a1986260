import pytest

from combat.rules.vector import steering
from combat.rules.vector.gunnery_events import (
    BurntOut,
    Defence,
    Evasion,
    HullHit,
    Launched,
    PointDefence,
    Reloaded,
    Strike,
)
from combat.rules.vector.gunnery_orders import Aim, FireOrder, LaunchOrder, PointDefenceOrder
from combat.rules.vector.orders import Plot
from shipyard.rules.profile import Mounts
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import ORIGIN, Hex, disc
from tests.combat.rules.positions import LASER, MISSILE, Battle, bay, declared, duel, lasers_at, ship, triples

NINE_AT_KITE = declared((MISSILE, [5, 6, 7], "Kite"))
UNARMED = {"mounts": ()}


def launch(battle, order=NINE_AT_KITE):
    return battle.play("fire", {"Hawk": order}).play("launch")


def arriving(order=NINE_AT_KITE, kite=None, **figures):
    return launch(duel(6, **figures), order).play("movement").play("fire", kite and {"Kite": kite})


def test_a_salvo_is_one_missile_a_launcher_and_starts_on_its_ships_vector():
    battle = launch(Battle(ship("Hawk", "Navy", (1, 1), (2, 0)), ship("Kite", "Raiders", (9, 0))))
    (salvo,) = battle.state.salvos.values()
    assert (salvo.missiles, salvo.at, salvo.vector) == (9, Hex(1, 1), Hex(2, 0))
    assert battle["Hawk"].figures.missiles == 27 + 18 - 9


@pytest.mark.parametrize(("distance", "rounds"), [(6, 1), (7, 2), (18, 2), (19, 3), (36, 3)])
def test_a_salvo_has_six_g_for_three_rounds(distance, rounds):
    battle = launch(duel(distance))
    attacking = [next(iter(battle.play("movement").state.salvos.values())).attacking for _ in range(rounds)]
    assert attacking == [False] * (rounds - 1) + [True]


def test_a_salvo_that_cannot_arrive_burns_out():
    battle = launch(duel(37)).play("movement").play("movement").play("movement")
    assert (battle.state.salvos, battle.events(BurntOut)) == ({}, [BurntOut("Navy", 9)])


@pytest.mark.parametrize("drift", [ORIGIN, Hex(3, -1), Hex(-4, -3)])
def test_a_salvo_reaches_a_coasting_target_in_the_round_foretold(drift):
    for start in disc(40):
        gap, closing = start, drift
        rounds = steering.rounds_to_intercept(gap, closing, 6)
        for _ in range(rounds if rounds <= 3 else 0):
            closing -= steering.intercept(gap, closing, 6)
            gap += closing
        assert gap == ORIGIN or rounds > 3, start


def test_a_salvo_moves_after_the_ships():
    battle = launch(duel(2)).play("maneuver", {"Kite": Plot(to=Hex(2, 4))}).play("movement")
    assert [(salvo.at, salvo.attacking) for salvo in battle.state.salvos.values()] == [(Hex(2, 4), True)]


def test_a_salvo_cannot_strike_a_ghost_even_where_the_ship_truly_is():
    battle = launch(duel(6)).play("detection").play("movement")
    assert [(salvo.at, salvo.attacking) for salvo in battle.state.salvos.values()] == [(Hex(6, 0), False)]


def test_point_defence_is_up_to_three_attacks_each_two_worse_and_every_hit_kills():
    battle = arriving().play("point_defence", point_defence=[6, 10, 9])
    assert [(shot.needs, shot.kills) for shot in battle.events(PointDefence)] == [(12, 3), (10, 1), (8, 0)]
    assert battle.events(Strike)[0].missiles == 5


def test_a_single_laser_has_a_single_attack():
    assert len(arriving(mounts=(Mounts(weapons=(LASER,)),)).play("point_defence").events(PointDefence)) == 1


def test_beams_that_fired_or_are_told_not_to_do_not_defend():
    assert not arriving(kite=lasers_at("Hawk")).play("point_defence").events(PointDefence)
    assert not arriving().play("point_defence", {"Kite": PointDefenceOrder(beams=False)}).events(PointDefence)


def test_kills_come_off_the_largest_salvo_first():
    battle = arriving(declared((MISSILE, [5], "Kite"), (MISSILE, [6, 7], "Kite"))).play(
        "point_defence", point_defence=[6]
    )
    assert [strike.missiles for strike in battle.events(Strike)] == [3, 3]


@pytest.mark.parametrize(("gunner", "pilot", "hits"), [(10, 10, 0), (11, 10, 0), (8, 10, 2), (5, 16, 9)])
def test_a_salvo_must_win_its_contest_and_scores_the_winning_margin(gunner, pilot, hits):
    battle = arriving(**UNARMED).play("point_defence", strike=[gunner], evade=[pilot])
    assert battle.events(Strike)[0].hits == hits
    assert battle.state.salvos == {}, "it attacks once"


def test_a_ship_that_cannot_maneuver_does_not_roll():
    battle = arriving(maneuver=0, **UNARMED).play("point_defence", strike=[9])
    assert (battle.events(Evasion), battle.events(Strike)[0].hits) == ([], 3)


def test_a_salvo_strikes_at_the_factor_of_the_missiles_left():
    battle = arriving().play("point_defence", point_defence=[6, 10], strike=[10], evade=[11])
    assert [defence.needs for defence in battle.events(Defence)] == [5 + 4 - 2]
    assert [hit.multiplier for hit in battle.events(HullHit)] == [2 * 2]


def test_a_repulsor_tries_to_stop_one_missile():
    battle = arriving(mounts=(bay(Weapon.REPULSOR, 2),)).play("point_defence", strike=[9], evade=[11])
    assert [(d.defence, d.needs, d.stopped) for d in battle.events(Defence)] == [("repulsor", 15 + 2 - 3, True)]
    assert len(battle.events(HullHit)) == 1


def test_sand_spent_on_beams_is_not_there_for_missiles():
    battle = launch(duel(3)).play("movement").play("fire", {"Hawk": lasers_at("Kite")}, attack=[13], penetrate=[2])
    battle.play("point_defence", strike=[10], evade=[11])
    assert (len(battle.events(HullHit)), battle.events(Defence)) == (1, [])


def test_launchers_hold_three_shots_and_their_gunners_reload_instead_of_firing():
    battle = duel(30)
    assert [len(launch(battle).events(Launched)) for _ in range(3)] == [1, 1, 1]
    assert not battle.events(Reloaded)
    launch(battle)
    assert (battle.events(Launched), battle.events(Reloaded)) == ([], [Reloaded("Hawk", MISSILE, 18)])
    assert launch(battle).events(Launched)[0].missiles == 6


def test_a_bay_launches_one_missile_a_launcher_at_its_own_factor():
    battle = Battle(
        ship("Hawk", "Navy", mounts=(bay(MISSILE, 9, launchers=7),)), ship("Kite", "Raiders", (6, 0), **UNARMED)
    )
    launch(battle, FireOrder()).play("movement").play("point_defence", strike=[10], evade=[11], damage=[1])
    assert (battle.events(Strike)[0].missiles, battle.events(HullHit)[0].points) == (7, 81)


def test_a_launch_order_can_hold_back_or_turn_a_battery():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (6, 0)), ship("Crow", "Raiders", (7, 0)))
    battle.play("fire", {"Hawk": declared(*[(MISSILE, [turret], "Kite") for turret in (5, 6, 7)])})
    battle.play("launch", {"Hawk": LaunchOrder(changes=(Aim(turret=5, target=None), Aim(turret=6, target="Crow")))})
    assert [salvo.target for salvo in battle.events(Launched)] == ["Crow", "Kite"]


def test_a_launch_cannot_give_a_gunner_a_second_target():
    hawk = ship("Hawk", "Navy", mounts=(Mounts(weapons=(LASER, MISSILE)),))
    battle = Battle(hawk, ship("Kite", "Raiders", (6, 0)), ship("Crow", "Raiders", (7, 0)))
    battle.play("fire", {"Hawk": FireOrder(target="Kite")}).at("launch")
    assert "one target" in battle.faults("launch", "Hawk", LaunchOrder(changes=(Aim(turret=1, target="Crow"),)))


@pytest.mark.parametrize(("target", "salvos"), [("best", 0), ("Kite", 1)])
def test_missiles_go_after_a_ship_disabled_since_only_if_it_was_named(target, salvos):
    hawk = ship("Hawk", "Navy", mounts=(triples(1, MISSILE),))
    battle = Battle(hawk, ship("Kite", "Raiders", (6, 0)), ship("Crow", "Raiders", (60, 0)))
    battle.play("fire", {"Hawk": FireOrder(target=target)}).harm("Kite", hull_lost=538).play("launch")
    assert len(battle.state.salvos) == salvos
