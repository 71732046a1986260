"""Lines and places against a long outline."""

import pytest

from combat.rules.surface.chart import Shoal
from combat.rules.surface.geometry import Point

CENTRE = Point(30_000, 30_000)
ISLAND = Shoal(outline=tuple(CENTRE.along(bearing, 5_000) for bearing in range(0, 360, 4)))


def test_a_round_island_of_ninety_corners_is_met_at_its_shore_from_every_side():
    for bearing in range(360):
        start, abeam = CENTRE.along(bearing, 10_000), (bearing + 90) % 360
        assert ISLAND.crossing(start, CENTRE) == pytest.approx(0.5, abs=0.001)
        for offing, aground in (4_950, True), (5_050, False):
            nearest = CENTRE.along(bearing, offing)
            assert ISLAND.holds(nearest) is aground
            assert bool(ISLAND.crossing(nearest.along(abeam, -9_000), nearest.along(abeam, 9_000))) is aground
