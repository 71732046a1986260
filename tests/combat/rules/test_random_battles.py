import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from random import Random

import msgspec
from msgspec.structs import replace

from combat.rules.vector import gunnery_events, ruleset
from combat.rules.vector.phases import DUTIES
from shipyard.rules import ammunition
from tabletop.rules.codec import Codec, Logged, pack
from tabletop.rules.match import Match
from tests.combat.rules.positions import MISSILE, SAND
from tests.combat.rules.random_play import random_orders, random_setup, some

CODEC = Codec(ruleset)
PHASES = [phase.value for phase in DUTIES]


def steps(seed):
    """A random battle: for each step its match, the state and commits before it, and the step itself."""
    rng = Random(seed)
    match = Match(ruleset, random_setup(rng), str(seed).encode())
    computer = [seat for seat in match.sides if rng.random() < 0.3]
    step = match.start(computer)
    yield match, None, {}, step
    while not (status := match.status(step.state)).outcome:
        commits = dict(step.ahead)
        for seat in status.playing:
            if seat not in computer and status.phase not in commits.get(seat, ()):
                view = match.view(step.state, match.viewer(seat))
                phases = some(rng, PHASES) if rng.random() < 0.3 else match.covered(status)
                commits[seat] = CODEC.read_orders(msgspec.json.encode(random_orders(rng, view, phases)))
                assert match.check(view, commits[seat]) == [], seed
        before, step = step.state, match.advance(step.state, commits, computer)
        yield match, before, commits, step


def check_odds(match, before, commits, step):
    """The attacks that are rolled are those that the preview showed."""
    for seat, orders in commits.items():
        if before.phase != "fire" or "fire" not in orders:
            continue
        view = match.view(before, match.viewer(seat))
        if ruleset.check(view, "fire", orders["fire"]):
            continue  # It was given ahead, and has had to give way.
        for ship, gunnery in ruleset.preview(view, orders).fire.items():
            odds = [b.shots[b.target].odds for b in gunnery.batteries if b.target and b.factor and b.weapon != MISSILE]
            rolled = [r.event for r in step.records if isinstance(r.event, gunnery_events.Attack) and not r.echo]
            assert sorted(each.needs for each in odds) == sorted(e.needs for e in rolled if e.ship == ship)


def check_ammunition(state, first, launched):
    for ship in state.ships.values():
        assert ship.figures.missiles + launched[ship.id] == first.ships[ship.id].figures.missiles
        for weapon in (MISSILE, SAND):
            held = [ammunition.held(ship.profile, ship.condition, weapon, n) for n in ship.arms.built.get(weapon, ())]
            counts = [*held, ammunition.in_store(ship.profile, ship.condition, weapon)]
            assert min(counts) >= 0
            assert sum(counts) == (ship.figures.missiles if weapon is MISSILE else ship.figures.sand)


def check_what_is_sent(match, step):
    """No ship that a side has never detected is named in anything that it is sent."""
    status = match.status(step.state)
    for side, seat in {side: seat for seat, side in match.sides.items()}.items():
        viewer = match.viewer(seat)
        view = match.view(step.state, viewer)
        told = match.told(step.records, viewer, view)
        sent = msgspec.json.encode([view, told, ruleset.choices(view, match.covered(status))]).decode()
        for ship in step.state.ships.values():
            contact = view.contacts.get(ship.id)
            if ship.side != side:
                assert contact or ship.id not in sent
                assert (contact and contact.identified) or ship.name not in sent


def test_five_hundred_random_battles_keep_every_promise():
    sentences = {}
    for seed in range(500):
        launched, records, first = Counter(), [], None
        for match, before, commits, step in steps(seed):
            first = first or step.state
            records += step.records
            for record in step.records:
                if isinstance(record.event, gunnery_events.Launched) and not record.echo:
                    launched[record.event.ship] += record.event.missiles
            assert step.state.round <= match.setup.round_limit
            check_odds(match, before, commits, step)
            check_ammunition(step.state, first, launched)
            check_what_is_sent(match, step)
        stored = CODEC.unpack_step(pack(Logged(step.state, step.records, {}, [])), ruleset.FORMAT)
        assert (stored.state, stored.records) == (step.state, step.records)
        viewer = match.viewer("A0", lifted=True)
        view = match.view(step.state, viewer)
        assert sum(ship.missiles_launched for ship in ruleset.report(view, records).ships) == launched.total()
        sentences |= {event["kind"]: event["text"] for event in match.told(records, viewer, view)}

    assert set(sentences) == {"fallback", *(kind.__struct_config__.tag for kind in events.EVENTS)}
    assert all(text[0].isupper() and text.endswith(".") and "None" not in text for text in sentences.values())


def digest(seeds):
    return sha256(b"".join(msgspec.json.encode(step) for seed in seeds for *_, step in steps(seed))).hexdigest()


def test_results_are_the_same_whatever_the_hash_seed():
    script = f"from {__name__} import digest; print(digest(range(25)))"
    runs = [
        subprocess.run(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, text=True
        )
        for seed in "12"
    ]
    assert [run.stdout.strip() for run in runs] == [digest(range(25))] * 2


def test_the_order_of_seats_and_ships_changes_nothing():
    def played(setup):
        match = Match(ruleset, setup, b"order")
        state, records = match.start(()).state, []
        while not state.outcome:
            step = match.advance(state, {}, match.sides)
            state, records = step.state, records + step.records
        return records

    for seed in range(40):
        setup = random_setup(Random(seed))
        setup = replace(setup, round_limit=7)  # After that the captain shares out a search by order of battle.
        assert played(setup) == played(replace(setup, seats=setup.seats[::-1], ships=setup.ships[::-1]))
