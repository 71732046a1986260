"""What a viewer may know, built up from its own side's force and intelligence."""

from collections.abc import Iterator
from math import ceil

from campaign.rules import views
from campaign.rules.forces import Stance
from campaign.rules.sea import damage, rations, sequence, speeds, stores
from campaign.rules.sea.setup import SeaCharter, SeaSetup
from campaign.rules.sea.shapes import ClassView, HullView, SeaFleetView, SeaView
from campaign.rules.sea.stores import Hull
from campaign.rules.sea.watch import SeaFleet, SeaState, Watch
from campaign.rules.sea.words import task_words
from campaign.rules.shapes import FleetView, ForceView
from shipyard.rules.vessels.vessel import Vessel
from tabletop.rules.dice import Dice
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import SPECTATORS, Viewer


def on_paper(charter: SeaCharter, known: SeaState) -> Watch:
    """Nothing at sea is left to chance until there is a battle, so it needs no real dice."""
    watch = Watch(charter, known, Dice(b"", "rehearsal"))
    watch.cut_off = frozenset(_seen_blockaded(watch))
    return watch


def _seen_blockaded(watch: Watch) -> Iterator[Hex]:
    """The ports in which an enemy of their holders has just been seen on station, and unopposed."""
    for side, known in watch.intelligence.items():
        for at in known.sightings.keys() & watch.chart.harbours.keys():
            there = (s for s in known.sightings[at] if s.gone is None and s.turn >= watch.now)
            held = (s for s in there if s.stance is not Stance.EVADE and watch.hostile(s.side, watch.holder(at)))
            if not watch.is_contested(at) and any(watch.hostile(side, s.side) for s in held):
                yield at


def view(setup: SeaSetup, state: SeaState, viewer: Viewer) -> SeaView:
    charter = setup.charter
    known = state if viewer.lifted else SeaState(**views.known_to(charter.sides, state, viewer.side))
    watch = on_paper(charter, known)
    seen = SeaView(
        **views.view(watch, state, viewer, charter.goals, charter.options.turns),
        forces=tuple(_force(watch, side) for side in known.forces),
        options=charter.options,
    )
    seen.charter, seen.known = charter, known
    return seen


def spectate(setup: SeaSetup, state: SeaState) -> SeaView:
    return view(setup, state, Viewer(SPECTATORS, ""))


def _force(watch: Watch, side: str) -> ForceView[SeaFleetView, ClassView]:
    force = watch.forces[side]
    return ForceView(
        side=side,
        credits=force.credits,
        income=sequence.income(watch, side),
        upkeep=sum(rations.shore_bill(watch, fleet, watch.now + 1) or 0 for fleet in force.fleets.values()),
        fleets=tuple(_fleet(watch, fleet) for fleet in force.fleets.values()),
        depots=views.depots(watch, side),
        designs={
            key: ClassView(role=sheet.role or sheet.kind.label, tons=ceil(sheet.tonnes), full=stores.full_load(sheet))
            for key, sheet in force.designs.items()
        },
        letters=(),
    )


def _fleet(watch: Watch, fleet: SeaFleet) -> SeaFleetView:
    ships = watch.crewed(fleet)
    shown = tuple(_hull(sheet, hull) for sheet, hull in ships)
    return FleetView(
        **views.fleet(watch, fleet, watch.clashes),
        dated=watch.now,
        task_words=tuple(task_words(task, watch.label) for task in fleet.agenda),
        stocks=views.total(hull.stocks for hull in shown),
        full=views.total(stores.full_load(sheet) for sheet, _ in ships),
        ships=shown,
    )


def _hull(sheet: Vessel, hull: Hull) -> HullView:
    return HullView(
        name=hull.name,
        design=hull.design,
        stocks=stores.holdings(sheet, hull),
        crew=sheet.quality,
        speed=speeds.best_speed(sheet, hull),
        rations=rations.turns_of_rations(sheet, hull),
        hold_room=stores.hold_room(sheet, hull),
        status="stays at its base" if speeds.is_fixed(sheet) else "",
        damage=(*damage.notes(sheet, hull.condition), *["going hungry"] * bool(hull.hungry)),
    )
