"""The answer to a program that has made a game."""

from django.http import HttpRequest
from msgspec import Struct

from tabletop.models import Game
from tabletop.rules.ruleset import REFEREE
from tabletop.seating import issue_keys
from tabletop.web.origins import join_url


class SeatKeys(Struct):
    name: str
    side: str
    computer: bool
    token: str
    join_url: str


class NewGame(Struct):
    id: str
    seats: list[SeatKeys]
    referee: SeatKeys | None = None


def hand_over(request: HttpRequest, game: Game) -> NewGame:
    """Issues every seat's token and link."""
    seats = [
        SeatKeys(seat.name, seat.side, seat.computer, token, join_url(request, game, invitation))
        for seat, token, invitation in issue_keys(game.seats.all())
    ]
    referee = next((seat for seat in seats if seat.name == REFEREE), None)
    return NewGame(game.pk, [seat for seat in seats if seat is not referee], referee)
