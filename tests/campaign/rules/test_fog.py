import pytest

from campaign.rules.forces import Stance
from campaign.rules.meetings import Fate
from campaign.rules.stars import couriers
from campaign.rules.stars.edits import Grant, SetShip
from campaign.rules.stars.orders import Build, Jump, Orders, Travel
from campaign.rules.stars.setup import DepotPlan
from tabletop.rules.ruleset import REFEREE, SPECTATORS
from tests.campaign.rules.drill import (
    BLUE,
    BORDER,
    FORT,
    GIANT,
    HOME,
    MARKET,
    MCR,
    OUTPOST,
    RED,
    ROCK,
    SEA,
    do,
    fleet,
    ship,
    war,
)

BOTH_WAYS = pytest.mark.parametrize("news_by_ship", [False, True])


def test_a_side_knows_what_its_ships_and_worlds_have_seen_with_the_date():
    game = war([fleet("Main", OUTPOST, ship("Ant"), ship("Bee"), ship("Cat"), stance=Stance.EVADE)])
    assert game.view(RED).sightings == ()
    game.play(do("Main", Jump(to=BORDER)))
    (seen,) = game.view(RED).sightings
    assert (seen.at, seen.turn, seen.classes, seen.tons, seen.gone) == (BORDER, 1, {"Warden": 3}, 1_000, None)
    game.play(do("Main", Jump(to=OUTPOST)))
    assert game.news(RED, "departed") == ["About 1,000 tons of Blue shipping jumped out of Border, heading coreward."]
    assert (game.view(RED).sightings[0].turn, game.view(RED).sightings[0].gone) == (1, 2)


def test_a_sighting_keeps_its_date_once_nobody_is_there_to_look_again():
    game = war([fleet("Main", OUTPOST, stance=Stance.EVADE)], [fleet("Guard", BORDER)])
    game.play(do("Main", Jump(to=BORDER), Jump(to=OUTPOST), press_on=True)).play().play(red=do("Guard", Jump(to=FORT)))
    assert [(seen.at, seen.turn, seen.gone) for seen in game.view().sightings] == [(BORDER, 1, None)]


@BOTH_WAYS
def test_two_wars_that_differ_only_in_one_sides_secrets_look_the_same_to_the_other_and_to_spectators(news_by_ship):
    quiet = war([fleet("Main", HOME)], [fleet("Guard", FORT)], news_by_ship=news_by_ship)
    fleets = [fleet("Main", HOME, ship("Ant", unrefined=True, flawed=True), ship("Bee")), fleet("Spy", ROCK)]
    depots = [DepotPlan(at=ROCK, stocks={"fuel": 9})]
    busy = war(fleets, [fleet("Guard", FORT)], depots=depots, news_by_ship=news_by_ship)
    busy.load(mechanic=[15], misjump=[3]).edit(Grant(side=BLUE, credits=MCR))
    assert busy.sent(RED) == quiet.sent(RED)
    plans = Orders(fleets=do("Main", Travel(to=SEA)).fleets, build=(Build(design="scout", at=HOME),))
    for blue, red in ((plans, do("Guard", Travel(to=OUTPOST))), (do("Main"), None), (None, None), (None, None)):
        busy.play(blue, red), quiet.play(None, red)
        assert busy.sent(RED) == quiet.sent(RED)
        assert busy.view(SPECTATORS) == quiet.view(SPECTATORS)
        status = busy.match.status(busy.state)
        assert busy.match.told_to_all(busy.records, status, busy.view(SPECTATORS)) == []
    assert busy.sent(BLUE) != quiet.sent(BLUE)


@BOTH_WAYS
@pytest.mark.parametrize("totals", [{"misjump": [5]}, {"misjump": [3], "disaster": [6]}])
def test_a_misjump_is_hidden_from_everyone_but_the_referee_until_the_ship_comes_out(news_by_ship, totals):
    def escape(**dice):
        game = war([fleet("Main", GIANT, ship("Ant"))], [fleet("Guard", GIANT)], news_by_ship=news_by_ship)
        return game.load(**dice).play().result(RED, Ant={"fate": Fate.JUMPED})

    clean, astray = escape(), escape(mechanic=[18], **totals)
    assert [clean.sent(seat) for seat in (BLUE, RED)] == [astray.sent(seat) for seat in (BLUE, RED)]
    assert astray.view(REFEREE).forces[0].fleets[0].ships[0].secret.voyage.mishap
    assert clean.wait(5).sent(BLUE) != astray.wait(5).sent(BLUE)


@BOTH_WAYS
def test_a_fatal_flaw_is_hidden_from_its_owner_even_as_the_ship_goes_into_battle(news_by_ship):
    fleets = [fleet("Main", HOME, ship("Ant"))], [fleet("Raid", GIANT, tasks=(Jump(to=HOME),))]
    sound, flawed = war(*fleets, news_by_ship=news_by_ship), war(*fleets, news_by_ship=news_by_ship)
    flawed.load().edit(SetShip(side=BLUE, ship="Ant", flawed=True))
    assert sound.load().sent(BLUE) == flawed.sent(BLUE)
    sound.play(), flawed.play()
    assert flawed.state.meetings[0].ships[0].flawed
    assert [sound.sent(seat) for seat in (BLUE, RED)] == [flawed.sent(seat) for seat in (BLUE, RED)]


@pytest.mark.parametrize(
    ("courier_jump", "at", "weeks"), [(4, HOME, 0), (4, MARKET, 1), (4, FORT, 3), (2, ROCK, 2), (2, FORT, 5)]
)
def test_news_takes_the_fewest_jumps_of_a_courier_that_stops_only_for_fuel(courier_jump, at, weeks):
    assert couriers.lag(war([], courier_jump=courier_jump).setup.charter, HOME, at) == weeks


def test_orders_take_time_to_reach_a_far_fleet_and_its_report_takes_time_to_come_back():
    game = war([fleet("Far", MARKET, stance=Stance.EVADE)], news_by_ship=True, courier_jump=2)
    game.play(do("Far", Jump(to=OUTPOST)))
    assert [(each.to, each.expected) for each in game.view().forces[0].letters] == [("Far", 3)]
    assert game.play().fleets()["Far"].at == MARKET
    assert game.play().fleets()["Far"].at == OUTPOST
    shown = game.wait(2).view().forces[0].fleets[0]
    assert (shown.at, shown.dated) == (MARKET, 2)
    shown = game.play().view().forces[0].fleets[0]
    assert (shown.at, shown.dated) == (OUTPOST, 3)
    assert "By courier from Outpost, dated 3: Far came out of jump at Outpost." in game.news()


def test_the_fall_of_a_far_world_is_not_known_until_a_ship_brings_word():
    def border(raided):
        game = war([fleet("Main", OUTPOST)], news_by_ship=True, courier_jump=1, budget_percent=100)
        return game.play(do("Main", Jump(to=BORDER)) if raided else None)

    calm, raided = border(False), border(True)
    while BORDER not in raided.state.taken:
        calm.play(), raided.play()
    for _ in range(2):
        assert calm.sent(RED) == raided.sent(RED)
        calm.play(), raided.play()
    assert BORDER not in raided.view(RED).sides[1].holds
