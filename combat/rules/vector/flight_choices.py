"""The pilot's options, and the course that a plot would give."""

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import jump
from combat.rules.checks import Odds
from combat.rules.vector import craft, jumping, maneuver, piloting
from combat.rules.vector.orders import Intent, JumpOrder, Plot
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.standing import Helm
from combat.rules.vector.view import View
from combat.rules.vector.worlds import fallen, in_the_way
from shipyard.rules.crew import Skill
from shipyard.rules.digits import counted
from tabletop.rules.hexes import Hex, disc

ROUNDS_SHOWN = 3


class PlotChoices(Struct, frozen=True, kw_only=True, omit_defaults=True):
    thrust: int
    reach: list[Hex]
    intents: tuple[Intent, ...]
    craft: tuple[str, ...] = ()
    """Aboard, and ready to launch."""
    parsecs: tuple[int, ...] = ()
    """The jumps that it can make."""
    why_no_jump: str | None = None


class JumpPreview(Struct, frozen=True):
    diameters: int | None
    """From the nearest world when it jumps, if it coasts after this plot. The checks are for that place."""
    rounds_to_go: int
    """After the round of the plot."""
    round: int
    """The round in which it jumps, if the order stands."""
    checks: dict[str, Odds]
    """Empty for a jump that needs none."""


class Course(Struct, frozen=True, kw_only=True):
    thrust: int
    speed: int
    track: list[Hex]
    """Where the ship will be this round and, if it then coasts, in the next few. Gravity is included."""
    warning: str | None
    """That the track ends on a world, and how."""
    mark: str | None
    """The name of what its intent follows."""
    ranges: dict[str, list[int]]
    """To each listed contact along the track, if the contact coasts."""
    diameters: list[int]
    """From the nearest world along the track. Empty where no world hinders a jump."""
    piloting: Odds | None
    """For a ram or a quick docking."""
    jump: JumpPreview | None


def plots(view: View, ship: Ship) -> PlotChoices:
    counter = ship.counter
    possible = {
        Intent.ORBIT: bool(view.worlds),
        Intent.LAND: any(not piloting.why_not_land(ship, world) for world in view.worlds),
    }
    intents = tuple(intent for intent in Intent if possible.get(intent, True))
    why_no_jump = jumping.why_not(ship, JumpOrder())
    jumps = () if why_no_jump else range(ship.profile.jump + 1)
    return PlotChoices(
        thrust=ship.reach,
        reach=[counter + burn for burn in disc(ship.reach)],
        intents=intents if ship.thousandths else (),
        craft=tuple(each.id for each in craft.aboard(view, ship)),
        parsecs=tuple(parsecs for parsecs in jumps if not jumping.why_not(ship, JumpOrder(parsecs=parsecs))),
        why_no_jump=why_no_jump,
    )


def carried(ship: Ship) -> Plot | None:
    """What of last round's plot stands until it is changed. Standing orders outrank a bare intent."""
    last = ship.last_plot
    if not (last.jump or last.board or (last.intent and ship.helm == Helm())):
        return None
    to = last.to if last.intent else None
    return replace(last, to=to, undock=False, transfer=None, launch=(), helm=None)


def course(view: View, ship: Ship, plot: Plot) -> Course:
    plot = maneuver.salvaged(view, ship, plot)
    under_way, ship = ship.last_plot.jump, replace(ship, last_plot=plot)
    mark = maneuver.chart(view).mark(ship, plot)
    burn = piloting.burn(ship, plot, mark, view.worlds)
    track, warning = _track(view, ship, ship.vector + burn)
    ranges = {
        contact.id: [at.distance(contact.at + contact.vector * n) for n, at in enumerate(track, 1)]
        for contact in view.listed(ship)
        if not contact.fate or (mark and mark.id == contact.id)
    }
    diameters = (jumping.diameters(view.worlds, at) for at in track)
    return Course(
        thrust=burn.length,
        speed=(ship.vector + burn).length,
        track=track,
        warning=warning,
        mark=mark.name if mark else None,
        ranges=ranges,
        diameters=[int(out) for out in diameters if out < jumping.DEEP_SPACE],
        piloting=ship.check(Skill.PILOT).odds if plot.quick or plot.intent is Intent.RAM else None,
        jump=_jump(view, ship, plot.jump, track, under_way) if plot.jump else None,
    )


def _track(view: View, ship: Ship, vector: Hex) -> tuple[list[Hex], str | None]:
    at, fall = ship.at, ship.fall
    track: list[Hex] = []
    if ship.landed and not vector.length:
        return [at], None
    for rounds in range(ROUNDS_SHOWN):
        if world := in_the_way(view.worlds, at, at + vector):
            when = f"in {counted(rounds + 1, 'round')} if it coasts" if rounds else "this round"
            how = "lands on" if piloting.lands(ship, world, vector) else "crashes into"
            return [*track, at + vector if world.holds(at + vector) else world.at], f"It {how} {world.name} {when}."
        at, (vector, fall) = at + vector, fallen(view.worlds, at, vector, fall)
        track.append(at)
    return track, None


def _jump(view: View, ship: Ship, order: JumpOrder, track: list[Hex], under_way: JumpOrder | None) -> JumpPreview:
    plotted_for = view.round if view.phase in (Phase.DETECTION, Phase.MANEUVER) else view.round + 1
    if view.phase in (Phase.FIRE, Phase.POINT_DEFENCE, Phase.LAUNCH):
        # This round's work on a jump is still to come, at the end of the launch phase.
        if under_way and not jumping.rounds_to_go(ship, under_way):
            order, track, plotted_for = under_way, [ship.at], view.round
        else:
            ship = replace(ship, astrogating=ship.astrogating + 1 if under_way else 0)
    to_go = jumping.rounds_to_go(ship, order)
    attempt = jumping.attempt(ship, order, track[min(to_go, len(track) - 1)], view.worlds)
    checks = {skill.label: check.odds for skill, check in jump.checks(attempt, ship.check).items()}
    out = int(attempt.diameters) if attempt.diameters < jumping.DEEP_SPACE else None
    return JumpPreview(out, to_go, plotted_for + to_go, checks)
