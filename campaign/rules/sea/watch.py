"""The state of a sea campaign, and eight hours of it in progress: the theatre's side of a `Turn`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from campaign.rules import state
from campaign.rules.forces import Fleet
from campaign.rules.sea import speeds, stores
from campaign.rules.sea.chart import Depth, Port, number_of
from campaign.rules.sea.meetings import SeaMeeting
from campaign.rules.sea.orders import SeaTask
from campaign.rules.sea.setup import SeaCharter
from campaign.rules.sea.stores import CREW, RATIONS, Hull
from campaign.rules.turn import Silhouette, Turn
from combat.rules.surface.craft import figures_of
from shipyard.rules.vessels import figures
from shipyard.rules.vessels.vessel import TONNE, Vessel
from tabletop.rules.dice import Dice
from tabletop.rules.hexes import Hex

PORT_LOADING, UNDERWAY_LOADING = 20, 10
"""Tonnes in a turn, for each displacement ton of the vessel, or of the smaller of the two."""

SeaFleet = Fleet[SeaTask]


class SeaState(state.State[Hull, SeaTask, Vessel], frozen=True, kw_only=True):
    meetings: tuple[SeaMeeting, ...] = ()


class Watch(Turn[Hull, SeaTask, Vessel]):
    MEASURES = stores.MEASURES

    def __init__(self, charter: SeaCharter, state: SeaState, dice: Dice) -> None:
        super().__init__(charter.sides, charter.holders, state, dice)
        self.charter = charter
        self.chart = charter.chart
        self.options = charter.options
        self.meetings = state.meetings
        self.legs: dict[tuple[str, str], tuple[speeds.Pace, list[Hex]]] = {}
        """By side and fleet, the pace and the hexes of the move that it means to make."""
        self.cut_off: frozenset[Hex] = frozenset()
        """The blockaded ports."""

    def state(self) -> SeaState:
        return SeaState(**self.common_state(), meetings=self.meetings)

    def sheet(self, side: str, hull: Hull) -> Vessel:
        return self.forces[side].designs[hull.design]

    def crewed(self, fleet: SeaFleet) -> list[tuple[Vessel, Hull]]:
        return [(self.sheet(fleet.side, hull), hull) for hull in self.ships(fleet)]

    def pace(self, fleet: SeaFleet, *, replenishing: bool = False) -> speeds.Pace:
        return speeds.pace(self.crewed(fleet), article=self.options.article_moves, replenishing=replenishing)

    def needs(self, fleet: SeaFleet) -> Depth:
        return speeds.depth_needed(sheet for sheet, _ in self.crewed(fleet))

    def port(self, side: str, at: Hex) -> Port | None:
        """The port there, if it will serve the side: its own, an ally's or nobody's, and not blockaded."""
        return None if self.hostile(side, self.holder(at)) or at in self.cut_off else self.chart.harbours.get(at)

    def price(self, good: str, amount: int) -> int:
        if good == CREW:
            return 0
        if good == RATIONS:
            return ceil(Fraction(amount * figures.RATION_CREDITS, figures.RATION_KG))
        return ceil(Fraction(amount * getattr(self.options.prices, good), TONNE))

    def loading_rate(self, side: str, giver: Hull | None, taker: Hull | None) -> int:
        """Kilograms in a turn. None is the shore."""
        sizes = [self.sheet(side, hull).displacement for hull in (giver, taker) if hull]
        return max(1, stores.kilograms(min(sizes) * (UNDERWAY_LOADING if giver and taker else PORT_LOADING)))

    def turns_to_pass(self, side: str, good: str, moves: Sequence[tuple[Hull | None, Hull | None, int]]) -> int:
        """Vessels work side by side, and any loading takes the turn."""
        busy: dict[str, Fraction] = Counter()  # type: ignore[assignment]
        for giver, taker, amount in moves:
            for hull in filter(None, (giver, taker)):
                busy[hull.name] += Fraction(0 if good == CREW else amount, self.loading_rate(side, giver, taker))
        return max(1, ceil(max(busy.values(), default=0)))

    def label(self, at: Hex) -> str:
        return self.chart.label(at)

    def address(self, at: Hex) -> str:
        return number_of(at)

    def is_on_the_map(self, at: Hex) -> bool:
        return at in self.chart

    def can_be_held(self, at: Hex) -> bool:
        return at in self.chart.harbours

    def can_keep_a_depot(self, at: Hex) -> bool:
        return at in self.chart.harbours

    def silhouette(self, side: str, ship: Hull) -> Silhouette:
        sheet = self.sheet(side, ship)
        return Silhouette(sheet.name, ceil(sheet.tonnes), figures_of(sheet, ship.condition).armed)

    def holdings(self, side: str, ship: Hull) -> dict[str, int]:
        return stores.holdings(self.sheet(side, ship), ship)

    def stowed(self, side: str, ship: Hull, good: str, amount: int, source: Hull | None = None) -> Hull:
        return stores.stowed(self.sheet(side, ship), ship, good, amount)
