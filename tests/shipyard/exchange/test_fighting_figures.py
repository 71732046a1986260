"""An imported ship fights with the figures that it was printed with."""

from collections import Counter
from decimal import Decimal

import pytest
from msgspec.structs import replace

from shipyard.rules.ammunition import in_store, launchers, ready_shots
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition
from shipyard.rules.design import Magazine
from shipyard.rules.digits import digit
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import Fleet, Limits, Squadron
from shipyard.rules.sheet import sheet_of
from shipyard.rules.tournament import fleet_sheet
from shipyard.rules.weapons import Weapon
from tests.shipyard.exchange.posts import LANTERN, SQUADRON, ships


def fitted(text):
    profile = profile_of(ships(text)[0].design)
    return profile, armament(profile, Condition())


def default_batteries(arms):
    return Counter((battery.weapon.value, arms.factor(battery)) for battery in arms.default)


def test_its_drives_defences_and_batteries():
    profile, arms = fitted(SQUADRON)
    assert (profile.tons, profile.maneuver, profile.power_plant, profile.spare_agility) == (14_000, 2, 6, 0)
    assert (profile.computer, profile.fibre_optic, profile.armor, profile.fuel) == (6, True, 15, 840)
    assert (profile.meson_screen, profile.nuclear_damper, profile.aboard) == (1, 1, 224)
    assert default_batteries(arms) == {
        ("sand", 4): 11,
        ("repulsor", 6): 2,
        ("beam_laser", 3): 4,
        ("fusion", 4): 4,
        ("meson", 12): 1,
        ("missile", 3): 30,
    }


def test_it_is_flexible_with_a_gunner_for_each_turret():
    # At TL12 sand 4, laser 3 and fusion 4 take a turret each, and missile 3 takes two.
    profile, _ = fitted(SQUADRON)
    assert profile.turret_gunners == 11 + 4 + 4 + 2 * 30
    assert set(profile.flexible) == {"sand", "beam_laser", "fusion", "missile"}


def test_it_has_three_ready_shots_and_a_hold_of_reloads():
    # Four launchers and two sandcasters share 9 tons, at 0.075 tons a round.
    profile, arms = fitted("E-6102221-030000-00001-0 600 tons\nbatteries 2 4\nTL=12 Cargo=9")
    assert {ready_shots(arms, Condition(), Weapon.MISSILE, n) for n in arms.left[Weapon.MISSILE]} == {3}
    assert [in_store(profile, Condition(), weapon) for weapon in (Weapon.MISSILE, Weapon.SAND)] == [80, 40]


def test_a_missile_bay_has_its_own_rounds():
    # (100 - 0.5 - 9 x 4) / (9 x 0.6) is 11 and a part.
    _, arms = fitted(LANTERN)
    (bay,) = arms.left[Weapon.MISSILE]
    assert (launchers(arms, Weapon.MISSILE, bay), ready_shots(arms, Condition(), Weapon.MISSILE, bay)) == (9, 11)


def test_a_scouts_three_weapons_share_its_one_turret():
    text = "S-11222R1-030000-10001-0 100 tons\nbatteries 1 1 1\nTL=11"
    profile, arms = fitted(text)
    assert (len(arms.mounts), profile.turret_gunners, sheet_of(ships(text)[0].design).problems) == (1, 1, ())
    assert default_batteries(arms) == {("sand", 3): 1, ("beam_laser", 1): 1, ("missile", 1): 1}


def test_a_fighters_racks_may_each_be_a_battery():
    _, arms = fitted("FF-0106611-000000-00001-0 20 tons\nbatteries 3\nTL=12")
    assert default_batteries(arms) == {("missile", 1): 3}


@pytest.mark.parametrize("tech_level", [7, 9, 10, 12, 13, 15])
def test_every_factor_of_every_weapon_fights_as_printed_whether_or_not_it_can_be_built(tech_level):
    for factor in range(1, 10):
        text = f"B-K1066F3-0{factor}000{factor}-{str(factor) * 5}-0 10000 tons\nbatteries 2345678\nTL={tech_level}"
        found = default_batteries(fitted(text)[1])
        assert {printed for _, printed in found} == {factor}
        assert sorted(found.values()) == [2, 3, 4, 5, 6, 7, 8]
    for factor in range(10, 28):
        found = default_batteries(fitted(f"B-K1066F3-000000-000{digit(factor)}0-0 TL={tech_level}")[1])
        assert found == {("meson", factor): 1}


def test_the_printed_share_of_batteries_bears():
    profile, _ = fitted("B-R1066F4-000000-00009-0 100,000 tons\nbearing A\nbatteries L\nTL=13")
    assert profile.bearing == 50


RAIDER = "R-A102221-000000-00006-0 MCr500 1000 tons\nbatteries 1\nTL=12 Crew=30"


def with_magazine(design, **changes):
    """Twelve rounds for ten triple turrets: MCr5, 360 cradles at Cr100, and MCr0.25 a turret."""
    return replace(design, turrets=(replace(design.turrets[0], magazine=Magazine(rounds=12)),), **changes)


def test_a_magazine_added_to_a_printed_ship_is_paid_for_out_of_its_fleets_budget():
    raider = ships(RAIDER)[0].design
    limits = Limits(budget=Decimal(505))
    printed, refitted = (
        fleet_sheet(Fleet(name="Raid", limits=limits, squadrons=(Squadron(design=design),)))
        for design in (raider, with_magazine(raider))
    )
    assert (printed.price, printed.problems) == (505, ())
    assert refitted.price == Decimal("507.536") * Decimal("1.01")
    assert [problem.field for problem in refitted.problems] == ["limits.budget"]


def test_other_additions_are_paid_for_and_nothing_is_refunded():
    raider = ships(RAIDER)[0].design
    assert sheet_of(replace(raider, capacitors=Decimal(2))).figures.price == 500 + 2 * 4
    assert sheet_of(with_magazine(raider, maneuver=0)).figures.price == Decimal("507.536")


def test_a_printed_ship_with_no_note_of_our_price_pays_for_its_magazines():
    raider = ships(RAIDER)[0].design
    raider = replace(raider, printed=replace(raider.printed, our_price=None))
    assert [sheet_of(each).figures.price for each in (raider, with_magazine(raider))] == [500, Decimal("507.536")]
