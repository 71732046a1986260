import pytest

from campaign.rules.forces import Stance
from campaign.rules.orders import Assume, Form, Wait
from campaign.rules.sides import Side
from campaign.rules.stars.orders import FleetOrder, Jump, Orders, Refuel, Travel
from tests.campaign.rules.drill import BLUE, FORT, GIANT, HOME, MARKET, RED, ROCK, SEA, do, fleet, ship, war

TRIO = fleet("Main", HOME, ship("Ant"), ship("Bee"), ship("Cat"))


def form(name, *ships):
    return Orders(form=(Form(fleet=name, ships=ships),))


def rolls(game):
    return {name: each.ships for name, each in game.fleets().items()}


def test_one_order_splits_merges_and_renames():
    game = war([TRIO]).play(form("Van", "Ant"))
    assert rolls(game) == {"Main": ("Bee", "Cat"), "Van": ("Ant",)}
    assert rolls(game.play(form("Van", "Bee", "Cat"))) == {"Van": ("Ant", "Bee", "Cat")}
    assert rolls(game.play(form("First", "Ant", "Bee", "Cat"))) == {"First": ("Ant", "Bee", "Cat")}


def test_a_new_fleet_can_sail_in_the_week_that_it_is_formed():
    order = Orders(form=(Form(fleet="Van", ships=("Ant",)),), fleets={"Van": FleetOrder(tasks=(Jump(to=SEA),))})
    game = war([TRIO]).play(order)
    assert (game.fleets()["Van"].at, game.fleets()["Main"].at) == (SEA, HOME)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (form("Far", "Ant"), "Far is at Sea and Main is at Home"),
        (form("Van", "Dog"), "You have no ship called Dog."),
        (do("Nothing", Wait()), "You have no fleet called Nothing."),
        (do("Main", Jump(to=MARKET)), "Market is 4 parsecs away, and Main makes jump-3."),
    ],
)
def test_an_illegal_order_names_its_cause(order, cause):
    (problem,) = war([TRIO, fleet("Far", SEA)]).problems(order)
    assert cause in problem


def test_an_enemys_fleet_is_refused_as_one_that_does_not_exist():
    order = do("Theirs", Wait())
    assert war([TRIO], [fleet("Theirs", FORT)]).problems(order) == war([TRIO]).problems(order)


def test_a_queue_runs_for_many_weeks_with_no_more_orders():
    game = war([TRIO]).play(do("Main", Jump(to=GIANT), Wait(turns=2), Assume(stance=Stance.EVADE), Jump(to=SEA)))
    assert game.wait(2).fleets()["Main"].at == GIANT
    assert (game.play().fleets()["Main"].at, game.fleets()["Main"].stance) == (SEA, Stance.EVADE)
    assert game.news(kind="idle") == ["Main has carried out its orders, and is at Sea."]


def test_a_circuit_begins_again():
    game = war([TRIO]).play(do("Main", Travel(to=GIANT), Travel(to=HOME), repeat=True))
    assert [game.play().fleets()["Main"].at for _ in range(4)] == [HOME, GIANT, HOME, GIANT]


def test_a_queue_stops_at_a_task_that_cannot_be_done_and_was_warned_of():
    game, order = war([TRIO]), do("Main", Jump(to=ROCK), Refuel(), Jump(to=HOME))
    assert any("It will stop at Rock in week 1" in each for each in game.preview(order).fleets["Main"].warnings)
    assert "no fuel here" in game.play(order).fleets()["Main"].halted


@pytest.mark.parametrize(("press_on", "place"), [(False, GIANT), (True, SEA)])
def test_a_queue_stops_when_hostile_ships_are_seen_unless_it_presses_on(press_on, place):
    game = war([TRIO], [fleet("Picket", GIANT)])
    game.play(do("Main", Jump(to=GIANT), Jump(to=SEA), stance=Stance.EVADE, press_on=press_on))
    assert game.play().fleets()["Main"].at == place
    assert game.play(do("Main")).fleets()["Main"].at == SEA


def test_a_fleet_obeys_only_its_commander_and_the_first_seat_prevails_over_the_rest():
    sides = (Side(name=BLUE, seats=(BLUE, "Mate")), Side(name=RED, seats=(RED,), holds=(FORT,)))
    game = war([TRIO, fleet("Own", HOME, commander="Mate")], sides=sides)
    assert game.problems(do("Own", Wait())) == ["Own is commanded by Mate."]
    assert game.choices().fleets["Own"].why_not == "Own is commanded by Mate."
    game.play(do("Main", Jump(to=GIANT)), Mate=do("Main", Jump(to=SEA)))
    assert game.fleets()["Main"].at == GIANT
