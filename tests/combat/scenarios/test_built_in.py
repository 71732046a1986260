"""The scenarios that come with the game, between computer captains."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from combat import scenarios
from combat.rules.vector import ruleset
from combat.scenarios import built_in
from shipyard.rules.sheet import sheet_of
from tabletop.rules.match import Match

GAMES = 30
TURNS_ON = {
    "first-duel": "Moved",
    "ambush": "Emerged",
    "jump-limit": "Voyaged",
    "gas-giant": "Detected",
    "boarding": "Boarders",
    "convoy": "Emerged",
    "bombardment": "Bombarded",
    "carrier-strike": "CraftLaunched",
}


def played(setup, game):
    """The winner, and the kinds of event on the way."""
    match = Match(ruleset, setup, bytes([game]))
    step, kinds = match.start(match.sides), set()
    while not (outcome := match.status(step.state).outcome):
        step = match.advance(step.state, {}, match.sides)
        kinds |= {type(record.event).__name__ for record in step.records}
    return outcome.winner, kinds


@pytest.mark.parametrize(("id", "event"), TURNS_ON.items())
def test_either_side_can_win_and_the_rule_that_it_is_about_comes_into_play(id, event):
    setup = built_in()[id].setup()
    winners, kinds = zip(*(played(setup, game) for game in range(GAMES)), strict=True)
    assert set(winners) >= {seat.side for seat in setup.seats}
    assert sum(event in each for each in kinds) >= GAMES / 5


def test_every_file_is_offered_and_its_designs_keep_the_rules():
    assert {path.stem for path in Path(scenarios.__file__).parent.glob("*.toml")} == set(built_in())
    designs = [design for each in built_in().values() for design in getattr(each, "designs", {}).values()]
    assert [problem.text for design in designs for problem in sheet_of(design).problems] == []


def test_the_captain_times_an_unhurried_jump_for_the_first_hex_past_the_limit():
    setup = built_in()["jump-limit"].setup()
    runner, customs = setup.ships
    match = Match(ruleset, replace(setup, ships=(runner, replace(customs, at=customs.at * 20))), b"")
    state = match.start(match.sides).state
    while not state.outcome:
        state = match.advance(state, {}, match.sides).state
    # From hex 2 at speed 2, burning 3 G, it passes 7, 15, 26, 40, 57 and 77, and the limit of 80 in round 7.
    assert (state.outcome.winner, state.round) == ("Runner", 7)
