"""A seat's news and ledger, read from the log. What a rewind has undone is in neither."""

import csv
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from io import StringIO
from typing import Annotated

from msgspec import Meta, Struct

from campaign.rules.events import Accounts, News, Section
from campaign.rules.ledger import CREDITS, HULLS, Line, Measure
from campaign.theatres import theatre_of
from tabletop.history import lasting_records
from tabletop.refusals import Missing
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import SPECTATORS, Viewer
from tabletop.tables import Table

TABLE = "table"
"""The section for what was said or done at the table, and not in the war."""

_FORMULA = tuple("=+-@\t\r\n＝＋－＠")


class NewsItem(Struct, frozen=True):
    section: Annotated[str, Meta(description=f"One of {', '.join([*Section, TABLE])}.")]
    text: str
    side: Annotated[str, Meta(description="The side whose news it is, for someone who sees every side's.")]
    startling: bool


class TurnNews(Struct):
    turn: int
    latest: Annotated[int, Meta(description="The last turn that has news.")]
    items: list[NewsItem]


class LedgerLine(Struct, frozen=True, gc=False):
    side: str
    turn: int
    place: str
    holder: str
    good: str
    change: Annotated[Decimal, Meta(description="In `unit`, or else singly.")]
    unit: str
    reason: str
    note: str


def _viewer(table: Table, seat: str) -> Viewer:
    return table.fixture.match.viewer(seat, lifted=table.position.lifted)


def _heard(table: Table, seat: str, records: list[Record[Event]]) -> list[Record[Event]]:
    match, viewer = table.fixture.match, _viewer(table, seat)
    if seat == SPECTATORS and not viewer.lifted:
        return [record for record in records if {*record.seen_by} >= {*match.everyone}]
    return match.heard(records, viewer)


def news(table: Table, seat: str, turn: int | None = None) -> TurnNews:
    """Of the latest turn that was played, if none is asked for."""
    latest = max(1, table.position.logged.state.turn)
    turn = latest if turn is None else turn
    if not 1 <= turn <= latest:
        raise Missing(f"There is news of turns 1 to {latest}.")
    found: list[Record[Event]] = []
    for records in lasting_records(table):
        found[:0] = (record for record in _heard(table, seat, records) if min(record.round, latest) == turn)
        if any(record.round < turn for record in records):
            break
    match, view, lifted = table.fixture.match, table.position.sight(seat).view, _viewer(table, seat).lifted
    items = [
        NewsItem(
            event.section if isinstance(event := record.event, News) else TABLE,
            match.tell(record, view)["text"],
            event.side if lifted and isinstance(event, News) else "",
            event.startling,
        )
        for record in found
    ]
    return TurnNews(turn, latest, items)


def entries(table: Table, seat: str) -> list[tuple[str, Line]]:
    """Each line with its side, oldest first. The referee has every side's, as everyone does after the end."""
    steps = [_heard(table, seat, records) for records in lasting_records(table)]
    events = (record.event for records in reversed(steps) for record in records)
    return [(event.side, line) for event in events if isinstance(event, Accounts) for line in event.lines]


def shown(table: Table, found: Iterable[tuple[str, Line]]) -> list[LedgerLine]:
    theatre = theatre_of(table.fixture.match.ruleset)
    label = cache(theatre.chart(table.fixture.match.setup).label)
    measures = {**theatre.measures, CREDITS: Measure(CREDITS, "Cr"), HULLS: Measure(HULLS)}
    return [
        LedgerLine(
            side,
            line.turn,
            label(line.at) if line.at else "",
            line.holder,
            line.good,
            Decimal(line.change) / measures[line.good].per_unit,
            measures[line.good].unit,
            line.reason,
            line.note,
        )
        for side, line in found
    ]


def ledger(table: Table, seat: str) -> list[LedgerLine]:
    return shown(table, entries(table, seat))


def _cells(line: LedgerLine) -> Iterator[str]:
    """A spreadsheet would run a name that begins as a formula does, so an apostrophe goes before it."""
    for field in LedgerLine.__struct_fields__:
        value = getattr(line, field)
        if isinstance(value, str):
            yield f"'{value}" if value.lstrip(" ").startswith(_FORMULA) else value
        else:
            yield f"{value:f}" if isinstance(value, Decimal) else str(value)


def as_csv(lines: Iterable[LedgerLine]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8. Quoted, so a `;` in a name cannot start a cell."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(LedgerLine.__struct_fields__)
    writer.writerows(map(_cells, lines))
    return text.getvalue().encode("utf-8-sig")
