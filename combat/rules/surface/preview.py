"""What a draft would give: each vessel's track and what lies on it, its shots, and its damage control."""

from collections.abc import Iterator, Mapping
from itertools import product

from combat.rules.surface import fire_orders, helm
from combat.rules.surface.cables import within
from combat.rules.surface.collisions import FRAIL_TONS, Party, collision_hits, grounding_hits, handling, they_strike
from combat.rules.surface.contacts import Contact, contact, silhouette
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage_control import forecast
from combat.rules.surface.geometry import Approach, Run, approach
from combat.rules.surface.movement import can_collide, grounding_point, towed_run
from combat.rules.surface.offers import Danger, Gunnery, Passage, Preview
from combat.rules.surface.orders import FireOrder, Plot
from combat.rules.surface.seat_orders import ordered, settle
from combat.rules.surface.setup import Phase, water_needed
from combat.rules.surface.tasks import task
from combat.rules.surface.view import View
from shipyard.rules.digits import counted
from shipyard.rules.vessels.vessel import Quality
from tabletop.rules.ruleset import Orders


def preview(view: View, draft: Orders) -> Preview:
    plots, fires = (draft.get(phase) or {} for phase in Phase)
    gunners, targets = ordered(view, Phase.FIRE), view.targets()
    return Preview(
        plot=_passages(view, plots) if plots else {},
        fire={id: _gunnery(view, gunners[id], order, targets) for id, order in fires.items() if id in gunners},
    )


def _gunnery(view: View, craft: Craft, draft: FireOrder, targets: list[Contact]) -> Gunnery:
    order = fire_orders.filled(view, craft, draft, targets)
    named = dict.fromkeys([draft.target, *(shot.target for shot in (*(draft.shots or ()), *(order.shots or ())))])
    lines = {target.id: fire_orders.line(view, craft, target) for id in named if (target := view.target(id))}
    return Gunnery(
        order=order,
        shots=[lines[shot.target].aim(shot.weapon, shot.depth) for shot in order.shots or ()],
        aims=[] if fire_orders.held(craft) else fire_orders.aims(craft, list(lines.values())),
        forecast=forecast(craft, order),
        faults=list(fire_orders.faults(view, craft, draft)),
    )


def _passages(view: View, draft: Mapping[str, Plot]) -> dict[str, Passage]:
    options, plots = view.options, settle(view, Phase.PLOT, draft)[0]
    others = {c.id: contact(c) for c in view.ships.values() if not c.fate} | {t.id: t for t in view.targets()}
    runs = {id: helm.holding_on(options, view.ships.get(id) or other) for id, other in others.items()}
    laid = {id: helm.run_of(options, view.ships[id], plot, runs.get(plot.quarry or "")) for id, plot in plots.items()}
    runs |= {id: run for id, (run, _, _) in laid.items()}
    runs |= {
        plot.gear.tow: towed_run(view.ships[plot.gear.tow], runs[id]) for id, plot in plots.items() if plot.gear.tow
    }
    passages = {}
    for id in (id for id in draft if id in plots):
        craft, plot, run = view.ships[id], plots[id], runs[id]
        shoal = helm.grounds_at(view.chart, craft, run)
        met = [
            (meeting.moment, danger)
            for other in others.values()
            if other.id not in (id, craft.tug, plot.gear.tow)
            and (meeting := approach(run, runs[other.id], view.cm))
            and meeting.moment < (shoal or 2)
            for danger in _met(view, craft, plot, run, other, runs[other.id], meeting)
        ]
        dangers = [danger for _, danger in sorted(met, key=lambda each: each[0])]
        end = grounding_point(run, shoal) if shoal else run.end
        if shoal:
            hits = grounding_hits(options, craft, run.start.distance(run.end))
            text = f"It runs aground, and loses {_loss(craft, hits)}."
            dangers.append(Danger(kind="grounding", at=end, hits=hits, fatal=hits >= craft.boxes_left, text=text))
        elif not view.chart.holds(end):
            dangers.append(Danger(kind="edge", at=end, text="It leaves the chart, and the battle."))
        passages[id] = Passage(
            plot=plot,
            limits=helm.limits(view, craft, plot.gear, plot.height),
            track=[run.start, end],
            course=laid[id][1],
            dangers=dangers,
            reaches=laid[id][2] if plot.quarry else None,
            water=view.chart.sounding(end),
            needs_water=water_needed(craft.sheet, run.height),
            faults=list(helm.faults(view, craft, draft[id])),
        )
    return passages


def _loss(craft: Craft, hits: int) -> str:
    lost = "all" if hits >= craft.boxes_left else f"{hits:,}"
    return f"{lost} of its {counted(craft.boxes_left, 'box', 'boxes')}"


def _met(
    view: View, craft: Craft, plot: Plot, run: Run, other: Contact, theirs: Run, meeting: Approach
) -> Iterator[Danger]:
    at, rise, hostile = run.at(meeting.moment), run.height - theirs.height, other.side != craft.side
    if can_collide(run, theirs, view.cm):
        yield _collision(view, craft, other, plot.ram == other.id, run, meeting)
    for kind, fouls, text in (
        ("balloons", within(other.balloons, rise), _cabled("barrage balloons", other, other.balloons)),
        ("tether_mines", hostile and within(other.tether_mines, rise), _cabled("mines", other, other.tether_mines)),
        ("drogue", hostile and within(other.drogue, -rise), f"It passes under the drogue torpedo of {other.name}."),
    ):
        if fouls and meeting.net_move:
            yield Danger(kind=kind, at=at, other=other.id, text=text)


def _cabled(what: str, owner: Contact, cable: int) -> str:
    return f"It flies into the {what} of {owner.name}, which reach up to {owner.height + cable:,} m."


def _collision(view: View, craft: Craft, other: Contact, ramming: bool, run: Run, meeting: Approach) -> Danger:
    """An enemy's crew is taken to be trained. The hits are those of the likeliest way in which the two strike."""
    size, friend = 0 if ramming else craft.figures.size, view.ships.get(other.id)
    own = handling(craft, other.size).chance
    theirs = (handling(friend, size) if friend else task(Quality.TRAINED, size=size)).chance
    ways = [
        (
            (own if one else 1 - own) * (theirs if two else 1 - theirs),
            Party(silhouette(craft.sheet), ramming, one),
            Party(other.sheet, False, two),
        )
        for one, two in product((True, False), repeat=2)
    ]
    strikes = [way for way in ways if they_strike(way[1], way[2])]
    chance, (_, us, them) = round(sum(way[0] for way in strikes), 4), max(strikes, key=lambda way: way[0])
    hits = collision_hits(view.options, us, them, meeting.net_move)
    dealt = collision_hits(view.options, them, us, meeting.net_move)
    verb = "ram" if ramming else "collide with"
    frail = craft.sheet.displacement <= FRAIL_TONS
    ours = "is destroyed" if frail else f"loses {_loss(craft, hits)}"
    others = "is destroyed" if other.sheet.displacement <= FRAIL_TONS else f"loses {dealt:,}"
    return Danger(
        kind="ram" if ramming else "collision",
        at=run.at(meeting.moment),
        other=other.id,
        chance=chance,
        hits=hits,
        hits_to_other=dealt,
        fatal=frail or hits >= craft.boxes_left,
        text=f"{chance:.0%} to {verb} {other.name}. It {ours}, and {other.name} {others}.",
    )
