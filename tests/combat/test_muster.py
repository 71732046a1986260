"""From fleets to a battle's setup."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from combat import simulator
from combat.muster import Force, Terms, even_match, faults, poorly_stocked
from combat.rulesets.mustering import too_large, usual_rulebook
from combat.rulesets.vector import RULEBOOK as VECTOR
from combat.rulesets.vector.muster import vector_setup
from shipyard.rules.crew import Crew, Person, Quality
from shipyard.rules.design import Printed
from shipyard.rules.fleet import Fleet, Limits, Squadron
from shipyard.rules.tournament import fleet_sheet
from shipyard.stock import stock_designs
from tests.shipyard.exchange.posts import LANTERN, SQUADRON, ships
from tests.shipyard.yard import ship, turrets

STOCK = stock_designs()


def force(seat, *squadrons, side=None, **more):
    fleet = Fleet(name=seat, squadrons=tuple(Squadron(design=design, count=count) for count, design in squadrons))
    return Force(seat=seat, side=side or seat, fleet=fleet, **more)


@pytest.mark.parametrize("count", [1, 6, 19, 119])
def test_the_sides_start_out_of_laser_reach_and_closing_with_the_largest_ship_in_the_middle(count):
    setup = vector_setup([force(s, (count, STOCK["scout"]), (1, STOCK["carrier"])) for s in "AB"], Terms())
    a, b = ([each for each in setup.ships if each.seat == seat] for seat in "AB")
    assert len({each.at for each in setup.ships}) == 2 * (count + 1)
    assert 24 <= min(one.at.distance(other.at) for one in a for other in b) <= 28
    assert (a[0].at + a[0].vector).distance(b[0].at + b[0].vector) == a[0].at.distance(b[0].at) - 4
    assert (a[0].profile.name, a[0].at * -1) == (STOCK["carrier"].name, b[0].at)
    assert not any(each.known for each in setup.ships)


def test_allies_form_up_together_under_different_names_and_three_sides_are_equally_far_apart():
    scouts = (2, STOCK["scout"])
    setup = vector_setup([force("A", scouts), force("B", scouts, side="A"), force("C", scouts)], Terms())
    assert len({each.name for each in setup.ships if each.seat != "C"}) == 4
    setup = vector_setup([force(seat, (1, STOCK["scout"])) for seat in "ABC"], Terms())
    assert {one.at.distance(other.at) for one, other in combinations(setup.ships, 2)} == {24}


def test_a_named_crew_serves_in_the_first_ship_of_its_squadron():
    named = Crew(people=(Person(name="The skipper"),))
    fleet = Fleet(name="A", squadrons=(Squadron(design=STOCK["scout"], count=2, crew=Quality.ELITE),))
    setup = vector_setup([Force(seat="A", side="A", fleet=fleet, crews={0: named}), force("B", (1, ship()))], Terms())
    assert [each.crew for each in setup.ships] == [named, Crew(quality=Quality.ELITE), Crew()]


def test_a_design_that_breaks_a_rule_fights_only_where_the_referee_allows():
    sides = [force("A", (1, ship(name="Bloat", cargo=5000))), force("B", (1, STOCK["scout"]))]
    (fault,) = faults(sides, Terms())
    assert fault.startswith("Bloat may fight only if")
    assert list(faults(sides, Terms(allow_rule_breaking=True))) == []


def test_limits():
    assert "TL12, and the limit is TL11" in next(faults([force("A", (1, ship()))], Terms(limits=Limits(tech_level=11))))
    assert "120 ships" in next(too_large(VECTOR, [force("A", (61, ship())), force("B", (60, ship()), side="A")]))
    bristling = ship(tons=1_000_000, turrets=[turrets(8000, "sand")])
    assert "16,000" in next(too_large(VECTOR, [force("A", (2, bristling))]))
    assert list(faults([force("A")], Terms())) == ["A has no ships."]


def test_the_suggested_opponent_is_armed_and_costs_about_the_same():
    designs = {
        "hulk": ship(printed={"price": 100}),
        "cheap": ship(turrets=[turrets(1, "missile")], printed={"price": 50}),
        "dear": ship(turrets=[turrets(1, "missile")], printed={"price": 900}),
    }
    assert even_match(force("A", (6, designs["hulk"])).fleet, designs, 120, 15_000) == ("cheap", 12)


def test_pasted_ships_fight_to_an_end():
    (lantern,), (_, gnat) = ships(LANTERN), ships(SQUADRON)
    setup = vector_setup([force("A", (1, lantern.design)), force("B", (3, gnat.design))], Terms(round_limit=20))
    assert simulator.play("vector", setup, 0, 0).outcome.winner == "A"


@pytest.mark.parametrize(("count", "ruleset"), [(12, "vector"), (13, "line"), (3_000, "line")])
def test_a_fleet_of_more_than_a_dozen_ships_fights_in_line_unless_it_is_told_otherwise(count, ruleset):
    assert usual_rulebook([force("A", (1, STOCK["scout"])), force("B", (count, STOCK["scout"]))]).name == ruleset


def test_imported_missile_ships_with_no_magazine_are_pointed_out():
    launchers = ship(name="Pasted", turrets=[{"count": 1, "weapons": ["missile"]}])
    pasted = (replace(design, printed=Printed()) for design in (launchers, ship(), STOCK["missile-cruiser"]))
    fleet = force("A", *((1, design) for design in pasted), (1, replace(launchers, name="Built"))).fleet
    assert poorly_stocked(fleet) == ["Pasted"]


def test_a_fleets_sums_name_the_classes_that_keep_it_from_jumping():
    fleet = force("A", (1, STOCK["scout"]), (2, STOCK["defence-boat"])).fleet
    assert fleet_sheet(fleet).left_behind == (STOCK["defence-boat"].name,)
