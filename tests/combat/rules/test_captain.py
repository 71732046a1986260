from random import Random

import pytest
from msgspec.structs import replace

from combat import simulator
from combat.proving.figures import figures
from combat.rules.vector import ruleset
from combat.rules.vector.events import Detected
from combat.scenarios import built_in
from tabletop.rules.hexes import disc
from tabletop.rules.match import Match
from tests.combat.rules.positions import LASER, MISSILE, declared, duel, setup_of, ship
from tests.combat.rules.random_play import random_orders


def against_random(setup, game):
    """Whether the captain, on each side in turn, beats random legal orders."""
    rng, match = Random(game), Match(ruleset, setup, f"random/{game}".encode())
    side = sorted(set(match.sides.values()))[game % 2]
    computer = [seat for seat in match.sides if match.sides[seat] == side]
    state = match.start(computer).state
    while not (status := match.status(state)).outcome:
        others = [seat for seat in status.playing if seat not in computer]
        commits = {
            seat: random_orders(rng, match.view(state, match.viewer(seat)), match.covered(status)) for seat in others
        }
        state = match.advance(state, commits, computer).state
    return status.outcome.winner == side


@pytest.mark.parametrize(("scenario", "games"), [("duel", 200), ("skirmish", 20)])
def test_the_captain_beats_random_legal_orders_nine_times_in_ten(scenario, games):
    setup = built_in()[scenario].setup()
    assert sum(against_random(setup, game) for game in range(games)) >= 0.9 * games


def test_like_ships_win_alike_and_few_duels_are_undecided():
    setup = built_in()["duel"].setup()
    summary = figures(simulator.play_batch("vector", setup, 0, range(500)))
    assert 0.45 <= summary.wins["Navy"] / (summary.games - summary.draws) <= 0.55
    assert summary.draws < 0.1 * summary.games


def test_no_direction_on_the_map_is_favoured():
    setup = built_in()["duel"].setup()
    turned = replace(setup, ships=tuple(replace(s, at=s.at * -1, vector=s.vector * -1) for s in setup.ships))
    assert list(simulator.play_many("vector", setup, 0, 40, 1)) == list(simulator.play_many("vector", turned, 0, 40, 1))


def test_the_captain_finds_and_beats_a_small_silent_ship_anywhere_on_the_field():
    for game, lair in enumerate(Random(0).sample(disc(58), 40)):
        lurker = ship("Kite", "Raiders", (lair.q, lair.r), known=False, silent=True, tons=100, mounts=())
        match = Match(ruleset, setup_of(ship("Hawk", "Navy"), lurker), bytes([game]))
        state = match.start(["Navy"]).state
        while not state.outcome:
            state = match.advance(state, {}, ["Navy"]).state
        assert [each.name for each in state.ships.values() if each.fate] == ["Kite"], lair


def test_the_skirmish_is_fought_in_fog():
    late = 0
    for game in range(10):
        match = Match(ruleset, built_in()["skirmish"].setup(), bytes([game]))
        step = match.start(match.sides)
        assert any(len(tracks) < 6 for tracks in step.state.tracks.values())
        while step.state.round < 4:
            step = match.advance(step.state, {}, match.sides)
            found = [r for r in step.records if isinstance(r.event, Detected) and r.round >= 3]
            late += bool(found)
    assert late >= 10


def test_the_captain_surrenders_after_three_rounds_with_no_usable_weapon():
    battle = duel(mounts=())
    wishes = [ruleset.suggest(battle.play("repair").view("Raiders"), "detection")["Kite"].surrender for _ in range(3)]
    assert wishes == [False, False, True]


def test_the_captain_holds_beams_back_for_missiles_when_it_has_no_good_shot():
    battle = duel(18).play("fire", {"Kite": declared((MISSILE, [5, 6, 7], "Hawk"))}).play("launch")
    order = ruleset.suggest(battle.play("movement").play("movement").view("Navy"), "fire")["Hawk"]
    assert any(battery.weapon is LASER and battery.target is None for battery in order.batteries)
