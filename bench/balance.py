"""The balance targets of docs/balance.md: `python -m bench.balance [--battles N] [--jobs N] [WORD...]`.

Words pick the trials whose names contain them.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from random import Random
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_events import Attack, Launched
from combat.rules.vector.setup import Setup, ShipPlan
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Bays, Design, FireControl, Magazine, Spinal, Turrets
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.profile import Grouping, Mounts, Profile
from shipyard.rules.weapons import Weapon
from shipyard.stock import stock_designs
from tabletop.rules.hexes import Hex
from tabletop.rules.match import Match
from tabletop.rules.ruleset import SeatPlan
from tests.combat.rules.random_play import random_orders

FIRST, SECOND = "First", "Second"
LASER, MISSILE, SAND = Weapon.BEAM_LASER, Weapon.MISSILE, Weapon.SAND


class Trial(NamedTuple):
    name: str
    first: Profile
    second: Profile
    quality: Quality = Quality.AVERAGE
    """Of the first ship's crew."""
    at_random: bool = False
    """The second ship's orders are drawn from the legal ones."""


class Ending(NamedTuple):
    winner: str | None
    rounds: int | None
    """From the first shot to the end."""


def triples(count: int, weapon: Weapon) -> Mounts:
    return Mounts(count=count, weapons=(weapon,) * 3)


def warship(*, spinal: bool) -> Design:
    """5,000 tons: the stock destroyer grown, with bays or with the smallest meson gun."""
    destroyer = stock_designs()["destroyer"]
    turrets = (Turrets(count=10, weapons=(LASER,) * 3), Turrets(count=10, weapons=(SAND,) * 3))
    design = replace(destroyer, tons=5_000, turrets=turrets, meson_screen=2, fire_control=FireControl(stations=2))
    missiles = Bays(count=2, tons=50, weapon=MISSILE, magazine=Magazine(rounds=12))
    if spinal:
        gun = Spinal(weapon=Weapon.MESON, code="E")
        return replace(design, jump=0, maneuver=2, armor=1, power_plant=19, spinal=gun, bays=(missiles,))
    return replace(design, bays=(missiles, *destroyer.bays))


def trials() -> Iterator[Trial]:
    stock = {name: profile_of(design) for name, design in stock_designs().items()}
    escort = stock["escort"]
    for name in ("scout", "patrol-cruiser", "escort"):
        yield Trial(f"like {name}s", stock[name], stock[name])
    yield Trial("veteran escort against average", escort, escort, Quality.VETERAN)
    yield Trial("all lasers against mixed", replace(escort, mounts=(triples(8, LASER),)), escort)
    yield Trial("all missiles against mixed", replace(escort, mounts=(triples(8, MISSILE),)), escort)
    for armor in (0, 13):
        regrouping = replace(escort, armor=armor, mounts=(triples(8, LASER),))
        one_big = replace(regrouping, flexible=(), grouping=())
        singly = replace(one_big, grouping=(Grouping(LASER, 1),))
        yield Trial(f"grouping at armour {armor}: singly against one big", singly, one_big)
        yield Trial(f"grouping at armour {armor}: regrouping against singly", regrouping, singly)
        yield Trial(f"grouping at armour {armor}: regrouping against one big", regrouping, one_big)
    for armed, spinal in (("bays", False), ("spinal mounts", True)):
        profile = profile_of(warship(spinal=spinal))
        yield Trial(f"warships of 5,000 t with {armed}", profile, profile)
    yield Trial("warships of 50,000 t", stock["heavy-cruiser"], stock["heavy-cruiser"])
    yield Trial("captain against random orders", escort, escort, at_random=True)


def duel(trial: Trial) -> Setup:
    """Head on from 24 hexes, each known to the other."""
    first = ShipPlan(name=FIRST, seat=FIRST, profile=trial.first, at=Hex(-12, 0), vector=Hex(2, 0), known=True)
    second = replace(first, name=SECOND, seat=SECOND, profile=trial.second, at=Hex(12, 0), vector=Hex(-2, 0))
    seats = (SeatPlan(FIRST, FIRST), SeatPlan(SECOND, SECOND))
    return Setup(seats=seats, ships=(replace(first, crew=Crew(quality=trial.quality)), second))


def play(trial: Trial, battle: int) -> Ending:
    match = Match(ruleset, duel(trial), sha256(f"{trial.name}/{battle}".encode()).digest())
    computer = [FIRST] if trial.at_random else [FIRST, SECOND]
    rng, state, first_shot = Random(battle), match.start(computer).state, None
    while not (status := match.status(state)).outcome:
        commits = {}
        if trial.at_random and SECOND in status.playing:
            view = match.view(state, match.viewer(SECOND))
            commits[SECOND] = random_orders(rng, view, match.covered(status))  # type: ignore[no-untyped-call]
        step = match.advance(state, commits, computer)
        shots = (record.round for record in step.records if isinstance(record.event, Attack | Launched))
        state, first_shot = step.state, first_shot or next(shots, None)
    return Ending(status.outcome.winner, first_shot and status.round - first_shot + 1)


def row(trial: Trial, endings: list[Ending]) -> str:
    decided = [ending for ending in endings if ending.winner]
    won = sum(ending.winner == FIRST for ending in decided) / max(1, len(decided))
    rounds = median([ending.rounds for ending in decided if ending.rounds] or [0])
    return f"| {trial.name} | {len(endings):,} | {won:.1%} | {1 - len(decided) / len(endings):.1%} | {rounds:g} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--battles", type=int, default=1_000)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    print("| Trial | Battles | First ship's share of wins | Undecided | Median rounds |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(args.jobs) as pool:
        for trial in trials():
            if not args.words or any(word in trial.name for word in args.words):
                endings = list(pool.map(partial(play, trial), range(args.battles), chunksize=10))
                print(row(trial, endings), flush=True)


if __name__ == "__main__":
    main()
