"""The captain's orders for whole games, worked out beforehand so that neither client nor server spends time on them."""

from functools import cache
from hashlib import sha256
from typing import Any

import msgspec

from bench.arena import drift
from combat.rules.vector import ruleset as vector
from combat.scenarios import built_in
from tabletop.rules.dice import key_hash
from tabletop.rules.match import Match

DICE_KEYS = [sha256(f"arena {n}".encode()).digest() for n in range(16)]
DRIFT_PHASES = 40

Script = list[list[str | None]]
"""By step and then by seat, the orders as JSON. None for a seat that is out of play."""


def script(match: Match) -> Script:
    state, steps = match.start(()).state, []
    while not (status := match.status(state)).outcome:
        views = {seat: match.view(state, match.viewer(seat)) for seat in status.playing}
        orders = {seat: match.suggested_orders(view, status) for seat, view in views.items()}
        steps.append([msgspec.json.encode(orders[seat]).decode() if seat in orders else None for seat in match.sides])
        state = match.advance(state, orders, ()).state
    return steps


@cache
def scripts(game: str) -> dict[str, Script]:
    """By the hash of the dice key, which is how the client knows which game it has been dealt."""
    rules: Any = drift if game == drift.NAME else vector
    setup = drift.Setup(DRIFT_PHASES) if game == drift.NAME else built_in()[game].setup()
    return {key_hash(key): script(Match(rules, setup, key)) for key in DICE_KEYS}
