"""Each week that a forecast names is the week in which the thing then happens."""

import pytest

from campaign.rules.orders import Wait
from campaign.rules.stars.orders import (
    Build,
    CrewRetrofit,
    Jump,
    Orders,
    Overhaul,
    Recommission,
    Repair,
    Retrofit,
    Travel,
)
from tests.campaign.rules.drill import GIANT, HOME, MARKET, OUTPOST, do, fleet, ship, war
from tests.campaign.rules.test_yards import ARMED, BROKEN, WORN


def is_busy(game):
    main = game.fleets()["Main"]
    return bool(main.tasks) or any(game.ship(name).works for name in main.ships)


@pytest.mark.parametrize(
    ("at", "ant", "tasks", "week"),
    [
        (HOME, {"condition": WORN}, [Repair()], 1),
        (HOME, {"condition": BROKEN}, [Repair()], 4),
        (HOME, {"condition": BROKEN}, [Repair(), Wait(turns=2)], 4),
        (HOME, {"condition": BROKEN}, [Repair(), Jump(to=GIANT)], 5),
        (HOME, {"condition": WORN}, [Wait(turns=3), Repair()], 4),
        (GIANT, {"condition": WORN}, [Travel(to=HOME), Repair()], 2),
        (HOME, {"overhaul_due": 10}, [Overhaul()], 2),
        (HOME, {"design": "armed"}, [Retrofit()], 2),
        (HOME, {"laid_up": True}, [Recommission()], 7),
    ],
)
def test_a_fleet_is_done_when_its_work_in_the_yard_is(at, ant, tasks, week):
    game, order = war([fleet("Main", at, ship("Ant", **ant))], designs=ARMED), do("Main", *tasks)
    assert game.preview(order).fleets["Main"].done == week
    game.play(order)
    while is_busy(game):
        assert game.choices().fleets["Main"].forecast.done == (week if game.fleets()["Main"].tasks else None)
        game.play()
    assert game.state.turn == week


def test_no_week_is_named_for_work_that_the_dice_will_time():
    game = war([fleet("Main", HOME, ship("Ant", "armed"))], designs=ARMED)
    forecast = game.preview(do("Main", CrewRetrofit(ship="Ant"))).fleets["Main"]
    assert forecast.done is None
    assert "as many weeks as the dice decide" in forecast.lines[0]


def test_a_far_fleet_arrives_as_foretold_before_its_orders_set_out_and_after_it_has_reported():
    game = war([fleet("Main", OUTPOST)], news_by_ship=True)
    order = do("Main", Wait(turns=4), Jump(to=MARKET))
    # Two weeks for the courier's six parsecs, four of waiting, and the jump.
    assert game.preview(order).fleets["Main"].route[0].arrives == 7
    assert game.play(order).wait(4).choices().fleets["Main"].forecast.route[0].arrives == 7
    assert [game.play().fleets()["Main"].at for _ in range(2)] == [OUTPOST, MARKET]


@pytest.mark.parametrize(("by_ship", "lag"), [(False, 0), (True, 1)])
def test_a_hull_is_launched_as_quoted(by_ship, lag):
    game = war([fleet("Main", MARKET)], news_by_ship=by_ship)
    order = Orders(build=(Build(design="ships-boat", at=MARKET, name="New"),))
    preview = game.preview(order)
    week = lag + preview.builds[0].weeks
    assert any(f"ready in week {week}." in each for each in preview.warnings) == by_ship
    assert not game.play(order).wait(week - 2).ship("New").active
    assert game.play().ship("New").active
