"""The changes that add to a game's log: its opening, a step resolved, and a deed done."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from tabletop.conduct import Conduct
from tabletop.huge import first_position, housed
from tabletop.positions import Fixture, HostGame, Position, with_deed
from tabletop.rules.codec import Logged, codec_for
from tabletop.rules.deeds import Deed
from tabletop.rules.events import Event
from tabletop.rules.ruleset import Orders
from tabletop.rules.subgames import host, subgame_key
from tabletop.tables import Change, NewSubgame, Roster, Sheet, Table

CLOCK = "The clock"


def opening(fixture: Fixture, computer: Collection[str], conduct: Conduct) -> Change:
    """The clock starts later, once every seat is taken."""
    table = Table(fixture, 1, Roster(1, frozenset(computer)), first_position(fixture, computer), {}, conduct)
    return Change(table, {}, True, _new_subgames(table))


def resolution(table: Table, deeds: Sequence[Deed] = (), conduct: Conduct | None = None) -> Change:
    """A seat that is still awaited plays its draft, if it has one. The deeds and the conduct are the new step's."""
    fixture, position = table.fixture, table.position
    drafts = {seat: table.sheet(seat).draft for seat in table.waiting_on}
    commits = {seat: given for seat in fixture.match.sides if (given := table.sheet(seat).orders or drafts.get(seat))}
    after, ahead = position.played(commits, table.computer, deeds)
    return _arrival(replace(table, conduct=conduct) if conduct else table, after, ahead)


def expiry(table: Table) -> Change:
    """A saved draft is still a miss. Otherwise the count would tell the enemy that there was one."""
    conduct, deeds = table.conduct, []
    for seat in table.waiting_on:
        missed = conduct.missed.get(seat, 0) + 1
        conduct = replace(conduct, missed={**conduct.missed, seat: missed})
        words = f"Time ran out for {seat}."
        if missed >= conduct.misses:
            conduct = conduct.with_absent(seat)
            words += " The computer stands in until they are back."
        deeds.append(Deed(act="late", by=CLOCK, words=words))
    return resolution(table, deeds, conduct)


def doing(table: Table, deed: Deed, past: Position | None = None) -> Change:
    """A deed adds a part to the step, unless it ends the game or rewinds it to the `past`."""
    was = table.position
    if deed.opens_step:
        key = bytes.fromhex(deed.rewind.key) if deed.rewind else was.logged.key
        blank: Logged[Any, Event] = Logged((past or was).logged.state, [], {}, [], played=False, key=key)
        logged = with_deed(was.match.rekeyed(key or was.match.key), was.step + 1, blank, deed)
        return _arrival(table, Position.of(table.fixture, was.step + 1, logged), {})
    logged, sheets = with_deed(was.match, was.step, was.logged, deed), {}
    for seat, reason in _overturned(table, Position.of(table.fixture, was.step, logged, packed=b"")).items():
        sheet = table.sheet(seat)
        sheets[seat] = Sheet(draft=sheet.draft or sheet.orders)
        words = f"The orders of {seat} no longer hold, and are a draft again. {reason}"
        notice = Deed(act="overturn", by=deed.by, words=words, sides=(was.match.sides[seat],))
        logged = with_deed(was.match, was.step, logged, notice)
    position = housed(Position.of(table.fixture, was.step, logged, was.part + 1))
    after = replace(table, revision=table.revision + 1, position=position, sheets={**table.sheets, **sheets})
    return Change(after, sheets, True, _new_subgames(after, was.subgames))


def _overturned(table: Table, now: Position) -> dict[str, str]:
    """The seats whose commits an edit has made illegal, each with the reason."""
    overturned = {}
    for seat in now.status.playing if now.logged.state is not table.position.logged.state else ():
        if commit := table.sheet(seat).orders:
            orders = table.fixture.codec.read_orders(commit)
            known = table.position.sight(seat).check(orders)
            if fresh := [problem for problem in now.sight(seat).check(orders) if problem not in known]:
                overturned[seat] = fresh[0].message
    return overturned


def _arrival(table: Table, position: Position, ahead: Mapping[str, Orders]) -> Change:
    sheets = {}
    for seat, orders in ahead.items():
        written = msgspec.json.encode(orders)
        sheets[seat] = Sheet(orders=written) if position.status.phase in orders else Sheet(draft=written)
    conduct, deadline = table.conduct, None
    if conduct.clock:
        conduct, deadline = conduct.timed(None if position.finished else conduct.clock, timezone.now())
    after = Table(table.fixture, table.revision + 1, table.roster, housed(position), sheets, conduct, deadline)
    return Change(after, sheets, True, _new_subgames(after))


def _new_subgames(table: Table, made: Collection[str] = ()) -> tuple[NewSubgame, ...]:
    return tuple(_subgame(table, id, call.id) for id, call in table.position.subgames.items() if id not in made)


def _subgame(table: Table, id: str, call: str) -> NewSubgame:
    position, match, conduct = table.position, table.position.match, table.conduct
    plan = host(match.ruleset).plan(match.setup, position.logged.state, call)
    key, within = subgame_key(match.key, position.step, call), HostGame(table.fixture.id, "", "", sealed=True)
    fixture = Fixture.new(id, plan.title, codec_for(plan.ruleset), plan.setup, key, within)
    seats = fixture.match.sides.keys()
    computer = seats & table.roster.computer
    pace = Conduct(
        clock=conduct.subgame_clock if seats <= table.roster.joined else None,
        misses=conduct.misses,
        absent=tuple(seat for seat in seats if seat in (*plan.delegated, *conduct.absent) and seat not in computer),
    )
    return NewSubgame(call, plan.kind, opening(fixture, computer, pace))
