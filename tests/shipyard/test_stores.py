"""Magazines and the hold in battle, and resupply."""

import pytest
from msgspec.structs import replace

from combat.rules import repair
from combat.rules.damage import Casualty
from combat.rules.damage_tables import Effect, Table
from shipyard.rules import ammunition
from shipyard.rules.ammunition import aboard, after_firing
from shipyard.rules.batteries import Battery, armament
from shipyard.rules.condition import Condition, WeaponLoss, Wreckage
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.manning import FIRE_CONTROL, man
from shipyard.rules.profile import Load, Magazine
from shipyard.rules.reloading import after_reloading
from shipyard.rules.resupply import transferred
from shipyard.rules.stores import HOLD, Stores
from shipyard.rules.weapon_hits import weapon_hit
from shipyard.stock import stock_designs
from tabletop.rules.dice import Roll
from tests.combat.rules.positions import ESCORT, MISSILE, SAND, bay, triples

NEW = Condition()
BARE = replace(ESCORT, missiles=0, sand=0)
TWO_MAGAZINES = replace(
    BARE,
    mounts=(triples(2, MISSILE),),
    magazines=(Magazine(mounts=(1,), high_explosive=30), Magazine(mounts=(2,), high_explosive=12)),
)


def stocks(profile, condition, load=Load.MISSILE):
    return [Stores(profile, condition).count(store, load) for store in range(1 + len(profile.magazines))]


def volley(profile, condition, *turrets):
    return after_reloading(profile, after_firing(profile, condition, Battery(MISSILE, turrets)), 0, turrets)


def casualty(profile, *totals, condition=NEW, grouping=()):
    throws = iter(totals)
    return Casualty(profile, condition, grouping, (), lambda dice: Roll("", (), next(throws)))


def test_a_design_gives_each_bay_a_magazine_of_its_own():
    cruiser = profile_of(stock_designs()["missile-cruiser"])
    bays = armament(cruiser, NEW).built[MISSILE]
    assert [magazine.mounts for magazine in cruiser.magazines] == [(number,) for number in bays]
    assert all(magazine.large and magazine.bombards for magazine in cruiser.magazines)


def test_each_turret_draws_on_its_own_magazine_whatever_the_grouping():
    assert stocks(TWO_MAGAZINES, volley(TWO_MAGAZINES, NEW, 1, 2)) == [0, 27, 9]


def test_launchers_on_a_magazine_need_a_fire_control_gunner():
    batteries = [Battery(MISSILE, (1,)), Battery(MISSILE, (2,))]
    assert man(armament(replace(TWO_MAGAZINES, fire_control=1), NEW), batteries, [None] * 2) == {0: FIRE_CONTROL}


def test_turret_missiles_do_not_fit_a_bay_of_large_ones():
    profile = replace(BARE, mounts=(bay(MISSILE, 9, launchers=9, loaders=True),), large_bays=True, missiles=50, large=9)
    after = volley(profile, volley(profile, NEW, 1), 1)
    assert (stocks(profile, after), stocks(profile, after, Load.LARGE)) == ([50], [0])


def test_a_magazine_stops_with_its_battery_and_is_repaired_apart():
    hit = casualty(TWO_MAGAZINES, grouping=[Battery(MISSILE, (1,)), Battery(MISSILE, (2,))])
    hit.suffer(Effect.WEAPON, 1)
    assert [job.id for job in repair.jobs(TWO_MAGAZINES, hit.condition)] == ["missile:1", "magazine:1"]
    rearmed = repair.mended(hit.condition, "missile:1")
    assert stocks(TWO_MAGAZINES, volley(TWO_MAGAZINES, rearmed, 1)) == [0, 30, 12]
    assert stocks(TWO_MAGAZINES, volley(TWO_MAGAZINES, repair.mended(rearmed, "magazine:1"), 1)) == [0, 27, 12]


@pytest.mark.parametrize(("stopped", "after"), [((), [0, 27, 12]), ((1,), [0, 30, 9])])
def test_a_working_magazine_on_a_dead_battery_passes_its_missiles_on(stopped, after):
    dead = Condition(weapon_losses=(WeaponLoss(MISSILE, ((1, 3),)),), stopped=stopped)
    assert stocks(TWO_MAGAZINES, volley(TWO_MAGAZINES, dead, 2)) == after


@pytest.mark.parametrize(("loaders", "restocked"), [(True, 9), (False, 8)])
def test_loaders_restock_a_bays_magazine_at_the_rate_of_fire_and_others_five_tons(loaders, restocked):
    magazine = Magazine(mounts=(1,), large=True, high_explosive=90)
    mounts = (bay(MISSILE, 9, launchers=9, loaders=loaders),)
    profile = replace(BARE, mounts=mounts, magazines=(magazine,), large_bays=True, large=20)
    assert stocks(profile, volley(profile, NEW, 1), Load.LARGE) == [20 - restocked, 81 + restocked]


@pytest.mark.parametrize(("loaders", "amount", "factor"), [(False, 4, 2), (True, 4, 3), (True, 1, 5)])
def test_loaders_take_one_off_a_weapon_hit_of_more_than_one(loaders, amount, factor):
    profile = replace(BARE, mounts=(triples(10, MISSILE, loaders=loaders),))
    arms = armament(profile, Condition(weapon_losses=(weapon_hit(profile, NEW, (), amount),)))
    assert arms.factor(arms.default[0]) == factor


def test_critical_11_on_a_magazine_with_armour_7_vaporizes_on_21_throws_of_36():
    profile = replace(TWO_MAGAZINES, magazines=(Magazine(mounts=(1, 2), high_explosive=6, armor=7),))
    lost = 0
    for total in (first + second for first in range(1, 7) for second in range(1, 7)):
        hit = casualty(profile, 11, 6, total, 6)
        hit.roll_on(Table.CRITICAL, {})
        lost += Wreckage.VAPORIZED in hit.condition.wreckage
    assert lost == 21


def test_an_empty_magazine_is_safe_and_a_second_roll_causes_no_third():
    profile = replace(TWO_MAGAZINES, magazines=(Magazine(mounts=(1, 2), high_explosive=6, armor=12),))
    empty = casualty(profile, 11, 6, condition=Condition(drawn={1: {Load.MISSILE: 6}}))
    twice = casualty(profile, 11, 6, 11, 6)
    for hit in (empty, twice):
        hit.roll_on(Table.CRITICAL, {})
    assert (len(empty.rolls), len(twice.rolls)) == (2, 4)


def test_nuclear_missiles_may_be_fired_as_he_but_never_the_reverse():
    profile = replace(BARE, mounts=(triples(1, MISSILE, loaders=True),), nuclear=3)
    assert stocks(profile, volley(profile, NEW, 1), Load.NUCLEAR) == [0]
    assert ammunition.armed_with_nuclear(replace(profile, nuclear=2, missiles=99), NEW, [1]) is None


TENDER = replace(BARE, mounts=(), magazines=(Magazine(high_explosive=5_000),), sand=100)
THIRSTY = replace(BARE, magazines=(Magazine(mounts=(5, 6, 7), high_explosive=2_000),))
DRAINED = Condition(drawn={1: {Load.MISSILE: 2_000}})


def test_mated_hatches_pass_a_hundred_tons_a_round():
    given, taken, missiles, sand = transferred((TENDER, NEW), (THIRSTY, DRAINED), 9_999, 0)
    assert (missiles, sand) == (1_333, 0)
    assert (aboard(TENDER, given, MISSILE), stocks(THIRSTY, taken)) == (5_000 - 1_333, [0, 1_333])
    assert ammunition.expended(given, MISSILE) == 0


def test_anything_else_goes_as_five_tons_of_cargo_where_there_is_room():
    assert transferred((TENDER, NEW), (replace(BARE, cargo=10), NEW), 60, 60)[2:] == (60, 6)
    assert transferred((TENDER, NEW), (replace(BARE, cargo=3), NEW), 60, 60)[2:] == (40, 0)
    _, taken, *moved = transferred((TENDER, NEW), (BARE, Condition(fired={MISSILE: {5: 4}, SAND: {8: 3}})), 60, 60)
    assert (moved, taken.fired, Stores(BARE, taken).count(HOLD, Load.MISSILE)) == ([4, 3], {}, 0)


def test_a_ship_takes_no_missiles_of_a_size_that_it_cannot_fire():
    tender = replace(TENDER, magazines=(Magazine(large=True, high_explosive=500),))
    assert transferred((tender, NEW), (replace(THIRSTY, cargo=100), DRAINED), 100, 0)[2] == 0
