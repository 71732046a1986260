"""A game's past, read from the log. No phase is played again, so a change to the rules cannot alter it."""

from collections.abc import Iterator
from threading import Condition
from typing import Any, NamedTuple, cast

from cachetools import LRUCache, cached
from msgspec import Raw, Struct

from tabletop.loading import entries, positions, table_of
from tabletop.messages import AnyEvents, AnyView
from tabletop.models import Entry, Game
from tabletop.positions import FIRST_STEP, Position, Sight, encoded, numbered
from tabletop.refusals import Conflict, Missing
from tabletop.rules.codec import Logged
from tabletop.rules.events import Event, Record
from tabletop.rules.export import (
    EXPORT_FORMAT,
    Export,
    ExportedStep,
    PartialExport,
    SeenStep,
    exported_events,
    without_empty_dice,
)
from tabletop.rules.ruleset import SPECTATORS
from tabletop.tables import Table

STEPS_TO_A_QUERY = 25
KEPT_BYTES = 32_000_000
"""Of the logs and reports of finished games. These never change, and are the same for everyone."""


class Moment(Struct):
    step: int
    round: int
    phase: str


class PastStep(Moment):
    view: AnyView
    events: AnyEvents


class Events(Struct):
    events: AnyEvents


class _Afterwards(NamedTuple):
    events: Raw
    report: Raw


Logs = list[tuple[int, Logged[Raw, Event]]]


def timeline(table: Table) -> list[Moment]:
    entries = Entry.objects.filter(game_id=table.fixture.id, step__lte=table.position.step, part=0).order_by("step")
    return [Moment(*row) for row in entries.values_list("step", "round", "phase")]


def past_step(table: Table, seat: str, step: int) -> PastStep:
    if not FIRST_STEP <= step <= table.position.step:
        raise Missing(f"There is no step {step}. The game has steps {FIRST_STEP} to {table.position.step}.")
    position = next(positions(table.fixture, step, step))
    sight = Sight(position, seat, lifted=table.position.lifted)
    return PastStep(**_moment(position), view=sight.view, events=sight.events())


def events_after(table: Table, seat: str, step: int) -> Events:
    match = table.fixture.match
    if not table.position.lifted and seat != SPECTATORS and getattr(match.ruleset, "EVENTS_STAND_ALONE", False):
        # Their words need no view but the present one, so no earlier state is read.
        viewer, view, logs = match.viewer(seat), table.position.sight(seat).view, _logs(table, step + 1)
        return Events([event for n, each in logs for event in numbered(match.told(each.records, viewer, view), n)])
    if not table.position.lifted:
        return Events([event for position in _since(table, step + 1) for event in position.sight(seat).events()])
    return Events(_lifted_events(table, _logs(table, step + 1)) if step else _afterwards(table).events)


def report(table: Table) -> Raw:
    if not table.position.finished:
        raise Conflict("The report is ready once the game is over.")
    if table.fixture.host and table.fixture.sealed:
        raise Conflict(f"The report lifts the fog, so it is ready once {table.fixture.host.title} is over.")
    return _afterwards(table).report


@cached(LRUCache(KEPT_BYTES, lambda kept: sum(map(len, kept))), lambda table: table.fixture.id, condition=Condition())
def _afterwards(table: Table) -> _Afterwards:
    """A screen asks for both at once, so the log is read once for the two."""
    logs = _logs(table)
    return _Afterwards(_lifted_events(table, logs), _report(table, logs))


def _lifted_events(table: Table, logs: Logs) -> Raw:
    """With the fog lifted, the last view has every name, so no earlier state need be read."""
    match, view = table.fixture.match, table.position.sight(SPECTATORS).view
    viewer = match.viewer(SPECTATORS, lifted=True)
    return encoded([event for n, logged in logs for event in numbered(match.told(logged.records, viewer, view), n)])


def _report(table: Table, logs: Logs) -> Raw:
    records: list[Record[Event]] = []
    wanted = table.position.step
    for step, logged in reversed(logs):  # What a rewind has undone does not count.
        if step == wanted:
            records[:0] = logged.records
            wanted = _led_from(step, logged)
    return encoded(table.fixture.match.ruleset.report(table.position.sight(SPECTATORS).view, records))


def _led_from(step: int, logged: Logged[Raw, Event]) -> int:
    rewind = logged.deeds[0].rewind if logged.deeds else None
    return rewind.step if rewind else step - 1


def lasting_records(table: Table) -> Iterator[list[Record[Event]]]:
    """Those of each step that no rewind has undone, the latest step first. They are read as they are asked for."""
    wanted = table.position.step
    while wanted >= FIRST_STEP:
        for step, _, format, packed in reversed(list(entries(table.fixture.id, wanted - STEPS_TO_A_QUERY + 1, wanted))):
            if step == wanted:
                logged = table.fixture.codec.unpack_events(packed, format)
                yield logged.records
                wanted = _led_from(step, logged)


def export(table: Table, seat: str, *, unsealed: bool = False) -> Export | PartialExport:
    whole = table.position.lifted or unsealed
    fixture, match = table.fixture, table.fixture.match
    heading: dict[str, Any] = {
        "format": EXPORT_FORMAT,
        "id": fixture.id,
        "title": fixture.title,
        "ruleset": match.ruleset.NAME,
        "finished": whole,
        "dice_hash": fixture.dice_hash,
        "seats": list(match.ruleset.seats(match.setup)),
    }
    if whole and (outcome := table.position.status.outcome):
        versions = dict(Entry.objects.filter(game_id=fixture.id).values_list("step", "rules_version"))
        steps = [_whole_step(position, versions[position.step]) for position in _since(table)]
        ended = Game.objects.filter(host=fixture.id, finished=True).order_by("created", "pk") if fixture.hosts else ()
        subgames = [cast(Export, export(table_of(game), seat, unsealed=True)) for game in ended]
        return Export(
            **heading, outcome=outcome, dice_key=match.key.hex(), setup=match.setup, steps=steps, subgames=subgames
        )
    seen = [_seen_step(position, seat) for position in _since(table)]
    return PartialExport(**heading, seat=seat, view=table.position.sight(seat).view, steps=seen)


def _whole_step(position: Position, rules_version: int) -> ExportedStep:
    logged = position.logged
    return ExportedStep(
        **_moment(position),
        rules_version=rules_version,
        computer=logged.computer,
        orders={seat: Raw(orders) for seat, orders in logged.orders.items()},
        played=logged.played,
        deeds=logged.deeds,
        events=exported_events(position.match, logged.state, logged.records),
    )


def _seen_step(position: Position, seat: str) -> SeenStep:
    orders = position.logged.orders.get(seat)
    events = [without_empty_dice(event) for event in position.sight(seat).events()]
    return SeenStep(**_moment(position), own_orders=orders and Raw(orders), events=events)


def _moment(position: Position) -> dict[str, Any]:
    return {"step": position.step, "round": position.status.round, "phase": position.status.phase}


def _logs(table: Table, first: int = FIRST_STEP) -> Logs:
    found = entries(table.fixture.id, first, table.position.step)
    return [(step, table.fixture.codec.unpack_events(packed, format)) for step, _, format, packed in found]


def _since(table: Table, first: int = FIRST_STEP) -> Iterator[Position]:
    return positions(table.fixture, first, table.position.step)
