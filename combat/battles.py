"""Starting a battle."""

from collections.abc import Collection
from typing import Any

from combat.models import Battle
from tabletop.conduct import UNTIMED, Conduct
from tabletop.games import create_game
from tabletop.models import Player


def create_battle(
    title: str,
    ruleset_name: str,
    setup: Any,
    *,
    computer: Collection[str] = (),
    creator: Player | None = None,
    creator_seat: str | None = None,
    conduct: Conduct = UNTIMED,
    referee: bool = False,
) -> Battle:
    """The battle, at its first stop. Raises a Refusal if a seat is named that the setup does not have."""
    battle = Battle(kind=Battle.KIND, title=title, creator=creator)
    create_game(
        battle, ruleset_name, setup, computer=computer, creator_seat=creator_seat, conduct=conduct, referee=referee
    )
    return battle
