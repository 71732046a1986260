"""Guns, torpedoes and the infernal devices."""

import pytest
from msgspec.structs import replace

from combat.rules.surface import events as e
from combat.rules.surface import ruleset
from combat.rules.surface.orders import FireOrder, Gear, Load, Plot, Shot
from combat.rules.surface.standing import Doctrine, Priority, Release
from shipyard.rules.vessels.vessel import Arc, Armor, Charges, Devices, Kind, Weapon, WeaponType
from tests.combat.surface.positions import FIRE, GUN_127, SKY_SHIP, TORPEDO, Battle, duel, ship, square

TUBES = {"weapons": (TORPEDO,)}
OPEN_GUNS = (Weapon(name="4-inch", count=2, crew=4),)


@pytest.mark.parametrize(
    ("metres", "band", "needs", "penetration"),
    [(1_800, "short", 16, 7), (1_801, "medium", 15, 7), (7_200, "long", 9, 6), (14_400, "extreme", 6, 4)],
)
def test_each_band_is_a_level_harder_and_the_roll_needs_what_was_shown(metres, band, needs, penetration):
    """Trained: 22, 11, 5 and 2, with 2 for the size and 2 for a stopped target. 17 and up always misses."""
    aim = duel(metres).aim("Ajax", "Brave")
    assert (aim.band, aim.odds.needs, aim.odds.chance, aim.penetration) == (band, needs, needs / 20, penetration)
    battle = duel(metres).shoot("Ajax", "Brave", mounts=2, fire=[needs, needs + 1], location=[FIRE])
    assert [attack.hit for attack in battle.events(e.Attack)] == [True, False]
    assert battle.events(e.Struck)[0].plate == ("deck" if band in ("long", "extreme") else "hull")
    assert battle["Ajax"].figures.batteries[0].ammunition == 98


def test_a_shot_that_cannot_be_taken_says_why():
    forward = {"weapons": (replace(GUN_127, arcs=(Arc.BOW,)),)}
    island = Battle(ship("Ajax", "Red"), ship("Brave", "Blue", (900, 0)), shoals=[square(400, -50, 500, 50)])
    assert duel(14_401).aim("Ajax", "Brave").why_not == "Out of range"
    assert duel(red=forward).aim("Ajax", "Brave").why_not == "Out of its arc"
    assert duel(red=forward | {"course": 45}).aim("Ajax", "Brave").why_not is None
    assert island.aim("Ajax", "Brave").why_not == "Land is in the way"
    assert duel(**SKY_SHIP, height=1_010).aim("Ajax", "Brave").why_not == "The target is too steeply above"
    assert "2 mounts ready" in island.faults(
        "Ajax", FireOrder(shots=(Shot(weapon=0, target=island.id("Brave"), mounts=3),))
    )


def test_fire_is_simultaneous_and_two_that_destroy_each_other_draw():
    battle = duel(displacement=1, red={"displacement": 1})
    battle.fire({"Ajax": FireOrder(), "Brave": FireOrder()}, destruction=[20, 20])
    assert (battle.state.outcome.winner, battle.state.playing) == (None, ())


def test_a_flyers_shell_meets_the_deck():
    battle = duel(red=SKY_SHIP | {"height": 100}).shoot("Ajax", "Brave", location=[FIRE])
    assert battle.events(e.Struck)[0].plate == "deck"


@pytest.mark.parametrize(("course", "size"), [(0, 4), (59, 4), (60, 2), (90, 2), (270, 2)])
def test_a_torpedo_adds_its_concussion_and_the_size_is_halved_from_ahead_or_astern(course, size):
    aim = duel(red=TUBES, course=course, under_way=50, displacement=1_000).aim("Ajax", "Brave")
    assert (aim.penetration, aim.odds.modifiers) == (75, {"difficult task": 11, "size": size, "speed": -2})


def test_a_guided_torpedo_has_one_band():
    guided = {"weapons": (replace(TORPEDO, type=WeaponType.GUIDED_TORPEDO),)}
    assert duel(600, red=guided).aim("Ajax", "Brave").band == "short"
    assert duel(601, red=guided).aim("Ajax", "Brave").why_not == "Out of range"


@pytest.mark.parametrize(("height", "task"), [(10, "difficult"), (100, "difficult"), (110, "formidable"), (310, None)])
def test_an_aerial_torpedo_at_short_range_is_a_level_harder_for_each_10_cm_or_part(height, task):
    aim = duel(500, red=SKY_SHIP | TUBES | {"height": height}).aim("Ajax", "Brave")
    assert f"{task} task" in aim.odds.modifiers if task else "Too high" in aim.why_not


@pytest.mark.parametrize(("course", "roll", "flooding"), [(0, 12, 0), (0, 13, 74), (90, 1, 74)])
def test_nets_quarter_the_speed_and_stop_a_torpedo_from_abeam_on_1_to_12(course, roll, flooding):
    nets = {"devices": Devices(torpedo_nets=True), "plan": {"gear": Gear(nets=True)}}
    battle = duel(500, red=TUBES, course=course, **nets)
    assert battle.preview("Brave", Plot(speed=0)).limits.most_speed == 15
    assert battle.shoot("Ajax", "Brave", nets=[roll])["Brave"].condition.flooding == flooding


def overflight(height, gear=None, flyer=None, **below):
    """Ajax flies north over Brave, which lies still."""
    ajax = ship(
        "Ajax",
        "Red",
        (0, -1_000),
        under_way=30,
        height=height,
        plan={"gear": gear or Gear()},
        **SKY_SHIP | (flyer or {}),
    )
    battle = Battle(ajax, ship("Brave", "Blue", **below))
    return battle, {"Ajax": Plot(over=battle.id("Brave"), speed=30)}


OPPOSED = [(1, 20, [15]), (1, 1, [7]), (20, 1, []), (20, 20, [])]


@pytest.mark.parametrize(("attack", "evade", "penetrations"), OPPOSED)
def test_a_tether_mine_is_an_opposed_task_and_half_as_strong_if_both_succeed(attack, evade, penetrations):
    battle, plots = overflight(200, devices=Devices(tether_mines=Charges()), plan={"gear": Gear(tether_mines=200)})
    assert [danger.kind for danger in battle.preview("Ajax", plots["Ajax"]).dangers] == ["tether_mines"]
    battle.move(plots, tether_mine=[attack], evade=[evade])
    assert [mine.penetration for mine in battle.events(e.Fouled)] == penetrations
    assert (battle["Brave"].figures.mines, battle["Brave"].gear.tether_mines) == ((0, 0) if penetrations else (1, 200))
    assert [hit.ship for hit in battle.events(e.Struck)[:1]] == [battle.id("Ajax")] * len(penetrations)


@pytest.mark.parametrize(("attack", "evade", "penetrations"), OPPOSED)
def test_a_drogue_torpedo_halves_the_speed_and_attacks_in_the_same_way(attack, evade, penetrations):
    battle, plots = overflight(200, Gear(drogue=200), {"devices": Devices(drogue_torpedoes=Charges())})
    assert battle.preview("Ajax", plots["Ajax"]).limits.most_speed == 30
    battle.move(plots, drogue=[attack], evade=[evade])
    assert [torpedo.penetration for torpedo in battle.events(e.Fouled)] == penetrations


def test_a_flyer_above_the_cables_is_safe():
    devices = Devices(tether_mines=Charges(), barrage_balloons=1)
    battle, plots = overflight(410, devices=devices, plan={"gear": Gear(tether_mines=200, balloons=400)})
    assert battle.move(plots).events(e.Fouled | e.Handling) == []


def test_a_balloon_does_a_d20_of_lifter_hits_and_fire_and_fells_the_open_gun_crews_and_a_d10_more():
    balloons = {"devices": Devices(barrage_balloons=2), "plan": {"gear": Gear(balloons=400)}}
    battle, plots = overflight(400, flyer={"weapons": (*OPEN_GUNS, GUN_127)}, **balloons)
    ajax = battle.move(plots, balloon=[17], balloon_casualties=[6])["Ajax"]
    assert (ajax.condition.flotation, ajax.condition.fire, ajax.condition.casualties) == (17, 17, 14)
    assert ([battery.ready for battery in ajax.figures.batteries], battle["Brave"].figures.balloons) == ([0, 2], 1)


@pytest.mark.parametrize(("roll", "hurt"), [(5, 0), (12, 7), (20, 11)])
def test_spikes_fell_a_d20_less_the_height_of_those_in_the_open(roll, hurt):
    battle, plots = overflight(
        50, flyer={"devices": Devices(spike_droppers=1)}, weapons=(*OPEN_GUNS, GUN_127), exposed=3
    )
    drop = {"Ajax": FireOrder(shots=(), drops={Load.SPIKES: battle.id("Brave")})}
    assert "passed" in battle.faults("Ajax", drop["Ajax"])
    assert battle.move(plots).fire(drop, spikes=[roll])["Brave"].condition.casualties == hurt
    assert "needs a load" in battle.faults("Ajax", drop["Ajax"])


def test_liquid_fire_starts_at_a_d20_less_the_height():
    battle, plots = overflight(50, flyer={"devices": Devices(liquid_fire=1), "weapons": ()})
    (choice,) = ruleset.choices(battle.move(plots).view(), ["fire"]).fire[battle.id("Ajax")].drops
    assert (choice.odds.chance, choice.most) == (0.75, 15)
    battle.fire({"Ajax": FireOrder()}, liquid_fire=[12])
    assert [(harm.harm, harm.amount) for harm in battle.events(e.Damaged)] == [("fire", 7)]


def test_a_bomb_falls_on_what_was_passed_over_which_may_fire_back_as_it_passes():
    bomb = Weapon(name="bomb", type=WeaponType.BOMB, range=300, penetration=12)
    battle, plots = overflight(400, flyer={"weapons": (bomb,)}, weapons=(replace(GUN_127, high_angle=True),))
    assert battle.aim("Ajax", "Brave").why_not == "It did not pass over the target"
    assert battle.move(plots).aim("Ajax", "Brave").band == "medium"
    assert battle.aim("Brave", "Ajax").range == 400


def test_standing_orders_choose_targets_spare_hopeless_shots_and_last():
    battle = Battle(
        ship("Ajax", "Red", weapons=(GUN_127, TORPEDO)),
        ship("Proof", "Blue", (2_500, 0), armor=Armor(belt=80, hull=9, deck=9, superstructure=9)),
        ship("Near", "Blue", (3_000, 0)),
        ship("Big", "Blue", (4_000, 0), tonnes=9_000),
    )

    def shots(order):
        return [(shot.weapon, battle.view().name(shot.target)) for shot in battle.preview("Ajax", order).order.shots]

    assert shots(FireOrder()) == [(0, "Near")]
    assert shots(FireOrder(doctrine=Doctrine(priority=Priority.LARGEST, least_chance=0))) == [(0, "Big"), (1, "Big")]
    battle.fire({"Ajax": FireOrder(doctrine=Doctrine(release=Release.NONE))})
    assert shots(FireOrder()) == []
    assert shots(FireOrder(target=battle.id("Big"))) == [(0, "Big")]


def test_a_torpedo_neither_reaches_a_fort_on_land_nor_is_dropped_over_land():
    shore = [square(500, -500, 2_000, 500)]
    fort, boat = ship("Keep", "Blue", (600, 0), speed=0, weapons=(TORPEDO,)), ship("Ajax", "Red", weapons=(TORPEDO,))
    bomber = ship("Petrel", "Blue", (700, 0), height=50, weapons=(TORPEDO,), **SKY_SHIP)
    battle = Battle(fort, boat, bomber, shoals=shore)
    assert battle.aim("Ajax", "Keep").why_not == "The target is on land"
    assert battle.aim("Petrel", "Ajax").why_not == "It is over land"
    assert battle.aim("Keep", "Ajax").odds


@pytest.mark.parametrize(
    ("kind", "high_angle", "fires"), [("aircraft", False, False), ("aircraft", True, True), ("airship", False, True)]
)
def test_only_a_high_angle_gun_can_follow_an_aircraft(kind, high_angle, fires):
    gun = Weapon(name="gun", range=1_000, high_angle=high_angle)
    battle = duel(red={"weapons": (gun,)}, height=50, **SKY_SHIP | {"kind": Kind(kind)})
    assert bool(battle.aim("Ajax", "Brave").odds) == fires
