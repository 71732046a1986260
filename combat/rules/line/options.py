"""The referee's settings for one line battle."""

from combat.rules.variants import Variants

FIXED = ("flexible_batteries", "count_ammunition", "long_missile_groups")
"""Those that cannot be changed once a battle has begun."""


class Options(Variants, frozen=True, kw_only=True):
    flexible_batteries: bool = True
    """Turret weapons may be regrouped in the pre-combat step."""
    crew_sections: bool = False
    """A crew hit kills one section, of which there is one for each 1,000 tons, and does not lower the crew code."""
