"""The scenarios that a player may see: their own, the built-in ones and any shared with them by link."""

from collections.abc import Iterator
from reprlib import repr as abridged
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from combat.models import StoredScenario
from combat.rulesets import RULEBOOKS
from combat.rulesets.rulebook import Rulebook
from combat.rulesets.scenario import Fault
from combat.scenarios import Scenario, ScenarioError, built_in
from combat.scenarios.faults import Faulty, faults, shaped
from combat.scenarios.files import MOST_BYTES, read_scenario
from combat.scenarios.revising import revised
from combat.scenarios.writing import plain, write_scenario
from shipyard.rules.vessels.vessel import Vessel
from shipyard.vessel_library import own_vessels
from tabletop.models import Player
from tabletop.refusals import Missing, Oversized, Refusal
from tabletop.rules.ruleset import Problem

_TEXT = "file"


class ScenarioEntry(Struct, frozen=True, kw_only=True):
    id: str
    scenario: Scenario
    built_in: bool = False
    mine: bool = False
    shared: bool = False
    version: int = 1

    @property
    def rulebook(self) -> Rulebook:
        return RULEBOOKS[self.scenario.ruleset]


def problem(fault: Fault) -> Problem:
    """Its subject is the way to the value, such as "seats.0.ships.1.at"."""
    return Problem(f"{fault}.", subject=".".join(map(str, fault.path)))


def playable(scenario: Scenario) -> Scenario:
    if found := faults(scenario):
        raise Refusal(*map(problem, found))
    return scenario


def vessels_of(player: Player | None) -> Iterator[Vessel]:
    """The latest last, so that of two with one name it is the one that counts."""
    yield from (entry.vessel for entry in reversed(own_vessels(player)))


def from_json(data: Any, author: Player | None = None) -> Scenario:
    try:
        return shaped(data).supplied(vessels_of(author))
    except Faulty as faulty:
        raise Refusal(*map(problem, faulty.faults)) from None


def uploaded(data: bytes, name: str, author: Player | None) -> Scenario:
    try:
        return read_scenario(data, name, vessels_of(author))
    except ScenarioError as error:
        raise Refusal(str(error)) from None


def _document(scenario: Scenario, text: str) -> str:
    """Whatever is kept can be downloaded and uploaded again. A file with comments is kept beside its values."""
    text = revised(text, playable(scenario))
    if len(text.encode() or write_scenario(scenario)) > MOST_BYTES:
        raise Oversized(f"As a file, a scenario may be at most {MOST_BYTES // 1000} kB.")
    return msgspec.json.encode({"format": scenario.format} | plain(scenario) | ({_TEXT: text} if text else {})).decode()


def _text(row: StoredScenario) -> str:
    return str(msgspec.json.decode(row.document).get(_TEXT, ""))


def _commented(player: Player | None, entry: ScenarioEntry) -> str:
    return "" if entry.built_in else _text(StoredScenario.readable(player, entry.id))


def file_of(player: Player | None, entry: ScenarioEntry) -> str:
    return _commented(player, entry) or write_scenario(entry.scenario).decode()


def _entry(row: StoredScenario, *, mine: bool = True) -> ScenarioEntry:
    scenario = shaped({key: value for key, value in msgspec.json.decode(row.document).items() if key != _TEXT})
    return ScenarioEntry(id=row.id, scenario=scenario, mine=mine, shared=row.shared, version=row.version)


def built_in_scenarios() -> list[ScenarioEntry]:
    return [ScenarioEntry(id=id, scenario=scenario, built_in=True) for id, scenario in built_in().items()]


def own_scenarios(player: Player | None) -> list[ScenarioEntry]:
    """The latest first."""
    return [_entry(row) for row in StoredScenario.owned_by(player)]


def find_scenario(player: Player | None, id: str) -> ScenarioEntry:
    if scenario := built_in().get(id):
        return ScenarioEntry(id=id, scenario=scenario, built_in=True)
    try:
        row = StoredScenario.readable(player, id)
    except Missing:
        others = ", ".join(built_in())
        raise Missing(f"There is no scenario called {abridged(id)}, or it is private. Built in: {others}.") from None
    return _entry(row, mine=row.belongs_to(player))


def wanted_scenario(player: Player | None, given: str | dict[str, Any], ruleset: str | None = None) -> Scenario:
    """The playable scenario that a request names by its id, or gives whole."""
    try:
        found = find_scenario(player, given).scenario if isinstance(given, str) else from_json(given, player)
    except Missing as missing:
        raise Refusal(*missing.problems) from None
    if ruleset not in (None, found.ruleset):
        raise Refusal(f"This scenario is for the {found.ruleset} ruleset. Leave `ruleset` out.")
    return playable(found)


def _own_row(player: Player | None, id: str) -> StoredScenario:
    return StoredScenario.writable(player, id, stock=id in built_in())


def add_scenario(player: Player, scenario: Scenario, text: str = "") -> ScenarioEntry:
    """`text` is the file that it came from."""
    return _entry(StoredScenario.objects.create(owner=player, document=_document(scenario, text)))


def add_upload(player: Player, scenario: Scenario, upload: bytes) -> ScenarioEntry:
    return add_scenario(player, scenario, upload.decode("utf-8-sig").replace("\r\n", "\n"))


def copy_scenario(player: Player, entry: ScenarioEntry) -> ScenarioEntry:
    copy = replace(entry.scenario, title=f"{entry.scenario.title[:53]} (copy)")
    return add_scenario(player, copy, _commented(player, entry))


def change_scenario(
    player: Player | None, id: str, scenario: Scenario, version: int | None = None, text: str = ""
) -> ScenarioEntry:
    row = _own_row(player, id)
    row.rewrite(_document(scenario, text or _text(row)), version)
    return _entry(row)


def share_scenario(player: Player | None, id: str, *, shared: bool) -> ScenarioEntry:
    row = _own_row(player, id)
    row.share(shared)
    return _entry(row)


def delete_scenario(player: Player | None, id: str) -> None:
    """Battles that were started from it go on."""
    _own_row(player, id).delete()
