"""Who may do each act, and what it changes."""

import secrets
from collections.abc import Callable, Collection
from functools import reduce
from reprlib import repr as abridged
from typing import Any

import msgspec
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from tabletop import acts
from tabletop.conduct import LONGEST_CLOCK, Conduct, Motion, duration
from tabletop.moves import REVOKED, Hand, check_playing
from tabletop.positions import Position
from tabletop.refusals import Conflict, Forbidden, Refusal, Unidentified
from tabletop.rules.deeds import Deed, Return
from tabletop.rules.dice import KEY_BYTES
from tabletop.rules.ruleset import REFEREE, IllegalEdit, Outcome
from tabletop.stepping import doing, resolution
from tabletop.tables import Change, Table

MOST_BY_PLAYER, MOST_BY_REFEREE = 30, 300
"""Deeds at one step."""

_PROPOSALS = {Motion.DRAW: "a draw", Motion.PAUSE: "a pause", Motion.SPECTATORS: "letting spectators watch"}


class Petition(Struct, frozen=True):
    hand: Hand
    act: acts.Act
    step: int | None = None
    id: str = ""
    past: Position | None = None
    """For a rewind, the position to return to."""

    def made_at(self, table: Table) -> Change | None:
        """None if there is nothing left to do. Raises a Refusal if the act is not allowed."""
        by, position = self.hand.seat, table.position
        if self.hand.credential not in table.roster.credentials:
            raise Unidentified(REVOKED)
        if by != REFEREE and (self.act.referees or by not in position.match.sides):
            raise Forbidden("Only the referee can do that.")
        done = [deed.id for deed in position.logged.deeds if deed.by == by]
        if self.id and self.id in done:
            return None
        if position.finished:
            raise Conflict("The game is over.")
        if self.step not in (None, position.step):
            raise Conflict(f"That was meant for step {self.step}, and the game is at step {position.step}.")
        most = MOST_BY_REFEREE if by == REFEREE else MOST_BY_PLAYER
        if len(done) >= most and not isinstance(self.act, acts.Resign | acts.Resolve | acts.Rewind | acts.End):
            raise Conflict(f"That is more than {most} acts at one step. Go on at the next.")
        return _Ruling(table, self).change()


class Errand(Struct, frozen=True):
    """A change that the server makes on nobody's behalf. It gives None if there is nothing left to do."""

    made_at: Callable[[Table], Change | None]


def delegation(table: Table, seats: Collection[str], deed: Deed) -> Change | None:
    conduct = reduce(Conduct.with_absent, (seat for seat in table.people if seat in seats), table.conduct)
    return None if conduct == table.conduct else doing(replace(table, conduct=conduct), deed)


class _Ruling:
    def __init__(self, table: Table, petition: Petition) -> None:
        self.table, self.petition = table, petition
        self.by, self.conduct, self.sides = petition.hand.seat, table.conduct, table.fixture.match.sides
        self.now = timezone.now()
        self.left = (table.deadline - self.now).total_seconds() if table.deadline else table.conduct.left
        if self.left is None and table.roster.joined >= self.sides.keys():  # The last joined while play was held.
            self.left = table.conduct.clock

    def change(self) -> Change | None:
        by, conduct = self.by, self.conduct
        match self.petition.act:
            case acts.Resign():
                return self._resign()
            case acts.ComeBack():
                return self._stand_in(by, on=False)
            case acts.Delegate():
                self._check_playing()
                deed = self._deed(f"{by} leaves the {'battle' if by == REFEREE else 'seat'} to the computer.")
                return delegation(self.table, self.sides if by == REFEREE else [by], deed)
            case acts.StandIn(seat, on):
                return self._stand_in(self._persons(seat), on=on)
            case acts.Substitute(seat):
                return self._substitute(self._persons(seat))
            case acts.Vote(motion, agree):
                return self._vote(motion) if agree else self._decline(motion)
            case acts.Resume():
                if conduct.paused_by == REFEREE != by:
                    raise Forbidden("The referee paused the clock, and only the referee can start it.")
                return self._clock(f"{by} starts the clock again.", replace(conduct, paused_by=None))
            case acts.Extend(seconds):
                return self._extend(seconds)
            case acts.Hold(on):
                words = "The referee is holding play." if on else "The referee lets play go on."
                return self._clock(words, replace(conduct, held=on))
            case acts.Resolve():
                if self.table.position.subgames:
                    raise Conflict("Battles are still being fought. Leave each to the computer, or enter its result.")
                return resolution(self.table, [self._deed("The referee resolved the step.")])
            case acts.Narrate(text, side):
                return self._do(f"The referee: {text.strip()}", sides=(self._side(side),) if side else None)
            case acts.Roll(dice, secret, purpose):
                words = f"The referee rolls {dice}D{' in secret' * secret}{f' for {purpose}' if purpose else ''}"
                return self._do(words, dice=dice, sides=() if secret else None)
            case acts.End(winner, reason):
                return self._end(Outcome(None if winner is None else self._side(winner), reason))
            case acts.Rewind():
                return self._rewind()
            case acts.Edit(edit) | acts.EditOwn(edit):
                self._check_playing()
                return self._edit(bytes(edit))
        raise TypeError(self.petition.act)

    def _deed(self, words: str, **facts: Any) -> Deed:
        act = str(self.petition.act.__struct_config__.tag)
        return Deed(act=act, by=self.by, id=self.petition.id, words=words, **facts)

    def _do(self, words: str, conduct: Conduct | None = None, **facts: Any) -> Change:
        table = replace(self.table, conduct=conduct or self.conduct)
        return doing(table, self._deed(words, **facts), self.petition.past)

    def _clock(self, words: str, conduct: Conduct, more: int = 0) -> Change | None:
        """An act that stops, starts or adds to the clock."""
        if conduct == self.conduct and not more:
            return None
        conduct, deadline = conduct.timed(None if self.left is None else self.left + more, self.now)
        return doing(replace(self.table, conduct=conduct, deadline=deadline), self._deed(words))

    def _end(self, outcome: Outcome) -> Change:
        verdict = f"Victory for {outcome.winner}" if outcome.winner else "A draw"
        return self._do(f"{verdict}. {outcome.reason}", replace(self.conduct, votes={}), outcome=outcome)

    def _side(self, name: str) -> str:
        if name not in self.sides.values():
            everyone = ", ".join(self.table.fixture.match.everyone)
            raise Refusal(f"There is no side called {abridged(name)}. The sides are: {everyone}.")
        return name

    def _persons(self, seat: str) -> str:
        if seat not in self.sides:
            raise Refusal(f"There is no seat called {abridged(seat)}. The seats are: {', '.join(self.sides)}.")
        if seat in self.table.roster.computer:
            raise Conflict(f"{seat} has been the computer's from the start.")
        return seat

    def _check_playing(self) -> None:
        if self.by != REFEREE:
            check_playing(self.table, self._persons(self.by))

    def _resign(self) -> Change | None:
        if self.by == REFEREE:
            raise Conflict("The referee has no side to resign, and can end the game instead.")
        if self.table.fixture.host:
            raise Conflict("These ships have a future, so withdraw them, surrender them or leave them to the computer.")
        self._check_playing()
        by, side, playing = self.by, self.sides[self.by], self.table.position.status.playing
        if by in self.conduct.resigned:
            return None
        conduct = replace(self.conduct.with_absent(by), resigned=(*self.conduct.resigned, by))
        if any(self.sides[seat] == side for seat in set(playing) - self.table.roster.computer - {*conduct.resigned}):
            return self._do(f"{by} resigns, and the computer takes the seat.", conduct)
        others = {self.sides[seat] for seat in playing} - {side}
        if len(others) > 1:
            return self._do(f"{side} resigns.", conduct, concedes=side)
        return self._end(Outcome(min(others, default=None), f"{side} resigned."))

    def _stand_in(self, seat: str, *, on: bool) -> Change | None:
        if on == (seat in self.conduct.absent):
            return None
        if on:
            return self._do(f"The referee has the computer stand in for {seat}.", self.conduct.with_absent(seat))
        return self._do(f"{seat} is back in command.", self.conduct.with_present(seat))

    def _substitute(self, seat: str) -> Change:
        """An enemy who could make the link could take the seat, and so see its secrets."""
        is_ally = self.sides.get(self.by) == self.sides[seat] and self.by not in self.table.roster.computer
        if self.by not in (REFEREE, seat) and not (is_ally and seat in self.conduct.absent):
            raise Forbidden("A substitute is invited by the seat's player, the referee or, if it is absent, an ally.")
        return self._do(f"{self.by} invites a substitute{f' for {seat}' * (seat != self.by)}.")

    def _vote(self, motion: Motion) -> Change | None:
        self._check_playing()
        by, conduct, table = self.by, self.conduct, self.table
        if motion is Motion.SPECTATORS and table.fixture.host:
            raise Conflict(f"Spectators see this battle when {table.fixture.host.title} has ended.")
        if motion is Motion.PAUSE and self.left is None:
            raise Conflict("No clock is running.")
        if {Motion.PAUSE: conduct.paused_by, Motion.SPECTATORS: conduct.spectators}.get(motion):
            return None
        playing, voters = set(table.position.status.playing), {*table.people, by}
        if motion is Motion.SPECTATORS:  # It costs a side some secrecy, so an absent player has a say too.
            voters = playing - table.roster.computer - {*conduct.resigned}
        silent = {self.sides[seat] for seat in playing} - {self.sides.get(seat) for seat in voters}
        if motion is Motion.DRAW and silent and by != REFEREE:
            raise Conflict(f"The computer plays {min(silent)}, and never agrees to a draw.")
        ayes = tuple(dict.fromkeys([*conduct.votes.get(motion, ()), by]))
        if by != REFEREE and not voters <= {*ayes}:
            if ayes == conduct.votes.get(motion):
                return None
            words = f"{by} {'agrees to' if len(ayes) > 1 else 'proposes'} {_PROPOSALS[motion]}."
            return self._do(words, replace(conduct, votes={**conduct.votes, motion: ayes}))
        if motion is Motion.DRAW:
            return self._end(
                Outcome(None, "The referee declared it." if by == REFEREE else "The players agreed to it.")
            )
        if motion is Motion.PAUSE:
            words = "The referee pauses the clock." if by == REFEREE else "The clock is paused by agreement."
            return self._clock(words, replace(self._closed(motion), paused_by=by))
        words = f"{'The referee lets' if by == REFEREE else 'The players let'} spectators watch."
        return self._do(words, replace(self._closed(motion), spectators=True))

    def _decline(self, motion: Motion) -> Change | None:
        self._check_playing()
        if motion not in self.conduct.votes:
            return None
        verb = "no longer wants" if self.by in self.conduct.votes[motion] else "declines"
        return self._do(f"{self.by} {verb} {_PROPOSALS[motion]}.", self._closed(motion))

    def _closed(self, motion: Motion) -> Conduct:
        return replace(self.conduct, votes={each: ayes for each, ayes in self.conduct.votes.items() if each != motion})

    def _extend(self, seconds: int) -> Change | None:
        self._check_playing()
        if self.left is None:
            raise Conflict("No clock is running.")
        own = self.sides.get(self.by)
        opposed = any(self.sides[seat] != own for seat in self.table.people)
        if opposed and any(self.sides[seat] == own for seat in self.table.waiting_on):
            raise Forbidden("You can give others more time once your own side has committed. Or propose a pause.")
        if self.left + seconds > 2 * LONGEST_CLOCK:
            raise Refusal(f"The clock can show at most {duration(2 * LONGEST_CLOCK)}.")
        return self._clock(f"{self.by} adds {duration(seconds)} to the clock.", self.conduct, seconds)

    def _rewind(self) -> Change:
        past = self.petition.past
        if past is None:
            raise Refusal("A rewind goes back to a step before this one, from 1 on.")
        when = f"round {past.status.round}, {past.status.phase.replace('_', ' ')}"
        words = f"The referee rewinds to {when}. The dice are new."
        return self._do(words, rewind=Return(past.step, secrets.token_hex(KEY_BYTES)))

    def _edit(self, given: bytes) -> Change:
        try:
            return self._do("", edit=msgspec.json.decode(given))
        except IllegalEdit as error:
            raise Refusal(str(error)) from error
