"""Events and orders in sentences."""

from collections.abc import Iterator, Sequence

from combat.rules.aftermath import End
from combat.rules.line import events as e
from combat.rules.line.orders import BEST, RULES, CombatOrder, Doctrine, FormationOrder, Posting, Station
from combat.rules.line.state import View
from combat.rules.line.volleys import weapon_name
from shipyard.rules.digits import counted, digit, listed
from tabletop.rules.events import Event
from tabletop.rules.ruleset import Orders

MOST_NAMED = 3

# Each is for one ship, and then for several.
_MOVES = {
    Station.LINE: ("joins the line", "join the line"),
    Station.RESERVE: ("falls back to the reserve", "fall back to the reserve"),
    Station.ABOARD: ("is recovered", "are recovered"),
    Station.ADRIFT: ("is left behind, helpless", "are left behind, helpless"),
}
_DECISIONS = {
    e.Decision.EMERGENCY: ("uses emergency agility", "use emergency agility"),
    e.Decision.GLOBE: ("has its black globe on", "have their black globes on"),
    e.Decision.JUMP: ("prepares to jump", "prepare to jump"),
    e.Decision.RUN: ("tries to break off", "try to break off"),
    e.Decision.REGROUP: ("regroups its batteries", "regroup their batteries"),
}
_DEPARTURES = {
    End.JUMPED: ("jumps out", "jump out"),
    End.WITHDRAWN: ("escapes", "escape"),
    End.SURRENDERED: ("surrenders", "surrender"),
}


def _some(view: View, ships: Sequence[str], verbs: tuple[str, str] = ("", "")) -> str:
    squadrons = {view.ships[id].squadron for id in ships}
    if len(ships) <= MOST_NAMED:
        who = listed([view.ships[id].name for id in ships])
    else:
        who = f"{len(ships)} ships" + (f" of {view.squadrons[squadrons.pop()].name}" if len(squadrons) == 1 else "")
    return f"{who} {verbs[len(ships) > 1]}".rstrip()


def _batteries(count: int) -> str:
    return counted(count, "battery", "batteries")


def _where(chase: int) -> str:
    return f" in chase {chase}" if chase else ""


def _volley(view: View, volley: e.Volley) -> str:
    what = f"{_batteries(volley.batteries)} of {weapon_name(volley.weapon, volley.factor, volley.nuclear)}"
    firers = _some(view, list(volley.firers), ("fires", "fire"))
    words = f"{firers} {what} ({digit(volley.factor)}) at {view.ships[volley.target].name}: "
    if not volley.hits:
        return f"{words}no hit."
    words += f"{counted(volley.hits, 'hit')}, {volley.through:,} through"
    if volley.absorbed:
        words += f", {volley.absorbed:,} energy points absorbed"
    return f"{words}, {counted(len(volley.wounds), 'damage result')}." if volley.through else f"{words}."


def _passes(view: View, giver: str | None, goods: str, taker: str) -> str:
    return f"{view.ships[giver].name if giver else 'The base'} passes {goods} to {view.ships[taker].name}."


def describe(event: Event, view: View) -> str:
    ships = view.ships
    match event:
        case e.Volley():
            return _volley(view, event)
        case e.Moved(_, moved, Station.ABOARD, to):
            return f"{_some(view, moved, ('is', 'are'))} launched into the {to}."
        case e.Moved(_, moved, _, to):
            return f"{_some(view, moved, _MOVES[to])}."
        case e.Initiative(side, chase, total):
            return f"The initiative throw of {side}{_where(chase)} is {total}."
        case e.RangeSet(attacker, chase, range, chosen):
            how = f"The range is {range}" if chosen else "The battle opens at long range"
            return f"The initiative{_where(chase)} goes to {attacker}. {how}."
        case e.Decided(_, deciding, decision):
            return f"{_some(view, deciding, _DECISIONS[decision])}."
        case e.Flaw(ship, strikes):
            what = "strikes, and locks its batteries in their default grouping" if strikes else "stays hidden"
            return f"The fatal flaw of {ships[ship].name} {what}."
        case e.Exchange(side, chase, batteries, hits, through, breakthrough):
            at = " at the reserve" if breakthrough else _where(chase)
            return f"Fire from {side}{at}: {_batteries(batteries)}, {counted(hits, 'hit')}, {through:,} through."
        case e.Beaten(_, beaten, destroyed, by):
            return f"{_some(view, beaten, ('is', 'are'))} {'destroyed' if destroyed else 'crippled'} by {by}."
        case e.Spare(ship, system, rating):
            return f"The spare {system} of {ships[ship].name} takes over, at {rating}."
        case e.Breakthrough(side):
            return f"The line of {view.enemy_of(side)} is broken, and the reserve comes under fire."
        case e.Left(_, leaving, fate):
            return f"{_some(view, leaving, _DEPARTURES[fate])}."
        case e.Pursuit(chase, runners, pursuers):
            return f"{_some(view, pursuers, ('pursues', 'pursue'))} {_some(view, runners)}{_where(chase)}."
        case e.Boarded(ship, prize):
            return f"{ships[ship].name} sends boarders to {ships[prize].name}."
        case e.Boarders(ship, prize, attack, defence):
            result = "take" if attack > defence else "are thrown off" if attack < defence else "fight on aboard"
            return f"Boarders from {ships[ship].name} {result} {ships[prize].name}, {attack} against {defence}."
        case e.Repairs(ship, tried, mended):
            failed = f"fails in {counted(len(tried), 'attempt')} at repair"
            return f"{ships[ship].name} {f'repairs a hit on its {listed(mended)}' if mended else failed}."
        case e.Woken(ship):
            return f"{ships[ship].name} wakes its frozen watch."
        case e.Resupplied(giver, ship, missiles, sand):
            goods = [counted(n, thing) for n, thing in ((missiles, "missile"), (sand, "sand canister")) if n]
            return _passes(view, giver, listed(goods), ship)
        case e.Refuelled(giver, ship, tons):
            return _passes(view, giver, f"{tons:,g} ton{'s' * (tons != 1)} of fuel", ship)
        case e.Bombarded(ship, site, factor, deadfall, batteries, through):
            what = f"{counted(batteries, 'load')} of deadfall" if deadfall else f"{_batteries(batteries)} ({factor})"
            return f"{ships[ship].name} bombards {site} with {what}: {counted(through, 'hit')}."
        case e.SiteFell(site, destroyed):
            return f"{site} {'is destroyed' if destroyed else 'capitulates'}."
        case e.Ruled(ship, verb, rest):
            return f"The referee {verb}{f' {ships[ship].name}' if ship else ''}{rest}."
        case e.Ended():
            return event.verdict
    raise TypeError(event)


def summary(view: View, orders: Orders) -> list[str]:
    lines = []
    for order in orders.values():
        assert isinstance(order, FormationOrder | CombatOrder)
        if isinstance(order, FormationOrder) and order.range and view.admiral:
            lines.append(f"Pick {order.range} range.")
        for id, part in (*order.squadrons.items(), *order.ships.items()):
            if piece := view.squadrons.get(id) or view.ships.get(id):
                lines.append(f"{piece.name}: {', '.join(_parts(view, part))}.")
    return lines


def _parts(view: View, part: Posting | Doctrine) -> Iterator[str]:
    if isinstance(part, Posting):
        yield "aboard" if part.station is Station.ABOARD else f"in the {part.station}"
        return
    piece = view.squadrons.get(part.target or "") or view.ships.get(part.target or "")
    rule = part.target if part.target in RULES else BEST
    yield f"fire at {piece.name if piece else f'the {rule} target'}" if part.target else "hold fire"
    chosen = {
        f"keep {part.defence}% of beams for defence": part.defence,
        "high-intensity fire": part.intense,
        "emergency agility": part.emergency,
        "black globe on": part.globe,
        "break off": part.break_off,
        "pursue": part.pursue,
        f"bombard {part.bombard}": part.bombard in view.sites,
        f"{_batteries(len(part.batteries))} aimed by hand": part.batteries,
    }
    yield from (words for words, wanted in chosen.items() if wanted)
