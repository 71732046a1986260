"""The shapes of the choices and the preview: all that a screen needs in order to hold no rule."""

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.surface.geometry import Point
from combat.rules.surface.orders import FireOrder, Load, Plot
from combat.rules.surface.standing import Job


class Limits(Struct, frozen=True, kw_only=True):
    """A vessel turns first and then runs straight. So it can end its move anywhere in the fan that reaches from
    `least_run` to `most_run` metres, and `turn` degrees to either side of its course."""

    turn: int
    least_speed: int
    most_speed: int
    least_run: int
    most_run: int
    lowest: int
    highest: int
    """Heights go by steps of 10 m."""


class GearChoice(Struct, frozen=True, kw_only=True):
    key: str
    """The field of `Gear`."""
    label: str
    effect: str
    most: int | None = None
    """The metres of cable, by steps of 10. None for a switch."""


class PlotChoice(Struct, frozen=True, kw_only=True):
    limits: Limits
    """With the gear and the height that it has now."""
    held: str | None
    """Why it cannot make way, if it cannot."""
    gear: list[GearChoice]
    tows: list[str]
    """The friends that it could have in tow."""
    quarries: list[str]
    """The contacts that it could reach if they held on. Any other in sight may be named too."""
    levels: dict[str, int]
    """The heights with a name of their own that it can reach in this move."""


class Aim(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One weapon against one target."""

    weapon: int
    target: str
    range: int
    why_not: str | None = None
    """If there is a reason, nothing below is given."""
    band: str | None = None
    odds: Odds | None = None
    """For each mount. A depth bomb's are those of guessing the depth, and its `needs` is 0."""
    penetration: int = 0
    pierces: bool = False
    """There is some part of the target that it can get through."""
    nets: bool = False
    """The target's nets stop 12 hits in 20 from this side."""


class Coverage(Struct, frozen=True, kw_only=True):
    """Where one of a vessel's weapons reaches."""

    arcs: list[tuple[int, int]]
    """Each from and to, in degrees clockwise from the bow."""
    bands: list[int]
    """The metres at which short, medium, long and extreme range end. A weapon that is dropped has none."""


class DropChoice(Struct, frozen=True, kw_only=True):
    load: Load
    target: str
    odds: Odds
    """That it has any effect."""
    most: int


class Forecast(Struct, frozen=True, kw_only=True):
    """Where flooding and fire lead if no more hits come, and the same orders are given each turn."""

    free: int
    """Maintenance crew, and the gunners who are not firing."""
    hands: dict[Job, int]
    """As they would be shared out."""
    wanted: dict[Job, int]
    """The hands beyond which a job gains nothing."""
    flooding: int
    """Boxes that will be marked this turn."""
    fire: int
    """Its level after this turn."""
    rudder: float | None
    """The chance of mending it."""
    sinks_in: int | None
    """Turns, of which this is the first."""
    explodes_in: int | None
    text: str
    """Such as "sinks in 4 turns" or "holding"."""


class FireChoice(Struct, frozen=True, kw_only=True):
    held: str | None
    """Why it cannot fire at all, if it cannot."""
    aims: list[Aim]
    """Each ready weapon against each of the nearest contacts. A preview gives those against any other."""
    drops: list[DropChoice]
    abandon: bool


class Choices(Struct, frozen=True, kw_only=True):
    """By vessel. `plot` and `fire` are filled only at a stop that covers that phase."""

    plot: dict[str, PlotChoice] = {}
    fire: dict[str, FireChoice] = {}
    coverage: dict[str, list[Coverage]] = {}
    """For every vessel and contact in view, in the order of the weapons on its sheet."""
    forecasts: dict[str, Forecast] = {}
    """For the side's vessels that leak, burn or cannot steer, if no gun fires."""
    ahead: dict[str, Point] = {}
    """Where each contact in sight will be after the next move, if it holds on."""


class Danger(Struct, frozen=True, kw_only=True):
    """Something that a plot would run into. A contact is taken to hold its course and speed."""

    kind: str
    """One of grounding, collision, ram, balloons, tether_mines, drogue, edge."""
    at: Point
    other: str | None = None
    chance: float = 1.0
    hits: int = 0
    """Waterline or lifter boxes that it would most likely lose."""
    hits_to_other: int = 0
    fatal: bool = False
    text: str


class Passage(Struct, frozen=True, kw_only=True):
    plot: Plot
    """The legal plot nearest to the draft, with its course, speed, height and gear filled in."""
    limits: Limits
    """With that gear and that height."""
    track: list[Point]
    """From where it is to where it ends, which is short of the full move if it grounds."""
    course: int
    """On which it ends. It is not the plot's when it steers for a quarry."""
    dangers: list[Danger]
    reaches: bool | None
    """Whether it meets its quarry, if that holds on."""
    water: int
    """The depth where it ends."""
    needs_water: int
    faults: list[str]


class Gunnery(Struct, frozen=True, kw_only=True):
    order: FireOrder
    """As it would be carried out, with every shot and drop filled in."""
    shots: list[Aim]
    """One for each of that order's shots."""
    aims: list[Aim]
    """Each ready weapon against the draft's `target` and the targets of its shots."""
    forecast: Forecast
    faults: list[str]


class Preview(Struct, frozen=True, kw_only=True):
    """For each vessel that the draft names."""

    plot: dict[str, Passage] = {}
    fire: dict[str, Gunnery] = {}
