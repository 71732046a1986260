"""Small wars that are set out in a line or two, and played with the books checked after every step."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from campaign.rules.events import Accounts
from campaign.rules.ledger import balances
from campaign.rules.sectors.places import numbered
from campaign.rules.sectors.star_map import Sector, StarMap
from campaign.rules.sectors.worlds import World
from campaign.rules.sides import Side
from campaign.rules.stars import ruleset
from campaign.rules.stars.meetings import ShipAfter, StarResult
from campaign.rules.stars.orders import FleetOrder, Orders
from campaign.rules.stars.setup import Charter, FleetPlan, Options, Outfit, Setup, ShipPlan
from shipyard.stock import stock_designs
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.match import Match
from tabletop.rules.ruleset import REFEREE

BLUE, RED = "Blue", "Red"
MCR, TON = 1_000_000, 1_000

# One column of worlds, a parsec apart but for the gaps at 0106 and 0109.
HOME, GIANT, SEA, ROCK, MARKET, VOID, OUTPOST, BORDER, FORT = (
    numbered(number) for number in ("0101", "0102", "0103", "0104", "0105", "0106", "0107", "0108", "0110")
)
WORLDS = (
    World(HOME, "Home", "A788899-F", gas_giants=1, multiplier=7, bases="N"),
    World(GIANT, "Giant", "E200100-5", gas_giants=1),
    World(SEA, "Sea", "D565400-6"),
    World(ROCK, "Rock", "X100000-0"),
    World(MARKET, "Market", "B56575A-C"),
    World(OUTPOST, "Outpost", "C100400-C", gas_giants=1),
    World(BORDER, "Border", "C565500-8", gas_giants=1),
    World(FORT, "Fort", "A788899-F", gas_giants=1, multiplier=7, bases="N"),
)
CHART = StarMap((Sector("Drill", WORLDS),))


def ship(name, design="patrol-cruiser", **more):
    return ShipPlan(name=name, design=design, **more)


def fleet(name, at, *ships, **more):
    return FleetPlan(name=name, at=at, ships=ships or (ship(f"{name} flag"),), **more)


def setup_of(
    blue, red=(), *, credits=1_000 * MCR, designs=None, depots=(), goals=(), defences=(), sides=None, **options
):
    """Unless told otherwise worlds pay nothing, so that the treasury shows the spending alone."""
    sides = sides or (
        Side(name=BLUE, seats=(BLUE,), capital=HOME, holds=(HOME,)),
        Side(name=RED, seats=(RED,), capital=FORT, holds=(FORT, BORDER)),
    )
    fleets = dict(zip((side.name for side in sides), (blue, red, *options.pop("others", ())), strict=False))
    designs = stock_designs() | (designs or {})
    outfits = {
        name: Outfit(credits=credits, designs=designs, fleets=tuple(each), depots=tuple(depots) * (name == BLUE))
        for name, each in fleets.items()
    }
    options = Options(**{"budget_percent": 0} | options)
    return Setup(
        charter=Charter(star_map=CHART, sides=sides, goals=goals, defences=defences, options=options), outfits=outfits
    )


class Loaded(Dice):
    """Each throw whose purpose has one of the words gives the next of its totals. Any other is all twos."""

    def __init__(self, scope, totals):
        super().__init__(b"drill", scope)
        self.totals = totals

    def roll(self, count, actor, purpose):
        stream = f"{actor}/{purpose}"
        waiting = next((totals for word, totals in self.totals.items() if word in stream and totals), None)
        total = waiting.pop(0) if waiting else 2 * count
        return Roll(stream, tuple((total + nth) // count for nth in range(count)), total)


class War:
    def __init__(self, setup, key=b"drill"):
        self.setup, self.match = setup, Match(ruleset, setup, key)
        first = self.match.start(())
        self.state, self.records, self.log = first.state, [], list(first.records)
        self.totals = None

    def load(self, **totals):
        """From now on the dice are loaded."""
        self.totals = {word: list(each) for word, each in totals.items()}
        return self

    def dice(self):
        if self.totals is None:
            return Dice(self.match.key, f"{self.state.turn}/{len(self.log)}")
        return Loaded(str(self.state.turn), self.totals)

    def took(self, state, records):
        self.state, self.records = state, records
        self.log += records
        assert_balanced(self)
        return self

    def view(self, seat=BLUE):
        return self.match.view(self.state, self.match.viewer(seat))

    def choices(self, seat=BLUE):
        return ruleset.choices(self.view(seat), ["orders"])

    def problems(self, order, seat=BLUE):
        return [problem.message for problem in ruleset.check(self.view(seat), "orders", order)]

    def preview(self, order, seat=BLUE):
        return ruleset.preview(self.view(seat), {"orders": order})

    def play(self, blue=None, red=None, **others):
        orders = {seat: order for seat, order in ({BLUE: blue, RED: red} | others).items() if order}
        for seat, order in orders.items():
            assert self.problems(order, seat) == []
        return self.took(*ruleset.resolve(self.setup, self.state, orders, self.dice()))

    def wait(self, weeks):
        for _ in range(weeks):
            self.play()
        return self

    def edit(self, edit):
        return self.took(*ruleset.edit(self.setup, self.state, edit, self.dice()))

    def result(self, winner, meeting=None, **ships):
        """Each ship is given by name, with the fields of what became of it."""
        meeting = meeting or next(each for each in self.state.meetings if each.open)
        after = (ShipAfter(id=each.id, **ships[each.name]) for each in meeting.ships if each.name in ships)
        return self.edit(StarResult(meeting=meeting.id, winner=winner, ships=tuple(after)))

    def fleets(self, side=BLUE):
        return self.state.forces[side].fleets

    def ship(self, name, side=BLUE):
        return self.state.forces[side].ships[name]

    def stocks(self, name, side=BLUE):
        force = next(force for force in self.view(REFEREE).forces if force.side == side)
        return Counter(next(each.stocks for fleet in force.fleets for each in fleet.ships if each.name == name))

    def news(self, seat=BLUE, kind=None):
        told = self.match.told(self.records, self.match.viewer(seat), self.view(seat))
        return [each["text"] for each in told if kind in (None, each["kind"])]

    def lines(self, side=BLUE):
        """The true ledger, as the referee has it."""
        events = (record.event for record in self.log if not record.echo)
        return [line for each in events if isinstance(each, Accounts) and each.side == side for line in each.lines]

    def spent(self, reason, side=BLUE):
        return -sum(line.change for line in self.lines(side) if (line.good, line.reason) == ("credits", reason))

    def sent(self, seat):
        """Every byte that a seat is sent of this step."""
        view = self.view(seat)
        told = self.match.told(self.records, self.match.viewer(seat), view)
        return msgspec.json.encode([view, self.choices(seat), told, ruleset.suggest(view, "orders")])


def worth(force):
    """Counted from what a view shows."""
    totals = Counter({"credits": force.credits, "hulls": sum(len(fleet.ships) for fleet in force.fleets)})
    for holder in (*force.fleets, *force.depots):
        assert min(holder.stocks.values(), default=0) >= 0
        totals.update(holder.stocks)
    return {good: total for good, total in totals.items() if total}


def assert_balanced(war):
    for force in war.view(REFEREE).forces:
        lines = war.lines(force.side)
        assert balances(lines) == worth(force)
        assert balances(line for line in lines if line.reason == "transfer") == {}
        listed = [name for each in war.fleets(force.side).values() for name in each.ships]
        assert sorted(listed) == sorted(war.state.forces[force.side].ships)


def war(*fleets, **more):
    return War(setup_of(*fleets, **more))


def do(name, *tasks, **more):
    return Orders(fleets={name: FleetOrder(tasks=tasks or None, **more)})


def variant(design, **changes):
    return replace(stock_designs()[design], **changes)
