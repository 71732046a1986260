"""Published designs, to the ton and the credit."""

from decimal import Decimal

from shipyard.rules.ledger import Section
from tests.shipyard.yard import BEAM, MISSILE, SAND, columns, exactly, item, sheet, triples, turrets


def test_the_hundred_ton_merchant_costs_what_high_guard_shipyard_says():
    merchant = sheet(
        type_code="AK",
        service="civilian",
        tech_level=9,
        tons=100,
        configuration=6,
        jump=1,
        power_plant=1,
        computer="2",
        fuel={"parsecs": 2, "scoops": True, "purifier": True},
    )
    assert [(line.tons, line.price) for line in merchant.lines] == [
        exactly(0, 8),
        exactly(2, 8),
        exactly(2, 3),
        exactly(3, 9),
        exactly(20, 0),
        exactly(1, 0),
        exactly(0, 0.1),
        exactly(9, 0.038),
        exactly(20, 0.5),
        exactly(2, 9),
        exactly(4, 0.5),
    ]
    assert (merchant.figures.fuel, merchant.figures.cargo, merchant.figures.price) == exactly(21, 37, 38.138)
    assert merchant.usp == "AK-1611121-000000-00000-0"
    assert merchant.problems == ()


def test_the_kinunir_has_its_published_profile_energy_and_fuel():
    kinunir = sheet(
        type_code="BC",
        tech_level=15,
        tons=1250,
        configuration=2,
        jump=4,
        maneuver=4,
        power_plant=7,
        computer="7fib",
        nuclear_damper=5,
        black_globe=1,
        turrets=[triples(4, BEAM), turrets(2, "particle"), turrets(2, MISSILE)],
        fire_control={
            "batteries": [
                {"weapon": BEAM, "turrets": 2},
                {"weapon": "particle", "turrets": 1},
                {"weapon": MISSILE, "turrets": 1},
            ]
        },
    )
    assert kinunir.usp == "BC-A2447G2-000510-50202-0"
    assert (kinunir.figures.energy, kinunir.figures.fuel) == exactly(87.5, 587.5)


def eurisko():
    return sheet(
        type_code="BA",
        tons=11_100,
        configuration=9,
        armor=12,
        jump=5,
        maneuver=2,
        power_plant=5,
        fuel={"drop_tanks": 5550},
        meson_screen=1,
        nuclear_damper=1,
        turrets=[triples(1, SAND), triples(1, BEAM), turrets(1, "fusion"), triples(58, MISSILE)],
        fire_control={"batteries": [{"weapon": MISSILE, "turrets": 2}]},
    )


def test_the_eurisko_before_quarters():
    ship = eurisko()
    lines = [line for line in ship.lines if line.section is not Section.QUARTERS]
    assert sum(line.tons for line in lines) == 10_643
    assert round(sum(line.price for line in lines)) == 12_762
    assert ship.usp == "BA-K952563-J41100-34003-0"
    assert columns(ship)[MISSILE] == (3, 29)
    assert (ship.figures.energy, ship.figures.fuel, ship.figures.agility) == (555, 555, 2)
    assert [item(ship, drive)[0] for drive in ("Jump-5", "Maneuver-2", "plant-5")] == [666, 555, 1665]


def test_the_eurisko_with_its_drop_tanks_on():
    ship = eurisko()
    assert ship.with_tanks.usp.startswith("BA-K931363")
    assert (ship.with_tanks.tons, ship.with_tanks.agility) == (16_650, 1)
    assert ship.bill.drop_tanks == Decimal("5.56")


def test_the_euriskos_drive_is_legal_at_tl12_since_it_makes_jump_3_with_its_tanks():
    ship = eurisko()
    assert not [problem for problem in ship.problems if problem.field == "jump"]
    assert "TL12 allows jump-3" in " ".join(advice.text for advice in ship.advice)
