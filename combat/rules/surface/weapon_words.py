"""What the log and the report call each type of weapon."""

from typing import NamedTuple

from shipyard.rules.vessels.vessel import WeaponType


class WeaponWords(NamedTuple):
    fired: str
    """When the weapon's own name is not known."""
    cause: str
    """Of a loss."""
    ammunition: str


WEAPON_WORDS = {
    WeaponType.GUN: WeaponWords("a gun", "gunfire", "shells"),
    WeaponType.SMALL_ARMS: WeaponWords("small arms", "small arms", "volleys"),
    WeaponType.TORPEDO: WeaponWords("a torpedo", "torpedoes", "torpedoes"),
    WeaponType.GUIDED_TORPEDO: WeaponWords("a torpedo", "torpedoes", "torpedoes"),
    WeaponType.MISSILE: WeaponWords("a missile", "missiles", "missiles"),
    WeaponType.BOMB: WeaponWords("a bomb", "bombs", "bombs"),
    WeaponType.DEPTH_BOMB: WeaponWords("a depth bomb", "depth bombs", "depth bombs"),
}
