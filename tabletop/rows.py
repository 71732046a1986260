"""The rows of a new game, and of the subgames that a change calls for. Both are written in the caller's transaction."""

from collections.abc import Collection

from tabletop import hooks
from tabletop.deadlines import start_clock
from tabletop.models import Entry, Game, GameSetup, Seat
from tabletop.rules.ruleset import REFEREE
from tabletop.statements import insert
from tabletop.tables import Change


def insert_game(game: Game, opened: Change, joined: Collection[str | None], *, referee: bool) -> list[Seat]:
    match, computer = opened.table.fixture.match, opened.table.roster.computer
    for column, value in opened.table.standing().items():
        setattr(game, column, value)
    game.save(force_insert=True)
    rules = {"ruleset": match.ruleset.NAME, "format": match.ruleset.FORMAT}
    insert(GameSetup, [{"game_id": game.pk, **rules, "packed": opened.table.fixture.packed, "dice_key": match.key}])
    insert(Entry, [opened.entry()])
    return Seat.objects.bulk_create(
        Seat(game=game, name=name, side=side, computer=name in computer, joined=name in {*computer, *joined})
        for name, side in (match.sides | ({REFEREE: ""} if referee else {})).items()
    )


def insert_subgames(change: Change) -> None:
    if not change.subgames:
        return
    host_id = change.table.fixture.id
    refereed = Seat.objects.filter(game_id=host_id, name=REFEREE).exists()
    for new in change.subgames:
        fixture = new.opened.table.fixture
        game = Game(id=fixture.id, kind=new.kind, title=fixture.title, host_id=host_id, call=new.call, sealed=True)
        insert_game(game, new.opened, {*fixture.match.sides, REFEREE}, referee=refereed)
        if new.opened.table.conduct.clock:
            start_clock(game.pk)
    hooks.arrived(new.opened.table for new in change.subgames)
