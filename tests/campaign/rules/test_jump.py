import pytest

from campaign.rules.stars.orders import Jump, Travel
from shipyard.rules.condition import Condition, System
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Fuel
from tabletop.rules.hexes import Hex
from tests.campaign.rules.drill import (
    BORDER,
    FORT,
    GIANT,
    HOME,
    MARKET,
    OUTPOST,
    ROCK,
    SEA,
    TON,
    VOID,
    do,
    fleet,
    ship,
    variant,
    war,
)

DIRTY = ship("Ant", unrefined=True)


def jumps(*ships, to=SEA, **totals):
    return war([fleet("Main", HOME, *ships)]).load(**totals).play(do("Main", Jump(to=to)))


def test_a_jump_takes_a_week_and_a_tenth_of_the_ship_a_parsec_and_the_plant_a_quarter_of_its_months_fuel():
    game = jumps(ship("Ant"))
    assert game.fleets()["Main"].at == SEA
    assert game.stocks("Ant")["fuel"] == (136 - 2 * 40 - 16 // 4) * TON


def test_a_micro_jump_counts_as_a_parsec():
    game = war([fleet("Main", ROCK, ship("Ant"))]).play(do("Main", Jump(to=ROCK)))
    assert game.stocks("Ant")["fuel"] == (136 - 40 - 4) * TON


def test_a_jump_on_refined_fuel_with_the_overhaul_done_needs_no_checks_but_by_option():
    assert jumps(ship("Ant")).news(kind="jump_check") == []
    game = war([fleet("Main", HOME)], always_roll_jump=True).load().play(do("Main", Jump(to=SEA)))
    assert len(game.news(kind="jump_check")) == 3


def needs(game):
    return {record.event.skill: record.event.needs for record in game.records if record.event.needs}


def test_unrefined_fuel_is_two_off_each_unhurried_check():
    assert set(needs(jumps(DIRTY)).values()) == {12 + 4 - 2}


def test_each_month_that_the_overhaul_is_overdue_is_one_off_the_mechanic():
    game = war([fleet("Main", HOME, ship("Ant", overhaul_due=1))]).load().wait(8).play(do("Main", Jump(to=SEA)))
    assert needs(game) == {"Pilot (Starship)": 16, "Astrogation": 16, "Mechanic (J-Drive)": 14}


def test_a_fleet_shares_the_astrogation_of_its_best_ship():
    game = jumps(DIRTY, ship("Bee", unrefined=True, crew=Crew(quality=Quality.ELITE)))
    assert [each for each in game.news(kind="jump_check") if "Astrogation" in each] == [
        "Bee passed its Astrogation check for the jump."
    ]


def test_a_ship_whose_pilot_fails_stays_behind_with_its_fuel():
    game = jumps(DIRTY, ship("Bee"), pilot=[15])
    assert {name: each.at for name, each in game.fleets().items()} == {"Main": SEA, "Main stragglers": HOME}
    assert game.stocks("Ant")["fuel"] == 136 * TON


def test_a_failed_jump_comes_out_where_it_began_with_the_fuel_gone():
    game = jumps(DIRTY, mechanic=[15], misjump=[3])
    assert (game.fleets()["Main"].at, game.stocks("Ant")["fuel"]) == (HOME, 52 * TON)
    assert game.fleets()["Main"].halted


def test_a_misdirected_jump_goes_one_die_times_another_in_any_direction():
    game = jumps(DIRTY, mechanic=[15], misjump=[5], distance=[2, 3], direction=[2])
    assert game.fleets()["Main"].at == HOME + Hex(0, 6) == OUTPOST
    assert game.news(kind="misjumped") == ["Ant (Main) misjumped to Outpost."]


def test_a_misexit_is_too_far_out_to_fight_that_week():
    game = war([fleet("Main", HOME, DIRTY)], [fleet("Picket", SEA)]).load(astrogation=[15], days_out=[4])
    game.play(do("Main", Jump(to=SEA)))
    assert "4 days from Sea" in game.news(kind="misjumped")[0]
    assert not game.state.meetings
    assert game.play().state.meetings


def test_a_disaster_can_lose_the_ship_and_its_owner_sees_no_dice():
    game = jumps(DIRTY, ship("Bee"), mechanic=[18], misjump=[3], disaster=[6])
    assert game.news(kind="lost") == ["Nothing more has been heard of Ant since the jump from Home."]
    assert game.news(kind="jump_check") == []
    assert game.fleets()["Main"].ships == ("Bee",)


def test_a_disaster_can_damage_the_ship():
    game = jumps(DIRTY, mechanic=[18], misjump=[3], disaster=[4], damage=[6])
    assert game.news(kind="harmed")
    assert game.view().forces[0].fleets[0].ships[0].damage


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (ship("Bee", "defence-boat"), "Bee cannot jump. It is not a starship."),
        (ship("Bee", condition=Condition(disabled=(System.JUMP,))), "Its jump drive is not working."),
        (ship("Bee", "free-trader"), "Main makes jump-1"),
        (ship("Bee", laid_up=True), "It is not in service."),
    ],
)
def test_a_fleet_jumps_no_better_than_its_worst_ship(other, cause):
    (problem,) = war([fleet("Main", HOME, ship("Ant"), other)]).problems(do("Main", Jump(to=SEA)))
    assert cause in problem


def test_small_craft_ride_in_the_berths_of_their_fleet():
    game = jumps(ship("Nest", "carrier"), ship("Wasp", "fighter"), ship("Gig", "ships-boat"))
    assert (game.fleets()["Main"].at, len(game.fleets()["Main"].ships)) == (SEA, 3)


def test_a_fleet_pools_its_fuel():
    game = jumps(ship("Ant"), ship("Bee", condition=Condition(fuel_lost=136 * TON)), to=GIANT)
    assert game.stocks("Ant")["fuel"] + game.stocks("Bee")["fuel"] == (136 - 2 * 44) * TON
    assert game.stocks("Bee")["fuel"] > 0


def test_a_route_has_its_fuel_stops_and_arrives_in_the_week_foretold():
    game, order = war([fleet("Main", HOME)]), do("Main", Travel(to=BORDER))
    forecast = game.preview(order).fleets["Main"]
    assert (len(forecast.route), forecast.done) == (3, 3)
    assert all(stage.refuel for stage in forecast.route[1:])
    assert ROCK not in [stage.to for stage in forecast.route]
    game.play(order)
    for stage in forecast.route:
        assert (game.state.turn, game.fleets()["Main"].at) == (stage.arrives, stage.to)
        game.play()
    assert game.stocks("Main flag")["fuel"] == forecast.route[-1].fuel


def test_a_route_keeps_to_refined_fuel_if_it_can_and_warns_if_it_cannot():
    crude = {"crude": variant("patrol-cruiser", fuel=Fuel(scoops=True))}
    game = war([fleet("Main", GIANT, ship("Ant", "crude"))], designs=crude)
    clean = game.preview(do("Main", Travel(to=BORDER))).fleets["Main"]
    assert [(stage.to, stage.clean) for stage in clean.route] == [(MARKET, 1), (BORDER, 1)]
    game = war([fleet("Main", SEA, ship("Ant", "crude", condition=Condition(fuel_lost=130 * TON)))], designs=crude)
    risky = game.preview(do("Main", Travel(to=HOME))).fleets["Main"]
    assert risky.route[0].clean == round((196 / 216) ** 3, 4)
    assert "25% chance of a mishap, with unrefined fuel" in risky.warnings[0]


def test_there_is_no_route_over_a_gap_that_the_tanks_cannot_cross():
    (problem,) = war([fleet("Main", MARKET, ship("Ant", "free-trader"))]).problems(do("Main", Travel(to=OUTPOST)))
    assert "no route to Outpost at jump-1" in problem


def test_a_fleet_that_will_run_dry_is_warned_of_and_then_does():
    game, order = war([fleet("Main", SEA, ship("Ant"))]), do("Main", Jump(to=VOID))
    (warning,) = game.preview(order).fleets["Main"].warnings
    assert "will run dry 3 weeks later. It will have too little to jump out." in warning
    assert not game.play(order).wait(2).news(kind="ran_dry")
    assert game.play().news(kind="ran_dry")


def test_a_forecast_warns_of_a_stop_at_a_hostile_world_and_has_no_news_of_the_enemys():
    forecast = war([fleet("Main", MARKET)]).preview(do("Main", Travel(to=FORT, avoid=(OUTPOST,)))).fleets["Main"]
    assert forecast.warnings == ("The route stops at Border, which Red holds.",)
    assert not any("shipping" in line for line in forecast.lines)
