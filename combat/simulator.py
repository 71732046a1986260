"""Battles between computer captains, with no server."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from typing import Any

from combat.proving.tally import Tally
from combat.rules.aftermath import Aftermath
from combat.rulesets import RULEBOOKS
from tabletop.garbage import collect_seldom
from tabletop.rules.match import Match

LARGEST_BATCH = 25


def dice_key(seed: int, game: int) -> bytes:
    """Each game's dice depend on the seed and its own number alone, so the number of processes changes nothing."""
    return sha256(f"{seed}/{game}".encode()).digest()


def blank_tally(ruleset: str, setup: Any) -> Tally:
    return Tally(tuple(dict.fromkeys(seat.side for seat in RULEBOOKS[ruleset].rules.seats(setup))))


def play(ruleset: str, setup: Any, seed: int, game: int) -> Aftermath[Any]:
    book = RULEBOOKS[ruleset]
    ended = Match(book.rules, setup, dice_key(seed, game)).play_out()
    return book.aftermath(setup, ended.state, ended.records)


def play_batch(ruleset: str, setup: Any, seed: int, games: range) -> Tally:
    tally = blank_tally(ruleset, setup)
    for game in games:
        tally.count(play(ruleset, setup, seed, game))
    return tally


def play_many(ruleset: str, setup: Any, seed: int, games: int, jobs: int) -> Iterator[Tally]:
    """In batches, in order."""
    size = max(1, min(LARGEST_BATCH, games // (8 * jobs)))
    batches = [range(games)[first : first + size] for first in range(0, games, size)]
    one = partial(play_batch, ruleset, setup, seed)
    if jobs == 1:
        yield from map(one, batches)
        return
    with ProcessPoolExecutor(min(jobs, games), initializer=collect_seldom) as pool:
        yield from pool.map(one, batches)
