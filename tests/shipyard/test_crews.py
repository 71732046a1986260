"""Crews, and the posts that a ship has for them."""

import msgspec
import pytest

from shipyard.rules.crew import Crew, Skill
from shipyard.rules.posts import crew_sheet
from tests.shipyard.yard import BEAM, MISSILE, ship, triples, turrets


def crew(*people, **more):
    listed = [
        {"name": f"Person {number}", "skills": [{"skill": skill, "level": level} for skill, level in skills.items()]}
        for number, skills in enumerate(people, start=1)
    ]
    return msgspec.convert({"people": listed, **more}, Crew)


def posts(design):
    return {post.skill: post for post in crew_sheet(Crew(), design).posts}


@pytest.mark.parametrize(("quality", "skill"), [("green", 11), ("average", 12), ("veteran", 13), ("elite", 14)])
def test_a_quality_fills_every_post(quality, skill):
    assert crew(quality=quality).skill(Skill.PILOT) == skill
    assert crew(quality=quality).high_guard_level(Skill.PILOT) == skill - 11


def test_the_best_named_person_takes_a_post_before_any_unnamed_hand():
    mixed = crew({"pilot": 9}, {"pilot": 10}, quality="elite")
    assert (mixed.skill(Skill.PILOT), mixed.high_guard_level(Skill.PILOT), mixed.skill(Skill.SENSORS)) == (10, 0, 14)


def test_with_no_unnamed_hands_a_post_falls_to_the_unskilled():
    assert crew({"pilot": 13}, named_only=True).skill(Skill.SENSORS) == 6


@pytest.mark.parametrize(
    ("choices", "skill", "required"),
    [
        ({"jump": 1}, Skill.ASTROGATION, True),
        ({"jump": 1}, Skill.MECHANIC_JUMP, True),
        ({"jump": 1}, Skill.PHYSICIAN, False),
        ({"meson_screen": 1}, Skill.FORCE_FIELD, False),
        ({"turrets": [turrets(1, BEAM)]}, Skill.TACTICS, False),
        ({"quarters": {"low_berths": 1}}, Skill.PHYSICIAN, True),
        ({"quarters": {"middle_passengers": 1}}, Skill.PHYSICIAN, True),
        ({"quarters": {"middle_passengers": 1}}, Skill.SAVOIR_FAIRE, False),
        ({"craft": [{"name": "Raft", "tons": 4, "vehicle": True}]}, Skill.PILOT_SMALL_CRAFT, False),
    ],
)
def test_a_post_comes_with_what_calls_for_it(choices, skill, required):
    assert skill not in posts(ship())
    assert posts(ship(**choices))[skill].required is required


def test_the_sheet_tells_an_empty_required_post_from_a_shortage_of_gunners():
    design = ship(jump=1, turrets=[triples(2, BEAM), turrets(1, BEAM, MISSILE)])
    checked = crew_sheet(crew({"pilot": 12, "astrogation": 11}, {"gunner_laser": 13}, named_only=True), design)
    assert checked.problems == ("Nobody aboard has Mechanic (J-Drive).",)
    gunners = {post.skill: (post.wanted, post.short, post.level) for post in checked.posts if post.section == "Weapons"}
    assert gunners == {Skill.GUNNER_LASER: (3, 2, 13), Skill.GUNNER_MISSILE: (1, 1, 6)}
    assert "short" in checked.advice[0]
