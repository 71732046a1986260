"""What is put to the test: a scenario, two fleets or two flotillas. It needs no Django."""

from collections.abc import Mapping, Sequence
from math import dist, log10
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.muster import Flotilla, Force, Terms
from combat.rulesets import RULEBOOKS, find_rulebook
from combat.rulesets.mustering import check, mustered, usual_rulebook
from combat.rulesets.rulebook import Rulebook, amended, refusing
from combat.rulesets.scenario import Scenario
from shipyard.rules.vessels.vessel import Vessel
from tabletop.refusals import Refusal
from tabletop.rules.ruleset import REFEREE, SPECTATORS

LONGEST_NAME = 50
MOST_VESSELS = 50

FOR_VESSELS = [book for book in RULEBOOKS.values() if book.trial_of_vessels]


class Contest(NamedTuple):
    title: str
    book: Rulebook
    setup: Any

    def varied(self, options: Mapping[str, Any], round_limit: int | None) -> "Contest":
        """Options that are not given stay as they are."""
        setup = self.book.arranged(self.setup, options=self.book.plain_options(self.setup.options) | dict(options))
        return self._replace(setup=amended(setup, round_limit=round_limit) if round_limit else setup)


def of_scenario(scenario: Scenario, ruleset: str | None = None) -> Contest:
    if ruleset not in (None, scenario.ruleset):
        raise Refusal(f"This scenario is for the {scenario.ruleset} ruleset, and cannot be played under another.")
    return Contest(scenario.title, RULEBOOKS[scenario.ruleset], scenario.setup())


def of_fleets(forces: Sequence[Force], ruleset: str | None) -> Contest:
    """By default, under the first ruleset that has room. A design may be tried though it breaks a design rule."""
    names = _side_names([_fleet_name(force) for force in forces])
    forces = [replace(force, seat=name, side=name) for force, name in zip(forces, names, strict=True)]
    book, terms = find_rulebook(ruleset) if ruleset else usual_rulebook(forces), Terms(allow_rule_breaking=True)
    check(book, forces, terms)
    return Contest(" v ".join(names), book, mustered(book, forces, terms))


def of_vessels(flotillas: Sequence[Flotilla], ruleset: str | None) -> Contest:
    book = find_rulebook(ruleset) if ruleset else FOR_VESSELS[0]
    if not book.trial_of_vessels:
        others = " or ".join(other.name for other in FOR_VESSELS)
        raise Refusal(f"Vessels cannot fight under the {book.name} ruleset. Choose {others}.")
    names = _side_names([_numbered(each.vessel.name, each.count) for each in flotillas])
    with refusing():
        setup = book.trial_of_vessels([replace(each, seat=name) for each, name in zip(flotillas, names, strict=True)])
    return Contest(" v ".join(names), book, setup)


def nearest_vessel(vessel: Vessel, others: Mapping[str, Vessel]) -> str:
    """The armed one that is closest in period, size and armament, and at home in the same element."""

    def weight(of: Vessel) -> tuple[float, float]:
        guns = sum(weapon.count * (weapon.penetration + weapon.concussion) for weapon in of.weapons)
        return log10(of.tonnes + 1), log10(guns + 1)

    def unlikeness(other: Vessel) -> tuple[bool, bool, float]:
        gap = abs(other.tech_level - vessel.tech_level) / 3 + dist(weight(other), weight(vessel))
        return other == vessel or not other.weapons, other.kind.flies != vessel.kind.flies, gap

    return min(others, key=lambda id: unlikeness(others[id]))


def _fleet_name(force: Force) -> str:
    fleet = force.fleet
    one_class = len(fleet.squadrons) == 1 and fleet.name == fleet.squadrons[0].design.name
    return _numbered(fleet.name, fleet.ships) if one_class else fleet.name


def _numbered(name: str, count: int) -> str:
    return f"{count} × {name}" if count > 1 else name


def _side_names(wanted: Sequence[str]) -> list[str]:
    """Each side goes by the name of its ships. Namesakes are lettered."""
    names = [" ".join(name.split())[:LONGEST_NAME].strip() for name in wanted]
    if len({name.casefold() for name in names}) == len(names) and {"", REFEREE, SPECTATORS}.isdisjoint(names):
        return names
    return [f"{name} {chr(ord('A') + nth)}".strip() for nth, name in enumerate(names)]
