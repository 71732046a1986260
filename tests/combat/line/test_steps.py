"""Formation, initiative, breaking off, boarding, repair and the end."""

import pytest

from combat.rules.line.events import Boarders, Initiative, Pursuit, Repairs, Volley
from combat.rules.line.orders import BreakOff, Doctrine, Posting, Range, Station
from combat.rules.line.report import aftermath
from shipyard.rules.condition import Condition, System, WeaponLoss, Wreckage
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.weapons import Weapon
from tests.combat.line.fleets import RESERVE, Battle, ship
from tests.combat.rules.positions import LASER, spinal, triples

PARTICLE = Weapon.PARTICLE
HALF_ARMED = Condition(weapon_losses=(WeaponLoss(PARTICLE, ((1, 8),)),))
HULK = Condition(wounded=135, disabled=(System.MANEUVER,))
JUMP, RUN = (Doctrine(target=None, break_off=how) for how in (BreakOff.JUMP, BreakOff.RUN))
PURSUE = Doctrine(target=None, pursue=True)


def fighters(count, **given):
    return [
        ship(f"F{n}", "Navy", triples(1, LASER), tons=20, squadron="F", carrier="Carrier", **given)
        for n in range(count)
    ]


@pytest.mark.parametrize(("fall_back", "station"), [(50, "line"), (51, "reserve")])
def test_a_ship_falls_back_under_the_strength_that_is_set(fall_back, station):
    battle = Battle(ship("Hurt", "Navy", condition=HALF_ARMED), ship("Whole", "Navy"), ship("Mark", "Raider"))
    assert battle.form({"Hurt": Posting(fall_back=fall_back)})["Hurt"].station == station


def test_the_last_ship_that_can_fire_does_not_fall_back():
    battle = Battle(ship("Hurt", "Navy", condition=HALF_ARMED), ship("Mark", "Raider"))
    assert battle.form({"Hurt": Posting(fall_back=100)})["Hurt"].station == "line"


def test_craft_are_launched_and_recovered_at_the_carriers_rate():
    battle = Battle(ship("Carrier", "Navy", launch_rate=2), *fighters(3), ship("Mark", "Raider"))

    def stations():
        return [battle[f"F{n}"].station for n in range(3)]

    battle.round()
    assert stations() == ["line", "line", "aboard"]
    battle.round().round(postings={"F0": Posting(station=Station.ABOARD)})
    assert stations() == ["aboard", "aboard", "reserve"]


def test_craft_aboard_are_lost_with_the_hangars():
    battle = Battle(ship("Carrier", "Navy"), *fighters(2), ship("Firer", "Raider", spinal(Weapon.MESON, 10)))
    battle.round({"Firer": Doctrine(target="s1")}, volleys=[12, 12, 2, 12, 8])
    assert [battle[name].fate for name in ("Carrier", "F0", "F1")] == [None, None, "destroyed"]


def test_initiative_counts_ships_of_the_line_that_can_fight_and_ties_are_thrown_again():
    battle = Battle(
        *(ship(f"Slow {n}", "Navy", spare_agility=n) for n in (1, 4)),
        ship("Quick", "Raider", spare_agility=2, crew=Crew(quality=Quality.ELITE)),
        ship("Boat", "Raider", tons=50),
        ship("Behind", "Raider", reserve=True),
        ship("Stuck", "Raider", maneuver=0),
    ).form(initiative=[8, 6, 6, 5])
    navy, raider = {"numbers": 1, "fleet_tactics": 1}, {"agility": 1, "fleet_tactics": 3}
    assert [(e.total, e.modifiers) for e in battle.told(Initiative)] == [
        (10, navy),
        (10, raider),
        (8, navy),
        (9, raider),
    ]
    assert battle.state.engagements[0].attacker == "Raider"


def test_the_first_round_is_at_long_range_and_then_the_winner_picks():
    battle = Battle(ship("Navy", "Navy"), ship("Raider", "Raider"))
    assert battle.form(range=Range.SHORT).state.engagements[0].range == "long"
    assert battle.fire().form(range=Range.SHORT).state.engagements[0].range == "short"


@pytest.mark.parametrize(("initiative", "picked"), [([12, 2], "short"), ([2, 12], "long")])
def test_left_to_itself_a_side_picks_the_range_of_its_weapons(initiative, picked):
    battle = Battle(ship("Meson", "Navy", spinal(Weapon.MESON, 10)), ship("Particle", "Raider", spare_agility=4))
    assert battle.round().form(initiative=initiative).state.engagements[0].range == picked


@pytest.mark.parametrize(("figures", "rounds"), [({}, 1), ({"power_plant": 1}, 2), ({"jump": 0}, None)])
def test_a_jump_takes_the_energy_of_two_plant_numbers(figures, rounds):
    battle = Battle(ship("Leaver", "Navy", **figures), ship("Stayer", "Navy"), ship("Mark", "Raider"))
    assert next((n for n in (1, 2, 3) if battle.round({"Leaver": JUMP})["Leaver"].fate == "jumped"), None) == rounds


def test_a_ship_can_be_shot_at_until_it_jumps_and_may_lose_its_drive():
    battle = Battle(ship("Leaver", "Navy"), ship("Firer", "Raider", spinal(Weapon.MESON, 10)))
    assert battle.round({"Leaver": JUMP, "Firer": Doctrine()}, volleys=[12, 12, 11, 11, 8])["Leaver"].fate is None


def chase(hunter_agility, at=Range.LONG, station=Station.LINE, hunters=1):
    runners = (ship(f"Runner {n}", "Navy", squadron="Runners", spare_agility=n) for n in (2, 4))
    pack = (ship(f"Hunter {n}", "Raider", squadron="Pack", spare_agility=hunter_agility) for n in range(hunters))
    battle = Battle(*runners, ship("Rearguard", "Navy"), *pack, ship("Main", "Raider"))
    return battle.round({"Runner 2": RUN, "Hunter 0": PURSUE}, {"Runner 2": Posting(station=station)}, at=at)


@pytest.mark.parametrize(
    ("battle", "fate", "pursued"),
    [
        ((1,), "withdrawn", False),
        ((2,), None, True),
        ((1, Range.SHORT), None, False),
        ((3, Range.LONG, Station.RESERVE), "withdrawn", False),
        ((4, Range.LONG, Station.RESERVE), None, True),
    ],
)
def test_runners_go_at_the_pace_of_the_slowest_and_two_better_from_the_reserve(battle, fate, pursued):
    battle = chase(*battle)
    assert (battle["Runner 4"].fate, bool(battle.told(Pursuit))) == (fate, pursued)


def test_a_chase_is_a_battle_apart_from_which_the_runners_may_try_again():
    battle = chase(2).round({"Hunter 0": Doctrine(target="s3"), "Main": Doctrine(target="q1")}, volleys=[2] * 4)
    assert {(*volley.firers, volley.target) for volley in battle.told(Volley)} == {("s4", "s1"), ("s5", "s3")}
    assert [event.chase for event in battle.told(Initiative)] == [0, 0, 1, 1]
    assert battle.round({"Runner 2": RUN})["Runner 2"].fate == "withdrawn"


def test_no_more_pursue_than_three_to_one():
    assert len(chase(2, hunters=10).told(Pursuit)[0].pursuers) == 6


def test_a_helpless_ship_is_left_behind_when_its_side_opens_the_range_and_boarded_in_two_rounds():
    battle = Battle(
        ship("Hulk", "Navy", condition=HULK, troops=5, aboard=155),
        ship("Friend", "Navy"),
        ship("Marines", "Raider", troops=20, reserve=True),
        ship("Screen", "Raider"),
    )
    assert battle.round().round(at=Range.SHORT)["Hulk"].station == "reserve"
    assert (battle.round()["Hulk"].station, battle["Hulk"].fate, battle.told(Boarders)) == ("adrift", None, [])
    (throw,) = battle.round(boarding=[2]).told(Boarders)
    assert (throw.modifiers, throw.defenders) == ({"troops": 4, "crew": 2}, {"troops": 1})
    assert battle["Hulk"].fate == "captured"


def mending(condition, **given):
    fleets = (ship("Hurt", "Navy", condition=condition, reserve=True, **given), ship("Screen", "Navy"))
    return Battle(*fleets, ship("Firer", "Raider", spinal(Weapon.MESON, 10)))


def test_one_attempt_for_each_system_on_nine_and_none_for_criticals_fuel_or_armour():
    lowered = {System.MANEUVER: 2, System.COMPUTER: 1, System.ARMOR: 1}
    hurt = Condition(lowered=lowered, disabled=(System.JUMP,), fuel_lost=10_000, weapon_losses=HALF_ARMED.weapon_losses)
    battle = mending(hurt, armor=3).round(repair=[8, 9, 9])
    assert battle.told(Repairs)[0].tried == ("computer", "maneuver drive", "particle accelerators")
    figures = battle["Hurt"].figures
    assert (figures.computer, figures.maneuver, figures.batteries) == (4, 3, ((PARTICLE, 8, 2),))
    assert len(mending(hurt, armor=3, aboard=19).round().told(Repairs)[0].tried) == 1
    assert mending(hurt, armor=3).round(postings={"Hurt": Posting()}).told(Repairs) == []


def test_a_repair_undoes_a_whole_hit():
    battle = mending(Condition()).round(
        {"Firer": Doctrine(target="s1")}, {"Hurt": Posting()}, volleys=[12, 12, 6, 12, 7, 7]
    )
    assert battle["Hurt"].figures.computer == 2
    assert battle.round(postings={"Hurt": RESERVE})["Hurt"].figures.computer == 5


def test_a_frozen_watch_takes_two_rounds_to_wake_and_is_then_used_up():
    battle = mending(Condition(), frozen_watches=1)
    shot = {"doctrines": {"Firer": Doctrine(target="s1")}, "postings": {"Hurt": Posting()}, "volleys": [12, 12, 7]}
    assert [battle.round(**shot)["Hurt"].figures.crewed, battle.round()["Hurt"].figures.crewed] == [False, False]
    assert (battle.round()["Hurt"].figures.crewed, battle.inside("Hurt").condition.wounded) == (True, 0)
    assert not battle.round(**shot).round().round().round()["Hurt"].figures.crewed
    dead = Condition(wounded=135, wreckage=(Wreckage.FROZEN_WATCH,))
    assert not mending(dead, frozen_watches=1).round().round()["Hurt"].figures.crewed


def test_the_last_side_that_can_fire_wins_and_boards_what_cannot_get_away():
    raiders = (ship("Mark", "Raider"), ship("Hulk", "Raider", condition=HULK), ship("Freighter", "Raider", mounts=()))
    battle = Battle(ship("Firer", "Navy", spinal(Weapon.MESON, 10)), *raiders)
    battle.round({"Firer": Doctrine()}, volleys=[12, 12, 7, 12, 12, 12, 2])
    result = aftermath(battle.setup, battle.state, [])
    assert (result.outcome.winner, result.rounds) == ("Navy", 1)
    assert [(each.fate, each.captor, each.killed_by) for each in result.combatants] == [
        ("in_action", None, None),
        ("disabled", None, "spinal meson guns"),
        ("captured", "Navy", "boarding"),
        ("withdrawn", None, None),
    ]


def test_a_battle_is_drawn_when_neither_side_can_harm_the_other_or_at_its_limit():
    rocks = Battle(*(ship(side, side, armor=14) for side in ("Navy", "Raider"))).round().state.outcome
    assert (rocks.winner, rocks.reason) == (None, "Neither side can harm the other.")
    battle = Battle(ship("Navy", "Navy"), ship("Raider", "Raider"), round_limit=2)
    assert (battle.round().state.outcome, battle.round().state.outcome.winner) == (None, None)


def test_a_beaten_fleet_gains_no_draw_by_lasting_to_the_limit():
    wrecks = (ship(f"Wreck {n}", "Raider", condition=Condition(wounded=135)) for n in range(3))
    battle = Battle(*(ship(f"Navy {n}", "Navy") for n in range(4)), ship("Last", "Raider"), *wrecks, round_limit=1)
    assert battle.round().state.outcome.winner == "Navy"


def test_a_seat_with_nothing_left_is_not_awaited_and_its_ally_picks_the_range():
    battle = Battle(ship("Flag", "Navy One"), ship("Ally", "Navy Two"), ship("Mark", "Raider"))
    assert [battle.view(seat).admiral for seat in ("Navy One", "Navy Two")] == [True, False]
    assert battle.round({"Flag": JUMP}).state.playing == ("Navy Two", "Raider")
    assert battle.view("Navy Two").admiral
