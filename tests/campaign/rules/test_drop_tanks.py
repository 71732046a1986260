"""A 400-ton jump-3 ship, with a plant that burns 4 tons a week, and 120 tons of fuel outside its hull."""

from decimal import Decimal

from campaign.rules.meetings import Fate
from campaign.rules.stars.orders import FitTanks, Jump, Refuel
from shipyard.rules.design import Fuel
from tests.campaign.rules.drill import BORDER, HOME, MARKET, RED, ROCK, SEA, TON, VOID, do, fleet, ship, variant, war

RIDER = {"rider": variant("patrol-cruiser", fuel=Fuel(drop_tanks=Decimal(120)))}


def rider(at, *red):
    return war([fleet("Main", at, ship("Ant", "rider"))], red, designs=RIDER)


def test_tanks_that_are_kept_count_toward_the_tonnage():
    """The drive is 16 tons, which is 3% of 520: jump-2."""
    game = rider(HOME)
    assert "makes jump-2" in game.problems(do("Main", Jump(to=ROCK)))[0]
    assert game.play(do("Main", Jump(to=SEA))).stocks("Ant")["fuel"] == (136 - 2 * 52 - 4) * TON
    assert game.play(do("Main", Refuel())).stocks("Ant")["fuel"] == 136 * TON


def test_tanks_that_are_dropped_feed_the_whole_jump_and_must_be_bought_again():
    game = rider(BORDER)
    assert game.choices().fleets["Main"].reach_dropping == 3
    game.play(do("Main", Jump(to=MARKET, drop_tanks=True)))
    assert game.stocks("Ant")["fuel"] == (16 - 4) * TON
    assert "needs 40 tons" in game.problems(do("Main", Jump(to=VOID)))[0]
    game.play(do("Main", FitTanks(), Refuel()))
    assert (game.spent("drop tanks"), game.stocks("Ant")["fuel"]) == (10_000 + 120 * 1_000, 136 * TON)


def test_a_ship_has_its_tanks_after_a_battle_unless_it_jumped_out():
    def after(fate):
        return rider(BORDER, fleet("Guard", BORDER)).play().result(RED, Ant={"fate": fate}).ship("Ant").tanks

    assert (after(Fate.WITHDRAWN), after(Fate.JUMPED)) == (120 * TON, None)
