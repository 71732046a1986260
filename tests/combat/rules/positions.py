"""Stating a position and loading the dice."""

from decimal import Decimal

import msgspec
from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_orders import BatteryOrder, FireOrder
from combat.rules.vector.setup import Phase, Setup, ShipPlan
from shipyard.rules.profile import MountKind, Mounts, Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.hexes import Hex
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan

LASER, MISSILE, SAND = Weapon.BEAM_LASER, Weapon.MISSILE, Weapon.SAND
HOLD_FIRE = FireOrder(target=None)


def triples(count, weapon, **more):
    return Mounts(count=count, weapons=(weapon,) * 3, **more)


def bay(weapon, factor, **more):
    return Mounts(kind=MountKind.BAY, weapons=(weapon,), factor=factor, **more)


def spinal(weapon, factor, **more):
    return Mounts(kind=MountKind.SPINAL, weapons=(weapon,), factor=factor, **more)


ESCORT = Profile(
    name="Escort",
    tons=800,
    tech_level=12,
    configuration=1,
    jump=2,
    maneuver=4,
    power_plant=4,
    computer=4,
    fuel=Decimal(200),
    weapon_energy=30,
    spare_agility=2,
    mounts=(triples(4, LASER), triples(3, MISSILE), triples(1, SAND)),
    flexible=tuple(Weapon),
    turret_gunners=8,
    engineers=1,
    aboard=20,
    missiles=18,
    sand=9,
)
"""Size +2 and 538 hull points. Lasers in turrets 1 to 4 (factor 5), missiles in 5 to 7 (3), sand in 8 (4)."""


def ship(name, seat, at=(0, 0), vector=(0, 0), *, known=True, silent=False, posts=None, **figures):
    """An escort, but for the figures given."""
    profile = replace(ESCORT, **figures)
    return ShipPlan(
        name=name,
        seat=seat,
        profile=profile,
        at=Hex(*at),
        vector=Hex(*vector),
        known=known,
        silent=silent,
        posts=posts or {},
    )


def setup_of(*ships, **options):
    """A seat's side is the first word of its name."""
    seats = dict.fromkeys(seat for plan in ships for seat in (plan.seat, *plan.posts.values()) if seat)
    return Setup(seats=tuple(SeatPlan(seat, seat.split()[0]) for seat in seats), ships=ships, **options)


def declared(*batteries, **more):
    """A fire order from (weapon, turrets, target)."""
    return FireOrder(
        batteries=tuple(BatteryOrder(weapon=w, turrets=tuple(n), target=t) for w, n, t in batteries), **more
    )


def lasers_at(target, **more):
    return declared((LASER, [1, 2, 3, 4], target), **more)


class Loaded(Dice):
    """Gives the listed totals for each purpose, or for each actor within it, and then all sixes. Ids are names."""

    def __init__(self, **totals):
        self.totals = {purpose: msgspec.json.decode(msgspec.json.encode(given)) for purpose, given in totals.items()}

    def roll(self, count, actor, purpose):
        waiting = self.totals.get(purpose.partition(":")[0], [])
        waiting = waiting.get(actor, []) if isinstance(waiting, dict) else waiting
        total = waiting.pop(0) if waiting else 6 * count
        assert count <= total <= 6 * count, f"{count}D cannot give {total} for {purpose}"
        return Roll(purpose, tuple((total + n) // count for n in range(count)), total)

    def token(self, subject):
        return subject.rpartition("/")[2] if subject[0].isdigit() else subject


class Battle:
    def __init__(self, *ships, **options):
        self.setup = setup_of(*ships, **options)
        self.match = Match(ruleset, self.setup, b"")
        self.state = ruleset.start(self.setup, Loaded())
        self.records = []

    def __getitem__(self, name):
        return self.state.ships[name]

    def harm(self, name, **condition):
        harmed = self[name].in_condition(replace(self[name].condition, **condition))
        self.state = replace(self.state, ships=self.state.ships | {name: harmed})
        return self

    def at(self, phase):
        self.state = replace(self.state, phase=Phase(phase))
        return self

    def view(self, seat):
        return self.match.view(self.state, self.match.viewer(seat))

    def faults(self, phase, name, order):
        view = self.view(self[name].posts["gunner"])
        return " ".join(problem.message for problem in ruleset.check(view, phase, {name: order}))

    def play(self, phase, orders=None, **totals):
        """One phase. A ship with no order holds its fire, and otherwise does what silence means."""
        self.at(phase)
        given = {}
        for seat in self.state.playing if ruleset.PHASES[phase] else ():
            view = self.view(seat)
            own = ruleset.default_order(view, phase)
            given[seat] = {name: (orders or {}).get(name, HOLD_FIRE if phase == "fire" else own[name]) for name in own}
            assert ruleset.check(view, phase, given[seat]) == []
        self.state, self.records = ruleset.resolve(self.setup, self.state, given, Loaded(**totals))
        return self

    def events(self, kind):
        """What truly happened in the last phase."""
        return [record.event for record in self.records if isinstance(record.event, kind) and not record.echo]

    def told(self, seat, kind):
        events = self.match.told(self.records, self.match.viewer(seat), self.view(seat))
        return [event for event in events if event["kind"] == kind]


def duel(distance=3, **figures):
    """Hawk of the Navy, and Kite of the Raiders with the figures given."""
    return Battle(ship("Hawk", "Navy"), ship("Kite", "Raiders", (distance, 0), **figures))
