"""Starting fleets, mortgages and Book 2's months. Home is Regina's twin at TL15: MCr402,500 a year in peace."""

import pytest
from msgspec.structs import replace

from campaign.rules.stars import ruleset
from campaign.rules.stars.orders import Build, Orders, Payment, SellShips
from campaign.rules.stars.setup import BuildingTimes, Upkeep
from campaign.rules.stars.ships import book_2_months
from campaign.rules.stars.state import Budget
from tabletop.rules.ruleset import SPECTATORS
from tests.campaign.rules.drill import BLUE, HOME, MCR, RED, SEA, War, do, fleet, setup_of, ship, variant, war

CRUISER, TRADER = 314_082_000, 88_234_000
"""The list prices of a patrol cruiser and a free trader."""


def buy(design, count=1, at=HOME, **more):
    return Orders(build=(Build(design=design, at=at, count=count, pay=Payment.BUDGET, **more),))


def taxed(**options):
    return war([], fleet_years=10, budget_percent=100, **options)


def granted(credits):
    setup = setup_of([])
    return War(replace(setup, outfits=setup.outfits | {BLUE: replace(setup.outfits[BLUE], fleet_budget=credits)}))


def test_the_budget_is_ten_years_of_peace_a_fifth_of_it_for_older_ships_and_each_sides_secret():
    game = taxed()
    assert game.view().budgets == {BLUE: Budget(credits=4_025_000 * MCR, tech_level=15, newest=3_220_000 * MCR)}
    assert game.view(SPECTATORS).budgets == {}
    # A dreadnought is MCr838,845, and each sister 665,849.
    assert game.problems(buy("dreadnought", 4)) == []
    assert "a fifth of it is for older ships" in game.problems(buy("dreadnought", 5))[0]
    assert game.problems(Orders(build=buy("dreadnought", 4).build + buy("heavy-cruiser", 30).build)) == []
    assert (
        "the budget has" in game.problems(Orders(build=buy("dreadnought", 4).build + buy("heavy-cruiser", 34).build))[0]
    )


@pytest.mark.parametrize("news_by_ship", [False, True])
def test_a_starting_fleet_is_ready_and_armed_at_once_and_what_is_left_is_lost(news_by_ship):
    game, order = taxed(news_by_ship=news_by_ship), buy("patrol-cruiser", 3, name="Ant")
    preview = game.preview(order)
    assert preview.builds[0].price == CRUISER * (101 + 80 + 80) // 100
    assert preview.budget.credits == 4_025_000 * MCR - preview.builds[0].price
    assert "unspent, and will be lost" in preview.warnings[0]
    game.play(order)
    assert game.view().forces[0].fleets[0].name == "Home Squadron"
    assert game.stocks("Ant 3") == war([fleet("Main", HOME, ship("Ant"))]).stocks("Ant")
    assert game.state.forces[BLUE].credits == preview.credits
    assert "first week alone" in game.problems(buy("scout"))[0]


def test_a_side_that_orders_nothing_is_bought_the_warships_that_it_was_told_of():
    game = granted(1_000 * MCR)
    (warning,) = game.preview(Orders()).warnings
    suggested = [each for each in ruleset.suggest(game.view(), "orders").build if each.pay is Payment.BUDGET]
    designs = [each.design for each in game.play().state.forces[BLUE].ships.values()]
    assert designs == [each.design for each in suggested for _ in range(each.count)]
    assert designs[0] == "escort"
    assert all(design in warning for design in designs)
    assert game.state.forces[RED].ships == {}


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (buy("future"), "is TL16, and your best world is TL15"),
        (buy("scout", at=SEA), "a world that you hold"),
        (buy("scout", double_yard=True), "cannot be hurried"),
    ],
)
def test_what_a_budget_cannot_buy(order, cause):
    assert cause in taxed(designs={"future": variant("scout", tech_level=16)}).problems(order)[0]


def on_a_mortgage(design="free-trader", **more):
    return Orders(build=(Build(design=design, at=HOME, name="Hope", pay=Payment.MORTGAGE, **more),))


def test_a_mortgage_is_a_fifth_down_and_a_240th_a_month_for_480_months_from_delivery():
    game = war([], upkeep=Upkeep.RUNNING_COSTS, credits=20 * MCR)
    (quote,) = game.preview(on_a_mortgage()).builds
    assert (quote.price, quote.monthly, quote.weeks) == (TRADER * (20 + 1) // 100, TRADER // 240, 48 + 4)
    game.play(on_a_mortgage()).wait(50)
    assert (game.spent("building"), game.spent("mortgage"), game.ship("Hope").active) == (quote.price, 0, False)
    game.wait(4)
    assert game.spent("building") == quote.price
    assert game.spent("mortgage") == pytest.approx(quote.monthly, abs=4)
    assert game.ship("Hope").mortgaged_until == 51 + 480 * 4
    assert "belongs to the bank" in game.problems(do("New ships at Home", SellShips(ships=("Hope",))))[0]


@pytest.mark.parametrize(
    ("order", "options", "cause"),
    [
        (on_a_mortgage(), {"upkeep": Upkeep.BUDGET}, "A navy pays from its budget"),
        (on_a_mortgage("patrol-cruiser"), {}, "No bank lends on a warship"),
        (on_a_mortgage(extra_percent=10), {}, "no faster"),
        (on_a_mortgage(), {"credits": 18 * MCR}, "the treasury has MCr18"),
    ],
)
def test_when_a_bank_will_not_lend(order, options, cause):
    assert cause in war([], **{"upkeep": Upkeep.RUNNING_COSTS} | options).problems(order)[0]


@pytest.mark.parametrize(
    ("tons", "months"), [(30, 12), (100, 9), (150, 12), (400, 14), (500, 24), (1_000, 27), (5_000, 36), (5_100, None)]
)
def test_book_2s_months(tons, months):
    assert book_2_months(variant("ships-boat" if tons < 100 else "escort", tons=tons)) == months


@pytest.mark.parametrize(("design", "weeks"), [("free-trader", 11 * 4), ("destroyer", 34 * 4), ("carrier", 160)])
def test_a_campaign_can_build_by_book_2_as_far_as_it_goes(design, weeks):
    game = war([], building_times=BuildingTimes.BOOK_2)
    assert game.preview(Orders(build=(Build(design=design, at=HOME),))).builds[0].weeks == weeks + 4


def test_a_yard_does_not_charge_for_the_craft_that_it_does_not_deliver():
    (quote,) = war([]).preview(Orders(build=(Build(design="carrier", at=HOME),))).builds
    assert quote.price == 5_957_920_000 * 101 // 100
