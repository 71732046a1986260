"""Stating a position at sea and loading the dice."""

from decimal import Decimal

import msgspec
from msgspec.structs import replace

from combat.rules.surface import ruleset
from combat.rules.surface.action import Action
from combat.rules.surface.chart import Chart, Shoal
from combat.rules.surface.damage import Blow, strike
from combat.rules.surface.geometry import Point
from combat.rules.surface.options import Options
from combat.rules.surface.orders import FireOrder, Shot
from combat.rules.surface.setup import Phase, Setup, ShipPlan
from shipyard.rules.vessels.vessel import Armor, Kind, Mount, Sensor, Vessel, Weapon, WeaponType
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan

MIDDLE = 50_000
HOLD = FireOrder(shots=())
AS_WRITTEN = Options(gentle_collisions=False)

# Faces of the Damage Table.
WATERLINE, CARGO, CREW, FIRE, RUDDER, ENGINE, FUEL, AMMUNITION, PUMPS, GUN, RADIO, SIGHT = (
    1, 5, 7, 10, 12, 13, 14, 15, 16, 17, 19, 20,
)  # fmt: skip

GUN_127 = Weapon(name="127 mm", count=2, mount=Mount.TURRET, range=1_800, penetration=7, crew=10, ammunition=50)
TORPEDO = Weapon(name="torpedo", type=WeaponType.TORPEDO, range=600, penetration=15, concussion=60, ammunition=4)
DEPTH_BOMB = Weapon(name="depth bomb", type=WeaponType.DEPTH_BOMB, concussion=10, burst=10)

DESTROYER = Vessel(
    name="Destroyer",
    tonnes=Decimal(2_500),
    displacement=Decimal(500),
    speed=60,
    draft=Decimal(4),
    pumps=6,
    armor=Armor(belt=1, hull=1, deck=1, superstructure=0, turret=1),
    crew=300,
    maintenance=30,
    weapons=(GUN_127,),
)
"""Size +2, three rows of 250, a fire limit of 250 and a morale step of 25. At 60 km/h it runs 5,000 m a turn."""

SUBMARINE = {
    "kind": Kind.SUBMARINE,
    "tonnes": 770,
    "displacement": 65,
    "speed": 30,
    "submerged_speed": 12,
    "depth": 200,
    "weapons": (TORPEDO, GUN_127),
    "sensors": (Sensor.PERISCOPE,),
}
SKY_SHIP = {"kind": Kind.LIFTWOOD, "tonnes": 600, "displacement": 50, "ceiling": 2_400, "pumps": 0, "draft": 0}


def at(east, north=0):
    return Point(MIDDLE + east, MIDDLE + north)


def square(west, south, east, north, depth=0):
    return Shoal(depth=depth, outline=(at(west, south), at(east, south), at(east, north), at(west, north)))


def sheet(**figures):
    exact = {
        name: Decimal(figures[name]) for name in ("tonnes", "displacement", "draft", "cargo", "fuel") if name in figures
    }
    return replace(DESTROYER, **figures | exact)


def ship(name, seat, place=(0, 0), course=0, under_way=0, *, height=0, known=True, plan=None, **figures):
    """A destroyer, but for the figures given."""
    return ShipPlan(
        name=name,
        seat=seat,
        sheet=sheet(**figures),
        at=at(*place),
        course=course,
        speed=under_way,
        height=height,
        known=known,
        **plan or {},
    )


def setup_of(*ships, shoals=(), sides=None, **more):
    seats = tuple(SeatPlan(seat, (sides or {}).get(seat, seat)) for seat in dict.fromkeys(each.seat for each in ships))
    return Setup(seats=seats, ships=ships, chart=Chart(width=100_000, height=100_000, shoals=tuple(shoals)), **more)


class Loaded(Dice):
    """Gives the faces listed for a purpose, or for "NAME purpose". After those, rolls are lucky and harmless."""

    def __init__(self, names, **faces):
        super().__init__(b"loaded", "test")
        self.names, self.faces = names, {key: list(given) for key, given in faces.items()}

    def roll(self, count, actor, purpose):
        purpose = purpose.split("/")[0].replace(" ", "_")
        given = self.faces.get(f"{self.names.get(actor)}_{purpose}") or self.faces.get(purpose)
        number = (given.pop(0) if given else {"location": SIGHT, "ignition": 100, "explosion": 100}.get(purpose, 1)) - 1
        dice = (number // 36 + 1, number // 6 % 6 + 1, number % 6 + 1)
        return Roll("loaded", dice, sum(dice))


class Battle:
    def __init__(self, *ships, start=None, **more):
        self.setup = setup_of(*ships, **more)
        self.match = Match(ruleset, self.setup, b"loaded")
        self.state = ruleset.start(self.setup, Loaded({}, **start or {}))
        self.records = []

    def __getitem__(self, name):
        return next(craft for craft in self.state.ships.values() if craft.name == name)

    def id(self, name):
        return self[name].id

    def view(self, seat="Red"):
        return self.match.view(self.state, self.match.viewer(seat))

    def sees(self, name, seat="Red"):
        return self.view(seat).target(self.id(name)) is not None

    def _dice(self, faces):
        return Loaded({id: craft.name for id, craft in self.state.ships.items()}, **faces)

    def _by_id(self, orders):
        """Through JSON, as a player's would come."""
        return {self.id(name): msgspec.json.decode(msgspec.json.encode(o), type=type(o)) for name, o in orders.items()}

    def play(self, phase, orders, faces):
        self.state, given, settled = replace(self.state, phase=phase, outcome=None), self._by_id(orders), {}
        for seat in self.state.playing:
            own = {id: order for id, order in given.items() if self.state.ships[id].seat == seat}
            assert ruleset.check(self.view(seat), phase, own) == []
            silent = dict.fromkeys(self.view(seat).commanded(), HOLD) if phase is Phase.FIRE else {}
            settled[seat] = ruleset.settle(self.view(seat), phase, silent | own)[0]
        self.state, self.records = ruleset.resolve(self.setup, self.state, settled, self._dice(faces))
        return self

    def move(self, orders=None, **faces):
        return self.play(Phase.PLOT, orders or {}, faces)

    def fire(self, orders=None, **faces):
        """Those that are given no order hold their fire."""
        return self.play(Phase.FIRE, orders or {}, faces)

    def shoot(self, name, target, weapon=0, mounts=1, depth=None, **faces):
        shot = Shot(weapon=weapon, target=self.id(target), mounts=mounts, depth=depth)
        return self.fire({name: FireOrder(shots=(shot,))}, **faces)

    def hit(self, name, penetration, blow=None, **faces):
        """The damage alone, with no damage control after it."""
        action = Action(self.setup, self.state, self._dice(faces))
        strike(action, self.id(name), Blow(penetration=penetration, cause="gunfire", **blow or {}))
        self.state, self.records = action.state(), action.records
        return self[name]

    def harm(self, name, **changes):
        self.state = replace(self.state, ships=self.state.ships | {self.id(name): self[name].suffering(**changes)})
        return self

    def faults(self, name, order):
        phase = Phase.FIRE if isinstance(order, FireOrder) else Phase.PLOT
        return " ".join(p.message for p in ruleset.check(self.view(self[name].seat), phase, self._by_id({name: order})))

    def preview(self, name, order):
        phase = "fire" if isinstance(order, FireOrder) else "plot"
        shown = ruleset.preview(self.view(self[name].seat), {phase: self._by_id({name: order})})
        return getattr(shown, phase)[self.id(name)]

    def aim(self, name, target, weapon=0):
        return next(a for a in self.preview(name, FireOrder(target=self.id(target))).aims if a.weapon == weapon)

    def events(self, kind):
        return [record.event for record in self.records if isinstance(record.event, kind) and not record.echo]


def duel(metres=1_000, *, red=None, options=None, **blue):
    """Ajax, of Red, lies with Brave, of Blue, on its starboard beam. Both head north and are stopped."""
    ships = ship("Ajax", "Red", **red or {}), ship("Brave", "Blue", (metres, 0), **blue)
    return Battle(*ships, options=options or Options())
