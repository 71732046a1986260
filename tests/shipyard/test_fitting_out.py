"""What a design fights with, the short cuts, and the stock designs."""

import msgspec
import pytest

from shipyard.rules.comparison import compare
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.profile import Grouping, MountKind
from shipyard.rules.sheet import sheet_of
from shipyard.rules.shortcuts import NoShortCut, fill_with_armor, fill_with_cargo, plant_for_agility
from shipyard.stock import stock_designs
from tests.shipyard.yard import BEAM, MISSILE, SAND, ship, triples, turrets


def test_mounts_are_turrets_then_bays_then_the_spinal_mount():
    armed = {
        "spinal": {"weapon": "meson", "code": "C"},
        "bays": [{"weapon": "particle"}],
        "turrets": [triples(4, BEAM)],
    }
    profile = profile_of(ship(tons=30_000, meson_screen=1, **armed))
    assert [(run.kind, run.factor) for run in profile.mounts] == [("turret", 0), ("bay", 8), ("spinal", 12)]
    # 1,800 EP, less 5 for the computer and 60 for the screen. The weapons draw 672, and agility takes 300 a point.
    assert (profile.weapon_energy, profile.spare_agility, profile.bearing) == (1735, 3, 90)


def test_a_small_craft_with_no_bridge_fights_with_a_lesser_computer():
    assert [profile_of(ship(tons=20, computer="3", bridge=bridge)).computer for bridge in (True, False)] == [3, 2]


def test_only_missiles_that_fit_the_launchers_can_be_fired():
    armed = {"turrets": [triples(1, MISSILE)], "ammunition": {"missiles": 10, "bay_missiles": 5}}
    assert (profile_of(ship(**armed)).missiles, profile_of(ship(**armed)).large) == (10, 5)
    assert profile_of(ship(**armed, options={"bay_missiles": "same"})).missiles == 15


def test_printed_figures_override_our_sums():
    printed = {"maneuver": 4, "agility": 3, "armor": 9, "fuel": 77, "crew": 150, "price": 10, "computer": "3fib"}
    design = ship(printed=printed)
    profile, sheet = profile_of(design), sheet_of(design)
    assert (profile.maneuver, profile.spare_agility, profile.armor, profile.fuel, profile.aboard) == (4, 3, 9, 77, 150)
    assert (profile.computer, profile.fibre_optic) == (3, True)
    assert sheet.usp == "A1046C3-900000-00000-0"
    assert (sheet.bill.later_ship, sheet.sums.maneuver) == (8, 1)


def test_printed_batteries_become_turrets_where_turrets_can_make_them_and_bays_where_not():
    printed = [
        {"weapon": BEAM, "factor": 4, "count": 3},
        {"weapon": SAND, "factor": 1, "count": 2},
        {"weapon": "meson", "factor": 18},
    ]
    profile = profile_of(ship(power_plant=1, turrets=[triples(1, MISSILE)], printed={"batteries": printed}))
    assert [(run.kind, run.count, run.weapons, run.factor) for run in profile.mounts] == [
        (MountKind.TURRET, 6, (BEAM,) * 3, 0),
        (MountKind.BAY, 2, (SAND,), 1),
        (MountKind.SPINAL, 1, ("meson",), 18),
    ]
    assert profile.grouping == (Grouping(BEAM, 2),)
    assert (profile.turret_gunners, profile.weapon_energy) == (6, 18 + 900)


def test_a_printed_share_of_batteries_bearing_is_trusted():
    printed = {"batteries": [{"weapon": MISSILE, "factor": 9, "count": 10, "bearing": 7}]}
    assert profile_of(ship(printed=printed)).bearing == 70


def test_the_plant_is_sized_for_an_agility():
    # 23 EP are drawn, and each number gives 10.
    design = ship(maneuver=4, turrets=[triples(6, BEAM)])
    assert [plant_for_agility(design, agility).power_plant for agility in (0, 1, 2, 4)] == [4, 4, 5, 7]
    with pytest.raises(NoShortCut, match="maneuver number, which is 4"):
        plant_for_agility(design, 5)


def test_the_rest_is_filled_with_cargo_or_armour():
    # 697 tons are free, and armour takes 20 + 20 a point.
    assert fill_with_cargo(ship(cargo=5000)).cargo == 697
    assert [fill_with_armor(ship(cargo=cargo)).armor for cargo in (0, 597, 598, 690)] == [12, 4, 3, 0]
    with pytest.raises(NoShortCut, match="3 tons too big"):
        fill_with_armor(ship(cargo=700))


def test_a_comparison_gives_the_change_and_leaves_out_what_neither_ship_has():
    rows = {row.name: row for row in compare(ship(armor=3), ship(armor=1, turrets=[turrets(1, SAND)]))}
    assert msgspec.structs.astuple(rows["Armour"]) == ("Armour", "3", "1", "−2")
    assert (rows["Sandcasters"].first, rows["Sandcasters"].second) == ("—", "1 battery of factor 3")
    assert "Black globe" not in rows


def test_there_are_at_least_fifteen_stock_designs_and_all_are_legal():
    assert len(stock_designs()) >= 15
    assert {id: sheet_of(design).problems for id, design in stock_designs().items() if sheet_of(design).problems} == {}
