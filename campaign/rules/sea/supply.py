"""Taking on stores in port and under way, and landing them."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor

from campaign.rules.sea import stores
from campaign.rules.sea.events import Landed, Loaded
from campaign.rules.sea.orders import Load, Replenish, Unload
from campaign.rules.sea.stores import AMMUNITION, CREW, FUEL, MEASURES, RATIONS, Hull, in_words
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.turn import Hindrance
from shipyard.rules.vessels.vessel import TONNE

SUPPLY = "supply"
STORES = (FUEL, RATIONS, AMMUNITION)
"""In the order in which a thin purse is spent."""
LOW = Fraction(3, 4)
"""House: below this share of a store, a ship is worth slowing the fleet for."""


class Loading:
    """Stores being moved on paper. Nothing changes until it is carried out."""

    def __init__(self, watch: Watch, fleet: SeaFleet, *, one_turn: bool = False) -> None:
        self.watch, self.fleet, self.one_turn = watch, fleet, one_turn
        self.ships = {hull.name: hull for hull in watch.ships(fleet)}
        self.port = watch.port(fleet.side, fleet.at)
        self.depot = watch.forces[fleet.side].depots.get(fleet.at, {})
        self.drawn, self.taken, self.price = Counter[str](), Counter[str](), 0
        self.busy = dict.fromkeys(self.ships, Fraction(0))
        """By ship, the turns that its part takes."""

    @property
    def turns(self) -> int:
        return max(1, ceil(max(self.busy.values())))

    def lacks(self, name: str, good: str) -> int:
        return stores.shortage(self.watch.sheet(self.fleet.side, self.ships[name]), self.ships[name], good)

    def _stow(self, name: str, good: str, most: int, giver: str | None = None) -> int:
        watch, side, hull = self.watch, self.fleet.side, self.ships[name]
        rate = watch.loading_rate(side, self.ships[giver] if giver else None, hull)
        working = [name, giver] if giver else [name]
        if self.one_turn:
            most = min(most, floor(rate * (1 - max(self.busy[each] for each in working))))
        if most <= 0:
            return 0
        self.ships[name] = watch.stowed(side, hull, good, most)
        moved = watch.holdings(side, self.ships[name]).get(good, 0) - watch.holdings(side, hull).get(good, 0)
        for each in working if good != CREW else ():
            self.busy[each] += Fraction(moved, rate)
        self.taken[good] += moved
        return moved

    def from_shore(self, name: str, good: str, most: int) -> int:
        moved = self._stow(name, good, min(most, self.depot.get(good, 0) - self.drawn[good]))
        self.drawn[good] += moved
        if self.port and good in (*self.port.sells, CREW):
            funds, each = max(0, self.watch.forces[self.fleet.side].credits - self.price), self.watch.price(good, TONNE)
            bought = self._stow(name, good, min(most - moved, funds * TONNE // each if each else most))
            self.price += self.watch.price(good, bought)
            moved += bought
        return moved

    def from_holds(self, name: str, good: str) -> None:
        side = self.fleet.side
        for giver in (other for other in self.ships if other != name and self.lacks(name, good)):
            spare = stores.freight(self.watch.sheet(side, self.ships[giver]), self.ships[giver]).get(good, 0)
            if moved := self._stow(name, good, min(spare, self.lacks(name, good)), giver):
                self.ships[giver] = self.watch.stowed(side, self.ships[giver], good, -moved)

    @property
    def changes(self) -> list[Hull]:
        return [new for new, old in zip(self.ships.values(), self.watch.ships(self.fleet), strict=True) if new != old]

    def carry_out(self, short: dict[str, int]) -> None:
        watch, fleet = self.watch, self.fleet
        for hull in self.changes:
            watch.put(fleet, hull, SUPPLY)
        watch.store(fleet.side, fleet.at, {good: -amount for good, amount in self.drawn.items()}, SUPPLY, fleet.name)
        watch.credit(fleet.side, -self.price, SUPPLY, fleet.name, fleet.at)
        goods, lacking = tuple(in_words(self.taken)), tuple(in_words(short))
        watch.tell(fleet.side, fleet.at, Loaded(fleet.name, goods, self.price, lacking))


def replenish(watch: Watch, fleet: SeaFleet, task: Replenish) -> None:
    loading = Loading(watch, fleet)
    for good in (*STORES, CREW):
        for name in loading.ships:
            loading.from_shore(name, good, loading.lacks(name, good))
            loading.from_holds(name, good)
    if loading.port and AMMUNITION in loading.port.sells:
        loading.ships = {h.name: stores.with_sundries(watch.sheet(fleet.side, h), h) for h in loading.ships.values()}
    short = {good: sum(loading.lacks(name, good) for name in loading.ships) for good in STORES}
    if loading.changes:
        watch.spend(fleet, loading.turns)
    if loading.changes or any(short.values()):
        loading.carry_out(short)


def under_way(watch: Watch, fleet: SeaFleet) -> bool:
    """Pass over what a turn allows, if any ship is low on what another has to spare. Returns whether it did."""
    loading, ships = Loading(watch, fleet, one_turn=True), watch.crewed(fleet)
    spare = {good for sheet, hull in ships for good in stores.freight(sheet, hull)}.intersection(STORES)
    if not any(
        stores.holdings(sheet, hull).get(good, 0) < LOW * stores.full_load(sheet).get(good, 0)
        for sheet, hull in ships
        for good in spare
    ):
        return False
    for good in STORES:
        for name in loading.ships:
            loading.from_holds(name, good)
    if passed := bool(loading.changes):
        loading.carry_out({})
    return passed


def load(watch: Watch, fleet: SeaFleet, task: Load) -> None:
    """The largest holds are filled first. Full holds are no hindrance, so a round trip can always begin with this."""
    loading, ships = Loading(watch, fleet), sorted(watch.crewed(fleet), key=lambda ship: -ship[0].cargo)
    room = sum(stores.hold_room(sheet, hull) + stores.shortage(sheet, hull, task.good) for sheet, hull in ships)
    wanted = room if task.amount is None else task.amount
    for _, hull in ships:
        loading.from_shore(hull.name, task.good, wanted - loading.taken[task.good])
    moved, place = loading.taken[task.good], watch.label(fleet.at)
    if task.amount is not None and moved < wanted:
        raise Hindrance(f"Only {MEASURES[task.good].words(moved)} can be had, paid for and stowed at {place}.")
    if wanted and not moved:
        raise Hindrance(f"No {task.good} can be had at {place}.")
    if moved:
        watch.spend(fleet, loading.turns)
        loading.carry_out({})


def unload(watch: Watch, fleet: SeaFleet, task: Unload) -> None:
    if not watch.port(fleet.side, fleet.at):
        raise Hindrance(f"There is no open port at {watch.label(fleet.at)} to land anything in.")
    landing = [
        (hull, {good: n for good, n in stores.freight(sheet, hull).items() if task.good in (None, good)})
        for sheet, hull in watch.crewed(fleet)
    ]
    if not (moves := [(hull, None, sum(goods.values())) for hull, goods in landing if goods]):
        return
    watch.spend(fleet, watch.turns_to_pass(fleet.side, "", moves))
    landed = Counter[str]()
    for hull, goods in landing:
        for good, amount in goods.items():
            hull = watch.stowed(fleet.side, hull, good, -amount)
        watch.put(fleet, hull, SUPPLY)
        landed.update(goods)
    watch.store(fleet.side, fleet.at, landed, SUPPLY, fleet.name)
    watch.tell(fleet.side, fleet.at, Landed(fleet.name, tuple(in_words(landed))))
