"""A vessel's figures and problems, and the stock vessels."""

import msgspec
import pytest

from shipyard.rules.vessels.sheet import vessel_sheet
from shipyard.rules.vessels.vessel import Devices, Kind, Sensor, Vessel, WeaponType
from shipyard.stock import stock_vessels


def sheet(**given):
    plain = {"name": "Test", "tonnes": 1000, "displacement": 200, "draft": 3, "crew": 100}
    return vessel_sheet(msgspec.convert(plain | given, Vessel))


def test_the_articles_13000_tonne_ship():
    worked = sheet(tonnes=13_000, displacement=2_600)
    assert (worked.rows, worked.row, worked.fire_limit, worked.morale_step) == (3, 1_300, 1_300, 130)


def test_a_flyer_has_a_row_of_its_displacement_for_each_ten_metres_of_ceiling():
    worked = sheet(kind="liftwood", tech_level=3, ceiling=2_400, displacement=50)
    assert (worked.rows, worked.row, worked.floods_double) == (240, 50, False)


@pytest.mark.parametrize(
    ("kind", "tech_level", "kg", "credits"),
    [("ship", 4, 5_000, 2_000), ("ship", 5, 2_500, 1_000), ("grav", 12, 5_000, 2_000), ("aircraft", 4, 2_500, 1_000)],
)
def test_early_watercraft_and_long_endurance_flyers_need_double_rations(kind, tech_level, kg, credits):
    worked = sheet(kind=kind, tech_level=tech_level)
    assert (worked.weekly_rations_kg, worked.weekly_rations_credits) == (kg, credits)


def test_a_weapons_bands_penetration_and_armour():
    weapons = [
        {"name": "Tube", "type": "torpedo", "range": 600, "penetration": 15, "concussion": 60, "shield": True},
        {"name": "Missile", "type": "missile", "range": 9_000, "penetration": 30, "mount": "turret"},
        {"name": "Rack", "type": "depth_bomb", "concussion": 10, "burst": 10},
    ]
    worked = sheet(weapons=weapons, armor={"turret": 8}).weapons
    expected = [((600, 1_200, 2_400, 4_800), 75, 5), ((9_000,), 30, 8), ((0,), 20, 0)]
    assert [msgspec.structs.astuple(each) for each in worked] == expected


@pytest.mark.parametrize(
    ("given", "fields"),
    [
        ({}, []),
        ({"kind": "airship"}, ["ceiling"]),
        ({"kind": "submarine"}, ["depth", "submerged_speed"]),
        ({"kind": "sail"}, ["masts"]),
        ({"kind": "galley"}, ["rowers"]),
        ({"displacement": 71}, ["displacement"]),
        ({"maintenance": 60, "exposed": 41}, ["crew"]),
        ({"cargo": 900, "fuel": 101}, ["tonnes", "endurance"]),
        ({"hydrogen": True, "devices": {"liquid_fire": 1}}, ["hydrogen", "devices.liquid_fire"]),
        ({"tech_level": 5, "sensors": ["radar"]}, ["sensors"]),
        ({"weapons": [{"name": "Gun"}]}, ["weapons.0.range", "weapons.0.penetration"]),
    ],
)
def test_each_problem_names_its_field(given, fields):
    assert [problem.field for problem in sheet(**given).problems] == fields


def test_the_stock_vessels_are_sound_and_use_everything():
    stock = stock_vessels().values()
    assert [(vessel.role, vessel_sheet(vessel).problems) for vessel in stock if vessel_sheet(vessel).problems] == []
    assert {vessel.kind for vessel in stock} == set(Kind)
    assert {weapon.type for vessel in stock for weapon in vessel.weapons} == set(WeaponType)
    assert {sensor for vessel in stock for sensor in vessel.sensors} == set(Sensor)
    assert all(any(getattr(vessel.devices, name) for vessel in stock) for name in Devices.__struct_fields__)
