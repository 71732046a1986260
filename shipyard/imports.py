"""Reading ships for a player, and keeping them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from shipyard.rules.exchange.reading import Imported, Unreadable
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.fleet import MOST_SQUADRONS, Fleet, Squadron
from tabletop.refusals import Refusal


@contextmanager
def reading_of(source: str = "") -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        message = str(error)
        raise Refusal(f"{source}: {message}" if source else message[0].upper() + message[1:]) from None


def as_fleet(ships: Sequence[Imported], name: str, original: Fleet | None = None) -> Fleet:
    """With as many of each class as the text lists. A fleet file's own names and limits stay."""
    if len(ships) > MOST_SQUADRONS:
        raise Refusal(f"A fleet has at most {MOST_SQUADRONS} classes, and there are {len(ships):,} here.")
    squadrons = tuple(Squadron(design=ship.design, count=ship.count) for ship in ships)
    name = one_line(name) or (original.name if original else f"{ships[0].design.name[:74]} fleet")
    fleet = replace(original, name=name) if original else Fleet(name=name, squadrons=squadrons)
    return msgspec.json.decode(msgspec.json.encode(fleet), type=Fleet)
