"""Hulls, planetoids and armour, and what follows from size alone."""

from bisect import bisect_left, bisect_right
from decimal import Decimal
from enum import StrEnum
from functools import cache
from math import isqrt
from typing import NamedTuple

from shipyard.rules.design import Design
from shipyard.rules.ledger import Amount, Entries, Problem, Section, line, percent
from shipyard.rules.profile import size_code


class Streamlining(StrEnum):
    FULL = "streamlined"
    PARTIAL = "partly streamlined"
    NONE = "unstreamlined"


class Shape(NamedTuple):
    name: str
    streamlining: Streamlining
    price: int = 100
    """A percentage of the base price."""
    rock: int = 0
    """The percentage of a planetoid that cannot be used."""
    armor: int = 0


CONFIGURATIONS = {
    1: Shape("Needle or wedge", Streamlining.FULL, price=120),
    2: Shape("Cone", Streamlining.FULL, price=110),
    3: Shape("Cylinder", Streamlining.PARTIAL),
    4: Shape("Close structure", Streamlining.PARTIAL, price=60),
    5: Shape("Sphere", Streamlining.PARTIAL, price=70),
    6: Shape("Flattened sphere", Streamlining.FULL, price=80),
    7: Shape("Dispersed structure", Streamlining.NONE, price=50),
    8: Shape("Planetoid", Streamlining.NONE, rock=20, armor=3),
    9: Shape("Buffered planetoid", Streamlining.NONE, rock=35, armor=6),
}
DISPERSED = 7
LOWEST_TECH_LEVEL = 7

HULL_PRICE = Decimal("0.1")
TOWING_PRICE = Decimal("0.0001")
TUNNELLING_PRICE = Decimal("0.001")

# Weeks to build a hull of up to so many tons, from Trillion Credit Squadron.
BUILDING_WEEKS = {
    50: 24,
    80: 32,
    100: 40,
    200: 48,
    400: 64,
    600: 96,
    800: 112,
    1_000: 120,
    5_000: 144,
    10_000: 160,
    20_000: 174,
    50_000: 192,
    100_000: 208,
    200_000: 224,
    500_000: 232,
    1_000_000: 240,
}


def building_weeks(tons: int) -> int:
    """Ruling: a hull between two rows takes as long as the larger."""
    sizes = list(BUILDING_WEEKS)
    return BUILDING_WEEKS[sizes[min(bisect_left(sizes, tons), len(sizes) - 1)]]


def bearing_percent(tons: int) -> int:
    """Five points fewer for each size above K, down to half."""
    return max(50, min(100, 100 - 5 * (size_code(tons) - 19)))


def batteries_bearing(count: int, tons: int) -> int:
    return max(1, (count * bearing_percent(tons) + 50) // 100)


@cache
def hull_points(tons: int) -> int:
    """House, for vector battles: 40 * (tons / 100) ** 1.25, in whole numbers so that every machine agrees."""
    return max(10, isqrt(isqrt(40**4 * tons**5 // 100**5)))


def armor_tons(factor: int, tech_level: int, protected: Amount) -> Decimal:
    step = 4 - bisect_right((10, 12, 14), tech_level)
    return percent(step * (1 + factor) if factor else 0, protected)


def armor_price(factor: int, tons: Decimal) -> Decimal:
    return tons * (3 + factor) / 10


def most_armor(design: Design) -> int:
    return 0 if design.configuration == DISPERSED else design.tech_level


def entries(design: Design) -> Entries:
    shape = CONFIGURATIONS[design.configuration]
    if design.tech_level < LOWEST_TECH_LEVEL:
        yield Problem("tech_level", f"High Guard builds ships from TL{LOWEST_TECH_LEVEL}.")
    if shape.rock:
        rock = percent(shape.rock, design.tons)
        price = TOWING_PRICE * design.tons + TUNNELLING_PRICE * (design.tons - rock)
        yield line(Section.HULL, f"{shape.name}, {shape.rock}% rock", rock, price)
        if design.small_craft:
            yield Problem("configuration", "A planetoid hull is 100 tons or more.")
    else:
        yield line(Section.HULL, f"{shape.name} hull", 0, percent(shape.price, HULL_PRICE * design.tons))
    if design.armor:
        tons = armor_tons(design.armor, design.tech_level, design.tons)
        yield line(Section.HULL, f"Armour {design.armor}", tons, armor_price(design.armor, tons))
        if design.configuration == DISPERSED:
            yield Problem("armor", "A dispersed structure cannot be armoured.")
        elif (over := design.armor - most_armor(design)) > 0:
            yield Problem("armor", f"Added armour may not pass the tech level: it is {over} too high.")
