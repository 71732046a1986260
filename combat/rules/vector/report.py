"""The summing-up of a finished battle."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from combat.rules.checks import Luck, chance, succeeds
from combat.rules.vector import events as e
from combat.rules.vector import gunnery_events as guns
from combat.rules.vector.figures import Figures
from combat.rules.vector.ships import Fate
from combat.rules.vector.view import View
from shipyard.rules.ammunition import expended
from shipyard.rules.weapons import Weapon
from tabletop.rules.events import Event, Record
from tabletop.rules.hexes import Hex


class ShipReport(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    class_name: str
    fate: Fate | None
    figures: Figures
    track: list[Hex]
    beam_attacks: int
    beam_hits: int
    missiles_launched: int
    missiles_shot_down: int
    sand_cast: int


class Report(Struct, frozen=True):
    rounds: int
    ships: list[ShipReport]
    luck: dict[str, Luck]


def report(view: View, records: Sequence[Record[Event]]) -> Report:
    tracks: dict[str, list[Hex]] = {}
    tally: Counter[tuple[str | None, str]] = Counter()
    luck = {ship.side: Luck() for ship in view.ships.values()}
    for event in (record.event for record in records if not record.echo):
        match event:
            case e.Moved():
                tracks.setdefault(event.ship, [event.origin]).append(event.to)
            case guns.Attack():
                tally.update({(event.ship, "attacks"): 1, (event.ship, "hits"): event.hits})
            case guns.Launched() | guns.Expended():
                tally[event.ship, "launched"] += event.missiles
            case guns.PointDefence():
                tally[event.ship, "kills"] += event.kills
        if (
            isinstance(event, guns.Attack | guns.Dodge | guns.PointDefence | guns.Evasion | guns.Strike)
            and event.needs is not None
        ):
            side = luck[event.side if isinstance(event, guns.Strike) else view.ships[event.ship or ""].side]
            side.checks += 1
            side.passed += succeeds(sum(event.dice), event.needs)
            side.expected += chance(event.needs)
    ships = [
        ShipReport(
            id=ship.id,
            name=ship.name,
            side=ship.side,
            class_name=ship.profile.name,
            fate=ship.fate,
            figures=ship.figures,
            track=tracks.get(ship.id, [ship.at]),
            beam_attacks=tally[ship.id, "attacks"],
            beam_hits=tally[ship.id, "hits"],
            missiles_launched=tally[ship.id, "launched"],
            missiles_shot_down=tally[ship.id, "kills"],
            sand_cast=expended(ship.condition, Weapon.SAND),
        )
        for ship in view.ships.values()
    ]
    return Report(view.round, ships, luck)
