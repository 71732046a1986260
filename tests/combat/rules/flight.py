"""Positions for the rules of flight."""

from msgspec.structs import replace

from combat.rules.vector.orders import Intent, Plot
from combat.rules.vector.worlds import World
from tabletop.rules.hexes import Hex
from tests.combat.rules.positions import ship

EARTH = World(name="Earth", at=Hex(0, 0), diameter=8_000, gravity=1_000, atmosphere=True)
JUPITER = World(name="Jupiter", at=Hex(0, 0), diameter=88_000, gravity=2_500, gas_giant=True)
FAR_ENEMY = ship("Kite", "Raiders", (0, 40))


def planned(plan, **more):
    return replace(plan, **more)


def steer(intent, target="best", **more):
    return Plot(intent=Intent(intent), target=target, **more)


def fly(battle, rounds=1, **plots):
    for _ in range(rounds):
        battle.play("maneuver", plots).play("movement")
    return battle


def operate(battle, dice=None, **plots):
    """A round's maneuver, movement and launch phases."""
    return fly(battle, **plots).play("launch", **dice or {})
