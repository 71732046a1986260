import pytest

from campaign.rules.forces import Stance
from campaign.rules.orders import Party, Transfer
from campaign.rules.stars.orders import Buy, Jump, Refuel, Restock, Sell, SellShips, Source
from campaign.rules.stars.setup import DepotPlan, Upkeep
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.design import Fuel
from shipyard.rules.profile import Load
from shipyard.rules.weapons import Weapon
from tests.campaign.rules.drill import (
    BORDER,
    GIANT,
    HOME,
    MARKET,
    OUTPOST,
    ROCK,
    SEA,
    TON,
    do,
    fleet,
    ship,
    variant,
    war,
)

LOW = Condition(fuel_lost=100 * TON)
DESIGNS = {
    "crude": variant("patrol-cruiser", fuel=Fuel(scoops=True)),
    "sphere": variant("patrol-cruiser", configuration=5),
    "frame": variant("patrol-cruiser", configuration=7, fuel=Fuel()),
    "huge frame": variant("supply-ship", configuration=7, fuel=Fuel()),
}


def sources(game):
    return {each.task.source: each for each in game.choices().fleets["Main"].refuel if not each.why_not}


def thirsty(at, *designs, **more):
    ships = (ship(f"Ship {n}", design, condition=LOW) for n, design in enumerate(designs or ["patrol-cruiser"]))
    return war([fleet("Main", at, *ships)], designs=DESIGNS, **more)


@pytest.mark.parametrize(
    ("at", "offered"),
    [
        (HOME, {Source.REFINED, Source.UNREFINED, Source.OCEAN, Source.GAS_GIANT}),
        (MARKET, {Source.REFINED, Source.UNREFINED, Source.OCEAN}),
        (OUTPOST, {Source.UNREFINED, Source.GAS_GIANT}),
        (SEA, {Source.UNREFINED, Source.OCEAN}),
        (GIANT, {Source.GAS_GIANT}),
        (BORDER, {Source.OCEAN, Source.GAS_GIANT}),
        (ROCK, set()),
    ],
)
def test_fuel_is_where_the_starport_and_the_system_have_it(at, offered):
    assert set(sources(thirsty(at))) == offered


def test_fuel_is_500_refined_and_100_unrefined_but_a_budget_covers_it_at_home():
    assert {source: each.price for source, each in sources(thirsty(MARKET)).items()} == {
        Source.REFINED: 50_000,
        Source.UNREFINED: 10_000,
        Source.OCEAN: 0,
    }
    assert sources(thirsty(HOME))[Source.REFINED].price == 0
    assert (
        thirsty(HOME, upkeep=Upkeep.RUNNING_COSTS).play(do("Main", Refuel(source=Source.REFINED))).spent("refuelling")
        == 50_000
    )


def test_a_partly_streamlined_hull_skims_but_takes_no_water_and_an_unstreamlined_one_does_neither():
    assert set(sources(thirsty(BORDER, "sphere"))) == {Source.GAS_GIANT}
    assert set(sources(thirsty(BORDER, "frame"))) == set()


@pytest.mark.parametrize(("others", "weeks"), [((), 0), (("frame",), 1), (("huge frame",), 2)])
def test_skimming_costs_no_week_if_all_can_one_with_a_tenth_of_the_tankage_and_more_with_less(others, weeks):
    game = thirsty(GIANT, "patrol-cruiser", *others)
    assert sources(game)[Source.GAS_GIANT].weeks == weeks
    game.play(do("Main", Refuel()))
    assert (game.stocks("Ship 0")["fuel"] == 136 * TON) is (weeks < 2)
    assert game.play().stocks("Ship 0")["fuel"] == 136 * TON


def test_skimmed_fuel_is_unrefined_without_a_purifier_until_refined_fuel_flushes_it():
    game = thirsty(HOME, "crude", "patrol-cruiser").play(do("Main", Refuel(source=Source.GAS_GIANT)))
    assert (game.ship("Ship 0").unrefined, game.ship("Ship 1").unrefined) == (True, False)
    game = war([fleet("Main", HOME, ship("Ant", "crude", condition=LOW, unrefined=True))], designs=DESIGNS)
    assert not game.play(do("Main", Refuel())).ship("Ant").unrefined


@pytest.mark.parametrize(("stance", "left"), [(Stance.GUARD, {Source.GAS_GIANT}), (Stance.PATROL, set())])
def test_a_defended_source_gives_no_fuel(stance, left):
    game = war([fleet("Main", OUTPOST, ship("Ant", condition=LOW))], [fleet("Picket", OUTPOST, stance=stance)])
    assert set(sources(game)) == left


def test_shattered_tanks_hold_nothing():
    game = war([fleet("Main", HOME, ship("Ant", condition=Condition(wreckage=(Wreckage.FUEL_TANKS,))))])
    assert game.play(do("Main", Refuel())).stocks("Ant")["fuel"] == 0


@pytest.mark.parametrize(
    ("good", "each"),
    [("missile", 5_000), ("sand", 400), ("nuclear", 150_000), ("large", 40_000), ("large_nuclear", 1_200_000)],
)
def test_the_price_of_munitions(good, each):
    game = war([fleet("Main", HOME, ship("Ant"))])
    before = game.stocks("Ant")[good]
    game.play(do("Main", Buy(good=good, amount=10)))
    assert (game.stocks("Ant")[good] - before, game.spent("purchase")) == (10, 10 * each)


@pytest.mark.parametrize(
    ("at", "task", "cause"),
    [
        (MARKET, Buy(good="nuclear", amount=1), "only at your own naval bases"),
        (SEA, Buy(good="missile", amount=1), "class A to C starport, and this one is class D"),
        (BORDER, Buy(good="missile", amount=1), "held by Red"),
        (HOME, Buy(good="cargo", amount=500), "There is room for only"),
        (
            HOME,
            Buy(good="large_nuclear", amount=1_000, to_depot=True),
            "It costs MCr1,200, and the treasury has MCr1,000",
        ),
        (HOME, Buy(good="rum", amount=1), "There is no good called rum"),
    ],
)
def test_a_purchase_that_cannot_be_made_says_why(at, task, cause):
    (problem,) = war([fleet("Main", at)]).problems(do("Main", task))
    assert cause in problem


def test_missiles_in_the_hold_take_the_room_of_cargo():
    game = war([fleet("Main", HOME, ship("Ant", "merchant"))]).play(do("Main", Buy(good="missile", amount=400)))
    assert game.play(do("Main", Buy(good="cargo"))).stocks("Ant")["cargo"] <= 209 - 30
    assert game.problems(do("Main", Buy(good="missile", amount=40)))


def test_restock_all_costs_what_it_quotes_and_leaves_a_full_load():
    spent = Condition(fuel_lost=10 * TON, wounded=2, drawn={1: {Load.MISSILE: 40}})
    game = war([fleet("Main", MARKET, ship("Ant", "destroyer", condition=spent))])
    offer = game.choices().fleets["Main"].restock
    assert offer.price == 40 * 5_000 + 2 * 1_000
    game.play(do("Main", offer.task))
    assert game.spent("purchase") + game.spent("refuelling") == offer.price
    assert game.ship("Ant").condition == Condition()
    assert game.choices().fleets["Main"].restock.why_not == "Every ship has its full load."


def test_restocking_empties_the_depot_before_it_buys():
    empty = ship("Ant", "destroyer", condition=Condition(drawn={1: {Load.MISSILE: 40}}))
    game = war([fleet("Main", HOME, empty)], depots=[DepotPlan(at=HOME, stocks={"missile": 30})])
    assert game.play(do("Main", Restock())).spent("purchase") == 10 * 5_000
    assert not game.view().forces[0].depots


def test_a_supply_ship_restocks_warships_far_from_port():
    empty = ship("Ant", "destroyer", condition=Condition(drawn={1: {Load.MISSILE: 40}}))
    game = war([fleet("Main", GIANT, empty, ship("Hen", "supply-ship"))])
    before = game.stocks("Hen")["missile"]
    game.play(do("Main", Restock()))
    assert (game.ship("Ant").condition, before - game.stocks("Hen")["missile"]) == (Condition(), 40)


def test_ready_shots_are_filled_first_and_given_up_last():
    game = war([fleet("Main", HOME, ship("Ant", "destroyer"))])
    game.play(do("Main", Transfer(good="missile", amount=10, target=Party(depot=True))))
    assert not game.ship("Ant").condition.fired
    game.play(do("Main", Transfer(good="missile", target=Party(depot=True))))
    assert game.stocks("Ant")["missile"] == 0
    game.play(do("Main", Transfer(good="missile", amount=9, source=Party(depot=True))))
    assert len(game.ship("Ant").condition.fired[Weapon.MISSILE]) < 16
    assert game.stocks("Ant")["missile"] == 9


@pytest.mark.parametrize(("design", "days_work"), [("supply-ship", True), ("carrier", False)])
def test_600_tons_of_missiles_pass_by_hatch_within_the_day_but_as_cargo_take_the_week(design, days_work):
    stock = [DepotPlan(at=GIANT, stocks={"large": 1_000})]
    game = war([fleet("Main", GIANT, ship("Ant", design))], depots=stock)
    order = do("Main", Transfer(good="large", amount=1_000, source=Party(depot=True)), Jump(to=HOME))
    forecast = game.preview(order).fleets["Main"]
    assert forecast.route[0].arrives == (1 if days_work else 2)


def test_fuel_cargo_and_crew_pass_between_fleets():
    giver = fleet("Main", GIANT, ship("Ant", cargo=20))
    game = war([giver, fleet("Other", GIANT, ship("Bee", condition=Condition(fuel_lost=50 * TON, wounded=4)))])
    other = Party(fleet="Other")
    game.play(do("Main", *(Transfer(good=good, target=other) for good in ("fuel", "cargo", "crew"))))
    assert [game.stocks("Ant")[good] for good in ("fuel", "cargo", "crew")] == [86 * TON, 0, 11]
    assert [game.stocks("Bee")[good] for good in ("fuel", "cargo", "crew")] == [136 * TON, 20, 15]


def test_cargo_and_ships_are_sold_at_a_starport_but_not_a_mortgaged_one():
    ships = ship("Ant", cargo=20, mortgage_weeks=9), ship("Bee", "far-trader")
    game = war([fleet("Main", MARKET, *ships)])
    assert "belongs to the bank" in game.problems(do("Main", SellShips(ships=("Ant",))))[0]
    game.play(do("Main", Sell(), SellShips(ships=("Bee",))))
    assert -game.spent("sale") == 20 * 5_000 + 100_932_000 // 4
