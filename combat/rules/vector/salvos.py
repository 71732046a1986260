"""Salvos in flight. They move after all ships."""

from msgspec.structs import replace

from combat.rules.vector import house, steering
from combat.rules.vector.contacts import contact
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import BurntOut
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.ships import FAIR_GAME


def fly(fight: Fight) -> None:
    for salvo in fight.before.salvos.values():
        _home(fight, salvo)


def _home(fight: Fight, salvo: Salvo) -> None:
    """Ruling: a salvo steers by its side's plot, so it chases the ghost of a lost contact and cannot strike it."""
    target = fight.ships[salvo.target]
    mark = contact(target, fight.tracks[salvo.side][target.id])
    # The mark has already moved, so this round's drift is counted from where it was.
    vector = salvo.vector + steering.intercept(
        mark.at - mark.vector - salvo.at, mark.vector - salvo.vector, house.SALVO_THRUST
    )
    at = salvo.at + vector
    attacking = at == mark.at and mark.lost is None and mark.fate in FAIR_GAME
    if attacking or (salvo.rounds_left > 1 and mark.fate in FAIR_GAME):
        fight.salvos[salvo.id] = replace(
            salvo, at=at, vector=vector, rounds_left=salvo.rounds_left - 1, attacking=attacking
        )
    else:
        del fight.salvos[salvo.id]
        fight.tell(BurntOut(salvo.side, salvo.missiles), tuple(fight.tracks))
