"""High Guard's design tables and limits. Each expected figure is worked by hand from the rules."""

from decimal import Decimal

import msgspec
import pytest

from tests.shipyard.yard import BEAM, MISSILE, SAND, columns, exactly, item, sheet, ship, triples, turrets

BOAT = {"tons": 30, "power_plant": 1, "computer": "1"}


@pytest.mark.parametrize(
    ("choices", "words", "tons", "price"),
    [
        ({"configuration": 1}, "hull", 0, 120),
        ({"configuration": 4}, "hull", 0, 60),
        ({"configuration": 7}, "hull", 0, 50),
        ({"configuration": 8}, "rock", 200, 0.9),
        ({"configuration": 9}, "rock", 350, 0.75),
        ({"armor": 3, "tech_level": 9}, "Armour", 160, 96),
        ({"armor": 3, "tech_level": 11}, "Armour", 120, 72),
        ({"armor": 3, "tech_level": 13}, "Armour", 80, 48),
        ({"armor": 15, "tech_level": 15}, "Armour", 160, 288),
        ({"maneuver": 2}, "Maneuver", 50, 35),
        ({"maneuver": 6}, "Maneuver", 170, 85),
        ({"jump": 3}, "Jump-3", 40, 160),
        ({"tech_level": 8}, "Power", 240, 720),
        ({"tech_level": 14}, "Power", 120, 360),
        ({"tech_level": 15}, "Power", 60, 180),
        ({"jump": 2}, "Jump fuel", 200, 0),
        ({"fuel": {"days": 42}}, "Plant fuel", 90, 0),
        ({"fuel": {"scoops": True}}, "scoops", 0, 1),
        ({"fuel": {"purifier": True}}, "purifier", 6, 0.032),
        ({"fuel": {"purifier": True, "extra": 440}}, "purifier", 15, 0.08),
        ({"tons": 100_000, "fuel": {"purifier": True}, "options": {"small_purifiers": True}}, "purifier", 18, 0.096),
        ({"tons": 400}, "Bridge", 20, 2),
        ({"tons": 5000}, "Bridge", 100, 25),
        ({"computer": "6fib"}, "computer", 14, 83),
        ({"turrets": [turrets(2, "fusion", "fusion")]}, "turret", 4, 8),
        ({"turrets": [turrets(1, BEAM, MISSILE, SAND)]}, "turret", 1, 2),
        ({"turrets": [turrets(1, "particle")], "tech_level": 14}, "barbette", 5, 4),
        ({"turrets": [turrets(1, "particle")], "tech_level": 15}, "turret", 3, 3),
        ({"turrets": [triples(2, BEAM)], "options": {"turret_prices": True}}, "turret", 2, 8.2),
        ({"bays": [{"tons": 50, "weapon": MISSILE}]}, "bay", 50, 12.5),
        ({"bays": [{"count": 2, "weapon": "particle"}]}, "bay", 200, 72),
        ({"bays": [{"holds": "deadfall"}]}, "bay", 100, 1),
        ({"spinal": {"weapon": "meson", "code": "J"}}, "Spinal", 1000, 400),
        ({"meson_screen": 1}, "Meson screen", 90, 80),
        ({"nuclear_damper": 6}, "damper", 12, 38),
        ({"black_globe": 4}, "globe", 25, 1000),
        ({"capacitors": 2.5}, "Capacitors", 2.5, 10),
        ({"backups": [{"part": "bridge"}]}, "backup", 20, 5),
        ({"backups": [{"part": "jump", "rating": 1, "count": 2}]}, "backup", 40, 160),
        ({"craft": [{"name": "Boat", "tons": 30}]}, "Boat", 30, 0.06),
        ({"craft": [{"name": "Boat", "tons": 30}], "tons": 2000}, "Boat", 39, 0.078),
        ({"craft": [{"name": "Boat", "tons": 30}], "tons": 2000, "configuration": 7}, "Boat", 30, 0.06),
        ({"craft": [{"name": "Rider", "tons": 200}], "tons": 2000}, "Rider", 220, 0.44),
        ({"craft": [{"name": "Raft", "tons": 4, "vehicle": True}], "tons": 2000}, "Raft", 4, 0),
        ({"launch_tubes": [{"craft_tons": 10}]}, "tube", 250, 0.5),
        ({"quarters": {"low_passengers": 9}}, "Low berths", 4.5, 0.45),
        ({"quarters": {"emergency_low_berths": 2}}, "Emergency", 2, 0.2),
        (BOAT, "Bridge", 6, 0.15),
        (BOAT | {"tons": 10}, "Bridge", 4, 0.1),
        (BOAT, "Maneuver", 1, 1.5),
        (BOAT, "Power", 1, 3),
        (BOAT, "Plant fuel", 1, 0),
        (BOAT | {"fuel": {"scoops": True}}, "scoops", 0, 0),
        (BOAT | {"quarters": {"troops": 5}}, "Couches", 2, 0.1),
        (BOAT | {"quarters": {"cabins": 1}}, "Cabins", 2, 0.05),
    ],
)
def test_tons_and_price(choices, words, tons, price):
    assert item(sheet(**choices), words) == exactly(tons, price)


@pytest.mark.parametrize(
    ("choices", "field", "words"),
    [
        ({"tech_level": 6, "computer": "1", "tons": 400, "maneuver": 0}, "tech_level", "from TL7"),
        ({"cargo": 800}, "tons", "too big"),
        ({"budget": 700}, "budget", "MCr"),
        ({"armor": 13}, "armor", "1 too high"),
        ({"armor": 1, "configuration": 7}, "armor", "cannot be armoured"),
        ({"jump": 4}, "jump", "needs TL13"),
        ({"maneuver": 3, "power_plant": 2}, "power_plant", "3, not 2"),
        ({"power_plant": 1, "turrets": [triples(2, BEAM)]}, "power_plant", "11 EP, 1 more"),
        ({"jump": 2, "fuel": {"parsecs": 1}}, "fuel.parsecs", "100 tons more"),
        ({"fuel": {"days": 14}}, "fuel.days", "30 tons more"),
        ({"configuration": 8, "fuel": {"scoops": True}}, "fuel.scoops", "cannot skim"),
        ({"bridge": False}, "bridge", "needs a bridge"),
        ({"computer": "7"}, "computer", "needs TL13"),
        ({"tons": 4000, "computer": "2"}, "computer", "Model/3"),
        ({"jump": 3, "computer": "2"}, "computer", "Jump-3 needs"),
        ({"turrets": [triples(12, SAND)]}, "turrets", "12 hardpoints, 2 more"),
        ({"turrets": [triples(1, "fusion")]}, "turrets.0", "2 at most"),
        ({"turrets": [turrets(1, "particle")]}, "turrets.0", "needs TL14"),
        ({"turrets": [turrets(1, "fusion", SAND)]}, "turrets.0", "share a turret"),
        ({"tons": 1100, "turrets": [turrets(1, BEAM, SAND)]}, "turrets.0", "up to 1,000 tons"),
        ({"turrets": [turrets(1, BEAM), turrets(1, "pulse_laser")]}, "turrets.1", "cannot have both"),
        ({"tons": 2000, "bays": [{"weapon": MISSILE}], "turrets": [turrets(1, MISSILE)]}, "turrets.0", "both"),
        ({"tons": 2000, "bays": [{"weapon": MISSILE}, {"weapon": MISSILE, "tons": 50}]}, "bays.1", "both"),
        ({"bays": [{"weapon": "repulsor", "tons": 50}]}, "bays.0", "needs TL14"),
        ({"meson_screen": 2}, "meson_screen", "needs TL13"),
        ({"backups": [{"part": "jump"}]}, "backups.0", "no main one"),
        ({"craft": [{"name": "Boat", "tons": 30, "in_bays": True}]}, "craft", "60 tons more"),
        ({"quarters": {"staterooms": 1, "middle_passengers": 2}}, "quarters.staterooms", "more"),
        (
            {"turrets": [triples(2, BEAM)], "fire_control": {"turret_gunners": 0}},
            "fire_control.turret_gunners",
            "1 gunner",
        ),
        (BOAT | {"jump": 1}, "jump", "70 more"),
        (BOAT | {"configuration": 8}, "configuration", "100 tons or more"),
        (BOAT | {"computer": "1fib"}, "computer", "no bis or fib"),
        (BOAT | {"computer": "none", "bridge": False}, "bridge", "a bridge or a computer"),
        (BOAT | {"computer": "none", "turrets": [turrets(1, MISSILE)]}, "computer", "armed craft"),
        (BOAT | {"turrets": [turrets(2, MISSILE)]}, "turrets", "1 more"),
    ],
)
def test_a_broken_rule_is_named_at_its_field_and_nothing_else_is(choices, field, words):
    (problem,) = sheet(**choices).problems
    assert problem.field == field
    assert words in problem.text


def test_an_overfull_design_says_by_how_much():
    # Drives 20 + 180, fuel 60, bridge 20, computer 7, and four staterooms for a pilot and six engineers: 303 tons.
    assert sheet(cargo=700).problems[0].text == "The design is 3 tons too big for its hull."


@pytest.mark.parametrize(
    "choices",
    [
        {"jump": 3, "computer": "2bis"},
        {"tons": 3999, "computer": "2"},
        {"jump": 2, "fuel": {"drop_tanks": 200}},
        {"armor": 12, "configuration": 8},
        {"bays": [{"holds": "craft"}], "craft": [{"name": "Cutter", "tons": 50, "in_bays": True}]},
        BOAT | {"fuel": {"days": 1}, "turrets": [turrets(1, MISSILE, SAND)]},
    ],
)
def test_what_is_just_legal(choices):
    assert sheet(**choices).problems == ()


def test_a_planetoid_adds_its_own_armour():
    assert [sheet(configuration=shape, armor=2).figures.armor for shape in (3, 8, 9)] == [2, 5, 8]


def test_agility_is_spare_energy_rounded_down_and_capped_by_the_drive():
    # 60 EP, less 5 for the computer, 18 for the lasers and 2 for the screen, leaves 35: three tens.
    armed = {"turrets": [triples(6, BEAM)], "meson_screen": 1}
    assert sheet(maneuver=6, **armed).figures.agility == 3
    assert sheet(maneuver=2, **armed).figures.agility == 2
    assert sheet(maneuver=5, **armed).emergency_agility == 5


def test_a_spare_screen_draws_no_energy():
    assert sheet(nuclear_damper=1, backups=[{"part": "nuclear_damper"}]).energy.used == 5 + 10


def test_a_lettered_drive_is_fitted_instead_of_high_guards():
    worked = sheet(tons=200, jump=1, fittings=[{"name": "Jump drive A", "tons": 10, "price": 10, "replaces": "jump"}])
    assert [line.name for line in worked.lines if "ump" in line.name] == ["Jump drive A", "Jump fuel"]
    assert worked.figures.jump == 1
    assert worked.complement.engineering == 2  # 10 + 4 + 36 tons


@pytest.mark.parametrize(
    ("tons", "count", "bearing"),
    [(19_999, 10, 10), (20_000, 10, 10), (50_000, 16, 13), (200_000, 10, 7), (10**6, 1, 1)],
)
def test_batteries_bearing_round_to_nearest(tons, count, bearing):
    assert sheet(tons=tons, bays=[{"weapon": MISSILE, "count": count}]).figures.batteries[0].bearing == bearing


def test_bays_and_spinal_mounts_have_their_tables_factors_and_hardpoints():
    bays = [{"weapon": "meson"}, {"weapon": "fusion", "tons": 50, "count": 2}]
    worked = sheet(tons=20_000, tech_level=14, bays=bays, spinal={"weapon": "particle", "code": "N"})
    assert columns(worked) == {"meson": (5, 1), "fusion": (9, 2), "particle": (22, 1)}
    assert (worked.hardpoints.used, worked.energy.used) == (30 + 30, 5 + 200 + 40 + 900)


def test_a_small_ships_crew_follows_book_2():
    liner = sheet(tons=600, jump=3, power_plant=3, service="civilian", quarters={"high_passengers": 9})
    # 24 + 12 + 54 tons of drives need three engineers.
    assert liner.complement.sections == {"command": 2, "engineering": 3, "medical": 1, "service": 2}
    assert item(liner, "Staterooms") == exactly(4 * (8 + 9), 0.5 * (8 + 9))


def test_a_big_ships_crew_is_counted_by_sections():
    cruiser = sheet(
        tons=30_000,
        spinal={"weapon": "meson", "code": "C"},
        bays=[{"weapon": MISSILE, "count": 3}],
        turrets=[triples(20, BEAM)],
        nuclear_damper=1,
        craft=[{"name": "Fighter", "count": 10, "tons": 10, "crew": 1}],
        launch_tubes=[{"craft_tons": 10}],
        quarters={"troops": 40, "frozen_watches": 1},
        options={"flexible_batteries": False},
    )
    assert cruiser.complement.sections == {
        "command": 15,
        "engineering": (600 + 5400) // 100,
        "gunnery": 1 + 3 + 20 + 6 + 2 + 4,
        "flight": 1 + 10 + 10 + 10,
        "service": 60,
    }
    assert cruiser.figures.low_berths == 101
    # The captain, four heads of section and the troop commander have a stateroom each. The other 236 share.
    assert item(cruiser, "Staterooms")[0] == 6 * 4 + 236 * 2
    assert cruiser.launch_rate == 10


def test_a_small_crafts_pilot_fires_one_type_of_weapon_and_the_sand():
    crews = [sheet(**BOAT, turrets=[turrets(1, *held)]).figures.crew for held in ([BEAM, SAND], [BEAM, MISSILE, SAND])]
    assert crews == [1, 2]


def test_the_fee_and_the_class_discount_leave_out_carried_craft():
    worked = sheet(craft=[{"name": "Boat", "count": 2, "tons": 30, "price": 16}])
    price = worked.figures.price
    assert worked.bill.first_ship == price * Decimal("1.01") + 32
    assert worked.bill.later_ship == price * Decimal("0.8") + 32


@pytest.mark.parametrize(("tons", "weeks"), [(10, 24), (200, 48), (300, 64), (5000, 144), (2_000_000, 240)])
def test_building_time(tons, weeks):
    assert sheet(tons=tons).bill.weeks == weeks


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"tons": 0}, r"\$.tons"),
        ({"armour": 2}, "unknown field `armour`"),
        ({"format": 2}, r"\$.format"),
        ({"name": "a\x00b"}, "control characters"),
        ({"name": "  "}, "blank"),
        ({"cargo": "NaN"}, "`cargo` must be"),
        ({"cargo": "1e999999"}, "`cargo` must be"),
        ({"fuel": {"extra": "0.0000001"}}, "six decimals"),
        ({"turrets": [turrets(1, "meson")]}, "do not come in turrets"),
        ({"turrets": [turrets(15_000, BEAM)] * 2}, "limit of 20,000"),
        ({"bays": [{"weapon": "fusion"}]}, "100-ton bays"),
        ({"spinal": {"weapon": "meson", "code": "U"}}, "A to T"),
    ],
)
def test_what_has_no_meaning_is_refused(choices, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        ship(**choices)
