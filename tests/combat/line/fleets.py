"""Stating a line battle and loading its dice."""

from decimal import Decimal

from msgspec.structs import replace

from combat.rules.line import ruleset
from combat.rules.line.options import Options
from combat.rules.line.orders import CombatOrder, Doctrine, FormationOrder, Posting, Range, Station
from combat.rules.line.setup import Setup, ShipPlan
from combat.rules.line.state import Engagement
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Dice, Roll, Stream
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan
from tests.combat.rules.positions import bay

HOLD = Doctrine(target=None)
RESERVE = Posting(station=Station.RESERVE)
PLAN_FIELDS = set(ShipPlan.__struct_fields__) - {"aboard"}

HULL = Profile(
    name="Cruiser",
    tons=10_000,
    tech_level=12,
    configuration=4,
    jump=2,
    maneuver=4,
    power_plant=6,
    computer=5,
    fuel=Decimal(2_600),
    weapon_energy=600,
    mounts=(bay(Weapon.PARTICLE, 8, count=2, energy=60),),
    flexible=tuple(Weapon),
    turret_gunners=100,
    aboard=150,
)
"""Size K, so no modifier and no automatic critical. No agility, armour or screens."""


def ship(name, seat, *mounts, **given):
    """A cruiser with two particle bays, but for what is given. It is a squadron by itself unless one is named."""
    plan = {"squadron": name, "aboard": given.pop("carrier", None)} | {
        k: given.pop(k) for k in PLAN_FIELDS & set(given)
    }
    return ShipPlan(name=name, seat=seat, profile=replace(HULL, **{"mounts": mounts or HULL.mounts} | given), **plan)


def setup_of(*ships, options=None, **more):
    """A seat's side is the first word of its name."""
    seats = tuple(SeatPlan(seat, seat.split()[0]) for seat in dict.fromkeys(plan.seat for plan in ships))
    return Setup(seats=seats, ships=ships, options=Options(**options or {}), **more)


class Loaded(Dice):
    """`volleys` are the totals of two dice for all volleys in turn. Each purpose has its own. Then come all sixes."""

    def __init__(self, **totals):
        self.totals = {purpose: list(given) for purpose, given in totals.items()}

    def faces(self, purpose, count):
        waiting, faces = self.totals.get(purpose, []), []
        while len(faces) < count:
            width = min(2, count - len(faces))
            total = waiting.pop(0) if waiting else 6 * width
            faces += [(total + n) // width for n in range(width)]
        return faces

    def roll(self, count, actor, purpose):
        purpose = purpose.split()[0]
        if purpose == "initiative" and not self.totals.get(purpose):
            self.totals[purpose] = [12, 2]
        if purpose == "boarding" and not self.totals.get(purpose):
            return Roll(purpose, (6, 1), 7)
        dice = tuple(self.faces(purpose, count))
        return Roll(purpose, dice, sum(dice))

    def stream(self, actor, purpose):
        return LoadedStream(self)


class LoadedStream(Stream):
    def __init__(self, dice):
        super().__init__(b"", "loaded")
        self.loaded = dice

    def take(self, count):
        self._faces += bytes(self.loaded.faces("volleys", count))
        return super().take(count)


class Battle:
    """Ships and their squadrons are named by name. The first side wins every initiative unless the dice are given."""

    def __init__(self, *ships, **more):
        self.setup = setup_of(*ships, **more)
        self.match = Match(ruleset, self.setup, b"")
        self.state = ruleset.start(self.setup, Loaded())
        self.events = []

    def __getitem__(self, name):
        return next(ship for ship in self.state.ships.values() if ship.name == name)

    def inside(self, name):
        return self.state.interiors[self[name].id]

    def view(self, seat):
        return self.match.view(self.state, self.match.viewer(seat))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def form(self, postings=None, range=None, **dice):
        return self._play(lambda parts, _: FormationOrder(range=range, squadrons=parts), postings or {}, {}, dice)

    def fire(self, doctrines=None, ships=None, **dice):
        """A squadron that is not named holds its fire."""
        everyone = {ship.name: HOLD for ship in self.state.ships.values() if not ship.fate}
        named = {self[name].squadron for name in doctrines or {}}
        holding = {name: hold for name, hold in everyone.items() if self[name].squadron not in named}
        order = lambda parts, single: CombatOrder(squadrons=parts, ships=single)  # noqa: E731
        return self._play(order, holding | (doctrines or {}), ships or {}, dice)

    def round(self, doctrines=None, postings=None, ships=None, at=Range.LONG, **dice):
        """At that range, even in the first round."""
        self.form(postings, at)
        formed = self.events
        self.state = replace(self.state, engagements=self.state.engagements | {0: Engagement(at, self.state.sides[0])})
        self.fire(doctrines, ships, **dice)
        self.events = formed + self.events
        return self

    def edit(self, act):
        self.state, records = ruleset.edit(self.setup, self.state, act, Loaded())
        self.events = [record.event for record in records]
        return self

    def _play(self, make, squadrons, ships, dice):
        orders = {}
        for seat in self.state.playing:
            own = {name for name in (*squadrons, *ships) if self.state.squadrons[self[name].squadron].seat == seat}
            parts = {self[name].squadron: part for name, part in squadrons.items() if name in own}
            orders[seat] = make(parts, {self[name].id: part for name, part in ships.items() if name in own})
            assert ruleset.check(self.view(seat), self.state.phase, orders[seat]) == []
        self.state, records = ruleset.resolve(self.setup, self.state, orders, Loaded(**dice))
        self.events = [record.event for record in records]
        return self
