"""A sea campaign with no server. Its books are checked after everything that is done to it."""

from collections import Counter
from hashlib import sha256

import msgspec

from campaign.rules.events import Accounts
from campaign.rules.ledger import balances
from campaign.rules.sea import ruleset, stores
from campaign.rules.sea.orders import SeaOrders
from campaign.rules.sectors.places import place
from campaign.scenarios.files import setup_of, shaped
from combat.rules.surface import ruleset as surface
from tabletop.rules.deeds import edit_type
from tabletop.rules.dice import Dice
from tabletop.rules.match import Match

BLUE, RED = "Blue", "Red"
OPEN_SEA = "\n".join(["." * 60] * 9)
PORTS = [{"name": "Home", "hex": "0105", "sells": [*stores.WARES]}, {"name": "Away", "hex": "6005"}]


def at(number):
    hex = place(int(number[:2]), int(number[2:]))
    return [hex.q, hex.r]


def sail(number, **more):
    return {"do": "sail", "to": at(number), **more}


def sheet(name="Hull", **more):
    """Plain figures, so that the rules' sums can be done by hand: 8 hexes and 8 tonnes of fuel a turn."""
    usual = {"tonnes": 1000, "displacement": 100, "speed": 20, "draft": 4, "crew": 21, "fuel": 100, "endurance": 100}
    return {"name": name, **usual, **more}


GUN = {"name": "Gun", "range": 1000, "penetration": 5, "crew": 2, "ammunition": 10, "shot_kg": 100}


def fleet(name, *ships, at=None, **more):
    return {"name": name, "at": at, "ships": [{"names": [name], **ship} for ship in ships], **more}


def sea(blue=(), red=(), designs=None, rows=OPEN_SEA, ports=PORTS, credits=10**6, depots=(), seats=(), **options):
    sides = [
        {"name": BLUE, "capital": "Home", "credits": credits, "fleets": blue, "depots": depots, "seats": seats},
        {"name": RED, "capital": "Away", "credits": credits, "fleets": red},
    ]
    designs = {"hull": sheet(), "armed": sheet("Armed", weapons=[GUN])} | (designs or {})
    file = {"theatre": "sea", "title": "Drill", "map": {"rows": rows, "ports": ports}, "sides": sides}
    return Sea(setup_of(shaped(file | {"designs": designs, "options": options})))


class Sea:
    def __init__(self, setup, key=b"drill"):
        self.setup, self.match, self.log = setup, Match(ruleset, setup, key), []
        first = self.match.start(())
        self.took(first.state, first.records)

    def took(self, state, records):
        self.state, self.records = state, records
        self.log += records
        for side, force in state.forces.items():
            held = Counter({"credits": force.credits, "hulls": len(force.ships)})
            for stock in (*force.depots.values(), *(self.stocks(name, side) for name in force.ships)):
                held.update(stock)
            assert balances(self.lines(side)) == {good: amount for good, amount in held.items() if amount}
            assert min(held.values()) >= 0
        return self

    def lines(self, side=BLUE):
        events = (record.event for record in self.log if record.seen_by == (side,))
        return [line for event in events if isinstance(event, Accounts) for line in event.lines]

    def stocks(self, ship, side=BLUE):
        force = self.state.forces[side]
        return Counter(stores.holdings(force.designs[force.ships[ship].design], force.ships[ship]))

    def place(self, fleet, side=BLUE):
        return self.setup.charter.chart.label(self.state.forces[side].fleets[fleet].at).removeprefix("hex ")

    def view(self, seat=BLUE):
        return self.match.view(self.state, self.match.viewer(seat))

    def orders(self, tasks):
        return msgspec.convert({"fleets": {name: {"tasks": each} for name, each in tasks.items()}}, SeaOrders)

    def problems(self, **tasks):
        return " ".join(problem.message for problem in ruleset.check(self.view(), "orders", self.orders(tasks)))

    def give(self, orders):
        for seat, order in orders.items():
            assert ruleset.check(self.view(seat), "orders", order) == []
        return self.took(*ruleset.resolve(self.setup, self.state, orders, Dice(self.match.key, str(self.state.turn))))

    def play(self, red=None, **tasks):
        return self.give({BLUE: self.orders(tasks), RED: self.orders(red or {})})

    def wait(self, turns):
        for _ in range(turns):
            self.play()
        return self

    def edit(self, edit):
        edit = msgspec.convert(edit, edit_type(ruleset), str_keys=True) if isinstance(edit, dict) else edit
        return self.took(*ruleset.edit(self.setup, self.state, edit, Dice(self.match.key, "edit")))

    def news(self, seat=BLUE):
        return " ".join(
            each["text"] for each in self.match.told(self.records, self.match.viewer(seat), self.view(seat))
        )

    def fight(self):
        """The computer captains fight every battle that is called for."""
        while calls := self.match.calls(self.state):
            plan = ruleset.plan(self.setup, self.state, calls[0].id)
            battle = Match(surface, plan.setup, sha256(self.match.key + calls[0].id.encode()).digest())
            state = battle.start(battle.sides).state
            while not battle.status(state).outcome:
                state = battle.advance(state, {}, battle.sides).state
            self.edit(ruleset.result(self.setup, self.state, calls[0].id, battle, state))
        return self

    def by_computer(self):
        playing = self.match.status(self.state).playing
        return self.give({seat: ruleset.suggest(self.view(seat), "orders") for seat in playing}).fight()
