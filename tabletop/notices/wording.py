"""What a notice says. A webhook's channel may be read by the enemy, so it says only what every seat knows."""

from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse

from tabletop.loading import table_of
from tabletop.notices.models import Notice


class Words(NamedTuple):
    subject: str
    text: str
    link: str
    deadline: datetime | None = None


class Undelivered(Exception):
    """Its message is for the player, and names the cause."""


def own_link(name: str, *args: str) -> str:
    return f"{settings.OWN_URL}{reverse(name, args=args)}"


def words_of(notice: Notice) -> Words:
    game, seat = notice.game, notice.seat
    link = f"{settings.OWN_URL}{game.get_absolute_url()}"
    if notice.kind == Notice.Kind.INVITATION:
        return Words(f"Invitation: {game.title}", f"You are invited to play {seat}.", f"{settings.OWN_URL}/games/")
    if outcome := game.finished and table_of(game).position.status.outcome:
        verdict = "It is a draw." if outcome.winner is None else f"Victory for {outcome.winner}."
        return Words(f"Game over: {game.title}", f"{verdict} {outcome.reason}", link)
    heading = "Your move" if notice.kind == Notice.Kind.MOVE else "Deadline near"
    when = f"round {game.round}, {game.phase.replace('_', ' ')}"
    if table_of(game).fixture.hosts:
        when = f"turn {game.round}"
    text = f"{seat} is awaited in {when}."
    return Words(f"{heading}: {game.title}", text, link, game.deadline)


def trial_words() -> Words:
    return Words("A test from Traveller Table", "Your notices will arrive like this.", own_link("notices:settings"))


def confirmation_words(token: str) -> Words:
    text = "To be told here when it is your move, open this link. If you did not ask for that, do nothing."
    return Words("Confirm your notices from Traveller Table", text, own_link("notices:confirm", token))
