"""High Guard's attack tables, and the dice against the exact odds."""

from fractions import Fraction
from itertools import product
from math import sqrt

import pytest
from msgspec.structs import replace

from combat.rules.line import ruleset
from combat.rules.line.events import Volley
from combat.rules.line.odds import Shot, Target, odds, past_battery
from combat.rules.line.orders import Range, Warheads
from shipyard.rules.digits import DIGITS
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Dice, throw
from tests.combat.line.fleets import HOLD, Battle, CombatOrder, Doctrine, ship
from tests.combat.rules.positions import LASER, MISSILE, SAND, bay, triples

LONG, SHORT = Range
PLAIN = Target(size=19, configuration=4, computer=5, agility=0)


def least(weapon, factor, at=SHORT, computer=5, **target):
    return odds(Shot(weapon, factor, computer), replace(PLAIN, **target), at).to_hit.least


@pytest.mark.parametrize(
    ("weapon", "at", "row"),
    [
        (MISSILE, LONG, "6 6 5 5 4 4 3 3 2"),
        (LASER, SHORT, "8 7 7 6 6 5 5 4 4"),
        (Weapon.FUSION, SHORT, "8 7 7 6 6 5 5 4 4"),
        (Weapon.PARTICLE, LONG, "9 8 7 7 6 6 5 5 4" + " 3" * 5 + " 2" * 5 + " 1" * 5 + " 0" * 3),
        (Weapon.MESON, LONG, "9 9 8 7 7 7 6 6 6" + " 5" * 3 + " 4" * 15),
    ],
)
def test_the_attack_tables(weapon, at, row):
    assert [least(weapon, factor, at) for factor, _ in enumerate(row.split(), 1)] == list(map(int, row.split()))


@pytest.mark.parametrize(("code", "modifier"), list(zip("01ABKLPQY", (-2, -1, -1, 0, 0, 1, 1, 2, 2), strict=True)))
def test_size(code, modifier):
    assert least(LASER, 1, size=DIGITS.index(code)) == 8 - modifier


def test_range_agility_and_computers():
    assert [least(weapon, 1, LONG) - least(weapon, 1, SHORT) for weapon in (MISSILE, LASER, Weapon.MESON)] == [-1, 1, 2]
    assert least(Weapon.PARTICLE, 1, LONG) == least(Weapon.PARTICLE, 1, SHORT)
    assert odds(Shot(Weapon.PLASMA, 9, 5), PLAIN, LONG) is None
    assert least(LASER, 1, computer=3, agility=4) == 8 + 2 + 4


@pytest.mark.parametrize(
    ("attack", "factor", "defence", "guard", "needs"),
    [
        (MISSILE, 1, SAND, 1, 5),
        (MISSILE, 3, LASER, 9, 11),
        (MISSILE, 9, Weapon.FUSION, 7, 3),
        (MISSILE, 9, Weapon.REPULSOR, 1, 7),
        (MISSILE, 1, Weapon.REPULSOR, 9, 23),
        (LASER, 1, SAND, 9, 14),
        (Weapon.PLASMA, 4, SAND, 6, 8 - 2),
    ],
)
def test_batteries_in_defence(attack, factor, defence, guard, needs):
    assert past_battery(Shot(attack, factor, 5), 5, defence, guard).least == needs
    assert past_battery(Shot(attack, factor, 4), 5, defence, guard).least == needs + 1


@pytest.mark.parametrize(
    ("attack", "defence"), [(LASER, LASER), (LASER, Weapon.REPULSOR), (Weapon.PARTICLE, SAND), (Weapon.MESON, SAND)]
)
def test_what_no_battery_can_stop(attack, defence):
    assert past_battery(Shot(attack, 1, 5), 5, defence, 9) is None


def test_a_nuclear_missile_between_euriskos():
    eurisko = Target(size=19, configuration=9, computer=6, agility=2, armor=18, nuclear_damper=1)
    found = odds(Shot(MISSILE, 3, 6, nuclear=True), eurisko, LONG)
    assert found.chance == pytest.approx(21 / 36 * 15 / 36)
    assert [(table, total) for table, _, total in found.tables] == [("surface", 18)]


def test_a_meson_j_at_a_battleship():
    battleship = Target(size=DIGITS.index("R"), configuration=1, computer=9, agility=6, armor=15, meson_screen=9)
    found = odds(Shot(Weapon.MESON, DIGITS.index("J"), 9), battleship, LONG)
    assert [throw.least for throw in (found.to_hit, *found.screens)] == [8, 9, 6]
    assert found.chance == pytest.approx(15 / 36 * 10 / 36 * 26 / 36)
    assert (found.tables, found.rolls, found.criticals) == ((("radiation", {}, 0), ("interior", {}, 0)), 10, 0)


def test_armour_takes_extra_rolls_from_a_particle_gun_and_criticals_from_anything_but_a_meson_gun():
    small = replace(PLAIN, size=4, armor=3)
    assert odds(Shot(MISSILE, 9, 5), small, LONG).criticals == 4
    assert odds(Shot(Weapon.MESON, 9, 5), small, LONG).criticals == 5
    assert odds(Shot(Weapon.PARTICLE, DIGITS.index("T"), 5), small, LONG).rolls == 19 - 3
    assert odds(Shot(Weapon.PARTICLE, DIGITS.index("A"), 5), small, LONG).rolls == 1
    assert odds(Shot(Weapon.PULSE_LASER, 3, 5), small, LONG).tables[0][2] == 3 + 6 - 2


def test_a_stream_gives_the_dice_that_its_name_does_however_they_are_taken():
    stream = Dice(b"key", "1/combat").stream("q1", "s2")
    taken = b"".join(stream.take(count) for count in (2, 0, 100, 1, 5_000))
    assert tuple(taken) == stream.dice == throw(b"key", stream.name, 5_103)


def chance(needs):
    return Fraction(sum(a + b >= needs for a, b in product(range(1, 7), repeat=2)), 36)


def test_over_100_000_shots_hits_and_penetrations_come_at_the_exact_odds():
    # Factor 7 needs 3, and 5 with agility 3 and the better computer. Sand 4 needs 5 + 4 - 7, and so never stops it.
    # Repulsor 1 needs 15 + 1 - 7, and damper 4 needs 10 + 4 - 7, each less 1 for the computer.
    guards = (bay(Weapon.REPULSOR, 1, count=300), triples(1, SAND))
    battle = Battle(
        ship("Firer", "Navy", bay(MISSILE, 7, count=1_000, launchers=1), computer=6),
        ship("Mark", "Raider", *guards, bay(Weapon.PARTICLE, 1), spare_agility=3, nuclear_damper=4, armor=19),
        options={"count_ammunition": False},
    ).form()
    aim = {"q1": Doctrine(warheads=Warheads.NUCLEAR)}
    orders = {"Navy": CombatOrder(squadrons=aim), "Raider": CombatOrder(squadrons={"q2": HOLD})}
    tally = {}
    for nth in range(100):
        _, records = ruleset.resolve(battle.setup, battle.state, orders, Dice(b"odds", str(nth)))
        for stage in (stage for record in records if isinstance(record.event, Volley) for stage in record.event.stages):
            throws, passed = tally.get(stage.name, (0, 0))
            tally[stage.name] = (throws + stage.throws, passed + stage.passed)
    expected = {"hit": chance(5), "repulsors, factor 1": chance(8), "nuclear damper": chance(6), "surface": chance(12)}
    assert tally.keys() == expected.keys()
    assert tally["hit"][0] == 100_000
    for name, (throws, passed) in tally.items():
        assert abs(passed - throws * expected[name]) < 4 * sqrt(throws * expected[name] * (1 - expected[name])), name
