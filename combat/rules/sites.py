"""Cities and starports, and what it takes to bombard them."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from combat.rules import penetration
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.events import Event

Name = Annotated[str, Meta(min_length=1, max_length=60)]

# House values.
DEADFALL_FACTOR = 9
DEADFALL_LOAD, DEADFALL_TONS_TO_A_CHUTE = 5, 50


class Site(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A city or starport. Everyone can see how it stands."""

    name: Name
    side: Name
    defence: Annotated[int, Meta(ge=0, le=9)] = 0
    """The factor of the beams that each bombarding battery must get past."""
    to_capitulate: Annotated[int, Meta(ge=1, le=1_000_000)] = 5
    to_destroy: Annotated[int, Meta(ge=1, le=1_000_000)] = 10
    hits: Annotated[int, Meta(ge=0, le=1_000_000)] = 0

    @property
    def beaten(self) -> bool:
        return self.hits >= min(self.to_capitulate, self.to_destroy)


class SiteFell(Event, frozen=True, tag="site_fell"):
    site: str
    destroyed: bool


def can_bombard(profile: Profile, condition: Condition, turrets: Sequence[int]) -> bool:
    """Whether those launchers have working magazines with room for a full shift of firing."""
    magazines = map(armament(profile, condition).magazines.get, turrets)
    return all(n and profile.magazines[n - 1].bombards and n not in condition.stopped for n in magazines)


def deadfall_loads(profile: Profile, condition: Condition) -> int:
    """Those that a ship can drop in one round."""
    return min((profile.deadfall - condition.dropped) // DEADFALL_LOAD, profile.deadfall // DEADFALL_TONS_TO_A_CHUTE)


def past_defence(factor: int, site: Site) -> int:
    return penetration.past_sand(Weapon.MISSILE, factor, site.defence) if site.defence else 0


def site_chance(factor: int, site: Site, bonus: int = 0) -> float:
    to_hit = penetration.two_dice(penetration.missile_to_hit(factor) - bonus)
    return round(to_hit * penetration.two_dice(past_defence(factor, site) - bonus), 4)
