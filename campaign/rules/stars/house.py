"""Every number that the star campaign needs and no rulebook gives. Prices are in credits."""

FREIGHT_PRICE = 5_000
"""A ton, bought or sold."""
DEADFALL_PRICE = 1_000
RECRUIT_PRICE = 1_000
LEAST_RECRUITING_POPULATION = 4
LEAST_MISSILE_TECH = 7
HULL_SALE_PERCENT = 25
FREIGHT_ON_OFFER = 20
"""Tons, for each point of a world's population digit."""
LEAST_MAIL_POPULATION = 6

FREE_ROUNDS = 72
"""A day of passing stores costs a fleet no week."""
FLUSHING_PERCENT = 50
"""Tanks are clean again once this much of what they hold is new, refined fuel."""

LEAST_YARD = {"A": 1_000, "B": 500}
ORDINARY_REPAIR_WEEKS = (1, 4)
CRITICAL_REPAIR_WEEKS = (4, 8)
"""The first job takes the lower figure, and each other a week more, up to the higher."""
WRECKAGE_PERCENT = 2
"""Of the ship's price: the worth of a wrecked part that has no price of its own."""
OVERHAUL_NOTICE = 8
"""Repair all takes in an overhaul that is due within this many weeks."""
FLAW_PERCENT = 20
"""Of the weapons' price, to mend a fatal flaw: as much as a yard's retrofit."""

BOMBARDMENT_ROUNDS = 36
"""One shift of firing in a week."""
SIEGE_WEEKS = 8
"""Of blockade, to starve out a world that has defences."""
