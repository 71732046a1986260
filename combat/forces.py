"""Finding the ships that a player asks to fight with, as that player may see them."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.muster import MOST_FLEETS, Force, Terms
from combat.rulesets.mustering import MOST_SHIPS, check, mustered
from combat.rulesets.rulebook import Rulebook
from shipyard.fleets import Id, find_fleet
from shipyard.library import find_design
from shipyard.roster import find_crew
from shipyard.rules.crew import Quality
from shipyard.rules.fleet import Fleet, ShipName, Squadron
from tabletop.models import Player

SEATS = ("Spinward", "Trailing", *(f"Fleet {nth}" for nth in range(3, MOST_FLEETS + 1)))


class Pick(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A fleet, or some ships of one design: your own, a stock one or a shared one."""

    fleet: Id | None = None
    design: Id | None = None
    count: Annotated[int, Meta(ge=1, le=MOST_SHIPS, description="Of a design.")] = 1
    crew: Annotated[Id, Meta(description="A quality for every ship, or a crew of yours for the first.")] | None = None

    def __post_init__(self) -> None:
        if (self.fleet is None) == (self.design is None):
            raise ValueError("Give either `fleet` or `design`")
        if self.fleet and self.count != 1:
            raise ValueError("`count` goes with `design`; a fleet has its own numbers")


class SeatedPick(Pick, frozen=True, kw_only=True):
    seat: Annotated[ShipName, Meta(description=f"By default {', '.join(SEATS[:3])} and so on.")] | None = None
    side: Annotated[ShipName, Meta(description="Allies give the same one. By default, the seat's name.")] | None = None


class Found(NamedTuple):
    force: Force
    public: bool
    """Anyone could already learn its name."""


def find_force(player: Player | None, pick: Pick, seat: str, side: str | None = None) -> Found:
    crews = {}
    if pick.fleet:
        kept = find_fleet(player, pick.fleet)
        fleet, public = kept.whole(), kept.shared
        named = enumerate(squadron.named_crew for squadron in kept.plan.squadrons)
        crews = {index: find_crew(player, id).crew for index, id in named if id}
    else:
        entry = find_design(player, pick.design or "")
        fleet = Fleet(name=entry.design.name, squadrons=(Squadron(design=entry.design, count=pick.count),))
        public = entry.stock or entry.shared
    if pick.crew in list(Quality):
        fleet = replace(fleet, squadrons=tuple(replace(each, crew=Quality(pick.crew)) for each in fleet.squadrons))
        crews = {}
    elif pick.crew:
        crews[0] = find_crew(player, pick.crew).crew
    return Found(Force(seat=seat, side=side or seat, fleet=fleet, crews=crews), public)


def plan_battle(
    player: Player | None, book: Rulebook, picks: Sequence[SeatedPick], terms: Terms, computer: Collection[str]
) -> tuple[str, Any]:
    """The title and setup. All seats see the title, so between people it names nothing private."""
    found = [find_force(player, pick, pick.seat or seat, pick.side) for pick, seat in zip(picks, SEATS, strict=False)]
    forces = [each.force for each in found]
    check(book, forces, terms)
    alone = sum(force.seat not in computer for force in forces) <= 1
    title = " v ".join(force.fleet.name if public or alone else force.seat for force, public in found)
    return title, mustered(book, forces, terms)
