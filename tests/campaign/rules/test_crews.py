"""Several players on one side, and in one ship."""

import pytest
from msgspec.structs import replace

from campaign.rules.meetings import Fate, Kind
from campaign.rules.sides import Side
from campaign.rules.stars import ruleset
from campaign.rules.stars.meetings import SetTerms
from campaign.rules.stars.orders import Jump, Orders
from campaign.scenarios.files import ready_made, setup_of
from combat.rules.line.options import Options as BattleOptions
from combat.rules.vector import ruleset as vector
from combat.rules.vector.orders import Intent, JumpOrder, Plot
from shipyard.rules.crew import Crew, Quality
from tabletop.rules.match import Match
from tests.campaign.rules.drill import BLUE, BORDER, FORT, GIANT, HOME, OUTPOST, RED, TON, War, do, fleet, ship, war

GROUP = ("Ann", "Pilot", "Bo", "Cy", "Di")


def group(*ours, seats=GROUP, **more):
    sides = (Side(name=BLUE, seats=seats, holds=(HOME,)), Side(name=RED, seats=(RED,), holds=(FORT,)))
    return war(ours or [fleet("Main", BORDER, ship("Ant"))], [fleet("Guard", BORDER, ship("Fox"))], sides=sides, **more)


def battle(game):
    return ruleset.plan(game.setup, game.state, game.state.meetings[0].call).setup


def holders(plan):
    return {post: plan.posts.get(post, plan.seat) for post in ("pilot", "gunner", "engineer", "sensors")}


def test_players_who_outnumber_their_ships_each_take_a_post_into_battle():
    setup = battle(group().play())
    assert {seat.name for seat in setup.seats} == {*GROUP, RED}
    assert holders(setup.ships[0]) == {"pilot": "Pilot", "gunner": "Ann", "engineer": "Bo", "sensors": "Cy"}
    assert setup.ships[0].turrets == {1: "Di"}


def test_posts_can_be_changed_and_the_commander_keeps_the_rest():
    game = group(fleet("Main", BORDER, ship("Ant"), commander="Bo"))
    ant = battle(game.play(Bo=do("Main", posts={"Ant": {"gunner": "Cy", "turret 2": "Ann"}}))).ships[0]
    assert (holders(ant), ant.turrets) == (
        {"pilot": "Bo", "gunner": "Cy", "engineer": "Bo", "sensors": "Bo"},
        {2: "Ann"},
    )


@pytest.mark.parametrize(
    ("posts", "cause"),
    [
        ({"Ant": {"turret 9": "Bo"}}, "Ant has no post called 'turret 9'"),
        ({"Ant": {"pilot": RED}}, "'Red' is no seat"),
        ({"Fox": {"pilot": "Bo"}}, "Main has no ship called Fox"),
    ],
)
def test_a_post_that_cannot_be_given_says_why(posts, cause):
    assert cause in group().problems(do("Main", posts=posts), "Ann")[0]


def test_another_ship_goes_to_a_player_with_no_post():
    ours = fleet("Main", BORDER, ship("Ant", posts={"pilot": "Ann", "gunner": "Bo"}), ship("Bee"))
    assert [plan.seat for plan in battle(group(ours, seats=("Ann", "Bo", "Cy")).play()).ships] == ["Ann", "Cy", RED]


def test_in_line_a_shared_ship_has_one_seat():
    game = group().play()
    game.edit(SetTerms(meeting=game.state.meetings[0].id, battle=Kind.LINE))
    assert [seat.name for seat in battle(game).seats] == ["Ann", RED]


def test_a_prize_has_none_of_its_old_crew_at_their_posts_until_it_is_given_back():
    game = group().play()
    posts = game.ship("Ant").posts
    assert game.result(RED, Ant={"fate": Fate.CAPTURED, "captor": RED}).ship("Ant", RED).posts == {}
    assert game.result(BLUE, game.state.meetings[0], Ant={}).ship("Ant").posts == posts


def test_the_computer_in_a_groups_first_seat_leaves_the_ship_to_the_players():
    game = War(setup_of(ready_made()["privateer"])).wait(4)
    (lying,) = game.fleets("Privateers").values()
    alone = game.match.advance(game.state, {}, game.match.sides).state
    shared = game.match.advance(game.state, {"Gunner": {"orders": Orders()}}, ["Captain"]).state
    assert alone.forces["Privateers"].fleets[lying.name].at != lying.at
    assert shared.forces["Privateers"].fleets[lying.name].at == lying.at


def test_a_deputy_still_commands_its_own_fleet():
    game = group(fleet("Main", HOME, commander="Ann"), seats=("Ann", "Bo"))
    game.play(Ann=replace(do("Main", Jump(to=GIANT)), deputy=True), Bo=Orders())
    assert game.fleets()["Main"].at == GIANT


@pytest.mark.parametrize("kind", [Kind.VECTOR, Kind.LINE])
def test_a_campaigns_battles_have_its_options(kind):
    game = group(battles=BattleOptions(count_ammunition=False, split_bays=True), battle_stops="one").play()
    setup = battle(game.edit(SetTerms(meeting=game.state.meetings[0].id, battle=kind)))
    assert (setup.options.count_ammunition, setup.options.split_bays, setup.stops) == (False, True, "one")


def test_always_rolling_for_jump_holds_in_battle_too():
    assert battle(group(always_roll_jump=True).play()).options.always_roll_jump


def test_a_crew_that_runs_for_the_limit_and_jumps_pays_for_one_voyage():
    """A yacht of 200 tons, for which the battle takes two parsecs of fuel and the campaign then one."""
    sides = (Side(name=BLUE, seats=GROUP, holds=(BORDER,)), Side(name=RED, seats=(RED,), holds=(FORT,)))
    ours, theirs = fleet("Main", OUTPOST, ship("Ant", "yacht")), fleet("Raid", OUTPOST, ship("Fox", "free-trader"))
    game = war([ours], [theirs], sides=sides).play()
    before, fight = game.stocks("Ant")["fuel"], Match(vector, battle(game), b"key")
    last = fight.start(()).state
    (ant,) = (each.id for each in last.ships.values() if each.name == "Ant")
    while not last.outcome:
        jump = JumpOrder(parsecs=2, unhurried=True) if last.ships[ant].at.length > 10 else None
        plot = {"maneuver": {ant: Plot(intent=Intent.FLEE, target="Outpost", jump=jump)}}
        last = fight.advance(last, {"Pilot": plot}, ()).state
    game.edit(ruleset.result(game.setup, game.state, game.state.meetings[0].call, fight, last))
    assert before - game.stocks("Ant")["fuel"] == 20 * TON
    assert game.play().fleets()["Main"].at == BORDER


def test_a_crew_is_offered_its_own_software_only_if_it_can_write_it():
    def offered(design, quality):
        game = war([fleet("Main", HOME, ship("Ant", design, crew=Crew(quality=quality)))])
        return {each.label: each.why_not for each in game.choices().fleets["Main"].yard}

    written = "Flexible batteries for Ant, by its crew, who write the software"
    assert written in offered("free-trader", Quality.ELITE)
    assert written not in offered("free-trader", Quality.AVERAGE)
    assert "flexible already" in offered("far-trader", Quality.AVERAGE)["Flexible batteries"]
