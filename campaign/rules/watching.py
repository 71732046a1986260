"""What ships and held places see, and how a side's intelligence takes it in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from campaign.rules import queues
from campaign.rules.events import Sighted
from campaign.rules.forces import AnyFleet, Stance
from campaign.rules.intelligence import Held, Intelligence, Look, Sighting
from campaign.rules.turn import AnyTurn
from tabletop.rules.hexes import Hex

REMEMBERED = 26
"""Turns for which a sighting stays on the map."""


def roughly(tons: int) -> int:
    """House: to one figure."""
    return round(tons, 1 - len(str(tons)))


def in_view(turn: AnyTurn, side: str, present: Sequence[AnyFleet]) -> list[AnyFleet]:
    """The other sides' fleets that a side can see. One that lies low is seen as it arrives, or by a patrol."""
    patrol = any(fleet.side == side and fleet.stance is Stance.PATROL for fleet in present)
    return [f for f in present if f.side != side and (patrol or f.stance is not Stance.EVADE or f.arrived == turn.now)]


def sighting(turn: AnyTurn, fleets: Sequence[AnyFleet]) -> Sighting:
    seen = [turn.silhouette(fleet.side, ship) for fleet in fleets for ship in turn.active(fleet)]
    stances = {fleet.stance for fleet in fleets if turn.is_armed(fleet)}
    return Sighting(
        at=fleets[0].at,
        side=fleets[0].side,
        turn=turn.now,
        ships=len(seen),
        tons=roughly(sum(each.tons for each in seen)),
        classes=dict(sorted(Counter(each.class_name for each in seen).items())),
        armed=bool(stances),
        stance=next((stance for stance in Stance if stance in stances), Stance.EVADE),
    )


def look(turn: AnyTurn, side: str, at: Hex, present: Sequence[AnyFleet]) -> Look:
    seen = in_view(turn, side, present)
    others = [[fleet for fleet in seen if fleet.side == other] for other in turn.sides]
    return Look(turn.holder(at), tuple(sighting(turn, fleets) for fleets in others if fleets))


def looks(turn: AnyTurn, side: str, by_hex: Mapping[Hex, Sequence[AnyFleet]]) -> dict[Hex, Look]:
    """From each of its fleets, and from each place of its own that has anything to report."""
    known, post = turn.intelligence[side], turn.posts.get(side)
    reported = [each.at for each in post.inbound if each.look and each.look.sightings] if post else []
    watched = [at for at, present in by_hex.items() if any(fleet.side == side for fleet in present)]
    watched += (at for at in (*by_hex, *known.sightings, *reported, *turn.taken) if turn.holder(at) == side)
    # A place that falls sends word as it does so.
    watched += (at for at, holder in turn.taken.items() if holder != side and turn.believed_holder(side, at) == side)
    return {at: look(turn, side, at, by_hex.get(at, ())) for at in sorted(set(watched))}


def learn(turn: AnyTurn, side: str, dated: Iterable[tuple[int, Hex, Look]]) -> None:
    """Older news never replaces newer."""
    known = turn.intelligence[side]
    sightings, holders = dict(known.sightings), dict(known.holders)
    for when, at, seen in dated:
        held = holders.get(at) or Held(turn.first_holders.get(at), 0)
        if held.side != seen.holder and held.turn <= when:
            holders[at] = Held(seen.holder, when)
        before = sightings.get(at, ())
        if all(max(each.turn, each.gone or 0) <= when for each in before):
            here = {each.side for each in seen.sightings}
            left = (replace(each, gone=each.gone or when) for each in before if each.side not in here)
            sightings[at] = (*seen.sightings, *left)
    recent = {at: tuple(s for s in sightings[at] if s.turn > turn.now - REMEMBERED) for at in sorted(sightings)}
    turn.intelligence[side] = Intelligence(sightings={at: s for at, s in recent.items() if s}, holders=holders)


def raise_alarms(turn: AnyTurn) -> None:
    """After the arrivals: each side hears of hostile ships that it has just come upon, and its fleets there stop."""
    for at, present in turn.by_hex().items():
        for side in turn.playing:
            own = [fleet for fleet in present if fleet.side == side]
            if not own and turn.holder(at) != side:
                continue
            came = any(fleet.arrived == turn.now for fleet in own) and turn.holder(at) != side
            newcomers = {fleet.side for fleet in present if came or fleet.arrived == turn.now}
            for seen in look(turn, side, at, present).sightings:
                if seen.side in newcomers and turn.hostile(side, seen.side):
                    turn.tell(side, at, Sighted(seen.side, seen.ships, seen.tons))
                    for fleet in own:
                        queues.interrupt(turn, fleet, f"Ships of {seen.side} are here.")
