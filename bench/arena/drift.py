"""The trivial game: four seats add thrust to twelve ships, which then move. bench/peer/server.js has the same game."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import Outcome, Problem, SeatPlan, Status, Viewer

SEATS = ("0", "1", "2", "3")
SHIPS = 12
KINDS = ("reactor", "drive", "laser", "missile", "sensors")
MOST_THRUST = 6

Vector = tuple[int, int, int]


class System(Struct, frozen=True):
    id: str
    kind: str
    hp: int = 10
    power: int = 2
    online: bool = True


class Ship(Struct, frozen=True):
    id: int
    owner: str
    name: str
    pos: Vector
    vel: Vector
    systems: tuple[System, ...]
    facing: int = 0
    hull: int = 100
    heat: int = 0
    fuel: int = 500
    shields: tuple[int, ...] = (20, 20, 15, 15, 10, 10)


class Fire(Struct, frozen=True):
    weapon: str
    target: int


class Order(Struct, frozen=True):
    ship: int
    thrust: Vector
    fire: Fire


class Setup(Struct, frozen=True):
    phases: int


class State(Struct, frozen=True):
    tick: int
    ships: tuple[Ship, ...]


class View(Struct, frozen=True):
    seat: str
    tick: int
    ships: tuple[Ship, ...]


class Nothing(Struct):
    pass


class Moved(Event, frozen=True, tag="moved"):
    ship: int
    to: Vector


NAME, VERSION, FORMAT = "drift", 1, 1
PHASES = {"move": list[Order]}
SETUP, STATE, VIEW, EVENTS, EDITS = Setup, State, View, (Moved,), ()
CHOICES = PREVIEW = REPORT = Nothing

SYSTEMS = tuple(System(f"sys{n}", kind) for n, kind in enumerate(KINDS))
FLEET = tuple(
    Ship(n, SEATS[n % len(SEATS)], f"Frigate-{n:02}", (100 * n, 37 * n, 11 * n), (3, -2, 1), SYSTEMS)
    for n in range(SHIPS)
)


def seats(setup: Setup) -> list[SeatPlan]:
    return [SeatPlan(seat, seat) for seat in SEATS]


def stops(setup: Setup) -> list[str]:
    return list(PHASES)


def crewmates(setup: Setup, seat: str) -> list[str]:
    return []


def start(setup: Setup, dice: Dice) -> State:
    return State(0, FLEET)


def status(setup: Setup, state: State) -> Status:
    return Status(state.tick + 1, "move", SEATS, Outcome(None, "Time is up.") if state.tick == setup.phases else None)


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    return View(viewer.seat, state.tick, state.ships)


def choices(view: View, phases: Sequence[str]) -> Nothing:
    return Nothing()


def check(view: View, phase: str, orders: list[Order]) -> list[Problem]:
    return [
        Problem(f"Ship {order.ship} is not yours, or cannot thrust so hard.", phase)
        for order in orders
        if not 0 <= order.ship < SHIPS
        or view.ships[order.ship].owner != view.seat
        or max(map(abs, order.thrust)) > MOST_THRUST
    ]


def default_order(view: View, phase: str) -> list[Order]:
    return []


def suggest(view: View, phase: str) -> list[Order]:
    push = 1 if view.tick % 2 else -1
    own = (ship.id for ship in view.ships if ship.owner == view.seat)
    return [Order(id, (push, -push, push), Fire("sys2", (id + 1) % SHIPS)) for id in own]


def settle(view: View, phase: str, orders: list[Order]) -> tuple[list[Order], list[Problem]]:
    """Each phase is a stop, so an order that passed the check still holds."""
    return orders, []


def _sum(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def resolve(setup: Setup, state: State, orders: Mapping[str, Any], dice: Dice) -> tuple[State, list[Record[Event]]]:
    thrusts = {order.ship: order.thrust for given in orders.values() for order in given}
    ships = []
    for ship in state.ships:
        vel = _sum(ship.vel, thrusts.get(ship.id, (0, 0, 0)))
        ships.append(replace(ship, pos=_sum(ship.pos, vel), vel=vel))
    moves: list[Record[Event]] = [Record(Moved(ship.id, ship.pos), state.tick + 1, "move", SEATS) for ship in ships]
    return State(state.tick + 1, tuple(ships)), moves


def describe(event: Moved, view: View) -> str:
    return f"{view.ships[event.ship].name} moves."
