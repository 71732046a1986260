"""A star campaign's file, and its setup."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from campaign.rules.sectors.generator import generate_sector
from campaign.rules.sectors.joining import MOST_FILES, joined
from campaign.rules.sectors.reader import SectorReading, read_sector
from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sides import Name, Side
from campaign.rules.stars.goods import MEASURES
from campaign.rules.stars.orders import StarTask
from campaign.rules.stars.setup import (
    MOST_DESIGNS,
    Charter,
    Defences,
    DepotPlan,
    FleetPlan,
    Fortification,
    Options,
    Outfit,
    Particulars,
    Setup,
    ShipPlan,
)
from campaign.scenarios.homelands import homelands
from campaign.scenarios.parts import Parts, fault
from campaign.scenarios.scenario import CampaignFile, Count, DesignId, Names, Place, ShipEntry
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Design
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.record import Record
from shipyard.stock import stock_designs

MOST_BAD_LINES = 5


class SectorText(Record, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=200)] = ""
    """For a file that does not name its sector."""
    text: str
    """The contents of a sector or subsector file, in any format that `traveller sector` reads."""


class Chart(Record, frozen=True, kw_only=True):
    """Either `sectors`, or a `seed` from which subsectors are generated."""

    sectors: Annotated[tuple[SectorText, ...], Meta(max_length=MOST_FILES)] = ()
    skip_bad_lines: bool = False
    """Leave out a line of `sectors` that cannot be read as a world, and do not refuse the file for it."""
    seed: Annotated[str, Meta(min_length=1, max_length=200)] | int | None = None
    subsectors: Annotated[str, Meta(pattern=r"\A[A-P]{1,16}\Z")] = "A"
    name: Annotated[str, Meta(max_length=60)] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.sectors) == (self.seed is not None):
            raise ValueError("Give either `sectors` or `seed`")


class StarshipEntry(ShipEntry, Particulars, frozen=True, kw_only=True):
    design: DesignId
    count: Count | None = None
    names: Names = ()
    crew: Quality | Crew = Quality.AVERAGE
    """A quality, or the crew of the first of these ships, whose quality the others share."""

    def without(self, seats: Collection[str]) -> Self:
        return replace(self, posts={post: seat for post, seat in self.posts.items() if seat not in seats})


class DefencesEntry(Fortification, frozen=True, kw_only=True):
    at: Place


class StarFile(CampaignFile[StarshipEntry], frozen=True, kw_only=True, tag="stars"):
    map: Chart
    designs: Annotated[dict[DesignId, Design], Meta(max_length=MOST_DESIGNS)] = {}
    defences: Annotated[tuple[DefencesEntry, ...], Meta(max_length=5_000)] = ()
    options: Options = Options()


def _readings(chart: Chart) -> Iterator[SectorReading]:
    for nth, sector in enumerate(chart.sectors):
        path, name = ("map", "sectors", nth), sector.name or "The sector"
        try:
            reading = read_sector(sector.text, sector.name)
        except Unreadable as error:
            raise fault(path, f"{name}, {error}") from None
        if reading.skipped and not chart.skip_bad_lines:
            lines = " ".join(f"{name}, {each}" for each in reading.skipped[:MOST_BAD_LINES])
            raise fault(path, f"{lines} Mend the file, or choose to skip bad lines")
        yield reading


def star_map(chart: Chart) -> StarMap:
    if chart.seed is not None:
        return StarMap((generate_sector(chart.seed, "".join(sorted(set(chart.subsectors))), chart.name),))
    return joined(list(_readings(chart)))


def star_setup(file: StarFile) -> Setup:
    """Raises ValueError, which is Faulty if it can say where in the file."""
    chart = star_map(file.map)
    parts = Parts(file, chart.find, stock_designs() | file.designs, MEASURES)
    sides = parts.sides(homelands(chart, file.sides, [parts.named_holdings(nth) for nth in range(len(file.sides))]))
    defences = tuple(
        Defences(**dict[str, Any](asdict(each), at=parts.place(each.at, "defences", nth, "at")))
        for nth, each in enumerate(file.defences)
    )
    charter = Charter(star_map=chart, sides=sides, goals=parts.goals(), defences=defences, options=file.options)
    return Setup(charter=charter, outfits={side.name: _outfit(parts, nth, side) for nth, side in enumerate(sides)})


def _outfit(parts: Parts[Design], nth: int, side: Side) -> Outfit:
    entry, (designs, keys) = parts.file.sides[nth], parts.designs(nth)
    fleets = (
        FleetPlan(ships=tuple(_ships(fleet.pop("ships"), keys)), **fleet)
        for fleet in parts.fleets(nth, side, keys, StarTask)
    )
    depots = tuple(DepotPlan(at=at, stocks=stock) for at, stock in parts.depots(nth))
    return Outfit(
        credits=entry.credits,
        stipend=entry.stipend,
        fleet_budget=entry.fleet_budget,
        designs=designs,
        fleets=tuple(fleets),
        depots=depots,
    )


def _ships(named: Sequence[tuple[Name, StarshipEntry]], keys: dict[str, str]) -> Iterator[ShipPlan]:
    last = None
    for name, entry in named:
        crew = entry.crew if isinstance(entry.crew, Crew) else Crew(quality=entry.crew)
        given = {field: getattr(entry, field) for field in Particulars.__struct_fields__}
        given["crew"], last = Crew(quality=crew.quality) if entry is last else crew, entry
        yield ShipPlan(name=name, design=keys[entry.design], **given)
