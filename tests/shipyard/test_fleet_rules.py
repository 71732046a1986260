"""What a fleet costs, and a tournament's limits."""

from decimal import Decimal

import pytest

from shipyard.rules.fleet import TOURNAMENT, Fleet, Limits, Squadron, ship_names
from shipyard.rules.sheet import sheet_of
from shipyard.rules.tournament import fleet_sheet, pilots_for
from tests.shipyard.yard import ship


def fleet(*classes, **limits):
    squadrons = tuple(Squadron(design=design, count=count) for count, design in classes)
    return Fleet(name="Test", limits=Limits(**limits), squadrons=squadrons)


def priced(price, **choices):
    return ship(printed={"price": price}, **choices)


def problems(*classes, **limits):
    return [problem.text for problem in fleet_sheet(fleet(*classes, **limits)).problems]


def test_the_first_of_a_class_pays_the_architect_and_the_rest_cost_four_fifths():
    sheet = fleet_sheet(fleet((5, priced(1000)), (1, priced(200))))
    assert [each.price for each in sheet.classes] == [1010 + 4 * 800, 202]
    assert (sheet.price, sheet.architects, sheet.discount, sheet.ships, sheet.tons) == (4412, 12, 800, 6, 6000)


def test_squadrons_of_one_design_are_one_class():
    assert fleet_sheet(fleet((2, priced(1000)), (3, priced(1000)))).price == 1010 + 4 * 800


def test_craft_and_drop_tanks_have_no_fee_and_no_discount():
    tender = priced(1000, craft=[{"name": "Boat", "tons": 30, "price": 16}], fuel={"drop_tanks": 500})
    assert fleet_sheet(fleet((2, tender))).price == 1010 + 800 + 2 * (16 + Decimal("0.51"))


@pytest.mark.parametrize(("tons", "pilots"), [(10, 1), (499, 1), (500, 2), (20_000, 2), (20_001, 3)])
def test_pilots(tons, pilots):
    assert pilots_for(tons) == pilots


def test_each_limit_says_by_how_much_it_is_broken():
    craft = [{"name": "Fighter", "count": 4, "tons": 10}, {"name": "Air/raft", "tons": 4, "vehicle": True}]
    rock = priced(1000, name="Rock", tech_level=13, jump=2, maneuver=0, configuration=8, craft=craft)
    assert problems((2, rock), budget=Decimal(1800), pilots=10, tech_level=12, jump=3, maneuver=1, refuelling=True) == [
        "The fleet is MCr10 over budget.",
        "The fleet needs 12 pilots, 2 more than the limit.",
        "Rock is TL13, and the limit is TL12.",
        "Rock makes 0 G, and must make 1.",
        "Rock makes jump-2, and must make jump-3.",
        "To refuel at a gas giant, 10% of the tankage must be in hulls that can skim. The fleet has 0%.",
    ]
    assert problems((2, rock), budget=Decimal(1810), pilots=12, tech_level=13, jump=2) == []


def test_a_jump_needs_its_fuel_which_may_be_in_drop_tanks():
    assert problems((1, ship(jump=3, fuel={"parsecs": 2})), jump=3) == [
        "Test has fuel for jump-2, and must make jump-3."
    ]
    assert problems((1, ship(jump=3, fuel={"parsecs": 0, "drop_tanks": 300})), jump=3) == []


def test_one_tanker_in_ten_is_enough_to_refuel():
    assert problems((9, ship(configuration=8)), (1, ship(configuration=5)), refuelling=True) == []
    assert len(problems((10, ship(configuration=8)), (1, ship(configuration=5)), refuelling=True)) == 1


def test_riders_jump_in_a_tenders_berths_and_are_paid_for_and_piloted_once():
    tender = priced(5000, tons=10_000, jump=3, craft=[{"name": "Rider", "count": 2, "tons": 1000, "price": 700}])
    rider = priced(700, name="Rider")
    sheet = fleet_sheet(fleet((1, tender), (2, rider)), TOURNAMENT)
    assert (sheet.price, sheet.pilots, sheet.jump, sheet.problems) == (5050 + 707 + 560, 6, 3, ())
    assert problems((1, tender), (3, rider), jump=3) == [
        "Rider has no jump drive, and the fleet lacks berths for 1 of them."
    ]


def test_ships_without_names_are_numbered_around_those_with():
    pike, carp = ship(name="Pike"), ship(name="Carp")
    squadrons = (Squadron(design=pike, count=3, names=("Pike 2",)), Squadron(design=pike), Squadron(design=carp))
    assert ship_names(squadrons) == [["Pike 2", "Pike 1", "Pike 3"], ["Pike 4"], ["Carp"]]


def test_a_drive_sized_for_drop_tanks_jumps_no_further_than_its_tech_level_allows():
    # 6% of 1,000 tons is 4% of 1,500, which is jump-3, and 5% of 1,200, which is jump-4.
    laden, light = (ship(jump=5, computer="3", fuel={"drop_tanks": tons}) for tons in (500, 200))
    assert [problem.field for problem in sheet_of(laden).problems] == []
    assert {"jump", "computer"} <= {problem.field for problem in sheet_of(light).problems}
    assert problems((1, laden), jump=3) == []
    assert problems((1, laden), jump=4) == ["Test makes jump-3, and must make jump-4."]
