"""What every reader of ships gives, and how it says no."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import ROUND_CEILING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules.design import Design
from shipyard.rules.digits import tidy
from shipyard.rules.fleet import Fleet
from shipyard.rules.record import CREDIT, MOST_AMOUNT
from shipyard.rules.sheet import sheet_of

MOST_SHIPS = 2_000

_DECODER = msgspec.json.Decoder(Design)
_BOUND = re.compile(r"Expected `int` ([<>])= (\d+)")


class Unreadable(Exception):
    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


class Imported(Struct, frozen=True, kw_only=True):
    design: Design
    line: int = 1
    count: int = 1
    """How many of the class the text lists."""
    assumed: tuple[str, ...] = ()


class Reading(Struct, frozen=True):
    ships: list[Imported]
    skipped: list[str] = []
    """What looked like a ship and was not taken as one."""
    fleet: Fleet | None = None
    """The whole of a fleet file."""


def within_bounds(design: Design) -> Design:
    """msgspec checks bounds when it decodes, and not when a struct is made in Python."""
    return _DECODER.decode(msgspec.json.encode(design))


def appraised(design: Design) -> Design:
    """With our own price noted beside the printed one, so that later additions can be charged for."""
    ours = sheet_of(design).sums.price
    if not design.printed or design.printed.price is None or ours > MOST_AMOUNT:
        return design
    return replace(design, printed=replace(design.printed, our_price=tidy(ours.quantize(CREDIT, ROUND_CEILING))))


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Puts a figure that no design can hold down to a line of the text."""
    try:
        yield
    except (ValueError, msgspec.ValidationError) as error:
        cause, _, place = str(error).partition(" - at `$")
        figure = place.strip(".`").removeprefix("printed.").replace("_", " ")
        if bound := _BOUND.fullmatch(cause):
            cause = f"It must be at {'most' if bound[1] == '<' else 'least'} {int(bound[2]):,}"
        raise Unreadable(line, f"This ship's {figure or 'design'} cannot be right. {cause}.") from error
    except ArithmeticError as error:
        raise Unreadable(line, "One of this ship's figures is far too large.") from error


def check_count(ships: int) -> None:
    if ships > MOST_SHIPS:
        raise Unreadable(None, f"There are more than {MOST_SHIPS:,} ships, which is the limit for one import.")
