"""Plots: what a vessel can be told to do in one move, and the run that follows."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from combat.rules.surface import house
from combat.rules.surface.chart import Chart
from combat.rules.surface.contacts import Contact
from combat.rules.surface.craft import Craft, halved
from combat.rules.surface.gear import gear_faults, tow_fault, usable
from combat.rules.surface.geometry import Point, Run, intercept, swing
from combat.rules.surface.offers import Limits
from combat.rules.surface.options import HEIGHT_CM, Options, speed_for
from combat.rules.surface.orders import Gear, Plot
from combat.rules.surface.setup import water_needed
from combat.rules.surface.view import View
from shipyard.rules.vessels.vessel import Kind

NIMBLE = (Kind.AIRCRAFT, Kind.GRAV)
"""House: they take any speed at once, since they can circle or hover."""


def held(craft: Craft) -> str | None:
    """Why it cannot make way of its own."""
    if craft.tug:
        return "It is in tow."
    if craft.stuck_fast or craft.aground:
        return "It is aground, and must be towed off." if craft.stuck_fast else "It is aground."
    return None if craft.figures.speed else "It has no means of moving."


def tow_halvings(tug: Decimal, towed: Decimal) -> int:
    return int(towed // (5 * tug))


def top_speed(ships: Mapping[str, Craft], craft: Craft, gear: Gear, height: int) -> int:
    sheet, top = craft.sheet, 0 if held(craft) else craft.figures.speed
    if height < 0 and top:
        snorkelling = gear.snorkel and height == -house.PERISCOPE_DEPTH
        best = (sheet.speed + sheet.submerged_speed) // 2 if snorkelling else sheet.submerged_speed
        top = -(-top * best // sheet.speed)
    halvings = 2 * gear.nets + bool(gear.drogue)
    if gear.tow and gear.tow in ships:
        halvings += tow_halvings(sheet.tonnes, ships[gear.tow].sheet.tonnes)
    return halved(top, halvings)


def climb_cost(options: Options, rise: int) -> int:
    """The metres of its move that a flyer gives up: a centimetre for each one climbed or each two dived."""
    steps = rise // HEIGHT_CM
    return (steps if steps > 0 else (1 - steps) // 2) * options.cm


def run_length(options: Options, craft: Craft, speed: int, height: int) -> int:
    cost = climb_cost(options, height - craft.height) if craft.sheet.kind.flies else 0
    return max(0, options.move(speed) - cost)


def turning_limit(craft: Craft) -> int:
    """Ruling: a vessel at rest can be worked round to any course, so one that has run into something can get clear."""
    if held(craft):
        return 0
    return house.turning_limit(craft.sheet.tonnes) if craft.speed else 180


def _speeds(craft: Craft, top: int) -> tuple[int, int]:
    step = craft.sheet.speed if craft.sheet.kind in NIMBLE else house.speed_change(craft.sheet.speed)
    most = min(top, craft.speed + step)
    return min(most, max(0, craft.speed - step)), most


def _heights(view: View, craft: Craft, gear: Gear) -> tuple[int, int]:
    if craft.sheet.kind.flies:
        steps = view.options.move(_speeds(craft, top_speed(view.ships, craft, gear, 0))[1]) // view.cm
        lowest = max(HEIGHT_CM, craft.height - 2 * steps * HEIGHT_CM)
        return lowest, max(lowest, min(craft.figures.ceiling, craft.height + steps * HEIGHT_CM))
    if craft.sheet.kind is not Kind.SUBMARINE:
        return 0, 0
    floor = min(craft.sheet.depth, view.chart.sounding(craft.at) - water_needed(craft.sheet, 0))
    lowest = max(craft.height - house.DIVE, -(floor // HEIGHT_CM * HEIGHT_CM))
    return min(lowest, craft.height), min(0, craft.height + house.DIVE)


def limits(view: View, craft: Craft, gear: Gear, height: int) -> Limits:
    """For the legal height that is nearest to the one given."""
    lowest, highest = _heights(view, craft, gear)
    height = max(lowest, min(highest, height))
    least, most = _speeds(craft, top_speed(view.ships, craft, gear, height))
    if craft.sheet.kind.flies and height != craft.height:
        cost = climb_cost(view.options, height - craft.height)
        least = max(least, min(most, speed_for(cost - view.cm // 2) - 1))
        while least < most and view.options.move(least) < cost:
            least += 1
    return Limits(
        turn=turning_limit(craft),
        least_speed=least,
        most_speed=most,
        least_run=run_length(view.options, craft, least, height),
        most_run=run_length(view.options, craft, most, height),
        lowest=lowest,
        highest=highest,
    )


def nearest_legal(view: View, craft: Craft, plot: Plot) -> tuple[Plot, Limits]:
    """The plot with its course, speed, height and gear filled in, each brought within what the vessel can do."""
    gear = usable(craft, plot.gear or craft.gear)
    if gear.tow is not None and tow_fault(craft, view.ships.get(gear.tow)):
        gear = replace(gear, tow=None)
    height = craft.height if plot.height is None else plot.height
    within = limits(view, craft, gear, height)
    height = max(within.lowest, min(within.highest, height))
    quarry = view.target(plot.quarry)
    course, speed = plot.course, plot.speed
    if course is None:
        point = plot.toward or (quarry.at if quarry else craft.at)
        course = craft.course if point == craft.at else craft.at.bearing(point)
    turn = max(-within.turn, min(within.turn, swing(craft.course, course)))
    course = (craft.course + turn) % 360
    if speed is None and plot.toward:
        # How far along this course the point lies.
        ahead = craft.at.along(swing(course, craft.at.bearing(plot.toward)) % 360, craft.at.distance(plot.toward))
        cost = climb_cost(view.options, height - craft.height) if craft.sheet.kind.flies else 0
        speed = speed_for(max(0, ahead.y - craft.at.y) + cost)
    elif speed is None:
        speed = within.most_speed if quarry else craft.speed
    legal = Plot(
        course=course,
        speed=max(within.least_speed, min(within.most_speed, speed)),
        height=height,
        ram=plot.ram if quarry else None,
        over=plot.over if quarry and not plot.ram else None,
        gear=gear,
        helm=plot.helm,
    )
    return legal, within


def _span(least: int, most: int) -> str:
    return f"{most:,}" if least == most else f"from {least:,} to {most:,}"


def faults(view: View, craft: Craft, plot: Plot) -> Iterator[str]:
    legal, within = nearest_legal(view, craft, plot)
    if plot.gear:
        yield from gear_faults(view.ships, craft, plot.gear)
    if plot.ram and plot.over:
        yield "It can ram or pass over, but not both."
    if plot.quarry is not None and not view.target(plot.quarry):
        yield "Its quarry is not an enemy in sight."
    if plot.height not in (None, legal.height):
        yield f"Its height must be {_span(within.lowest, within.highest)} m."
    if plot.course not in (None, legal.course):
        yield held(craft) or f"It can turn at most {within.turn}° from its course of {craft.course}°."
    elif plot.speed not in (None, legal.speed):
        yield held(craft) or f"Its speed must be {_span(within.least_speed, within.most_speed)} km/h."


def homing(craft: Craft, metres: int, quarry: Run) -> Point | None:
    """Where a run of that length ends, if it can be turned to meet the quarry on the way."""
    end = intercept(craft.at, metres, quarry) if metres else None
    return end if end and abs(swing(craft.course, craft.at.bearing(end))) <= turning_limit(craft) else None


def run_of(options: Options, craft: Craft, plot: Plot, quarry: Run | None = None) -> tuple[Run, int, bool]:
    """The run of a legal plot, its course, and whether it meets the quarry."""
    height, course = plot.height or 0, plot.course or 0
    metres = run_length(options, craft, plot.speed or 0, height)
    if quarry and (end := homing(craft, metres, quarry)):
        return Run(craft.at, end, height), craft.at.bearing(end), True
    return Run(craft.at, craft.at.along(course, metres), height), course, False


def holding_on(options: Options, other: Contact | Craft) -> Run:
    return Run(other.at, other.at.along(other.course, options.move(other.speed)), other.height)


def grounds_at(chart: Chart, craft: Craft, run: Run) -> float | None:
    return chart.strikes(run.start, run.end, water_needed(craft.sheet, run.height))
