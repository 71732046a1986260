"""From fleets to the setup of a battle under any ruleset that takes them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from combat.muster import Force, Terms, faults, size
from combat.rulesets import RULEBOOKS
from combat.rulesets.rulebook import Muster, Rulebook, refusing
from tabletop.refusals import Refusal

FOR_FLEETS = [book for book in RULEBOOKS.values() if book.muster]


def muster_of(book: Rulebook) -> Muster:
    if not book.muster:
        others = " or ".join(other.name for other in FOR_FLEETS)
        raise Refusal(f"Starships cannot fight under the {book.name} ruleset. Choose {others}.")
    return book.muster


_ROOMIEST = max(FOR_FLEETS, key=lambda book: muster_of(book).most_ships)
MOST_SHIPS = muster_of(_ROOMIEST).most_ships


def too_large(book: Rulebook, forces: Sequence[Force]) -> Iterator[str]:
    muster, limit = muster_of(book), f"A {book.title.lower()} takes at most"
    sides = dict.fromkeys(force.side for force in forces)
    if len(sides) > muster.most_sides:
        yield f"{limit} {muster.most_sides} sides, and this one has {len(sides)}."
    for side in sides:
        ships, mounts = size(force for force in forces if force.side == side)
        if ships > muster.most_ships:
            yield f"{limit} {muster.most_ships:,} ships a side, and this one has {ships:,}."
        elif mounts > muster.most_mounts:
            yield f"{limit} {muster.most_mounts:,} turrets and bays a side, and this one has {mounts:,}."


def _with_room(forces: Sequence[Force]) -> list[Rulebook]:
    return [book for book in FOR_FLEETS if not any(too_large(book, forces))]


def usual_rulebook(forces: Sequence[Force]) -> Rulebook:
    """The first that is meant for fleets of this size, or else any that takes them, or else the roomiest."""
    ships, books = max(force.fleet.ships for force in forces), _with_room(forces) or [_ROOMIEST]
    return next((book for book in books if ships <= muster_of(book).usual_ships), books[0])


def check(book: Rulebook, forces: Sequence[Force], terms: Terms) -> None:
    problems = list(too_large(book, forces))
    if problems and (others := _with_room(forces)):
        problems[-1] += f" A {others[0].title.lower()} has room."
    if problems := list(dict.fromkeys([*problems, *faults(forces, terms)])):
        raise Refusal(*problems)


def settled(book: Rulebook, terms: Terms) -> Terms:
    return replace(terms, round_limit=terms.round_limit or muster_of(book).round_limit)


def mustered(book: Rulebook, forces: Sequence[Force], terms: Terms) -> Any:
    """The setup, for forces that have passed `check`."""
    with refusing():
        return muster_of(book).setup(forces, settled(book, terms))
