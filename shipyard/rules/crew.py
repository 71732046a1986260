"""Who is aboard, and how good they are."""

from enum import StrEnum

from msgspec import Struct


class Quality(StrEnum):
    GREEN = "green"
    AVERAGE = "average"
    VETERAN = "veteran"
    ELITE = "elite"


# House values.
QUALITY_SKILL = {Quality.GREEN: 11, Quality.AVERAGE: 12, Quality.VETERAN: 13, Quality.ELITE: 14}


class Skill(StrEnum):
    PILOT = "pilot"
    SENSORS = "sensors"
    TACTICS = "tactics"
    LEADERSHIP = "leadership"
    GUNNER_LASER = "gunner_laser"
    GUNNER_MISSILE = "gunner_missile"
    ENGINEERING = "engineering"


class Crew(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    quality: Quality = Quality.AVERAGE

    def skill(self, skill: Skill) -> int:
        """The best level aboard."""
        return QUALITY_SKILL[self.quality]
