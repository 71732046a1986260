"""A challenge: a battle that waits for a friend to bring their own ships, so that neither sees the other's."""

from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.forces import SEATS, Pick, find_force
from combat.models import Battle, Challenge
from combat.muster import Force, Terms
from combat.rulesets import RULEBOOKS, USUAL, find_rulebook
from combat.rulesets.mustering import check, mustered, settled
from combat.shapes import AnyOptions, AnyStops, RulesetName
from tabletop.conduct import MISSES, UNTIMED, Clock, Conduct, Misses
from tabletop.deadlines import start_clock
from tabletop.games import create_game, seat_player
from tabletop.models import Player
from tabletop.refusals import Conflict, Forbidden, Missing

CHALLENGER, OPPONENT = SEATS[:2]
MOST_LISTED = 10
TAKEN = "Someone else has already accepted this challenge."


class NewChallenge(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ships: Pick
    ruleset: RulesetName = USUAL.name
    terms: Terms = Terms()
    stops: AnyStops | None = None
    options: AnyOptions = {}
    clock: Clock | None = None
    misses: Misses = MISSES
    referee: Annotated[bool, Meta(description="The challenger gets the link, among the battle's invitations.")] = False
    message: Annotated[str, Meta(max_length=300, description="For your friend, such as what to bring.")] = ""


class Offer(Struct, frozen=True, kw_only=True, tag_field="format", tag=1):
    """What is stored. The challenger's ships are as they were when the challenge was made."""

    force: Force
    terms: Terms
    ruleset: str = "vector"
    stops: str | None
    options: dict[str, Any] = {}
    conduct: Conduct = UNTIMED
    referee: bool = False
    message: str


class SeenChallenge(Struct, frozen=True, kw_only=True):
    """It says nothing of the challenger's ships."""

    id: str
    terms: Terms
    ruleset: RulesetName
    stops: AnyStops | None
    options: AnyOptions
    clock: Clock | None
    misses: Misses
    referee: bool
    message: str
    mine: bool
    open: bool
    battle: str | None
    """Its id once the challenge is accepted, for its two players."""


def _offer(row: Challenge) -> Offer:
    return msgspec.json.decode(row.document, type=Offer)


def _setup(offer: Offer, opponent: Force) -> Any:
    book = RULEBOOKS[offer.ruleset]
    setup = mustered(book, [offer.force, opponent], offer.terms)
    return book.arranged(setup, offer.stops, offer.options, by_web=offer.conduct.by_web)


def _seen(player: Player | None, row: Challenge) -> SeenChallenge:
    offer, asker = _offer(row), player.pk if player else 0
    return SeenChallenge(
        id=row.id,
        terms=offer.terms,
        ruleset=offer.ruleset,
        stops=offer.stops,
        options=offer.options,
        clock=offer.conduct.clock,
        misses=offer.conduct.misses,
        referee=offer.referee,
        message=offer.message,
        mine=asker == row.challenger_id,
        open=row.opponent_id is None,
        battle=row.battle_id if asker in (row.challenger_id, row.opponent_id) else None,
    )


def _row(id: str) -> Challenge:
    if id.isalnum() and (row := Challenge.objects.filter(id=id).first()):
        return row
    raise Missing("There is no such challenge. It may have been withdrawn.")


def find_challenge(player: Player | None, id: str) -> SeenChallenge:
    return _seen(player, _row(id))


def open_challenges(player: Player | None) -> list[SeenChallenge]:
    """The player's own, the latest first."""
    rows = Challenge.objects.filter(challenger=player, opponent=None).order_by("-created")
    return [_seen(player, row) for row in rows[:MOST_LISTED]] if player else []


def make_challenge(player: Player, wanted: NewChallenge) -> SeenChallenge:
    book, force = find_rulebook(wanted.ruleset), find_force(player, wanted.ships, CHALLENGER).force
    check(book, [force], wanted.terms)
    offer = Offer(
        force=force,
        terms=settled(book, wanted.terms),
        ruleset=book.name,
        stops=wanted.stops,
        options=msgspec.to_builtins(book.read_options(wanted.options)),
        conduct=Conduct(clock=wanted.clock, misses=wanted.misses),
        referee=wanted.referee,
        message=wanted.message,
    )
    # It is tried now, since whoever accepts could not mend the terms.
    setup = _setup(offer, replace(force, seat=OPPONENT, side=OPPONENT))
    offer = replace(offer, stops=setup.stops if book.stops else None)
    return _seen(player, Challenge.objects.create(challenger=player, document=msgspec.json.encode(offer).decode()))


def accept_challenge(player: Player, id: str, ships: Pick) -> SeenChallenge:
    """Accepting again gives the same battle."""
    row = _row(id)
    if row.challenger_id == player.pk:
        raise Conflict("This challenge is your own. Send its link to a friend.")
    if row.opponent_id is None:
        offer, force = _offer(row), find_force(player, ships, OPPONENT).force
        check(RULEBOOKS[offer.ruleset], [force], offer.terms)
        setup = _setup(offer, force)
        with suppress(_Forestalled):
            _begin(row, offer, setup, player)
        row = _row(id)
    if row.opponent_id != player.pk:
        raise Conflict(TAKEN)
    return _seen(player, row)


class _Forestalled(Exception):
    """Another request accepted the challenge first."""


def _begin(row: Challenge, offer: Offer, setup: Any, player: Player) -> None:
    battle = Battle(kind=Battle.KIND, title="Challenge", creator=row.challenger)

    # In the battle's own transaction, or the challenger could invite themselves into the seat while it stood empty.
    def seat_opponent() -> None:
        if not Challenge.objects.filter(id=row.id, opponent=None).update(opponent=player, battle=battle):
            raise _Forestalled
        battle.seats.filter(name=OPPONENT).update(joined=True)
        seat_player(battle.seats.get(name=OPPONENT), player)
        start_clock(battle.pk)

    create_game(
        battle,
        offer.ruleset,
        setup,
        creator_seat=CHALLENGER,
        conduct=offer.conduct,
        referee=offer.referee,
        alongside=seat_opponent,
    )


def withdraw_challenge(player: Player | None, id: str) -> None:
    if not find_challenge(player, id).mine:
        raise Forbidden("Only whoever made a challenge can withdraw it.")
    if not Challenge.objects.filter(id=id, opponent=None).delete()[0]:
        raise Conflict("The challenge has been accepted, and the battle has begun.")
