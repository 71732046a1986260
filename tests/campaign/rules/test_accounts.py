import pytest

from campaign.rules.forces import Stance
from campaign.rules.sectors.worlds import World
from campaign.rules.stars import ports
from campaign.rules.stars.edits import Grant
from campaign.rules.stars.orders import Buy, Hire, Jump, LayUp, Recommission, Refuel
from campaign.rules.stars.setup import Upkeep
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Quarters
from tests.campaign.rules.drill import BLUE, BORDER, GIANT, HOME, MCR, RED, SEA, WORLDS, do, fleet, ship, variant, war

REGINA = World(HOME, "Regina", "A788899-C", multiplier=7)
CRUISER = 314_082_000


def test_the_budget_and_yard_of_700_million_people_under_government_9():
    assert ports.naval_budget(REGINA, at_war=False) == 402_500 * MCR
    assert ports.naval_budget(REGINA, at_war=True) == 420_000 * MCR
    assert (ports.yard_capacity(REGINA), ports.money_value(REGINA)) == (805_000, 85)


@pytest.mark.parametrize(("uwp", "tons"), [("A100200-C", 1_000), ("B100200-C", 500), ("C100900-C", 0)])
def test_the_least_yards(uwp, tons):
    assert ports.yard_capacity(World(HOME, "Small", uwp)) == tons


def test_worlds_pay_weekly_as_the_view_says():
    game = war([], budget_percent=100)
    assert game.view().forces[0].income == 420_000 * MCR // 52
    assert -game.play().spent("income") == 420_000 * MCR // 52


def test_a_blockaded_world_pays_nothing_and_stays_its_holders():
    game = war([fleet("Main", BORDER, stance=Stance.BLOCKADE)], budget_percent=100).play()
    assert -game.spent("income", RED) == ports.weekly_tax(WORLDS[-1], True)
    assert BORDER in game.view().sides[1].holds


def test_a_budget_pays_a_tenth_of_the_price_a_year_and_a_hundredth_in_ordinary():
    game = war([fleet("Main", HOME, ship("Ant"))])
    assert game.play().spent("upkeep") == CRUISER // 10 // 52
    game = war([fleet("Main", HOME, ship("Ant"))]).play(do("Main", LayUp()))
    assert game.spent("upkeep") == CRUISER // 100 // 52


def test_leaving_ordinary_takes_a_tenth_of_the_price_and_of_the_time_to_build():
    game = war([fleet("Main", HOME, ship("Ant", laid_up=True))]).play(do("Main", Recommission()))
    assert game.spent("recommissioning") == CRUISER // 10
    assert not game.wait(5).ship("Ant").active
    assert game.play().ship("Ant").active


@pytest.mark.parametrize(("quality", "monthly"), [(Quality.AVERAGE, 7_000), (Quality.ELITE, 8_400)])
def test_running_costs_of_a_scout_with_a_pilot_and_a_gunner(quality, monthly):
    scout = ship("Ant", "scout", crew=Crew(quality=quality), mortgage_weeks=1)
    game = war([fleet("Main", HOME, scout)], upkeep=Upkeep.RUNNING_COSTS).play(do("Main", Jump(to=SEA))).play()
    assert game.spent("salaries") == monthly // 2
    assert game.spent("life support") == 2 * 2_000
    assert game.spent("berthing") == 200 + 700
    assert game.spent("mortgage") == 59_132_000 // 240 // 4
    assert game.spent("upkeep") == 0


def test_a_side_in_debt_is_told_and_can_buy_nothing_until_the_referee_pays():
    game, order = war([fleet("Main", HOME)], credits=0), do("Main", Buy(good="sand", amount=1))
    assert "overdrawn" in game.preview(do("Main")).warnings[0]
    assert game.play().news(kind="in_debt")
    assert game.problems(order)
    game.edit(Grant(side=BLUE, credits=5 * MCR, stipend=MCR, note="For services")).play(order)
    assert (game.spent("referee"), game.spent("stipend")) == (-5 * MCR, -MCR)


def test_freight_and_passages_pay_book_2s_rates_at_the_next_starport():
    quarters = Quarters(high_passengers=1, middle_passengers=2, low_passengers=10)
    liner = {"liner": variant("merchant", quarters=quarters)}
    game = war([fleet("Main", HOME, ship("Ant", "liner"))], designs=liner)
    assert game.play(do("Main", Hire(), Jump(to=GIANT), Refuel(), Jump(to=SEA))).spent("fares") == 0
    # Population 8 offers 160 tons, and eight passengers of each class.
    passages = (10_000 - 2_000) + 2 * (8_000 - 2_000) + 8 * (1_000 - 100)
    assert -game.play().spent("fares") == 160 * 1_000 + passages + 25_000


def test_the_mail_goes_to_one_armed_ship():
    ships = ship("Ant", "tramp"), ship("Bee", "merchant"), ship("Cat", "merchant")
    game = war([fleet("Main", HOME, *ships)], designs={"tramp": variant("merchant", turrets=())})
    assert [text[:3] for text in game.play(do("Main", Hire())).news(kind="hired") if "mail" in text] == ["Bee"]


def test_by_option_civilians_buy_a_flight_plan_for_each_jump_unless_a_warship_leads_them():
    def paid(*designs, **options):
        game = war([fleet("Main", HOME, *(ship(design, design) for design in designs))], **options)
        return game.play(do("Main", Jump(to=SEA))).spent("flight plan")

    assert paid("far-trader", flight_plans=True) == 2 * 10_000
    assert paid("far-trader", "patrol-cruiser", flight_plans=True) == paid("far-trader") == 0
