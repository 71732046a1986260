"""Rations, ammunition and replenishment. Amounts are in kilograms."""

from random import Random

import pytest

from campaign.rules.ledger import balances
from campaign.rules.sea import ruleset
from campaign.rules.sea.orders import Sail as SailTo
from campaign.rules.sea.orders import SeaFleetOrder, SeaOrders
from campaign.scenarios.files import ready_made, setup_of
from tabletop.rules.ruleset import REFEREE
from tests.campaign.sea.drill import BLUE, GUN, Sea, fleet, sail, sea, sheet

REPLENISH = {"do": "replenish"}


def spent(war, reason):
    return {good: -n for good, n in balances(line for line in war.lines() if line.reason == reason).items()}


@pytest.mark.parametrize(
    ("kind", "tech_level", "week"),
    [("ship", 5, 2_500), ("ship", 4, 5_000), ("airship", 9, 5_000), ("aircraft", 4, 2_500)],
)
def test_a_hundred_people_eat_25_kg_each_a_week_and_twice_that_where_they_carry_water(kind, tech_level, week):
    designs = {"big": sheet("Big", kind=kind, tech_level=tech_level, crew=60, passengers=40, ceiling=100)}
    war = sea([fleet("Out", {"design": "big"}, at="0505")], designs=designs)
    assert war.stocks("Out")["rations"] == 100 * 100
    assert spent(war.wait(21), "meals") == {"rations": week}


def test_a_week_of_rations_for_a_hundred_on_a_ship_of_tl4_costs_cr2000():
    designs = {"old": sheet("Old", tech_level=4, crew=100)}
    war = sea([fleet("Old", {"design": "old"}, at="0205")], designs=designs).wait(21)
    war.edit({"kind": "move", "side": BLUE, "fleet": "Old", "to": [1, 4]})
    assert spent(war.play(Old=[REPLENISH]), "supply") == {"rations": -5_000, "credits": 2_000}
    assert war.wait(3).stocks("Old")["rations"] == 10_000  # In port they are fed from the shore.


def test_rations_beyond_100_kg_a_person_take_room_in_the_hold():
    war = sea([fleet("Store", {"design": "store"})], designs={"store": sheet("Store", cargo=10)})
    war.play(Store=[{"do": "load", "good": "rations", "amount": 4_000}]).play(Store=[{"do": "load", "good": "cargo"}])
    assert (war.stocks("Store")["rations"], war.stocks("Store")["cargo"]) == (2_100 + 4_000, 6_000)


def test_a_crew_without_rations_makes_half_speed_and_after_three_days_begins_to_die():
    war = sea([fleet("Lean", {"design": "hull"}, at="0505")]).wait(4 * 21)
    assert (war.stocks("Lean")["rations"], "run out" in war.wait(1).news()) == (0, True)
    assert war.play(Lean=[sail("3005")]).place("Lean")[:2] == "09"
    assert (war.wait(7).stocks("Lean")["crew"], war.wait(1).stocks("Lean")["crew"]) == (21, 20)


@pytest.mark.parametrize(("tonnes", "turns"), [(200, 1), (201, 2)])
def test_in_port_a_vessel_loads_twenty_tonnes_a_turn_for_each_displacement_ton(tonnes, turns):
    war = sea([fleet("Barge", {"design": "barge"})], designs={"barge": sheet("Barge", displacement=10, cargo=500)})
    war.play(Barge=[{"do": "load", "good": "cargo", "amount": tonnes * 1000}])
    assert bool(war.stocks("Barge")["cargo"]) == (turns == 1)
    assert war.wait(1).stocks("Barge")["cargo"] == tonnes * 1000
    war.play(Barge=[{"do": "unload"}]).wait(turns - 1)
    assert list(war.state.forces[BLUE].depots.values()) == [{"cargo": tonnes * 1000}]


def train():
    designs = {"boat": sheet("Boat", displacement=3, speed=40), "oiler": sheet("Oiler", cargo=500)}
    boat = {"design": "boat", "names": ["Boat"], "condition": {"fuel_spent": 50}}
    return sea([fleet("Train", {"design": "oiler", "hold": {"fuel": 500}}, boat, at="0505")], designs=designs)


def test_under_way_ten_tonnes_pass_for_each_ton_of_the_smaller_at_half_the_speed_of_the_slower():
    war = train().play(Train=[sail("5005", replenish=True)])
    assert war.place("Train")[:2] == "09"
    assert (war.stocks("Boat")["fuel"], war.stocks("Train")["fuel"]) == (50_000 + 30_000 - 8_000, 600_000 - 38_000)
    assert war.wait(2).place("Train")[:2] == "21"  # One more turn at half speed fills it.


def test_a_transfer_at_sea_keeps_to_the_same_rate_and_no_depot_floats():
    war, passing = train(), {"do": "transfer", "good": "fuel", "source": {"ship": "Train"}}
    assert "A depot needs a port" in war.problems(Train=[passing | {"target": {"depot": True}}])
    assert war.play(Train=[passing]).stocks("Boat")["fuel"] == 50_000
    assert war.wait(1).stocks("Boat")["fuel"] == 100_000


def test_replenishing_draws_on_the_depot_first_and_buys_what_the_treasury_can_pay_for():
    low = {"design": "armed", "condition": {"fuel_spent": 30, "ammunition_spent": {"0": 6}, "casualties": 4}}
    war = sea([fleet("Low", low)], credits=10_500, depots=[{"at": "Home", "stock": {"fuel": 10}}])
    assert ruleset.choices(war.view(), ["orders"]).fleets["Low"].restock.price == 20 * 300 + 4 * 1_000
    war.play(Low=[REPLENISH])
    assert [war.stocks("Low")[good] for good in ("fuel", "ammunition", "crew")] == [100_000, 800, 21]
    assert "It lacks 0.2 tonnes of ammunition" in war.news()


def test_ammunition_passes_by_weight_between_guns_of_different_sizes_and_none_is_lost():
    designs = {"small": sheet("Small", weapons=[GUN | {"shot_kg": 30}])}
    empty = {"design": "small", "names": ["Small"], "condition": {"ammunition_spent": {"0": 5}}}
    war = sea([fleet("Pair", {"design": "armed"}, empty, at="0505")], designs=designs)
    war.play(Pair=[{"do": "transfer", "good": "ammunition", "source": {"ship": "Pair"}}])
    assert (war.stocks("Pair")["ammunition"], war.stocks("Small")["ammunition"]) == (850, 300)


def test_a_blockaded_port_sells_nothing_and_a_wrecked_engine_needs_a_dry_dock():
    wreck = {"design": "hull", "condition": {"engine": True, "flotation": 100}}
    war = sea([fleet("Wreck", wreck), fleet("Adrift", wreck, at="0505")])
    assert "no open dry dock" in war.problems(Adrift=[{"do": "dock"}])
    docking = {"orders": war.orders({"Wreck": [{"do": "dock"}]})}
    assert ruleset.preview(war.view(), docking).fleets["Wreck"].done == 30
    war.play(Wreck=[{"do": "dock"}]).wait(28)  # Three turns, six for a third of the hull, and 21 for the engine.
    assert spent(war, "repair") == {}
    assert spent(war.wait(1), "repair") == {"credits": 30 * 5 * 1000}

    hiding = fleet("Low", {"design": "hull", "condition": {"fuel_spent": 30}}, stance="evade")
    war = sea([hiding], [fleet("Foe", {"design": "armed"}, at="Home", stance="blockade")]).play(Low=[REPLENISH])
    assert war.stocks("Low")["fuel"] == 70_000


def test_over_200_turns_with_battles_and_random_orders_the_books_balance():
    """The drill checks the books after each turn and each result."""
    setup, reasons, turns = setup_of(ready_made()["convoy-war"]), set(), 0
    water = [at for at, depth in setup.charter.chart.depths.items() if depth == 2]
    while turns < 200:
        war, chance = Sea(setup, bytes([turns])), Random(turns)
        while not war.state.outcome:
            orders, turns = {}, turns + 1
            for seat in war.match.status(war.state).playing:
                view = war.view(seat)
                fleets = dict(ruleset.suggest(view, "orders").fleets)
                for name, can in ruleset.choices(view, ["orders"]).fleets.items():
                    tasks = [each.task for each in (can.restock, can.repair, *can.freight) if not each.why_not]
                    tasks += [] if can.why_no_sailing else [SailTo(to=chance.choice(water), replenish=True)]
                    if tasks and not fleets and chance.random() < 0.2:
                        fleets[name] = SeaFleetOrder(tasks=(chance.choice(tasks),))
                orders[seat] = SeaOrders(fleets=fleets)
            war.give(orders).fight()
        reasons |= {line.reason for line in war.lines("The League")}
    assert reasons >= {"meals", "steaming", "supply", "battle", "income"}


def test_the_last_hand_stays_aboard_and_is_not_also_landed():
    ashore = {"do": "transfer", "good": "crew", "target": {"depot": True}}
    war = sea([fleet("Own", {"design": "hull"})]).play(Own=[ashore]).play(Own=[ashore])
    assert (war.stocks("Own")["crew"], war.view().forces[0].depots[0].stocks) == (1, {"crew": 20})


def test_a_side_that_sees_its_port_blockaded_is_offered_nothing_there_and_expects_no_income():
    ports = [{"name": "Home", "hex": "0105", "income": 700}, {"name": "Away", "hex": "6005"}]
    own = fleet("Own", {"design": "hull", "condition": {"fuel_spent": 50}}, stance="evade")
    war = sea([own], [fleet("Foe", {"design": "armed"}, at="0105", stance="blockade")], ports=ports).play()
    assert [war.view(seat).forces[0].income for seat in (BLUE, REFEREE)] == [0, 0]
    assert ruleset.choices(war.view(), ["orders"]).fleets["Own"].restock.why_not
    war.play(red={"Foe": [sail("0905")]})
    assert war.view().forces[0].income == 700
    assert ruleset.choices(war.view(), ["orders"]).fleets["Own"].restock.price >= 50 * 300


def test_what_is_taken_from_a_vessel_as_it_sails_is_not_aboard_it_too():
    designs = {"trader": sheet("Trader", cargo=100)}
    giver = fleet("Giver", {"design": "trader", "hold": {"cargo": 60}}, at="0505")
    taker = fleet("Taker", {"design": "trader"}, at="0505", repeat=True)
    war = sea([giver, taker], [fleet("Foe", {"design": "armed"}, at="0505")], designs)
    war.play(Taker=[{"do": "transfer", "good": "cargo", "source": {"fleet": "Giver"}}])
    war.edit({"kind": "result", "meeting": war.state.meetings[0].id}).play(Giver=[sail("0905")])
    assert (war.stocks("Giver")["cargo"], war.stocks("Taker")["cargo"]) == (0, 60_000)
