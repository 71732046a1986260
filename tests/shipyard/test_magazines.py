"""Magazines, ready shots and loaders in a design."""

from decimal import Decimal

import pytest

from shipyard.rules.fitting_out import profile_of
from tests.shipyard.yard import MISSILE, exactly, item, sheet, ship, triples

SAME = {"bay_missiles": "same"}


def bay(tons=100, **more):
    return [{"weapon": MISSILE, "tons": tons, **more}]


def magazine(**choices):
    (built,) = sheet(**choices).ordnance.magazines
    return built


def test_the_articles_own_example():
    options = SAME | {"magazine_prices": "appendix"}
    built = magazine(tech_level=7, bays=bay(magazine={"rounds": 36, "armor": 7}), options=options)
    assert (built.launchers, built.tons, built.price, built.crew) == exactly(42, 156.288, 156.288, 2)


def test_the_same_bay_without_a_magazine_has_24_ready_rounds():
    assert profile_of(ship(tech_level=7, bays=bay(), options=SAME)).mounts[0].shots == 24


def test_a_bay_at_tl12_with_the_defaults():
    built = magazine(bays=bay(magazine={"rounds": 36}))
    assert (built.launchers, built.tons, built.price, built.crew) == exactly(9, 199.4, 5.0324, 2)


def test_ten_triple_turrets_with_twelve_rounds():
    armed = [triples(10, MISSILE, magazine={"rounds": 12})]
    built = magazine(turrets=armed)
    assert (built.count, built.tons, built.price, built.crew) == exactly(1, 34.5, 7.536, 1)
    appendix = magazine(turrets=armed, options={"magazine_prices": "appendix"})
    assert (appendix.tons, appendix.price) == exactly(27 + 5 + 5, 11.8)


def test_each_default_battery_has_a_magazine_and_a_gunner_away_from_the_turrets():
    choices = {
        "turrets": [triples(10, MISSILE, magazine={"rounds": 12})],
        "fire_control": {"batteries": [{"weapon": MISSILE, "turrets": 5}]},
    }
    assert item(sheet(**choices), "Magazine") == exactly(2 * (5 + 13.5 + 1.25), "12.536")
    profile = profile_of(ship(**choices))
    assert (profile.turret_gunners, profile.fire_control, len(profile.magazines)) == (0, 2, 2)
    assert sum(magazine.high_explosive for magazine in profile.magazines) == 360


@pytest.mark.parametrize(
    ("tech_level", "tons", "options", "launchers"),
    [
        (9, 100, SAME, 42),
        (10, 100, SAME, 57),
        (12, 100, SAME, 72),
        (13, 100, SAME, 57),
        (10, 50, {}, 5),
        (12, 50, {}, 7),
        (13, 50, {}, 5),
        (12, 100, {"bay_launchers": "two"}, 2),
    ],
)
def test_launchers_in_a_bay(tech_level, tons, options, launchers):
    assert profile_of(ship(tech_level=tech_level, bays=bay(tons), options=options)).mounts[0].launchers == launchers


def test_larger_missiles_leave_room_for_fewer_ready_rounds():
    # (100 - 0.5 - 9 * 4) / (9 * 0.6) is 11.76.
    assert sheet(bays=bay()).ordnance.bay_missiles.ready == 9 * 11


@pytest.mark.parametrize(
    ("choices", "loaders"),
    [
        ({"turrets": [triples(10, MISSILE, loaders=True)]}, 10),
        ({"turrets": [{"count": 2, "weapons": [MISSILE] * 2, "loaders": True}]}, 2),
        ({"bays": bay(loaders=True)}, 18),
        ({"bays": bay(loaders=True, magazine={"rounds": 1}), "options": SAME}, 24),
    ],
)
def test_loaders(choices, loaders):
    worked = sheet(**choices)
    assert (worked.complement.loaders, worked.problems) == (loaders, ())
    assert profile_of(ship(**choices)).mounts[0].loaders


@pytest.mark.parametrize(("armor", "throws"), [(0, 36), (2, 36), (3, 35), (7, 21), (12, 1), (15, 1)])
def test_the_risk_of_critical_hit_11(armor, throws):
    assert sheet(bays=bay(magazine={"rounds": 1, "armor": armor})).ordnance.vaporized_throws == throws


def test_a_ship_with_no_missiles_in_a_magazine_runs_no_such_risk():
    assert sheet(bays=bay()).ordnance.vaporized_throws == 0
    only_sand = {"supply_magazines": [{"missiles": 9, "sand": 9}], "options": {"sand_in_magazines": True}}
    assert sheet(**only_sand).ordnance.vaporized_throws == 0


@pytest.mark.parametrize(
    ("rounds", "options", "bombards"),
    [
        (35, {}, False),
        (36, {}, True),
        (71, {"bombardment_rounds": 72}, False),
        (24, {"ready_shots_bombard": True}, False),
        (25, {"ready_shots_bombard": True}, True),
    ],
)
def test_bombardment(rounds, options, bombards):
    assert sheet(bays=bay(magazine={"rounds": rounds}), options=options).ordnance.bombards is bombards


def test_a_supply_ship_carries_missiles_in_magazines_but_cannot_bombard():
    worked = sheet(supply_magazines=[{"count": 2, "missiles": 100, "for_bays": True}])
    assert item(worked, "Supply") == exactly(130, 10.02)
    assert (worked.ordnance.bay_missiles.magazines, worked.ordnance.bombards) == (200, False)


def test_missiles_in_cargo_take_cradle_space_unless_an_empty_bay_holds_them():
    load = {"ammunition": {"missiles": 100, "bay_missiles": 100}}
    assert item(sheet(**load), "Ammunition")[0] == Decimal("67.5")
    assert item(sheet(**load, bays=[{"tons": 50, "holds": "missiles"}]), "Ammunition")[0] == Decimal("17.5")
    assert sheet(bays=[{"holds": "deadfall"}]).ordnance.deadfall_tons == 100


def test_nuclear_missiles_are_counted_priced_and_want_marines():
    armed = {"turrets": [triples(1, MISSILE, magazine={"rounds": 10, "nuclear": 2})]}
    worked = sheet(**armed)
    assert (worked.ordnance.turret_missiles.total, worked.ordnance.turret_missiles.nuclear) == (39, 6)
    assert worked.ordnance.price == Decimal("0.005") * (33 + 6 * 30)
    assert "marines" in worked.advice[0].text
    assert sheet(**armed, quarters={"troops": 4}).advice == ()


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"turrets": [triples(1, MISSILE, loaders=True, magazine={"rounds": 5})]}, "takes no loaders"),
        ({"bays": bay(magazine={"rounds": 5, "nuclear": 7})}, "2 more than"),
        ({"bays": bay(magazine={"rounds": 5, "armor": 13})}, "1 too high"),
        ({"turrets": [triples(1, MISSILE, magazine={"rounds": 5, "sand": 1})]}, "option"),
        ({"bays": bay(magazine={"rounds": 5, "sand": 1}), "options": {"sand_in_magazines": True}}, "one size"),
    ],
)
def test_broken_magazine_rules(choices, words):
    (problem,) = sheet(**choices).problems
    assert words in problem.text
