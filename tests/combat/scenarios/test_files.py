"""Reading and writing scenario files."""

from pathlib import Path

import pytest

from combat import simulator
from combat.rules.vector.setup import NOBODY, Detail, Post, Setup, ShipPlan, Stops
from combat.rulesets.vector.scenario import ShipEntry, VectorScenario
from combat.scenarios import ScenarioError, built_in
from combat.scenarios.files import read_scenario
from combat.scenarios.writing import write_scenario
from shipyard.rules.condition import System
from shipyard.rules.crew import Skill

EVERYTHING = Path(__file__).with_name("everything.toml").read_text("utf-8")


def read(text):
    return read_scenario(text if isinstance(text, bytes) else text.encode(), "mine.toml")


def error(text):
    with pytest.raises(ScenarioError) as raised:
        read(text)
    return str(raised.value)


def test_a_file_has_a_key_for_all_that_a_setup_can_hold():
    renamed = {"seat", "profile", "condition"}
    assert set(ShipPlan.__struct_fields__) - renamed <= set(ShipEntry.__struct_fields__)
    assert set(Setup.__struct_fields__) - {"ships"} <= set(VectorScenario.__struct_fields__)


def test_each_key_reaches_the_setup_and_the_battle_can_be_played():
    setup = read(EVERYTHING).setup()
    roost, wasp, bait, hook, line = setup.ships
    assert (setup.stops, setup.options.waves, setup.options.count_ammunition) == (Stops.EVERY_PHASE, 2, False)
    assert (roost.posts, roost.turrets) == ({Post.GUNNER: "Guns", Post.ENGINEER: NOBODY}, {2: "Guns"})
    assert (roost.crew.skill(Skill.PILOT), roost.crew.skill(Skill.SENSORS), wasp.crew.skill(Skill.PILOT)) == (
        15,
        11,
        14,
    )
    assert (roost.condition.hull_lost, roost.condition.lowered) == (40, {System.MANEUVER: 1})
    assert (roost.known_to, roost.flawed, wasp.aboard) == ({"Pirates": Detail.CLASSIFIED}, True, "Roost")
    assert (bait.profile.name, bait.profile.tons, bait.thrust, bait.helm.stance) == ("Barge", 200, 250, "flee")
    assert (hook.arrival.round, hook.unrefined, line.doctrine.missiles) == (3, True, "never")
    assert simulator.play("vector", setup, 0, 0).rounds <= 12


@pytest.mark.parametrize("scenario", [read(EVERYTHING), *built_in().values()], ids=lambda scenario: scenario.title)
def test_what_is_written_reads_back_the_same(scenario):
    assert read(write_scenario(scenario)) == scenario


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("round_limit = 12", "round_limit = 900", "a whole number of at most 500"),
        ('design = "fighter"', 'design = "yawl"', "no design “yawl”; there are barge, fighter"),
        ('crew = "elite"', 'crew = "Elite"', "there are watch, green, average"),
        ("vector = [1, 0]", 'vector = [1, "x"]', "Expected a whole number, got text"),
        ("vector = [1, 0]", "vector = [300, 0]", "speed of at most 200"),
        ("at = [0, 30]", "at = [0, 30000]", "at most 10,000 hexes"),
        ("transponder", "beacon", "no key `beacon`; there are name, design"),
        ("gunner =", "cook =", "there are sensors, pilot, gunner, engineer"),
        ('"classified"', '"seen"', "it can be classified or detected or identified"),
        ('"never"', '"often"', "there are never, sure"),
        ("hull_lost = 40", "hull_lost = -4", "counted from 0"),
        ("hull_lost = 40", "hull = 40", "no key `hull`"),
        ("maneuver = 1 }", "maneuver = 5 }", "maneuver drive is only 2"),
        ("[[1, 3]]", "[[999, 3]]", "no beam laser in mount 999"),
        ("[[1, 3]]", "[[1, 4]]", "Mount 1 cannot lose so much"),
        ("hull_lost = 40", "drawn = { 0 = { sand = 601 } }", "Store 0 does not hold so much"),
        ("hull_lost = 40", "fired = { sand = { 31 = 10 } }", "Mount 31 does not hold so much"),
        ("hull_lost = 40", "stopped = [1]", "It has 0 magazines"),
        ("[[1, 3]]", "[]", "must take something"),
        ("cargo = 10", "cargo = 1000", "hold takes at most"),
        ('"corsair"', '"defence-boat"', "Hook cannot arrive by a jump"),
        ('name = "Line"', 'name = "Bait"', "2 ships named Bait"),
        ("tons = 200", "tons = true", "Expected a whole number, got true or false"),
        ("level = 15", "level = 99", "at most 25"),
    ],
)
def test_a_wrong_value_is_named_with_its_line(right, wrong, cause, newline):
    line = EVERYTHING[: EVERYTHING.index(right)].count("\n") + 1
    message = error(EVERYTHING.replace(right, wrong, 1).replace("\n", newline))
    assert message.startswith(f"mine.toml: line {line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("right", "wrong", "heading", "cause"),
    [
        ('ships = ["Roost"]', 'ships = ["Nest"]', "[[goals]]", "names Nest, which is no ship"),
        ('aboard = "Roost"', 'aboard = "Nest"', "[[seats.ships]]", "cannot be aboard Nest"),
        ('side = "Navy"\nphase', 'side = "Army"\nphase', "[[lessons]]", "Army is not a side"),
        ('side = "Pirates", defence', 'side = "Army", defence', "[[worlds]]", "Army is not a side"),
        ("gravity = 1000\n", "", "[[worlds]]", "This needs `gravity`"),
    ],
)
def test_a_wrong_reference_is_named_with_the_line_of_its_heading(right, wrong, heading, cause):
    line = EVERYTHING[: EVERYTHING.rindex(heading, 0, EVERYTHING.index(right))].count("\n") + 1
    message = error(EVERYTHING.replace(right, wrong))
    assert message.startswith(f"mine.toml: line {line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EVERYTHING.replace("= 12", "= twelve"), "line 4"),
        (EVERYTHING.replace('"Everything"', "“Everything”"), "straight quotes"),
        (EVERYTHING.replace('"every_phase"', '"one"'), "True turn order needs a stop"),
        (EVERYTHING.replace('name = "Guns"', 'name = "Flag"'), "same name"),
        (EVERYTHING + '[[seats]]\nname = "Idler"\n', "Idler has no ship"),
        (EVERYTHING.replace("Everything", "\\u0007"), "control characters"),
        (EVERYTHING.replace('side = "Navy"', 'side = "navy "', 1), "“Navy” and “navy ” would be enemies"),
        ("", "This needs `title`"),
        ("title = " + "[" * 5_000, "nested too deeply"),
        ("#" * 250_001, "at most 250 kB"),
        (EVERYTHING.encode("utf-16"), "UTF-8"),
    ],
    ids=range(11),
)
def test_any_other_bad_file_gets_its_cause(text, cause):
    assert cause in error(text)
