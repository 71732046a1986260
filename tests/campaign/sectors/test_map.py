from collections import deque
from random import Random

import msgspec
import pytest

from campaign.rules.sectors.generator import generate_sector
from campaign.rules.sectors.places import number_of, numbered
from campaign.rules.sectors.routes import Tanks, plan_route
from campaign.rules.sectors.star_map import Sector, StarMap
from campaign.rules.sectors.worlds import World, Zone
from tabletop.rules.hexes import disc


def chart(*numbers, **changes):
    worlds = (World(numbered(n), f"W{n}", "C560500-8", 1, **changes.get(f"at{n}", {})) for n in numbers)
    return StarMap((Sector("Ember", tuple(worlds)),))


def route(star_map, start, goal, jump, tanks, refuelling=lambda world: 0, **more):
    legs = plan_route(star_map, numbered(start), numbered(goal), jump, tanks, refuelling, **more)
    return legs and [(number_of(leg.to), leg.refuel, leg.arrives) for leg in legs]


@pytest.mark.parametrize(
    ("one", "other", "parsecs"),
    [("1910", "1809", 1), ("1910", "1811", 2), ("1910", "3124", 20), ("0101", "0202", 2), ("0101", "3240", 55)],
)
def test_even_columns_sit_half_a_hex_lower(one, other, parsecs):
    assert numbered(one).distance(numbered(other)) == numbered(one, -3, 1).distance(numbered(other, -3, 1)) == parsecs


def test_sectors_meet_at_their_edges():
    assert numbered("3210", -1, 0).distance(numbered("0110")) == 1
    assert numbered("0540", 0, -1).distance(numbered("0501")) == 1
    assert number_of(numbered("1910", -4, -1)) == "1910"


def test_a_hex_is_found_by_its_worlds_name_or_its_address():
    (ember,) = chart("0101", "0102").sectors
    star_map = StarMap((ember, msgspec.structs.replace(ember.placed(1, 0), name="Ash")))
    assert star_map.label(numbered("0102", 1, 0)) == "W0102 (Ash 0102)"
    assert star_map.find("w0102 (ash 0102)") == star_map.find("Ash 0102") == numbered("0102", 1, 0)
    with pytest.raises(ValueError, match="could be Ember 0102 or Ash 0102"):
        star_map.find("W0102")
    assert chart("0101").find("0304") == numbered("0304")


def test_a_seed_gives_one_subsector_that_obeys_the_rules_of_world_creation():
    assert generate_sector("ember", "A") == generate_sector("ember", "A") != generate_sector("ash", "A")
    numbers = [world.number for world in generate_sector(1, "G").worlds]
    assert numbers
    assert all("17" <= number[:2] <= "24" and "11" <= number[2:] <= "20" for number in numbers)
    sector = generate_sector(7)
    worlds = msgspec.convert(msgspec.to_builtins(sector), Sector).worlds
    assert len(worlds) / 1280 == pytest.approx(1 / 2, abs=0.05)
    assert sum(w.has_gas_giant for w in worlds) / len(worlds) == pytest.approx(30 / 36, abs=0.05)
    assert sum(w.starport == "A" for w in worlds) / len(worlds) == pytest.approx(6 / 36, abs=0.05)
    assert all(w.starport in "AB" for w in worlds if w.has_naval_base)
    assert all(w.atmosphere == w.hydrographics == 0 for w in worlds if w.size == 0)
    assert len({w.name for w in worlds}) == len(worlds)


def test_a_route_stops_for_fuel_and_counts_the_weeks_of_skimming():
    line = chart("0101", "0103", "0105")
    assert route(line, "0101", "0105", 2, Tanks(2, 2)) == [("0103", False, 1), ("0105", True, 2)]
    assert route(line, "0101", "0105", 2, Tanks(0, 2), lambda world: 1) == [("0103", True, 2), ("0105", True, 4)]
    assert route(line, "0101", "0105", 2, Tanks(2, 2), lambda world: None) is None


def test_a_rift_is_crossed_through_deep_space_only_with_fuel_for_both_jumps():
    rift = chart("0101", "0105")
    assert route(rift, "0101", "0105", 2, Tanks(4, 4)) == [("0103", False, 1), ("0105", False, 2)]
    assert route(rift, "0101", "0105", 2, Tanks(41, 41, per_parsec=10, per_week=1)) is None


def test_a_route_shuns_a_red_zone_when_it_loses_no_time_and_never_stops_where_told_not_to():
    fork = chart("0102", "0201", "0202", "0302", at0201={"zone": Zone.RED})
    assert route(fork, "0102", "0302", 1, Tanks(1, 1))[0][0] == "0202"
    assert route(fork, "0102", "0302", 1, Tanks(1, 1), avoid={numbered("0202")})[0][0] == "0201"


def soonest(star_map, start, goal, jump, full, refuelling):
    """By trying everything, a week at a time."""
    queue, seen = deque([(start, full, 0)]), set()
    while queue:
        at, fuel, weeks = queue.popleft()
        if at == goal:
            return weeks
        if (at, fuel) not in seen and at in star_map:
            seen.add((at, fuel))
            lost = refuelling(star_map.world(at)) if star_map.world(at) else None
            fuel = full if lost == 0 else fuel
            queue += [(at, full, weeks + 1)] * (lost == 1)
            queue += [(at + step, fuel - step.length, weeks + 1) for step in disc(min(jump, fuel))[1:]]
    return None


def test_no_route_is_quicker_than_the_one_planned():
    def refuelling(world):
        return 0 if world.starport == "A" else 1 if world.starport in "BC" else None

    chance = Random(1)
    for seed in range(40):
        star_map = StarMap((generate_sector(seed % 4, "AB"),))
        start, goal = chance.sample(sorted(star_map.worlds), 2)
        jump = chance.randint(1, 3)
        full = jump + chance.randint(0, 3)
        legs = plan_route(star_map, start, goal, jump, Tanks(full, full), refuelling)
        assert (legs and legs[-1].arrives) == soonest(star_map, start, goal, jump, full, refuelling)
