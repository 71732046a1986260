"""The numbers of the sea campaign that the article does not give."""

from decimal import Decimal

SHOAL_DEPTH, SEA_DEPTH = 5, 300
"""Metres."""

LOOKOUT, FAR_LOOKOUT = 1, 2
"""The hexes that a fleet or port can see, and that a fleet with radar or a flyer can."""
REMEMBERED = 9
"""Turns for which a sighting at sea stays on the map."""

FASTING = 9
"""Turns that a crew lasts without rations. After that it loses a hundredth each turn."""

DOCK_TURNS, FLOTATION_TURNS, ENGINE_TURNS = 3, 18, 21
"""For any repair; more for a hull that is all but sunk, in proportion; and more for an engine or a mast."""
DOCK_PRICE = Decimal(5)
"""Credits a turn, for each tonne of the vessel."""

DAY_RANGE, NIGHT_RANGE, AMBUSH_RANGE = 14_000, 6_000, 3_000
"""The metres at which a battle opens. The last is for a side that has only submarines."""
STATION = 800
"""Metres between the vessels of a side."""
FLYING_HEIGHT = 500
