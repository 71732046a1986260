"""A week among the stars in progress: the theatre's side of a `Turn`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from campaign.rules import post
from campaign.rules.forces import Stance
from campaign.rules.sectors.worlds import World
from campaign.rules.stars import couriers, house, stowage
from campaign.rules.stars.goods import CARGO, DEADFALL, LOADS, MEASURES, TON
from campaign.rules.stars.orders import StarTask
from campaign.rules.stars.setup import BuildingTimes, Charter
from campaign.rules.stars.ships import MONTH, Class, Job, Starship, book_2_months, class_of
from campaign.rules.stars.state import Secret, StarFleet, State
from campaign.rules.turn import Hindrance, Silhouette, Turn
from shipyard.rules.design import Design
from shipyard.rules.ledger import whole
from shipyard.rules.stores import AS_CARGO, BULK, BY_HATCH, stocked
from tabletop.rules.dice import Dice
from tabletop.rules.hexes import Hex

ROUNDS_IN_A_WEEK = 7 * 24 * 3
FRESH = 4
"""Weeks for which a sighting is planned around."""

_NO_SECRET = Secret()


class Week(Turn[Starship, StarTask, Design]):
    MEASURES = MEASURES
    TURN, PLACE = "week", "world"

    rehearsed = False
    """A rehearsal is played on what one side knows. Nothing in it goes wrong by chance."""

    def __init__(self, charter: Charter, state: State, dice: Dice) -> None:
        super().__init__(charter.sides, charter.holders, state, dice)
        self.charter = charter
        self.chart = charter.star_map
        self.options = charter.options
        self.meetings = state.meetings
        self.secrets = dict(state.secrets)
        self.notes = dict(state.notes)
        self.hits = dict(state.hits)
        self.razed = state.razed
        self.commissions = state.commissions
        self.budgets = dict(state.budgets)
        self.inbound: set[tuple[str, str]] = set()
        """By side and name, the ships that have just made a running jump well."""
        self._present: dict[Hex, list[StarFleet]] = {}
        self._armed: set[tuple[str, str]] = set()
        self._classes: dict[tuple[str, str], Class] = {}

    def state(self) -> State:
        return State(
            **self.common_state(),
            meetings=self.meetings,
            secrets={side: secrets for side, secrets in self.secrets.items() if secrets},
            notes=self.notes,
            hits=self.hits,
            razed=self.razed,
            commissions=self.commissions,
            budgets=self.budgets,
        )

    def kind(self, side: str, ship: Starship) -> Class:
        kind = self._classes.get((side, ship.design))
        if kind is None:
            kind = self._classes[side, ship.design] = class_of(self.forces[side].designs[ship.design])
        return kind

    def weeks_to_build(self, kind: Class) -> int:
        months = book_2_months(kind.design) if self.options.building_times is BuildingTimes.BOOK_2 else None
        return MONTH * months if months else kind.sheet.bill.weeks

    def crewed(self, fleet: StarFleet) -> list[tuple[Class, Starship]]:
        """The ships in service, each after its class."""
        return [(self.kind(fleet.side, ship), ship) for ship in self.active(fleet)]

    def chosen(self, fleet: StarFleet, names: Sequence[str]) -> list[tuple[Class, Starship]]:
        """The ships that a task names, or else all that are in service."""
        if stranger := next((name for name in names if name not in fleet.ships), None):
            raise Hindrance(f"{fleet.name} has no ship called {stranger}.")
        ships = [ship for ship in self.ships(fleet) if ship.name in names] if names else self.active(fleet)
        if idle := next((ship for ship in ships if not ship.active), None):
            raise Hindrance(f"{idle.name} is not in service.")
        return [(self.kind(fleet.side, ship), ship) for ship in ships]

    def world(self, at: Hex) -> World | None:
        return self.chart.worlds.get(at)

    def starport(self, at: Hex) -> str:
        world = self.chart.worlds.get(at)
        return world.starport if world and at not in self.razed else "X"

    def secret(self, side: str, ship: str) -> Secret:
        return self.secrets.get(side, {}).get(ship, _NO_SECRET)

    def hide(self, side: str, ship: str, **changes: Any) -> None:
        if (secret := replace(self.secret(side, ship), **changes)) != self.secret(side, ship):
            kept = self.secrets.get(side, {}) | {ship: secret}
            self.secrets[side] = {name: each for name, each in kept.items() if each != _NO_SECRET}

    def survey(self) -> None:
        """Note where the fleets are, so that no fleet's task depends on whether another has moved yet."""
        self._present = self.by_hex()
        self._armed = {(f.side, f.name) for fleets in self._present.values() for f in fleets if self.is_armed(f)}

    def onlookers(self, at: Hex) -> list[str]:
        sides = (*(fleet.side for fleet in self._present.get(at, ())), self.holder(at))
        return [side for side in dict.fromkeys(sides) if side]

    def threats(self, side: str, at: Hex) -> set[Stance]:
        """The stances of the hostile fleets that openly defend a hex where the side has ships."""
        near = (f for f in self._present.get(at, ()) if self.hostile(side, f.side) and f.aloof != self.now)
        return {fleet.stance for fleet in near if (fleet.side, fleet.name) in self._armed} - {Stance.EVADE}

    def believed_threats(self, side: str, at: Hex) -> set[Stance]:
        seen = self.intelligence[side].sightings.get(at, ())
        fresh = (each for each in seen if each.gone is None and each.turn >= self.now - FRESH)
        return {each.stance for each in fresh if self.hostile(side, each.side)} - {Stance.EVADE}

    def label(self, at: Hex) -> str:
        return self.chart.label(at)

    def address(self, at: Hex) -> str:
        return self.chart.address(at)

    def is_on_the_map(self, at: Hex) -> bool:
        return at in self.chart

    def silhouette(self, side: str, ship: Starship) -> Silhouette:
        return self.kind(side, ship).silhouette

    def holdings(self, side: str, ship: Starship) -> dict[str, int]:
        return stowage.holdings(self.kind(side, ship), ship)

    def stowed(self, side: str, ship: Starship, good: str, amount: int, source: Starship | None = None) -> Starship:
        """House: a depot purifies the fuel that it stores."""
        return stowage.stowed(self.kind(side, ship), ship, good, amount, unrefined=bool(source and source.unrefined))

    def turns_to_pass(self, side: str, good: str, moves: Sequence[tuple[Starship | None, Starship | None, int]]) -> int:
        """Ships work side by side. Fuel and people take no time, and a depot has hatches to spare."""
        load = LOADS.get(good)
        bulk = BULK[load] if load else TON if good in (CARGO, DEADFALL) else 0

        def has_hatch(ship: Starship | None) -> bool:
            return not ship or any(load in store for store in stocked(self.kind(side, ship).profile)[1:])

        rounds = Counter[str]()
        for giver, taker, amount in moves:
            rate = BY_HATCH if load and has_hatch(giver) and has_hatch(taker) else AS_CARGO
            rounds.update({ship.name: whole(amount * bulk, rate) for ship in (giver, taker) if ship})
        longest = max(rounds.values(), default=0)
        return whole(longest, ROUNDS_IN_A_WEEK) if longest > house.FREE_ROUNDS else 0

    def lag(self, side: str, at: Hex) -> int:
        headquarters = post.headquarters(self, side) if self.options.news_by_ship else None
        return couriers.lag(self.charter, headquarters, at) if headquarters else 0

    def resists(self, at: Hex) -> bool:
        defences = self.notes[at].defences if at in self.notes else None
        return bool(defences and self.hits.get(at, 0) < min(defences.to_capitulate, defences.to_destroy))

    def can_be_held(self, at: Hex) -> bool:
        return at in self.chart.worlds

    def posts_aboard(self, side: str, ship: Starship) -> Sequence[str]:
        return self.kind(side, ship).posts

    def as_prize(self, ship: Starship) -> Starship:
        works = tuple(work for work in ship.works if work.job is Job.BUILDING)
        return replace(ship, works=works, mortgaged_until=0, fares=None)

    def given_back(self, prize: Starship, was: Starship) -> Starship:
        return replace(prize, works=(), mortgaged_until=was.mortgaged_until, fares=was.fares)

    def changed_owner(self, side: str, name: str, captor: str, called: str) -> None:
        flawed = self.secret(side, name).flawed
        self.hide(side, name, flawed=False, voyage=None, job=None)
        self.hide(captor, called, flawed=flawed, voyage=None, job=None)
