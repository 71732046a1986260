"""A player's trials. Nobody else can see one, since it names and replays the player's private ships."""

import secrets
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec import Meta, Struct

from combat import simulator
from combat.models import Battle, Replay, Trial
from combat.proving.contests import Contest
from combat.proving.figures import Figures, figures
from combat.proving.runner import runner
from combat.proving.tally import DRAWN, unpack_tally
from combat.rulesets import RULEBOOKS
from combat.shapes import AnyOptions, RulesetName
from tabletop.games import create_game
from tabletop.models import Credential, Player, Seat
from tabletop.refusals import Conflict, Missing, Unavailable
from tabletop.rules.codec import codec_for, pack
from tabletop.rules.ruleset import SPECTATORS

USUAL_GAMES, MOST_GAMES = 200, 10_000
LARGEST_SEED = 2**31 - 1
MOST_RUNNING = 2
MOST_KEPT = 200
"""Both are for one player."""
MOST_ON_THE_SERVER = 50


class TrialHeading(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    ruleset: RulesetName
    state: Trial.State
    games: int
    played: int
    created: datetime


class SeenTrial(TrialHeading, frozen=True, kw_only=True):
    seed: int
    options: AnyOptions
    note: Annotated[str, Meta(description="Why it stopped short.")]
    figures: Annotated[Figures | None, Meta(description="Of the battles played so far.")]


class TriedBattle(Struct, frozen=True):
    number: Annotated[int, Meta(description="Counted from 1.")]
    winner: str | None
    rounds: int


def _heading(row: Trial) -> dict[str, Any]:
    return {name: getattr(row, name) for name in TrialHeading.__struct_fields__}


def seen(row: Trial) -> SeenTrial:
    return SeenTrial(
        **_heading(row),
        seed=row.seed,
        options=msgspec.json.decode(row.options),
        note=row.note,
        figures=figures(unpack_tally(bytes(row.tally))) if row.played else None,
    )


def battles_of(row: Trial) -> list[TriedBattle]:
    tally = unpack_tally(bytes(row.tally))
    return [
        TriedBattle(number, None if winner == DRAWN else tally.sides[winner], rounds)
        for number, (winner, rounds) in enumerate(zip(tally.winners, tally.rounds, strict=True), 1)
    ]


def own_trials(player: Player | None) -> list[TrialHeading]:
    """The latest first."""
    rows = (
        Trial.objects.filter(owner=player).only(*TrialHeading.__struct_fields__).order_by("-created") if player else ()
    )
    return [TrialHeading(**_heading(row)) for row in rows]


def find_trial(player: Player | None, id: str) -> Trial:
    if player and id.isalnum() and (row := Trial.objects.filter(id=id, owner=player).defer("setup", "wanted").first()):
        return row
    raise Missing("There is no such trial, or it is private.")


def start_trial(player: Player, contest: Contest, games: int, seed: int | None, wanted: Struct) -> Trial:
    title, book, setup = contest
    row = Trial(
        owner=player,
        title=title,
        ruleset=book.name,
        rules_version=book.rules.VERSION,
        format=book.rules.FORMAT,
        setup=pack(setup),
        wanted=msgspec.json.encode(wanted).decode(),
        options=msgspec.json.encode(book.plain_options(setup.options)).decode(),
        seed=secrets.randbelow(1_000_000) if seed is None else seed,
        games=games,
        tally=pack(simulator.blank_tally(book.name, setup)),
        free_at=timezone.now(),
    )
    with transaction.atomic():
        list(Player.objects.filter(pk=player.pk).select_for_update())  # Requests that come together count in turn.
        _check_room(player)
        row.save(force_insert=True)
    runner.wake()
    return row


def _check_room(player: Player) -> None:
    running = Trial.objects.filter(state=Trial.State.RUNNING)
    if not settings.PROVING_WORKERS:
        raise Unavailable("This server runs no trials. `traveller simulate` does the same on your own computer.")
    if running.filter(owner=player).count() >= MOST_RUNNING:
        raise Conflict(f"You have {MOST_RUNNING} trials running. Wait for one to finish, or stop it.")
    if Trial.objects.filter(owner=player).count() >= MOST_KEPT:
        raise Conflict(f"You have {MOST_KEPT} trials, which is the limit. Delete some first.")
    if running.count() >= MOST_ON_THE_SERVER:
        raise Unavailable("The proving ground is full just now. Try again in a few minutes.")


def cancel_trial(player: Player | None, id: str) -> Trial:
    """The figures so far are kept. Cancelling one that is over changes nothing."""
    Trial.objects.filter(id=find_trial(player, id).id, state=Trial.State.RUNNING).update(state=Trial.State.CANCELLED)
    return find_trial(player, id)


def delete_trials(player: Player | None, id: str | None = None) -> None:
    """One, or else all that are over, with the battles that were opened from them."""
    rows = Trial.objects.filter(owner=player)
    rows = rows.filter(id=find_trial(player, id).id) if id else rows.exclude(state=Trial.State.RUNNING)
    rows.only("id").delete()


def replay(player: Player | None, id: str, number: int) -> str:
    """The id of a battle that the server plays again with the same dice. The trial's owner looks on."""
    row = find_trial(player, id)
    if not 1 <= number <= row.played:
        raise Missing(f"There is no battle {number}. This trial has played {row.played:,}.")
    opened = Replay.objects.filter(trial=row, number=number).values_list("battle", flat=True)
    if not opened.exists():
        with suppress(IntegrityError):  # A second click has opened it meanwhile.
            _open(row, number)
    return str(opened.get())


def _open(row: Trial, number: int) -> None:
    if not row.rules_hold:
        raise Conflict("The rules have been updated since this trial, so its battles would not go the same way.")
    setup = codec_for(row.ruleset).unpack_setup(bytes(row.setup), row.format)
    computer = [seat.name for seat in RULEBOOKS[row.ruleset].rules.seats(setup)]
    battle = Battle(kind=Battle.KIND, title=f"{row.title}, battle {number:,}", creator=row.owner)

    def admit_owner() -> None:
        Replay.objects.create(trial=row, number=number, battle=battle)
        seat = Seat.objects.create(game=battle, name=SPECTATORS, side="", joined=True)
        Credential.objects.create(seat=seat, kind=Credential.Kind.ONLOOKER, digest=row.owner.digest, player=row.owner)

    key = simulator.dice_key(row.seed, number - 1)
    create_game(battle, row.ruleset, setup, computer=computer, dice_key=key, alongside=admit_owner)
