"""Who hears what. Reading, writing and telling the sockets all go by this one list."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop.models import Seat


class Channel(NamedTuple):
    id: str
    name: str
    audience: str
    """What its lines are stored under."""
    hearers: list[str]
    """The other seats that can read it."""
    earlier: str = ""
    """For the referee, what whispers with the seat's former players are stored under."""


def whispers_of(seat: Seat) -> str:
    return f"whisper:{seat.name}"


def former_whispers_of(seat: Seat) -> str:
    return f"former:{seat.name}"


def notes_of(seat: Seat) -> str:
    return f"notes:{seat.name}"


def channels_of(seat: Seat, seats: Sequence[Seat]) -> list[Channel]:
    others = [each for each in seats if each != seat and not each.is_spectators]
    channels = [Channel("table", "Table", "table", [each.name for each in others])]
    if seat.is_referee:
        channels += [
            Channel(whispers_of(each), each.name, whispers_of(each), [each.name], former_whispers_of(each))
            for each in others
        ]
    else:
        if allies := [each.name for each in others if each.side == seat.side and not each.is_referee]:
            channels.append(Channel("side", "Side", f"side:{seat.side}", allies))
        channels += [
            Channel("referee", "Referee", whispers_of(seat), [each.name]) for each in others if each.is_referee
        ]
    return [*channels, Channel("notes", "Notes", notes_of(seat), [])]
