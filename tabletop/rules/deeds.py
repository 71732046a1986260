"""What is done to a game between its phases, as the log keeps it: enough to do it again when an export is checked."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from tabletop.rules.dice import Dice, key_hash
from tabletop.rules.events import Announcement, Event, Record
from tabletop.rules.match import Match
from tabletop.rules.ruleset import AnyRuleset, Outcome


class Return(Struct, frozen=True):
    """A rewind: the step whose state comes back, and the dice key from then on, in hexadecimal."""

    step: int
    key: str


class Deed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    act: str
    by: str
    id: str = ""
    """Chosen by the sender, so that a repeat takes effect once."""
    words: str = ""
    sides: tuple[str, ...] | None = None
    """Those that hear the words. None is all."""
    dice: int = 0
    edit: Any = None
    concedes: str | None = None
    outcome: Outcome | None = None
    rewind: Return | None = None

    @property
    def opens_step(self) -> bool:
        return bool(self.outcome or self.rewind)


def edit_type(ruleset: AnyRuleset) -> Any:
    return reduce(or_, ruleset.EDITS)


def perform(match: Match, state: Any, deed: Deed, step: int, before: Sequence[Deed]) -> tuple[Any, list[Record[Event]]]:
    """`before` are the step's earlier deeds. For a rewind, the match and the state are those that it returns to."""
    ruleset, status = match.ruleset, match.status(state)
    nth = sum((each.act, each.sides) == (deed.act, deed.sides) for each in before)
    dice = Dice(match.key, f"step {step}/{deed.act}{' in secret' * (deed.sides is not None)}/{nth}")
    records: list[Record[Event]] = []
    if deed.words:
        roll = dice.roll(deed.dice, "referee", "roll") if deed.dice else None
        words = f"{deed.words}: {roll.total}." if roll else deed.words
        new_hash = key_hash(match.key) if deed.rewind else None
        event = Announcement(deed.act, deed.by, words, new_hash, dice=roll.dice if roll else ())
        sides = match.everyone if deed.sides is None else deed.sides
        records.append(Record(event, status.round, status.phase, sides, roll.stream if roll else ""))
    happened: list[Record[Event]] = []
    if deed.edit is not None:
        edit = msgspec.json.decode(msgspec.json.encode(deed.edit), type=edit_type(ruleset))
        state, happened = ruleset.edit(match.setup, state, edit, dice)
    elif deed.concedes:
        state, happened = ruleset.concede(match.setup, state, deed.concedes, dice)
    elif deed.outcome:
        state = ruleset.end(state, deed.outcome)
    return state, records + happened
