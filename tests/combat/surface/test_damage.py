"""Penetration, severity and the twelve results."""

from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from combat.rules.surface import events as e
from combat.rules.surface.craft import Fate
from combat.rules.surface.damage_table import Plate, Result, Row
from combat.rules.surface.options import Options
from combat.rules.surface.tasks import throw
from shipyard.rules.vessels.vessel import Armor, Kind, Mount, Sensor, Weapon
from tabletop.rules.dice import Roll
from tests.combat.surface.positions import (
    AMMUNITION,
    CARGO,
    CREW,
    ENGINE,
    FIRE,
    FUEL,
    GUN,
    PUMPS,
    RADIO,
    RUDDER,
    SIGHT,
    SKY_SHIP,
    WATERLINE,
    Battle,
    duel,
    ship,
    square,
)  # fmt: skip

LAYERED = Armor(belt=9, hull=7, deck=5, superstructure=3, turret=11)
OPEN_GUN = Weapon(name="4-inch", range=500, penetration=4, crew=6)


@pytest.mark.parametrize("sides", [6, 10, 20, 100, 7])
def test_every_face_of_a_made_die_is_equally_likely(sides):
    class EveryThrow:
        throws = iter([*product(range(1, 7), repeat=3), (1, 1, 1)])

        def roll(self, count, actor, purpose):
            return Roll("", next(self.throws), 0)

    dice = EveryThrow()
    faces = Counter(throw(dice, sides, "", "").value for _ in range(216 // sides * sides))
    assert faces == dict.fromkeys(range(1, sides + 1), 216 // sides)


def test_penetration_at_or_under_the_armour_does_nothing():
    battle = duel(armor=LAYERED)
    before = battle["Brave"]
    assert battle.hit("Brave", 7, location=[FIRE]) == before
    assert battle.hit("Brave", 8, location=[FIRE]).condition.fire == 1


@pytest.mark.parametrize(("roll", "fate"), [(12, None), (13, Fate.DESTROYED)])
def test_a_roll_above_the_displacement_destroys_the_vessel_with_its_crew(roll, fate):
    brave = duel(displacement=12).hit("Brave", 2, location=[FIRE], destruction=[roll])
    assert (brave.fate, brave.saved) == (fate, 0)


@pytest.mark.parametrize(("excess", "results"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 9)])
def test_severity_is_one_result_two_or_a_d10(excess, results):
    brave = duel().hit("Brave", excess + 1, location=[FIRE] * 10, severity=[9])
    assert brave.condition.fire == excess * results


@pytest.mark.parametrize(("excess", "modifier"), [(1, -1), (4, -2), (7, -3)])
def test_a_boat_checks_morale_for_each_hit_and_flees_on_a_failure(excess, modifier):
    for roll, broken in ((13 + modifier, False), (14 + modifier, True)):
        battle = duel(tonnes=199)
        battle.hit("Brave", excess)
        assert battle.fire(morale=[roll])["Brave"].broken is broken


def test_a_ship_makes_no_check_for_a_hit():
    battle = duel(tonnes=200)
    battle.hit("Brave", 7)
    assert battle.fire().events(e.Morale) == []


@pytest.mark.parametrize(
    ("location", "plate", "plunging", "armor"),
    [
        *((face, 1, False, 9) for face in (WATERLINE, RUDDER, ENGINE)),
        *((face, 1, False, 7) for face in (CARGO, FIRE, FUEL, AMMUNITION, PUMPS)),
        *((face, 1, False, 3) for face in (RADIO, SIGHT)),
        (CREW, 3, False, 7),
        (CREW, 4, False, 3),
        (GUN, 1, False, 11),
        (CREW, 3, True, 5),
        (CREW, 4, True, 3),
        (FIRE, 1, True, 5),
        (WATERLINE, 1, True, 9),
    ],
)
def test_each_result_has_its_own_armour_and_a_plunging_hit_meets_the_deck(location, plate, plunging, armor):
    battle = duel(armor=LAYERED)
    battle.hit("Brave", 12, {"plunging": plunging}, location=[location], plate=[plate])
    assert battle.events(e.Struck)[0].armor == armor


def test_a_later_result_is_stopped_by_its_own_armour():
    brave = duel(armor=LAYERED).hit("Brave", 8, location=[CREW, ENGINE], plate=[6])
    assert (brave.condition.casualties, brave.condition.engine) == (5, False)


@pytest.mark.parametrize(("shield", "penetration", "mounts"), [(False, 1, 0), (True, 5, 1), (True, 6, 0)])
def test_an_open_mount_has_no_armour_or_five_and_its_crew_fall_with_it(shield, penetration, mounts):
    gun = Weapon(name="4-inch", crew=6, shield=shield)
    brave = duel(weapons=(gun,), armor=LAYERED).hit("Brave", penetration, location=[GUN])
    assert (brave.figures.batteries[0].mounts, brave.condition.casualties) == (mounts, 6 - 6 * mounts)


@pytest.mark.parametrize(
    ("mount", "shield", "hurt"), [(Mount.OPEN, False, 2), (Mount.OPEN, True, 0), (Mount.SUPERSTRUCTURE, False, 0)]
)
def test_small_arms_hurt_only_the_crew_of_a_bare_mount(mount, shield, hurt):
    gun = Weapon(name="4-inch", crew=6, shield=shield, mount=mount)
    brave = duel(weapons=(gun,)).hit("Brave", 6 if shield else 2, {"small_arms": True}, location=[GUN])
    assert (brave.figures.batteries[0].mounts, brave.condition.casualties) == (1, hurt)


def test_waterline_hits_chain_and_each_adds_to_the_flooding():
    brave = duel().hit("Brave", 4, location=[WATERLINE, WATERLINE, FIRE, ENGINE])
    assert (brave.condition.flooding, brave.condition.fire, brave.condition.engine) == (6, 3, False)


@pytest.mark.parametrize(("tech_level", "flooding"), [(3, 6), (4, 3)])
def test_early_ships_flood_double(tech_level, flooding):
    assert duel(tech_level=tech_level).hit("Brave", 4, location=[WATERLINE]).condition.flooding == flooding


def test_each_row_of_lifter_hits_lowers_the_ceiling_and_the_last_brings_it_down():
    battle = duel(**SKY_SHIP, height=2_400)
    brave = battle.hit("Brave", 101, location=[WATERLINE])
    assert (brave.figures.rows, brave.figures.row) == (240, 50)
    assert (brave.figures.ceiling, brave.height, brave.condition.flooding) == (2_380, 2_380, 0)
    assert battle.harm("Brave", flotation=11_999).hit("Brave", 2, location=[WATERLINE]).fate is Fate.CRASHED


@pytest.mark.parametrize(("roll", "cargo", "passengers"), [(50, 100, 37), (51, 97, 40)])
def test_a_hit_in_the_hold_falls_on_the_passengers_half_the_time(roll, cargo, passengers):
    brave = duel(cargo=100, passengers=40).hit("Brave", 4, location=[CARGO], passengers=[roll])
    assert (brave.figures.cargo, brave.figures.passengers, brave.condition.casualties) == (cargo, passengers, 0)


def test_any_fire_destroys_a_hydrogen_airship():
    airship = SKY_SHIP | {"kind": Kind.AIRSHIP, "height": 100}
    assert duel(**airship, hydrogen=True).hit("Brave", 2, location=[FIRE]).fate is Fate.DESTROYED
    assert duel(**airship).hit("Brave", 2, location=[FIRE]).fate is None


def test_an_engine_hit_stops_the_ship_with_its_pumps_turrets_and_radar():
    battle = duel(sensors=(Sensor.RADAR,), weapons=(Weapon(name="turret", mount=Mount.TURRET), OPEN_GUN))
    now = battle.hit("Brave", 2, location=[ENGINE]).figures
    assert (now.speed, now.pumps, now.sensors, [battery.ready for battery in now.batteries]) == (0, 0, (), [0, 1])


@pytest.mark.parametrize("kind", [Kind.SAIL, Kind.KITE])
def test_an_engine_hit_takes_a_mast_from_a_sailing_vessel(kind):
    brave = duel(kind=kind, masts=3, ceiling=500).hit("Brave", 4, location=[ENGINE])
    assert (brave.condition.masts_lost, brave.figures.speed) == (1, 40)


def test_an_engine_hit_fells_the_rowers_of_a_galley():
    brave = duel(kind=Kind.GALLEY, rowers=30).hit("Brave", 4, location=[ENGINE])
    assert (brave.condition.rowers_lost, brave.condition.casualties, brave.figures.speed) == (3, 3, 54)


def test_an_aircraft_with_no_engine_crashes_and_the_unhurt_bail_out():
    battle = duel(**SKY_SHIP | {"kind": Kind.AIRCRAFT}, height=100, crew=5).harm("Brave", casualties=2)
    brave = battle.hit("Brave", 2, location=[ENGINE])
    assert (brave.fate, brave.saved) == (Fate.CRASHED, 3)


@pytest.mark.parametrize(("roll", "fire"), [(3, 3), (4, 0)])
def test_the_excess_is_the_percentage_of_fuel_lost_the_chance_of_fire_and_its_level(roll, fire):
    brave = duel(fuel=200).hit("Brave", 4, location=[FUEL], ignition=[roll])
    assert (brave.figures.fuel, brave.condition.fire) == (Decimal(194), fire)


@pytest.mark.parametrize(("roll", "fate"), [(3, Fate.DESTROYED), (4, None)])
def test_the_excess_is_the_percentage_of_ammunition_lost_and_the_chance_of_an_explosion(roll, fate):
    brave = duel().hit("Brave", 4, location=[AMMUNITION], explosion=[roll])
    assert (brave.figures.batteries[0].ammunition, brave.fate) == (97, fate)


def test_pumps_rudder_radio_and_sight():
    battle = duel(radios=1, vision_aids=1, sensors=(Sensor.RADAR,))
    assert battle.hit("Brave", 4, location=[PUMPS]).figures.pumps == 3
    assert battle.hit("Brave", 4, location=[RUDDER]).figures.speed == 30
    assert battle.hit("Brave", 1, location=[RADIO], fitting=[2]).condition.radios_lost == 1
    assert battle.hit("Brave", 1, location=[SIGHT], fitting=[1]).figures.sensors == ()
    assert battle.hit("Brave", 1, location=[SIGHT]).condition.vision_aids_lost == 1


@pytest.mark.parametrize("location", [CARGO, FUEL, AMMUNITION, PUMPS, GUN, RADIO, SIGHT])
def test_a_result_for_something_that_it_lacks_is_ignored(location):
    battle = duel(weapons=(), pumps=0)
    before = battle["Brave"]
    assert battle.hit("Brave", 3, location=[location], ignition=[1], explosion=[1]) == before


def test_a_referee_can_replace_the_damage_table_with_any_that_ends():
    fires = Options(damage_table=(Row(20, Result.FIRE, Plate.BELT),))
    assert duel(options=fires).hit("Brave", 3, location=[ENGINE]).condition.fire == 2
    with pytest.raises(ValueError, match="end at 20"):
        Options(damage_table=(Row(19, Result.FIRE, Plate.BELT),))
    with pytest.raises(ValueError, match="at most 10 faces"):
        Options(damage_table=(Row(20, Result.WATERLINE, Plate.BELT),))


def test_a_fort_on_land_does_not_flood():
    battle = Battle(ship("Ajax", "Red"), ship("Keep", "Blue", (600, 0), speed=0), shoals=[square(500, -99, 900, 99)])
    assert battle.hit("Keep", 3, location=[WATERLINE]).condition.flooding == 0


def test_an_aircraft_that_loses_all_its_fuel_crashes():
    battle = duel(**SKY_SHIP | {"kind": Kind.AIRCRAFT, "fuel": 5, "height": 100, "tonnes": 2_000})
    assert battle.hit("Brave", 101, location=[FUEL]).fate is Fate.CRASHED
