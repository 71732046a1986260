"""Goals, defeat and the end of a campaign."""

from collections.abc import Sequence

from msgspec import Struct

from campaign.rules.control import hand_over
from campaign.rules.events import Defeated, Ended, listed
from campaign.rules.ledger import money
from campaign.rules.sides import Aim, Goal
from campaign.rules.turn import AnyTurn
from shipyard.rules.digits import counted
from tabletop.rules.ruleset import Outcome

DISBANDED = "disbanded"


class Progress(Struct, frozen=True, kw_only=True):
    side: str
    words: str
    have: int | None = None
    """None where the viewer cannot know."""
    needs: int


def needs(goal: Goal, last_turn: int) -> int:
    return last_turn if goal.aim is Aim.SURVIVE else goal.amount or len(set(goal.places))


def achieved(turn: AnyTurn, goal: Goal) -> int:
    force = turn.forces[goal.side]
    match goal.aim:
        case Aim.HOLD if goal.places:
            return sum(turn.holder(at) == goal.side for at in set(goal.places))
        case Aim.HOLD:
            return len(turn.held_by(goal.side))
        case Aim.CREDITS:
            return force.credits
        case Aim.TONNAGE:
            return force.tally
        case Aim.STOCK:
            return sum(force.depots.get(at, {}).get(goal.good, 0) for at in set(goal.places))
    return turn.now


def words(turn: AnyTurn, goal: Goal) -> str:
    places = listed([turn.label(at) for at in goal.places], 8) if goal.places else ""
    match goal.aim:
        case Aim.HOLD if places:
            what = f"Hold {goal.amount} of {places}" if goal.amount else f"Hold {places}"
        case Aim.HOLD:
            what = f"Hold any {counted(goal.amount, turn.PLACE)}"
        case Aim.CREDITS:
            what = f"Have {money(goal.amount)} in the treasury"
        case Aim.TONNAGE:
            what = f"Destroy or take {goal.amount:,} tons of hostile shipping"
        case Aim.STOCK:
            what = f"Land {turn.MEASURES[goal.good].words(goal.amount)} at {places}"
        case Aim.SURVIVE:
            return "Still be in the war at its end"
    return what + (f" for {counted(goal.turns, turn.TURN)} running" if goal.turns > 1 else "")


def progress(turn: AnyTurn, goals: Sequence[Goal], last_turn: int) -> list[Progress]:
    """As far as the forces in the turn go, which for a player's own picture is one."""
    return [
        Progress(
            side=goal.side,
            words=words(turn, goal),
            have=achieved(turn, goal) if goal.side in turn.forces else None,
            needs=needs(goal, last_turn),
        )
        for goal in goals
    ]


def retire(turn: AnyTurn, side: str) -> None:
    """A side leaves the war. Its ships are paid off, and its places go their own way."""
    for fleet in list(turn.forces[side].fleets.values()):
        for name in fleet.ships:
            turn.strike(fleet, name, DISBANDED)
    for at in turn.held_by(side):
        hand_over(turn, at, None)
    turn.playing = tuple(each for each in turn.playing if each != side)
    turn.proclaim(Defeated(side))


def judge(turn: AnyTurn, goals: Sequence[Goal], last_turn: int, *, open_ended: bool = False) -> None:
    """A side with neither a ship nor a place is out. Battles that begin in the last turn get one more to end in."""
    for side in () if open_ended else turn.playing:
        if not turn.forces[side].ships and not turn.held_by(side):
            retire(turn, side)
    met = [goal.side in turn.playing and achieved(turn, goal) >= needs(goal, last_turn) for goal in goals]
    before = turn.streaks or (0,) * len(goals)
    turn.streaks = tuple((streak + 1) * now for streak, now in zip(before, met, strict=True))
    won = [goal for goal, streak in zip(goals, turn.streaks, strict=True) if streak >= goal.turns]
    overtime = bool(turn.clashes) and turn.now == last_turn
    won = [goal for goal in won if goal.aim is not Aim.SURVIVE] or ([] if overtime else won)
    if won and _at_peace(turn, [goal.side for goal in won]):
        turn.outcome = Outcome(won[0].side, f"{won[0].side} met its goal: {words(turn, won[0])}.")
    elif won:
        turn.outcome = Outcome(None, "Hostile sides met their goals together.")
    elif not turn.playing:
        turn.outcome = Outcome(None, "No side is left.")
    elif _at_peace(turn, turn.playing) and not _at_peace(turn, list(turn.sides)):
        turn.outcome = Outcome(turn.playing[0], "No enemy is left.")
    elif turn.now >= last_turn + overtime:
        turn.outcome = _on_points(turn)
    if turn.outcome:
        turn.proclaim(Ended(turn.outcome.winner, turn.outcome.reason))


def _at_peace(turn: AnyTurn, sides: Sequence[str]) -> bool:
    return not any(turn.hostile(sides[0], other) for other in sides)


def _on_points(turn: AnyTurn) -> Outcome:
    """House: the most places gained, and then the most tons destroyed or taken."""
    scores = {s: (len(turn.held_by(s)) - len(turn.sides[s].holds), turn.forces[s].tally) for s in turn.playing}
    best = [side for side, score in scores.items() if score == max(scores.values())]
    if not _at_peace(turn, best) or _at_peace(turn, list(turn.sides)):
        return Outcome(None, "Time ran out with no side ahead.")
    return Outcome(best[0], f"Time ran out with {best[0]} ahead, by {turn.PLACE}s gained and then by tonnage.")
