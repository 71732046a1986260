"""Events in sentences."""

from combat.rules.surface import events as e
from combat.rules.surface.craft import Fate
from combat.rules.surface.damage_table import Result
from combat.rules.surface.events import Attempt, Harm, Hazard
from combat.rules.surface.orders import Load
from combat.rules.surface.standing import Job
from combat.rules.surface.view import View
from combat.rules.surface.weapon_words import WEAPON_WORDS
from shipyard.rules.digits import counted, listed
from shipyard.rules.vessels.vessel import WeaponType
from tabletop.rules.events import Event

# Each pair is for a failure and a success.
_ATTEMPTS = {
    Attempt.AVOID: ("{0} fails to steer clear of {1}.", "{0} steers clear of {1}."),
    Attempt.RAM: ("{0} tries to ram {1}, and misses.", "{0} bears down to ram {1}."),
    Attempt.TETHER_MINE: ("{0} misses {1} with a tether mine.", "{0} brings a tether mine up against {1}."),
    Attempt.DROGUE: ("{0} misses {1} with a drogue torpedo.", "{0} swings a drogue torpedo at {1}."),
    Attempt.EVADE: ("{0} fails to turn away from {1}.", "{0} turns away from {1}."),
}
_HAZARDS = {
    Hazard.DESTRUCTION: ("{0} holds together.", "{0} is too small to stand the hit."),
    Hazard.IGNITION: ("The fuel of {0} does not ignite.", "The fuel of {0} ignites."),
    Hazard.EXPLOSION: ("The ammunition of {0} does not explode.", "The ammunition of {0} explodes."),
    Hazard.PASSENGERS: ("The hit misses the passengers of {0}.", "The hit falls among the passengers of {0}."),
}
_FATES = {
    Fate.SUNK: "sinks",
    Fate.CRASHED: "crashes",
    Fate.DESTROYED: "is destroyed",
    Fate.ABANDONED: "has nobody left to work it",
    Fate.SCUTTLED: "is scuttled by its crew",
    Fate.SURRENDERED: "surrenders",
    Fate.LEFT: "leaves the battle",
    Fate.ARRIVED: "reaches its goal",
}
_CHOSEN = {
    "hull": "The hit on {0} is low, on the hull or deck.",
    "superstructure": "The hit on {0} is high, on the superstructure.",
    "mount": "The hit on {0} falls on mount {1} of its {2}.",
    "fitting": "The hit on {0} falls on set {1} of its {2}.",
    "excess": "The crash does {0} further damage, of strength {1}.",
    "blast": "The balloon bursts on {0} with a strength of {1}.",
    "casualties": "The blast adds {1} to the casualties of {0}.",
}
_PLACES = {
    Result.CARGO: "hold",
    Result.CREW: "crew",
    Result.FIRE: "stores",
    Result.GUN: "armament",
    Result.SIGHT: "sights",
}
_JOBS = {Job.FIRE: "at the fire", Job.PUMPS: "at the pumps", Job.RUDDER: "at the rudder"}


def describe(event: Event, view: View) -> str:
    text = _sentence(event, view, view.name(getattr(event, "ship", None)), view.name(getattr(event, "target", None)))
    return "An" + text[2:] if text.startswith("an unseen") else text


def _sentence(event: Event, view: View, ship: str, target: str) -> str:
    match event:
        case e.Moved():
            return _moved(event, ship)
        case e.Attack():
            return _attack(event, ship, target)
        case e.Struck():
            return _struck(event, view, ship)
        case e.Damaged():
            return f"{ship} {_harm(event)}."
        case e.Spotted(means="its active sonar"):
            return f"{ship} hears the active sonar of {target}."
        case e.Spotted():
            return f"{ship} spots {target} {'at' if event.means == 'close quarters' else 'by'} {event.means}."
        case e.ContactLost():
            return f"Contact with {target} is lost."
        case e.Handling():
            return _ATTEMPTS[event.attempt][event.success].format(ship, target)
        case e.Collided():
            return f"{ship} {'rams' if event.ramming else 'collides with'} {target}."
        case e.Grounded():
            stuck = f"for {counted(event.turns, 'turn')}" if event.turns else "until it is towed off"
            return f"{ship} runs aground, and is stuck {stuck}."
        case e.Refloated():
            return f"{ship} is afloat again."
        case e.Tow():
            return f"{ship} takes {target} in tow." if event.made_fast else f"{ship} casts off {target}."
        case e.Replenished():
            return f"{ship} takes on {counted(event.shots, 'shot')} for its {event.weapon} from {target}."
        case e.Fouled():
            force = f", with a penetration of {event.penetration}" if event.penetration is not None else ""
            return f"{target} is struck by a {event.device} from {ship}{force}."
        case e.Netted():
            return f"The nets of {ship} {'stop' if event.stopped else 'fail to stop'} the torpedo."
        case e.Dropped():
            load = "spikes" if event.load is Load.SPIKES else "liquid fire"
            effect = f"with a strength of {event.amount}" if event.amount else "and misses"
            return f"{ship} drops {load} on {target}, {effect}."
        case e.Severity():
            return f"The hit on {ship} {'is critical, and ' * event.critical}has {counted(event.results, 'result')}."
        case e.Risked():
            return _HAZARDS[event.hazard][event.happened].format(ship)
        case e.Chosen():
            return _CHOSEN[event.what].format(ship, event.roll, event.die)
        case e.Worked():
            return _worked(event, ship)
        case e.Mending():
            return f"{ship} {'frees' if event.success else 'fails to free'} its rudder."
        case e.Morale(last=True):
            return f"{ship} cannot get away, and its captain {'keeps' if event.success else 'loses'} his nerve."
        case e.Morale():
            return f"The morale of {ship} {'holds' if event.success else 'fails'}."
        case e.BrokeOff():
            return f"{ship} breaks off the action."
        case e.Abandoning():
            return f"{ship} is being abandoned: {event.saved:,} get off, which leaves {event.left:,}."
        case e.Fell():
            blamed = event.cause and event.fate in (Fate.SUNK, Fate.CRASHED, Fate.DESTROYED)
            return f"{ship} {_FATES[event.fate]}{f' ({event.cause})' if blamed else ''}."
        case e.Ruled():
            return f"The referee {event.verb}{f' {ship}' if event.ship else ''}{event.rest}."
        case e.Ended():
            return event.verdict
    raise TypeError(f"{event!r} is no event of a surface action")


def _moved(event: e.Moved, ship: str) -> str:
    where = f", {event.height:,} m up" if event.height > 0 else ", submerged" if event.height else ""
    run = round(event.origin.distance(event.to), -1)
    return f"{ship} makes {run:,} m on course {event.course:03}°{where}." if run else f"{ship} holds its place{where}."


def _attack(event: e.Attack, ship: str, target: str) -> str:
    weapon = f"its {event.weapon}" if event.weapon else WEAPON_WORDS[event.type].fired
    if event.type is WeaponType.DEPTH_BOMB:
        setting = f", set for {event.depth} m" if event.depth is not None else ""
        return f"{ship} drops a depth bomb on {target}{setting}. It bursts {'close' if event.hit else 'clear'}."
    reach = f" at {event.band} range" if event.band else ""
    return f"{ship} {'hits' if event.hit else 'misses'} {target} with {weapon}{reach}."


def _struck(event: e.Struck, view: View, ship: str) -> str:
    known = view.ships.get(event.ship) or view.contacts.get(event.ship)
    flies = known is not None and known.sheet.kind.flies
    place = "lifters" if flies and event.result is Result.WATERLINE else _PLACES.get(event.result, event.result.value)
    if event.armor is None:
        return f"The crash reaches the {place} of {ship}."
    plate = {"open": "gun shield", "belt": "belly" if flies else "belt"}.get(event.plate, event.plate)
    if not event.excess:
        return f"The {plate} of {ship} stops a hit on its {place}."
    where = f"{'among' if event.result is Result.CREW else 'in'} the {place}"
    through = f" through its {plate}" if event.armor else ""
    return f"{ship} is hit {where}, with {counted(event.excess, 'point')}{through}."


def _harm(event: e.Damaged) -> str:
    n, what = event.amount, event.what
    match event.harm:
        case Harm.FLOODING:
            return f"is holed, and takes in {counted(n, 'more box', 'more boxes')} a turn"
        case Harm.FLOTATION | Harm.LIFTER:
            return f"loses {counted(n, 'box', 'boxes')} of {'lift' if event.harm is Harm.LIFTER else 'flotation'}"
        case Harm.CARGO:
            return f"loses {counted(n, 'tonne')} of cargo"
        case Harm.CREW | Harm.PASSENGERS | Harm.ROWERS | Harm.GUNNERS:
            return f"has {counted(n, 'casualty', 'casualties')} among its {event.harm}"
        case Harm.FIRE:
            return f"is set on fire, to a level of {n:,}"
        case Harm.RUDDER:
            return "has its rudder jammed, and is down to half speed"
        case Harm.ENGINE:
            return "loses its engine, and all power"
        case Harm.FUEL | Harm.AMMUNITION:
            return f"loses {n}% of its {event.harm}"
        case Harm.MAST | Harm.PUMPS:
            return f"loses {counted(n, event.harm.removesuffix('s'))}"
        case Harm.GUN:
            return f"loses a mount of its {what}{f', with {n:,} of the crew' if n else ''}"
    return f"loses {'an' if what[0] in 'aeiou' else 'a'} {what}"


def _worked(event: e.Worked, ship: str) -> str:
    posted = [f"{counted(count, 'hand')} {_JOBS[job]}" for job, count in event.hands.items() if count]
    parts = [f"{ship} has {listed(posted) or 'no hands at work'}."]
    if event.flooded is not None:
        parts.append(
            f"Flooding takes {counted(event.flooded, 'box', 'boxes')}." if event.flooded else "The water is held."
        )
    if event.fire is not None:
        parts.append(f"The fire is at {event.fire:,}." if event.fire else "The fire is out.")
    return " ".join(parts)
