from itertools import product

import msgspec
import pytest

from tabletop.rules.hexes import ORIGIN, Hex, disc

NEIGHBOURS = {Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1)}


def turned(hex):
    """By a sixth of a circle."""
    return Hex(-hex.r, hex.q + hex.r)


def test_range_is_the_fewest_steps_from_hex_to_hex():
    reached = {ORIGIN}
    for steps in range(1, 7):
        ring = {hex + step for hex in reached for step in NEIGHBOURS} - reached
        reached |= ring
        assert {hex.length for hex in ring} == {steps}
        assert sorted(disc(steps)) == sorted(reached)


def test_range_is_the_same_both_ways_and_under_rotation_and_translation():
    shift = Hex(-1_234, 987)
    for a, b in product(disc(5), repeat=2):
        assert a.distance(b) == b.distance(a) == turned(a).distance(turned(b)) == (a + shift).distance(b + shift)
        assert a.distance(b) == (a - b).length


def test_a_stretched_vector_has_the_length_asked_for_and_stays_within_a_hex_of_the_line():
    for vector, length in product(disc(9)[1:], range(13)):
        stretched = vector.stretched(length)
        assert stretched.length == length
        assert (stretched * vector.length - vector * length).length * 2 <= vector.length
        assert (vector * -1).stretched(length) == stretched * -1


def test_capping_shortens_only_what_is_too_long():
    assert [Hex(6, -3).capped(length) for length in (0, 2, 6, 9)] == [ORIGIN, Hex(2, -1), Hex(6, -3), Hex(6, -3)]


@pytest.mark.parametrize("text", ["[1]", "[1, 2, 3]", "[1.5, 0]", f"[{'9' * 4_000}, 0]"], ids=range(4))
def test_a_hex_is_read_only_from_two_whole_numbers_of_a_sane_size(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(text, type=Hex)
