"""Ships to test with, written as design files are."""

from decimal import Decimal

import msgspec

from shipyard.rules.design import Design
from shipyard.rules.sheet import sheet_of
from tabletop.rules.dice import Roll

BEAM, MISSILE, SAND = "beam_laser", "missile", "sand"


def ship(**choices):
    """A legal hull with nothing in it to speak of, but for the choices given."""
    plain = {"name": "Test", "tech_level": 12, "tons": 1000, "maneuver": 1, "power_plant": 6, "computer": "6"}
    return msgspec.convert(plain | choices, Design)


def sheet(**choices):
    return sheet_of(ship(**choices))


def turrets(count, *weapons, **more):
    return {"count": count, "weapons": list(weapons), **more}


def triples(count, weapon, **more):
    return turrets(count, weapon, weapon, weapon, **more)


def item(worked, words):
    """The tons and price of the one line that has these words."""
    (found,) = [line for line in worked.lines if words in line.name]
    return found.tons, found.price


def exactly(*amounts):
    return tuple(Decimal(str(amount)) for amount in amounts)


def columns(worked):
    return {column.weapon: (column.factor, column.count) for column in worked.figures.batteries}


def inputs(typed, path=""):
    """The names and values that a browser would send."""
    if isinstance(typed, str):
        yield path[1:], typed
    else:
        for key, part in typed.items() if isinstance(typed, dict) else enumerate(typed):
            yield from inputs(part, path if isinstance(key, int) and isinstance(part, str) else f"{path}.{key}")


class LoadedDice:
    """Gives these totals of two dice, in turn."""

    def __init__(self, *totals):
        self.totals = list(totals)

    def roll(self, count, actor, purpose):
        total = self.totals.pop(0)
        return Roll(purpose, (total // 2, total - total // 2), total)
