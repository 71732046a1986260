"""Keeps subgames and their hosts in step, with one transaction for each game that it changes.

It goes by the database alone, so any process may do any errand, and twice: the second finds nothing left to do. It
looks whenever this process has stored something that may matter, and at every sweep, which heals a crash.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import TTLCache
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from tabletop.conduct import read_conduct
from tabletop.loading import fetch_table
from tabletop.models import Game, Seat
from tabletop.positions import encoded
from tabletop.rooms import Room
from tabletop.rules.deeds import Deed
from tabletop.rules.ruleset import SPECTATORS, Outcome
from tabletop.rules.subgames import RETURNER, host, returning
from tabletop.rulings import Errand, delegation
from tabletop.stepping import CLOCK, doing
from tabletop.tables import Change, Table
from tabletop.threads import query

logger = logging.getLogger(__name__)

KEPT_FOR_ORDERS = 1 / 4
"""The last part of a host's clock. Subgames that are still going on by then are finished by the computer."""
REST_SECONDS = 20
"""After an errand has failed."""

Job = Callable[[Table], Change | None]


class Need(NamedTuple):
    subgame: str
    at: str
    """The game to be changed: the subgame, or its host."""
    job: Job | None
    """None if the room need only be woken."""


class Steward:
    def __init__(self, room: Callable[[str], Room]) -> None:
        self._room = room
        self._woken = asyncio.Event()
        self._running: dict[str, asyncio.Task[None]] = {}
        self._resting: TTLCache[str, bool] = TTLCache(10_000, REST_SECONDS)

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            try:
                needs = await query(partial(_needs, {*self._running, *self._resting}))
            except Exception as error:
                logger.error("The steward cannot read the database: %r", error)
                continue
            for need in needs:
                self._room(need.at).refresh(resolve=True)
                if need.job:
                    self._running[need.subgame] = asyncio.create_task(self._do(need, need.job))

    async def _do(self, need: Need, job: Job) -> None:
        try:
            await self._room(need.at).submit(Errand(job), None)
        except Exception:  # The room has logged the cause.
            self._resting[need.subgame] = True
        else:
            if need.at == need.subgame:  # It may have ended meanwhile.
                self.wake()
        del self._running[need.subgame]


def _needs(busy: Collection[str]) -> list[Need]:
    awaited = Q(host__awaiting__contains=F("pk"))
    live = Game.objects.filter(awaited | Q(finished=False) | Q(host__finished=True), sealed=True)
    subgames = list(live.select_related("host"))
    unsealed = _unseal([game for game in subgames if game.finished and game.host and game.host.finished])
    needs = [Need(id, id, None) for id in unsealed]
    for game in subgames:
        if game.pk not in busy and game.pk not in unsealed:
            try:
                needs += _need(game)
            except Exception:
                logger.exception("Could not read subgame %s", game.pk)
    return needs


def _need(game: Game) -> Iterator[Need]:
    assert game.host
    pace, waiting_on = read_conduct(game.host.conduct), msgspec.json.decode(game.waiting_on)
    if game.pk not in game.host.awaiting:
        yield Need(game.pk, game.pk, _call_off)
    elif game.finished:
        yield Need(game.pk, game.host.pk, partial(_bring_back, fetch_table(game.pk)))
    elif game.due:
        yield Need(game.pk, game.pk, None)
    elif waiting_on and _is_out_of_time(game.host, pace.clock):
        yield Need(game.pk, game.pk, partial(_hand_over, None, "Time is up, and the computer finishes the battle."))
    elif away := [seat for seat in waiting_on if seat in pace.absent]:
        yield Need(game.pk, game.pk, partial(_hand_over, away, f"The computer stands in for {', '.join(away)}."))


def _is_out_of_time(game: Game, clock: int | None) -> bool:
    """Measured back from the host's deadline, so that its pauses and extensions count here too."""
    kept = timedelta(seconds=(clock or 0) * KEPT_FOR_ORDERS)
    return game.deadline is not None and timezone.now() >= game.deadline - kept


def _bring_back(subgame: Table, table: Table) -> Change | None:
    if not (call := table.position.subgames.get(subgame.fixture.id)):
        return None
    match, state = table.position.match, table.position.logged.state
    edit = host(match.ruleset).result(match.setup, state, call.id, subgame.fixture.match, subgame.position.logged.state)
    change = doing(table, returning(call.id, msgspec.json.decode(encoded(edit))))
    if subgame.fixture.id in change.table.position.subgames:
        raise ValueError(f"{match.ruleset.NAME} took the result of {call.id}, and still calls for it.")
    return change


def _call_off(table: Table) -> Change | None:
    outcome = Outcome(None, "The battle was called off, and nothing that happened in it counts.")
    deed = Deed(act="end", by=RETURNER, words=outcome.reason, outcome=outcome)
    return None if table.position.finished else doing(table, deed)


def _hand_over(seats: Collection[str] | None, words: str, table: Table) -> Change | None:
    return delegation(table, seats or table.people, Deed(act="late", by=CLOCK, words=words))


def _unseal(subgames: list[Game]) -> set[str]:
    for game in subgames:
        with transaction.atomic():
            afresh = {"sealed": False, "revision": F("revision") + 1, "roster": F("roster") + 1}
            if Game.objects.filter(pk=game.pk, sealed=True).update(**afresh):
                Seat.objects.create(game=game, name=SPECTATORS, side="", joined=True)
    return {game.pk for game in subgames}
