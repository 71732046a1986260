"""A game from stop to stop: the part of the turn machine that needs no server."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from typing import Any

from msgspec import Struct, structs

from tabletop.rules.dice import Dice
from tabletop.rules.events import Announcement, Coasted, Event, Fallback, Record
from tabletop.rules.ruleset import (
    BY_REFEREE,
    COAST,
    REFEREE,
    SPECTATORS,
    AnyRuleset,
    Call,
    Orders,
    Problem,
    Status,
    Viewer,
)


class Step(Struct, frozen=True):
    """The game at a stop, and how it got there from the last."""

    state: Any
    records: list[Record[Event]]
    ahead: dict[str, Orders]
    """By seat, the orders for phases that have not come yet."""


class Match:
    """A ruleset with the things that are fixed for one game."""

    def __init__(self, ruleset: AnyRuleset, setup: Any, key: bytes) -> None:
        self.ruleset = ruleset
        self.setup = setup
        self.key = key
        self.sides = {seat.name: seat.side for seat in ruleset.seats(setup)}
        self.stops = tuple(ruleset.stops(setup))
        self.everyone = tuple(dict.fromkeys(self.sides.values()))
        self.crewmates = {seat: ruleset.crewmates(setup, seat) for seat in self.sides}

    def status(self, state: Any) -> Status:
        return self.ruleset.status(self.setup, state)

    def calls(self, state: Any) -> Sequence[Call]:
        asks = getattr(self.ruleset, "calls", None)
        return asks(self.setup, state) if asks and not self.status(state).outcome else ()

    def rekeyed(self, key: bytes) -> "Match":
        match = copy(self)
        match.key = key
        return match

    def viewer(self, seat: str, *, lifted: bool = False) -> Viewer:
        return Viewer(seat, self.sides.get(seat, ""), lifted or seat == REFEREE)

    def view(self, state: Any, viewer: Viewer) -> Any:
        if viewer.seat == SPECTATORS and not viewer.lifted:
            return self.ruleset.spectate(self.setup, state)
        return self.ruleset.view(self.setup, state, viewer)

    def covered(self, status: Status) -> list[str]:
        """The phases that take orders from this stop up to the next."""
        if status.outcome:
            return []
        phases = [phase for phase, order in self.ruleset.PHASES.items() if order]
        now = phases.index(status.phase)
        covered = [status.phase]
        for phase in phases[now + 1 :] + phases[:now]:
            if phase in self.stops:
                break
            covered.append(phase)
        return covered

    def by_phase(self, orders: Orders) -> Orders:
        """The part of a seat's orders that is the ruleset's business."""
        return {phase: order for phase, order in orders.items() if phase in self.ruleset.PHASES}

    def check(self, view: Any, orders: Orders) -> list[Problem]:
        given = self.by_phase(orders).items()
        return [problem for phase, order in given for problem in self.ruleset.check(view, phase, order)]

    def default_orders(self, view: Any, status: Status) -> Orders:
        return {phase: self.ruleset.default_order(view, phase) for phase in self.covered(status)}

    def suggested_orders(self, view: Any, status: Status) -> Orders:
        return {phase: self.ruleset.suggest(view, phase) for phase in self.covered(status)}

    def start(self, computer: Collection[str]) -> Step:
        state = self.ruleset.start(self.setup, Dice(self.key, "start"))
        status = self.status(state)
        if prelude := getattr(self.ruleset, "prelude", None):  # A ruleset that begins at a stop may have news already.
            state, records = prelude(self.setup, state)
            return Step(state, records, {})
        if status.outcome or status.phase in self.stops:
            return Step(state, [], {})
        return self.advance(state, {}, computer)

    def advance(self, state: Any, commits: Mapping[str, Orders], computer: Collection[str]) -> Step:
        """Play to the next stop, and on through others if everyone has agreed to coast."""
        status = self.status(state)
        step = self._to_next_stop(state, commits, computer)
        for seat in [seat for seat in reversed(self.sides) if BY_REFEREE in commits.get(seat, ())]:
            notice = Announcement("orders", REFEREE, f"The referee gave the orders for {seat}.")
            step.records.insert(0, Record(notice, status.round, status.phase, self.everyone))
        people = [seat for seat in status.playing if seat not in computer]
        if not people or not all(COAST in commits.get(seat, ()) for seat in people):
            return step
        records, passed, most = list(step.records), 0, self._stops_to_pass(status)
        while passed < most and not any(record.event.startling for record in step.records):
            if self.status(step.state).outcome or self.calls(step.state):
                break
            step = self._to_next_stop(step.state, step.ahead, computer)
            records += step.records
            passed += 1
        if passed:
            records.insert(0, Record(Coasted(passed), status.round, status.phase, self.everyone))
        return Step(step.state, records, step.ahead)

    def play_out(self) -> Step:
        """A whole game as one step, with the computer in every seat."""
        step = self.start(self.sides)
        records = list(step.records)
        while not self.status(step.state).outcome:
            step = self._to_next_stop(step.state, {}, self.sides)
            records += step.records
        return Step(step.state, records, {})

    def _stops_to_pass(self, status: Status) -> int:
        """Coasting may end by chance at any stop of the next six rounds, so its ending betrays no hidden event."""
        rounds, stops = Dice(self.key, f"{status.round}/{status.phase}").roll(2, "table", COAST).dice
        return (rounds - 1) * len(self.stops) + stops % len(self.stops)

    def _to_next_stop(self, state: Any, commits: Mapping[str, Orders], computer: Collection[str]) -> Step:
        given = {seat: self.by_phase(commits.get(seat, {})) for seat in self.sides}
        records: list[Record[Event]] = []
        status = self.status(state)
        while True:
            orders = {}
            for seat in status.playing if self.ruleset.PHASES[status.phase] else ():
                order = given[seat].pop(status.phase, None)
                orders[seat], problems = self._order(state, status.phase, seat, order, seat in computer)
                records += (
                    Record(Fallback(seat, problem.message), status.round, status.phase, (self.sides[seat],))
                    for problem in problems
                )
            dice = Dice(self.key, f"{status.round}/{status.phase}")
            state, happened = self.ruleset.resolve(self.setup, state, orders, dice)
            records += happened
            status = self.status(state)
            if status.outcome:
                return Step(state, records, {})
            if status.phase in self.stops:
                return Step(state, records, {seat: given[seat] for seat in status.playing if given[seat]})

    def _order(self, state: Any, phase: str, seat: str, given: Any, computer: bool) -> tuple[Any, list[Problem]]:
        view = self.view(state, self.viewer(seat))
        if given is None:
            deputise = getattr(self.ruleset, "deputise", self.ruleset.suggest)
            return (deputise if computer else self.ruleset.default_order)(view, phase), []
        return self.ruleset.settle(view, phase, given)

    def told(self, records: Iterable[Record[Event]], viewer: Viewer, view: Any) -> list[dict[str, Any]]:
        """The events that a viewer may see, each with its sentence."""
        return [self.tell(record, view) for record in self.heard(records, viewer)]

    def heard(self, records: Iterable[Record[Event]], viewer: Viewer) -> list[Record[Event]]:
        return [record for record in records if (not record.echo if viewer.lifted else viewer.side in record.seen_by)]

    def told_to_all(self, records: Iterable[Record[Event]], status: Status, view: Any) -> list[dict[str, Any]]:
        """The events that every side in play saw, in the vaguer telling if some had only that."""
        sides = {self.sides[seat] for seat in status.playing}
        told, original = [], None
        for record in records:
            original = original if record.echo else record
            informed = original.seen_by if original and type(original.event) is type(record.event) else ()
            if sides <= {*record.seen_by, *informed} and not (record.echo and sides <= {*informed}):
                told.append(self.tell(record, view))
        return told

    def tell(self, record: Record[Event], view: Any) -> dict[str, Any]:
        event = record.event
        kind = _kind(type(event))
        text = _TABLE_TALK[kind](event) if kind in _TABLE_TALK else self.ruleset.describe(event, view)
        return {"kind": kind, "round": record.round, "phase": record.phase, "text": text, **structs.asdict(event)}


@cache
def _kind(shape: type[Event]) -> Any:
    return shape.__struct_config__.tag


_TABLE_TALK: dict[str, Callable[[Any], str]] = {
    _kind(Fallback): lambda event: f"An order from {event.seat} gave way to the default. {event.reason}",
    _kind(Announcement): lambda event: event.words,
    _kind(Coasted): lambda event: (
        f"All agreed to coast, and play ran on through {event.stops} stop{'s' * (event.stops > 1)}."
    ),
}
