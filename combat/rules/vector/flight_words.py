"""The events of worlds, ramming, docking, radio and jump as sentences."""

from combat.rules.jump import Disaster, Mishap, Voyage
from combat.rules.vector import events as e
from combat.rules.vector.events import Stage
from combat.rules.vector.view import View
from shipyard.rules.digits import counted
from tabletop.rules.events import Event

DIRECTIONS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
_DOCKING = {
    Stage.BEGUN: "{} begins docking with {}.",
    Stage.COMPLETE: "{} is docked with {}.",
    Stage.PARTED: "{} undocks from {}.",
    Stage.REFUSED: "{} cannot dock with {}, which is neither willing nor crippled.",
    Stage.BUSY: "{} cannot dock with {}, which has no berth free this round.",
}
_BOARDING = {
    Stage.BEGUN: "Boarders from {} fight their way into {}.",
    Stage.PARTED: "The boarders from {} are thrown out of {}.",
    Stage.REFUSED: "{} cannot board {} while it can still maneuver or fight.",
}
_DISASTERS = {
    Disaster.INTERIOR: " There is an explosion aboard.",
    Disaster.CRITICAL: " It takes a critical hit.",
    Disaster.LOST: " The ship is lost.",
    None: "",
}


def _voyage(voyage: Voyage) -> str:
    astray = f"{counted(voyage.parsecs_astray, 'parsec')} to the {DIRECTIONS[voyage.direction - 1]}"
    outcome = {
        None: f"jumps cleanly, to come out in {voyage.hours} hours",
        Mishap.NO_JUMP: "fails to enter jump space",
        Mishap.MISEXIT: f"misexits, {counted(voyage.days_out, 'day')} from where it meant to be",
        Mishap.STARTING_SYSTEM: "misexits in the system that it left",
        Mishap.FAILED: f"misjumps, and after {voyage.hours} hours is back where it began",
        Mishap.MISDIRECTED: f"misjumps {astray}",
    }[voyage.mishap]
    return f"{outcome}.{_DISASTERS[voyage.disaster]}"


def describe(event: Event, view: View) -> str:
    name = view.name
    match event:
        case e.Landed(ship, world):
            return f"{name(ship)} lands on {world}."
        case e.Crashed(ship, world, site):
            who = name(ship) if ship else "An unseen ship"
            return f"{who} crashes into {world}{f', and devastates {site}' if site else ''}."
        case e.Ramming(ship, target):
            return f"{name(ship)} bears down to ram {name(target)}."
        case e.Piloting(ship, purpose, margin):
            return f"The pilot of {name(ship)} tries to {purpose}, with a margin of {margin}."
        case e.Collision(ship, target):
            return f"{name(ship)} collides with {name(target)}."
        case e.Battered(ship, points):
            return f"The collision costs {name(ship)} {counted(points, 'hull point')}."
        case e.CraftLaunched(ship, craft):
            return f"{name(ship)} launches {name(craft)}."
        case e.Docking(ship, target, stage):
            return _DOCKING[stage].format(name(ship), name(target))
        case e.Transferred(ship, target, missiles, sand, cargo, troops):
            loads = ((missiles, "missile", ""), (sand, "sand canister", ""), (cargo, "ton of cargo", "tons of cargo"))
            passed = [counted(*load) for load in (*loads, (troops, "trooper", "")) if load[0]]
            return f"{name(ship)} passes {', '.join(passed) or 'nothing'} to {name(target)}."
        case e.Boarding(ship, target, stage):
            return _BOARDING[stage].format(name(ship), name(target))
        case e.Boarders(ship, attacking, total):
            return f"The {'boarders from' if attacking else 'defenders of'} {name(ship)} score {total}."
        case e.Hail(ship, side, words):
            return f"{name(ship) if ship else f'A ship of {side}'} hails: “{words}”."
        case e.Offer(ship, side, taken):
            answer = "the offer is taken" if taken else "nobody takes the offer"
            return f"{name(ship) if ship else f'A ship of {side}'} offers to surrender, and {answer}."
        case e.Commanded(ship, margin):
            return f"The commander of {name(ship)} {'has' if margin >= 0 else 'loses'} the crew in hand."
        case e.JumpCheck(ship, skill, success):
            return f"{name(ship)} {'passes' if success else 'fails'} its {skill} check for the jump."
        case e.JumpRoll(ship, purpose):
            return f"The dice are thrown for the jump of {name(ship)}: {purpose.replace('_', ' ')}."
        case e.NoJump(ship, reason):
            return f"{name(ship)} does not jump. {reason}"
        case e.Voyaged(ship, voyage):
            return f"{name(ship)} {_voyage(voyage)}"
        case e.Emerged(ship, on_course):
            return f"{name(ship)} comes out of jump{'' if on_course else ', badly off its course'}."
        case e.JumpSeen(ship, tons, direction, parsecs):
            came = f"comes out of a {f'jump of {parsecs}' if parsecs else 'micro-jump'}"
            what = f"jumps away to the {DIRECTIONS[direction - 1]}" if direction else came
            return f"{name(ship)} sees a flash: a ship of about {tons:,} tons {what}."
    raise TypeError(f"{event!r} is not an event of a vector battle")
