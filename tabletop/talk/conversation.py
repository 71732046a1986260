"""Reading and saying lines."""

import secrets
from collections import Counter
from datetime import datetime
from functools import partial
from reprlib import repr as abridged
from typing import Annotated

from django.db import transaction
from django.db.models import QuerySet
from msgspec import Meta, Struct

from tabletop.limits import MINUTE, Limit
from tabletop.machine import machine
from tabletop.models import Credential, GameSetup, Seat
from tabletop.moves import REVOKED
from tabletop.refusals import Conflict, Missing, Refusal, Unidentified
from tabletop.talk.channels import Channel, channels_of, former_whispers_of, notes_of, whispers_of
from tabletop.talk.models import Line, Mark

LONGEST_LINE = 2_000
MOST_LINES = 5_000
LINES = Limit(120, MINUTE, "lines of talk")
NEWS = {"type": "talk"}  # It carries no words, as a socket may be a moment behind in learning that it is shut out.


class SaidLine(Struct):
    id: str
    channel: str
    seat: str
    text: str
    said: datetime


class TalkChannel(Struct):
    id: str
    name: str
    hearers: Annotated[list[str], Meta(description="The other seats that can read it.")]
    unread: int


class Talk(Struct):
    channels: list[TalkChannel]
    lines: list[SaidLine]


class Ear:
    """All the talk that one seat may hear."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.channels = channels_of(seat, list(Seat.objects.filter(game_id=seat.game_id)))
        self._ids = {audience: each.id for each in self.channels for audience in (each.audience, each.earlier)}
        self.lines: QuerySet[Line] = Line.objects.filter(game_id=seat.game_id, audience__in=self._ids).order_by("pk")

    def channel(self, id: str) -> Channel:
        for channel in self.channels:
            if channel.id == id:
                return channel
        yours = ", ".join(each.id for each in self.channels)
        raise Refusal(f"You have no channel called {abridged(id)}. Yours are: {yours}.")

    def line(self, label: str) -> Line:
        if label.isalnum() and (line := self.lines.filter(label=label).first()):
            return line
        raise Missing("There is no such line.")

    def heard(self, line: Line) -> SaidLine:
        return SaidLine(line.label, self._ids[line.audience], line.seat, line.text, line.said)

    def unread(self, up_to: int) -> Counter[str]:
        marks = dict(Mark.objects.filter(seat=self.seat).values_list("channel", "read"))
        others = self.lines.filter(pk__lte=up_to).exclude(seat=self.seat.name).values_list("pk", "audience")
        return Counter(id for pk, audience in others if pk > marks.get(id := self._ids[audience], 0))


def talk_for(seat: Seat, after: str = "") -> Talk:
    ear = Ear(seat)
    last = ear.line(after).pk if after else 0
    lines = list(ear.lines.filter(pk__gt=last))
    unread = ear.unread(lines[-1].pk if lines else last)
    channels = [TalkChannel(each.id, each.name, each.hearers, unread[each.id]) for each in ear.channels]
    return Talk(channels, [ear.heard(line) for line in lines])


def say(credential: Credential, channel_id: str, text: str, key: str = "") -> SaidLine:
    seat, ear, label = credential.seat, Ear(credential.seat), secrets.token_hex(8)
    channel, text = ear.channel(channel_id), text.strip()
    if not text:
        raise Refusal("A line must have some text.")
    if len(text) > LONGEST_LINE:
        raise Refusal(f"The line has {len(text):,} characters, and the limit is {LONGEST_LINE:,}.")
    LINES.spend(seat.pk)
    with transaction.atomic():
        # Lines are stored one at a time, so that a reader who has one has all that came before it.
        list(GameSetup.objects.filter(pk=seat.game_id).select_for_update().values("pk"))
        if not Credential.objects.filter(pk=credential.pk).exists():
            raise Unidentified(REVOKED)
        own = Line.objects.filter(game_id=seat.game_id, seat=seat.name)
        if key and (repeated := own.filter(key=key).first()):
            if (repeated.audience, repeated.text) != (channel.audience, text):
                raise Conflict("That key was used for another line.")
            return ear.heard(repeated)
        if own.count() >= MOST_LINES:
            raise Conflict(f"A seat can say {MOST_LINES:,} lines in a game, and yours has.")
        said = {"audience": channel.audience, "text": text, "label": label, "key": key or label}
        line = Line.objects.create(game_id=seat.game_id, seat=seat.name, **said)
        transaction.on_commit(partial(machine.tell, seat.game_id, [seat.name, *channel.hearers], NEWS))
    return ear.heard(line)


def mark_read(seat: Seat, label: str) -> None:
    """The line's channel is read up to it. A mark never goes back."""
    ear = Ear(seat)
    line = ear.line(label)
    mark = {"seat": seat, "channel": ear.heard(line).channel}
    Mark.objects.get_or_create(defaults={"read": 0}, **mark)
    if Mark.objects.filter(read__lt=line.pk, **mark).update(read=line.pk):
        machine.tell(seat.game_id, [seat.name], NEWS)


def forget_player(seat: Seat) -> None:
    """Notes and whispers were for the person, not the seat. Whispers to a seat that nobody had taken wait for them."""
    if seat.joined:
        lines = Line.objects.filter(game_id=seat.game_id)
        lines.filter(audience=notes_of(seat)).delete()
        lines.filter(audience=whispers_of(seat)).update(audience=former_whispers_of(seat))
        Mark.objects.filter(seat=seat).delete()
