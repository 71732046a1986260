"""The fleets that a player may see.

A kept fleet names its designs by id, so it follows their changes. Each is looked up as the reader would look it up,
and so a fleet never shows a design that its reader could not open.
"""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from django.db import transaction
from msgspec import Meta
from msgspec.structs import replace

from shipyard import library, roster
from shipyard.library import Entry
from shipyard.models import StoredDesign, StoredFleet
from shipyard.models.owned import name_of_copy
from shipyard.rules.fleet import MOST_SQUADRONS, Fleet, Heading, Ships, Squadron, check_names
from tabletop.models import Player
from tabletop.refusals import Conflict, Missing

Id = Annotated[str, Meta(min_length=1, max_length=60)]


class SquadronPlan(Ships, frozen=True, kw_only=True):
    design: Id
    named_crew: Id | None = None
    """A crew of the owner's, which serves in the first of these ships."""


class FleetPlan(Heading, frozen=True, kw_only=True):
    squadrons: Annotated[tuple[SquadronPlan, ...], Meta(max_length=MOST_SQUADRONS)] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_names(self.squadrons)


class FleetEntry(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    plan: FleetPlan
    """As far as the reader may see it."""
    designs: dict[str, Entry]
    complete: bool
    """No squadron is left out because its design is private or deleted."""
    mine: bool = True
    shared: bool = False
    version: int = 1

    @property
    def fleet(self) -> Fleet:
        squadrons = tuple(
            Squadron(design=self.designs[each.design].design, count=each.count, names=each.names, crew=each.crew)
            for each in self.plan.squadrons
        )
        return Fleet(name=self.plan.name, limits=self.plan.limits, squadrons=squadrons)

    @property
    def private_designs(self) -> list[Entry]:
        return [entry for entry in self.designs.values() if not (entry.stock or entry.shared)]

    def whole(self) -> Fleet:
        if not self.complete:
            advice = "Open it and save it without them." if self.mine else "Ask its owner to share them."
            raise Conflict(f"Some of the designs in {self.plan.name} are private or have been deleted. {advice}")
        return self.fleet


def drafted(player: Player | None, plan: FleetPlan, id: str = "") -> FleetEntry:
    """A plan with those of its designs that the player can see."""
    return _furnished(plan, id, library.find_designs(player, (each.design for each in plan.squadrons)))


def _furnished(plan: FleetPlan, id: str, visible: dict[str, Entry]) -> FleetEntry:
    seen = tuple(each for each in plan.squadrons if each.design in visible)
    designs = {each.design: visible[each.design] for each in seen}
    return FleetEntry(id=id, plan=replace(plan, squadrons=seen), designs=designs, complete=seen == plan.squadrons)


def _entries(player: Player | None, rows: Sequence[StoredFleet]) -> list[FleetEntry]:
    plans = [msgspec.json.decode(row.document, type=FleetPlan) for row in rows]
    every = [squadron for plan in plans for squadron in plan.squadrons]
    crews = {each.id for each in roster.own_crews(player)} if any(s.named_crew for s in every) else set()
    visible, entries = library.find_designs(player, (s.design for s in every)), []
    for row, plan in zip(rows, plans, strict=True):
        squadrons = tuple(s if s.named_crew in crews else replace(s, named_crew=None) for s in plan.squadrons)
        entry = _furnished(replace(plan, squadrons=squadrons), row.id, visible)
        entries.append(replace(entry, mine=row.belongs_to(player), shared=row.shared, version=row.version))
    return entries


def _entry(player: Player | None, row: StoredFleet) -> FleetEntry:
    return _entries(player, [row])[0]


def own_fleets(player: Player | None) -> list[FleetEntry]:
    """The latest first."""
    return _entries(player, list(StoredFleet.owned_by(player)))


def find_fleet(player: Player | None, id: str) -> FleetEntry:
    return _entry(player, StoredFleet.readable(player, id))


def _document(player: Player | None, plan: FleetPlan) -> str:
    for index, squadron in enumerate(plan.squadrons):
        try:
            library.find_design(player, squadron.design)
            if squadron.named_crew:
                roster.find_crew(player, squadron.named_crew)
        except Missing as missing:
            raise Missing(f"Squadron {index + 1}: {missing}") from None
    return msgspec.json.encode(plan).decode()


def add_fleet(player: Player, plan: FleetPlan) -> FleetEntry:
    """A fleet that the player already has, to the letter, is not kept twice."""
    document = _document(player, plan)
    with transaction.atomic():
        row = StoredFleet.owned_by(player).filter(document=document).first()
        return _entry(player, row or StoredFleet.objects.create(owner=player, document=document))


def change_fleet(player: Player | None, id: str, plan: FleetPlan, version: int | None = None) -> FleetEntry:
    row = StoredFleet.writable(player, id)
    row.rewrite(_document(player, plan), version)
    return _entry(player, row)


def share_fleet(player: Player | None, id: str, *, shared: bool, designs: bool = False) -> FleetEntry:
    """Its private designs stay private unless `designs` says to share them too."""
    row = StoredFleet.writable(player, id)
    with transaction.atomic():
        if shared and designs:
            private = [entry.id for entry in _entry(player, row).private_designs]
            StoredDesign.owned_by(player).filter(id__in=private).update(shared=True)
        row.share(shared)
    return _entry(player, row)


def delete_fleet(player: Player | None, id: str) -> None:
    """Its designs stay."""
    StoredFleet.writable(player, id).delete()


def keep_fleet(player: Player, fleet: Fleet) -> FleetEntry:
    """Keeps a fleet that holds its own designs, and those designs with it."""
    with transaction.atomic():
        entries = library.keep_designs(player, [squadron.design for squadron in fleet.squadrons])
        squadrons = tuple(
            SquadronPlan(design=entry.id, count=each.count, names=each.names, crew=each.crew)
            for entry, each in zip(entries, fleet.squadrons, strict=True)
        )
        return add_fleet(player, FleetPlan(name=fleet.name, limits=fleet.limits, squadrons=squadrons))


def copy_fleet(player: Player, entry: FleetEntry) -> FleetEntry:
    """Someone else's fleet comes with private copies of its designs."""
    fleet = entry.whole()
    if entry.mine:
        return add_fleet(player, replace(entry.plan, name=name_of_copy(fleet.name)))
    return keep_fleet(player, fleet)
