import pytest

from campaign.rules.forces import Stance
from campaign.rules.meetings import Fate, Kind
from campaign.rules.orders import Form
from campaign.rules.sides import Aim, Goal, Side
from campaign.rules.stars import edits, ruleset
from campaign.rules.stars.meetings import Approach, SetTerms, ShipAfter, StarResult
from campaign.rules.stars.orders import Bombard, Jump, Orders
from campaign.rules.stars.setup import Defences, DepotPlan
from combat.rules.jump import Voyage
from combat.rules.line.options import Options as BattleOptions
from shipyard.rules.condition import Condition, System, Wreckage
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.profile import Load
from tabletop.rules.ruleset import IllegalEdit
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
    SEA,
    TON,
    do,
    fleet,
    ship,
    war,
)

TAKEN = {"fate": Fate.CAPTURED, "captor": BLUE}
SUNK = {"fate": Fate.DESTROYED}


def raid(*ours, **more):
    """Blue jumps in on two of Red's ships at Border."""
    game = war(
        [fleet("Main", OUTPOST, *ours or [ship("Ant")])], [fleet("Guard", BORDER, ship("Fox"), ship("Gnu"))], **more
    )
    return game.load().play(do("Main", Jump(to=BORDER)))


def holder(game, at):
    return next((side.name for side in game.view("The referee").sides if at in side.holds), None)


def test_hostile_fleets_meet_with_their_real_damage_crews_stocks_and_flaws():
    crew, worn = Crew(quality=Quality.ELITE), Condition(lowered={System.MANEUVER: 1}, drawn={0: {Load.MISSILE: 3}})
    (meeting,) = raid(ship("Ant", crew=crew, condition=worn, flawed=True)).state.meetings
    ant, fox, _ = meeting.ships
    assert (meeting.kind, meeting.place, ant.crew, ant.flawed) == (Kind.VECTOR, "Border", crew, True)
    assert (ant.condition.lowered, ant.condition.drawn, ant.condition.fuel_lost) == (worn.lowered, worn.drawn, 44 * TON)
    assert (ant.approach, fox.approach) == (Approach.STANDING, Approach.IN_ORBIT)


def test_a_running_jump_arrives_inbound():
    game = (
        war([fleet("Main", OUTPOST)], [fleet("Guard", BORDER)]).load().play(do("Main", Jump(to=BORDER, running=True)))
    )
    assert game.state.meetings[0].ships[0].approach is Approach.RUNNING


@pytest.mark.parametrize(("count", "kind"), [(12, Kind.VECTOR), (13, Kind.LINE)])
def test_more_than_twelve_ships_fight_in_line_unless_the_referee_says_otherwise(count, kind):
    game = raid(*(ship(f"Ant {n}") for n in range(count)))
    (meeting,) = game.state.meetings
    assert meeting.kind is kind
    assert game.edit(SetTerms(meeting=meeting.id, battle=Kind.VECTOR)).state.meetings[0].kind is Kind.VECTOR


@pytest.mark.parametrize(("stance", "meets"), [(Stance.GUARD, False), (Stance.BLOCKADE, False), (Stance.PATROL, True)])
def test_only_a_patrol_finds_a_fleet_that_lies_low(stance, meets):
    game = war([fleet("Main", BORDER, stance=Stance.EVADE)], [fleet("Guard", BORDER, stance=stance)]).play()
    assert bool(game.state.meetings) is meets
    assert bool(game.view(RED).sightings) is meets


def test_allies_join_and_the_two_strongest_fight_first_in_line():
    names = (BLUE, RED, "Green", "Ally")
    sides = tuple(Side(name=name, seats=(name,), alliance="Pact" * (name in (BLUE, "Ally"))) for name in names)
    fleets = [
        [fleet("Main", SEA, *(ship(f"{name} {n}") for n in range(size)))]
        for name, size in zip(names, (7, 2, 9, 7), strict=True)
    ]
    game = war(*fleets[:2], others=fleets[2:], sides=sides).play()
    (first,) = game.state.meetings
    assert {force.seat: force.side for force in first.forces} == {BLUE: BLUE, "Green": "Green", "Ally": BLUE}
    game.result(BLUE, **{f"Green {n}": SUNK for n in range(9)})
    assert game.state.meetings[1].sides == [BLUE, RED]


def test_losses_prizes_damage_and_spent_missiles_come_back_and_the_world_yields():
    game = raid()
    spent = Condition(fuel_lost=44 * TON, drawn={0: {Load.MISSILE: 6}}, lowered={System.MANEUVER: 4}, wounded=2)
    game.result(BLUE, Ant={"condition": spent}, Fox=SUNK, Gnu=TAKEN)
    assert (game.stocks("Ant")["missile"], game.stocks("Ant")["crew"]) == (30, 13)
    assert game.ship("Ant").condition.lowered == {System.MANEUVER: 2}, "a field repair gives back half"
    assert game.fleets()["Prizes of Border"].ships == ("Gnu",)
    assert (game.state.forces[RED].ships, game.state.forces[BLUE].tally, holder(game, BORDER)) == ({}, 800, BLUE)


def test_a_result_that_is_given_twice_counts_once():
    game = raid()
    (meeting,) = game.state.meetings
    after = {"Ant": {"condition": Condition(drawn={0: {Load.MISSILE: 6}})}, "Fox": SUNK, "Gnu": TAKEN}
    forces = game.result(BLUE, meeting, **after).state.forces
    assert game.result(BLUE, meeting, **after).state.forces == forces


def test_the_referee_corrects_a_result_weeks_later():
    game = raid()
    (meeting,) = game.state.meetings
    game.result(BLUE, Fox=SUNK, Gnu=TAKEN).wait(2).result(BLUE, meeting, Fox=TAKEN, Gnu={"fate": Fate.WITHDRAWN})
    assert (list(game.state.forces[BLUE].ships), list(game.state.forces[RED].ships)) == (["Ant", "Fox"], ["Gnu"])
    assert game.state.forces[BLUE].tally == 400
    with pytest.raises(IllegalEdit, match="too long ago"):
        game.wait(3).result(BLUE, meeting, Fox=SUNK)


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        ({"condition": Condition(wounded=99)}, "cannot have `wounded` outside 0 to 15"),
        ({"condition": Condition(drawn={0: {Load.MISSILE: 999}})}, "more from a store than it held"),
        ({"condition": Condition(wreckage=(Wreckage.VAPORIZED,))}, "its fate must be destroyed"),
        (TAKEN, "its own side"),
    ],
)
def test_a_result_that_cannot_be_true_is_refused(after, cause):
    with pytest.raises(IllegalEdit, match=cause):
        raid().result(BLUE, Ant=after)


def test_ships_that_escape_by_jump_come_out_at_a_world_of_their_own_next_week():
    game = raid().result(BLUE, Fox={"fate": Fate.JUMPED}, Gnu={"fate": Fate.WITHDRAWN})
    assert {each.ships: (each.bound_for, each.stance) for each in game.fleets(RED).values()} == {
        ("Fox",): (FORT, Stance.GUARD),
        ("Gnu",): (None, Stance.EVADE),
    }
    assert game.play().fleets(RED)["Guard"].at == FORT
    assert game.stocks("Fox", RED)["fuel"] == (136 - 84) * TON


def test_a_flaw_goes_with_a_prize_and_is_no_secret_once_it_has_struck():
    game = war([fleet("Main", BORDER, ship("Ant", flawed=True))], [fleet("Guard", BORDER, ship("Fox", flawed=True))])
    game.play().result(BLUE, Ant={"condition": Condition(wreckage=(Wreckage.FATAL_FLAW,))}, Fox=TAKEN)
    assert {side: list(secrets) for side, secrets in game.state.secrets.items()} == {BLUE: ["Fox"]}


def test_a_seat_can_leave_its_battles_to_the_computer():
    game = war([fleet("Main", BORDER)], [fleet("Guard", BORDER)]).play(Orders(delegate=True))
    assert [force.delegated for force in game.state.meetings[0].forces] == [True, False]


def test_a_world_that_falls_gives_up_its_depot_and_its_hulls():
    hulls = fleet("Slips", HOME, ship("Bee", weeks_to_build=9), ship("Cat", laid_up=True))
    game = war([hulls, fleet("Main", SEA)], [fleet("Raid", GIANT)], depots=[DepotPlan(at=HOME, stocks={"sand": 5})])
    game.play(red=do("Raid", Jump(to=HOME)))
    assert (holder(game, HOME), game.state.forces[RED].depots) == (RED, {HOME: {"sand": 5}})
    assert game.fleets(RED)["Prizes of Home"].ships == ("Bee", "Cat")


def test_a_world_that_nobody_holds_yields_only_to_a_fleet_that_stays():
    game = war([fleet("Main", HOME)]).play(do("Main", Jump(to=SEA), Jump(to=GIANT))).play()
    assert (holder(game, SEA), holder(game, GIANT)) == (None, None)
    assert holder(game.play(), GIANT) == BLUE


def test_bombardment_needs_a_magazine_of_36_rounds_and_spends_missiles_until_the_world_capitulates():
    defences = (Defences(at=BORDER, to_capitulate=5),)
    small = war([fleet("Main", BORDER, ship("Ant", "destroyer"))], defences=defences)
    assert "a full shift of firing" in small.problems(do("Main", Bombard()))[0]
    game = war([fleet("Main", BORDER, ship("Ant", "missile-cruiser"))], defences=defences)
    before = game.stocks("Ant")["large"]
    game.play(do("Main", Bombard()))
    # Factor 9 hits on any throw, and each bay has seven launchers.
    assert (before - game.stocks("Ant")["large"], holder(game, BORDER)) == (5 * 7, BLUE)


def test_deadfall_can_destroy_a_starport():
    game = war([fleet("Main", BORDER, ship("Ant", "dreadnought"), stance=Stance.BLOCKADE)])
    game.play(do("Main", Bombard(raze=True)))
    assert (game.view(RED).razed, game.stocks("Ant")["deadfall"]) == ((BORDER,), 1_000 - 10 * 5)


def test_eight_weeks_of_blockade_starve_out_a_world_with_defences():
    game = war([fleet("Main", BORDER)], defences=(Defences(at=BORDER, to_capitulate=80, to_destroy=99),))
    assert holder(game.wait(7), BORDER) == RED
    assert holder(game.play(), BORDER) == BLUE


def test_a_goal_must_be_held_for_its_weeks():
    game = war([fleet("Main", BORDER)], goals=(Goal(side=BLUE, aim=Aim.HOLD, places=(BORDER,), turns=2),))
    assert not game.play().state.outcome
    assert game.play().state.outcome.reason == "Blue met its goal: Hold Border for 2 weeks running."
    assert ruleset.report(game.view("The referee"), game.log).standings[0].worlds == 2


def test_a_fortune_wins_and_so_does_outlasting_it():
    goals = Goal(side=BLUE, aim=Aim.CREDITS, amount=2_000 * MCR), Goal(side=RED, aim=Aim.SURVIVE)
    assert war([], goals=goals, weeks=3).wait(3).state.outcome.winner == RED
    assert war([], goals=goals).edit(edits.Grant(side=BLUE, credits=1_000 * MCR)).play().state.outcome.winner == BLUE


def test_a_side_with_no_ship_and_no_world_is_out_and_no_longer_awaited():
    game = war([], [fleet("Raid", GIANT)]).play(red=do("Raid", Jump(to=HOME)))
    status = ruleset.status(game.setup, game.state)
    assert (status.playing, status.outcome.winner) == ((RED,), RED)


def test_a_battle_of_the_last_week_is_fought_before_the_end():
    game = raid(weeks=1)
    assert not game.state.outcome
    assert game.result(BLUE, Fox=SUNK, Gnu=SUNK).play().state.outcome.winner == BLUE


def test_a_side_that_concedes_takes_its_battles_with_it():
    game = raid()
    game.took(*ruleset.concede(game.setup, game.state, RED, game.dice()))
    assert (ruleset.calls(game.setup, game.state), game.state.playing) == ([], (BLUE,))


def test_the_referee_places_moves_damages_supplies_and_removes():
    game = war([fleet("Main", HOME, ship("Ant"))])
    game.edit(edits.Place(side=BLUE, fleet="Gift", at=SEA, design="scout", count=2))
    game.edit(edits.Move(side=BLUE, fleet="Gift", to=MARKET)).edit(edits.Remove(side=BLUE, ship="Wayfarer 2"))
    assert (game.fleets()["Gift"].at, game.fleets()["Gift"].ships) == (MARKET, ("Wayfarer",))
    game.edit(edits.Damage(side=BLUE, ship="Ant", hull=26)).edit(
        edits.Supply(side=BLUE, ship="Ant", good="cargo", amount=3)
    )
    assert (game.view().forces[0].fleets[0].ships[0].damage, game.stocks("Ant")["cargo"]) == (("hull 200 of 226",), 3)
    assert game.edit(edits.SetShip(side=BLUE, ship="Ant", mend=True)).ship("Ant").condition == Condition()
    assert game.news(RED) == []


def test_the_referee_cannot_change_a_ship_under_a_battle_that_is_being_fought():
    with pytest.raises(IllegalEdit, match="Main is in a battle"):
        raid().edit(edits.Remove(side=BLUE, ship="Ant"))


def test_an_order_for_ships_that_were_lost_meanwhile_fails_by_itself():
    game = raid(ship("Ant"), ship("Bee"))
    order = Orders(form=(Form(fleet="Van", ships=("Ant",)),), fleets=do("Main", Jump(to=OUTPOST)).fleets)
    assert game.problems(order) == []
    game.result(None, Ant=SUNK).took(*ruleset.resolve(game.setup, game.state, {BLUE: order}, game.dice()))
    assert game.fleets()["Main"].at == OUTPOST
    assert "You have no ship called Ant." in game.news(kind="miscarried")[0]


def test_a_correction_cannot_bring_back_a_side_that_is_out():
    sides = tuple(Side(name=name, seats=(name,)) for name in (BLUE, RED, "Green"))
    game = war([fleet("Main", SEA)], [fleet("Guard", SEA, ship("Fox"))], others=[[fleet("Far", FORT)]], sides=sides)
    (meeting,) = game.play().state.meetings
    with pytest.raises(IllegalEdit, match="The war is over for Red"):
        game.result(BLUE, Fox=SUNK).play().result(BLUE, meeting, Fox={"fate": Fate.PRESENT})


def test_a_correction_is_news_to_both_sides_and_the_report_counts_the_battle_once_for_the_right_one():
    game = raid().result(RED, Ant=SUNK)
    game.result(BLUE, meeting := game.state.meetings[0], Ant={})
    assert "Ant of Blue: still in service at Border." in game.news()
    game.edit(StarResult(meeting=meeting.id))
    assert game.news(RED, "decided") == ["The referee corrected the battle of Border, which Blue won."]
    report = ruleset.report(game.view("The referee"), game.log)
    assert (report.battles, [each.battles_won for each in report.standings]) == (1, [1, 0])


def test_bombardment_spends_no_missiles_where_they_are_not_counted():
    ours = fleet("Main", BORDER, ship("Ant", "missile-cruiser"))
    game = war([ours], defences=(Defences(at=BORDER),), battles=BattleOptions(count_ammunition=False))
    before = game.stocks("Ant")
    assert game.play(do("Main", Bombard())).news(kind="bombarded")
    assert game.stocks("Ant") == before


@pytest.mark.parametrize("open_ended", [False, True])
def test_beating_the_only_pirate_ends_a_campaign_unless_it_is_open_ended(open_ended):
    sides = Side(name=BLUE, seats=(BLUE,)), Side(name=RED, seats=(RED,))
    game = war([fleet("Main", SEA)], [fleet("Raid", SEA, ship("Fox"))], sides=sides, open_ended=open_ended)
    assert (game.play().result(BLUE, Fox=SUNK).play().state.outcome is None) is open_ended


def test_a_clean_jump_out_of_a_vector_battle_is_not_rolled_again():
    game = raid().load(jump=[18] * 9).result(BLUE, Fox={"fate": Fate.JUMPED, "voyage": Voyage(hours=168)}, Gnu=SUNK)
    assert game.news("The referee", "jump_check") == []
    assert game.play().fleets(RED)["Guard"].at == FORT


def test_a_prize_that_is_given_back_has_its_name_and_its_mortgage_again():
    game = raid(ship("Fox", mortgage_weeks=99)).result(RED, Fox={})
    (meeting,) = game.state.meetings
    ours = next(each.id for each in meeting.ships if each.seat == BLUE)
    game.edit(StarResult(meeting=meeting.id, ships=(ShipAfter(id=ours, fate=Fate.CAPTURED, captor=RED),)))
    assert game.ship("Fox (ex Blue)", RED).mortgaged_until == 0
    assert game.edit(StarResult(meeting=meeting.id, ships=(ShipAfter(id=ours),))).ship("Fox").mortgaged_until == 99
