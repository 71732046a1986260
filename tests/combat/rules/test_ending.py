import pytest
from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_orders import FireOrder
from combat.rules.vector.orders import DetectionOrder
from combat.rules.vector.setup import Stops
from combat.scenarios import built_in
from tabletop.rules.match import Match
from tests.combat.rules.positions import LASER, MISSILE, Battle, declared, duel, lasers_at, ship, triples

SURRENDER = DetectionOrder(surrender=True)


def test_the_last_side_in_action_wins():
    assert duel().play("detection", {"Kite": SURRENDER}).state.outcome.winner == "Navy"


def test_mutual_kills_end_the_battle_in_a_draw():
    bare = {"mounts": (triples(4, LASER),), "tons": 100}
    battle = Battle(ship("Hawk", "Navy", **bare), ship("Kite", "Raiders", (1, 0), **bare))
    battle.play("fire", {"Hawk": FireOrder(), "Kite": FireOrder()}, attack=[13, 13])
    assert battle["Hawk"].fate == battle["Kite"].fate == "destroyed"
    assert (battle.state.outcome.winner, battle.state.playing) == (None, ())


def test_missiles_that_have_arrived_strike_before_a_winner_is_named():
    battle = duel().harm("Hawk", hull_lost=530).harm("Kite", hull_lost=530)
    battle.play("fire", {"Kite": declared((MISSILE, [5, 6, 7], "Hawk"))}).play("launch").play("movement")
    assert battle.play("fire", {"Hawk": lasers_at("Kite")}, attack=[13]).state.outcome is None
    assert battle.play("point_defence", strike=[10], evade=[11]).state.outcome.winner is None


def test_a_beaten_seat_is_not_playing_while_the_others_fight_on():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (3, 0)), ship("Crow", "Pirates", (6, 0)))
    battle.play("detection", {"Kite": SURRENDER})
    assert (battle.state.playing, battle.state.outcome) == (("Navy", "Pirates"), None)


@pytest.mark.parametrize(("distance", "speed", "winner"), [(61, 1, "Navy"), (60, 1, None), (61, 0, None)])
def test_a_side_that_draws_out_of_reach_leaves_the_field(distance, speed, winner):
    outcome = duel(distance, vector=(speed, 0)).play("repair").state.outcome
    assert (outcome and outcome.winner) == winner


def test_ships_that_part_within_the_field_fight_on():
    battle = Battle(ship("Hawk", "Navy", (-40, 0)), ship("Kite", "Raiders", (45, 0), (1, 0)))
    assert battle.play("repair").state.outcome is None


def test_the_round_limit_is_a_draw():
    battle = Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (50, 0)), round_limit=2)
    assert battle.play("repair").state.outcome is None
    assert (battle.play("repair").state.outcome.winner, battle.state.round) == (None, 2)


@pytest.mark.parametrize("stops", Stops)
@pytest.mark.parametrize("scenario", ["duel", "skirmish"])
def test_default_orders_alone_end_a_battle(scenario, stops):
    match = Match(ruleset, replace(built_in()[scenario], stops=stops).setup(), b"silence")
    state = match.start(()).state
    for _ in range(60 * 6):
        state = state if state.outcome else match.advance(state, {}, ()).state
    assert state.outcome
