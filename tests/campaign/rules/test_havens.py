"""Where ships go when they jump out of a battle at Border: Outpost is a parsec off, Fort two and Market three."""

import pytest

from campaign.rules.meetings import Fate
from campaign.rules.stars.edits import ChooseHaven
from tabletop.rules.ruleset import SPECTATORS, IllegalEdit
from tests.campaign.rules.drill import BLUE, BORDER, FORT, HOME, MARKET, OUTPOST, RED, TON, VOID, fleet, ship, war

JUMPED = {"fate": Fate.JUMPED}


def battle(*ships, **options):
    return war([fleet("Main", BORDER)], [fleet("Guard", BORDER, ship("Fox"), *ships)], **options).load().play()


def choose(game, to, seat=RED):
    return game.edit(ChooseHaven(seat=seat, meeting=game.state.meetings[0].id, to=to))


@pytest.mark.parametrize("news_by_ship", [False, True])
def test_ships_jump_to_the_haven_that_their_side_chose_and_no_other_side_learns_of_it(news_by_ship):
    game = battle(news_by_ship=news_by_ship)
    game.records = []
    before, full = (game.sent(BLUE), game.view(SPECTATORS)), game.stocks("Fox", RED)["fuel"]
    choose(game, MARKET)
    assert (game.sent(BLUE), game.view(SPECTATORS)) == before
    assert game.view(RED).havens[0].chosen == MARKET
    game.result(BLUE, Fox=JUMPED)
    assert game.stocks("Fox", RED)["fuel"] == full - 3 * 40 * TON
    assert game.play().fleets(RED)["Guard"].at == MARKET


def test_a_choice_can_be_taken_back():
    assert choose(choose(battle(), OUTPOST), None).result(BLUE, Fox=JUMPED).fleets(RED)["Guard"].bound_for == FORT


def test_ships_that_cannot_all_reach_the_haven_keep_together_and_get_as_near_as_is_safe():
    game = battle(ship("Gnu", "corsair"))
    offered = [(each.at, each.parsecs, each.for_all) for each in game.view(RED).havens[0].worlds]
    assert offered == [(OUTPOST, 1, True), (FORT, 2, True), (MARKET, 3, False)]
    assert choose(game, MARKET).result(BLUE, Fox=JUMPED, Gnu=JUMPED).fleets(RED)["Guard"].bound_for == OUTPOST


@pytest.mark.parametrize("to", [HOME, VOID, BORDER])
def test_a_haven_is_another_world_in_reach(to):
    with pytest.raises(IllegalEdit, match="another world within the jump"):
        choose(battle(), to)


def test_a_haven_is_chosen_only_by_a_side_in_the_battle_and_while_it_lasts():
    with pytest.raises(IllegalEdit, match="no such battle"):
        choose(battle(), FORT, "Stranger")
    with pytest.raises(IllegalEdit, match="no such battle"):
        choose(battle().result(None), FORT)
