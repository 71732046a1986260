"""Salvos in flight. They move after all ships, and those that chase salvos move last."""

from msgspec.structs import replace

from combat.rules.vector import house, steering
from combat.rules.vector.contacts import Contact, contact
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import BurntOut
from combat.rules.vector.salvo import Salvo
from combat.rules.vector.ships import FAIR_GAME
from combat.rules.vector.worlds import fallen, in_the_way
from tabletop.rules.hexes import Hex


def fly(fight: Fight) -> None:
    marks: dict[tuple[str, str], Contact] = {}
    for salvo in sorted(fight.before.salvos.values(), key=lambda s: (s.target not in fight.ships, s.rounds_left)):
        if salvo.target not in fight.ships:
            _move(fight, salvo, fight.salvos.get(salvo.target), solid=True)
            continue
        key = salvo.side, salvo.target
        if key not in marks:
            marks[key] = contact(fight.ships[salvo.target], fight.tracks[salvo.side][salvo.target])
        # Ruling: a salvo steers by its side's plot, so it chases the ghost of a lost contact and cannot strike it.
        mark = marks[key]
        _move(fight, salvo, mark if mark.fate in FAIR_GAME else None, solid=mark.lost is None)


def _homing(salvo: Salvo, mark: Contact | Salvo) -> Hex:
    # The mark has already moved, so this round's drift is counted from where it was.
    burn = steering.intercept(mark.at - mark.vector - salvo.at, mark.vector - salvo.vector, house.SALVO_THRUST)
    return salvo.at + salvo.vector + burn


def _move(fight: Fight, salvo: Salvo, mark: Contact | Salvo | None, *, solid: bool) -> None:
    to = salvo.plot or (_homing(salvo, mark) if mark else None)
    if to is None:
        return _end(fight, salvo, None)
    attacking = mark is not None and solid and to == mark.at
    world = in_the_way(fight.worlds, salvo.at, to)
    # A ship that has landed can still be struck.
    if world and not (attacking and world.holds(to)):
        return _end(fight, salvo, world.name)
    if not attacking and salvo.rounds_left <= 1:
        return _end(fight, salvo, None)
    vector, fall = fallen(fight.worlds, salvo.at, to - salvo.at, salvo.fall)
    fight.salvos[salvo.id] = replace(
        salvo, at=to, vector=vector, fall=fall, plot=None, rounds_left=salvo.rounds_left - 1, attacking=attacking
    )
    return None


def _end(fight: Fight, salvo: Salvo, world: str | None) -> None:
    del fight.salvos[salvo.id]
    fight.tell(BurntOut(salvo.side, salvo.missiles, world), tuple(fight.tracks))
