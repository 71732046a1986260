"""Battles between computer captains, with no server."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from statistics import median
from typing import Any

from msgspec import Struct

from combat.rulesets import register_rulesets
from tabletop.rules.match import Match
from tabletop.rules.ruleset import RULESETS, Status

register_rulesets()


class Summary(Struct, frozen=True):
    games: int
    wins: dict[str, int]
    draws: int
    median_rounds: float


def steps(ruleset: str, setup: Any, seed: int, game: int) -> Iterator[Status]:
    """Each game's dice depend on the seed and its own number alone, so the number of processes changes nothing."""
    match = Match(RULESETS[ruleset], setup, sha256(f"{seed}/{game}".encode()).digest())
    state = match.start(match.sides).state
    while not (status := match.status(state)).outcome:
        yield status
        state = match.advance(state, {}, match.sides).state
    yield status


def play(ruleset: str, setup: Any, seed: int, game: int) -> Status:
    *_, last = steps(ruleset, setup, seed, game)
    return last


def play_many(ruleset: str, setup: Any, seed: int, games: int, jobs: int) -> Iterator[Status]:
    one = partial(play, ruleset, setup, seed)
    if jobs == 1:
        yield from map(one, range(games))
        return
    with ProcessPoolExecutor(min(jobs, games)) as pool:
        yield from pool.map(one, range(games), chunksize=max(1, min(20, games // (4 * jobs))))


def summarise(ruleset: str, setup: Any, endings: list[Status]) -> Summary:
    winners = [status.outcome.winner for status in endings if status.outcome]
    wins = {seat.side: winners.count(seat.side) for seat in RULESETS[ruleset].seats(setup)}
    return Summary(len(endings), wins, winners.count(None), median(status.round for status in endings))
