"""Step 9 in the reserve: fuel from a friend, a base, and the carrier's mechanics."""

from decimal import Decimal

import pytest

from combat.rules.line.events import Refuelled, Repairs, Resupplied
from combat.rules.line.orders import Doctrine, Posting, Station
from combat.rules.line.words import describe
from shipyard.rules import ammunition
from shipyard.rules.condition import Condition, System, Wreckage
from shipyard.rules.profile import Load, Magazine
from shipyard.rules.stores import stored
from tests.combat.line.fleets import RESERVE, Battle, ship
from tests.combat.rules.positions import MISSILE, bay

DRY = Condition(fuel_lost=2_600_000)
SHATTERED = Condition(wreckage=(Wreckage.FUEL_TANKS,), fuel_lost=2_600_000)
LINES = ship("Screen", "Navy"), ship("Mark", "Raider")


def test_a_dry_ship_takes_a_tenth_of_its_tankage_from_a_friend_in_the_reserve_and_fights_again():
    battle = Battle(ship("Dry", "Navy", condition=DRY), ship("Friend", "Navy"), *LINES)
    assert battle.round().told(Refuelled) == []
    (event,) = battle.round(postings={"Friend": RESERVE}).told(Refuelled)
    assert describe(event, battle.view("Raider")) == "Friend passes 260 tons of fuel to Dry."
    assert (battle["Dry"].figures.fuel, battle["Friend"].figures.fuel) == (10, 90)
    assert battle.round()["Dry"].station is Station.LINE


@pytest.mark.parametrize(
    ("condition", "tankage", "doctrine"),
    [(SHATTERED, 2_600, Doctrine()), (DRY, 500, Doctrine()), (DRY, 2_600, Doctrine(resupply=False))],
)
def test_no_fuel_goes_to_shattered_tanks_or_comes_from_a_friend_that_cannot_or_will_not_spare_it(
    condition, tankage, doctrine
):
    battle = Battle(ship("Dry", "Navy", condition=condition), ship("Friend", "Navy", fuel=Decimal(tankage)), *LINES)
    assert battle.round({"Friend": doctrine}, postings={"Friend": RESERVE}).told(Refuelled) == []


def quiver():
    spent = Condition(drawn={1: {Load.LARGE: 100, Load.LARGE_NUCLEAR: 100}}, fuel_lost=500_000)
    magazine = Magazine(mounts=(1,), large=True, high_explosive=100, nuclear=100)
    launcher = bay(MISSILE, 9, launchers=9)
    return ship("Quiver", "Navy", launcher, magazines=(magazine,), large_bays=True, condition=spent, reserve=True)


def test_a_base_fills_the_tanks_and_passes_a_hundred_tons_a_round_of_the_warheads_that_were_spent():
    battle = Battle(quiver(), *LINES, bases=("Navy",)).round()
    assert battle.told(Refuelled) == [Refuelled(None, "s1", 500)]
    assert battle.told(Resupplied) == [Resupplied(None, "s1", 100_000 // 600, 0)]
    hull = battle.round().state.hull(battle["Quiver"])
    assert (stored(*hull, [Load.LARGE]), stored(*hull, ammunition.NUCLEAR)) == (100, 100)
    assert battle.round().told(Resupplied) == []


@pytest.mark.parametrize(("bases", "postings"), [(("Raider",), {}), (("Navy",), {"Screen": RESERVE})])
def test_a_base_serves_neither_the_enemy_nor_a_reserve_whose_line_is_broken(bases, postings):
    battle = Battle(quiver(), *LINES, bases=bases).round(postings=postings)
    assert battle.told(Refuelled) == battle.told(Resupplied) == []


def test_a_craft_aboard_has_one_attempt_at_repair():
    hurt = Condition(lowered={System.COMPUTER: 1, System.MANEUVER: 1})
    battle = Battle(ship("Dart", "Navy", tons=20, aboard=1, carrier="Screen", condition=hurt), *LINES)
    (repairs,) = battle.round(postings={"Dart": Posting(station=Station.ABOARD)}).told(Repairs)
    assert (repairs.tried, repairs.mended) == (("computer",), ("computer",))
