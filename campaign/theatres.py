"""All that the pages and the API know of a kind of campaign. It needs no Django."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.rules.battles import sea_marks, star_marks
from campaign.rules.battles.marks import Marks
from campaign.rules.ledger import Measure
from campaign.rules.meetings import Fate, Kind, Result, Survivor
from campaign.rules.sea import ruleset as sea
from campaign.rules.sea import stores
from campaign.rules.sea.meetings import SeaResult, VesselAfter
from campaign.rules.stars import goods as star_goods
from campaign.rules.stars import ruleset as stars
from campaign.rules.stars.meetings import ShipAfter, StarResult
from campaign.scenarios.scenario import AnyFile
from campaign.scenarios.sea import SeaFile, sea_setup
from campaign.scenarios.stars import StarFile, star_setup
from tabletop.rules.ruleset import AnyRuleset, register


@dataclass(frozen=True, kw_only=True)
class Theatre:
    rules: AnyRuleset
    title: str
    turn: str
    """Its word for one."""
    measures: Mapping[str, Measure]
    file: type[AnyFile]
    setup: Callable[[Any], Any]
    """Of a file. It raises ValueError."""
    chart: Callable[[Any], Any]
    """Of a setup: the map, which everyone knows, and which has a `label` for any hex."""
    manual: tuple[str, ...]
    """The pages of docs/, without ".md", that make up /rules/NAME/."""

    battles: Mapping[Kind, str]
    """Those between which the referee can choose."""
    fates: tuple[Fate, ...]
    result: type[Result]
    survivor: type[Survivor]
    marks: Callable[[Any, Any], Marks]
    marked: Callable[[Any, Any, Mapping[str, int]], Any]

    @property
    def name(self) -> str:
        return str(self.file.__struct_config__.tag)


STARS = Theatre(
    rules=stars,
    title="Star campaign",
    turn="week",
    measures=star_goods.MEASURES,
    file=StarFile,
    setup=star_setup,
    chart=lambda setup: setup.charter.star_map,
    manual=("campaigns", "rules-campaign", "sectors", "campaign-files"),
    battles={Kind.VECTOR: "vector battle", Kind.LINE: "line battle"},
    fates=tuple(Fate),
    result=StarResult,
    survivor=ShipAfter,
    marks=star_marks.marks,
    marked=star_marks.marked,
)

SEA = Theatre(
    rules=sea,
    title="Sea campaign",
    turn="turn",
    measures=stores.MEASURES,
    file=SeaFile,
    setup=sea_setup,
    chart=lambda setup: setup.charter.chart,
    manual=("campaign-sea",),
    battles={},
    fates=tuple(fate for fate in Fate if fate is not Fate.JUMPED),
    result=SeaResult,
    survivor=VesselAfter,
    marks=sea_marks.marks,
    marked=sea_marks.marked,
)

THEATRES = {theatre.name: theatre for theatre in (STARS, SEA)}


def theatre_of(rules: AnyRuleset) -> Theatre:
    return next(theatre for theatre in THEATRES.values() if theatre.rules is rules)


def register_theatres() -> None:
    for theatre in THEATRES.values():
        register(theatre.rules)
