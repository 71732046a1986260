"""Standing orders, the computer captain, goals, the referee and the report."""

import pytest
from msgspec.structs import replace

from combat.rules.aftermath import End
from combat.rules.surface import events as e
from combat.rules.surface import referee, ruleset
from combat.rules.surface.condition import Condition
from combat.rules.surface.craft import Fate
from combat.rules.surface.damage_table import Result
from combat.rules.surface.goals import Goal, Objective
from combat.rules.surface.options import Options
from combat.rules.surface.orders import FireOrder, Plot
from combat.rules.surface.report import aftermath
from combat.rules.surface.routes import Waters
from combat.rules.surface.setup import Stops
from combat.rules.surface.standing import Helm, Stance
from shipyard.rules.vessels.vessel import Charges, Devices, Sensor
from tabletop.rules.dice import Dice
from tabletop.rules.events import Fallback
from tabletop.rules.ruleset import IllegalEdit
from tests.combat.surface.positions import DEPTH_BOMB, SKY_SHIP, SUBMARINE, Battle, at, duel, setup_of, ship, square

FAR = ship("Far", "Blue", (45_000, 45_000), known=False)


def suggested(battle, name, phase):
    return ruleset.suggest(battle.view(battle[name].seat), phase)[battle.id(name)]


@pytest.mark.parametrize("tonnes", [500, 5_000, 50_000])
@pytest.mark.parametrize("stance", [Stance.STEADY, Stance.PASSAGE, Stance.ENGAGE])
def test_a_helmsman_at_full_speed_keeps_off_a_shoal_and_on_the_chart(tonnes, stance):
    helm = Helm(stance=stance, waypoint=at(0, 30_000))
    ajax = ship("Ajax", "Red", under_way=60, tonnes=tonnes, plan={"helm": helm})
    battle = Battle(ajax, FAR, shoals=[square(-6_000, 12_000, 6_000, 14_000, 3)])
    for _ in range(15):
        assert battle.move(spot=[20] * 2).events(e.Grounded | e.Fell) == []


def test_a_passage_rounds_a_bank_and_ends_at_the_goal():
    goal = Goal(side="Red", objective=Objective.REACH, ships=("Ajax",), at=at(0, 20_000))
    battle = Battle(ship("Ajax", "Red"), FAR, shoals=[square(-1_500, 9_000, 1_500, 10_000, 3)], goals=(goal,))
    battle.move({"Ajax": Plot(helm=Helm(stance=Stance.PASSAGE))})
    assert any(battle.move().state.outcome for _ in range(7))
    assert (battle["Ajax"].fate, battle.state.outcome.winner) == (Fate.ARRIVED, "Red")


BAY = [square(-9_000, 3_000, 9_000, 4_000), square(-9_000, -9_000, -8_000, 4_000), square(8_000, -9_000, 9_000, 4_000)]


@pytest.mark.parametrize("tonnes", [500, 50_000])
@pytest.mark.parametrize("stance", [Stance.PASSAGE, Stance.ENGAGE])
def test_a_helmsman_finds_his_way_out_of_a_bay_that_opens_away_from_his_mark(tonnes, stance):
    ajax = ship("Ajax", "Red", tonnes=tonnes, plan={"helm": Helm(stance=stance, waypoint=at(0, 12_000))})
    battle = Battle(ajax, FAR, shoals=BAY)
    for _ in range(20):
        assert battle.move().events(e.Grounded) == []
        if battle["Ajax"].at.distance(at(0, 12_000)) < 3_000:
            return
    pytest.fail(f"It ends at {battle['Ajax'].at}")


def test_two_captains_find_each_other_although_the_middle_of_the_chart_is_land():
    engage = {"plan": {"helm": Helm(stance=Stance.ENGAGE)}, "known": False}
    ships = ship("Ajax", "Red", (-9_000, 0), **engage), ship("Brave", "Blue", (9_000, 0), **engage)
    battle = Battle(*ships, shoals=[square(-5_000, -20_000, 6_000, 15_000)])
    assert any(battle.move().sees("Brave") for _ in range(12))


def test_there_is_no_route_out_of_a_lake_or_onto_land():
    chart = setup_of(ship("Ajax", "Red"), FAR, shoals=[*BAY, square(-9_000, -9_000, 9_000, -8_000)]).chart
    assert Waters(chart, 4).route(at(0), at(0, 12_000)) == Waters(chart, 4).route(at(0), at(0, 3_500)) == ()


def test_the_captain_silences_his_guns_to_save_the_ship_and_abandons_one_that_is_past_saving():
    assert suggested(duel().harm("Brave", flooding=40), "Brave", "fire").shots
    assert suggested(duel(maintenance=0).harm("Brave", fire=200), "Brave", "fire").shots == ()
    assert suggested(duel().harm("Brave", flooding=450), "Brave", "fire").abandon


def test_the_captain_uses_his_devices():
    raid = duel(red=SKY_SHIP | {"height": 100, "under_way": 30, "devices": Devices(drogue_torpedoes=Charges())})
    plot = suggested(raid, "Ajax", "plot")
    assert (plot.over, plot.gear.drogue) == (raid.id("Brave"), 200)
    guarded = duel(red=SKY_SHIP | {"height": 100}, devices=Devices(barrage_balloons=1, tether_mines=Charges()))
    gear = suggested(guarded, "Brave", "plot").gear
    assert (gear.balloons, gear.tether_mines) == (400, 200)
    anchored = duel(devices=Devices(torpedo_nets=True), plan={"helm": Helm(stance=Stance.STOP)})
    assert suggested(anchored, "Brave", "plot").gear.nets


def test_the_captain_runs_over_a_submarine_and_spreads_his_depth_bombs():
    hunter = {"sensors": (Sensor.ACTIVE_SONAR,), "weapons": (replace(DEPTH_BOMB, count=2),)}
    battle = duel(500, red=hunter, height=-50, **SUBMARINE)
    battle.move({"Ajax": suggested(battle, "Ajax", "plot")})
    assert sorted(shot.depth for shot in suggested(battle, "Ajax", "fire").shots) == [40, 90]


def test_with_one_stop_a_plot_that_damage_has_made_illegal_is_cut_down_and_the_player_is_told():
    battle = Battle(ship("Ajax", "Red", under_way=60), FAR, stops=Stops.ONE)
    state = replace(battle.harm("Ajax", flotation=249, flooding=40).state, phase=ruleset.Phase.FIRE)
    step = battle.match.advance(state, {"Red": {"plot": {battle.id("Ajax"): Plot(course=10, speed=60)}}}, ())
    ajax = step.state.ships[battle.id("Ajax")]
    assert (step.state.round, step.state.phase, ajax.course, ajax.speed) == (2, "fire", 10, 30)
    assert [r.event.reason for r in step.records if isinstance(r.event, Fallback)] == [
        "Ajax: Its speed must be 30 km/h."
    ]


def test_goals_and_the_turn_limit():
    survive = Goal(side="Red", objective=Objective.SURVIVE, ships=("Ajax",), round=2)
    defeat = Goal(side="Blue", objective=Objective.DEFEAT, ships=("Ajax",))
    ships = ship("Ajax", "Red", weapons=()), ship("Aid", "Red", (0, 500)), FAR
    battle = Battle(*ships, goals=(survive, defeat))
    assert battle.fire().state.outcome is None
    assert battle.fire().state.outcome.winner == "Red"
    assert Battle(*ships, goals=(survive, defeat)).harm("Ajax", engine=True).fire().state.outcome.winner == "Blue"
    assert Battle(*ships, round_limit=1).fire().state.outcome.reason == "Nobody had won by the limit of 1 turn."


def edited(battle, act):
    battle.state, battle.records = ruleset.edit(battle.setup, battle.state, act, Dice(b"", "edit"))
    view = battle.match.view(battle.state, battle.match.viewer("", lifted=True))
    return [ruleset.describe(record.event, view) for record in battle.records]


def test_the_referees_edits():
    battle = duel()
    id = battle.id("Brave")
    assert edited(battle, referee.AddVessel(name="Calm", seat="Blue", like=id, at=at(0, 900))) == [
        "The referee adds Calm to the vessels of Blue."
    ]
    assert (battle.sees("Calm"), battle.records[0].seen_by) == (False, ("Blue",))
    edited(battle, referee.RevealVessel(ship=battle.id("Calm"), side="Red"))
    assert battle.sees("Calm")
    edited(battle, referee.MoveVessel(ship=id, at=at(3_000), course=45))
    edited(battle, referee.FavourVessel(ship=id, modifier=-3))
    assert (battle["Brave"].course, battle.aim("Brave", "Ajax").odds.needs) == (45, 12)
    edited(battle, referee.DamageVessel(ship=id, result=Result.WATERLINE, points=30))
    assert battle["Brave"].condition.flooding == 30
    edited(battle, referee.RemoveVessel(ship=id))
    edited(battle, referee.MendVessel(ship=id, condition=Condition(fire=5)))
    assert (battle["Brave"].fate, battle["Brave"].condition) == (None, Condition(fire=5))
    edited(battle, referee.HandVessel(ship=id, seat="Red"))
    assert id in battle.view("Red").commanded()
    assert battle.sees("Brave", "Blue")
    edited(battle, referee.SetOptions(options=Options(large_scale=True)))
    assert battle.move().fire().view().cm == 100


def test_an_edit_that_cannot_be_made_says_why():
    battle = Battle(ship("Ajax", "Red"), FAR, shoals=[square(100, 100, 900, 900)])
    id = battle.id("Ajax")
    for act, reason in (
        (referee.MoveVessel(ship=id, at=at(500, 500)), "is on land"),
        (referee.MoveVessel(ship=id, at=at(0), height=-10), "cannot dive"),
        (referee.MendVessel(ship=id, condition=Condition(pumps_lost=7)), "at most 6"),
        (referee.AddVessel(name="Ajax", seat="Red", like=id, at=at(0)), "already has"),
        (referee.HandVessel(ship=id, seat="Green"), "no seat called"),
        (referee.RemoveVessel(ship="nothing"), "no ship with the id"),
    ):
        with pytest.raises(IllegalEdit, match=reason):
            edited(battle, act)


def test_a_side_that_concedes_is_no_longer_awaited():
    battle = Battle(ship("Ajax", "Red"), FAR, ship("Calm", "Green", (900, 0)))
    assert ruleset.concede(battle.setup, battle.state, "Green", Dice(b"", ""))[0].playing == ("Red", "Blue")


def test_a_vessel_brings_its_damage_and_the_aftermath_hands_it_on():
    worn = Condition(flotation=260, ammunition_spent={0: 97})
    battle = duel(red={"under_way": 60, "plan": {"condition": worn}}, displacement=5)
    assert battle["Ajax"].speed == 30
    battle.fire({"Ajax": FireOrder()}, destruction=[6])
    brave, ajax = aftermath(battle.setup, battle.state, battle.records).combatants
    assert (ajax.fate, ajax.spent, ajax.condition) == (
        End.IN_ACTION,
        {"shells": 2},
        replace(worn, ammunition_spent={0: 99}),
    )
    assert (brave.fate, brave.killed_by) == (End.DESTROYED, "gunfire")
    report = ruleset.report(battle.match.view(battle.state, battle.match.viewer("Red", lifted=True)), battle.records)
    assert [(each.hits, each.casualties, each.flotation) for each in report.ships] == [(0, 300, 100), (2, 0, 66)]
    assert report.luck["Red"].expected == 1.6
