"""Events as sentences."""

from combat.rules.vector import events as e
from combat.rules.vector import flight_words, gunnery_events, gunnery_words
from combat.rules.vector.orders import Sensor
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Fate
from combat.rules.vector.view import View
from shipyard.rules.digits import counted
from tabletop.rules.events import Event

_GUNNERY = frozenset(gunnery_events.EVENTS)
_SENSORS = {Sensor.AESA: "AESA", Sensor.PESA: "PESA", Sensor.RADSCANNER: "radscanner"}
_SIGHTINGS = {Detail.DETECTED: "detects", Detail.CLASSIFIED: "makes out the class of", Detail.IDENTIFIED: "identifies"}
_FATES = {
    Fate.DISABLED: "is disabled",
    Fate.DESTROYED: "is destroyed",
    Fate.SURRENDERED: "surrenders",
    Fate.CAPTURED: "is captured",
    Fate.JUMPED: "jumps out",
    Fate.ABOARD: "is taken aboard its carrier",
    None: "is back in action",
}


def describe(event: Event, view: View) -> str:
    if type(event) in _GUNNERY:  # Most of any log, which would otherwise be tried against every other case first.
        return gunnery_words.describe(event, view)
    name = view.name
    match event:
        case e.Moved(ship, origin, to, burn):
            if not burn.length and origin == to:
                return f"{name(ship)} holds still."
            how = f"burns {burn.length} G and moves" if burn.length else "coasts"
            return f"{name(ship)} {how} {counted(origin.distance(to), 'hex', 'hexes')}."
        case e.Detected(ship, target, sensor, detail, regained):
            return f"{name(ship)} {'regains' if regained else _SIGHTINGS[detail]} {name(target)} by {_SENSORS[sensor]}."
        case e.ContactLost(side, target):
            return f"{name(target)} slips off the sensors of {side}."
        case e.Tactics(ship, margin):
            return f"{name(ship)} rolls for Tactics, with a margin of {margin}."
        case e.Fell(ship, fate):
            return f"{name(ship)} {_FATES[fate]}."
        case e.Leadership(ship, success):
            return f"The chief engineer of {name(ship)} {'rallies' if success else 'fails to rally'} the repair crew."
        case e.Work(ship, job, points, botched):
            result = "a bad mistake" if botched else counted(points, "point") if points else "no progress"
            return f"An engineer of {name(ship)} works on the {job}: {result}."
        case e.Repaired(ship, "hull", points):
            return f"{name(ship)} patches {counted(points, 'hull point')}."
        case e.Repaired(ship, job, points, finished):
            if finished:
                return f"{name(ship)} repairs the {job}."
            return f"{name(ship)} puts {counted(points, 'point')} into repairing the {job}."
        case e.Accident(ship, points):
            return f"An accident aboard {name(ship)} wounds an engineer and costs {counted(points, 'hull point')}."
        case e.Ruled(subject, verb, rest):
            return f"The referee {verb}{f' {name(subject)}' if subject else ''}{rest}."
        case e.Ended():
            return event.verdict
    return flight_words.describe(event, view)
