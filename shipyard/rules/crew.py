"""Who is aboard, and how good they are."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from shipyard.rules.record import Record

UNSKILLED = 6
MOST_PEOPLE = 60


class Quality(StrEnum):
    GREEN = "green"
    AVERAGE = "average"
    VETERAN = "veteran"
    ELITE = "elite"


# House values.
QUALITY_SKILL = {Quality.GREEN: 11, Quality.AVERAGE: 12, Quality.VETERAN: 13, Quality.ELITE: 14}


class Skill(StrEnum):
    PILOT = "pilot"
    ASTROGATION = "astrogation"
    SENSORS = "sensors"
    COMMUNICATIONS = "communications"
    COMPUTER_OPERATIONS = "computer_operations"
    FORCE_FIELD = "force_field"
    TACTICS = "tactics"
    LEADERSHIP = "leadership"
    COMPUTER_PROGRAMMING = "computer_programming"
    ELECTRONICS_REPAIR = "electronics_repair"
    ENGINEERING = "engineering"
    MECHANIC_JUMP = "mechanic_jump"
    MECHANIC_MANEUVER = "mechanic_maneuver"
    MECHANIC_POWER = "mechanic_power"
    ENGINEER_JUMP = "engineer_jump"
    ENGINEER_MANEUVER = "engineer_maneuver"
    ENGINEER_POWER = "engineer_power"
    MACHINIST = "machinist"
    GUNNER_LASER = "gunner_laser"
    GUNNER_MISSILE = "gunner_missile"
    DIAGNOSIS = "diagnosis"
    PHYSICIAN = "physician"
    SURGERY = "surgery"
    PILOT_SMALL_CRAFT = "pilot_small_craft"
    ENGINEERING_SMALL_CRAFT = "engineering_small_craft"
    MECHANIC_SMALL_CRAFT = "mechanic_small_craft"
    FREIGHT_HANDLING = "freight_handling"
    MERCHANT = "merchant"
    DIPLOMACY = "diplomacy"
    SAVOIR_FAIRE = "savoir_faire"

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.replace("_", " ").title())


_LABELS = {
    Skill.PILOT: "Pilot (Starship)",
    Skill.ENGINEERING: "Engineering (Starship)",
    Skill.MECHANIC_JUMP: "Mechanic (J-Drive)",
    Skill.MECHANIC_MANEUVER: "Mechanic (M-Drive)",
    Skill.MECHANIC_POWER: "Mechanic (Power Reactor)",
    Skill.ENGINEER_JUMP: "Engineer (J-Drive)",
    Skill.ENGINEER_MANEUVER: "Engineer (M-Drive)",
    Skill.ENGINEER_POWER: "Engineer (Power Reactor)",
    Skill.GUNNER_LASER: "Gunner (Laser)",
    Skill.GUNNER_MISSILE: "Gunner (Missile)",
    Skill.PILOT_SMALL_CRAFT: "Pilot (Small Craft)",
    Skill.ENGINEERING_SMALL_CRAFT: "Engineering (Small Craft)",
    Skill.MECHANIC_SMALL_CRAFT: "Mechanic (Small Craft)",
    Skill.SAVOIR_FAIRE: "Savoir-Faire",
}


class Training(Record, frozen=True):
    skill: Skill
    level: Annotated[int, Meta(ge=UNSKILLED, le=25)]
    """The number to roll at or under on three dice."""


class Person(Record, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    skills: Annotated[tuple[Training, ...], Meta(max_length=len(Skill))] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        skills = [training.skill for training in self.skills]
        if twice := next((skill for skill in skills if skills.count(skill) > 1), None):
            raise ValueError(f"{twice.label} is listed twice")

    def level(self, skill: Skill) -> int | None:
        return next((training.level for training in self.skills if training.skill is skill), None)


class Crew(Record, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=80)] = ""
    quality: Quality = Quality.AVERAGE
    """Of the unnamed hands, who fill every post that no named person can."""
    named_only: bool = False
    """There are no unnamed hands."""
    people: Annotated[tuple[Person, ...], Meta(max_length=MOST_PEOPLE)] = ()

    def skill(self, skill: Skill) -> int:
        """The level of whoever takes the post: the best of the named people, or else an unnamed hand."""
        levels = [level for person in self.people if (level := person.level(skill))]
        return max(levels, default=UNSKILLED if self.named_only else QUALITY_SKILL[self.quality])

    def high_guard_level(self, skill: Skill) -> int:
        return max(0, self.skill(skill) - 11)
