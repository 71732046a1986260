import os
from collections import Counter
from hashlib import sha256
from itertools import product
from random import Random

import msgspec
from msgspec.structs import replace

from combat.rules.vector import events, gunnery_events, ruleset
from combat.rules.vector.phases import DUTIES
from combat.rulesets import vector
from shipyard.rules import ammunition
from shipyard.rules.profile import Load
from shipyard.rules.stores import Stores
from tabletop.rules.codec import Codec, Logged, pack
from tabletop.rules.match import Match
from tests.combat.rules.positions import MISSILE, SAND, duel
from tests.combat.rules.random_play import random_orders, random_scenario, random_setup, some
from tests.plumbing.programs import with_hash_seed

CODEC = Codec(ruleset)
BATTLES = int(os.environ.get("RANDOM_BATTLES", "150"))
PHASES = [phase.value for phase in DUTIES]


def steps(seed, scenario=None):
    """A random battle: for each step its match, the state and commits before it, and the step itself."""
    rng = Random(seed)
    match = Match(ruleset, random_scenario(rng, scenario) if scenario else random_setup(rng), str(seed).encode())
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
            if view.ships[ship].turrets or any(isinstance(r.event, gunnery_events.Flaw) for r in step.records):
                continue  # Another seat, or a fatal flaw, had a say.
            odds = [b.shots[b.target].odds for b in gunnery.batteries if b.target and b.factor and b.weapon != MISSILE]
            rolled = [r.event for r in step.records if isinstance(r.event, gunnery_events.Attack) and not r.echo]
            assert sorted(each.needs for each in odds) == sorted(e.needs for e in rolled if e.ship == ship)


def check_ammunition(match, state, first, gone):
    unexplained = Counter()
    for ship in state.ships.values():
        spent = gone[ship.id, "fired"] * match.setup.options.count_ammunition + gone[ship.id, "given"]
        # A squadron's salvo is launched in its leader's name.
        account = (ship.side, ship.squadron) if ship.squadron and ship.options.squadron_fire else ship.id
        unexplained[account] += first.ships[ship.id].figures.missiles - spent - ship.figures.missiles
        stores = Stores(ship.profile, ship.condition)
        assert all(stores.count(store, load) >= 0 for store in ship.condition.drawn for load in Load)
        for weapon in (MISSILE, SAND):
            held = [ammunition.held(ship.profile, ship.condition, weapon, n) for n in ship.arms.built.get(weapon, ())]
            counts = [*held, ammunition.in_store(ship.profile, ship.condition, weapon)]
            assert min(counts) >= 0
            assert sum(counts) == (ship.figures.missiles if weapon is MISSILE else ship.figures.sand)
    assert not any(unexplained.values())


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
            if ship.side != side and not any(ship.name in goal.ships for goal in match.setup.goals):
                assert contact or ship.id not in sent
                assert (contact and contact.identified) or ship.name not in sent


def played_soundly(seed, scenario=None):
    """Checks every step of a battle, and gives a sentence for each kind of event in it."""
    gone, records, first = Counter(), [], None
    for match, before, commits, step in steps(seed, scenario):
        first = first or step.state
        records += step.records
        for event in (record.event for record in step.records if not record.echo):
            if isinstance(event, gunnery_events.Launched | gunnery_events.Expended):
                gone[event.ship, "fired"] += event.missiles
            elif isinstance(event, events.Transferred):
                gone[event.ship, "given"] += event.missiles
                gone[event.target, "given"] -= event.missiles
        assert step.state.round <= match.setup.round_limit
        check_odds(match, before, commits, step)
        check_ammunition(match, step.state, first, gone)
        check_what_is_sent(match, step)
    stored = CODEC.unpack_step(pack(Logged(step.state, step.records, {}, [])), ruleset.FORMAT)
    assert (stored.state, stored.records) == (step.state, step.records)
    viewer = match.viewer(match.setup.seats[0].name, lifted=True)
    view = match.view(step.state, viewer)
    fired = sum(gone[ship, "fired"] for ship in step.state.ships)
    assert sum(ship.missiles_launched for ship in ruleset.report(view, records).ships) == fired
    told = match.told(records, viewer, view)
    assert all(e["text"][0].isupper() and e["text"][-1] in ".”" and "None" not in e["text"] for e in told)
    return {event["kind"] for event in told}


def test_random_battles_and_every_scenario_keep_every_promise_and_each_event_has_a_sentence():
    kinds = set().union(*map(played_soundly, range(BATTLES)))
    for scenario, seed in product(vector.RULEBOOK.built_in, range(3)):
        kinds |= played_soundly(seed, scenario)
    # Random play seldom or never comes to these.
    rare = (events.Ruled("Hawk", "moves"), events.NoJump("Hawk", "It has no fuel."), events.Boarders("Hawk", True, 9))
    assert all(ruleset.describe(event, duel().view("Navy")).endswith(".") for event in rare)
    kinds |= {event.__struct_config__.tag for event in rare}
    assert kinds == {"fallback", *(kind.__struct_config__.tag for kind in ruleset.EVENTS)}


def digest():
    return sha256(b"".join(msgspec.json.encode(step) for seed in range(25) for *_, step in steps(seed))).hexdigest()


def test_results_are_the_same_whatever_the_hash_seed():
    assert with_hash_seed(1, digest) == with_hash_seed(2, digest) == digest()


def test_the_order_of_seats_and_sides_changes_nothing():
    def played(setup):
        match = Match(ruleset, setup, b"order")
        state, records = match.start(()).state, []
        while not state.outcome:
            step = match.advance(state, {}, match.sides)
            state, records = step.state, records + step.records
        return records

    for seed in range(40):
        setup = random_setup(Random(seed))
        # Within a side the order of battle counts: it says who leads a squadron and who is escorted.
        ships = tuple(sorted(setup.ships, key=lambda ship: ship.seat[0], reverse=True))
        assert played(setup) == played(replace(setup, seats=setup.seats[::-1], ships=ships))
