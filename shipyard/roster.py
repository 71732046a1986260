"""The crews that a player keeps. Nobody else can see them."""

import msgspec

from shipyard.models import StoredCrew
from shipyard.rules.crew import Crew
from tabletop.models import Player


class CrewEntry(msgspec.Struct, frozen=True):
    id: str
    version: int
    crew: Crew


def _entry(row: StoredCrew) -> CrewEntry:
    return CrewEntry(row.id, row.version, msgspec.json.decode(row.document, type=Crew))


def own_crews(player: Player | None) -> list[CrewEntry]:
    return [_entry(row) for row in StoredCrew.owned_by(player)]


def find_crew(player: Player | None, id: str) -> CrewEntry:
    return _entry(StoredCrew.own(player, id))


def add_crew(player: Player, crew: Crew) -> CrewEntry:
    return _entry(StoredCrew.objects.create(owner=player, document=msgspec.json.encode(crew).decode()))


def change_crew(player: Player | None, id: str, crew: Crew, version: int | None = None) -> CrewEntry:
    row = StoredCrew.own(player, id)
    row.rewrite(msgspec.json.encode(crew).decode(), version)
    return _entry(row)


def delete_crew(player: Player | None, id: str) -> None:
    StoredCrew.own(player, id).delete()
